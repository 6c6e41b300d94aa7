// One piece of wall, straight or round, and all that depends on which it is. Queries and
// collisions need not ask. An edge that is a point has no face.
#ifndef CAROM_CORE_SHAPE_EDGE_H
#define CAROM_CORE_SHAPE_EDGE_H

#include "core/shape/arc.h"
#include "core/shape/straight.h"

#define BY_KIND(operation, ...)                                                                    \
    (LIKELY(edge->arc == NULL) ? straight_##operation(__VA_ARGS__) : arc_##operation(__VA_ARGS__))

static inline Edge edge_between(Scratch *s, Vec a, Vec b, Extent extent) {
    const Vec ab = vec_sub(s, b, a);
    return (Edge){.a = a, .ab = ab, .length2 = vec_dot(s, ab, ab), .extent = extent};
}

static inline void edge_project(Scratch *s, const Edge *edge, Vec p, Projection *projection) {
    BY_KIND(project, s, edge, p, projection);
}

static inline void edge_project_surd(Scratch *s, const Edge *edge, const SurdVec *p,
                                     SurdProjection *projection) {
    BY_KIND(project_surd, s, edge, p, projection);
}

// The distance to the face, squared. The point has no root.
static inline Surd edge_face_distance2(Scratch *s, const Edge *edge,
                                       const SurdProjection *projection) {
    return BY_KIND(face_distance2, s, edge, projection);
}

static inline bool edge_face_is_within(Scratch *s, const Edge *edge,
                                       const SurdProjection *projection, Exact reach) {
    return BY_KIND(face_is_within, s, edge, projection, reach);
}

// The point of the face that P is abreast of. If it needs a second root, it is good to 40 digits.
static inline SurdVec edge_foot(Scratch *s, const Edge *edge, const SurdVec *p) {
    return BY_KIND(foot, s, edge, p);
}

// The same for the P of a projection onto the face.
static inline SurdVec edge_nearest(Scratch *s, const Edge *edge, Vec p,
                                   const Projection *projection) {
    const SurdVec point = surd_vec_of(p);
    return edge->arc == NULL
               ? surd_vec_along(s, edge->a, edge->ab, straight_share(s, edge, projection))
               : arc_foot(s, edge, &point);
}

// The way that the edge runs there, of any length; zero at the centre of a round one.
static inline SurdVec edge_tangent(Scratch *s, const Edge *edge, const SurdVec *p) {
    return BY_KIND(tangent, s, edge, p);
}

static inline SurdVec edge_middle(Scratch *s, const Edge *edge) {
    return BY_KIND(middle, s, edge);
}

// How far along the face the nearest point is: as a share of the edge, and as a length. On a round
// edge these two and the next are good to about 1e-16.
static inline Surd edge_share(Scratch *s, const Edge *edge, const Projection *projection) {
    return BY_KIND(share, s, edge, projection);
}

static inline Surd edge_along(Scratch *s, const Edge *edge, const Projection *projection) {
    return BY_KIND(along, s, edge, projection);
}

static inline DoubleDouble edge_length(Scratch *s, const Edge *edge) {
    return BY_KIND(length, s, edge);
}

// Delays *time until the circle touches this side of the face, 1 for left, and is not moving away.
// A time that has no exact form is late by under 1e-100 of itself.
static inline FaceTouch edge_touch_face(Scratch *s, const Edge *edge, const Flight *flight,
                                        int side, Surd *time) {
    return BY_KIND(touch_face, s, edge, flight, side, time);
}

// Whether a ray toward +x from P, nudged, crosses it an odd number of times. Sets *is_on if P is on
// it.
static inline bool edge_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on) {
    return BY_KIND(crosses_ray, s, edge, p, is_on);
}

// The whole curves at a distance from the face, to either side, good to 10^exponent. Returns their
// count.
static inline size_t edge_face_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                                       Curve curves[2]) {
    return BY_KIND(face_offsets, s, edge, distance, exponent, curves);
}

// Whether P comes before Q, going on along the edge's curve from a point of it. That point itself
// and any that are never reached come last.
static inline bool edge_comes_sooner(Scratch *s, const Edge *edge, Vec from, Vec p, Vec q) {
    return BY_KIND(comes_sooner, s, edge, from, p, q);
}

#undef BY_KIND

static inline Vec edge_tangent_at(Scratch *s, const Edge *edge, Vec p) {
    const SurdVec point = surd_vec_of(p);
    return edge_tangent(s, edge, &point).a;
}

// The tangent at a vertex, turned to lead into the edge.
static inline Vec edge_inward(Scratch *s, const Edge *edge, Feature end) {
    return vec_times_sign(edge_tangent_at(s, edge, edge_vertex(s, edge, end)),
                          end == FEATURE_END ? -1 : 1);
}

// 1 over the radius, and positive if the edge bends to its left.
Surd edge_curvature(const Edge *edge);

// The side of a path, 1 for left or -1 for right, of points whose nearest point is the joint of
// this end with the other edge: they lie outside the bend. Zero where it runs straight on or back.
int edge_joint_side(Scratch *s, const Edge *edge, Feature end, const Edge *other);

// 1 or -1 if the other edge lies on the same line or circle, running the same way or against it;
// else 0.
int edge_shares_curve(Scratch *s, const Edge *edge, const Edge *other);

static inline bool edge_has_centre_at(Scratch *s, const Edge *edge,
                                      const SurdProjection *projection) {
    return edge->arc != NULL && surd_vec_is_zero(s, &projection->offset);
}

bool edge_passes_through(Scratch *s, const Edge *edge, const SurdProjection *projection);

// The distance less a length, where the distance is signed like the projection's height. Its sign
// is exact. So is its value, except on an arc whose radius is a root, where it is good to 40
// digits.
static inline Surd projection_excess(Scratch *s, const Projection *projection, Exact length) {
    if (projection->arc != NULL) {
        return arc_excess(s, projection, length);
    }
    const bool is_on = exact_is_zero(projection->height);
    const Surd distance =
        surd_over_root(projection->height, is_on ? exact_int(1) : projection->outward2);
    return exact_is_zero(length) ? distance : surd_sub_exact(s, distance, length);
}

static inline Surd projection_distance(Scratch *s, const Projection *projection) {
    return projection_excess(s, projection, exact_int(0));
}

// The distance squared, which is always exact.
Surd projection_distance2(Scratch *s, const Projection *projection);

// For a P that is on the edge, where any way may be the way out.
static inline void projection_set_outward(Scratch *s, Projection *projection, Vec outward) {
    assert(exact_is_zero(projection->height));
    projection->outward = outward;
    projection->outward2 = vec_dot(s, outward, outward);
    projection->arc = NULL;
}

// P, moved along `outward`, which is not zero, until it is this far from the nearest point.
SurdVec projection_push(Scratch *s, const Projection *projection, Vec p, Exact distance);

// The edge and the points at `radius` from the segment between `ends` are nowhere further apart
// than `slack`.
typedef struct {
    SurdVec ends[2];
    DoubleDouble radius, slack;
} Hull;

Hull edge_hull(Scratch *s, const Edge *edge);

#endif
