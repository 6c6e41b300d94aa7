// The distance is (ab × ap) / |ab|, or for a fixed line (ax + by + c) / √(a² + b²). With all the
// numbers in fixed point, as integer multiples of a power of ten, the numerator is an exact
// integer. It is multiplied by a 62-bit
// approximation of that power of ten over the denominator. The error of the product is bounded, so
// if both ends of its range round to the same double, that double is the correctly rounded distance
// (Ziv's rounding test).
#include "core/query/prepared_line.h"

#include <stdlib.h>

#include "core/number/powers_of_ten.h"
#include "core/number/round.h"

enum { MANTISSA_BITS = 62, MAX_CONSTANT_BITS = 126 };

static Multiplier multiplier_from_dd(DoubleDouble value) {
    const int shift = double_log2(value.high) + 1 - MANTISSA_BITS;
    const double scale = power_of_two(-shift);
    return (Multiplier){(int64_t)(value.high * scale) + (int64_t)(value.low * scale),
                        value.exponent + shift};
}

// Returns 10^exponent / √square. A double gives 50 bits of the inverse square root r, and one step
// of Newton's method gives the rest: r (1 - ε/2), where r² * square = 1 + ε.
static inline Multiplier multiplier_over_root(int exponent, int64_t square) {
    assert(square > 0 && exponent >= POWER_MIN && exponent <= POWER_MAX);
    const int half_shift = (__builtin_clzll((uint64_t)square) - 1) / 2;
    const int64_t normalized = square << 2 * half_shift;                // from 2^61 to 2^63
    const int64_t rough = (int64_t)(0x1p83 / sqrt((double)normalized)); // r * 2^83
    // This product is (1 + ε) * 2^166. The 1 overflows out of 128 bits, which leaves ε.
    const Int128 epsilon = (Int128)((Uint128)rough * (uint64_t)rough * (uint64_t)normalized);
    const int64_t refined =
        (rough << 10) - ((rough >> 21) * (int64_t)(epsilon >> 87) >> 49); // r * 2^93
    return (Multiplier){(int64_t)((Uint128)refined * power_of_ten(exponent).high >> LIMB_BITS),
                        half_shift - 93 + power_of_ten_log2(exponent) + 1};
}

// Finds the double nearest to multiplier * |integer|. Returns false if it cannot be sure.
static inline bool round_product(const Multiplier *multiplier, Int128 integer, double *nearest) {
    assert(integer != 0);
    const int max_exponent = 900; // well clear of overflow and of subnormals
    const Uint128 sign = (Uint128)(integer >> 127);
    const Uint128 size = ((Uint128)integer ^ sign) - sign;
    const uint64_t high = (uint64_t)(size >> LIMB_BITS);
    const int shift =
        high != 0 ? LIMB_BITS - __builtin_clzll(high) : -__builtin_clzll((uint64_t)size);
    const uint64_t leading = high != 0 ? (uint64_t)(size >> shift) : (uint64_t)size << -shift;
    const int64_t product =
        (int64_t)((Uint128)leading * (uint64_t)multiplier->mantissa >> LIMB_BITS);
    // Truncating the integer to 64 bits loses under 0.4, and truncating the product under 1. With
    // the multiplier's own error, the true value is between product - 2 and product + 3.
    const double low = (double)(product - 2);
    const int exponent = shift + multiplier->exponent + LIMB_BITS;
    if (low != (double)(product + 3) || exponent < -max_exponent || exponent > max_exponent) {
        return false;
    }
    *nearest = low * power_of_two(exponent);
    return true;
}

// The sign bit is set without a branch, since the side of a point cannot be predicted.
ALWAYS_INLINE bool distance_from_numerator(const Multiplier *multiplier, Int128 numerator,
                                           double *signed_distance) {
    double distance = 0;
    if (numerator != 0 && !round_product(multiplier, numerator, &distance)) {
        return false;
    }
    *signed_distance = double_from_bits(double_to_bits(distance) | (uint64_t)(numerator < 0) << 63);
    return true;
}

static inline int min_exponent(int exponent, const ExactVec *v) {
    return exact_min_exponent(exact_min_exponent(exponent, v->x), v->y);
}

// Converts a vector to units of 10^exponent. Returns false if it does not fit.
ALWAYS_INLINE bool to_fixed_64(const ExactVec *v, int exponent, int64_t *x, int64_t *y) {
    return exact_to_fixed_point(v->x, exponent, x) && exact_to_fixed_point(v->y, exponent, y);
}

