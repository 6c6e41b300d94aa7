// The first instant at which a circle moving in a straight line touches a barrier and is moving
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
    // For a radius of 0: report only where the course meets a face at an angle, after `from`.
    bool crossings_only;
    bool resumed; // for a radius of 0: whatever is met at `from` has been dealt with
} Course;

typedef struct {
    Surd time;
    uint32_t index; // of the segment; the first in file order, if several are hit at once
    Spot spot;
} Impact;

// False if there is none by `until`, a fraction, which may be NULL for no end.
bool impact_find(Scratch *s, const Barrier *barrier, const Course *course, const Surd *until,
                 Impact *impact);

SurdVec course_centre(Scratch *s, const Course *course, Surd time);

// From the place that is hit toward the side the circle comes from. Its length is the radius if
// it has a root, and otherwise anything but zero.
SurdVec impact_normal(Scratch *s, const Barrier *barrier, const Course *course,
                      const Impact *impact);

#endif
