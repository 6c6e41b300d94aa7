// Quadratic surds, the numbers (a + b√c) / d, and vectors of them.
//
// Distances and times of impact come from quadratic equations with rational coefficients, so nearly
// every answer is a surd. Its sign can be found exactly, by squaring, so no verdict needs an
// epsilon. Its value is rounded once, for output; see round.h.
//
// Surds with the same radicand c are closed under + - * /, and one with no root combines with any.
// Only comparison works across different radicands. Nothing is reduced to lowest terms.
#ifndef CAROM_CORE_NUMBER_SURD_H
#define CAROM_CORE_NUMBER_SURD_H

#include "core/number/double_double.h"
#include "core/number/exact_vec.h"

// (a + b√c) / d, where c >= 0 and d > 0. If b is 0 it is a plain fraction, and c means nothing.
typedef struct {
    Exact a, b, c, d;
} Surd;

static inline Surd surd_of(Exact value) {
    return (Surd){.a = value, .d = exact_int(1)};
}

// The denominator may have either sign, but must not be zero.
static inline Surd surd_fraction(Exact numerator, Exact denominator) {
    if (exact_sign(denominator) < 0) {
        return (Surd){.a = exact_negate(numerator), .d = exact_negate(denominator)};
    }
    return (Surd){.a = numerator, .d = denominator};
}

// Returns √square, for square >= 0.
static inline Surd surd_root(Exact square) {
    return (Surd){.b = exact_int(1), .c = square, .d = exact_int(1)};
}

// Returns value / √square, for square > 0.
static inline Surd surd_over_root(Exact value, Exact square) {
    return (Surd){.b = value, .c = square, .d = square};
}

// Returns whether the root term is absent. A surd such as √4 is rational, but is not a fraction.
static inline bool surd_is_fraction(Surd x) {
    return exact_is_zero(x.b) || exact_is_zero(x.c);
}

// Returns whether any part that counts is marked as rounded.
static inline bool surd_is_rounded(Surd x) {
    return exact_is_rounded(x.a) || exact_is_rounded(x.d) ||
           (!surd_is_fraction(x) && (exact_is_rounded(x.b) || exact_is_rounded(x.c)));
}

// Returns `a` as a surd that is marked as rounded if the output is symbolic. The denominator
// carries the mark, since `a` cannot if it is zero.
static inline Surd surd_of_rounded(Scratch *s, Exact a) {
    return (Surd){.a = a, .d = exact_mark_if_symbolic(s, exact_int(1))};
}

static inline Surd surd_negate(Surd x) {
    return (Surd){exact_negate(x.a), exact_negate(x.b), x.c, x.d};
}

static inline Surd surd_scale(Scratch *s, Surd x, Exact factor) {
    return (Surd){exact_mul(s, x.a, factor), exact_mul(s, x.b, factor), x.c, x.d};
}

static inline Surd surd_sub_exact(Scratch *s, Surd x, Exact value) {
    return (Surd){exact_sub(s, x.a, exact_mul(s, value, x.d)), x.b, x.c, x.d};
}

static inline Surd surd_add_exact(Scratch *s, Surd x, Exact value) {
    return surd_sub_exact(s, x, exact_negate(value));
}

// The two operands must have the same radicand, unless one is a fraction. A divisor is not zero.
Surd surd_add(Scratch *s, Surd x, Surd y);
Surd surd_sub(Scratch *s, Surd x, Surd y);
Surd surd_mul(Scratch *s, Surd x, Surd y);
Surd surd_div(Scratch *s, Surd x, Surd y);

// Returns -1, 0 or 1, exactly.
int surd_sign(Scratch *s, Surd x);

static inline Surd surd_abs(Scratch *s, Surd x) {
    return surd_sign(s, x) < 0 ? surd_negate(x) : x;
}

// Returns the sign of x - value.
static inline int surd_compare_exact(Scratch *s, Surd x, Exact value) {
    return surd_sign(s, surd_sub_exact(s, x, value));
}

// Returns the sign of x - y. Their radicands may differ.
int surd_compare(Scratch *s, Surd x, Surd y);