// The same for a number of at most one limb, with a result of up to 2^126.
static inline bool to_fixed_128(Exact a, int exponent, Int128 *fixed) {
    const int places = exact_exponent(a) - exponent;
    assert(places >= 0);
    const int signed_length = exact_signed_length(a);
    if (signed_length < -1 || signed_length > 1) {
        return false;
    }
    *fixed = exact_is_inline(a) ? exact_small(a) : signed_length * (Int128)exact_limbs(a)[0];
    if (places >= LIMB_DIGITS) { // as for a short number beside a long one: scale it in two steps
        int64_t partly_scaled = 0;
        if (!exact_to_fixed_point(a, exponent + LIMB_DIGITS - 1, &partly_scaled)) {
            return false;
        }
        *fixed = partly_scaled;
    }
    *fixed *= (int64_t)limb_powers_of_ten[places < LIMB_DIGITS ? places : LIMB_DIGITS - 1];
    return true;
}

// Finds the coefficient of a decimal. Returns false unless it is below 2^126.
static bool coefficient_128(Exact a, Int128 *coefficient) {
    Limb storage = 0;
    const Bignum magnitude = exact_bignum(a, &storage);
    if (bignum_bits(magnitude) > MAX_CONSTANT_BITS) {
        return false;
    }
    *coefficient = 0;
    for (size_t i = magnitude.length; i-- > 0;) {
        *coefficient = *coefficient << LIMB_BITS | magnitude.limbs[i];
    }
    *coefficient *= exact_sign(a);
    return true;
}

void prepared_plane_init(Scratch *s, ExactVec3 normal, Exact constant, PreparedLine *prepared) {
    // The equation is multiplied through by any denominators, which leaves only decimals.
    for (size_t i = 0; i <= AXIS_COUNT; i++) {
        const Exact denominator = exact_unbox(i < AXIS_COUNT ? normal.at[i] : constant).denominator;
        normal = exact_vec3_scale(s, normal, denominator);
        constant = exact_mul(s, constant, denominator);
    }
    constant = exact_trim(s, constant);
    const int unit = exact_min_exponent(min_exponent(0, &normal.xy), normal.z);
    const int constant_exponent = exact_exponent(constant) - unit;
    *prepared = (PreparedLine){.coarsest_exponent = constant_exponent < 0 ? constant_exponent : 0};
    if (exact_is_boxed(constant) || !to_fixed_64(&normal.xy, unit, &prepared->a, &prepared->b) ||
        !exact_to_fixed_point(normal.z, unit, &prepared->z_factor)) {
        return;
    }
    const Int128 total =
        (Int128)llabs(prepared->a) + llabs(prepared->b) + llabs(prepared->z_factor);
    assert(total > 0);
    prepared->max_coordinate = (((Int128)1 << MAX_CONSTANT_BITS) - 1) / total;
    const Exact length2 = exact_vec3_dot(s, normal, normal);
    Int128 fixed = 0;
    bool fits = prepared->max_coordinate > INT64_MAX && coefficient_128(constant, &fixed);
    // Each power of ten, from the constant's own down, is a scale if points can have it.
    for (int exponent = constant_exponent;
         fits && exponent > prepared->coarsest_exponent - LINE_SCALES; exponent--) {
        if (exponent <= prepared->coarsest_exponent) {
            const Surd exact = surd_over_root(exact_decimal(1, unit + exponent), length2);
            prepared->scales[prepared->coarsest_exponent - exponent] =
                (LineScale){fixed, multiplier_from_dd(surd_estimate(s, exact))};
        }
        const Int128 max = ((Int128)1 << MAX_CONSTANT_BITS) / 10;
        fits = fixed > -max && fixed < max;
        fixed *= fits ? 10 : 1;
    }
}

void prepared_line_init(Scratch *s, const Edge *line, PreparedLine *prepared) {
    const ExactVec normal = exact_vec_perp(line->ab);
    *prepared = (PreparedLine){0};
    if (line->extent == EXTENT_LINE) {
        prepared_plane_init(s, exact_vec3(normal, exact_int(0)),
                            exact_negate(exact_vec_dot(s, normal, line->a)), prepared);
    }
}

// The less common case, in which P needs more than 64 bits.
NOT_INLINE static bool distance_128(const PreparedLine *prepared, const ExactVec *p,
                                    const Exact *p_z, int exponent, double *signed_distance) {
    const LineScale *scale = &prepared->scales[prepared->coarsest_exponent - exponent];
    const Int128 max = prepared->max_coordinate;
    Int128 x = 0;
    Int128 y = 0;
    Int128 z = 0;
    if (!to_fixed_128(p->x, exponent, &x) || !to_fixed_128(p->y, exponent, &y) ||
        (p_z != NULL && !to_fixed_128(*p_z, exponent, &z))) {
        return false;
    }
    const bool is_in_range = (Uint128)(x + max) < 2 * (Uint128)max &&
                             (Uint128)(y + max) < 2 * (Uint128)max &&
                             (Uint128)(z + max) < 2 * (Uint128)max;
    return is_in_range && distance_from_numerator(&scale->multiplier,
                                                  prepared->a * x + prepared->b * y +
                                                      prepared->z_factor * z + scale->constant,
                                                  signed_distance);
}

