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
} Natural;

// 10^0 to 10^19.
extern const Limb limb_powers_of_ten[LIMB_DIGITS + 1];

int natural_compare(Natural a, Natural b);
size_t natural_bits(Natural a);

// The 128 bits from the first that is set, padded with zeros. Needs a > 0.
Uint128 natural_leading(Natural a);

// Needs a.length >= b.length, and room for a.length + 1.
size_t natural_add(Limb *sum, Natural a, Natural b);

// Needs a >= b, and room for a.length.
size_t natural_subtract(Limb *difference, Natural a, Natural b);

// Needs room for a.length + b.length, apart from both.
size_t natural_multiply(Limb *product, Natural a, Natural b);

// a * factor + addend, with factor > 0. Needs room for a.length + 1; may work in place.
size_t natural_multiply_add(Limb *result, Natural a, Limb factor, Limb addend);

// Needs room for a.length; may work in place.
size_t natural_divide(Limb *quotient, Natural a, Limb divisor, Limb *remainder);

#endif
