// Every search is a depth-first branch and bound over a BVH of edges. It visits the cheaper child
// of each node first, and prunes any node whose cost is over max_cost, which falls as better edges
// are found.
#include "core/index/broad_phase.h"

#include <float.h>

// Distances from a point

static double square(double value) {
    return value * value;
}

static double distance2_to_slab(Vec2d p, const Slab *slab) {
    const double height = vec2d_dot(slab->normal, p);
    return square(height - clamp_double(height, slab->low, slab->high));
}

static inline double distance2_to_segment(Vec2d p, Vec2d a, Vec2d b) {
    const Vec2d ab = vec2d_sub(b, a);
    const Vec2d ap = vec2d_sub(p, a);
    const double length2 = vec2d_dot(ab, ab) + DBL_MIN; // never zero, even for a point
    const double t = positive_part(min_double(vec2d_dot(ab, ap), length2)) / length2;
    return square(ap.x - t * ab.x) + square(ap.y - t * ab.y);
}

// Bounds the distance from the search's start to the exact edge.
ALWAYS_INLINE DistanceRange distance_to_edge(const BroadPhase *search, uint32_t edge) {
    const Capsule capsule = wall_index_capsule(search->wall, edge);
    const double distance =
        fabs(sqrt(distance2_to_segment(search->start, capsule.a, capsule.b)) - capsule.radius);
    const double error = capsule.slack + capsule_error_bound(&capsule);
    return (DistanceRange){max_double(distance - error, 0), distance + error};
}

// Distances along a ray

// Narrows [*enter, *leave] to the travel during which a coordinate, which starts at zero and
// changes at this rate, is between low and high.
static void clip_to_slab(double rate, double low, double high, double *enter, double *leave) {
    if (rate != 0) {
        *enter = max_double(*enter, (rate > 0 ? low : high) / rate);
        *leave = min_double(*leave, (rate > 0 ? high : low) / rate);
    } else if (low > 0 || high < 0) {
        *leave = -1;
    }
}

// The slab test of a ray against a box and, unless it is NULL, one more slab, all grown by the
// reach. Returns how far the ray travels before it enters. A miss gives NaN, which is not even
// within an infinite max_cost.
static double travel_to_bounds(const BroadPhase *search, const Bounds *bounds, const Slab *slab) {
    const Vec2d start = search->start;
    const double reach = search->reach;
    double enter = 0;
    double leave = INFINITY;
    clip_to_slab(search->direction.x, bounds->low.x - reach - start.x,
                 bounds->high.x + reach - start.x, &enter, &leave);
    clip_to_slab(search->direction.y, bounds->low.y - reach - start.y,
                 bounds->high.y + reach - start.y, &enter, &leave);
    if (slab != NULL) {
        const double height = vec2d_dot(slab->normal, start);
        clip_to_slab(vec2d_dot(slab->normal, search->direction), slab->low - reach - height,
                     slab->high + reach - height, &enter, &leave);
    }
    return enter <= leave ? enter : NAN;
}

// The ray misses an edge whose ends are both out of reach on one side of it, or whose box it
// misses.
static bool ray_may_reach(const BroadPhase *search, Capsule capsule) {
    const double a = vec2d_cross(search->direction, vec2d_sub(capsule.a, search->start));
    const double b = vec2d_cross(search->direction, vec2d_sub(capsule.b, search->start));
    const double reach =
        search->reach + capsule.radius + capsule.slack + capsule_error_bound(&capsule);
    const Bounds bounds = capsule_bounds(capsule);
    return min_double(a, b) <= reach && max_double(a, b) >= -reach &&
           travel_to_bounds(search, &bounds, NULL) <= search->max_cost;
}

// Traversal

static inline PendingNode with_cost(const BroadPhase *search, SearchKind kind, BvhNode node) {
    const Bounds *bounds = &search->tree->bvh.bounds[node.number];
    const Slab *slab = search->tree->slabs != NULL ? &search->tree->slabs[node.number] : NULL;
    if (kind == SEARCH_ALONG) {
        return (PendingNode){node, travel_to_bounds(search, bounds, slab)};
    }
    const double cost = distance2_to_bounds(search->start, bounds);
    return (PendingNode){
        node, slab != NULL ? max_double(cost, distance2_to_slab(search->start, slab)) : cost};
}

