#include "core/query/prepared_line.h"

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
    if (across != 0 && !factor_round_int128(&scale->factor, across, &distance)) {
        return false;
    }
    *signed_distance = double_from_bits(double_to_bits(distance) | (uint64_t)(across < 0) << 63);
    return true;
}
