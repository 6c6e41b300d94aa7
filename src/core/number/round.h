// Rounding: the only place where exact numbers give up digits. They become doubles for output, and
// shorter decimals where a simulation's state would otherwise grow without bound, or where a result
// would need two different square roots.
//
// A decimal that has lost digits here is marked as rounded, if the scratch has symbolic_output set.
#ifndef CAROM_CORE_NUMBER_ROUND_H
#define CAROM_CORE_NUMBER_ROUND_H

#include "base/vec2d.h"
#include "core/number/surd.h"

// To doubles

// Returns the correctly rounded value: the nearest double, with ties to even, or an infinity if the
// value is too large for any.
double surd_to_double_at(Scratch *s, const Surd *x);

// The same by value. It is inline so that the surd is built in place and never copied.
static inline double surd_to_double(Scratch *s, Surd x) {
    return surd_to_double_at(s, &x);
}

static inline double exact_to_double(Scratch *s, Exact a) {
    return surd_to_double(s, surd_of(a));
}

// Returns the value to within an ulp, or an infinity or zero beyond a double's range. Unlike
// surd_to_double, it never needs a slow exact comparison.
double surd_approximate(Scratch *s, const Surd *x);

// Returns v * 2^exponent, as accurately as surd_approximate.
static inline Vec2d surd_vec_to_vec2d(Scratch *s, const SurdVec *v, int exponent) {
    return (Vec2d){dd_to_double_scaled(surd_estimate(s, surd_vec_x(v)), exponent),
                   dd_to_double_scaled(surd_estimate(s, surd_vec_y(v)), exponent)};
}

// An irrational input has 40 digits. This fraction of it bounds what that does to a result.
#define INPUT_ERROR_FRACTION 1e-36

// Whether a length comes from rounded inputs, and is so small that it is only their rounding error.
static inline bool surd_is_input_error(Scratch *s, Surd length) {
    return s->input_error > 0 && surd_is_rounded(length) &&
           fabs(surd_to_double(s, length)) < s->input_error;
}

static inline Surd surd_without_input_error(Scratch *s, Surd length) {
    return surd_is_input_error(s, length) ? surd_of_rounded(s, exact_int(0)) : length;
}

// To decimals

// The significant digits that are enough for any double to read back as itself.
enum { ROUND_TRIP_DIGITS = 17 };

// Rounds to one or two significant digits more than `digits`. If `value.high` is zero or subnormal,
// the result is zero.
Exact exact_from_dd(Scratch *s, DoubleDouble value, int digits);

// Returns a decimal that reads back as the same double, or zero for a subnormal.
static inline Exact exact_from_double(Scratch *s, double value) {
    return exact_from_dd(s, (DoubleDouble){value, 0, 0}, ROUND_TRIP_DIGITS);
}

// Returns the order of magnitude of x != 0: floor(log10 |x|), or one less.
int surd_order(Scratch *s, Surd x);

// Returns a multiple of 10^exponent that is within 0.6 * 10^exponent of x. If x is such a multiple,
// that is x itself.
Exact surd_round_to(Scratch *s, Surd x, int exponent);

static inline ExactVec surd_vec_round_to(Scratch *s, const SurdVec *v, int exponent) {
    return (ExactVec){surd_round_to(s, surd_vec_x(v), exponent),
                      surd_round_to(s, surd_vec_y(v), exponent)};
}

// Rounds as surd_round_to does, keeping at least this many significant digits.
Exact surd_round(Scratch *s, Surd x, int digits);

// Returns the greatest multiple of 10^exponent that is at most x.
Exact surd_floor_to(Scratch *s, Surd x, int exponent);

// Returns floor(x). It is meant as a count, so it is never marked as rounded.
Exact surd_floor(Scratch *s, Surd x);

// Moves trailing zeros from the coefficient to the exponent, so that a round number is short again.
// The value does not change.
Exact exact_trim(Scratch *s, Exact a);

// Returns base^power, for power >= 0. The result is exact if it has at most `digits` digits, and is
// otherwise good to about digits - log10(power) of them.
Exact exact_power(Scratch *s, Exact base, int64_t power, int digits);

// Returns the value of a whole number, clamped to ±INT64_MAX.
int64_t exact_to_int64(Scratch *s, Exact whole);

#endif