// `p_z` is NULL for a line. That is known at each call, so a line pays nothing for the third term.
ALWAYS_INLINE bool distance_64(const PreparedLine *prepared, const ExactVec *p, const Exact *p_z,
                               double *signed_distance) {
    int exponent = min_exponent(prepared->coarsest_exponent, p);
    exponent = p_z != NULL ? exact_min_exponent(exponent, *p_z) : exponent;
    if (prepared->coarsest_exponent - exponent >= LINE_SCALES) {
        return false;
    }
    const LineScale *scale = &prepared->scales[prepared->coarsest_exponent - exponent];
    int64_t x = 0;
    int64_t y = 0;
    int64_t z = 0;
    if (scale->multiplier.mantissa == 0) {
        return false;
    }
    if (!to_fixed_64(p, exponent, &x, &y) ||
        (p_z != NULL && !exact_to_fixed_point(*p_z, exponent, &z))) {
        return distance_128(prepared, p, p_z, exponent, signed_distance);
    }
    const Int128 numerator = (Int128)prepared->a * x + (Int128)prepared->b * y +
                             (Int128)prepared->z_factor * z + scale->constant;
    return distance_from_numerator(&scale->multiplier, numerator, signed_distance);
}

bool prepared_line_distance(const PreparedLine *prepared, const ExactVec *p,
                            double *signed_distance) {
    return distance_64(prepared, p, NULL, signed_distance);
}

bool prepared_plane_distance(const PreparedLine *prepared, const ExactVec3 *p,
                             double *signed_distance) {
    return distance_64(prepared, &p->xy, &p->z, signed_distance);
}

static inline bool has_scale_of(const ExactVec *v, Exact model) {
    return exact_has_scale_of(v->x, model) && exact_has_scale_of(v->y, model);
}

bool line_distance_fast(const ExactVec *a, const ExactVec *b, const ExactVec *p,
                        double *signed_distance) {
    int64_t x[] = {exact_small(a->x), exact_small(b->x), exact_small(p->x)};
    int64_t y[] = {exact_small(a->y), exact_small(b->y), exact_small(p->y)};
    // If all six numbers have the same count of decimals, they are in fixed point already.
    const bool have_one_scale = exact_is_inline(a->x) && has_scale_of(a, a->x) &&
                                has_scale_of(b, a->x) && has_scale_of(p, a->x);
    int exponent = exact_exponent(a->x);
    if (!have_one_scale) {
        exponent = min_exponent(min_exponent(min_exponent(0, a), b), p);
        if (!to_fixed_64(a, exponent, &x[0], &y[0]) || !to_fixed_64(b, exponent, &x[1], &y[1]) ||
            !to_fixed_64(p, exponent, &x[2], &y[2])) {
            return false;
        }
    }
    // Below 2^30, no product of differences overflows.
    const int64_t bits =
        llabs(x[0]) | llabs(y[0]) | llabs(x[1]) | llabs(y[1]) | llabs(x[2]) | llabs(y[2]);
    if (bits >> 30 != 0 || exponent < POWER_MIN || exponent > POWER_MAX) {
        return false;
    }
    const int64_t abx = x[1] - x[0];
    const int64_t aby = y[1] - y[0];
    const int64_t length2 = abx * abx + aby * aby;
    if (length2 == 0) {
        return false;
    }
    const Multiplier multiplier = multiplier_over_root(exponent, length2);
    const int64_t cross = abx * (y[2] - y[0]) - aby * (x[2] - x[0]);
    return distance_from_numerator(&multiplier, cross, signed_distance);
}

// The distance is n / √n, where n is its square.
bool point_distance_fast(const ExactVec *a, const ExactVec *p, double *distance) {
    const int exponent = min_exponent(min_exponent(0, a), p);
    int64_t x[2] = {0};
    int64_t y[2] = {0};
    if (exponent < POWER_MIN || !to_fixed_64(a, exponent, &x[0], &y[0]) ||
        !to_fixed_64(p, exponent, &x[1], &y[1])) {
        return false;
    }
    const Int128 dx = (Int128)x[1] - x[0];
    const Int128 dy = (Int128)y[1] - y[0];
    if (dx <= INT32_MIN || dx > INT32_MAX || dy <= INT32_MIN || dy > INT32_MAX || (dx | dy) == 0) {
        return false;
    }
    const int64_t square = (int64_t)(dx * dx + dy * dy);
    const Multiplier multiplier = multiplier_over_root(exponent, square);
    return round_product(&multiplier, square, distance);
}
