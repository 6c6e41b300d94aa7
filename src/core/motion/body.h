// A ball in doubles, and the thresholds that rounding forces on it. Each is a share of the scene or
// of the ball's speed, and carom-bounce-box(1) states them.
#ifndef CAROM_CORE_MOTION_BODY_H
#define CAROM_CORE_MOTION_BODY_H

#include "core/motion/float_wall.h"

// Shares of the scene's size.
#define GRAIN_SHARE 0x1p-49 // more than any rounding of a position
#define BLUR_SHARE 0x1p-44  // what such roundings may have added up to
#define GENTLE_SHARE 1e-12  // a hop, a graze or a climb out of a groove below this is not seen
#define SHARP_SHARE 1e-4    // a tighter curve is grazed as gently as one of this radius

// Counts of grains.
enum {
    POINT_GRAINS = 8,  // the least radius, so that a ball's side of a wall is never in doubt
    TOUCH_GRAINS = 64, // a wall this near is touched
};

// Shares of a speed or of a force, and so angles.
#define NOISE_SHARE 0x1p-48 // a component below this may be rounding
#define LEVEL_SHARE 0x1p-40 // a ball runs along a wall if its normal speed is below this
#define LISTED_SHARE 1e-9   // of the hardest bounce; slower ones that are dying out are summed
#define SMOOTH_SHARE 1e-5   // a gentle hit at a smaller angle is a smooth joint, and takes no speed
#define SLOT_SHARE 1e-3     // two places may be a slot if they are this near to opposite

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

static inline double body_touch_gap(const Body *body) {
    return TOUCH_GRAINS * body_grain(body);
}

static inline bool body_has_weight(const Body *body) {
    return point_extent(body->gravity) > 0;
}

#endif
