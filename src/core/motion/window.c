#include "core/motion/window.h"

// From first entering the range to last leaving it. The parabola may be outside in between.
static Window narrow(Window window, double low, double high, double speed, double pull) {
    if (pull > 0) {
        return narrow(window, -high, -low, -speed, -pull);
    }
    if (pull == 0) {
        return window_narrow(window, low, high, slowness_of(speed));
    }
    const double enter = high < 0 ? time_to_fall(-high, speed, pull) : 0;
    const double exit = time_to_fall(-low, speed, pull);
    return (Window){greater(window.enter, enter), exit < INFINITY ? lesser(window.exit, exit) : -1};
}

Window window_of_curve(const Swath *swath, Bounds bounds, double until) {
    const Path *path = swath->path;
    if (path->curvature != 0) {
        return (Window){0, bounds_overlap(bounds, swath->hull) ? until : -1};
    }
    const Point low = point_sub(bounds.low, swath->hull.high);
    const Point high = point_sub(bounds.high, swath->hull.low);
    const Window across = narrow((Window){0, until}, low.x, high.x, path->velocity.x, path->pull.x);
    return window_is_open(across) ? narrow(across, low.y, high.y, path->velocity.y, path->pull.y)
                                  : across;
}
