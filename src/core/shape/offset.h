// The curves that lie a radius away from an edge, and where two of them cross. A circle that
// touches the edge has its centre on one of them.
#ifndef CAROM_CORE_SHAPE_OFFSET_H
#define CAROM_CORE_SHAPE_OFFSET_H

#include "core/shape/edge.h"

// The points X with at · X = height, or if it is round, those a radius away from `at`.
typedef struct {
    bool is_round;
    Vec at;
    Exact height;
} Offset;

enum { MOST_OFFSETS = 4 };

// A line on each side of the face, good to 10^exponent and endless, and a circle round each vertex.
// Returns their count.
size_t edge_offsets(Scratch *s, const Edge *edge, Exact radius, int exponent,
                    Offset offsets[MOST_OFFSETS]);

// The line through this point that meets the curve at right angles.
Offset offset_normal_through(Scratch *s, const Offset *offset, Vec point);

// Returns how many crossings there are. Curves that coincide have none.
size_t offsets_cross(Scratch *s, const Offset *first, const Offset *second, Exact radius,
                     SurdVec crossings[2]);

#endif
