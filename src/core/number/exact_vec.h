// Points and vectors in the plane, with exact coordinates. No operation here rounds.
#ifndef CAROM_CORE_NUMBER_EXACT_VEC_H
#define CAROM_CORE_NUMBER_EXACT_VEC_H

#include "core/number/exact.h"

typedef struct {
    Exact x, y;
} ExactVec;

static inline bool exact_vec_is_zero(ExactVec v) {
    return exact_is_zero(v.x) && exact_is_zero(v.y);
}

static inline bool exact_vec_is_rounded(ExactVec v) {
    return exact_is_rounded(v.x) || exact_is_rounded(v.y);
}

static inline bool exact_vec_equal(Scratch *s, ExactVec u, ExactVec v) {
    return exact_equal(s, u.x, v.x) && exact_equal(s, u.y, v.y);
}

static inline ExactVec exact_vec_negate(ExactVec v) {
    return (ExactVec){exact_negate(v.x), exact_negate(v.y)};
}

// Returns v * sign, for a sign of 1 or -1.
static inline ExactVec exact_vec_times_sign(ExactVec v, int sign) {
    return (ExactVec){exact_times_sign(v.x, sign), exact_times_sign(v.y, sign)};
}

// Returns v rotated a quarter turn to the left (anticlockwise, with y up).
static inline ExactVec exact_vec_perp(ExactVec v) {
    return (ExactVec){exact_negate(v.y), v.x};
}

ALWAYS_INLINE ExactVec exact_vec_add(Scratch *s, ExactVec u, ExactVec v) {
    return (ExactVec){exact_add(s, u.x, v.x), exact_add(s, u.y, v.y)};
}

ALWAYS_INLINE ExactVec exact_vec_sub(Scratch *s, ExactVec u, ExactVec v) {
    return (ExactVec){exact_sub(s, u.x, v.x), exact_sub(s, u.y, v.y)};
}

ALWAYS_INLINE ExactVec exact_vec_scale(Scratch *s, ExactVec v, Exact factor) {
    return (ExactVec){exact_mul(s, v.x, factor), exact_mul(s, v.y, factor)};
}

ALWAYS_INLINE Exact exact_vec_dot(Scratch *s, ExactVec u, ExactVec v) {
    return exact_add(s, exact_mul(s, u.x, v.x), exact_mul(s, u.y, v.y));
}

// Returns the 2D cross product u × v, which is positive when v points to the left of u.
ALWAYS_INLINE Exact exact_vec_cross(Scratch *s, ExactVec u, ExactVec v) {
    return exact_sub(s, exact_mul(s, u.x, v.y), exact_mul(s, u.y, v.x));
}

// The orientation test: returns 1 if v points to the left of u, -1 if to the right, and 0 if they
// are parallel.
static inline int exact_vec_cross_sign(Scratch *s, ExactVec u, ExactVec v) {
    return exact_sign(exact_vec_cross(s, u, v));
}

// Lists a vector's numbers for EXACT_KEEP.
#define EXACT_VEC_PARTS(v) &(v).x, &(v).y

#endif