// Makes sure that search->leaf has an item, or returns false if the tree has no more. The kind is
// an argument so that a caller who knows it gets a loop that is specialised for it.
ALWAYS_INLINE bool find_leaf(BroadPhase *search, SearchKind kind) {
    const double max_cost = search->max_cost;
    size_t depth = search->depth;
    while (search->leaf.count == 0 && depth > 0) {
        PendingNode next = search->stack[--depth];
        while (next.cost <= max_cost && !bvh_is_leaf(next.node)) {
            const PendingNode left = with_cost(search, kind, bvh_left_child(next.node));
            const PendingNode right = with_cost(search, kind, bvh_right_child(next.node));
            const bool is_left_first =
                !(left.cost > right.cost) && !(kind == SEARCH_ALONG && isnan(left.cost));
            // The other child is pushed without a branch: it is always written, but may not count.
            assert(depth < BVH_MAX_DEPTH);
            search->stack[depth] = is_left_first ? right : left;
            depth += search->stack[depth].cost <= max_cost;
            next = is_left_first ? left : right;
        }
        if (next.cost <= max_cost) {
            search->leaf = next.node;
        }
    }
    search->depth = depth;
    return search->leaf.count > 0;
}

static bool may_be_in_reach(const BroadPhase *search, uint32_t edge) {
    if (search->kind == SEARCH_ALONG) {
        return ray_may_reach(search, wall_index_capsule(search->wall, edge));
    }
    return square(distance_to_edge(search, edge).min) <= search->max_cost;
}

static uint32_t next_in_reach(BroadPhase *search) {
    while (find_leaf(search, search->kind)) {
        search->leaf.count--;
        const uint32_t edge = search->tree->bvh.items[search->leaf.first++];
        if (isinf(search->margin) || may_be_in_reach(search, edge)) {
            return edge;
        }
    }
    return NO_EDGE;
}

// Measures the edges of the current leaf, and keeps those that may be the nearest as candidates.
// The nearest edge is no farther than any of them, so max_cost falls. The straight edges share one
// error bound, the leaf's, which saves a square root for each.
static inline void collect_candidates(BroadPhase *search) {
    assert(search->candidate_count + search->leaf.count <= BROAD_PHASE_MAX_CANDIDATES);
    const Wall *wall = search->wall;
    const Vec2d *points = wall->index->points;
    const Bounds *bounds = &search->tree->bvh.bounds[search->leaf.number];
    const double error = index_error_bound(
        4 * max_double(vec2d_max_norm(bounds->low), vec2d_max_norm(bounds->high)));
    const double cutoff2 = square(sqrt(search->max_cost) + error);
    const Vec2d start = search->start;
    const uint32_t *items = &search->tree->bvh.items[search->leaf.first];
    NearestCandidate *next = &search->candidates[search->candidate_count];
    double best2 = INFINITY;
    for (uint32_t i = 0, count = search->leaf.count; i < count; i++) {
        const uint32_t edge = items[i];
        double distance2 = 0;
        if (wall->arc_count > 0 && wall->vertices[edge].is_round) {
            const DistanceRange range = distance_to_edge(search, edge);
            distance2 = square(range.min);
            best2 = min_double(best2, square(range.max));
        } else {
            distance2 =
                distance2_to_segment(start, points[edge], points[wall_next_vertex(wall, edge)]);
            best2 = min_double(best2, distance2);
        }
        *next = (NearestCandidate){edge, distance2, error};
        next += distance2 <= cutoff2;
    }
    search->leaf.count = 0;
    search->candidate_count = (size_t)(next - search->candidates);
    search->max_cost = min_double(search->max_cost, square(sqrt(best2) + error + search->margin));
}

// A fast path for a nearest vertex that two edges share. A straight edge whose nearest point is
// certainly its start can at best tie with the edge that ends there, and the earlier edge wins.
static bool loses_to_previous_edge(const BroadPhase *search, const NearestCandidate *candidate) {
    const Wall *wall = search->wall;
    const Vertex *start = &wall->vertices[candidate->edge];
    const bool has_previous =
        candidate->edge > 0 && start[-1].part == start->part && !start[-1].is_seam;
    if (!has_previous || start->is_round) {
        return false;
    }
    const Capsule edge = wall_index_capsule(wall, candidate->edge);
    const Vec2d ab = vec2d_sub(edge.b, edge.a);
    const Vec2d ap = vec2d_sub(search->start, edge.a);
    // For a remote point that was moved nearer, the margin makes this larger than any ab · a, so
    // the sign also holds where the point really is.
    const double error =
        4 * (candidate->error_bound + search->margin) * (vec2d_max_norm(ab) + vec2d_max_norm(ap));
    return vec2d_dot(ab, ap) < -error;
}

