// What edge.h speaks of. The two kinds of edge, straight and round, share these.
#ifndef CAROM_CORE_SHAPE_EDGE_TYPES_H
#define CAROM_CORE_SHAPE_EDGE_TYPES_H

#include "core/number/surd_vec.h"

// How far a straight edge runs: without end, from A onward, or from A to B.
typedef enum { EXTENT_LINE, EXTENT_RAY, EXTENT_SEGMENT } Extent;

// The circle that a round edge lies on. Through three points its centre is a fraction, so the
// circle is kept magnified: it is the points X with |scale * X - centre|² = radius2.
typedef struct {
    Vec centre;
    Exact scale;
    Exact radius2;
    Exact radius;    // zero if it is not a decimal
    int sense;       // 1 if the edge runs anticlockwise, else -1
    uint32_t number; // for the wall: of the edge, as its file counts
} Arc;

typedef struct {
    Vec a;
    Vec ab;
    Exact length2;  // ab · ab; zero for a point, which is a segment, and for a whole circle
    const Arc *arc; // NULL if it is straight
    Extent extent;
    uint32_t index; // of its first vertex, in a Wall
} Edge;

#define NO_EDGE UINT32_MAX

// The face includes points that are exactly abreast of an end.
typedef enum { FEATURE_START, FEATURE_FACE, FEATURE_END, FEATURES } Feature;

// Where a point P lies from the nearest point of an edge.
typedef struct {
    Feature feature;
    Vec ap;
    Exact across; // positive on the left of the face, or of the tangent at the end; if straight, ab
                  // × ap
    Vec outward;  // from the nearest point toward P, of any length; left if P is on the face
    Exact outward2; // outward · outward; zero only if P is on an edge that is a point
    Exact height;   // has the distance's sign; except on a round face, it is the distance times
                    // √outward2
    const Arc *arc; // if the face is round, with the next
    Exact radial2;  // |scale * P - centre|²
} Projection;

// The same, in less detail, for a point that need not be a decimal, such as a centre at a hit.
typedef struct {
    bool is_nearest[FEATURES]; // than the edge beside it; round edges can have several such
    SurdVec offset;            // from A, or from a round edge's centre and magnified
    Surd measure;              // ab × offset, or for a round edge offset · offset
    int side;                  // of the face: 1 for left, -1 for right, 0 for on it
    bool runs_back, runs_on;   // the edge, from the point of the face that is abreast
} SurdProjection;

// A circle whose centre is at origin + velocity * t.
typedef struct {
    Vec origin, velocity;
    Exact radius;
} Flight;

typedef enum {
    FACE_MISSED,
    FACE_GLANCED, // it is moving along the face, and may or may not be stopped
    FACE_STRUCK,
} FaceTouch;

// An endless line, the points X with at · X = height; or with a scale, the circle
// |scale * X - at|² = height.
typedef struct {
    Exact scale;
    Vec at;
    Exact height;
} Curve;

static inline bool edge_is_point(const Edge *edge) {
    return exact_is_zero(edge->length2) && edge->arc == NULL;
}

// Whether the edge has a vertex at FEATURE_START or FEATURE_END. A point has only a start, and a
// whole circle has neither.
static inline bool edge_has_vertex(const Edge *edge, Feature feature) {
    if (exact_is_zero(edge->length2)) {
        return edge->arc == NULL && feature == FEATURE_START;
    }
    return feature == FEATURE_START ? edge->extent != EXTENT_LINE : edge->extent == EXTENT_SEGMENT;
}

// The vertex at FEATURE_START or FEATURE_END.
static inline Vec edge_vertex(Scratch *s, const Edge *edge, Feature feature) {
    return feature == FEATURE_END ? vec_add(s, edge->a, edge->ab) : edge->a;
}

// For a P whose nearest point is a vertex, given the way from there.
static inline void projection_set_vertex(Scratch *s, Projection *projection, Vec outward) {
    projection->outward = outward;
    projection->height = projection->outward2 = vec_dot(s, outward, outward);
}

// The side of a direction, 1 for left, that a point on it is on once it is nudged right, and far
// less up. That nudge keeps a ray toward +x clear of every vertex and edge.
static inline int nudged_side(Scratch *s, const SurdVec *direction) {
    const int rise = surd_sign(s, surd_vec_y(direction));
    return rise != 0 ? -rise : surd_sign(s, surd_vec_x(direction));
}

#endif
