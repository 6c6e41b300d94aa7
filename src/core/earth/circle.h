// The points at one distance from a centre.
#ifndef CAROM_CORE_EARTH_CIRCLE_H
#define CAROM_CORE_EARTH_CIRCLE_H

#include "core/earth/course_types.h"

// In metres. Up to here, every geodesic is the shortest way between its ends.
enum { LARGEST_CIRCLE = 19970000 };

Foot circle_foot(const Course *circle, const Position *p);

// Its length as far as this many radians round.
double circle_along(const Course *circle, double radians);

#endif
