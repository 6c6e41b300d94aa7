// A join on the Earth, by the rules of join.h. Distances are rounded to whole micrometres before
// they are compared, so the order and the radius agree with what is printed.
#ifndef CAROM_CORE_EARTH_GEO_JOIN_H
#define CAROM_CORE_EARTH_GEO_JOIN_H

#include "core/earth/geo_nearest.h"
#include "core/query/join.h"

// Like the tree of a GeoWall's edges, the tree of features is bounded twice: in ECEF, to find the
// boundaries near a point, and in degrees, to find the polygons that may contain it.
typedef struct {
    GeoWall *features; // by feature: a view of the wall, or all zeros for one that is empty
    uint32_t feature_count;
    Bvh tree;       // of those that are not
    EcefBox *boxes; // one for each node of that tree
} GeoFeatureIndex;

// `geo_wall` is built from `wall`, and must outlive the index. Returns false when out of memory,
// and the index must be freed even then.
bool geo_feature_index_build(GeoFeatureIndex *index, const GeoWall *geo_wall, const Wall *wall);
void geo_feature_index_free(GeoFeatureIndex *index);

// Returns the most whole micrometres that are within the radius, for the limits to keep.
double geo_join_reach(Scratch *s, const JoinLimits *limits);

// Returns the matches in order. They are in the scratch, and both bounds of each are its distance
// in micrometres.
Matches geo_join_find(Scratch *s, const GeoFeatureIndex *index, const JoinLimits *limits,
                      const GeoPosition *p);

#endif
