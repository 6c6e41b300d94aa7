// Exact decimals: an integer times a power of ten. Sums and products are never rounded.
#ifndef CAROM_NUMBER_EXACT_H
#define CAROM_NUMBER_EXACT_H

#include "number/scratch.h"

#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define LIKELY(condition) __builtin_expect(condition, 1)

// Two machine words, so it travels in registers. The integer is inline whenever it fits.
typedef struct {
    // If length == 0, the integer, which is never INT64_MIN; otherwise the address of its limbs. A
    // union would say so better, but compilers then keep the struct in memory, at twice the cost.
    int64_t small;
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

// a * sign, for a sign of 1 or -1. It takes no branch on the sign, which data seldom lets one
// guess.
static inline Exact exact_times_sign(Exact a, int sign) {
    return (Exact){a.small * (exact_is_inline(a) ? sign : 1), a.exponent, a.length * sign};
}

static inline Exact exact_negate(Exact a) {
    return exact_times_sign(a, -1);
}

static inline Exact exact_abs(Exact a) {
    return exact_times_sign(a, exact_sign(a) | 1);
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
    const Limb *limbs = (const Limb *)(intptr_t)a.small; // NOLINT(performance-no-int-to-ptr)
    return (Natural){limbs, (size_t)(a.length < 0 ? -a.length : a.length)};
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

ALWAYS_INLINE Exact exact_add(Scratch *s, Exact a, Exact b) {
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

ALWAYS_INLINE Exact exact_sub(Scratch *s, Exact a, Exact b) {
    return exact_add(s, a, exact_negate(b));
}

ALWAYS_INLINE Exact exact_mul(Scratch *s, Exact a, Exact b) {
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
ALWAYS_INLINE int exact_compare(Scratch *s, Exact a, Exact b) {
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
