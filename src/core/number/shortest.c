#include "core/number/shortest.h"

#include "core/number/powers.h"

static const uint64_t leading_one = UINT64_C(1) << 52;

// power * factor / 2^64.
static inline Uint128 scale(PowerOfTen power, uint64_t factor) {
    return (Uint128)power.high * factor + (uint64_t)(((Uint128)power.low * factor) >> 64);
}

// power * factor / 2^128, with the lowest bit set if anything was lost.
static uint64_t scale_to_odd(PowerOfTen power, uint64_t factor) {
    const Uint128 product = scale(power, factor);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

// Giulietti's Schubfach method. The interval that rounds to the double is scaled
// so that it holds at least one integer and at most one multiple of ten. That multiple is the
// shortest form if it is there; otherwise the nearest integer inside is.
NOT_INLINE static Decimal by_exact_interval(uint64_t bits) {
    if (bits == 0) {
        return (Decimal){0};
    }
    const uint64_t fraction = bits & (leading_one - 1);
    const int biased = (int)(bits >> 52);
    const uint64_t integer = biased > 0 ? leading_one | fraction : fraction;
    const int binary = (biased > 0 ? biased : 1) - 1075;

    // Just under a power of two the doubles are twice as dense.
    const bool narrow_below = fraction == 0 && biased > 1;
    const int exponent = (binary * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
    const int shift = binary + power_of_ten_log2(-exponent) + 1;
    const PowerOfTen power = power_of_ten(-exponent);

    // These three count quarters. An odd double does not own the ends of its interval.
    const uint64_t open = integer & 1;
    const uint64_t lower = scale_to_odd(power, (4 * integer - 2 + narrow_below) << shift) + open;
    const uint64_t middle = scale_to_odd(power, 4 * integer << shift);
    const uint64_t upper = scale_to_odd(power, (4 * integer + 2) << shift) - open;

    const uint64_t units = middle / 4;
    const uint64_t tens = units / 10;
    const bool ten_below = lower <= 40 * tens;
    const bool ten_above = 40 * tens + 40 <= upper;
    const bool unit_below = lower <= 4 * units;
    const bool unit_above = 4 * units + 4 <= upper;
    const bool nearer_above = middle + (units & 1) > 4 * units + 2;
    const uint64_t nearest = units + (unit_above & (nearer_above | !unit_below));
    const bool has_ten = tens > 0 && ten_below != ten_above;
    return (Decimal){(int64_t)(has_ten ? 10 * (tens + ten_above) : nearest), exponent};
}

static inline bool is_close(uint64_t a, uint64_t b) {
    const uint64_t margin = 64; // several times the error of any fraction below
    return a - b + margin <= 2 * margin;
}

// The same choice from one product: the double counted in tens, to 64 binary places. It leaves the
// rest to the exact interval: close calls, powers of two, and the two ends of the range.
static inline Decimal by_one_product(uint64_t bits) {
    const int biased = (int)(bits >> 52);
    const uint64_t integer = leading_one | (bits & (leading_one - 1));
    if (integer == leading_one || biased == 0 || biased > 2000) {
        return by_exact_interval(bits);
    }
    const int binary = biased - 1075;
    const int exponent = power_of_two_log10(binary);
    const PowerOfTen power = power_of_ten(-exponent - 1);
    const int shift = -(binary + power_of_ten_log2(-exponent - 1)); // from 1 to 4
    const Uint128 tens = scale(power, integer << (4 - shift)) >> 3;
    const uint64_t fraction = (uint64_t)tens;
    const uint64_t reach = power.high >> shift; // of the interval, to either side
    const Uint128 units = (Uint128)fraction * 10 + (UINT64_C(1) << 63);
    if (is_close(fraction, reach) || is_close(fraction, -reach) || is_close((uint64_t)units, 0)) {
        return by_exact_interval(bits);
    }
    // Which of the three it is cannot be foreseen, so a mask chooses instead of a branch.
    const bool ten_above = fraction > -reach;
    const bool has_ten = fraction + reach < 2 * reach;
    const uint64_t last = (uint64_t)(units >> 64) & ((uint64_t)has_ten - 1);
    return (Decimal){(int64_t)(10 * ((uint64_t)(tens >> 64) + ten_above) + last), exponent};
}

Decimal shortest_decimal(double value) {
    const Decimal size = by_one_product(double_to_bits(fabs(value)));
    const int64_t sign = -(int64_t)(double_to_bits(value) >> 63);
    return (Decimal){(size.digits ^ sign) - sign, size.exponent};
}
