#include "geometry/gauge.h"

static inline int finest(int exponent, const Vec *v) {
    const int x = exact_exponent(v->x);
    const int y = exact_exponent(v->y);
    const int own = x < y ? x : y;
    return own < exponent ? own : exponent;
}

// The vector in units of 10^exponent, which is no coarser than its own. False if it does not fit.
ALWAYS_INLINE bool count_in(const Vec *v, int exponent, int64_t *x, int64_t *y) {
    *x = exact_small(v->x);
    *y = exact_small(v->y);
    return exact_both_inline(v->x, v->y) && exact_small_shift(x, exact_exponent(v->x) - exponent) &&
           exact_small_shift(y, exact_exponent(v->y) - exponent);
}

void gauge_prepare(Scratch *s, const Segment *line, Gauge *gauge) {
    const int unit = finest(0, &line->ab);
    *gauge = (Gauge){.coarsest = finest(0, &line->a)};
    if (line->extent != EXTENT_LINE || !count_in(&line->ab, unit, &gauge->abx, &gauge->aby)) {
        return;
    }
    for (int i = 0; i < LIMB_DIGITS; i++) {
        GaugeScale *scale = &gauge->scales[i];
        const int exponent = gauge->coarsest - i;
        if (count_in(&line->a, exponent, &scale->ax, &scale->ay)) {
            const Surd factor = surd_over_root(exact_decimal(1, unit + exponent), line->length2);
            scale->factor = factor_of(surd_estimate(s, factor));
        }
    }
}

bool gauge_measure(const Gauge *gauge, const Vec *p, double *signed_distance) {
    const int exponent = finest(gauge->coarsest, p);
    if (gauge->coarsest - exponent >= LIMB_DIGITS) {
        return false;
    }
    const GaugeScale *scale = &gauge->scales[gauge->coarsest - exponent];
    int64_t x = 0;
    int64_t y = 0;
    if (scale->factor.bits == 0 || !count_in(p, exponent, &x, &y) ||
        __builtin_sub_overflow(x, scale->ax, &x) || __builtin_sub_overflow(y, scale->ay, &y)) {
        return false;
    }
    const Int128 across = (Int128)gauge->abx * y - (Int128)gauge->aby * x;
    double distance = 0;
    if (across != 0 && !factor_round_int128(&scale->factor, across, &distance)) {
        return false;
    }
    *signed_distance = double_from_bits(double_to_bits(distance) | (uint64_t)(across < 0) << 63);
    return true;
}
