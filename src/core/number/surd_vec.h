// Vectors of the form (a + b√c) / d: a unit normal, a centre at the instant of a hit, or a
// velocity after one. Two vectors in one operation share c, unless one has no root.
#ifndef CAROM_CORE_NUMBER_SURD_VEC_H
#define CAROM_CORE_NUMBER_SURD_VEC_H

#include "core/number/surd.h"
#include "core/number/vec.h"

// d > 0. If c is zero, so is b.
typedef struct {
    Vec a, b;
    Exact c, d;
} SurdVec;

static inline SurdVec surd_vec_of(Vec v) {
    return (SurdVec){.a = v, .d = exact_int(1)};
}

static inline SurdVec surd_vec_zero(void) {
    return (SurdVec){.d = exact_int(1)};
}

static inline Surd surd_vec_x(const SurdVec *v) {
    return (Surd){v->a.x, v->b.x, v->c, v->d};
}

static inline Surd surd_vec_y(const SurdVec *v) {
    return (Surd){v->a.y, v->b.y, v->c, v->d};
}

static inline bool surd_vec_has_root(const SurdVec *v) {
    return !exact_is_zero(v->c);
}

// For a sign of 1 or -1.
static inline SurdVec surd_vec_times_sign(const SurdVec *v, int sign) {
    return (SurdVec){vec_times_sign(v->a, sign), vec_times_sign(v->b, sign), v->c, v->d};
}

static inline SurdVec surd_vec_left(const SurdVec *v) {
    return (SurdVec){vec_left(v->a), vec_left(v->b), v->c, v->d};
}

// The vector of length 1 along v, which is not zero.
SurdVec surd_vec_unit(Scratch *s, Vec v);

// The two share their root.
SurdVec surd_vec_from(Scratch *s, Surd x, Surd y);

// origin + direction * amount.
SurdVec surd_vec_along(Scratch *s, Vec origin, Vec direction, Surd amount);

SurdVec surd_vec_offset(Scratch *s, const SurdVec *v, Vec by);
SurdVec surd_vec_add(Scratch *s, const SurdVec *u, const SurdVec *v);
SurdVec surd_vec_scale(Scratch *s, const SurdVec *v, Surd factor);
Surd surd_vec_dot(Scratch *s, const SurdVec *u, const SurdVec *v);
Surd surd_vec_dot_vec(Scratch *s, const SurdVec *u, Vec v);

static inline bool surd_vec_is_zero(Scratch *s, const SurdVec *v) {
    return surd_sign(s, surd_vec_x(v)) == 0 && surd_sign(s, surd_vec_y(v)) == 0;
}

// The sign of u · v.
static inline int surd_vec_lean(Scratch *s, const SurdVec *u, Vec v) {
    return surd_sign(s, surd_vec_dot_vec(s, u, v));
}

// The sign of u × v.
static inline int surd_vec_turn(Scratch *s, const SurdVec *u, const SurdVec *v) {
    const SurdVec left = surd_vec_left(u);
    return surd_sign(s, surd_vec_dot(s, &left, v));
}

// Needs a vector without a root.
Surd surd_vec_length(Scratch *s, const SurdVec *v);

#define SURD_VEC_PARTS(v) VEC_PARTS((v).a), VEC_PARTS((v).b), &(v).c, &(v).d

#endif
