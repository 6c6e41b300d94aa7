// One straight piece of wall, and the foot of a point on it.
#ifndef CAROM_CORE_SHAPE_EDGE_H
#define CAROM_CORE_SHAPE_EDGE_H

#include "core/number/surd_vec.h"

// How far the piece runs: without end, from A onward, or from A to B.
typedef enum { EXTENT_LINE, EXTENT_RAY, EXTENT_SEGMENT } Extent;

typedef struct {
    Vec a;
    Vec ab;
    Exact length2; // ab · ab; zero for a point, which only EXTENT_SEGMENT may be
    Extent extent;
    uint32_t index; // of its first vertex, in a Wall
} Segment;

#define NO_SEGMENT UINT32_MAX

// Which feature of a segment is nearest. The face includes points exactly abreast of an end.
typedef enum { SPOT_START, SPOT_FACE, SPOT_END } Spot;

// The point P lies at nearest + outward * height / outward2.
typedef struct {
    Spot spot;
    Vec ap;
    Exact across;   // ab × ap
    Vec outward;    // from the nearest point toward P, of any length; left if P is on the face
    Exact outward2; // outward · outward; zero only if P is on a segment that is a point
    Exact height;   // the distance times √outward2
} Foot;

static inline Segment segment_between(Scratch *s, Vec a, Vec b, Extent extent) {
    const Vec ab = vec_sub(s, b, a);
    return (Segment){.a = a, .ab = ab, .length2 = vec_dot(s, ab, ab), .extent = extent};
}

static inline bool segment_is_point(const Segment *segment) {
    return exact_is_zero(segment->length2);
}

// The vertex at SPOT_START or SPOT_END.
static inline Vec segment_vertex(Scratch *s, const Segment *segment, Spot spot) {
    return spot == SPOT_END ? vec_add(s, segment->a, segment->ab) : segment->a;
}

// The spot nearest to a point, given ab · ap.
Spot segment_spot(Scratch *s, const Segment *segment, Surd along);

void segment_foot(Scratch *s, const Segment *segment, Vec p, Foot *foot);

// The distance to P, signed like the foot's height.
static inline Surd foot_distance(const Foot *foot) {
    const bool is_on = exact_is_zero(foot->height);
    return surd_over_root(foot->height, is_on ? exact_int(1) : foot->outward2);
}

// The distance squared, which is a plain fraction and so quick to compare.
Surd foot_distance2(Scratch *s, const Foot *foot);

// Turns `outward` round. The height changes sign, so the foot still describes the same point.
void foot_flip(Foot *foot);

#endif
