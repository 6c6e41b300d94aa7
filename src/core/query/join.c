// The search is a depth-first branch and bound over the tree of features, nearer child first. It
// bounds each feature's distance in doubles, and measures it exactly only where those bounds
// overlap the radius or another feature's.
#include "core/query/join.h"

#include "core/index/broad_phase.h"
#include "core/query/point_in_polygon.h"

typedef struct {
    Scratch *s;
    const FeatureIndex *index;
    const JoinLimits *limits;
    ExactVec p;
    // These are in the index's frame.
    Vec2d start;
    double margin;        // the error bound of `start`; infinite if doubles cannot help
    double surely_within; // a lower bound on the radius
    double max_cost;      // the squared distance beyond which a box can be skipped
    Matches matches;
} Search;

void match_find_nearest(Scratch *s, Match *match, const FeatureView *view, ExactVec p,
                        Nearest *nearest) {
    const Bvh *edges = &view->index.edges.bvh;
    if (edges->count == 1) {
        match->edge = edges->items[0];
    }
    if (match->edge == NO_EDGE) {
        nearest_find(s, &view->shape, p, nearest);
        match->edge = nearest->edge.index;
    } else {
        nearest->shape = &view->shape;
        nearest->p = p;
        nearest_measure(s, match->edge, nearest);
    }
}

static Surd exact_distance2(const Search *search, Match *match) {
    if (match_is_at_zero(match)) {
        return surd_of(exact_int(0));
    }
    FeatureView view;
    Nearest nearest;
    feature_view_init(&view, search->index, match->feature);
    match_find_nearest(search->s, match, &view, search->p, &nearest);
    return projection_distance2(search->s, &nearest.projection);
}

static int compare_exactly(void *context, Match *a, Match *b) {
    const Search *search = context;
    const ScratchMark mark = scratch_mark(search->s);
    const Surd first = exact_distance2(search, a);
    const int order = surd_compare(search->s, first, exact_distance2(search, b));
    scratch_rewind(search->s, mark);
    return order;
}

static bool is_within_radius(const Search *search, Match *match) {
    if (!search->limits->has_radius || match->high < search->surely_within) {
        return true;
    }
    Scratch *s = search->s;
    const ScratchMark mark = scratch_mark(s);
    const Exact radius2 = exact_square(s, search->limits->radius);
    const int order = surd_compare_exact(s, exact_distance2(search, match), radius2);
    scratch_rewind(s, mark);
    return order <= 0;
}

// Returns whether P is inside one of the feature's polygons, or on its outline.
static bool covers_point(const Search *search, uint32_t feature) {
    const ScratchMark mark = scratch_mark(search->s);
    const SurdVec p = surd_vec_of(search->p);
    FeatureView view;
    ContainingPolygons found;
    feature_view_init(&view, search->index, feature);
    containing_polygons_begin(search->s, &found, &view.wall, &p, NO_POLYGON);
    const bool is_covered = containing_polygons_next(search->s, &found);
    scratch_rewind(search->s, mark);
    return is_covered;
}

static void update_max_cost(Search *search) {
    const double reach = search->matches.reach * (1 + 0x1p-46) + search->margin;
    search->max_cost = reach * reach;
}

// `cost` is the squared distance to the feature's box.
static void try_feature(Search *search, uint32_t feature, double cost) {
    const PartTrees *trees = &search->index->features[feature];
    const bool may_cover = cost <= search->margin * search->margin && trees->closed_parts.count > 0;
    Match match = {0, 0, feature, NO_EDGE};
    if (!may_cover || !covers_point(search, feature)) {
        const DistanceRange range =
            isinf(search->margin) ? (DistanceRange){0, INFINITY}
                                  : broad_phase_distance(search->index->wall, &trees->edges,
                                                         search->start, search->matches.reach);
        match.low = range.min;
        match.high = range.max;
        if (isinf(match.low) || match.low > search->matches.reach ||
            !is_within_radius(search, &match)) {
            return;
        }
    }
    matches_offer(&search->matches, match);
    update_max_cost(search);
}

// The features are tried nearest box first, so that the early ones rule out the rest.
static void search_leaf(Search *search, BvhNode leaf) {
    const FeatureIndex *index = search->index;
    double costs[BVH_LEAF_ITEMS];
    uint32_t features[BVH_LEAF_ITEMS];
    size_t count = 0;
    for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
        const double cost = distance2_to_bounds(search->start, &index->boxes[i]);
        if (cost <= search->max_cost) {
            size_t at = count++;
            for (; at > 0 && costs[at - 1] > cost; at--) {
                costs[at] = costs[at - 1];
                features[at] = features[at - 1];
            }
            costs[at] = cost;
            features[at] = index->tree.items[i];
        }
    }
    for (size_t i = 0; i < count && costs[i] <= search->max_cost; i++) {
        try_feature(search, features[i], costs[i]);
    }
}

static void search_node(Search *search, BvhNode node) {
    if (bvh_is_leaf(node)) {
        search_leaf(search, node);
        return;
    }
    const Bounds *children = &search->index->tree.bounds[(size_t)node.number * 2];
    const double left = distance2_to_bounds(search->start, &children[0]);
    const double right = distance2_to_bounds(search->start, &children[1]);
    const bool is_left_first = left <= right;
    if (min_double(left, right) <= search->max_cost) {
        search_node(search, is_left_first ? bvh_left_child(node) : bvh_right_child(node));
    }
    if (max_double(left, right) <= search->max_cost) {
        search_node(search, is_left_first ? bvh_right_child(node) : bvh_left_child(node));
    }
}

Matches join_find(Scratch *s, const FeatureIndex *index, const JoinLimits *limits, ExactVec p) {
    const WallIndex *frame = index->wall->index;
    const SurdVec point = surd_vec_of(p);
    const Vec2d start = wall_index_point(s, frame, &point);
    const double size = fabs(start.x) + fabs(start.y);
    const bool is_in_range = size < 1e100;
    const double radius =
        limits->has_radius ? wall_index_length(frame, dd_from_exact(limits->radius)) : INFINITY;
    Search search = {
        .s = s,
        .index = index,
        .limits = limits,
        .p = p,
        .start = is_in_range ? start : (Vec2d){0, 0},
        .margin = is_in_range ? index_error_bound(size) : INFINITY,
        .surely_within = radius * (1 - 0x1p-46),
        .matches = matches_begin(s, limits->max_count, radius + index_error_bound(radius)),
    };
    search.matches.compare = compare_exactly;
    search.matches.context = &search;
    update_max_cost(&search);
    search_node(&search, bvh_root(&index->tree));
    matches_sort(&search.matches);
    search.matches.context = NULL;
    return search.matches;
}
