// The search is a depth-first branch and bound over the tree of features, nearer child first. It
// bounds each feature's distance in doubles, and measures it exactly only where those bounds
// overlap the radius or another feature's.
#include "core/query/join.h"

#include "core/index/broad_phase.h"
#include "core/query/point_in_polygon.h"

// A relative allowance, of 64 ulps, for the few roundings in a length that is computed in doubles.
static const double length_error = 0x1p-46;

// Beyond this, in the index's frame, squared distances could overflow, so doubles are not used.
static const double max_coordinate = 1e100;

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
    const double reach = search->matches.reach * (1 + length_error) + search->margin;
    search->max_cost = reach * reach;
}

// Bounds the distance to a feature. `cost` is the squared distance to its box.
static DistanceRange bound_distance(const Search *search, const FeatureEntry *entry, double cost) {
    if (isinf(search->margin)) {
        return (DistanceRange){0, INFINITY};
    }
    if (entry->point != NO_EDGE) { // its box is only as large as its rounding error
        const Vec2d size = vec2d_sub(entry->bounds.high, entry->bounds.low);
        const double gap = sqrt(cost);
        return (DistanceRange){positive_part(gap - search->margin),
                               gap + 2 * (size.x + size.y) + search->margin};
    }
    const FeatureIndex *index = search->index;
    return broad_phase_distance(index->wall, &index->features[entry->feature].edges, search->start,
                                search->matches.reach);
}

static void try_feature(Search *search, const FeatureEntry *entry, double cost) {
    const bool may_cover = cost <= search->margin * search->margin &&
                           search->index->features[entry->feature].closed_parts.count > 0;
    Match match = {0, 0, entry->feature, entry->point};
    if (!may_cover || !covers_point(search, entry->feature)) {
        const DistanceRange range = bound_distance(search, entry, cost);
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

// The features are tried nearest box first, so that the early ones rule out the rest. Which box is
// nearest cannot be predicted, so here and below it is chosen without a branch.
static void search_leaf(Search *search, BvhNode leaf) {
    const FeatureEntry *entries = &search->index->entries[leaf.first];
    double costs[BVH_LEAF_ITEMS];
    for (uint32_t i = 0; i < BVH_LEAF_ITEMS; i++) {
        costs[i] = INFINITY;
    }
    for (uint32_t i = 0; i < leaf.count; i++) {
        costs[i] = distance2_to_bounds(search->start, &entries[i].bounds);
    }
    for (uint32_t tried = 0; tried < leaf.count; tried++) {
        uint32_t nearest = 0;
        double least = costs[0];
        for (uint32_t i = 1; i < BVH_LEAF_ITEMS; i++) {
            nearest += (i - nearest) * (costs[i] < least);
            least = min_double(costs[i], least);
        }
        if (least > search->max_cost) {
            return;
        }
        costs[nearest] = INFINITY;
        try_feature(search, &entries[nearest], least);
    }
}

static void search_tree(Search *search) {
    const Bvh *tree = &search->index->tree;
    PendingNode stack[BVH_MAX_DEPTH];
    stack[0] = (PendingNode){bvh_root(tree), 0};
    for (size_t depth = 1; depth > 0;) {
        const double max_cost = search->max_cost;
        PendingNode next = stack[--depth];
        while (next.cost <= max_cost && !bvh_is_leaf(next.node)) {
            const Bounds *children = &tree->bounds[(size_t)next.node.number * 2];
            const double left = distance2_to_bounds(search->start, &children[0]);
            const double right = distance2_to_bounds(search->start, &children[1]);
            const bool is_right_first = right < left;
            const double farther = max_double(left, right);
            assert(depth < BVH_MAX_DEPTH);
            stack[depth] = (PendingNode){bvh_child(next.node, !is_right_first), farther};
            depth += farther <= max_cost;
            next = (PendingNode){bvh_child(next.node, is_right_first), min_double(left, right)};
        }
        if (next.cost <= max_cost) {
            search_leaf(search, next.node);
        }
    }
}

Matches join_find(Scratch *s, const FeatureIndex *index, const JoinLimits *limits, ExactVec p) {
    const WallIndex *frame = index->wall->index;
    const SurdVec point = surd_vec_of(p);
    const Vec2d start = wall_index_point(s, frame, &point);
    const double size = fabs(start.x) + fabs(start.y);
    const bool is_in_range = size < max_coordinate;
    const double radius =
        limits->has_radius ? wall_index_length(frame, dd_from_exact(limits->radius)) : INFINITY;
    Search search = {
        .s = s,
        .index = index,
        .limits = limits,
        .p = p,
        .start = is_in_range ? start : (Vec2d){0, 0},
        .margin = is_in_range ? index_error_bound(size) : INFINITY,
        .surely_within = radius * (1 - length_error),
        .matches = matches_begin(s, limits->max_count, radius + index_error_bound(radius)),
    };
    search.matches.compare = compare_exactly;
    search.matches.context = &search;
    update_max_cost(&search);
    search_tree(&search);
    matches_sort(&search.matches);
    search.matches.context = NULL;
    return search.matches;
}
