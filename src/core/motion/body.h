// A ball in doubles, and the thresholds that rounding forces on it. Each is a share of the scene or
// of the ball's speed, and carom-bounce-box(1) states them.
#ifndef CAROM_CORE_MOTION_BODY_H
#define CAROM_CORE_MOTION_BODY_H

#include "core/motion/float_wall.h"

// Shares of the scene's size.
#define GRAIN_SHARE 0x1p-49 // more than any rounding of a position
#define GENTLE_SHARE 1e-12  // a hop or a graze below this is not seen

// Counts of grains.
enum {
    POINT_GRAINS = 8,  // the least radius, so that a ball's side of a wall is never in doubt
    TOUCH_GRAINS = 64, // a wall this near is touched
};

// Shares of a speed, or of a force.
#define NOISE_SHARE 0x1p-48 // a component below this may be rounding
#define LEVEL_SHARE 0x1p-40 // a ball runs along a wall if its normal speed is below this

typedef struct {
    const FloatWall *wall;
    Point at, velocity, gravity;
    double radius;
    double restitution, friction;
    double scene; // the farthest that it has been from the frame's origin, or its radius
} Body;

static inline double body_grain(const Body *body) {
    return body->scene * GRAIN_SHARE;
}

static inline bool body_has_weight(const Body *body) {
    return point_extent(body->gravity) > 0;
}

#endif
