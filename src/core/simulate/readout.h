// A motion's doubles as the numbers of a row. One that is within the blur of a short decimal is
// given as that decimal, so a ball on the floor is at 0.
#ifndef CAROM_CORE_SIMULATE_READOUT_H
#define CAROM_CORE_SIMULATE_READOUT_H

#include "core/motion/motion.h"
#include "core/simulate/ball.h"

// The time of the latest instant.
Surd readout_time(Scratch *s, const Motion *motion);

// Sets the position and the velocity, which are the motion's at some time. Fails if they are beyond
// a double's range.
bool readout_body(Scratch *s, const Motion *motion, const Body *body, BallState *state,
                  Error *error);

#endif