// Candidates are buffered rather than proposed at once, because later leaves rule most of them out
// and each one that is proposed costs an exact measurement.
static uint32_t next_nearest(BroadPhase *search) {
    do {
        const double reach = sqrt(search->max_cost);
        while (search->candidate_count > 0) {
            const NearestCandidate candidate = search->candidates[--search->candidate_count];
            if (candidate.distance2 <= square(reach + candidate.error_bound) &&
                !loses_to_previous_edge(search, &candidate)) {
                return candidate.edge;
            }
        }
        while (search->candidate_count + BVH_LEAF_ITEMS <= BROAD_PHASE_MAX_CANDIDATES &&
               find_leaf(search, SEARCH_NEAREST)) {
            collect_candidates(search);
        }
    } while (search->candidate_count > 0);
    return NO_EDGE;
}

uint32_t broad_phase_next(BroadPhase *search) {
    if (search->wall == NULL) {
        const bool is_first = search->leaf.count > 0;
        search->leaf.count = 0;
        return is_first ? 0 : NO_EDGE;
    }
    if (search->endless_left > 0) {
        const Bvh *edges = &search->wall->index->edges.bvh;
        return edges->items[edges->count + --search->endless_left];
    }
    if (search->kind == SEARCH_NEAREST && !isinf(search->margin)) {
        return next_nearest(search);
    }
    return next_in_reach(search);
}

void broad_phase_stop_at(BroadPhase *search, DoubleDouble distance) {
    if (search->wall != NULL && !search->follows_arc) {
        const double length = wall_index_length(search->wall->index, distance);
        const double limit = length * (1 + 0x1p-46) + search->margin;
        search->max_cost = search->kind == SEARCH_ALONG ? limit : square(limit);
    }
}

// Starting a search

static const EdgeTree *tree_without_duplicates(const WallIndex *index) {
    return index->distinct.bvh.count > 0 ? &index->distinct : &index->edges;
}

// When doubles cannot help, the root is treated as one large leaf, so every edge is proposed.
static void start_at_root(BroadPhase *search, const EdgeTree *tree) {
    search->tree = tree;
    search->depth = search->candidate_count = 0;
    search->leaf = bvh_root(&tree->bvh);
    if (!isinf(search->margin)) {
        search->stack[search->depth++] = (PendingNode){search->leaf, 0};
        search->leaf.count = 0;
    }
}

static void begin_in_frame(BroadPhase *search, const Wall *wall, SearchKind kind, Vec2d start,
                           double reach) {
    search->wall = wall;
    search->kind = kind;
    search->start = start;
    search->follows_arc = false;
    search->endless_left = wall->index->endless_count;
    const double size = fabs(start.x) + fabs(start.y);
    search->margin = size < 1e100 ? index_error_bound(size + reach) : INFINITY;
    search->reach = reach + search->margin;
    search->max_cost = kind == SEARCH_AROUND ? square(search->reach) : INFINITY;
    start_at_root(search, kind == SEARCH_AROUND ? &wall->index->edges
                                                : tree_without_duplicates(wall->index));
}

// A point with a coordinate beyond this, in the index's frame, is remote.
#define REMOTE 0x1p26

static void begin(Scratch *s, BroadPhase *search, const Shape *shape, SearchKind kind,
                  const SurdVec *start, Exact reach) {
    if (shape->kind == SHAPE_EDGE) {
        search->wall = NULL;
        search->leaf.count = 1;
        return;
    }
    const WallIndex *index = shape->wall->index;
    assert(index != NULL);
    const Vec2d at = wall_index_point(s, index, start);
    const double size = vec2d_max_norm(at);
    if (kind == SEARCH_NEAREST && size > REMOTE && isfinite(size)) {
        // From a remote point, all the edges have nearly the same distance in doubles. But at a
        // distance D in the direction u, the distance to x is D - u · x plus a term of the order of
        // |x|² / D. So the point can be moved in along u, if the margin covers that term.
        begin_in_frame(search, shape->wall, kind, vec2d_scale(at, REMOTE / size), 0);
        search->margin += 4 * INDEX_EXTENT * INDEX_EXTENT / REMOTE;
        return;
    }
    begin_in_frame(search, shape->wall, kind, at, wall_index_length(index, dd_from_exact(reach)));
}

