#include "core/index/wall_index.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/index/slabs.h"
#include "core/index/twins.h"
#include "core/number/powers.h"
#include "core/number/round.h"

static int raise_order(int order, DoubleDouble size) {
    const int own = size.high != 0 ? power_of_two_log10(dd_log2(size)) + 1 : INT_MIN;
    return own > order ? own : order;
}

// The median of a sample, so that a few remote vertices do not count.
static Exact middle_of(Scratch *s, const Wall *wall, bool is_y) {
    enum { SAMPLE = 9 };
    Exact sorted[SAMPLE];
    for (size_t i = 0; i < SAMPLE; i++) {
        const Vec vertex =
            wall->vertices[(2 * i + 1) * wall->vertex_count / (2 * (size_t)SAMPLE)].at;
        const Exact own = is_y ? vertex.y : vertex.x;
        size_t at = i;
        for (; at > 0 && exact_compare(s, sorted[at - 1], own) > 0; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = own;
    }
    return sorted[SAMPLE / 2];
}

// Measuring from among the vertices keeps the digits in which far-flung coordinates differ, and
// scaling keeps their squares in range.
static void choose_frame(Scratch *s, Wall *wall) {
    const ScratchMark mark = scratch_mark(s);
    int order = INT_MIN;
    wall->index->origin = (Vec){middle_of(s, wall, false), middle_of(s, wall, true)};
    for (uint32_t i = 0; i < wall->vertex_count; i++) {
        const Vec offset = vec_sub(s, wall->vertices[i].at, wall->vertices[0].at);
        order = raise_order(raise_order(order, dd_from_exact(offset.x)), dd_from_exact(offset.y));
        if (wall->vertices[i].is_round) {
            const Edge edge = wall_edge(s, wall, i);
            order = raise_order(order, edge_hull(s, &edge).radius);
        }
        scratch_rewind(s, mark);
    }
    wall->index->order = order != INT_MIN ? order : 0;
}

ALWAYS_INLINE double framed(Scratch *s, const WallIndex *index, Surd offset) {
    offset.d = exact_shift(offset.d, index->order);
    return surd_approximate(s, &offset);
}

Point wall_index_point(Scratch *s, const WallIndex *index, const SurdVec *position) {
    const ScratchMark mark = scratch_mark(s);
    const SurdVec offset = surd_vec_offset(s, position, vec_negate(index->origin));
    const Point point = {framed(s, index, surd_vec_x(&offset)),
                         framed(s, index, surd_vec_y(&offset))};
    scratch_rewind(s, mark);
    return point;
}

double wall_index_length(const WallIndex *index, DoubleDouble length) {
    return dd_to_double(dd_shift(length, -index->order));
}

static Bounds edge_bounds(const void *wall, uint32_t vertex) {
    return capsule_bounds(wall_index_capsule(wall, vertex));
}

// A shell stands for its whole polygon.
static Bounds closed_part_bounds(const void *context, uint32_t number) {
    const Wall *wall = context;
    const Part *part = &wall->parts[number];
    const uint32_t count =
        part->kind == PART_SHELL ? wall->polygons[part->polygon].count : part->count;
    Bounds all = edge_bounds(wall, part->first);
    for (uint32_t i = 1; i < count; i++) {
        all = bounds_join(all, edge_bounds(wall, part->first + i));
    }
    return all;
}

static Capsule capsule_of(Scratch *s, const Wall *wall, uint32_t round_edge) {
    const WallIndex *index = wall->index;
    const Edge edge = wall_edge(s, wall, round_edge);
    const Hull hull = edge_hull(s, &edge);
    return (Capsule){wall_index_point(s, index, &hull.ends[0]),
                     wall_index_point(s, index, &hull.ends[1]),
                     wall_index_length(index, hull.radius), wall_index_length(index, hull.slack)};
}

static bool list_all(Bvh *tree, size_t count) {
    tree->items = memory_resize(NULL, count, sizeof *tree->items);
    for (tree->count = 0; tree->items != NULL && tree->count < count; tree->count++) {
        tree->items[tree->count] = tree->count;
    }
    return tree->items != NULL;
}

// A part's last vertex starts no edge, unless it is also its first.
static bool list_edges(Bvh *tree, const Wall *wall) {
    tree->items = memory_resize(NULL, wall->vertex_count, sizeof *tree->items);
    for (uint32_t i = 0; tree->items != NULL && i < wall->vertex_count; i++) {
        const bool starts_edge =
            wall_next_vertex(wall, i) != i || wall_part_of(wall, i)->count == 1;
        if (starts_edge && !wall->vertices[i].is_seam) {
            tree->items[tree->count++] = i;
        }
    }
    return tree->items != NULL;
}

static bool list_closed_parts(Bvh *tree, const Wall *wall) {
    tree->items = memory_resize(NULL, wall->part_count, sizeof *tree->items);
    for (uint32_t i = 0; tree->items != NULL && i < wall->part_count; i++) {
        if (part_is_closed(&wall->parts[i]) || wall->parts[i].kind == PART_SHELL) {
            tree->items[tree->count++] = i;
        }
    }
    return tree->items != NULL;
}

static bool build_edge_tree(const Wall *wall, EdgeTree *tree) {
    return bvh_build(&tree->bvh, BVH_BY_PLACE, edge_bounds, wall) && slabs_build(wall, tree);
}

static bool build_distinct(Scratch *s, const Wall *wall, EdgeTree *tree) {
    enum { MANY_TWINS = 16 };
    if (!list_edges(&tree->bvh, wall) || !twins_drop(s, wall, &tree->bvh)) {
        return false;
    }
    if (wall->index->edges.bvh.count - tree->bvh.count < MANY_TWINS) {
        bvh_free(&tree->bvh);
    }
    return build_edge_tree(wall, tree);
}

bool wall_index_build(Scratch *s, Wall *wall) {
    WallIndex *index = wall->index = memory_resize(NULL, 1, sizeof *index);
    if (index == NULL) {
        return false;
    }
    *index = (WallIndex){0};
    choose_frame(s, wall);
    index->points = memory_resize(NULL, wall->vertex_count, sizeof *index->points);
    index->capsules = memory_resize(NULL, wall->arc_count, sizeof *index->capsules);
    if (index->points == NULL || index->capsules == NULL) {
        return false;
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < wall->vertex_count; i++) {
        const Vec offset = vec_sub(s, wall->vertices[i].at, index->origin);
        index->points[i] =
            (Point){framed(s, index, surd_of(offset.x)), framed(s, index, surd_of(offset.y))};
        if (wall->vertices[i].is_round) {
            index->capsules[wall->vertices[i].number] = capsule_of(s, wall, i);
        }
        scratch_rewind(s, mark);
    }
    return list_edges(&index->edges.bvh, wall) && build_edge_tree(wall, &index->edges) &&
           build_distinct(s, wall, &index->distinct) &&
           list_closed_parts(&index->closed_parts, wall) &&
           bvh_build(&index->closed_parts, BVH_BY_PLACE, closed_part_bounds, wall) &&
           list_all(&index->outlines, index->closed_parts.count > 0 ? wall->vertex_count : 0) &&
           bvh_build(&index->outlines, BVH_IN_ORDER, edge_bounds, wall);
}

static void free_edge_tree(EdgeTree *tree) {
    bvh_free(&tree->bvh);
    free(tree->slabs);
}

void wall_index_free(WallIndex *index) {
    if (index != NULL) {
        bvh_free(&index->outlines);
        bvh_free(&index->closed_parts);
        free_edge_tree(&index->edges);
        free_edge_tree(&index->distinct);
        free(index->capsules);
        free(index->points);
        free(index);
    }
}