static inline Surd surd_max(Scratch *s, Surd x, Surd y) {
    return surd_compare(s, x, y) >= 0 ? x : y;
}

// Estimates the value with a relative error of at most 2^-88, however much its terms cancel. The
// estimate is zero only if the value is.
DoubleDouble surd_estimate_at(Scratch *s, const Surd *x);

static inline DoubleDouble surd_estimate(Scratch *s, Surd x) {
    return surd_estimate_at(s, &x);
}

// Lists a surd's numbers for EXACT_KEEP.
#define SURD_PARTS(x) &(x).a, &(x).b, &(x).c, &(x).d

static inline Surd surd_min(Scratch *s, Surd x, Surd y) {
    return surd_compare(s, x, y) <= 0 ? x : y;
}

// A vector (a + b√c) / d, whose two coordinates share c and d: a unit normal, a centre at the time
// of impact, or a velocity after one. d > 0, and if c is zero then so is b.
//
// The vectors and surds in one operation must have the same radicand, if they have a root.
typedef struct {
    ExactVec a, b;
    Exact c, d;
} SurdVec;

static inline SurdVec surd_vec_of(ExactVec v) {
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

// Returns v * sign, for a sign of 1 or -1.
static inline SurdVec surd_vec_times_sign(const SurdVec *v, int sign) {
    return (SurdVec){exact_vec_times_sign(v->a, sign), exact_vec_times_sign(v->b, sign), v->c,
                     v->d};
}

// Returns v rotated a quarter turn to the left.
static inline SurdVec surd_vec_perp(const SurdVec *v) {
    return (SurdVec){exact_vec_perp(v->a), exact_vec_perp(v->b), v->c, v->d};
}

// Returns the unit vector along v, which is not zero.
SurdVec surd_vec_normalize(Scratch *s, ExactVec v);

// Returns the vector (x, y), over a common denominator.
SurdVec surd_vec_from_xy(Scratch *s, Surd x, Surd y);

// Returns origin + direction * amount.
SurdVec surd_vec_along(Scratch *s, ExactVec origin, ExactVec direction, Surd amount);

// Returns v + by.
SurdVec surd_vec_offset(Scratch *s, const SurdVec *v, ExactVec by);

SurdVec surd_vec_add(Scratch *s, const SurdVec *u, const SurdVec *v);
SurdVec surd_vec_scale(Scratch *s, const SurdVec *v, Surd factor);
Surd surd_vec_dot(Scratch *s, const SurdVec *u, const SurdVec *v);
Surd surd_vec_dot_vec(Scratch *s, const SurdVec *u, ExactVec v);

static inline SurdVec surd_vec_sub(Scratch *s, const SurdVec *u, const SurdVec *v) {
    const SurdVec negated = surd_vec_times_sign(v, -1);
    return surd_vec_add(s, u, &negated);
}

static inline SurdVec surd_vec_sub_exact(Scratch *s, const SurdVec *u, ExactVec v) {
    return surd_vec_offset(s, u, exact_vec_negate(v));
}

static inline bool surd_vec_is_zero(Scratch *s, const SurdVec *v) {
    return surd_sign(s, surd_vec_x(v)) == 0 && surd_sign(s, surd_vec_y(v)) == 0;
}

// Returns the sign of u · v.
static inline int surd_vec_dot_sign(Scratch *s, const SurdVec *u, ExactVec v) {
    return surd_sign(s, surd_vec_dot_vec(s, u, v));
}

// Returns the sign of u × v, which is 1 if v points to the left of u.
static inline int surd_vec_cross_sign(Scratch *s, const SurdVec *u, const SurdVec *v) {
    const SurdVec left = surd_vec_perp(u);
    return surd_sign(s, surd_vec_dot(s, &left, v));
}

// Returns |v|, for a vector without a root.
Surd surd_vec_length(Scratch *s, const SurdVec *v);

// Lists a vector's numbers for EXACT_KEEP.
#define SURD_VEC_PARTS(v) EXACT_VEC_PARTS((v).a), EXACT_VEC_PARTS((v).b), &(v).c, &(v).d

#endif
