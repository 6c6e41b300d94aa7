// The spatial index of a wall: a copy of its geometry in doubles, and BVHs over that. The index
// only proposes candidates, for broad_phase.h and point_in_polygon.h, and exact arithmetic decides
// among them. So each bound is widened by an error bound, and no candidate is lost to rounding.
//
// Exact coordinates can be far beyond a double's range or precision, so the index has a frame of
// its own, in which the wall is near the origin and of about unit size.
#ifndef CAROM_CORE_INDEX_WALL_INDEX_H
#define CAROM_CORE_INDEX_WALL_INDEX_H

#include "core/index/bvh.h"
#include "core/shape/wall.h"

// In the index's frame, no coordinate of a vertex and no capsule's radius is larger than this.
#define INDEX_EXTENT 4.0

// An EdgeCapsule in the index's frame. For a straight edge it is just the segment from a to b.
typedef struct {
    Vec2d a, b;
    double radius, slack;
} Capsule;

// The strip between two parallel lines: the points p with low <= normal · p <= high.
typedef struct {
    Vec2d normal; // of length 1
    double low, high;
} Slab;

// A BVH of edges. The boxes of long diagonal edges all overlap and rule nothing out, so in such a
// tree each node is also bounded by a slab that is parallel to its longest edge.
typedef struct {
    Bvh bvh;
    Slab *slabs; // by node number, or NULL if the boxes are enough
} EdgeTree;

// Where to start the test of a point against one polygon.
typedef struct {
    Bounds bounds;
    BvhNode node; // the lowest of the `outlines` tree that has all its vertices
} PolygonEntry;

struct WallIndex {
    // The frame: a position p has the coordinates (p - origin) / 10^order.
    ExactVec origin;
    int order;
    Vec2d *points;     // by vertex
    Capsule *capsules; // by arc
    // Every edge but the seams. No box holds a line or a ray, so those are not in the tree, but are
    // listed after its items.
    EdgeTree edges;
    uint32_t endless_count;
    // The same without duplicate edges, or empty if there are few of those. A duplicate is a
    // straight edge that repeats an earlier one and has the same neighbours, as in a lap that is
    // retraced. The earlier edge wins every tie, so a search for the nearest edge or the first
    // impact can skip the duplicate.
    EdgeTree distinct;
    Bvh closed_parts; // the box of a shell covers its holes too
    Bvh outlines; // every vertex in order, with the edge that it starts; empty if none is closed
    PolygonEntry *polygons;
};

// Builds wall->index. Returns false when out of memory, and the index must be freed even then.
bool wall_index_build(Scratch *s, Wall *wall);
void wall_index_free(WallIndex *index);

// The same two trees as a WallIndex has, over only some of the wall's parts.
typedef struct {
    EdgeTree edges;
    Bvh closed_parts;
} PartTrees;

// Indexes the parts from `first` up to but not including `end`, of a wall that has an index. The
// trees start as all zeros. Returns false when out of memory, and they must be freed even then.
bool part_trees_build(PartTrees *trees, const Wall *wall, uint32_t first, uint32_t end);
void part_trees_free(PartTrees *trees);

// These two convert into the index's frame. A result beyond a double's range is infinite.
Vec2d wall_index_point(Scratch *s, const WallIndex *index, const SurdVec *position);
double wall_index_length(const WallIndex *index, DoubleDouble length);

static inline Capsule wall_index_capsule(const Wall *wall, uint32_t edge) {
    const Vertex *start = &wall->vertices[edge];
    const Vec2d *points = wall->index->points;
    return start->is_round ? wall->index->capsules[start->number]
                           : (Capsule){points[edge], points[wall_next_vertex(wall, edge)], 0, 0};
}

// Returns far more than the rounding error of any calculation that the index makes with numbers of
// this size. Each point and edge has its own bound, so a remote one loosens no other. The constant
// term covers lengths whose squares would underflow.
static inline double index_error_bound(double size) {
    return size * 0x1p-46 + 0x1p-480;
}

static inline double capsule_error_bound(const Capsule *capsule) {
    return index_error_bound(
        2 * (vec2d_max_norm(capsule->a) + vec2d_max_norm(capsule->b) + capsule->radius));
}

// Returns a box that is certain to contain the exact edge.
static inline Bounds capsule_bounds(Capsule capsule) {
    const Bounds ends = bounds_around(capsule.a, capsule.b);
    const double pad = capsule.radius + capsule.slack;
    const Vec2d margin = {pad + index_error_bound(max_double(-ends.low.x, ends.high.x) + pad),
                          pad + index_error_bound(max_double(-ends.low.y, ends.high.y) + pad)};
    return (Bounds){vec2d_sub(ends.low, margin), vec2d_add(ends.high, margin)};
}

#endif
