// Exact decimals: an integer times a power of ten. Sums and products are never rounded.
#ifndef CAROM_NUMBER_EXACT_H
#define CAROM_NUMBER_EXACT_H

#include "number/scratch.h"

#define LIKELY(condition) __builtin_expect(condition, 1)

// Two machine words, so it travels in registers. The integer is inline whenever it fits.
typedef struct {
    union {
        int64_t small;     // if length == 0; never INT64_MIN
        const Limb *limbs; // otherwise
    };
    int32_t exponent;
    int32_t length; // the count of limbs, negated for a negative number
} Exact;

static inline Exact exact_decimal(int64_t integer, int exponent) {
    return (Exact){.small = integer, .exponent = exponent};
}

static inline Exact exact_int(int64_t integer) {
    return exact_decimal(integer, 0);
}

static inline bool exact_is_inline(Exact a) {
    return a.length == 0;
}

static inline bool exact_is_zero(Exact a) {
    return exact_is_inline(a) && a.small == 0;
}

static inline int exact_sign(Exact a) {
    const int64_t carrier = exact_is_inline(a) ? a.small : a.length;
    return (carrier > 0) - (carrier < 0);
}

static inline Exact exact_negate(Exact a) {
    if (exact_is_inline(a)) {
        a.small = -a.small;
    } else {
        a.length = -a.length;
    }
    return a;
}

static inline Exact exact_abs(Exact a) {
    return exact_sign(a) < 0 ? exact_negate(a) : a;
}

// a * 10^places.
static inline Exact exact_shift(Exact a, int places) {
    a.exponent += places;
    return a;
}

// The integer without its sign. An inline one is put in *spare.
static inline Natural exact_natural(Exact a, Limb *spare) {
    if (exact_is_inline(a)) {
        *spare = (Limb)(a.small < 0 ? -a.small : a.small);
        return (Natural){spare, a.small != 0};
    }
    return (Natural){a.limbs, (size_t)(a.length < 0 ? -a.length : a.length)};
}

// Borrows the limbs, unless the number fits inline.
Exact exact_from_natural(Natural integer, bool negative, int exponent);
Exact exact_from_int128(Scratch *s, Int128 integer, int exponent);

// The general cases behind exact_add and exact_mul.
Exact exact_add_long(Scratch *s, Exact a, Exact b);
Exact exact_mul_long(Scratch *s, Exact a, Exact b);

// Whether coarse * 10^places + fine fits inline.
static inline bool exact_small_sum(int64_t coarse, int places, int64_t fine, int64_t *sum) {
    return places < LIMB_DIGITS &&
           !__builtin_mul_overflow(coarse, (int64_t)limb_powers_of_ten[places], sum) &&
           !__builtin_add_overflow(*sum, fine, sum) && *sum != INT64_MIN;
}

static inline Exact exact_add(Scratch *s, Exact a, Exact b) {
    int64_t sum = 0;
    if (LIKELY((a.length | b.length) == 0)) {
        const int places = a.exponent - b.exponent;
        if (LIKELY(places >= 0 ? exact_small_sum(a.small, places, b.small, &sum)
                               : exact_small_sum(b.small, -places, a.small, &sum))) {
            return exact_decimal(sum, places >= 0 ? b.exponent : a.exponent);
        }
    }
    return exact_add_long(s, a, b);
}

static inline Exact exact_sub(Scratch *s, Exact a, Exact b) {
    return exact_add(s, a, exact_negate(b));
}

static inline Exact exact_mul(Scratch *s, Exact a, Exact b) {
    int64_t product = 0;
    if (LIKELY((a.length | b.length) == 0 && !__builtin_mul_overflow(a.small, b.small, &product) &&
               product != INT64_MIN)) {
        return exact_decimal(product, a.exponent + b.exponent);
    }
    return exact_mul_long(s, a, b);
}

static inline Exact exact_square(Scratch *s, Exact a) {
    return exact_mul(s, a, a);
}

static inline Exact exact_twice(Scratch *s, Exact a) {
    return exact_add(s, a, a);
}

// The sign of a - b.
static inline int exact_compare(Scratch *s, Exact a, Exact b) {
    const ScratchMark mark = scratch_mark(s);
    const int sign = exact_sign(exact_sub(s, a, b));
    scratch_rewind(s, mark);
    return sign;
}

static inline bool exact_equal(Scratch *s, Exact a, Exact b) {
    return exact_compare(s, a, b) == 0;
}

// A copy whose limbs are in `s`.
Exact exact_copy(Scratch *s, Exact a);

// Rewinds to the mark, but keeps the listed numbers alive by moving them. This is how a loop
// carries its state in constant space. No number may be listed twice.
void exact_keep(Scratch *s, ScratchMark mark, Exact *const numbers[], size_t count);

#define EXACT_KEEP(s, mark, ...)                                                                   \
    exact_keep(s, mark, (Exact *const[]){__VA_ARGS__},                                             \
               sizeof((Exact *const[]){__VA_ARGS__}) / sizeof(Exact *))

#endif
