#include "core/earth/geo_join.h"

#include "base/memory.h"
#include "core/number/round.h"

#include <stdlib.h>

// The index

static Bounds feature_bounds(const void *index, uint32_t feature) {
    const GeoWall *view = &((const GeoFeatureIndex *)index)->features[feature];
    const Bounds edges = view->edge_tree.bounds[1];
    return view->polygon_tree.count > 0 ? bounds_union(edges, view->polygon_tree.bounds[1]) : edges;
}

static EcefBox feature_box(const void *context, uint32_t place) {
    const GeoFeatureIndex *index = context;
    return index->features[index->tree.items[place]].boxes[1];
}

// Edges and polygons are in the order of their parts, so those of a feature are consecutive.
static bool add_features(GeoFeatureIndex *index, const GeoWall *geo_wall, const Wall *wall) {
    IndexRange edges = {0};
    IndexRange polygons = {0};
    while (edges.end < geo_wall->edge_count) {
        edges.first = edges.end;
        polygons.first = polygons.end;
        const uint32_t feature = wall->parts[geo_wall->edges[edges.first].part].feature;
        for (; edges.end < geo_wall->edge_count &&
               wall->parts[geo_wall->edges[edges.end].part].feature == feature;
             edges.end++) {
            const uint32_t polygon = geo_wall->edges[edges.end].polygon;
            polygons.end = polygon != NO_GEO_POLYGON ? polygon + 1 : polygons.end;
        }
        index->tree.items[index->tree.count++] = feature;
        index->features[feature] = *geo_wall;
        if (!geo_wall_index(&index->features[feature], edges, polygons)) {
            return false;
        }
    }
    return true;
}

bool geo_feature_index_build(GeoFeatureIndex *index, const GeoWall *geo_wall, const Wall *wall) {
    const uint32_t count = wall->feature_count;
    *index = (GeoFeatureIndex){.features = memory_resize(NULL, count, sizeof(GeoWall)),
                               .tree.items = memory_resize(NULL, count, sizeof(uint32_t))};
    if (index->features == NULL || index->tree.items == NULL) {
        return false;
    }
    memset(index->features, 0, count * sizeof(GeoWall));
    index->feature_count = count;
    if (!add_features(index, geo_wall, wall) ||
        !bvh_build(&index->tree, BVH_MEDIAN_SPLIT, feature_bounds, index)) {
        return false;
    }
    index->boxes = ecef_boxes_build(&index->tree, feature_box, index);
    return index->boxes != NULL;
}

void geo_feature_index_free(GeoFeatureIndex *index) {
    for (uint32_t i = 0; i < index->feature_count; i++) {
        geo_wall_free_index(&index->features[i]);
    }
    free(index->features);
    free(index->boxes);
    bvh_free(&index->tree);
    *index = (GeoFeatureIndex){0};
}

// The search is a depth-first branch and bound, nearer child first.

typedef struct {
    const GeoFeatureIndex *index;
    const GeoPosition *p;
    Ecef at;
    double chord; // no point that is farther from P in a straight line is within the reach
    Matches matches;
} Search;

// A distance may be rounded down to the reach, so a micrometre more is searched.
static void update_chord(Search *search) {
    search->chord = geo_max_chord((search->matches.reach + 1) * MICROMETRE) + MICROMETRE;
}

// Returns a lower bound on the squared straight distance from P to what is within these two boxes.
// The ECEF box holds only boundaries, so it says nothing if P may be inside a polygon.
static double cost_of(const Search *search, const EcefBox *box, const Bounds *degrees) {
    const GeoPosition *p = search->p;
    if (p->lat >= degrees->low.y && p->lat <= degrees->high.y) {
        for (int turn = -1; turn <= 1; turn++) {
            const double lon = p->lon + 360 * turn;
            if (lon >= degrees->low.x && lon <= degrees->high.x) {
                return 0;
            }
        }
    }
    return ecef_box_distance2(box, &search->at);
}

static void try_feature(Search *search, uint32_t feature) {
    const GeoWall *view = &search->index->features[feature];
    double distance = 0;
    if (!geo_wall_visit_containing(view, search->p, NULL, NULL)) {
        const GeoNearest nearest = geo_nearest_within(view, search->p, search->chord);
        if (nearest.edge == NULL) {
            return;
        }
        distance = (double)to_micrometres(nearest.foot.distance);
    }
    if (distance <= search->matches.reach) {
        matches_offer(&search->matches, (Match){distance, distance, feature, NO_EDGE});
        update_chord(search);
    }
}

// Each feature that is measured costs several inverse problems, so the nearest boxes go first.
static void search_leaf(Search *search, BvhNode leaf) {
    const uint32_t *features = &search->index->tree.items[leaf.first];
    double costs[BVH_LEAF_ITEMS];
    uint32_t order[BVH_LEAF_ITEMS];
    for (uint32_t i = 0; i < leaf.count; i++) {
        const GeoWall *view = &search->index->features[features[i]];
        costs[i] = view->polygon_tree.count > 0
                       ? cost_of(search, &view->boxes[1], &view->polygon_tree.bounds[1])
                       : ecef_box_distance2(&view->boxes[1], &search->at);
        uint32_t at = i;
        for (; at > 0 && costs[order[at - 1]] > costs[i]; at--) {
            order[at] = order[at - 1];
        }
        order[at] = i;
    }
    for (uint32_t i = 0; i < leaf.count && costs[order[i]] <= search->chord * search->chord; i++) {
        try_feature(search, features[order[i]]);
    }
}

static void search_node(Search *search, BvhNode node) {
    if (bvh_is_leaf(node)) {
        search_leaf(search, node);
        return;
    }
    const EcefBox *boxes = &search->index->boxes[(size_t)node.number * 2];
    const Bounds *degrees = &search->index->tree.bounds[(size_t)node.number * 2];
    const double left = cost_of(search, &boxes[0], &degrees[0]);
    const double right = cost_of(search, &boxes[1], &degrees[1]);
    const bool is_left_first = left <= right;
    if (min_double(left, right) <= search->chord * search->chord) {
        search_node(search, bvh_child(node, !is_left_first));
    }
    if (max_double(left, right) <= search->chord * search->chord) {
        search_node(search, bvh_child(node, is_left_first));
    }
}

double geo_join_reach(Scratch *s, const JoinLimits *limits) {
    const Exact beyond_antipodes = exact_decimal(3, 7);
    if (!limits->has_radius || exact_compare(s, limits->radius, beyond_antipodes) > 0) {
        return INFINITY;
    }
    return (double)exact_to_int64(
        s, surd_floor(s, surd_of(exact_mul(s, limits->radius, exact_decimal(1, 6)))));
}

Matches geo_join_find(Scratch *s, const GeoFeatureIndex *index, const JoinLimits *limits,
                      const GeoPosition *p) {
    Search search = {index, p, ecef_of(p),
                     .matches = matches_begin(s, limits->max_count, limits->micrometres)};
    update_chord(&search);
    search_node(&search, bvh_root(&index->tree));
    matches_sort(&search.matches);
    return search.matches;
}
