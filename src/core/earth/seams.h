// On the Earth, a seam is an edge that has a region on each side, between the same two vertices.
// Files round those differently on the two sides, so they are rounded to 1e-9 degrees.
#ifndef CAROM_CORE_EARTH_SEAMS_H
#define CAROM_CORE_EARTH_SEAMS_H

#include "core/earth/chart.h"

#define WIDEST_SEAM 1e-3 // metres

// Marks them, and gives the regions that they join one solid. False when out of memory.
bool seams_mark(Chart *chart);

#endif
