// Division of whole numbers: decimals that are not negative, and whose exponent is zero.
#ifndef CAROM_CORE_NUMBER_WHOLE_H
#define CAROM_CORE_NUMBER_WHOLE_H

#include "core/number/exact.h"

// b is not zero. `rest` may be NULL.
Exact whole_divide(Scratch *s, Exact a, Exact b, Exact *rest);

// Divides any decimal's digits and a whole denominator by their common factor, and returns it. A
// zero top cancels nothing.
Exact whole_cancel(Scratch *s, Exact *top, Exact *bottom);

// Divides *a, which is not zero, by a factor for as long as that goes. Returns how often it did.
int whole_strip(Scratch *s, Exact *a, Limb factor);

static inline bool whole_is_one(Exact a) {
    return exact_is_inline(a) && exact_small(a) == 1;
}

#endif
