// The conjugate of a + b√c is a - b√c, and their product a² - b²c, the norm, is rational. That one
// fact gives division, the exact sign, and estimates that are free of cancellation.
#include "core/number/surd.h"

// Arithmetic

// Returns the radicand of whichever operand has a root, or zero if neither has.
static Exact shared_radicand(Scratch *s, Surd x, Surd y) {
    assert(surd_is_fraction(x) || surd_is_fraction(y) || exact_equal(s, x.c, y.c) || s->exhausted);
    (void)s;
    if (!surd_is_fraction(x)) {
        return x.c;
    }
    return surd_is_fraction(y) ? exact_int(0) : y.c;
}

// Returns b, or zero if the radicand is zero.
static Exact root_coefficient(Surd x) {
    return exact_is_zero(x.c) ? exact_int(0) : x.b;
}

// Returns the norm of the numerator: (a + b√c)(a - b√c) = a² - b²c.
static Exact surd_norm(Scratch *s, Surd x) {
    return exact_sub(s, exact_square(s, x.a), exact_mul(s, exact_square(s, x.b), x.c));
}

Surd surd_add(Scratch *s, Surd x, Surd y) {
    if (!exact_equal(s, x.d, y.d)) {
        const Exact x_d = x.d;
        x = surd_scale(s, x, y.d);
        y = surd_scale(s, y, x_d);
        x.d = exact_mul(s, x_d, y.d);
    }
    return (Surd){exact_add(s, x.a, y.a), exact_add(s, root_coefficient(x), root_coefficient(y)),
                  shared_radicand(s, x, y), x.d};
}

Surd surd_sub(Scratch *s, Surd x, Surd y) {
    return surd_add(s, x, surd_negate(y));
}

Surd surd_mul(Scratch *s, Surd x, Surd y) {
    const Exact d = exact_mul(s, x.d, y.d);
    if (surd_is_fraction(y)) {
        return (Surd){exact_mul(s, x.a, y.a), exact_mul(s, x.b, y.a), x.c, d};
    }
    const Exact x_b = root_coefficient(x);
    const Exact roots = exact_mul(s, exact_mul(s, x_b, y.b), y.c);
    return (Surd){exact_add(s, exact_mul(s, x.a, y.a), roots),
                  exact_add(s, exact_mul(s, x.a, y.b), exact_mul(s, x_b, y.a)),
                  shared_radicand(s, x, y), d};
}

// Rationalises the denominator: 1 / (a + b√c) = (a - b√c) / (a² - b²c).
Surd surd_div(Scratch *s, Surd x, Surd y) {
    if (surd_is_fraction(y)) {
        return surd_mul(s, x, surd_fraction(y.d, y.a));
    }
    const Exact norm = surd_norm(s, y);
    if (exact_is_zero(norm)) { // then b√c = a, since y is not zero
        return surd_mul(s, x, surd_fraction(y.d, exact_twice(s, y.a)));
    }
    const Surd conjugate = {y.a, exact_negate(y.b), y.c, exact_int(1)};
    return surd_mul(s, x, surd_mul(s, conjugate, surd_fraction(y.d, norm)));
}

// Signs and comparison

// A floating-point filter: returns the sign of a² - b²c if doubles are sure of it, and otherwise 0.
static int filtered_norm_sign(const Surd *x) {
    const int places = 2 * (exact_exponent(x->a) - exact_exponent(x->b)) - exact_exponent(x->c);
    if ((exact_signed_length(x->a) | exact_signed_length(x->b) | exact_signed_length(x->c)) != 0 ||
        places < -LIMB_DIGITS || places > LIMB_DIGITS) {
        return 0;
    }
    const double scale = (double)limb_powers_of_ten[places < 0 ? -places : places];
    const double left =
        (double)exact_small(x->a) * (double)exact_small(x->a) * (places > 0 ? scale : 1);
    const double right = (double)exact_small(x->b) * (double)exact_small(x->b) *
                         (double)exact_small(x->c) * (places < 0 ? scale : 1);
    const double margin = 1 + 0x1p-48; // more than all the rounding errors above together
    return (left > right * margin) - (right > left * margin);
}

// If a and b√c differ in sign, the one with the larger square wins, as the sign of the norm tells.
int surd_sign(Scratch *s, Surd x) {
    assert((exact_sign(x.d) > 0 && exact_sign(x.c) >= 0) || s->exhausted);
    const int a_sign = exact_sign(x.a);
    const int b_sign = exact_sign(root_coefficient(x));
    if (a_sign * b_sign >= 0) {
        return a_sign != 0 ? a_sign : b_sign;
    }
    const int norm_sign = filtered_norm_sign(&x);
    if (norm_sign != 0) {
        return a_sign * norm_sign;
    }
    const ScratchMark mark = scratch_mark(s);
    const int sign = a_sign * exact_sign(surd_norm(s, x));
    scratch_rewind(s, mark);
    return sign;
}

