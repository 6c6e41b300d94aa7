// An edge is one piece of wall: a line, ray, segment or point (straight), or a circular arc or a
// whole circle (round). This module holds all the exact geometry that depends on which it is, so
// queries and collisions need not ask. It has three source files:
//
//   edge.c      measurements of either kind, and offset curves
//   straight.c  projection, ray crossing and time of impact for a straight edge
//   arc.c       the same for a round edge, and angles round it
//
// An edge runs from A to B. Its features are those two vertices and the face between them. A point
// is abreast of the face if the foot of its perpendicular lies on the edge, ends included. A side
// is 1 for the left of the edge and -1 for its right. A name that ends in 2 is a square.
#ifndef CAROM_CORE_SHAPE_EDGE_H
#define CAROM_CORE_SHAPE_EDGE_H

#include "core/number/surd.h"

// How far a straight edge runs: without end, from A onward, or from A to B.
typedef enum { EXTENT_LINE, EXTENT_RAY, EXTENT_SEGMENT } Extent;

// The circle that a round edge lies on. The centre of a circle through three points is a fraction,
// so the circle is stored multiplied by the denominator, `scale`: it is the points X with
// |scale * X - centre|² = radius2. Lengths and vectors in those units are called scaled.
typedef struct {
    ExactVec centre;
    Exact scale; // positive
    Exact radius2;
    Exact radius;    // zero if it is irrational
    int sense;       // 1 if the edge runs anticlockwise, and -1 if clockwise
    uint32_t number; // in a wall: the edge's number within its part, as the file counts
} Arc;

typedef struct {
    ExactVec a;
    ExactVec ab;
    Exact length2;  // ab · ab; zero for a point and for a whole circle
    const Arc *arc; // NULL if the edge is straight
    Extent extent;  // EXTENT_SEGMENT for a point and for a round edge
    uint32_t index; // in a wall: the index of vertex A
} Edge;

#define NO_EDGE UINT32_MAX

typedef enum { FEATURE_START, FEATURE_FACE, FEATURE_END, FEATURES } Feature;

// Where a point P lies relative to the nearest point of an edge. No square root has been taken.
typedef struct {
    Feature feature; // the nearest one
    ExactVec ap;
    // Positive if P is left of the face, or of the tangent at the nearest vertex. For a straight
    // edge it is ab × ap.
    Exact across;
    // From the nearest point toward P, of any length. It points left if P is on the face.
    ExactVec outward;
    Exact outward2; // zero only if P is on an edge that is a point
    // The distance times |outward|, or on a round face just a number with the distance's sign. A
    // caller may negate this and `outward` together, to make the distance negative.
    Exact height;
    const Arc *arc; // NULL unless the nearest feature is a round face
    Exact radial2;  // with an arc: |scale * P - centre|²
} Projection;

// The same in less detail, for a point whose coordinates may hold a square root, such as the centre
// of a circle at a time of impact.
typedef struct {
    // Whether the distance has a local minimum at each feature. An arc can have several.
    bool is_nearest[FEATURES];
    SurdVec offset; // P - A, or for a round edge scale * P - centre
    Surd measure;   // ab × offset, or for a round edge offset · offset
    int side;       // of the face's line or circle; 0 if P is on it
    // Whether the edge continues toward A, and toward B, from the point that P is abreast of.
    bool extends_backward, extends_forward;
} SurdProjection;

// A circle that is at centre + velocity * t at time t. A radius of zero makes it a point.
typedef struct {
    ExactVec centre;
    Exact radius;
    ExactVec velocity; // zero if it has none
} Circle;

typedef enum {
    FACE_MISSED,
    FACE_GRAZED, // it touches while moving along the face, so it may or may not be stopped
    FACE_HIT,    // it touches while moving into the face
} FaceImpact;

// An approximation of an edge for spatial indexes: the points at exactly `radius` from the segment
// between `ends`. The Hausdorff distance between that outline and the edge is at most `slack`.
typedef struct {
    SurdVec ends[2];
    DoubleDouble radius, slack;
} EdgeCapsule;

// A whole line or circle in implicit form. With a scale of zero it is the line vector · X =
// constant, and otherwise the circle |scale * X - vector|² = constant.
typedef struct {
    Exact scale;
    ExactVec vector;
    Exact constant;
} Curve;

// Edges and their vertices

