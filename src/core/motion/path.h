// The way that a centre takes from where it is: a parabola over time, which may be a line, or a
// circle over the distance along it.
#ifndef CAROM_CORE_MOTION_PATH_H
#define CAROM_CORE_MOTION_PATH_H

#include "core/motion/obstacle.h"

enum { MOST_EXTREMA = 3 };

typedef struct {
    Point velocity;   // of length 1 on a circle
    Point pull;       // the acceleration on a parabola
    double curvature; // of a circle, positive if it bends to the left; else 0
} Path;

static inline Point path_offset(const Path *path, double t) {
    if (path->curvature == 0) {
        return point_scale(point_along(path->velocity, path->pull, t / 2), t);
    }
    const double half = path->curvature * t / 2;
    const Point chord =
        point_along(point_scale(path->velocity, cos(half)), point_left(path->velocity), sin(half));
    return point_scale(chord, 2 * sin(half) / path->curvature);
}

static inline Point path_velocity(const Path *path, double t) {
    const double angle = path->curvature * t;
    return path->curvature == 0 ? point_along(path->velocity, path->pull, t)
                                : point_along(point_scale(path->velocity, cos(angle)),
                                              point_left(path->velocity), sin(angle));
}

// When a height that has this speed and acceleration next comes down through zero; negative if that
// is past, and infinite if it never does.
static inline double time_to_fall(double height, double speed, double acceleration) {
    const double impact2 = speed * speed - 2 * acceleration * height;
    if (impact2 < 0 || (speed >= 0 && acceleration >= 0)) {
        return INFINITY;
    }
    return speed < 0 ? 2 * height / (sqrt(impact2) - speed)
                     : (speed + sqrt(impact2)) / -acceleration;
}

// The times before `until` at which the gap to an obstacle stops growing or shrinking, in order.
// On a circle, `until` is under a quarter turn.
size_t path_extrema(const Path *path, const Obstacle *obstacle, double until,
                    double turns[MOST_EXTREMA]);

// When the gap has shrunk to this level, which it passes once between the two times.
double path_time_at_gap(const Path *path, const Obstacle *obstacle, double level, double from,
                        double until);

#endif
