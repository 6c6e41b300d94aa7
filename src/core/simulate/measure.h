// What a projectile question asks of a run, beyond the ball's state: where on the wall it arrived,
// how high it has been, and how far it has travelled. Each is worked out only if the world's
// `measures` has it.
#ifndef CAROM_CORE_SIMULATE_MEASURE_H
#define CAROM_CORE_SIMULATE_MEASURE_H

#include "core/simulate/run.h"

// Whether measure_move has to be called after each move of a run.
static inline bool measure_needs_moves(const World *world) {
    return world->mode != RUN_ARENA && !world_decelerates(world) &&
           (world->measures & (MEASURE_PEAK | MEASURE_PATH)) != 0;
}

// Brings the peak and the path up to date, after the run has moved to this state. `before` is a
// copy of the run from just before that move. Fails if too many bounces would have to be followed.
bool measure_move(Scratch *s, Run *run, const Run *before, const BallState *state, Error *error);

// Rounds a path's length that was computed in floating point, so that its error does not show.
Surd round_path_length(Scratch *s, DoubleDouble length);

// In the rest, the state is the run's latest.

// How far along its part of the wall the latest event was. The state must have an edge.
Surd measure_along(Scratch *s, const Run *run, const BallState *state);

// The greatest height so far, against gravity and from the origin. Returns false if there is none.
bool measure_peak(Scratch *s, const Run *run, const BallState *state, Surd *peak);

Surd measure_path(Scratch *s, const Run *run, const BallState *state);

#endif