// Returns the sign of x - y for any two radicands. Clearing the denominators and moving all but y's
// root to the left gives left <=> right * √y.c, where `left` has only x's root. If the two sides
// have the same sign, squaring them removes y's root.
static int compare_across_roots(Scratch *s, Surd x, Surd y) {
    Surd left = surd_scale(s, x, y.d);
    left.a = exact_sub(s, left.a, exact_mul(s, y.a, x.d));
    left.d = exact_int(1);
    const Exact right = exact_mul(s, root_coefficient(y), x.d);
    const int left_sign = surd_sign(s, left);
    const int right_sign = exact_sign(right);
    if (left_sign != right_sign || left_sign == 0) {
        return (left_sign > right_sign) - (left_sign < right_sign);
    }
    const Exact right_squared = exact_mul(s, exact_square(s, right), y.c);
    return left_sign * surd_compare_exact(s, surd_mul(s, left, left), right_squared);
}

int surd_compare(Scratch *s, Surd x, Surd y) {
    const ScratchMark mark = scratch_mark(s);
    int sign = 0;
    if (!surd_is_fraction(x)) {
        sign = compare_across_roots(s, x, y);
    } else if (!surd_is_fraction(y)) {
        sign = -compare_across_roots(s, y, x);
    } else {
        sign = exact_compare(s, exact_mul(s, x.a, y.d), exact_mul(s, y.a, x.d));
    }
    scratch_rewind(s, mark);
    return sign;
}

// Estimates

// A sum that loses more bits than this to cancellation is estimated through its conjugate.
enum { MAX_CANCELLED_BITS = 8 };

static inline bool cache_holds(const EstimateCache *cache, Exact key, int places) {
    return cache->coefficient == exact_small(key) && cache->places == places &&
           exact_is_inline(key);
}

// Only an inline key is cached; any other leaves the cache empty. Returns `result`.
static DoubleDouble cache_store(EstimateCache *cache, Exact key, int places, DoubleDouble result) {
    *cache = (EstimateCache){exact_is_inline(key) ? exact_small(key) : 0, places, result};
    return result;
}

// Estimates b√c / 10^*places, and sets *places. The powers of ten are kept apart, so that in the
// end they all cost one multiplication.
static inline DoubleDouble estimate_root_term(Scratch *s, const Surd *x, int *places) {
    const int odd = exact_exponent(x->c) & 1;
    *places = exact_exponent(x->b) + (exact_exponent(x->c) - odd) / 2;
    const DoubleDouble root = cache_holds(&s->root_cache, x->c, odd)
                                  ? s->root_cache.result
                                  : cache_store(&s->root_cache, x->c, odd,
                                                dd_sqrt(dd_shift(dd_from_coefficient(x->c), odd)));
    return dd_mul(dd_from_coefficient(x->b), root);
}

// Estimates (a + b√c) / 10^*places, given its second term as `root`, and may change *places. If the
// terms nearly cancel, it uses (a² - b²c) / (a - b√c) instead, as the stable quadratic formula
// does: that numerator is exact, and the terms of that denominator have the same sign.
NOT_INLINE static DoubleDouble estimate_sum(Scratch *s, const Surd *x, DoubleDouble root,
                                            int *places) {
    const DoubleDouble rational_term =
        dd_shift(dd_from_coefficient(x->a), exact_exponent(x->a) - *places);
    const DoubleDouble sum = dd_add(rational_term, root);
    if (sum.high != 0 && dd_log2(sum) + MAX_CANCELLED_BITS >= dd_log2(root)) {
        return sum;
    }
    const ScratchMark mark = scratch_mark(s);
    const Exact norm = surd_norm(s, *x);
    const DoubleDouble quotient =
        dd_div(dd_from_coefficient(norm), dd_add(rational_term, dd_negate(root)));
    *places = exact_exponent(norm) - *places;
    scratch_rewind(s, mark);
    return quotient;
}