void broad_phase_nearest(Scratch *s, BroadPhase *search, const Shape *shape, ExactVec point) {
    const SurdVec start = surd_vec_of(point);
    begin(s, search, shape, SEARCH_NEAREST, &start, exact_int(0));
}

void broad_phase_around(Scratch *s, BroadPhase *search, const Shape *shape, const SurdVec *point,
                        Exact reach) {
    begin(s, search, shape, SEARCH_AROUND, point, reach);
}

void broad_phase_outward(Scratch *s, BroadPhase *search, const Shape *shape, ExactVec point) {
    const SurdVec start = surd_vec_of(point);
    begin(s, search, shape, SEARCH_AROUND, &start, exact_int(0));
    search->max_cost = INFINITY;
}

void broad_phase_along(Scratch *s, BroadPhase *search, const Shape *shape, const SurdVec *start,
                       ExactVec velocity, Exact reach) {
    assert(!exact_vec_is_zero(velocity) || s->exhausted);
    begin(s, search, shape, SEARCH_ALONG, start, reach);
    if (search->wall != NULL) {
        const DoubleDouble speed = dd_sqrt(dd_from_exact(exact_vec_dot(s, velocity, velocity)));
        search->direction = (Vec2d){dd_to_double(dd_div(dd_from_exact(velocity.x), speed)),
                                    dd_to_double(dd_div(dd_from_exact(velocity.y), speed))};
    }
}

// This sweeps the edge's capsule along its own segment. The direction from one rounded end to the
// other is accurate enough for as far as that end.
void broad_phase_on_edge(BroadPhase *search, const Wall *wall, uint32_t edge, uint32_t from) {
    assert(wall->index != NULL && edge < wall->vertex_count && from < wall->vertex_count);
    const Capsule capsule = wall_index_capsule(wall, edge);
    const bool is_round = wall->vertices[edge].is_round;
    const Vec2d a = is_round ? capsule.a : wall->index->points[from];
    const Vec2d ab = vec2d_sub(capsule.b, a);
    const double length = hypot(ab.x, ab.y);
    begin_in_frame(search, wall, SEARCH_ALONG, a,
                   capsule.radius + capsule.slack + capsule_error_bound(&capsule));
    search->follows_arc = is_round;
    search->direction = isnormal(length) ? (Vec2d){ab.x / length, ab.y / length} : (Vec2d){1, 0};
    search->max_cost = length + search->reach;
}

DistanceRange broad_phase_distance(const Wall *wall, const EdgeTree *tree, Vec2d point,
                                   double reach) {
    BroadPhase search;
    search.wall = wall;
    search.start = point;
    search.margin = index_error_bound(fabs(point.x) + fabs(point.y));
    search.max_cost = square(reach + search.margin);
    start_at_root(&search, tree);
    DistanceRange nearest = {INFINITY, INFINITY};
    while (find_leaf(&search, SEARCH_NEAREST)) {
        for (; search.leaf.count > 0; search.leaf.count--) {
            const DistanceRange range =
                distance_to_edge(&search, tree->bvh.items[search.leaf.first++]);
            nearest.min = min_double(nearest.min, range.min);
            nearest.max = min_double(nearest.max, range.max);
        }
        search.max_cost = min_double(search.max_cost, square(nearest.max + 2 * search.margin));
    }
    return (DistanceRange){positive_part(nearest.min - search.margin), nearest.max + search.margin};
}

bool broad_phase_is_only_edge(Scratch *s, const Shape *shape, const SurdVec *point, Exact reach,
                              uint32_t edge) {
    BroadPhase search;
    broad_phase_around(s, &search, shape, point, reach);
    if (search.wall != NULL) {
        start_at_root(&search, tree_without_duplicates(search.wall->index));
    }
    return broad_phase_next(&search) == edge && broad_phase_next(&search) == NO_EDGE;
}
