// Builds a wall's index: chooses the frame, converts the geometry to doubles, and builds the trees.
#include "core/index/wall_index.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/number/powers_of_ten.h"
#include "core/number/round.h"

// The frame

// Returns the median x or y of a sample of the vertices, so that a few remote ones do not count.
static Exact median_coordinate(Scratch *s, const Wall *wall, bool is_y) {
    enum { SAMPLES = 9 };
    Exact sorted[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const ExactVec vertex =
            wall->vertices[(2 * i + 1) * wall->vertex_count / (2 * (size_t)SAMPLES)].at;
        const Exact value = is_y ? vertex.y : vertex.x;
        size_t at = i;
        for (; at > 0 && exact_compare(s, sorted[at - 1], value) > 0; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = value;
    }
    return sorted[SAMPLES / 2];
}

// Returns the larger of `order` and the decimal order of magnitude of `size`.
static int max_order(int order, DoubleDouble size) {
    const int size_order = size.high != 0 ? power_of_two_log10(dd_log2(size)) + 1 : INT_MIN;
    return size_order > order ? size_order : order;
}

// An origin among the vertices keeps the digits in which large coordinates differ, and the scale
// keeps their squares within a double's range.
static void choose_frame(Scratch *s, Wall *wall) {
    const ScratchMark mark = scratch_mark(s);
    int order = INT_MIN;
    wall->index->origin =
        (ExactVec){median_coordinate(s, wall, false), median_coordinate(s, wall, true)};
    for (uint32_t i = 0; i < wall->vertex_count; i++) {
        const ExactVec offset = exact_vec_sub(s, wall->vertices[i].at, wall->vertices[0].at);
        order = max_order(max_order(order, dd_from_exact(offset.x)), dd_from_exact(offset.y));
        if (wall->vertices[i].is_round) {
            const Edge edge = wall_edge(s, wall, i);
            order = max_order(order, edge_capsule(s, &edge).radius);
        }
        scratch_rewind(s, mark);
    }
    wall->index->order = order != INT_MIN ? order : 0;
}

// Converts one coordinate, which is already measured from the origin.
ALWAYS_INLINE double to_frame(Scratch *s, const WallIndex *index, Surd offset) {
    offset.d = exact_shift(offset.d, index->order);
    return surd_approximate(s, &offset);
}

Vec2d wall_index_point(Scratch *s, const WallIndex *index, const SurdVec *position) {
    const ScratchMark mark = scratch_mark(s);
    const SurdVec offset = surd_vec_sub_exact(s, position, index->origin);
    const Vec2d point = {to_frame(s, index, surd_vec_x(&offset)),
                         to_frame(s, index, surd_vec_y(&offset))};
    scratch_rewind(s, mark);
    return point;
}

double wall_index_length(const WallIndex *index, DoubleDouble length) {
    return dd_to_double(dd_shift(length, -index->order));
}

static bool convert_geometry(Scratch *s, const Wall *wall, WallIndex *index) {
    index->points = memory_resize(NULL, wall->vertex_count, sizeof *index->points);
    index->capsules = memory_resize(NULL, wall->arc_count, sizeof *index->capsules);
    if (index->points == NULL || index->capsules == NULL) {
        return false;
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < wall->vertex_count; i++) {
        const Vertex *vertex = &wall->vertices[i];
        const ExactVec offset = exact_vec_sub(s, vertex->at, index->origin);
        index->points[i] =
            (Vec2d){to_frame(s, index, surd_of(offset.x)), to_frame(s, index, surd_of(offset.y))};
        if (vertex->is_round) {
            assert(vertex->number < wall->arc_count);
            const Edge edge = wall_edge(s, wall, i);
            const EdgeCapsule exact = edge_capsule(s, &edge);
            index->capsules[vertex->number] = (Capsule){wall_index_point(s, index, &exact.ends[0]),
                                                        wall_index_point(s, index, &exact.ends[1]),
                                                        wall_index_length(index, exact.radius),
                                                        wall_index_length(index, exact.slack)};
        }
        scratch_rewind(s, mark);
    }
    return true;
}

// Slabs

static double node_area(const Bvh *tree, BvhNode node) {
    const Vec2d size = vec2d_sub(tree->bounds[node.number].high, tree->bounds[node.number].low);
    return size.x * size.y;
}

static double total_leaf_area(const Bvh *tree, BvhNode node) {
    if (bvh_is_leaf(node)) {
        return node_area(tree, node);
    }
    return total_leaf_area(tree, bvh_left_child(node)) +
           total_leaf_area(tree, bvh_right_child(node));
}

// Returns a slab that runs in this direction and is certain to contain the node's edges.
static Slab fit_slab(const Wall *wall, const Bvh *tree, BvhNode node, Vec2d direction) {
    const bool can_normalize = vec2d_max_norm(direction) > 0x1p-400;
    Slab slab = {can_normalize ? vec2d_perp(vec2d_normalize(direction)) : (Vec2d){1, 0}, INFINITY,
                 -INFINITY};
    for (uint32_t i = node.first; i < node.first + node.count; i++) {
        const Capsule capsule = wall_index_capsule(wall, tree->items[i]);
        const double a = vec2d_dot(slab.normal, capsule.a);
        const double b = vec2d_dot(slab.normal, capsule.b);
        const double pad = capsule.radius + capsule.slack + capsule_error_bound(&capsule);
        slab.low = min_double(slab.low, min_double(a, b) - pad);
        slab.high = max_double(slab.high, max_double(a, b) + pad);
    }
    return slab;
}

static Vec2d longer(Vec2d a, Vec2d b) {
    return vec2d_dot(a, a) >= vec2d_dot(b, b) ? a : b;
}

// Stores the slab of this node and of each below it. Returns the node's longest edge as a vector.
static Vec2d compute_slabs(const Wall *wall, EdgeTree *tree, BvhNode node) {
    Vec2d longest = {0, 0};
    if (bvh_is_leaf(node)) {
        for (uint32_t i = node.first; i < node.first + node.count; i++) {
            const Capsule capsule = wall_index_capsule(wall, tree->bvh.items[i]);
            longest = longer(longest, vec2d_sub(capsule.b, capsule.a));
        }
    } else {
        longest = longer(compute_slabs(wall, tree, bvh_left_child(node)),
                         compute_slabs(wall, tree, bvh_right_child(node)));
    }
    tree->slabs[node.number] = fit_slab(wall, &tree->bvh, node, longest);
    return longest;
}

// Slabs are worth their cost when a typical point is in the boxes of many leaves. The mean number
// of those is the total area of the leaves divided by the area of the root.
static bool add_slabs_if_needed(const Wall *wall, EdgeTree *tree) {
    enum { MAX_OVERLAP = 16 };
    const BvhNode root = bvh_root(&tree->bvh);
    if (root.count <= MAX_OVERLAP ||
        total_leaf_area(&tree->bvh, root) <= MAX_OVERLAP * node_area(&tree->bvh, root)) {
        return true;
    }
    tree->slabs = memory_resize(NULL, bvh_node_capacity(&tree->bvh), sizeof *tree->slabs);
    if (tree->slabs == NULL) {
        return false;
    }
    compute_slabs(wall, tree, root);
    return true;
}

// Duplicate edges are found with a hash table that uses linear probing. A slot holds the index of
// an edge plus 1 in its low bits, and part of the edge's hash above those. Zero is an empty slot.

enum { MAX_PROBES = 16 }; // after which it gives up, since a missed duplicate costs only time

#define SLOT_EDGE_MASK 0x7FFFFFFU

static uint64_t hash_edge(const Wall *wall, uint32_t edge) {
    const Vec2d ends[] = {wall->index->points[edge],
                          wall->index->points[wall_next_vertex(wall, edge)]};
    uint64_t words[4];
    uint64_t hash = 0;
    memcpy(words, ends, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = (hash ^ words[i] ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash;
}

static bool is_same_vertex(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    return wall->index->points[a].x == wall->index->points[b].x &&
           exact_vec_equal(s, wall->vertices[a].at, wall->vertices[b].at);
}

static bool is_same_segment(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    if (a == NO_EDGE || b == NO_EDGE) {
        return a == b;
    }
    return is_same_vertex(s, wall, a, b) &&
           is_same_vertex(s, wall, wall_next_vertex(wall, a), wall_next_vertex(wall, b)) &&
           !wall->vertices[a].is_round && !wall->vertices[b].is_round;
}

static bool is_duplicate(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    if (!is_same_segment(s, wall, a, b)) {
        return false;
    }
    // Edges of different rings are never duplicates: a tie between them goes to the polygon that
    // contains the point, which need not be the earlier one.
    const Part *part = wall_part_of(wall, a);
    const Part *other = wall_part_of(wall, b);
    const bool are_parts_alike =
        part == other || (!part_is_ring(part) && part->kind == other->kind &&
                          part->anticlockwise == other->anticlockwise);
    return are_parts_alike &&
           is_same_segment(s, wall, wall_neighbour(wall, a, FEATURE_START),
                           wall_neighbour(wall, b, FEATURE_START)) &&
           is_same_segment(s, wall, wall_neighbour(wall, a, FEATURE_END),
                           wall_neighbour(wall, b, FEATURE_END));
}

// Returns whether the edge duplicates one in the table, and otherwise adds it if there is a slot.
static bool find_or_insert(Scratch *s, const Wall *wall, uint32_t *slots, size_t size,
                           uint32_t edge) {
    const uint64_t hash = hash_edge(wall, edge);
    const uint32_t tag = (uint32_t)hash & ~SLOT_EDGE_MASK;
    uint32_t *slot = &slots[(hash >> 32) * size >> 32];
    for (const uint32_t *end = slot + MAX_PROBES; slot < end; slot++) {
        if (*slot == 0) {
            *slot = tag | (edge + 1);
            return false;
        }
        if ((*slot & ~SLOT_EDGE_MASK) == tag &&
            is_duplicate(s, wall, (*slot & SLOT_EDGE_MASK) - 1, edge)) {
            return true;
        }
    }
    return false;
}

// The tree is not built yet, so its items are in file order and the first of equal edges is kept.
static bool remove_duplicates(Scratch *s, const Wall *wall, Bvh *edges) {
    assert(edges->bounds == NULL);
    const size_t size = 2 * (size_t)edges->count;
    uint32_t *slots = memory_resize(NULL, size + MAX_PROBES, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    memset(slots, 0, (size + MAX_PROBES) * sizeof *slots);
    const ScratchMark mark = scratch_mark(s);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        const uint32_t edge = edges->items[i];
        if (!find_or_insert(s, wall, slots, size, edge)) {
            edges->items[kept++] = edge;
        }
        scratch_rewind(s, mark);
    }
    edges->count = kept;
    free(slots);
    return true;
}

// The trees. Each function that builds one returns false when out of memory.

static Bounds edge_bounds(const void *wall, uint32_t vertex) {
    return capsule_bounds(wall_index_capsule(wall, vertex));
}

// A shell stands for its whole polygon.
static Bounds closed_part_bounds(const void *context, uint32_t number) {
    const Wall *wall = context;
    const Part *part = &wall->parts[number];
    const uint32_t count =
        part->kind == PART_SHELL ? wall->polygons[part->polygon].count : part->count;
    Bounds box = edge_bounds(wall, part->first);
    for (uint32_t i = 1; i < count; i++) {
        box = bounds_union(box, edge_bounds(wall, part->first + i));
    }
    return box;
}

static bool list_edges(const Wall *wall, uint32_t first_part, uint32_t end_part, Bvh *tree) {
    const uint32_t first = wall->parts[first_part].first;
    const uint32_t end = wall->parts[end_part - 1].first + wall->parts[end_part - 1].count;
    tree->items = memory_resize(NULL, end - first, sizeof *tree->items);
    if (tree->items == NULL) {
        return false;
    }
    for (uint32_t i = first; i < end; i++) {
        // The last vertex of a part starts no edge, unless the part is a lone point.
        const bool starts_edge =
            wall_next_vertex(wall, i) != i || wall_part_of(wall, i)->count == 1;
        if (starts_edge && !wall->vertices[i].is_seam && wall->vertices[i].endless_ends == 0) {
            tree->items[tree->count++] = i;
        }
    }
    return true;
}

static void list_endless_edges(const Wall *wall, WallIndex *index) {
    const Bvh *tree = &index->edges.bvh;
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (wall->vertices[part->first].endless_ends > 0) {
            tree->items[tree->count + index->endless_count++] = part->first;
        }
    }
}

static bool build_edge_tree(const Wall *wall, EdgeTree *tree) {
    return bvh_build(&tree->bvh, BVH_MEDIAN_SPLIT, edge_bounds, wall) &&
           add_slabs_if_needed(wall, tree);
}

static bool build_distinct_tree(Scratch *s, const Wall *wall, EdgeTree *tree) {
    enum { MIN_DUPLICATES = 16 }; // for a second tree to be worth keeping
    if (!list_edges(wall, 0, (uint32_t)wall->part_count, &tree->bvh) ||
        !remove_duplicates(s, wall, &tree->bvh)) {
        return false;
    }
    if (wall->index->edges.bvh.count - tree->bvh.count < MIN_DUPLICATES) {
        bvh_free(&tree->bvh);
        return true;
    }
    return build_edge_tree(wall, tree);
}

// A shell of a single vertex is listed too, since its polygon may have other rings.
static bool build_closed_part_tree(const Wall *wall, uint32_t first, uint32_t end, Bvh *tree) {
    tree->items = memory_resize(NULL, end - first, sizeof *tree->items);
    if (tree->items == NULL) {
        return false;
    }
    for (uint32_t i = first; i < end; i++) {
        if (part_is_closed(&wall->parts[i]) || wall->parts[i].kind == PART_SHELL) {
            tree->items[tree->count++] = i;
        }
    }
    return bvh_build(tree, BVH_MEDIAN_SPLIT, closed_part_bounds, wall);
}

static bool build_outline_tree(const Wall *wall, Bvh *tree) {
    const size_t count = wall->index->closed_parts.count > 0 ? wall->vertex_count : 0;
    tree->items = memory_resize(NULL, count, sizeof *tree->items);
    if (tree->items == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        tree->items[tree->count++] = i;
    }
    return bvh_build(tree, BVH_KEEP_ORDER, edge_bounds, wall);
}

static bool build_polygon_entries(const Wall *wall, WallIndex *index) {
    index->polygons = memory_resize(NULL, wall->polygon_count, sizeof *index->polygons);
    for (size_t i = 0; index->polygons != NULL && i < wall->polygon_count; i++) {
        const Polygon *polygon = &wall->polygons[i];
        BvhNode node = bvh_root(&index->outlines);
        while (!bvh_is_leaf(node)) {
            const uint32_t middle = bvh_right_child(node).first;
            if (polygon->first < middle && polygon->first + polygon->count > middle) {
                break;
            }
            node = polygon->first < middle ? bvh_left_child(node) : bvh_right_child(node);
        }
        index->polygons[i] =
            (PolygonEntry){closed_part_bounds(wall, wall->vertices[polygon->first].part), node};
    }
    return index->polygons != NULL;
}

bool part_trees_build(PartTrees *trees, const Wall *wall, uint32_t first, uint32_t end) {
    assert(first < end && end <= wall->part_count);
    return list_edges(wall, first, end, &trees->edges.bvh) &&
           build_edge_tree(wall, &trees->edges) &&
           build_closed_part_tree(wall, first, end, &trees->closed_parts);
}

void part_trees_free(PartTrees *trees) {
    bvh_free(&trees->closed_parts);
    bvh_free(&trees->edges.bvh);
    free(trees->edges.slabs);
}

bool wall_index_build(Scratch *s, Wall *wall) {
    assert(wall->vertex_count > 0);
    WallIndex *index = wall->index = memory_resize(NULL, 1, sizeof *index);
    if (index == NULL) {
        return false;
    }
    *index = (WallIndex){0};
    choose_frame(s, wall);
    const uint32_t parts = (uint32_t)wall->part_count;
    if (!convert_geometry(s, wall, index) || !list_edges(wall, 0, parts, &index->edges.bvh)) {
        return false;
    }
    list_endless_edges(wall, index);
    return build_edge_tree(wall, &index->edges) && build_distinct_tree(s, wall, &index->distinct) &&
           build_closed_part_tree(wall, 0, parts, &index->closed_parts) &&
           build_outline_tree(wall, &index->outlines) && build_polygon_entries(wall, index);
}

void wall_index_free(WallIndex *index) {
    if (index != NULL) {
        free(index->polygons);
        bvh_free(&index->outlines);
        bvh_free(&index->closed_parts);
        bvh_free(&index->distinct.bvh);
        free(index->distinct.slabs);
        bvh_free(&index->edges.bvh);
        free(index->edges.slabs);
        free(index->capsules);
        free(index->points);
        free(index);
    }
}
