// The point of a stretch of geodesic that is nearest to P.
#ifndef CAROM_CORE_EARTH_INTERCEPTION_H
#define CAROM_CORE_EARTH_INTERCEPTION_H

#include "core/earth/course_types.h"

Foot intercept(const Course *course, const Position *p);

#endif
