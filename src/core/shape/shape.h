// What a query is about: one line, ray or segment, or a whole wall. Its front and its back.
#ifndef CAROM_CORE_SHAPE_SHAPE_H
#define CAROM_CORE_SHAPE_SHAPE_H

#include "core/shape/wall.h"

typedef struct {
    const Wall *wall; // or NULL for `line` alone
    Edge line;
} Shape;

static inline Edge shape_edge(Scratch *s, const Shape *shape, uint32_t index) {
    return shape->wall != NULL ? wall_edge(s, shape->wall, index) : shape->line;
}

static inline uint32_t shape_neighbour(const Shape *shape, uint32_t index, Feature feature) {
    return shape->wall != NULL ? wall_neighbour(shape->wall, index, feature) : NO_EDGE;
}

static inline bool shape_is_ring(const Shape *shape, uint32_t index) {
    return shape->wall != NULL && part_is_ring(wall_part_of(shape->wall, index));
}

// 1 if the front of this edge is its left, else -1. A polygon's front is its outside.
static inline int shape_front(const Shape *shape, uint32_t index) {
    return shape_is_ring(shape, index) && part_holds_left(wall_part_of(shape->wall, index)) ? -1
                                                                                            : 1;
}

// Points out of the front of the edge, and is as long as it.
static inline Vec shape_front_normal(const Shape *shape, const Edge *edge) {
    const Vec left = vec_left(edge->ab);
    return shape_front(shape, edge->index) < 0 ? vec_negate(left) : left;
}

// The side of a path, 1 for left or -1 for right, of points whose nearest feature is this joint:
// they lie outside the bend. Zero at a free end, and where the path runs straight on or back.
int shape_joint_side(Scratch *s, const Shape *shape, const Edge *edge, Feature feature);

#endif
