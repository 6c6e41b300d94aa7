// Watches a run's events for what its states leave out: how the ball arrives, and at what normal.
#ifndef CAROM_CORE_SIMULATE_WITNESS_H
#define CAROM_CORE_SIMULATE_WITNESS_H

#include "core/simulate/run.h"

// As run_to_event. The normal has length 1, or is zero unless there was just one bounce.
EventStatus witness_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                          Reflection *bounce, Error *error);

#endif
