// What a query is about: a wall, or one line, ray or segment. It borrows its wall, which must be
// finished before the shape is asked anything.
#ifndef CAROM_CORE_SHAPE_SHAPE_H
#define CAROM_CORE_SHAPE_SHAPE_H

#include "core/shape/wall.h"

typedef enum { SHAPE_EDGE, SHAPE_WALL } ShapeKind;

typedef struct {
    ShapeKind kind;
    // A lone edge has the parts of a wall too: one open path, with no coordinates and no index.
    const Wall *wall;
    Edge edge; // for SHAPE_EDGE
} Shape;

extern const Wall lone_edge_wall;

static inline Shape shape_of_edge(Edge edge) {
    return (Shape){SHAPE_EDGE, &lone_edge_wall, edge};
}

static inline Shape shape_of_wall(const Wall *wall) {
    return (Shape){.kind = SHAPE_WALL, .wall = wall};
}

static inline Edge shape_edge(Scratch *s, const Shape *shape, uint32_t index) {
    return shape->kind == SHAPE_WALL ? wall_edge(s, shape->wall, index) : shape->edge;
}

// Whether the edge has a vertex there with no other edge of its part joined to it.
static inline bool shape_has_free_end(const Shape *shape, const Edge *edge, Feature feature) {
    return edge_has_vertex(edge, feature) &&
           wall_neighbour(shape->wall, edge->index, feature) == NO_EDGE;
}

// 1 if the front of this edge is its left, else -1. A polygon's front is its outside.
static inline int shape_front(const Shape *shape, uint32_t index) {
    const Part *part = wall_part_of(shape->wall, index);
    return part_is_ring(part) && part_holds_left(part) ? -1 : 1;
}

// Points out of the front of the edge, at a point of it.
static inline Vec shape_front_normal(Scratch *s, const Shape *shape, const Edge *edge, Vec at) {
    return vec_times_sign(vec_left(edge_tangent_at(s, edge, at)), shape_front(shape, edge->index));
}

#endif
