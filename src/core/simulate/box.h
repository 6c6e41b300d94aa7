// The true path of a ball in a box. Its two axes never affect each other.
#ifndef CAROM_CORE_SIMULATE_BOX_H
#define CAROM_CORE_SIMULATE_BOX_H

#include "core/simulate/axis_motion.h"

typedef struct {
    AxisMotion axes[AXIS_COUNT];
} Box;

void box_start(Scratch *s, Box *box, const World *world, const Circle *ball);
bool box_to(Scratch *s, Box *box, Surd time, BallState *state, Error *error);
EventStatus box_to_event(Scratch *s, Box *box, const Moment *until, BallState *state, Error *error);
void box_keep(Scratch *s, ScratchMark mark, Box *box);

#endif