// Returns the straight edge from A to or through B.
static inline Edge edge_between(Scratch *s, ExactVec a, ExactVec b, Extent extent) {
    const ExactVec ab = exact_vec_sub(s, b, a);
    return (Edge){.a = a, .ab = ab, .length2 = exact_vec_dot(s, ab, ab), .extent = extent};
}

// An edge that is a point has no face, so no function about the face may be called on it.
static inline bool edge_is_point(const Edge *edge) {
    return exact_is_zero(edge->length2) && edge->arc == NULL;
}

// Returns whether the edge has a vertex at FEATURE_START or FEATURE_END. A point has only a start,
// and a whole circle has neither.
static inline bool edge_has_vertex(const Edge *edge, Feature end) {
    assert(end != FEATURE_FACE);
    if (exact_is_zero(edge->length2)) {
        return edge->arc == NULL && end == FEATURE_START;
    }
    return end == FEATURE_START ? edge->extent != EXTENT_LINE : edge->extent == EXTENT_SEGMENT;
}

// Returns B for FEATURE_END, and otherwise A.
static inline ExactVec edge_vertex(Scratch *s, const Edge *edge, Feature feature) {
    return feature == FEATURE_END ? exact_vec_add(s, edge->a, edge->ab) : edge->a;
}

SurdVec edge_midpoint(Scratch *s, const Edge *edge);

// Returns the length from A to B. On a round edge it is good to about 1e-16.
DoubleDouble edge_length(Scratch *s, const Edge *edge);

// Returns 1 / radius, positive if the edge bends to its left, and zero if it is straight.
Surd edge_curvature(const Edge *edge);

// The edge must not be a line or a ray.
EdgeCapsule edge_capsule(Scratch *s, const Edge *edge);

// Returns the direction of the edge abreast of P, of any length. It is zero at an arc's centre.
SurdVec edge_tangent(Scratch *s, const Edge *edge, const SurdVec *p);

static inline ExactVec edge_tangent_at(Scratch *s, const Edge *edge, ExactVec p) {
    const SurdVec point = surd_vec_of(p);
    return edge_tangent(s, edge, &point).a;
}

// Returns the tangent at FEATURE_START or FEATURE_END, pointing into the edge.
static inline ExactVec edge_inward_tangent(Scratch *s, const Edge *edge, Feature end) {
    assert(end != FEATURE_FACE);
    return exact_vec_times_sign(edge_tangent_at(s, edge, edge_vertex(s, edge, end)),
                                end == FEATURE_END ? -1 : 1);
}

// The other edge joins this one at `end`. Returns the side of their path that is the outside of the
// bend, where the points nearest to the joint lie, or 0 if the path runs straight on or back.
int edge_joint_side(Scratch *s, const Edge *edge, Feature end, const Edge *other);

// If the two edges lie on one line or circle, returns 1 if they run the same way and -1 if they run
// opposite ways. Otherwise returns 0.
int edge_shares_curve(Scratch *s, const Edge *edge, const Edge *other);

// Three points lie on the edge's line or circle. Returns whether P is reached before Q, travelling
// in the edge's direction from the first. That point itself, and any that is never reached, count
// as last.
bool edge_precedes(Scratch *s, const Edge *edge, ExactVec from, ExactVec p, ExactVec q);

// Projection and time of impact. These are hot, so they choose between straight.c and arc.c inline.

void straight_project(Scratch *s, const Edge *edge, ExactVec p, Projection *projection);
void arc_project(Scratch *s, const Edge *edge, ExactVec p, Projection *projection);

// Finds the feature of the edge that is nearest to P.
static inline void edge_project(Scratch *s, const Edge *edge, ExactVec p, Projection *projection) {
    if (LIKELY(edge->arc == NULL)) {
        straight_project(s, edge, p, projection);
    } else {
        arc_project(s, edge, p, projection);
    }
}

void straight_project_surd(Scratch *s, const Edge *edge, const SurdVec *p,
                           SurdProjection *projection);
void arc_project_surd(Scratch *s, const Edge *edge, const SurdVec *p, SurdProjection *projection);

// Finds every feature at which the distance to P has a local minimum.
static inline void edge_project_surd(Scratch *s, const Edge *edge, const SurdVec *p,
                                     SurdProjection *projection) {
    if (LIKELY(edge->arc == NULL)) {
        straight_project_surd(s, edge, p, projection);
    } else {
        arc_project_surd(s, edge, p, projection);
    }
}

