// Joins polygons that share stretches of edge into solids. An edge is cut where a seam begins or
// ends on it, and its pieces keep its number.
#ifndef CAROM_CORE_BUILD_WELD_H
#define CAROM_CORE_BUILD_WELD_H

#include "core/shape/wall.h"

// Takes an indexed wall, and indexes it again if there are seams. False when out of memory.
bool wall_weld(Scratch *s, Wall *wall);

#endif
