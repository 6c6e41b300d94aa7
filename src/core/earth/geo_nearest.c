// The search is branch and bound over the edge tree, nearer child first. A geodesic distance to an
// edge costs several inverse problems, so the bounds are straight distances in ECEF. The search
// keeps a radius around P, in space, outside which nothing can beat what it has seen. Edges within
// it wait in a short queue, and are measured on the ellipsoid nearest first, so that most are ruled
// out before their turn comes.
#include "core/earth/geo_nearest.h"

#include <assert.h>

enum { MAX_CANDIDATES = 16 };

typedef struct {
    const GeoEdge *edge;
    double min_chord; // a lower bound on its straight distance from P
} Candidate;

typedef struct {
    GeoNearest best;
    Ecef p;
    GeoEdgeFilter filter;
    uint32_t key;
    double radius; // no point that is farther from P in a straight line can be the nearest
    double slack;  // about how many metres farther than the best a point in that radius can be
    Candidate candidates[MAX_CANDIDATES]; // sorted, with the nearest last
    size_t candidate_count;
} Search;

// That is its chord on the sphere that curves as little as the ellipsoid ever does.
double geo_max_chord(double metres) {
    const double half_angle = min_double(metres / (2 * MAX_CURVATURE_RADIUS), M_PI / 2);
    return 2 * MAX_CURVATURE_RADIUS * sin(half_angle);
}

// Given the chord from P to some point, returns an upper bound on the chord to any that is nearer
// on the ellipsoid. The geodesic over a chord is no longer than its arc on the most curved sphere.
static double max_chord_of_nearer(double chord) {
    if (chord >= 2 * MIN_CURVATURE_RADIUS) {
        return INFINITY;
    }
    return geo_max_chord(2 * MIN_CURVATURE_RADIUS * asin(chord / (2 * MIN_CURVATURE_RADIUS)));
}

static bool is_in_polygon_of(const GeoNearest *nearest, const GeoEdge *edge) {
    return edge->polygon != NO_GEO_POLYGON &&
           geo_polygon_contains(nearest->wall, edge->polygon, &nearest->p);
}

// Within a part, a face beats a vertex: from afar it is barely nearer than its end, even where the
// foot is metres from that end. Between parts, a polygon that contains P wins. Failing those, the
// earlier edge does.
static bool wins_tie(const GeoNearest *best, const GeoEdge *edge, const GeoFoot *foot) {
    if (edge->part == best->edge->part) {
        const bool is_face = foot->feature == FEATURE_FACE;
        if (is_face != (best->foot.feature == FEATURE_FACE)) {
            return is_face;
        }
    } else if (!geo_nearest_is_on(best)) {
        const bool is_inside = is_in_polygon_of(best, edge);
        if (is_inside != is_in_polygon_of(best, best->edge)) {
            return is_inside;
        }
    }
    return edge < best->edge;
}

static void measure_edge(Search *search, const GeoEdge *edge) {
    GeoNearest *best = &search->best;
    const GeoFoot foot = geo_segment_nearest(&edge->segment, &best->p);
    const double gain = best->foot.distance - foot.distance;
    if (best->edge == NULL || gain >= MICROMETRE ||
        (gain > -MICROMETRE && wins_tie(best, edge, &foot))) {
        const double radians = foot.distance / EQUATORIAL_RADIUS;
        best->edge = edge;
        best->foot = foot;
        search->radius = min_double(search->radius, geo_max_chord(foot.distance) + MICROMETRE);
        search->slack = foot.distance * radians * radians * FLATTENING;
    }
}

static void measure_candidates(Search *search) {
    while (search->candidate_count > 0) {
        const Candidate *nearest = &search->candidates[--search->candidate_count];
        if (nearest->min_chord <= search->radius) {
            measure_edge(search, nearest->edge);
        }
    }
}

static void add_candidate(Search *search, Candidate candidate) {
    assert(search->candidate_count < MAX_CANDIDATES);
    size_t at = search->candidate_count++;
    for (; at > 0 && search->candidates[at - 1].min_chord < candidate.min_chord; at--) {
        search->candidates[at] = search->candidates[at - 1];
    }
    search->candidates[at] = candidate;
    if (search->candidate_count == MAX_CANDIDATES) {
        measure_candidates(search);
    }
}

