// What a query is about: one line, ray or segment, or a whole wall. Its front and its back.
#ifndef CAROM_CORE_SHAPE_SHAPE_H
#define CAROM_CORE_SHAPE_SHAPE_H

#include "core/shape/wall.h"

typedef struct {
    const Wall *wall; // or NULL for `line` alone
    Segment line;
} Barrier;

static inline Segment barrier_segment(Scratch *s, const Barrier *barrier, uint32_t index) {
    return barrier->wall != NULL ? wall_segment(s, barrier->wall, index) : barrier->line;
}

static inline uint32_t barrier_neighbour(const Barrier *barrier, uint32_t index, Spot spot) {
    return barrier->wall != NULL ? wall_neighbour(barrier->wall, index, spot) : NO_SEGMENT;
}

static inline bool barrier_is_ring(const Barrier *barrier, uint32_t index) {
    return barrier->wall != NULL && part_is_ring(wall_part_of(barrier->wall, index));
}

// 1 if the front of this segment is its left, else -1. A polygon's front is its outside.
static inline int barrier_front(const Barrier *barrier, uint32_t index) {
    return barrier_is_ring(barrier, index) && part_holds_left(wall_part_of(barrier->wall, index))
               ? -1
               : 1;
}

// Points out of the front of the segment, and is as long as it.
static inline Vec barrier_front_normal(const Barrier *barrier, const Segment *segment) {
    const Vec left = vec_left(segment->ab);
    return barrier_front(barrier, segment->index) < 0 ? vec_negate(left) : left;
}

// The side of a path, 1 for left or -1 for right, of points whose nearest spot is this joint:
// they lie outside the bend. Zero at a free end, and where the path runs straight on or back.
int barrier_joint_side(Scratch *s, const Barrier *barrier, const Segment *segment, Spot spot);

#endif
