// What a wall's index holds, and how far its doubles can be trusted.
#ifndef CAROM_CORE_INDEX_INDEX_TYPES_H
#define CAROM_CORE_INDEX_INDEX_TYPES_H

#include "core/index/bvh.h"
#include "core/shape/wall.h"

// Every vertex, and every capsule's radius, is within this of the frame's origin, in x and in y.
#define INDEX_EXTENT 4.0

// An edge's Hull, in the frame.
typedef struct {
    Point a, b;
    double radius, slack;
} Capsule;

// The points p with low <= normal · p <= high.
typedef struct {
    Point normal; // of length 1
    double low, high;
} Slab;

typedef struct {
    Bvh bvh;     // by place
    Slab *slabs; // by branch, or NULL where rectangles are enough
} EdgeTree;

// The index works in doubles of up to about 1: a position p is (p - origin) * 10^-order there.
struct WallIndex {
    Vec origin;
    int order;
    Point *points;     // by vertex
    Capsule *capsules; // by arc
    EdgeTree edges;
    EdgeTree distinct; // without twins; empty unless they are many
    Bvh closed_parts;  // by place
    Bvh outlines;      // the vertices in order, each with the edge that it starts
};

static inline Capsule wall_index_capsule(const Wall *wall, uint32_t edge) {
    const Vertex *start = &wall->vertices[edge];
    const Point *points = wall->index->points;
    return start->is_round ? wall->index->capsules[start->number]
                           : (Capsule){points[edge], points[wall_next_vertex(wall, edge)], 0, 0};
}

// Far more than the rounding error of any calculation that the index makes with numbers of this
// size. Each point and each edge brings its own, so a remote one blurs no other.
static inline double index_blur(double size) {
    return size * 0x1p-46 + 0x1p-480; // squares of less would vanish
}

static inline double capsule_blur(const Capsule *capsule) {
    return index_blur(2 * (point_extent(capsule->a) + point_extent(capsule->b) + capsule->radius));
}

// Surely holds the edge.
static inline Bounds capsule_bounds(Capsule capsule) {
    const Bounds ends = bounds_around(capsule.a, capsule.b);
    const double pad = capsule.radius + capsule.slack;
    const Point margin = {pad + index_blur(greater(-ends.low.x, ends.high.x) + pad),
                          pad + index_blur(greater(-ends.low.y, ends.high.y) + pad)};
    return (Bounds){point_sub(ends.low, margin), point_add(ends.high, margin)};
}

#endif
