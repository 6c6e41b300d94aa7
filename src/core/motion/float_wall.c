#include "core/motion/float_wall.h"

#include "base/memory.h"
#include "core/index/wall_index.h"

#include <stdlib.h>

// Between these sizes, the cube of a length is far from the ends of a double's range.
enum { MIN_SIZE_LOG2 = -50, MAX_SIZE_LOG2 = 200 };

// Coordinates count from the wall's first vertex if that is far from zero for the wall's size.
static Exact origin_on_axis(Scratch *s, Exact first, int size_order) {
    const bool is_remote = exact_compare(s, exact_abs(first), exact_decimal(2, size_order)) > 0;
    return is_remote ? first : exact_int(0);
}

static void choose_frame(Scratch *s, FloatWall *floats, const Wall *wall) {
    const int order = wall->index->order;
    const ExactVec first = wall->vertices[0].at;
    const DoubleDouble size = dd_power_of_ten(order);
    const int log2 = dd_log2(size);
    floats->origin =
        (ExactVec){origin_on_axis(s, first.x, order), origin_on_axis(s, first.y, order)};
    if (floats->endless_count > 0) { // the ball need not be anywhere near its vertices
        floats->origin = (ExactVec){exact_int(0), exact_int(0)};
    }
    if (log2 < MIN_SIZE_LOG2) {
        floats->length_exponent = log2;
    } else if (log2 > MAX_SIZE_LOG2) {
        floats->length_exponent = log2 - MAX_SIZE_LOG2;
    }
    floats->size = dd_to_double_scaled(size, -floats->length_exponent);
}

Vec2d float_wall_point(Scratch *s, const FloatWall *floats, const SurdVec *position,
                       int length_exponent) {
    const SurdVec offset = surd_vec_offset(s, position, exact_vec_negate(floats->origin));
    return surd_vec_to_vec2d(s, &offset, -length_exponent);
}

Vec2d surd_vec_direction(Scratch *s, const SurdVec *v) {
    const DoubleDouble length2 = surd_estimate(s, surd_vec_dot(s, v, v));
    assert(length2.high > 0 || s->exhausted);
    return surd_vec_to_vec2d(s, v, -dd_log2(length2) / 2);
}

static Vec2d point_in_frame(Scratch *s, const FloatWall *floats, const SurdVec *position) {
    return float_wall_point(s, floats, position, floats->length_exponent);
}

static double length_in_frame(const FloatWall *floats, DoubleDouble length) {
    return dd_to_double_scaled(length, -floats->length_exponent);
}

static Vec2d unit_tangent(Scratch *s, const Edge *edge, ExactVec at) {
    const SurdVec unit = surd_vec_normalize(s, edge_tangent_at(s, edge, at));
    return surd_vec_to_vec2d(s, &unit, 0);
}

// With an end at infinity, every position is within that end, and no position is at it.
static Vec2d at_infinity(Vec2d from, Vec2d direction) {
    return (Vec2d){direction.x != 0 ? direction.x * INFINITY : from.x,
                   direction.y != 0 ? direction.y * INFINITY : from.y};
}

static void set_flat_face(Scratch *s, const FloatWall *floats, const Edge *edge, FloatEdge *out) {
    const Exact across = exact_vec_cross(s, edge->ab, exact_vec_sub(s, floats->origin, edge->a));
    out->face = FACE_FLAT;
    out->tangents[0] = out->tangents[1] = unit_tangent(s, edge, edge->a);
    out->height = length_in_frame(floats, surd_estimate(s, surd_over_root(across, edge->length2)));
    if (edge->extent != EXTENT_SEGMENT) {
        out->ends[1] = at_infinity(out->ends[0], out->tangents[0]);
        if (edge->extent == EXTENT_LINE) {
            out->ends[0] = at_infinity(out->ends[0], vec2d_scale(out->tangents[0], -1));
        }
        out->bounds = bounds_around(out->ends[0], out->ends[1]);
    }
}

// How far the frame's origin is inside the circle. For a centre c, R - |c| is worked out as
// (R² - |c|²) / (R + |c|), whose numerator is exact.
static double depth_in_circle(Scratch *s, const FloatWall *floats, const Arc *arc) {
    const ExactVec radial = arc_radial(s, arc, floats->origin);
    const Exact radial2 = exact_vec_dot(s, radial, radial);
    const DoubleDouble sum =
        dd_add(surd_estimate(s, surd_root(radial2)), surd_estimate(s, surd_root(arc->radius2)));
    const Surd excess = surd_fraction(exact_sub(s, arc->radius2, radial2), arc->scale);
    return length_in_frame(floats, dd_div(surd_estimate(s, excess), sum));
}

