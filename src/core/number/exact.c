#include "core/number/exact.h"

#include <string.h>

// Stands in for a result that found no room. It is safe to divide by.
static Exact placeholder(void) {
    return exact_int(1);
}

Exact exact_from_bignum(Bignum integer, bool negative, int exponent) {
    if (integer.length == 0) {
        return exact_int(0);
    }
    const Exact positive = integer.length == 1 && integer.limbs[0] <= INT64_MAX
                               ? exact_decimal((int64_t)integer.limbs[0], exponent)
                               : exact_pack((intptr_t)integer.limbs, exponent, (int)integer.length);
    return negative ? exact_negate(positive) : positive;
}

Exact exact_from_int128(Scratch *s, Int128 integer, int exponent) {
    if (integer > INT64_MIN && integer <= INT64_MAX) {
        return exact_decimal((int64_t)integer, exponent);
    }
    const Uint128 size = integer < 0 ? -(Uint128)integer : (Uint128)integer;
    Limb *limbs = scratch_take(s, 2);
    if (limbs == NULL) {
        return placeholder();
    }
    limbs[0] = (Limb)size;
    limbs[1] = (Limb)(size >> LIMB_BITS);
    return exact_from_bignum((Bignum){limbs, limbs[1] != 0 ? 2 : 1}, integer < 0, exponent);
}

static Bignum times_power_of_ten(Scratch *s, Bignum a, size_t places) {
    if (places == 0) {
        return a;
    }
    Limb *limbs = scratch_take(s, a.length + places / LIMB_DIGITS + 2);
    while (limbs != NULL && places > 0) {
        const size_t step = places < LIMB_DIGITS ? places : LIMB_DIGITS;
        a = (Bignum){limbs, bignum_multiply_add(limbs, a, limb_powers_of_ten[step], 0)};
        places -= step;
    }
    return a;
}

// The integer times 10^places, if that is below 2^126, so that two can be added.
static inline bool scale_to_int128(Exact a, size_t places, Int128 *scaled) {
    Limb spare = 0;
    const Bignum integer = exact_bignum(a, &spare);
    // A decimal place takes fewer than 10/3 bits.
    if (places >= LIMB_DIGITS || bignum_bits(integer) + (places * 10 + 2) / 3 > 126) {
        return false;
    }
    const Uint128 high = integer.length > 1 ? (Uint128)integer.limbs[1] << LIMB_BITS : 0;
    const Int128 size = (Int128)((high | integer.limbs[0]) * limb_powers_of_ten[places]);
    *scaled = size * exact_sign(a);
    return true;
}

// `coarse` has the larger exponent, and neither is zero.
static Exact add_aligned(Scratch *s, Exact coarse, Exact fine) {
    const size_t places = (size_t)(exact_exponent(coarse) - exact_exponent(fine));
    Int128 terms[2];
    if (scale_to_int128(coarse, places, &terms[0]) && scale_to_int128(fine, 0, &terms[1])) {
        return exact_from_int128(s, terms[0] + terms[1], exact_exponent(fine));
    }
    Limb spare[2];
    const Bignum a = times_power_of_ten(s, exact_bignum(coarse, &spare[0]), places);
    const Bignum b = exact_bignum(fine, &spare[1]);
    const bool a_leads = bignum_compare(a, b) >= 0;
    const Bignum larger = a_leads ? a : b;
    const Bignum smaller = a_leads ? b : a;
    Limb *limbs = scratch_take(s, larger.length + 1);
    if (limbs == NULL) {
        return placeholder();
    }
    const size_t length = exact_sign(coarse) == exact_sign(fine)
                              ? bignum_add(limbs, larger, smaller)
                              : bignum_subtract(limbs, larger, smaller);
    const bool negative = exact_sign(a_leads ? coarse : fine) < 0;
    return exact_from_bignum((Bignum){limbs, length}, negative, exact_exponent(fine));
}

Exact exact_add_long(Scratch *s, Exact a, Exact b) {
    if (exact_is_zero(a)) {
        return b;
    }
    if (exact_is_zero(b)) {
        return a;
    }
    if (exact_is_boxed(a) || exact_is_boxed(b)) {
        return exact_add_boxed(s, a, b);
    }
    return exact_exponent(a) >= exact_exponent(b) ? add_aligned(s, a, b) : add_aligned(s, b, a);
}

Exact exact_mul_long(Scratch *s, Exact a, Exact b) {
    const int exponent = exact_exponent(a) + exact_exponent(b);
    if (exact_is_inline(a) && exact_is_inline(b)) {
        return exact_from_int128(s, (Int128)exact_small(a) * exact_small(b), exponent);
    }
    if (exact_is_boxed(a) || exact_is_boxed(b)) {
        return exact_mul_boxed(s, a, b);
    }
    Limb spare[2];
    const Bignum x = exact_bignum(a, &spare[0]);
    const Bignum y = exact_bignum(b, &spare[1]);
    Limb *limbs = scratch_take(s, x.length + y.length);
    if (limbs == NULL) {
        return placeholder();
    }
    const Bignum product = {limbs, bignum_multiply(limbs, x, y)};
    return exact_from_bignum(product, exact_sign(a) != exact_sign(b), exponent);
}

int exact_compare_long(Scratch *s, Exact a, Exact b) {
    const ScratchMark mark = scratch_mark(s);
    const int sign = exact_sign(exact_add_long(s, a, exact_negate(b)));
    scratch_rewind(s, mark);
    return sign;
}

Exact exact_copy(Scratch *s, Exact a) {
    if (exact_is_inline(a)) {
        return a;
    }
    Limb *limbs = scratch_take(s, exact_limb_count(a));
    if (limbs == NULL) {
        return placeholder();
    }
    memmove(limbs, exact_limbs(a), exact_limb_count(a) * sizeof(Limb));
    return exact_pack((intptr_t)limbs, exact_exponent(a), exact_length(a));
}

void exact_keep(Scratch *s, ScratchMark mark, Exact *const numbers[], size_t count) {
    if (s->used == mark.used) {
        return;
    }
    // Lining them up on top first means that moving one down never overwrites another.
    for (size_t i = 0; i < count; i++) {
        *numbers[i] = exact_copy(s, *numbers[i]);
    }
    Scratch below = scratch_over(s->limbs + mark.used, s->used - mark.used);
    for (size_t i = 0; i < count; i++) {
        *numbers[i] = exact_copy(&below, *numbers[i]);
    }
    scratch_rewind(s, (ScratchMark){mark.used + below.used});
}
