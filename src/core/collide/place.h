// What every part of collision speaks of: how a circle comes at a shape, and where it touches it.
#ifndef CAROM_CORE_COLLIDE_PLACE_H
#define CAROM_CORE_COLLIDE_PLACE_H

#include "core/shape/shape.h"

// What is known of the moment before. It matters only to a centre that is on the wall.
typedef enum {
    HISTORY_UNKNOWN, // so it is taken to have come along its velocity
    HISTORY_PLACED,  // it has none: it was put there, on the wall's free side
    HISTORY_TRACKED, // it has been followed here, and its `side` is up to date
} History;

typedef struct {
    Exact radius;   // places no farther than this are touched
    Vec velocity;   // as the wall sees it
    bool one_sided; // backs and buried places do not count; a wall must be built with `is_solid`
    History history;
    // While a point slides along a wall: 1 if it is on the left, looking where it goes, and -1 if
    // on the right.
    int side;
} Approach;

// A point of the wall that is nearer to the centre than any beside it. So a corner is two places,
// while a flat joint, or a vertex that merely lies inside the circle, adds no direction of its own.
typedef struct SCRATCH_ITEM {
    uint32_t edge;
    Feature feature : 8;
    // The normal is this times the face's left, or times the way from the vertex to the centre.
    // Zero in a cusp, where it opposes the velocity.
    int side : 8;
    bool is_struck : 1; // set by resolve
} Place;

_Static_assert(sizeof(Place) == sizeof(Limb), "places are listed in the scratch");

static inline Place place_at(uint32_t edge, Feature feature, int side) {
    return (Place){edge, feature, side < 0 ? -1 : 1, false};
}

// The side of a face that a centre exactly on it takes: its front, or else the one that opposes the
// velocity, or else its left.
static inline int approach_side(Scratch *s, const Approach *approach, const Shape *shape,
                                const Edge *edge, const SurdVec *centre) {
    if (approach->one_sided) {
        return shape_front(shape, edge->index);
    }
    const SurdVec tangent = edge_tangent(s, edge, centre);
    return surd_vec_lean(s, &tangent, vec_left(approach->velocity)) < 0 ? -1 : 1;
}

#endif
