// Points and vectors of exact decimals.
#ifndef CAROM_CORE_NUMBER_VEC_H
#define CAROM_CORE_NUMBER_VEC_H

#include "core/number/exact.h"

typedef struct {
    Exact x, y;
} Vec;

static inline bool vec_is_zero(Vec v) {
    return exact_is_zero(v.x) && exact_is_zero(v.y);
}

static inline bool vec_equal(Scratch *s, Vec u, Vec v) {
    return exact_equal(s, u.x, v.x) && exact_equal(s, u.y, v.y);
}

static inline Vec vec_negate(Vec v) {
    return (Vec){exact_negate(v.x), exact_negate(v.y)};
}

// For a sign of 1 or -1.
static inline Vec vec_times_sign(Vec v, int sign) {
    return (Vec){exact_times_sign(v.x, sign), exact_times_sign(v.y, sign)};
}

// A quarter turn to the left, with y up.
static inline Vec vec_left(Vec v) {
    return (Vec){exact_negate(v.y), v.x};
}

ALWAYS_INLINE Vec vec_add(Scratch *s, Vec u, Vec v) {
    return (Vec){exact_add(s, u.x, v.x), exact_add(s, u.y, v.y)};
}

ALWAYS_INLINE Vec vec_sub(Scratch *s, Vec u, Vec v) {
    return (Vec){exact_sub(s, u.x, v.x), exact_sub(s, u.y, v.y)};
}

ALWAYS_INLINE Vec vec_scale(Scratch *s, Vec v, Exact factor) {
    return (Vec){exact_mul(s, v.x, factor), exact_mul(s, v.y, factor)};
}

ALWAYS_INLINE Exact vec_dot(Scratch *s, Vec u, Vec v) {
    return exact_add(s, exact_mul(s, u.x, v.x), exact_mul(s, u.y, v.y));
}

// Positive when v points to the left of u.
ALWAYS_INLINE Exact vec_cross(Scratch *s, Vec u, Vec v) {
    return exact_sub(s, exact_mul(s, u.x, v.y), exact_mul(s, u.y, v.x));
}

// The sign of u × v.
static inline int vec_turn(Scratch *s, Vec u, Vec v) {
    return exact_sign(vec_cross(s, u, v));
}

// Lists a vector's numbers for EXACT_KEEP.
#define VEC_PARTS(v) &(v).x, &(v).y

#endif
