// One straight piece of wall, and where a point lies beside it.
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
} Edge;

#define NO_EDGE UINT32_MAX

// Which feature of an edge is nearest. The face includes points exactly abreast of an end.
typedef enum { FEATURE_START, FEATURE_FACE, FEATURE_END } Feature;

// The point P lies at nearest + outward * height / outward2.
typedef struct {
    Feature feature;
    Vec ap;
    Exact across;   // ab × ap
    Vec outward;    // from the nearest point toward P, of any length; left if P is on the face
    Exact outward2; // outward · outward; zero only if P is on an edge that is a point
    Exact height;   // the distance times √outward2
} Projection;

static inline Edge edge_between(Scratch *s, Vec a, Vec b, Extent extent) {
    const Vec ab = vec_sub(s, b, a);
    return (Edge){.a = a, .ab = ab, .length2 = vec_dot(s, ab, ab), .extent = extent};
}

static inline bool edge_is_point(const Edge *edge) {
    return exact_is_zero(edge->length2);
}

// The vertex at FEATURE_START or FEATURE_END.
static inline Vec edge_vertex(Scratch *s, const Edge *edge, Feature feature) {
    return feature == FEATURE_END ? vec_add(s, edge->a, edge->ab) : edge->a;
}

static inline SurdVec edge_middle(Scratch *s, const Edge *edge) {
    return surd_vec_along(s, edge->a, edge->ab, surd_of(exact_decimal(5, -1)));
}

// Whether the edge has a vertex at FEATURE_START or FEATURE_END. A point has only a start.
static inline bool edge_has_vertex(const Edge *edge, Feature feature) {
    return feature == FEATURE_START ? edge->extent != EXTENT_LINE
                                    : edge->extent == EXTENT_SEGMENT && !edge_is_point(edge);
}

void edge_project(Scratch *s, const Edge *edge, Vec p, Projection *projection);

// The distance to P, signed like the projection's height.
static inline Surd projection_distance(const Projection *projection) {
    const bool is_on = exact_is_zero(projection->height);
    return surd_over_root(projection->height, is_on ? exact_int(1) : projection->outward2);
}

// The distance squared, which is a plain fraction and so quick to compare.
Surd projection_distance2(Scratch *s, const Projection *projection);

// A projection for a point that need not be a decimal, such as a centre at the instant of a hit.
typedef struct {
    Feature feature;
    SurdVec ap;
    Surd across;             // ab × ap
    bool runs_back, runs_on; // the edge, from the nearest point: against ab, and along it
} SurdProjection;

void edge_project_surd(Scratch *s, const Edge *edge, const SurdVec *p, SurdProjection *projection);
Surd surd_projection_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection);

#endif
