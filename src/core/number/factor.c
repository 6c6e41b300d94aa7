#include "core/number/factor.h"

enum { FACTOR_BITS = 62 };

Factor factor_of(DoubleDouble value) {
    const int excess = double_log2(value.high) + 1 - FACTOR_BITS;
    const double scale = power_of_two(-excess);
    return (Factor){(int64_t)(value.high * scale) + (int64_t)(value.low * scale),
                    value.exponent + excess};
}

static inline bool holds(const int64_t words[2], Exact a) {
    return words[0] == a.words[0] && words[1] == a.words[1];
}

NOT_INLINE static void work_out(Scratch *s, FactorMemo *memo, Exact c, Exact d) {
    memo->factor = factor_of(surd_estimate(s, (Surd){.b = exact_decimal(1, memo->places), c, d}));
}

// A long number is never kept, since its limbs do not last.
const Factor *factor_recall(Scratch *s, int places, Exact c, Exact d) {
    const unsigned slot = 2U * (unsigned)places + (exact_small(c) == 1);
    FactorMemo *memo = &s->factors[slot % FACTORS_KEPT];
    if (!LIKELY(memo->places == places && holds(memo->c, c) && holds(memo->d, d))) {
        if (exact_both_inline(c, d)) {
            *memo = (FactorMemo){{c.words[0], c.words[1]}, {d.words[0], d.words[1]}, places};
        }
        return NULL;
    }
    if (!LIKELY(memo->factor.bits != 0)) {
        work_out(s, memo, c, d);
    }
    return &memo->factor;
}
