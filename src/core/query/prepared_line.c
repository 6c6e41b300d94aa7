#include "core/query/prepared_line.h"

enum { FACTOR_BITS = 62 };

static Factor factor_of(DoubleDouble value) {
    const int excess = double_log2(value.high) + 1 - FACTOR_BITS;
    const double scale = power_of_two(-excess);
    return (Factor){(int64_t)(value.high * scale) + (int64_t)(value.low * scale),
                    value.exponent + excess};
}

// The double nearest to factor * |integer|, which is not zero. False if it takes more work to be
// sure.
static inline bool factor_round(const Factor *factor, Int128 integer, double *nearest) {
    const int safely_normal = 900;
    const Uint128 sign = (Uint128)(integer >> 127);
    const Uint128 size = ((Uint128)integer ^ sign) - sign;
    const uint64_t high = (uint64_t)(size >> LIMB_BITS);
    const int excess =
        high != 0 ? LIMB_BITS - __builtin_clzll(high) : -__builtin_clzll((uint64_t)size);
    const uint64_t leading = high != 0 ? (uint64_t)(size >> excess) : (uint64_t)size << -excess;
    const int64_t product = (int64_t)((Uint128)leading * (uint64_t)factor->bits >> LIMB_BITS);
    const double low = (double)(product - 2);
    const int exponent = excess + factor->exponent + LIMB_BITS;
    // The factor is out by about 1 at most, and two cuts lose less than that each. If both ends of
    // the range round to one double, so does all between.
    if (low != (double)(product + 3) || exponent < -safely_normal || exponent > safely_normal) {
        return false;
    }
    *nearest = low * power_of_two(exponent);
    return true;
}

static inline int finest(int exponent, const Vec *v) {
    return exact_finer_exponent(exact_finer_exponent(exponent, v->x), v->y);
}

ALWAYS_INLINE bool count_in(const Vec *v, int exponent, int64_t *x, int64_t *y) {
    return exact_count_in(v->x, exponent, x) && exact_count_in(v->y, exponent, y);
}

void prepared_line_init(Scratch *s, const Edge *line, PreparedLine *prepared) {
    const int unit = finest(0, &line->ab);
    *prepared = (PreparedLine){.coarsest = finest(0, &line->a)};
    if (line->extent != EXTENT_LINE || !count_in(&line->ab, unit, &prepared->abx, &prepared->aby)) {
        return;
    }
    for (int i = 0; i < LIMB_DIGITS; i++) {
        LineScale *scale = &prepared->scales[i];
        const int exponent = prepared->coarsest - i;
        if (count_in(&line->a, exponent, &scale->ax, &scale->ay)) {
            const Surd factor = surd_over_root(exact_decimal(1, unit + exponent), line->length2);
            scale->factor = factor_of(surd_estimate(s, factor));
        }
    }
}

bool prepared_line_distance(const PreparedLine *prepared, const Vec *p, double *signed_distance) {
    const int exponent = finest(prepared->coarsest, p);
    if (prepared->coarsest - exponent >= LIMB_DIGITS) {
        return false;
    }
    const LineScale *scale = &prepared->scales[prepared->coarsest - exponent];
    int64_t x = 0;
    int64_t y = 0;
    if (scale->factor.bits == 0 || !count_in(p, exponent, &x, &y) ||
        __builtin_sub_overflow(x, scale->ax, &x) || __builtin_sub_overflow(y, scale->ay, &y)) {
        return false;
    }
    const Int128 across = (Int128)prepared->abx * y - (Int128)prepared->aby * x;
    double distance = 0;
    if (across != 0 && !factor_round(&scale->factor, across, &distance)) {
        return false;
    }
    *signed_distance = double_from_bits(double_to_bits(distance) | (uint64_t)(across < 0) << 63);
    return true;
}
