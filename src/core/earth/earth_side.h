// Which side of a chart a point is on, by the rules of the plane.
#ifndef CAROM_CORE_EARTH_EARTH_SIDE_H
#define CAROM_CORE_EARTH_EARTH_SIDE_H

#include "core/earth/survey.h"
#include "core/query/nearest.h"

Side earth_side(const Survey *survey);

// Whether the nearest stroke is of a path, and P is on its right without being past a free end.
bool earth_is_behind_path(const Survey *survey);

#endif
