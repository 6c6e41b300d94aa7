#include "core/collide/plain_miss.h"

#include "base/point.h"

// Good to a few ulps, and far from overflow; or else NaN, which passes no test.
static inline double roughly(Exact a) {
    static const double tenths[] = {1,     1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,
                                    1e-7,  1e-8,  1e-9,  1e-10, 1e-11, 1e-12, 1e-13,
                                    1e-14, 1e-15, 1e-16, 1e-17, 1e-18, 1e-19};
    const unsigned places = (unsigned)-exact_exponent(a);
    return exact_is_inline(a) && places < sizeof tenths / sizeof tenths[0]
               ? (double)exact_small(a) * tenths[places]
               : NAN;
}

static inline Point point_roughly(Vec v) {
    return (Point){roughly(v.x), roughly(v.y)};
}

static inline bool are_beyond(double a, double b, double reach) {
    return a > reach && b > reach;
}

// The two are apart if they are along or across the edge, or across the flight.
bool is_plain_miss(const Edge *edge, const Trajectory *trajectory, const Surd *until) {
    if (edge->arc != NULL || !surd_is_fraction(*until)) {
        return false;
    }
    const Point a = point_roughly(edge->a);
    const Point ab = point_roughly(edge->ab);
    const Point origin = point_roughly(trajectory->origin);
    const Point flight = point_scale(point_roughly(trajectory->approach.velocity),
                                     roughly(until->a) / roughly(until->d));
    const Point start = point_sub(origin, a);
    const Point end = point_add(start, flight);
    const double size =
        point_extent(a) + point_extent(ab) + point_extent(origin) + point_extent(flight);
    const double reach = roughly(trajectory->approach.radius) * (1 + 0x1p-40) + size * 0x1p-40;
    const double wide = reach * point_length(ab);
    const double across[] = {point_cross(ab, start), point_cross(ab, end)};
    if (are_beyond(across[0], across[1], wide) || are_beyond(-across[0], -across[1], wide)) {
        return true;
    }
    const double along[] = {point_dot(ab, start), point_dot(ab, end)};
    if (edge->extent != EXTENT_SEGMENT) {
        return edge->extent == EXTENT_RAY && are_beyond(-along[0], -along[1], wide);
    }
    const double aside[] = {point_cross(flight, start), point_cross(flight, point_sub(start, ab))};
    const double swath = reach * point_length(flight);
    return are_beyond(-along[0], -along[1], wide) ||
           are_beyond(along[0], along[1], point_dot(ab, ab) + wide) ||
           are_beyond(aside[0], aside[1], swath) || are_beyond(-aside[0], -aside[1], swath);
}