FaceImpact straight_time_of_impact(Scratch *s, const Edge *edge, const Circle *circle, int side,
                                   Surd *time);
FaceImpact arc_time_of_impact(Scratch *s, const Edge *edge, const Circle *circle, int side,
                              Surd *time);

// Finds the time of impact of a moving circle with one side of the face; vertices are left to the
// caller. On entry *time is the earliest time that counts. It is advanced to the first moment at
// which the circle touches or overlaps that side and is not moving away, and means nothing after
// FACE_MISSED. A time with no exact form is late by under 1e-100 of itself. The velocity must not
// be zero.
static inline FaceImpact edge_time_of_impact(Scratch *s, const Edge *edge, const Circle *circle,
                                             int side, Surd *time) {
    assert(side == 1 || side == -1);
    assert(!edge_is_point(edge) && !exact_vec_is_zero(circle->velocity));
    return LIKELY(edge->arc == NULL) ? straight_time_of_impact(s, edge, circle, side, time)
                                     : arc_time_of_impact(s, edge, circle, side, time);
}

// Ray crossing, for point-in-polygon tests. Ties are broken by symbolic perturbation: P is treated
// as P + (ε, ε²) for an infinitesimal ε, so the ray meets no vertex and P is on no edge.

// Returns the side of a directed line that a point on it moves to when it is perturbed.
static inline int perturbed_side(Scratch *s, const SurdVec *direction) {
    const int rise = surd_sign(s, surd_vec_y(direction));
    return rise != 0 ? -rise : surd_sign(s, surd_vec_x(direction));
}

bool straight_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on);
bool arc_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on);

// Returns whether the ray from P toward +x crosses the edge an odd number of times. Sets *is_on if
// P itself is on the face, and otherwise leaves it alone. The edge must not be a line or a ray.
static inline bool edge_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on) {
    assert(edge->extent == EXTENT_SEGMENT);
    return LIKELY(edge->arc == NULL) ? straight_crosses_ray(s, edge, p, is_on)
                                     : arc_crosses_ray(s, edge, p, is_on);
}

// What follows from a Projection

// Returns the squared distance, which is always exact.
Surd projection_distance2(Scratch *s, const Projection *projection);

Surd arc_gap(Scratch *s, const Projection *projection, Exact length);

// Returns the distance minus a length, where the distance has the sign of `height`. The result's
// sign is exact. So is its value, except on an arc of irrational radius, where it is good to
// ARC_DIGITS.
ALWAYS_INLINE Surd projection_gap(Scratch *s, const Projection *projection, Exact length) {
    if (projection->arc != NULL) {
        return arc_gap(s, projection, length);
    }
    const bool is_on = exact_is_zero(projection->height);
    const Surd distance =
        surd_over_root(projection->height, is_on ? exact_int(1) : projection->outward2);
    return exact_is_zero(length) ? distance : surd_sub_exact(s, distance, length);
}

static inline Surd projection_distance(Scratch *s, const Projection *projection) {
    return projection_gap(s, projection, exact_int(0));
}

// Completes the projection of a P whose nearest feature is a vertex, given P minus that vertex.
static inline void projection_set_vertex(Scratch *s, Projection *projection, ExactVec outward) {
    projection->outward = outward;
    projection->height = projection->outward2 = exact_vec_dot(s, outward, outward);
}

// Chooses the outward direction for a P that is on the edge, where geometry does not settle it.
static inline void projection_set_outward(Scratch *s, Projection *projection, ExactVec outward) {
    assert(exact_is_zero(projection->height));
    projection->outward = outward;
    projection->outward2 = exact_vec_dot(s, outward, outward);
    projection->arc = NULL;
}

// Returns P moved along `outward`, which must not be zero, until it is at this distance from the
// nearest point.
SurdVec projection_push(Scratch *s, const Projection *projection, ExactVec p, Exact distance);

// Returns the point of the edge that is nearest to the projected point P.
SurdVec edge_nearest_point(Scratch *s, const Edge *edge, ExactVec p, const Projection *projection);

// These two return how far along the edge the nearest point is: as a fraction, 0 at A and 1 at B,
// and as a length. On a round face they are good to about 1e-16.
Surd edge_fraction(Scratch *s, const Edge *edge, const Projection *projection);
Surd edge_distance_along(Scratch *s, const Edge *edge, const Projection *projection);