DoubleDouble surd_estimate_at(Scratch *s, const Surd *x) {
    int places = exact_exponent(x->a);
    DoubleDouble numerator =
        surd_is_fraction(*x) ? dd_from_coefficient(x->a) : estimate_root_term(s, x, &places);
    if (!surd_is_fraction(*x) && !exact_is_zero(x->a)) {
        numerator = estimate_sum(s, x, numerator, &places);
    }
    places -= exact_exponent(x->d);
    const DoubleDouble scale =
        cache_holds(&s->scale_cache, x->d, places)
            ? s->scale_cache.result
            : cache_store(&s->scale_cache, x->d, places,
                          dd_div(dd_power_of_ten(places), dd_from_coefficient(x->d)));
    return dd_mul(numerator, scale);
}

// Vectors

#define ASSERT_SAME_RADICAND(s, u, c_of_other)                                                     \
    assert(exact_vec_is_zero((u)->b) || exact_equal(s, (u)->c, c_of_other) || (s)->exhausted)

SurdVec surd_vec_normalize(Scratch *s, ExactVec v) {
    const Exact square = exact_vec_dot(s, v, v);
    return (SurdVec){.b = v, .c = square, .d = square};
}

SurdVec surd_vec_along(Scratch *s, ExactVec origin, ExactVec direction, Surd amount) {
    const ExactVec a = exact_vec_add(s, exact_vec_scale(s, direction, amount.a),
                                     exact_vec_scale(s, origin, amount.d));
    if (surd_is_fraction(amount)) {
        return (SurdVec){.a = a, .d = amount.d};
    }
    return (SurdVec){a, exact_vec_scale(s, direction, amount.b), amount.c, amount.d};
}

SurdVec surd_vec_offset(Scratch *s, const SurdVec *v, ExactVec by) {
    if (exact_vec_is_zero(by)) {
        return *v;
    }
    return (SurdVec){exact_vec_add(s, v->a, exact_vec_scale(s, by, v->d)), v->b, v->c, v->d};
}

SurdVec surd_vec_add(Scratch *s, const SurdVec *u, const SurdVec *v) {
    const Surd x = surd_add(s, surd_vec_x(u), surd_vec_x(v));
    const Surd y = surd_add(s, surd_vec_y(u), surd_vec_y(v));
    return (SurdVec){{x.a, y.a}, {x.b, y.b}, exact_is_zero(x.c) ? y.c : x.c, x.d};
}

SurdVec surd_vec_scale(Scratch *s, const SurdVec *v, Surd factor) {
    SurdVec scaled = {.a = exact_vec_scale(s, v->a, factor.a), .d = exact_mul(s, v->d, factor.d)};
    if (surd_vec_has_root(v)) {
        scaled.b = exact_vec_scale(s, v->b, factor.a);
        scaled.c = v->c;
    }
    if (!surd_is_fraction(factor)) {
        ASSERT_SAME_RADICAND(s, v, factor.c);
        scaled.a =
            exact_vec_add(s, scaled.a, exact_vec_scale(s, v->b, exact_mul(s, factor.b, factor.c)));
        scaled.b = exact_vec_add(s, scaled.b, exact_vec_scale(s, v->a, factor.b));
        scaled.c = factor.c;
    }
    return scaled;
}

Surd surd_vec_dot_vec(Scratch *s, const SurdVec *u, ExactVec v) {
    const Exact b = surd_vec_has_root(u) ? exact_vec_dot(s, u->b, v) : exact_int(0);
    return (Surd){exact_vec_dot(s, u->a, v), b, u->c, u->d};
}

Surd surd_vec_dot(Scratch *s, const SurdVec *u, const SurdVec *v) {
    Surd dot = surd_vec_dot_vec(s, u, v->a);
    dot.d = exact_mul(s, u->d, v->d);
    if (surd_vec_has_root(v)) {
        ASSERT_SAME_RADICAND(s, u, v->c);
        dot.a = exact_add(s, dot.a, exact_mul(s, exact_vec_dot(s, u->b, v->b), v->c));
        dot.b = exact_add(s, dot.b, exact_vec_dot(s, u->a, v->b));
        dot.c = v->c;
    }
    return dot;
}

Surd surd_vec_length(Scratch *s, const SurdVec *v) {
    assert(!surd_vec_has_root(v));
    return (Surd){.b = exact_int(1), .c = exact_vec_dot(s, v->a, v->a), .d = v->d};
}

SurdVec surd_vec_from_xy(Scratch *s, Surd x, Surd y) {
    const SurdVec along_x =
        surd_vec_along(s, (ExactVec){0}, (ExactVec){exact_int(1), exact_int(0)}, x);
    const SurdVec along_y =
        surd_vec_along(s, (ExactVec){0}, (ExactVec){exact_int(0), exact_int(1)}, y);
    return surd_vec_add(s, &along_x, &along_y);
}
