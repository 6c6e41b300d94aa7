// One shape in three dimensions, and the point of it that is nearest to a point P. Names and
// conventions follow core/shape/edge.h, so that with every z equal to 0 the answers are the same.
#ifndef CAROM_CORE_SPACE_SHAPE3_H
#define CAROM_CORE_SPACE_SHAPE3_H

#include "core/number/vec3.h"
#include "core/query/nearest.h"

typedef enum {
    SHAPE3_STRAIGHT, // a line, ray or segment, or a point
    SHAPE3_PLANE,
    SHAPE3_SPHERE,
} Shape3Kind;

typedef struct {
    Shape3Kind kind;
    ExactVec3 origin;    // A, or the centre of a sphere
    ExactVec3 direction; // B - A, or the normal of a plane, which points to its front
    Exact length2;       // direction · direction
    Extent extent;       // if it is straight
    Exact constant;      // a plane is the points X with direction · X + constant = 0
    Exact radius;        // of a sphere, and otherwise 0
} Shape3;

// If A is B, it is a point.
Shape3 shape3_between(Scratch *s, ExactVec3 a, ExactVec3 b, Extent extent);

// The normal must not be zero.
Shape3 shape3_plane(Scratch *s, ExactVec3 normal, Exact constant);

// A radius of 0 makes it a point.
Shape3 shape3_sphere(ExactVec3 centre, Exact radius);

// Returns the left-hand side of a plane's equation at P, which is its signed distance times the
// length of the normal.
static inline Exact shape3_plane_value(Scratch *s, const Shape3 *plane, ExactVec3 p) {
    return exact_add(s, exact_vec3_dot(s, plane->direction, p), plane->constant);
}

// Returns B for FEATURE_END, and otherwise A or the centre.
static inline ExactVec3 shape3_vertex(Scratch *s, const Shape3 *straight, Feature end) {
    return end == FEATURE_END ? exact_vec3_add(s, straight->origin, straight->direction)
                              : straight->origin;
}

// Returns the part of a vector that is perpendicular to a line, times the line's length2.
static inline ExactVec3 shape3_perpendicular(Scratch *s, const Shape3 *line, ExactVec3 v) {
    return exact_vec3_cross(s, exact_vec3_cross(s, line->direction, v), line->direction);
}

typedef struct {
    const Shape3 *shape;
    ExactVec3 p;
    Feature feature; // the nearest one; a plane and a sphere have only a face
    Side side;       // off a straight shape it is SIDE_NONE
    // From the nearest point toward P, of any length. If P is on the shape, it points to the front
    // of a plane or out of a sphere, and is zero for anything straight.
    ExactVec3 outward;
    Exact outward2;
    Surd distance; // its radicand is outward2, if it has one
    Exact along;   // for a straight shape: AB · AP, held to the ends that it has
} Nearest3;

// From the centre of a sphere, the nearest point is taken to be the one with the greatest x.
Nearest3 nearest3_find(Scratch *s, const Shape3 *shape, ExactVec3 p);

// Returns the distance, negated behind a plane and inside a sphere.
static inline Surd nearest3_signed_distance(const Nearest3 *nearest) {
    return side_is_negative(nearest->side) ? surd_negate(nearest->distance) : nearest->distance;
}

SurdVec3 nearest3_point(Scratch *s, const Nearest3 *nearest);

// For a straight shape, these return how far along it the nearest point is: as a fraction, 0 at A
// and 1 at B, and as a length.
Surd nearest3_fraction(const Nearest3 *nearest);
Surd nearest3_along(const Nearest3 *nearest);

#endif
