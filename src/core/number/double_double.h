// Double-double arithmetic (Dekker, 1971): a number is the unevaluated sum of two doubles, which
// gives about 100 good bits. A separate binary exponent keeps it from overflowing.
//
// These are estimates. They stand in for exact values only where their error provably cannot
// change the result. Those error bounds need every operation to be rounded just as it is written,
// so the checks below refuse a compiler that may reorder, widen or assume away floating point.
#ifndef CAROM_CORE_NUMBER_DOUBLE_DOUBLE_H
#define CAROM_CORE_NUMBER_DOUBLE_DOUBLE_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/number/exact.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-Ofast, -ffast-math and their parts would change carom's results; use -O2 or -O3"
#endif

#if FLT_EVAL_METHOD == 2
#error "x87 arithmetic would change carom's results; use -mfpmath=sse"
#endif

// The bits of a plain double

static inline uint64_t double_to_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Returns 2^exponent, for -1022 <= exponent <= 1023.
static inline double power_of_two(int exponent) {
    return double_from_bits((uint64_t)(exponent + 1023) << 52);
}

// Returns floor(log2 |value|), for a normal double.
static inline int double_log2(double value) {
    return (int)(double_to_bits(value) >> 52 & 0x7FF) - 1023;
}

// Arithmetic

// Returns floor(log2 |a|), for a != 0.
static inline int dd_log2(DoubleDouble a) {
    return double_log2(a.high) + a.exponent;
}

// Returns (large + small) * 2^exponent with no error, for |large| >= |small|. This is Fast2Sum.
static inline DoubleDouble dd_from_sum(double large, double small, int exponent) {
    const double high = large + small;
    return (DoubleDouble){high, small - (high - large), exponent};
}

// Returns a * b - product exactly, where `product` is a * b rounded. Without a fused multiply-add
// this is Dekker's TwoProduct: Veltkamp's splitting cuts each factor into two halves, whose
// products a double holds exactly.
static inline double product_error(double a, double b, double product) {
#ifdef FP_FAST_FMA
    return fma(a, b, -product);
#else
    const double splitter = 0x1p27 + 1;
    const double a_high = a * splitter - (a * splitter - a);
    const double b_high = b * splitter - (b * splitter - b);
    const double a_low = a - a_high;
    const double b_low = b - b_high;
    return a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
#endif
}

static inline DoubleDouble dd_negate(DoubleDouble a) {
    return (DoubleDouble){-a.high, -a.low, a.exponent};
}

static inline DoubleDouble dd_mul(DoubleDouble a, DoubleDouble b) {
    const double high = a.high * b.high;
    const double low = product_error(a.high, b.high, high) + (a.high * b.low + a.low * b.high);
    return dd_from_sum(high, low, a.exponent + b.exponent);
}

// Divides the high parts, then corrects that quotient by the remainder that it leaves.
static inline DoubleDouble dd_div(DoubleDouble a, DoubleDouble b) {
    const double high = a.high / b.high;
    const double back = high * b.high;
    const double rest = a.high - back - product_error(high, b.high, back) + (a.low - high * b.low);
    return dd_from_sum(high, rest / b.high, a.exponent - b.exponent);
}

// For a > 0. Takes the root of the high part, then corrects it by one step of Newton's method.
static inline DoubleDouble dd_sqrt(DoubleDouble a) {
    if (a.exponent % 2 != 0) {
        a = (DoubleDouble){a.high * 2, a.low * 2, a.exponent - 1};
    }
    const double high = sqrt(a.high);
    const double back = high * high;
    const double rest = a.high - back - product_error(high, high, back) + a.low;
    return dd_from_sum(high, rest / (2 * high), a.exponent / 2);
}

// The error is relative to the larger term, not to the sum, so cancellation loses precision.
DoubleDouble dd_add(DoubleDouble a, DoubleDouble b);

// Returns 10^places, for any number of places.
DoubleDouble dd_power_of_ten(int places);

// Returns a * 10^places.
DoubleDouble dd_shift(DoubleDouble a, int places);

// Conversions

// The slow path of dd_from_coefficient.
DoubleDouble dd_from_long_coefficient(Exact a);

// Estimates the number without its power of ten. An inline coefficient is converted exactly, by
// splitting off the 11 low bits that a double may not hold.
static inline DoubleDouble dd_from_coefficient(Exact a) {
    if (!exact_is_inline(a)) {
        return dd_from_long_coefficient(a);
    }
    const int64_t low_bits = exact_small(a) & 0x7FF;
    return dd_from_sum((double)(exact_small(a) - low_bits), (double)low_bits, 0);
}

static inline DoubleDouble dd_from_exact(Exact a) {
    return dd_shift(dd_from_coefficient(a), exact_exponent(a));
}

// Ziv's rounding test: returns whether `high` is surely the double nearest to the true value. It is
// if the estimate still rounds to `high` when `low` is enlarged by more than the estimate's error.
static inline bool dd_is_decisive(DoubleDouble estimate) {
    return estimate.high + estimate.low * (1 + 0x1p-30) == estimate.high;
}

// The result is within an ulp, or is infinite or zero beyond a double's range.
static inline double dd_to_double(DoubleDouble a) {
    if (a.exponent >= -1022 && a.exponent <= 1023) {
        return a.high * power_of_two(a.exponent);
    }
    return ldexp(a.high, a.exponent);
}

// Converts a * 2^exponent as dd_to_double does.
static inline double dd_to_double_scaled(DoubleDouble a, int exponent) {
    a.exponent += exponent;
    return dd_to_double(a);
}

// Converts a * 2^exponent, keeping as many bits as a long double has.
static inline long double dd_to_long_double(DoubleDouble a, int exponent) {
    const long double sum = (long double)a.high + a.low;
    exponent += a.exponent;
    return exponent >= -1022 && exponent <= 1023 ? sum * power_of_two(exponent)
                                                 : ldexpl(sum, exponent);
}

// The value must be within a double's range.
static inline DoubleDouble dd_from_long_double(long double value) {
    const double high = (double)value;
    return (DoubleDouble){high, (double)(value - high), 0};
}

// Returns the nearest multiple of 10^exponent, which must have at most 30 digits.
Exact dd_to_exact(Scratch *s, DoubleDouble a, int exponent);

#endif
