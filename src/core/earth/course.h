// One piece of wall on the Earth: a point, a stretch of geodesic, or a circle.
#ifndef CAROM_CORE_EARTH_COURSE_H
#define CAROM_CORE_EARTH_COURSE_H

#include "core/earth/way.h"
#include "core/shape/edge_types.h"

typedef struct {
    Position a, b; // both are a circle's centre
    Way way;       // from a to b
    double radius; // zero unless it is a circle, which runs anticlockwise from due east
    Extent extent; // a line or a ray goes on to half a turn from a
} Course;

// The point of a course that is nearest to some P.
typedef struct {
    Feature feature;
    Position at;
    double arc;    // from a; or round a circle
    Point heading; // of the course there; zero for a point
    double distance;
    Point toward; // the heading from there to P
    Point away;   // the heading at P that leads straight away
} Foot;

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