// What follows from a SurdProjection

// Returns whether the projected point is on the edge.
bool edge_passes_through(Scratch *s, const Edge *edge, const SurdProjection *projection);

// Returns whether the edge is round and the projected point is its centre.
static inline bool edge_has_centre_at(Scratch *s, const Edge *edge,
                                      const SurdProjection *projection) {
    return edge->arc != NULL && surd_vec_is_zero(s, &projection->offset);
}

// Returns the squared distance to the face's line or circle. The point must hold no square root.
Surd edge_face_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection);

// Returns whether the face's line or circle is at most this far from the projected point.
bool edge_face_is_within(Scratch *s, const Edge *edge, const SurdProjection *projection,
                         Exact distance);

// Returns the foot of the perpendicular from P to the face's line or circle, or A if P is an arc's
// centre. A foot that needs a second square root is good to ARC_DIGITS.
SurdVec edge_foot(Scratch *s, const Edge *edge, const SurdVec *p);

// Offset curves. A circle that touches an edge has its centre on one of the curves that are offset
// from the edge by its radius, so a circle that touches two edges is where two such curves cross.

enum { EDGE_MAX_OFFSETS = 4 };

// Finds the curves at this distance on either side of the face, good to 10^exponent, and returns
// their count. A circle has no inner offset beyond its radius.
size_t edge_face_offset_curves(Scratch *s, const Edge *edge, Exact distance, int exponent,
                               Curve curves[2]);

// The same, followed by the circle of that radius round each vertex. The edge may be a point.
size_t edge_offset_curves(Scratch *s, const Edge *edge, Exact distance, int exponent,
                          Curve curves[EDGE_MAX_OFFSETS]);

// Returns the line through this point that meets the curve at right angles.
Curve curve_normal_through(Scratch *s, const Curve *curve, ExactVec point);

// Finds the intersections of two curves, and returns their count. A point of tangency is listed
// twice, and curves that coincide have none.
size_t curve_intersect(Scratch *s, const Curve *first, const Curve *second, SurdVec points[2]);

// Arcs

// The significant digits kept of a result that would need two different square roots.
enum { ARC_DIGITS = 40 };

// Finds the circle from A through a middle point to B. If B is A, it is the anticlockwise circle
// with the middle point opposite A. Returns false if there is none, as the points are collinear.
bool arc_through(Scratch *s, ExactVec a, ExactVec middle, ExactVec b, Arc *arc);

// Returns the scaled vector from the centre to P.
static inline ExactVec arc_radial(Scratch *s, const Arc *arc, ExactVec p) {
    return exact_vec_sub(s, exact_vec_scale(s, p, arc->scale), arc->centre);
}

static inline SurdVec arc_unscaled_centre(const Arc *arc) {
    return (SurdVec){.a = arc->centre, .d = arc->scale};
}

static inline Surd arc_unscaled_radius(const Arc *arc) {
    return (Surd){.b = exact_int(1), .c = arc->radius2, .d = arc->scale};
}

// Returns the angle that a round edge spans, in radians from 0 to 2π.
DoubleDouble arc_angle(Scratch *s, const Edge *edge);

// The rest is for edge.c. Each is the round case of the edge_ or projection_ function of that name.
Surd arc_distance2(Scratch *s, const Arc *arc, Surd radial2);
SurdVec arc_push(Scratch *s, const Projection *projection, ExactVec p, Exact distance);
SurdVec arc_midpoint(Scratch *s, const Edge *edge);
SurdVec arc_tangent(Scratch *s, const Edge *edge, const SurdVec *p);
SurdVec arc_foot(Scratch *s, const Edge *edge, const SurdVec *p);
Surd arc_fraction(Scratch *s, const Edge *edge, const Projection *projection);
Surd arc_distance_along(Scratch *s, const Edge *edge, const Projection *projection);
bool arc_precedes(Scratch *s, const Arc *arc, ExactVec from, ExactVec p, ExactVec q);
bool arc_face_is_within(Scratch *s, const Arc *arc, const SurdProjection *projection,
                        Exact distance);
size_t arc_face_offset_curves(Scratch *s, const Arc *arc, Exact distance, int exponent,
                              Curve curves[2]);

#endif
