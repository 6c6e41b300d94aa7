// Finds the point of a shape that is nearest to a point P, and what follows from it: the distance,
// the side that P is on, and the position along the wall.
#ifndef CAROM_CORE_QUERY_NEAREST_H
#define CAROM_CORE_QUERY_NEAREST_H

#include "core/shape/wall.h"

// SIDE_NONE is for a P that is off a path but neither left nor right of it, such as one that is in
// line with a segment, or nearest to a lone point. A front and a back are those of a plane.
typedef enum {
    SIDE_NONE,
    SIDE_ON,
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_INSIDE,
    SIDE_OUTSIDE,
    SIDE_FRONT,
    SIDE_BACK
} Side;

static inline const char *side_name(Side side) {
    static const char *const names[] = {
        [SIDE_NONE] = "none",   [SIDE_ON] = "on",         [SIDE_LEFT] = "left",
        [SIDE_RIGHT] = "right", [SIDE_INSIDE] = "inside", [SIDE_OUTSIDE] = "outside",
        [SIDE_FRONT] = "front", [SIDE_BACK] = "back",
    };
    return names[side];
}

// Returns whether a signed distance is negative on this side.
static inline bool side_is_negative(Side side) {
    return side == SIDE_RIGHT || side == SIDE_INSIDE || side == SIDE_BACK;
}

typedef struct {
    const Shape *shape;
    ExactVec p;
    Edge edge;             // the nearest one
    Projection projection; // of P onto that edge
} Nearest;

// Finds the nearest edge. A tie goes to a polygon that contains P, and then to the first edge in
// file order.
void nearest_find(Scratch *s, const Shape *shape, ExactVec p, Nearest *nearest);

// Projects P onto this edge, as if it were the nearest. `shape` and `p` must already be set.
void nearest_measure(Scratch *s, uint32_t index, Nearest *nearest);

// Returns whether to accept the edge that is measured in the candidate.
typedef bool (*NearestFilter)(Scratch *s, const Nearest *candidate, const void *context);

// Replaces the result of nearest_find with the nearest edge that the filter accepts. Returns false,
// and changes nothing, if it accepts none.
bool nearest_restrict(Scratch *s, Nearest *nearest, NearestFilter accepts, const void *context);

// Returns SIDE_INSIDE if P is strictly inside any polygon, and otherwise its side of the nearest
// edge.
Side nearest_side(Scratch *s, const Nearest *nearest);

// Returns whether the nearest edge belongs to a path or loop, and P is on its right without being
// past a free end.
bool nearest_is_behind_path(Scratch *s, const Nearest *nearest);

static inline Surd nearest_distance(Scratch *s, const Nearest *nearest) {
    return projection_distance(s, &nearest->projection);
}

// Returns the distance, negated on the right of a path and inside a polygon.
Surd nearest_signed_distance(Scratch *s, const Nearest *nearest);

static inline SurdVec nearest_point(Scratch *s, const Nearest *nearest) {
    return edge_nearest_point(s, &nearest->edge, nearest->p, &nearest->projection);
}

// Returns the nearest point's parameter on its edge: 0 at the start and 1 at the end.
static inline Surd nearest_fraction(Scratch *s, const Nearest *nearest) {
    return edge_fraction(s, &nearest->edge, &nearest->projection);
}

// Returns the distance along the wall from the start of the part to the nearest point. Past the
// first edge it is a sum of square roots, and so is rounded.
Surd nearest_along(Scratch *s, const Nearest *nearest);

#endif
