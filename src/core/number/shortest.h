// The fewest decimal digits that read back as the same double.
#ifndef CAROM_CORE_NUMBER_SHORTEST_H
#define CAROM_CORE_NUMBER_SHORTEST_H

#include "core/number/surd.h"

// digits * 10^exponent. There are at most 17 digits, and the last of them may be zeros.
typedef struct {
    int64_t digits;
    int exponent;
} Decimal;

// Of several that are equally short, the nearest. The value is finite.
Decimal shortest_decimal(double value);

// Doubles tell apart all decimals of up to fifteen digits, so such a number is its own shortest
// form, and need not become a double at all. False for any other.
ALWAYS_INLINE bool surd_is_own_shortest(const Surd *x, Decimal *decimal) {
    const int64_t sixteen_digits = 1000000000000000;
    const int safely_normal = 290;
    *decimal = (Decimal){exact_small(x->a), exact_exponent(x->a) - exact_exponent(x->d)};
    if (exact_small(x->d) != 1 || !exact_is_zero(x->b) || !exact_both_inline(x->a, x->d)) {
        return false;
    }
    return decimal->digits > -sixteen_digits && decimal->digits < sixteen_digits &&
           decimal->exponent >= -safely_normal && decimal->exponent <= safely_normal;
}

#endif
