// The side of a wall with planar edges that a point is on. The wall is then a flat map of longitude
// and latitude, so the exact tests of the plane decide, from the coordinates as they were written.
#ifndef CAROM_CORE_EARTH_FLAT_MAP_H
#define CAROM_CORE_EARTH_FLAT_MAP_H

#include "core/earth/geo_nearest.h"
#include "core/index/feature_index.h"

// A wall without its circles, whose radii are in metres and so have no place on the map.
typedef struct {
    Wall wall;             // it has no vertex if there are only circles
    FeatureIndex features; // only for a join
    double west, east;     // the least and greatest longitudes of its vertices
} FlatMap;

// The wall need not be finished. The map must be freed even on failure.
bool flat_map_build(Scratch *s, FlatMap *map, const Wall *wall, Error *error);
void flat_map_free(FlatMap *map);

// Returns the side that P is on. `nearest` must be for the same wall and P: the map has no circles,
// so they are tested through it.
Side flat_map_side(Scratch *s, const FlatMap *map, ExactVec p, const GeoNearest *nearest);

// The same for one feature, of a map that has its features indexed. `nearest` must be for that
// feature alone.
Side flat_map_feature_side(Scratch *s, const FlatMap *map, uint32_t feature, ExactVec p,
                           const GeoNearest *nearest);

// The same for the lone segment from a to b.
Side flat_segment_side(Scratch *s, ExactVec a, ExactVec b, ExactVec p);

#endif
