// The bounces of one instant, in doubles. They follow the rule of `resolve`, which takes over
// where thousands are not enough, as in a narrow wedge.
#ifndef CAROM_CORE_MOTION_BOUNCE_H
#define CAROM_CORE_MOTION_BOUNCE_H

#include "core/collide/resolve.h"
#include "core/motion/touches.h"

typedef struct {
    int64_t count; // or COUNTLESS
    bool is_jammed;
} Bounces;

// The speed at which the ball moves into an obstacle, or 0 if that may be rounding.
static inline double speed_into(Point velocity, const Obstacle *obstacle, double speed) {
    const double into = -point_dot(velocity, obstacle->normal);
    return into > NOISE_SHARE * speed ? into : 0;
}

// The first in file order that the ball moves into, or NULL.
static inline Obstacle *bounce_first_met(Touches *touches, Point velocity, double speed) {
    for (Obstacle *touch = touches->all; touch < touches->all + touches->count; touch++) {
        if (speed_into(velocity, touch, speed) > 0) {
            return touch;
        }
    }
    return NULL;
}

// Changes the ball's velocity, and marks the places that it strikes.
Bounces bounce(Scratch *s, Body *body, Touches *touches, double restitution);

#endif
