// The times between which a ball on a path can be touching a rectangle or a point.
#ifndef CAROM_CORE_MOTION_WINDOW_H
#define CAROM_CORE_MOTION_WINDOW_H

#include <float.h>

#include "core/motion/path.h"

typedef struct {
    double enter, exit;
} Window;

// A path, made ready for many such questions.
typedef struct {
    const Path *path;
    Point start;
    double reach; // of the ball around its centre
    bool is_straight;
    Point slowness; // 1 over each part of the velocity
    Bounds hull;    // of the ball: at the start of a parabola, or all along a circle
} Swath;

static inline bool window_is_open(Window window) {
    return window.enter <= window.exit;
}

static inline double slowness_of(double speed) {
    return copysign(1 / greater(fabs(speed), DBL_MIN), speed);
}

// `until` matters only to a circle.
static inline Swath swath_of(const Path *path, Point start, double reach, double until) {
    Swath swath = {path,
                   start,
                   reach,
                   path->curvature == 0 && point_extent(path->pull) == 0,
                   {slowness_of(path->velocity.x), slowness_of(path->velocity.y)},
                   bounds_pad((Bounds){start, start}, reach)};
    if (path->curvature != 0) {
        const Bounds chord = bounds_around(start, point_add(start, path_offset(path, until)));
        swath.hull = bounds_pad(chord, reach + fabs(path->curvature) * until * until / 8);
    }
    return swath;
}

// Along x or y, for a range that is measured from the start.
ALWAYS_INLINE Window window_narrow(Window window, double low, double high, double slowness) {
    return (Window){greater(window.enter, lesser(low * slowness, high * slowness)),
                    lesser(window.exit, greater(low * slowness, high * slowness))};
}

Window window_of_curve(const Swath *swath, Bounds bounds, double until);

ALWAYS_INLINE Window window_of_bounds(const Swath *swath, const Bounds *bounds, double until) {
    if (!swath->is_straight) {
        return window_of_curve(swath, *bounds, until);
    }
    const Point low = point_sub(bounds->low, swath->hull.high);
    const Point high = point_sub(bounds->high, swath->hull.low);
    const Window across = window_narrow((Window){0, until}, low.x, high.x, swath->slowness.x);
    return window_narrow(across, low.y, high.y, swath->slowness.y);
}

// A straight path that comes no nearer can no longer hit the point, so its window ends there.
ALWAYS_INLINE Window window_of_point(const Swath *swath, Point point, double until) {
    if (!swath->is_straight) {
        return window_of_curve(swath, (Bounds){point, point}, until);
    }
    const Point velocity = swath->path->velocity;
    const Point way = point_sub(point, swath->start);
    const double speed2 = point_dot(velocity, velocity);
    const double aside = point_cross(velocity, way);
    const double ahead = point_dot(velocity, way);
    const double chord2 = swath->reach * swath->reach * speed2 - aside * aside;
    return chord2 < 0 || ahead < 0
               ? (Window){0, -1}
               : (Window){(ahead - sqrt(chord2)) / speed2, lesser(ahead / speed2, until)};
}

#endif
