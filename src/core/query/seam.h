// Seams: the stretches of edge that two polygons share, one on each side, as the tiles of a floor
// do. The wall's index must still hold them, so this is for a wall that is not solid, or not yet.
#ifndef CAROM_CORE_QUERY_SEAM_H
#define CAROM_CORE_QUERY_SEAM_H

#include "core/shape/wall.h"

typedef struct {
    uint32_t start, end; // the vertices that it lies between, of either polygon
    uint32_t polygon;    // the other one
} Seam;

// The first seam on this edge of a ring, going on from a vertex that lies on it.
bool seam_find(Scratch *s, const Wall *wall, uint32_t edge, uint32_t from, Seam *seam);

bool polygon_has_seam(Scratch *s, const Wall *wall, uint32_t polygon);

#endif
