// Whole lines and circles, and where two of them cross. A circle that touches an edge has its
// centre on one of the edge's offsets.
#ifndef CAROM_CORE_SHAPE_CURVE_H
#define CAROM_CORE_SHAPE_CURVE_H

#include "core/shape/edge.h"

enum { MOST_OFFSETS = 4 };

// The curves at a distance from the face, good to 10^exponent, and then from each vertex. Returns
// their count.
size_t edge_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                    Curve curves[MOST_OFFSETS]);

// The line through this point that meets the curve at right angles.
Curve curve_normal_through(Scratch *s, const Curve *curve, Vec point);

// Returns how many crossings there are. Curves that coincide have none.
size_t curves_cross(Scratch *s, const Curve *first, const Curve *second, SurdVec crossings[2]);

#endif
