#include "core/query/prepared_line.h"

static inline int finest(int exponent, const Vec *v) {
    return exact_finer_exponent(exact_finer_exponent(exponent, v->x), v->y);
}

ALWAYS_INLINE bool count_in(const Vec *v, int exponent, int64_t *x, int64_t *y) {
    return exact_count_in(v->x, exponent, x) && exact_count_in(v->y, exponent, y);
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
