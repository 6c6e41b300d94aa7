#include "core/index/feature_index.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static Bounds feature_bounds(const void *index, uint32_t feature) {
    return ((const FeatureIndex *)index)->features[feature].edges.bvh.bounds[1];
}

bool feature_index_build(FeatureIndex *index, const Wall *wall) {
    assert(wall->index != NULL && wall->feature_count > 0);
    const size_t count = wall->feature_count;
    *index = (FeatureIndex){wall, memory_resize(NULL, count, sizeof *index->features)};
    if (index->features == NULL) {
        return false;
    }
    memset(index->features, 0, count * sizeof *index->features);
    Bvh *tree = &index->tree;
    tree->items = memory_resize(NULL, count, sizeof *tree->items);
    index->entries = memory_resize(NULL, count, sizeof *index->entries);
    if (tree->items == NULL || index->entries == NULL) {
        return false;
    }
    for (uint32_t first = 0, end = 0; first < wall->part_count; first = end) {
        const uint32_t feature = wall->parts[first].feature;
        while (end < wall->part_count && wall->parts[end].feature == feature) {
            end++;
        }
        tree->items[tree->count++] = feature;
        if (!part_trees_build(&index->features[feature], wall, first, end)) {
            return false;
        }
    }
    if (!bvh_build(tree, BVH_MEDIAN_SPLIT, feature_bounds, index)) {
        return false;
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        const uint32_t feature = tree->items[i];
        const Bvh *edges = &index->features[feature].edges.bvh;
        const bool is_point = edges->count == 1 && wall_part_of(wall, edges->items[0])->count == 1;
        index->entries[i] = (FeatureEntry){feature_bounds(index, feature), feature,
                                           is_point ? edges->items[0] : NO_EDGE};
    }
    return true;
}

void feature_index_free(FeatureIndex *index) {
    for (size_t i = 0; index->features != NULL && i < index->wall->feature_count; i++) {
        part_trees_free(&index->features[i]);
    }
    free(index->features);
    free(index->entries);
    bvh_free(&index->tree);
    *index = (FeatureIndex){0};
}

void feature_view_init(FeatureView *view, const FeatureIndex *index, uint32_t feature) {
    const PartTrees *trees = &index->features[feature];
    assert(trees->edges.bvh.count > 0);
    view->index = *index->wall->index;
    view->index.edges = trees->edges;
    view->index.distinct = (EdgeTree){0};
    view->index.closed_parts = trees->closed_parts;
    view->wall = *index->wall;
    view->wall.index = &view->index;
    view->shape = shape_of_wall(&view->wall);
}
