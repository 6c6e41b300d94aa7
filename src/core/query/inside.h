// Whether a point is inside a polygon: a ray from it toward +x crosses the rings an odd number
// of times. The point must not be on the boundary.
#ifndef CAROM_CORE_QUERY_INSIDE_H
#define CAROM_CORE_QUERY_INSIDE_H

#include "core/shape/wall.h"

bool inside_polygon(Scratch *s, const Wall *wall, uint32_t polygon, Vec p);
bool inside_any_polygon(Scratch *s, const Wall *wall, Vec p);

// The same for any closed part, by looking at every edge.
bool inside_part(Scratch *s, const Wall *wall, const Part *part, Vec p);

#endif