static FaceKind round_face_kind(Scratch *s, const Edge *edge) {
    if (exact_vec_is_zero(edge->ab)) {
        return FACE_CIRCLE;
    }
    const ExactVec tangent = edge_tangent_at(s, edge, edge->a);
    return exact_sign(exact_vec_dot(s, tangent, edge->ab)) < 0 ? FACE_MAJOR_ARC : FACE_ARC;
}

static void set_round_face(Scratch *s, const FloatWall *floats, const Edge *edge, FloatEdge *out) {
    const Arc *arc = edge->arc;
    out->face = round_face_kind(s, edge);
    out->sense = (int8_t)arc->sense;
    out->tangents[0] = unit_tangent(s, edge, edge->a);
    out->tangents[1] = unit_tangent(s, edge, edge_vertex(s, edge, FEATURE_END));
    out->centre = point_in_frame(s, floats, &(SurdVec){.a = arc->centre, .d = arc->scale});
    out->height = arc->sense * depth_in_circle(s, floats, arc);

    const EdgeCapsule capsule = edge_capsule(s, edge);
    const Bounds axis = bounds_around(point_in_frame(s, floats, &capsule.ends[0]),
                                      point_in_frame(s, floats, &capsule.ends[1]));
    const DoubleDouble radius = capsule.radius.high > 0 ? capsule.radius : capsule.slack;
    out->bounds = bounds_inflate(axis, length_in_frame(floats, radius) * (1 + 0x1p-48));
}

static FloatEdge float_edge_of(Scratch *s, const FloatWall *floats, uint32_t index) {
    const Edge edge = wall_edge(s, floats->exact, index);
    const uint32_t first = wall_part_of(floats->exact, index)->first;
    const SurdVec start = surd_vec_of(edge.a);
    const SurdVec end = surd_vec_of(edge_vertex(s, &edge, FEATURE_END));
    FloatEdge out = {
        .ends = {point_in_frame(s, floats, &start), point_in_frame(s, floats, &end)},
        .owns_vertex = {edge_has_vertex(&edge, FEATURE_START) && index == first,
                        edge_has_vertex(&edge, FEATURE_END) &&
                            wall_neighbour(floats->exact, index, FEATURE_END) != first},
    };
    out.bounds = bounds_around(out.ends[0], out.ends[1]);
    if (edge.arc != NULL) {
        set_round_face(s, floats, &edge, &out);
    } else if (!edge_is_point(&edge)) {
        set_flat_face(s, floats, &edge, &out);
    }
    return out;
}

static Bounds edge_bounds(const void *edges, uint32_t index) {
    return ((const FloatEdge *)edges)[index].bounds;
}

bool float_wall_build(Scratch *s, FloatWall *floats, const Wall *wall) {
    assert(wall->index != NULL);
    const Bvh *indexed = &wall->index->edges.bvh;
    const uint32_t count = indexed->count + wall->index->endless_count;
    *floats = (FloatWall){
        .exact = wall,
        .edges = memory_resize(NULL, wall->vertex_count, sizeof(FloatEdge)),
        .tree = {.items = memory_resize(NULL, count, sizeof(uint32_t)), .count = indexed->count},
        .endless_count = wall->index->endless_count,
    };
    if (floats->edges == NULL || floats->tree.items == NULL) {
        return false;
    }
    floats->origin = wall->vertices[0].at;
    if (wall->vertex_count > 1) {
        choose_frame(s, floats, wall);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = floats->tree.items[i] = indexed->items[i];
        floats->edges[index] = float_edge_of(s, floats, index);
        scratch_rewind(s, mark);
    }
    return bvh_build(&floats->tree, BVH_MEDIAN_SPLIT, edge_bounds, floats->edges);
}

void float_wall_free(FloatWall *floats) {
    bvh_free(&floats->tree);
    free(floats->edges);
    *floats = (FloatWall){0};
}

// A circle of radius 0 at this centre. From the very centre, any direction is outward.
static Obstacle obstacle_around(const Body *body, ContactPoint contact, Vec2d centre) {
    const Vec2d radial = vec2d_sub(body->position, centre);
    const double distance = vec2d_length(radial);
    const double min_distance = body_slop(body) * NOISE_FRACTION;
    if (distance <= min_distance) {
        return (Obstacle){contact, distance, {0, 1}, 1 / min_distance};
    }
    return (Obstacle){contact, distance, {radial.x / distance, radial.y / distance}, 1 / distance};
}

