#include "core/number/bignum.h"

#include <stdbool.h>

const Limb limb_powers_of_ten[LIMB_DIGITS + 1] = {1U,
                                                  10U,
                                                  100U,
                                                  1000U,
                                                  10000U,
                                                  100000U,
                                                  1000000U,
                                                  10000000U,
                                                  100000000U,
                                                  1000000000U,
                                                  10000000000U,
                                                  100000000000U,
                                                  1000000000000U,
                                                  10000000000000U,
                                                  100000000000000U,
                                                  1000000000000000U,
                                                  10000000000000000U,
                                                  100000000000000000U,
                                                  1000000000000000000U,
                                                  10000000000000000000U};

static size_t without_leading_zeros(const Limb *limbs, size_t length) {
    while (length > 0 && limbs[length - 1] == 0) {
        length--;
    }
    return length;
}

int bignum_compare(Bignum a, Bignum b) {
    if (a.length != b.length) {
        return a.length < b.length ? -1 : 1;
    }
    for (size_t i = a.length; i-- > 0;) {
        if (a.limbs[i] != b.limbs[i]) {
            return a.limbs[i] < b.limbs[i] ? -1 : 1;
        }
    }
    return 0;
}

size_t bignum_bits(Bignum a) {
    if (a.length == 0) {
        return 0;
    }
    return a.length * LIMB_BITS - (size_t)__builtin_clzll(a.limbs[a.length - 1]);
}

Uint128 bignum_leading(Bignum a) {
    const Limb *top = a.limbs + a.length - 1;
    const int gap = __builtin_clzll(*top);
    const Uint128 bits = ((Uint128)*top << LIMB_BITS | (a.length > 1 ? top[-1] : 0)) << gap;
    return gap > 0 && a.length > 2 ? bits | top[-2] >> (LIMB_BITS - gap) : bits;
}

size_t bignum_add(Limb *sum, Bignum a, Bignum b) {
    Limb carry = 0;
    for (size_t i = 0; i < a.length; i++) {
        const Uint128 column = (Uint128)a.limbs[i] + (i < b.length ? b.limbs[i] : 0) + carry;
        sum[i] = (Limb)column;
        carry = (Limb)(column >> LIMB_BITS);
    }
    sum[a.length] = carry;
    return a.length + (carry != 0);
}

size_t bignum_subtract(Limb *difference, Bignum a, Bignum b) {
    Limb borrow = 0;
    for (size_t i = 0; i < a.length; i++) {
        const Uint128 column = (Uint128)a.limbs[i] - (i < b.length ? b.limbs[i] : 0) - borrow;
        difference[i] = (Limb)column;
        borrow = (Limb)(column >> LIMB_BITS) & 1;
    }
    return without_leading_zeros(difference, a.length);
}

size_t bignum_multiply(Limb *product, Bignum a, Bignum b) {
    if (a.length == 0 || b.length == 0) {
        return 0;
    }
    for (size_t i = 0; i < a.length; i++) {
        Limb carry = 0;
        for (size_t j = 0; j < b.length; j++) {
            const Limb so_far = i > 0 ? product[i + j] : 0;
            const Uint128 column = (Uint128)a.limbs[i] * b.limbs[j] + so_far + carry;
            product[i + j] = (Limb)column;
            carry = (Limb)(column >> LIMB_BITS);
        }
        product[i + b.length] = carry;
    }
    return without_leading_zeros(product, a.length + b.length);
}

size_t bignum_multiply_add(Limb *result, Bignum a, Limb factor, Limb addend) {
    Limb carry = addend;
    for (size_t i = 0; i < a.length; i++) {
        const Uint128 column = (Uint128)a.limbs[i] * factor + carry;
        result[i] = (Limb)column;
        carry = (Limb)(column >> LIMB_BITS);
    }
    result[a.length] = carry;
    return a.length + (carry != 0);
}

size_t bignum_divide(Limb *quotient, Bignum a, Limb divisor, Limb *remainder) {
    Limb rest = 0;
    for (size_t i = a.length; i-- > 0;) {
        const Limb next = a.limbs[i];
        quotient[i] = (Limb)(((Uint128)rest << LIMB_BITS | next) / divisor);
        rest = next - quotient[i] * divisor;
    }
    *remainder = rest;
    return without_leading_zeros(quotient, a.length);
}

Bignum bignum_trimmed(const Limb *limbs, size_t length) {
    return (Bignum){limbs, without_leading_zeros(limbs, length)};
}

// Takes a multiple off one more limb than the divisor has. True if that went below zero.
static bool take_multiple(Limb *rest, Bignum divisor, Limb factor) {
    Limb carry = 0;
    for (size_t i = 0; i <= divisor.length; i++) {
        const Uint128 column =
            (Uint128)(i < divisor.length ? divisor.limbs[i] : 0) * factor + carry;
        carry = (Limb)(column >> LIMB_BITS) + (rest[i] < (Limb)column);
        rest[i] -= (Limb)column;
    }
    return carry != 0;
}

// Long division: a digit that is guessed from the top limbs is at most two too large.
void bignum_divide_long(Limb *quotient, Limb *rest, size_t length, Bignum divisor) {
    const size_t n = divisor.length;
    for (size_t i = length - n + 1; i-- > 0;) {
        const Uint128 guess =
            ((Uint128)rest[i + n] << LIMB_BITS | rest[i + n - 1]) / divisor.limbs[n - 1];
        quotient[i] = guess > UINT64_MAX ? UINT64_MAX : (Limb)guess;
        for (bool is_over = take_multiple(rest + i, divisor, quotient[i]); is_over; quotient[i]--) {
            const Limb top = rest[i + n];
            bignum_add(rest + i, (Bignum){rest + i, n}, divisor);
            is_over = !__builtin_add_overflow(rest[i + n], top, &rest[i + n]);
        }
    }
}
