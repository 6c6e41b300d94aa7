// A ball among any walls. It is an ExactRun for as long as its digits stay few, and a FloatRun from
// then on, or from the start if there is gravity.
#ifndef CAROM_CORE_SIMULATE_ARENA_H
#define CAROM_CORE_SIMULATE_ARENA_H

#include "core/motion/float_run.h"
#include "core/simulate/ball.h"
#include "core/simulate/exact_run.h"

// What MEASURE_HIT keeps: the velocity before the latest bounce, and the ball's centre at the
// latest event that names an edge. The exact members last until the end of the row.
typedef struct {
    bool is_arrival_exact; // if not, the run in doubles has it
    SurdVec arrival;
    bool is_centre_exact;
    SurdVec centre;
    Vec2d position; // if the centre is not exact
} LatestHit;

typedef struct {
    const World *world;
    bool is_exact;
    ExactRun exact_run;
    bool has_pending_stop; // the exact run has come to a stand, and that is still to be reported
    uint32_t last_edge;    // the edge that the stop is reported on
    FloatRun float_run;
    Circle launch;    // the ball at the start
    int64_t instants; // at which the run in doubles has had events
    int64_t bounces;  // or INFINITE_BOUNCES
    LatestHit hit;
    DoubleDouble exact_path; // up to the exact run's latest bounce
    DoubleDouble exact_path_time;
    bool is_at_deadline; // the latest state is at a time that was asked for, and not at an event
} Arena;

// Fails if the ball overlaps the wall.
bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error);

// These three implement run_to, run_to_event and run_compact.
bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error);
EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error);
void arena_keep(Scratch *s, ScratchMark mark, Arena *arena);

typedef struct {
    Surd time;
    SurdVec centre, velocity; // just before the bounce
    ExactVec normal;          // toward the ball, of any length
} FirstImpact;

// Under gravity a run is in doubles from the start, but its first parabola is known exactly. This
// solves for its end. Returns false unless that has come, on a flat face, at a time that is a surd.
bool arena_first_impact(Scratch *s, const Arena *arena, FirstImpact *impact);

// The same, but only if the latest event was that impact, with no other bounce at its instant.
bool arena_is_at_first_impact(Scratch *s, const Arena *arena, FirstImpact *impact);

// Whether the next event is known to be a bounce off anything but straight faces. Only an exact run
// knows.
bool arena_next_is_vertex_or_arc(Scratch *s, const Arena *arena);

// These are for measure.h, and tell of the latest state.
SurdVec arena_arrival(Scratch *s, const Arena *arena);
DoubleDouble arena_path(Scratch *s, const Arena *arena, Surd time);

// Whether the ball has been above this height by more than rounding. If so, sets *peak. Both
// heights are from the origin of the wall's frame.
bool arena_exceeds_height(Scratch *s, const Arena *arena, Surd height, Surd *peak);

// A position of the run in doubles, as a row would print it. It has no root, and its d is 1.
SurdVec arena_position(Scratch *s, const Arena *arena, Vec2d position);

// Whether the ball has been found to slide round for ever. *time is by when that was found.
bool arena_is_periodic(Scratch *s, const Arena *arena, Surd *time);

// For a picture: a later time up to which the path is nearly straight. The ball is at `time`.
double arena_next_sample(Scratch *s, const Arena *arena, double time);

#endif
