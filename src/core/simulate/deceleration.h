// A ball that slows down at a constant rate along its path, in a box or an arena.
#ifndef CAROM_CORE_SIMULATE_DECELERATION_H
#define CAROM_CORE_SIMULATE_DECELERATION_H

#include "core/simulate/arena.h"
#include "core/simulate/box_run.h"

// The state of a ball that slows down along its path, beside that of the base run, which has no
// deceleration. The members up to `path` are those at the start, or at the latest event that took
// some of its speed.
typedef struct {
    Exact time, base_time;
    Exact ratio2;     // the square of the ball's speed over the base run's
    Exact base_speed; // from then on
    Exact path;
    Exact base_now, ratio_now, path_now; // at the latest state
    Exact bounces;                       // in all, once it has stopped
    bool has_stopped;
} Deceleration;

// The parts of a run that this module works on. The world's mode says which base run is in use.
typedef struct {
    const World *world;
    Deceleration *deceleration;
    BoxRun *box;
    Arena *arena;
} DeceleratedRun;

// These four implement run_start, run_to, run_to_event and run_compact.
Deceleration deceleration_start(Scratch *s, ExactVec3 velocity);
bool deceleration_to(Scratch *s, const DeceleratedRun *run, const Moment *moment, BallState *state,
                     Error *error);
EventStatus deceleration_to_event(Scratch *s, const DeceleratedRun *run, const Moment *until,
                                  BallState *state, Error *error);
void deceleration_keep(Scratch *s, ScratchMark mark, const DeceleratedRun *run);

// Whether the run's latest state is at this time of the same run with no deceleration.
bool deceleration_is_at(Scratch *s, const Deceleration *d, Surd base_time);

#endif
