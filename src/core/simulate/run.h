// One ball's run: in the steps of a game loop, on its true path in a box, or in an arena, as its
// world calls for. Time only moves forward.
#ifndef CAROM_CORE_SIMULATE_RUN_H
#define CAROM_CORE_SIMULATE_RUN_H

#include "core/simulate/deceleration.h"
#include "core/simulate/stepped_run.h"

// The totals of a run in a box, which measure.c keeps up to date.
typedef struct {
    DoubleDouble path;
    Exact least_work;    // the least of gravity · position, which is at the peak
    int64_t peak_events; // that have been followed to find it
    bool is_peak_final, is_peak_unknown;
} RunTotals;

typedef struct {
    const World *world;
    Ball ball; // at the start
    RunTotals totals;
    Deceleration deceleration; // only if the world has one
    ScratchMark mark;
    union {
        SteppedRun stepped;
        BoxRun box;
        Arena arena;
    };
} Run;

// Fails if the ball does not fit where it starts.
bool run_start_ball(Scratch *s, Run *run, const World *world, const Ball *ball, Error *error);

// The same in the plane.
static inline bool run_start(Scratch *s, Run *run, const World *world, const Circle *ball,
                             Error *error) {
    const Ball in_plane = {{.xy = ball->centre}, ball->radius, {.xy = ball->velocity}};
    return run_start_ball(s, run, world, &in_plane, error);
}

// Moves on to a moment, and sets the state then. Fails if the run cannot be followed so far.
bool run_to(Scratch *s, Run *run, const Moment *moment, BallState *state, Error *error);

// The same for the moment step * dt.
bool run_to_step(Scratch *s, Run *run, int64_t step, BallState *state, Error *error);

// Moves on to the next event, if one comes by `until`, which may be NULL.
EventStatus run_to_event(Scratch *s, Run *run, const Moment *until, BallState *state, Error *error);

// The velocity just before the bounce at the instant of the run's latest state, or with no bounce
// the velocity itself. An arena needs MEASURE_HIT for this.
SurdVec3 run_arrival(Scratch *s, const Run *run, const BallState *state);

typedef struct {
    SurdVec3 in, out; // the velocities before and after
    SurdVec3 normal;  // of length 1, or zero unless there was just one bounce
} TracedEvent;

// As run_to_event, but it also says how the ball arrived.
EventStatus run_trace_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                            TracedEvent *bounce, Error *error);

// The run in doubles, or NULL if the run is not in doubles now.
static inline const FloatRun *run_in_doubles(const Run *run) {
    return run->world->mode == RUN_ARENA && !run->arena.is_exact ? &run->arena.float_run : NULL;
}

// A run in doubles also changes its law of motion where no event is listed: where a slide turns
// back, or passes on to another edge. This moves the run on to the first such change. It returns
// false if an event or `limit` comes first, or if it has taken too many steps.
bool run_to_change(Scratch *s, Run *run, const BallState *limit, BallState *state);

// For a picture of an arena: a later time up to which the path is nearly straight. The run's latest
// state is at `time`.
double run_next_sample(Scratch *s, const Run *run, double time);

// The slow path of run_compact.
void run_keep(Scratch *s, Run *run);

// Frees all scratch space taken since the start, the last state's included, except for what the run
// needs to go on.
static inline void run_compact(Scratch *s, Run *run) {
    if (scratch_mark(s).used != run->mark.used) {
        run_keep(s, run);
    }
}

#endif
