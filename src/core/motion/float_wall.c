#include "core/motion/float_wall.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/index/wall_index.h"
#include "core/number/round.h"

// Between these sizes, the cube of a length is far from the ends of a double's range.
enum { LEAST_SIZE_LOG2 = -50, MOST_SIZE_LOG2 = 200 };

static Exact origin_on_axis(Scratch *s, Exact first, int size_order) {
    return exact_compare(s, exact_abs(first), exact_decimal(2, size_order)) > 0 ? first
                                                                                : exact_int(0);
}

static void choose_frame(Scratch *s, FloatWall *floats, const Wall *wall) {
    const WallIndex *index = wall->index;
    const Vec first = wall->vertices[0].at;
    const DoubleDouble size = dd_power_of_ten(index->order);
    const int log2 = dd_log2(size);
    floats->origin =
        (Vec){origin_on_axis(s, first.x, index->order), origin_on_axis(s, first.y, index->order)};
    floats->unit = log2 < LEAST_SIZE_LOG2  ? log2
                   : log2 > MOST_SIZE_LOG2 ? log2 - MOST_SIZE_LOG2
                                           : 0;
    floats->size = scaled_double(size, -floats->unit);
}

Point float_wall_point(Scratch *s, const FloatWall *floats, const SurdVec *position, int unit) {
    const SurdVec offset = surd_vec_offset(s, position, vec_negate(floats->origin));
    return scaled_point(s, &offset, -unit);
}

static Point point_in(Scratch *s, const FloatWall *floats, const SurdVec *position) {
    return float_wall_point(s, floats, position, floats->unit);
}

static double length_in(const FloatWall *floats, DoubleDouble length) {
    return scaled_double(length, -floats->unit);
}

static Point unit_tangent(Scratch *s, const Edge *edge, Vec at) {
    const SurdVec unit = surd_vec_unit(s, edge_tangent_at(s, edge, at));
    return scaled_point(s, &unit, 0);
}

static void set_flat_face(Scratch *s, const FloatWall *floats, const Edge *edge, FloatEdge *out) {
    const Exact across = vec_cross(s, edge->ab, vec_sub(s, floats->origin, edge->a));
    out->face = FACE_FLAT;
    out->tangents[0] = out->tangents[1] = unit_tangent(s, edge, edge->a);
    out->height = length_in(floats, surd_estimate(s, surd_over_root(across, edge->length2)));
}

// R - |c| is (R² - |c|²) / (R + |c|), in which nothing cancels.
static double depth_in_circle(Scratch *s, const FloatWall *floats, const Arc *arc) {
    const Vec radial = arc_radial(s, arc, floats->origin);
    const Exact radial2 = vec_dot(s, radial, radial);
    const DoubleDouble sum =
        dd_add(surd_estimate(s, surd_root(radial2)), surd_estimate(s, surd_root(arc->radius2)));
    const Surd excess = surd_fraction(exact_sub(s, arc->radius2, radial2), arc->scale);
    return length_in(floats, dd_div(surd_estimate(s, excess), sum));
}

static void set_round_face(Scratch *s, const FloatWall *floats, const Edge *edge, FloatEdge *out) {
    const Arc *arc = edge->arc;
    const Hull hull = edge_hull(s, edge);
    const bool is_major = exact_sign(vec_dot(s, edge_tangent_at(s, edge, edge->a), edge->ab)) < 0;
    out->face = vec_is_zero(edge->ab) ? FACE_CIRCLE : is_major ? FACE_MAJOR_ARC : FACE_ARC;
    out->sense = (int8_t)arc->sense;
    out->tangents[0] = unit_tangent(s, edge, edge->a);
    out->tangents[1] = unit_tangent(s, edge, edge_vertex(s, edge, FEATURE_END));
    out->centre = point_in(s, floats, &(SurdVec){.a = arc->centre, .d = arc->scale});
    out->height = arc->sense * depth_in_circle(s, floats, arc);
    out->bounds = bounds_pad(
        bounds_around(point_in(s, floats, &hull.ends[0]), point_in(s, floats, &hull.ends[1])),
        length_in(floats, hull.radius.high > 0 ? hull.radius : hull.slack) * (1 + 0x1p-48));
}

static FloatEdge float_edge(Scratch *s, const FloatWall *floats, uint32_t index) {
    const Edge edge = wall_edge(s, floats->exact, index);
    const uint32_t first = wall_part_of(floats->exact, index)->first;
    const SurdVec start = surd_vec_of(edge.a);
    const SurdVec end = surd_vec_of(edge_vertex(s, &edge, FEATURE_END));
    FloatEdge out = {
        .ends = {point_in(s, floats, &start), point_in(s, floats, &end)},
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
    const Bvh *listed = &wall->index->edges.bvh;
    *floats = (FloatWall){
        .exact = wall,
        .edges = memory_resize(NULL, wall->vertex_count, sizeof(FloatEdge)),
        .tree = {.items = memory_resize(NULL, listed->count, sizeof(uint32_t)),
                 .count = listed->count},
    };
    if (floats->edges == NULL || floats->tree.items == NULL) {
        return false;
    }
    floats->origin = wall->vertices[0].at;
    if (wall->vertex_count > 1) {
        choose_frame(s, floats, wall);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < listed->count; i++) {
        const uint32_t index = floats->tree.items[i] = listed->items[i];
        floats->edges[index] = float_edge(s, floats, index);
        scratch_rewind(s, mark);
    }
    return bvh_build(&floats->tree, BVH_BY_PLACE, edge_bounds, floats->edges);
}

void float_wall_free(FloatWall *floats) {
    bvh_free(&floats->tree);
    free(floats->edges);
    *floats = (FloatWall){0};
}
