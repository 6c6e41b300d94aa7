// What course.h shares with the modules that measure each kind of course.
#ifndef CAROM_CORE_EARTH_COURSE_TYPES_H
#define CAROM_CORE_EARTH_COURSE_TYPES_H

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

#endif
