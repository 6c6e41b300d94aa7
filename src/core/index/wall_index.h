// Builds a wall's index, and brings exact values into its frame of doubles.
#ifndef CAROM_CORE_INDEX_WALL_INDEX_H
#define CAROM_CORE_INDEX_WALL_INDEX_H

#include "core/index/bvh.h"
#include "core/shape/wall.h"

// Every vertex, and every capsule's radius, is within this of the frame's origin, in x and in y.
#define INDEX_EXTENT 2.0

// An edge's Hull, in the frame.
typedef struct {
    Point a, b;
    double radius, slack;
} Capsule;

// The index works in doubles near 1: a position p is (p - origin) * 10^-order there.
struct WallIndex {
    Vec origin;
    int order;
    Point *points;     // by vertex
    Capsule *capsules; // by arc
    Bvh edges;         // by place
    Bvh polygons;      // by place
    Bvh outlines;      // the vertices in order, each with the edge that it starts
};

// False when out of memory.
bool wall_index_build(Scratch *s, Wall *wall);
void wall_index_free(WallIndex *index);

static inline Capsule wall_index_capsule(const Wall *wall, uint32_t edge) {
    const Vertex *start = &wall->vertices[edge];
    const Point *points = wall->index->points;
    return start->is_round ? wall->index->capsules[start->number]
                           : (Capsule){points[edge], points[wall_next_vertex(wall, edge)], 0, 0};
}

static inline Bounds capsule_bounds(Capsule capsule) {
    return bounds_pad(bounds_around(capsule.a, capsule.b), capsule.radius + capsule.slack);
}

Point wall_index_point(Scratch *s, const WallIndex *index, const SurdVec *position);
double wall_index_length(const WallIndex *index, DoubleDouble length);

// A distance that is far more than the rounding error of any calculation which the index makes
// about this point. Infinite if the point is too remote to calculate with.
double wall_index_margin(Point point);

#endif