// The signed distance is that of the frame's origin, plus the change from there. For a position p
// and a centre c, that change is |p - c| - |c| = p · (p - 2c) / (|p - c| + |c|), which stays
// accurate however far the centre is.
Obstacle obstacle_of_round_face(const Body *body, uint32_t edge, int side) {
    const FloatEdge *own = &body->wall->edges[edge];
    assert(own->sense != 0);
    const Obstacle hub =
        obstacle_around(body, contact_point_at(edge, FEATURE_FACE, side), own->centre);
    const double distances = hub.gap + vec2d_length(own->centre);
    const double squares =
        vec2d_dot(body->position, vec2d_mul_add(body->position, own->centre, -2));
    const double height = own->height - (distances > 0 ? own->sense * squares / distances : 0);
    const int outward = -own->sense * side;
    return (Obstacle){hub.contact, side * height - body->radius, vec2d_scale(hub.normal, outward),
                      outward * hub.curvature};
}

Obstacle obstacle_of_vertex(const Body *body, uint32_t edge, int end) {
    assert(end == 0 || end == 1);
    const ContactPoint contact = contact_point_at(edge, end == 0 ? FEATURE_START : FEATURE_END, 1);
    Obstacle vertex = obstacle_around(body, contact, body->wall->edges[edge].ends[end]);
    vertex.gap -= body->radius;
    return vertex;
}

double obstacle_distance_to_end(const Body *body, const Obstacle *obstacle, Vec2d direction) {
    const FloatEdge *edge = &body->wall->edges[obstacle->contact.edge];
    if (!obstacle_is_face(obstacle)) {
        return obstacle_is_tip(obstacle) ? 0 : INFINITY;
    }
    const Vec2d forward = obstacle_forward(obstacle);
    const int end = vec2d_dot(direction, forward) > 0;
    const double margin = margin_at_end(edge, end, body->position);
    if (obstacle->curvature == 0) {
        return margin;
    }
    // The angle still to turn has the sine margin × curvature.
    const double curvature = fabs(obstacle->curvature);
    const double distance =
        atan2(margin * curvature, vec2d_dot(forward, edge->tangents[end])) / curvature;
    const double min_distance = edge->face == FACE_CIRCLE ? body_slop(body) : -2 * body_slop(body);
    return distance > min_distance ? distance : distance + 2 * PI / curvature;
}

// Whether a ray toward +x from p crosses an edge an odd number of times. `left` is the edge's left
// face as seen from p. An arc counts as its chord, and once more if p is between the two.
static bool crosses_ray(const FloatEdge *edge, const Obstacle *left, Vec2d p) {
    const Vec2d a = edge->ends[0];
    const Vec2d b = edge->ends[1];
    const bool is_in_circle = edge->sense * left->gap > 0;
    if (edge->face == FACE_CIRCLE) {
        return is_in_circle;
    }
    const double height =
        edge->face == FACE_FLAT ? left->gap : vec2d_cross(vec2d_sub(b, a), vec2d_sub(p, a));
    const bool is_on_left = height > 0 || (height == 0 && b.x > a.x);
    bool crosses_chord = (a.y > p.y) != (b.y > p.y) && p.x <= max_double(a.x, b.x);
    if (crosses_chord && p.x >= min_double(a.x, b.x)) {
        crosses_chord = is_on_left == (b.y > a.y);
    }
    return crosses_chord != (is_in_circle && is_on_left == (edge->sense < 0));
}

// The crossing number test, for all closed parts at once. Each crossing flips a pattern of bits
// that stands for its part (Zobrist hashing), so only the parts with an odd count are left in the
// hash.
bool body_enclosure(const Body *body, Vec2d p, uint64_t *hash) {
    const Body centre = {body->wall, p, .scene = max_double(body->scene, vec2d_max_norm(p))};
    const double doubt =
        body_is_point(body) ? ENCLOSURE_SLOPS * body_slop(&centre) : body->radius / 2;
    NearEdges edges;
    near_edges_begin(&edges, body->wall, bounds_inflate((Bounds){p, {INFINITY, p.y}}, doubt));
    *hash = 0;
    for (uint32_t index; (index = near_edges_next(&edges)) != NO_EDGE;) {
        if (!part_is_closed(wall_part_of(body->wall->exact, index))) {
            continue;
        }
        Obstacle left;
        obstacle_set_face(&left, &centre, index, 1);
        if (fabs(left.gap) <= doubt && obstacle_end_margin(&centre, &left, p) >= -doubt) {
            return false;
        }
        if (crosses_ray(&body->wall->edges[index], &left, p)) {
            *hash ^= (body->wall->exact->vertices[index].part + 1) * UINT64_C(0x9E3779B97F4A7C15);
        }
    }
    return true;
}