// A long planar edge has a wide capsule, but it keeps between the latitudes of its ends. This
// returns the straight distance from P to that band, which is nearest along P's own meridian.
static double chord_to_band(const GeoSegment *segment, const GeoPosition *p) {
    const double to_a = segment->a.lat - p->lat;
    const double to_b = segment->b.lat - p->lat;
    if (to_a * to_b <= 0) {
        return 0;
    }
    const SinCos rim = fabs(to_a) < fabs(to_b) ? segment->a.reduced : segment->b.reduced;
    return vec2d_length((Vec2d){EQUATORIAL_RADIUS * (rim.cos - p->reduced.cos),
                                POLAR_RADIUS * (rim.sin - p->reduced.sin)});
}

// An edge's straight distance from P is within its capsule's radius of the distance to its chord.
// The lower bound may rule the edge out, and the upper bound may shrink the search.
static void search_leaf(Search *search, BvhNode leaf) {
    const GeoWall *wall = search->best.wall;
    double upper_bound = INFINITY;
    for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
        const EcefCapsule *capsule = &wall->capsules[i];
        const double distance = sqrt(ecef_chord_distance2(capsule, &search->p));
        const GeoEdge *edge = &wall->edges[wall->edge_tree.items[i]];
        if (distance - capsule->radius <= search->radius &&
            (search->filter == NULL || search->filter(wall, edge, search->key))) {
            upper_bound = min_double(upper_bound, distance + capsule->radius);
            double min_chord = distance - capsule->radius;
            if (wall->edge_kind == EDGES_PLANAR && edge->segment.is_planar) {
                const double to_band = chord_to_band(&edge->segment, &search->best.p);
                min_chord = max_double(min_chord, to_band - MICROMETRE);
            }
            add_candidate(search, (Candidate){edge, min_chord});
        }
    }
    if (upper_bound < search->radius) {
        search->radius = min_double(search->radius, max_chord_of_nearer(upper_bound) + MICROMETRE);
    }
}

// The longer a chord is, the less it says about the geodesic distance. A node that is smaller than
// that slack is better ruled out by the triangle inequality, from the true distance to one of its
// points. The factor 1.01 allows for a geodesic within the node being longer than its chord.
static bool is_farther_by_geodesic(const Search *search, BvhNode node) {
    const GeoWall *wall = search->best.wall;
    const double size = ecef_box_diagonal(&wall->boxes[node.number]);
    const GeoEdge *any = &wall->edges[wall->edge_tree.items[node.first]];
    return size < search->slack &&
           geodesic_inverse(&any->segment.a, &search->best.p).length - 1.01 * size >
               search->best.foot.distance;
}

// A large wall outgrows the processor's cache, so what lies under a node's children is requested
// early: the capsules if the children are leaves, and otherwise the four grandchildren's boxes.
ALWAYS_INLINE void prefetch_below(const GeoWall *wall, BvhNode node) {
    if (bvh_is_leaf(bvh_right_child(node))) {
        for (uint32_t i = 0; i < node.count; i++) {
            __builtin_prefetch(&wall->capsules[node.first + i]);
        }
    } else {
        for (size_t i = 0; i < 4; i++) {
            __builtin_prefetch(&wall->boxes[(size_t)node.number * 4 + i].high);
        }
    }
}

static void search_node(Search *search, BvhNode node) {
    if (search->slack > 0 && is_farther_by_geodesic(search, node)) {
        return;
    }
    if (bvh_is_leaf(node)) {
        search_leaf(search, node);
        return;
    }
    prefetch_below(search->best.wall, node);
    const EcefBox *children = &search->best.wall->boxes[(size_t)node.number * 2];
    const double left2 = ecef_box_distance2(&children[0], &search->p);
    const double right2 = ecef_box_distance2(&children[1], &search->p);
    const bool left_first = left2 <= right2;
    if (min_double(left2, right2) <= search->radius * search->radius) {
        search_node(search, left_first ? bvh_left_child(node) : bvh_right_child(node));
    }
    if (max_double(left2, right2) <= search->radius * search->radius) {
        search_node(search, left_first ? bvh_right_child(node) : bvh_left_child(node));
    }
}

static GeoNearest search_wall(const GeoWall *wall, const GeoPosition *p, GeoEdgeFilter filter,
                              uint32_t key, double radius) {
    assert(wall->boxes != NULL);
    Search search = {.best = {wall, *p, .foot.distance = INFINITY},
                     .p = ecef_of(p),
                     .filter = filter,
                     .key = key,
                     .radius = radius};
    search_node(&search, bvh_root(&wall->edge_tree));
    measure_candidates(&search);
    assert(search.best.edge != NULL || filter != NULL || isfinite(radius));
    return search.best;
}

