// Points and vectors in three dimensions. Each is a vector of the plane and a z, so code for both
// dimensions can take one, and code for the plane alone can use its `xy`. No operation here rounds.
#ifndef CAROM_CORE_NUMBER_VEC3_H
#define CAROM_CORE_NUMBER_VEC3_H

#include "core/number/surd.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT } Axis;

#define AXIS_COUNT_2D AXIS_Z

typedef union {
    struct {
        ExactVec xy;
        Exact z;
    };
    Exact at[AXIS_COUNT];
} ExactVec3;

static inline ExactVec3 exact_vec3(ExactVec xy, Exact z) {
    return (ExactVec3){.xy = xy, .z = z};
}

static inline bool exact_vec3_is_zero(ExactVec3 v) {
    return exact_vec_is_zero(v.xy) && exact_is_zero(v.z);
}

static inline bool exact_vec3_is_rounded(ExactVec3 v) {
    return exact_vec_is_rounded(v.xy) || exact_is_rounded(v.z);
}

static inline ExactVec3 exact_vec3_negate(ExactVec3 v) {
    return exact_vec3(exact_vec_negate(v.xy), exact_negate(v.z));
}

ExactVec3 exact_vec3_add(Scratch *s, ExactVec3 u, ExactVec3 v);
ExactVec3 exact_vec3_sub(Scratch *s, ExactVec3 u, ExactVec3 v);
ExactVec3 exact_vec3_scale(Scratch *s, ExactVec3 v, Exact factor);
ExactVec3 exact_vec3_cross(Scratch *s, ExactVec3 u, ExactVec3 v);
Exact exact_vec3_dot(Scratch *s, ExactVec3 u, ExactVec3 v);

static inline Surd exact_vec3_length(Scratch *s, ExactVec3 v) {
    return surd_root(exact_vec3_dot(s, v, v));
}

// A ball that is at centre + velocity * t at time t: a Circle, in two dimensions or three.
typedef struct {
    ExactVec3 centre;
    Exact radius;
    ExactVec3 velocity;
} Ball;

// As with a SurdVec, all the surds in one operation must have the same radicand, if they have one.
typedef struct {
    SurdVec xy;
    Surd z;
} SurdVec3;

static inline SurdVec3 surd_vec3_of(ExactVec3 v) {
    return (SurdVec3){surd_vec_of(v.xy), surd_of(v.z)};
}

static inline SurdVec3 surd_vec3_of_xy(SurdVec xy) {
    return (SurdVec3){xy, surd_of(exact_int(0))};
}

static inline SurdVec3 surd_vec3_of_exact_xy(ExactVec xy) {
    return surd_vec3_of_xy(surd_vec_of(xy));
}

static inline SurdVec3 surd_vec3_copy(SurdVec3 v) {
    return v;
}

// Converts any exact vector to a SurdVec3. One of the plane gets a z of 0.
#define VEC3(v)                                                                                    \
    _Generic((v), ExactVec                                                                         \
             : surd_vec3_of_exact_xy, ExactVec3                                                    \
             : surd_vec3_of, SurdVec                                                               \
             : surd_vec3_of_xy, SurdVec3                                                           \
             : surd_vec3_copy)(v)

static inline Surd surd_vec3_at(const SurdVec3 *v, Axis axis) {
    if (axis == AXIS_Z) {
        return v->z;
    }
    return axis == AXIS_X ? surd_vec_x(&v->xy) : surd_vec_y(&v->xy);
}

// Returns the vector of these components, which are indexed by Axis.
SurdVec3 surd_vec3_from(Scratch *s, const Surd components[AXIS_COUNT]);

// Returns origin + direction * amount.
SurdVec3 surd_vec3_along(Scratch *s, const SurdVec3 *origin, const SurdVec3 *direction,
                         Surd amount);

// Adds `by` to *v. It works in place, since copying a SurdVec3 costs more than the sum.
ALWAYS_INLINE void surd_vec3_translate(Scratch *s, SurdVec3 *v, ExactVec3 by) {
    if (!exact_vec_is_zero(by.xy)) {
        v->xy.a = exact_vec_add(s, v->xy.a, exact_vec_scale(s, by.xy, v->xy.d));
    }
    if (!exact_is_zero(by.z)) {
        v->z = surd_add_exact(s, v->z, by.z);
    }
}

SurdVec3 surd_vec3_add(Scratch *s, const SurdVec3 *u, const SurdVec3 *v);
SurdVec3 surd_vec3_sub(Scratch *s, const SurdVec3 *u, const SurdVec3 *v);
SurdVec3 surd_vec3_scale(Scratch *s, const SurdVec3 *v, Surd factor);
Surd surd_vec3_dot(Scratch *s, const SurdVec3 *u, const SurdVec3 *v);

// The mirror image of P, which is as far beyond the foot of the perpendicular as P is before it.
static inline SurdVec3 mirror_image(Scratch *s, SurdVec3 p, SurdVec3 foot) {
    const SurdVec3 twice = surd_vec3_add(s, &foot, &foot);
    return surd_vec3_sub(s, &twice, &p);
}

#endif
