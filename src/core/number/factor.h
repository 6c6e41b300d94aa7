// Against a fixed wall, each row's result is its own integer times the same factor as the last
// row's. With that factor at hand, one multiplication finds the nearest double 98 times in 100.
#ifndef CAROM_CORE_NUMBER_FACTOR_H
#define CAROM_CORE_NUMBER_FACTOR_H

#include "core/number/surd.h"

// For a value above zero.
Factor factor_of(DoubleDouble value);

// The factor 10^places * √c / d, if it has been asked for lately; working it out pays only then.
const Factor *factor_recall(Scratch *s, int places, Exact c, Exact d);

// The double nearest to factor * (leading + less than one) * 2^exponent, where `leading` has its
// top bit set. False if it takes more work to be sure.
static inline bool factor_round(const Factor *factor, uint64_t leading, int exponent,
                                double *nearest) {
    const int safely_normal = 900;
    const int64_t product = (int64_t)((Uint128)leading * (uint64_t)factor->bits >> LIMB_BITS);
    const double low = (double)(product - 2);
    exponent += factor->exponent + LIMB_BITS;
    // The factor is out by about 1 at most, and two cuts lose less than that each. If both ends of
    // the range round to one double, so does all between.
    if (low != (double)(product + 3) || exponent < -safely_normal || exponent > safely_normal) {
        return false;
    }
    *nearest = low * power_of_two(exponent);
    return true;
}

// The same for the size of an integer, which is not zero.
static inline bool factor_round_int128(const Factor *factor, Int128 integer, double *nearest) {
    const Uint128 sign = (Uint128)(integer >> 127);
    const Uint128 size = ((Uint128)integer ^ sign) - sign;
    const uint64_t high = (uint64_t)(size >> LIMB_BITS);
    if (high == 0) {
        const int gap = __builtin_clzll((uint64_t)size);
        return factor_round(factor, (uint64_t)size << gap, -gap, nearest);
    }
    const int excess = LIMB_BITS - __builtin_clzll(high);
    return factor_round(factor, (uint64_t)(size >> excess), excess, nearest);
}

#endif
