// One piece of wall on the Earth: a point, a stretch of geodesic, or a circle.
#ifndef CAROM_CORE_EARTH_COURSE_H
#define CAROM_CORE_EARTH_COURSE_H

#include "core/earth/course_types.h"

// Fails if there is no one shortest way from a to b.
bool course_between(const Position *a, const Position *b, Extent extent, Course *course,
                    Error *error);

// Fails if the radius is so large that the circle would fold over itself.
bool course_around(const Position *centre, double radius, Course *course, Error *error);

static inline bool course_is_point(const Course *course) {
    return course->radius == 0 && position_equal(&course->a, &course->b);
}

Foot course_foot(const Course *course, const Position *p);

// In metres from its start.
double course_along(const Course *course, const Foot *foot);
double course_length(const Course *course);

// About how far P is to the left of a heading at the foot. Only the sign and the size near zero
// mean much.
static inline double foot_offset(const Foot *foot, Point heading) {
    return foot->distance * point_cross(heading, foot->toward);
}

#endif
