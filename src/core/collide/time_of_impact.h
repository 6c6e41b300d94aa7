// The first instant at which a circle moving in a straight line touches a shape and is moving
// into it. Times are solved for, not stepped to, so no speed is too high.
#ifndef CAROM_CORE_COLLIDE_TIME_OF_IMPACT_H
#define CAROM_CORE_COLLIDE_TIME_OF_IMPACT_H

#include "core/shape/shape.h"

// The centre is at origin + velocity * t, from t = `from` on.
typedef struct {
    Vec origin;
    Vec velocity;
    Exact radius;
    Surd from; // a fraction
    bool one_sided;
    // For a radius of 0: report only where the trajectory meets a face at an angle, after `from`.
    bool crossings_only;
    bool resumed; // for a radius of 0: whatever is met at `from` has been dealt with
} Trajectory;

typedef struct {
    Surd time;
    uint32_t index; // of the edge; the first in file order, if several are hit at once
    Feature feature;
} Impact;

// False if there is none by `until`, a fraction, which may be NULL for no end.
bool time_of_impact(Scratch *s, const Shape *shape, const Trajectory *trajectory, const Surd *until,
                    Impact *impact);

SurdVec trajectory_centre(Scratch *s, const Trajectory *trajectory, Surd time);

// From the place that is hit toward the side the circle comes from. Its length is the radius if
// it has a root, and otherwise anything but zero.
SurdVec impact_normal(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                      const Impact *impact);

#endif
