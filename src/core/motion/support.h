// What a ball lies on once it has done bouncing, and whether it stays or slides there.
#ifndef CAROM_CORE_MOTION_SUPPORT_H
#define CAROM_CORE_MOTION_SUPPORT_H

#include "core/motion/touches.h"

typedef enum { STANCE_FLYING, STANCE_SLIDING, STANCE_HELD } Stance;

typedef struct {
    Stance stance;
    Obstacle obstacle; // its edge is NO_EDGE if there is none
    Point heading;     // of a slide; of length 1
} Support;

// A ball that `was_lying` also keeps to a flat wall that does not press on it. It has just been let
// go by `released`, which may be NULL.
Support support_find(const Body *body, const Touches *touches, bool was_lying,
                     const Obstacle *released);

// Whether gravity holds it between two places, and it is too slow to be seen to climb either.
bool support_is_groove(const Body *body, const Touches *touches);

#endif