GeoNearest geo_nearest_among(const GeoWall *wall, const GeoPosition *p, GeoEdgeFilter filter,
                             uint32_t key) {
    return search_wall(wall, p, filter, key, INFINITY);
}

GeoNearest geo_nearest_within(const GeoWall *wall, const GeoPosition *p, double chord) {
    return search_wall(wall, p, NULL, 0, chord);
}

GeoNearest geo_nearest_find(const GeoWall *wall, const GeoPosition *p) {
    if (wall->edge_count == 1) { // it may have no tree
        return (GeoNearest){wall, *p, wall->edges, geo_segment_nearest(&wall->edges->segment, p)};
    }
    return geo_nearest_among(wall, p, NULL, 0);
}

// A geodesic from pole to pole is held as two halves, which have the same vertex.
double geo_nearest_fraction(const GeoNearest *nearest) {
    const GeoEdge *edges = nearest->wall->edges;
    const GeoEdge *edge = nearest->edge;
    const double t = geo_segment_fraction(&edge->segment, &nearest->foot);
    if (edge->next != NO_EDGE && edges[edge->next].vertex == edge->vertex) {
        return t / 2;
    }
    if (edge->previous != NO_EDGE && edges[edge->previous].vertex == edge->vertex) {
        return (1 + t) / 2;
    }
    return t;
}

// Sides

// Returns about how many micrometres P is to the left of a heading at the foot. Only the sign, and
// the size near zero, mean much.
static int64_t offset_to_left(const GeoFoot *foot, Vec2d heading) {
    return to_micrometres(foot->distance * vec2d_cross(heading, foot->toward));
}

// Returns the other edge that meets at the foot, or NO_EDGE.
static uint32_t adjacent_edge(const GeoNearest *nearest) {
    if (nearest->foot.feature == FEATURE_FACE) {
        return NO_EDGE;
    }
    return nearest->foot.feature == FEATURE_START ? nearest->edge->previous : nearest->edge->next;
}

// At a vertex that two edges share, the path is taken to run in the mean of their headings.
static Side path_side(const GeoNearest *nearest) {
    const GeoFoot *foot = &nearest->foot;
    const uint32_t adjacent = adjacent_edge(nearest);
    Vec2d heading = foot->heading;
    if (adjacent != NO_EDGE) {
        const GeodesicInverse *other = &nearest->wall->edges[adjacent].segment.path;
        heading = vec2d_add(heading, foot->feature == FEATURE_END ? other->depart : other->arrive);
    }
    const int64_t offset = offset_to_left(foot, heading);
    if (offset == 0) {
        return SIDE_NONE;
    }
    return offset > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

bool geo_nearest_is_behind_path(const GeoNearest *nearest) {
    assert(nearest->edge != NULL);
    const GeoFoot *foot = &nearest->foot;
    const bool is_at_free_end = foot->feature != FEATURE_FACE &&
                                adjacent_edge(nearest) == NO_EDGE &&
                                nearest->edge->segment.extent != EXTENT_LINE;
    const bool is_past_end = is_at_free_end && offset_to_left(foot, vec2d_perp(foot->heading)) != 0;
    return nearest->edge->polygon == NO_GEO_POLYGON && !is_past_end &&
           path_side(nearest) == SIDE_RIGHT;
}

static bool is_edge_of_polygon(const GeoWall *wall, const GeoEdge *edge, uint32_t polygon) {
    (void)wall;
    return edge->polygon == polygon;
}

// Given a polygon that contains P, returns whether P is also off its boundary.
static bool is_strictly_inside(void *context, uint32_t polygon) {
    const GeoNearest *nearest = context;
    if (!geo_nearest_is_on(nearest)) {
        return true;
    }
    const GeoNearest boundary =
        geo_nearest_among(nearest->wall, &nearest->p, is_edge_of_polygon, polygon);
    return !geo_nearest_is_on(&boundary);
}

Side geo_nearest_side(const GeoNearest *nearest) {
    assert(nearest->edge != NULL);
    GeoNearest context = *nearest;
    if (geo_wall_visit_containing(nearest->wall, &nearest->p, is_strictly_inside, &context)) {
        return SIDE_INSIDE;
    }
    if (geo_nearest_is_on(nearest)) {
        return SIDE_ON;
    }
    return nearest->edge->polygon != NO_GEO_POLYGON ? SIDE_OUTSIDE : path_side(nearest);
}
