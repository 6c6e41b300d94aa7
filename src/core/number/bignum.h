// Whole numbers of any length, as 64-bit limbs with the lowest first and no leading zero limb.
// Each operation writes into room that the caller provides and returns the result's length.
#ifndef CAROM_CORE_NUMBER_BIGNUM_H
#define CAROM_CORE_NUMBER_BIGNUM_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Limb;
__extension__ typedef unsigned __int128 Uint128;
__extension__ typedef __int128 Int128;

enum { LIMB_BITS = 64, LIMB_DIGITS = 19 };

typedef struct {
    const Limb *limbs;
    size_t length;
} Bignum;

// 10^0 to 10^19.
extern const Limb limb_powers_of_ten[LIMB_DIGITS + 1];

int bignum_compare(Bignum a, Bignum b);
size_t bignum_bits(Bignum a);

// The 128 bits from the first that is set, padded with zeros. Needs a > 0.
Uint128 bignum_leading(Bignum a);

// Needs a.length >= b.length, and room for a.length + 1.
size_t bignum_add(Limb *sum, Bignum a, Bignum b);

// Needs a >= b, and room for a.length.
size_t bignum_subtract(Limb *difference, Bignum a, Bignum b);

// Needs room for a.length + b.length, apart from both.
size_t bignum_multiply(Limb *product, Bignum a, Bignum b);

// a * factor + addend, with factor > 0. Needs room for a.length + 1; may work in place.
size_t bignum_multiply_add(Limb *result, Bignum a, Limb factor, Limb addend);

// Needs room for a.length; may work in place.
size_t bignum_divide(Limb *quotient, Bignum a, Limb divisor, Limb *remainder);

// The same for a divisor of at least two limbs, whose top bit is set. `rest` holds the dividend,
// with a zero limb on top of its `length`, and is left with the remainder in as many limbs as the
// divisor. Needs length >= divisor.length, and room for their difference + 1.
void bignum_divide_long(Limb *quotient, Limb *rest, size_t length, Bignum divisor);

Bignum bignum_trimmed(const Limb *limbs, size_t length);

#endif
