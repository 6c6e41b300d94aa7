// Polygons as solids. Those that seams join are one solid; others may overlap, and bury each
// other's edges. The shape's wall must have been built with `is_solid`.
#ifndef CAROM_CORE_QUERY_SOLID_H
#define CAROM_CORE_QUERY_SOLID_H

#include "core/query/nearest.h"

// If P is within a solid, and not just on its outline, makes the nearest edge the way out of the
// solid that it is deepest in, and returns true.
bool solid_find_depth(Scratch *s, Nearest *nearest);

// Whether this point, which is on that edge, lies within a polygon other than the edge's own.
bool solid_buries(Scratch *s, const Shape *shape, uint32_t edge, const SurdVec *point);

// A NearestFilter for the edges whose nearest point is not buried.
bool solid_exposes(Scratch *s, const Nearest *candidate, const void *unused);

#endif
