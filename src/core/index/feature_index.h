// A two-level index of a wall's features, for joins. The top BVH is over the features, and each
// feature has trees of its own. So a feature of any size is one item in a search, and an edge that
// two features share belongs to both.
#ifndef CAROM_CORE_INDEX_FEATURE_INDEX_H
#define CAROM_CORE_INDEX_FEATURE_INDEX_H

#include "core/index/wall_index.h"

// What a search needs to know of a feature before it looks at its trees.
typedef struct {
    Bounds bounds;
    uint32_t feature;
    uint32_t point; // its vertex if it is a lone point, and otherwise NO_EDGE
} FeatureEntry;

// Everything is in the frame of the wall's own index.
typedef struct {
    const Wall *wall;
    PartTrees *features;   // by feature; all zeros for one that is empty
    Bvh tree;              // of those that are not
    FeatureEntry *entries; // one for each item of that tree, in its order
} FeatureIndex;

// The wall must be finished, and must outlive the index. Returns false when out of memory, and the
// index must be freed even then.
bool feature_index_build(FeatureIndex *index, const Wall *wall);
void feature_index_free(FeatureIndex *index);

// The wall with one feature's trees in place of its own. Parts and edges keep their numbers, but a
// query of `shape` finds only that feature. It points into itself, so it must not be copied.
typedef struct {
    Shape shape;
    Wall wall;
    WallIndex index;
} FeatureView;

// The feature must not be empty.
void feature_view_init(FeatureView *view, const FeatureIndex *index, uint32_t feature);

#endif
