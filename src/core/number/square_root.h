// Square roots, kept exact wherever they have the form of what they are taken of.
#ifndef CAROM_CORE_NUMBER_SQUARE_ROOT_H
#define CAROM_CORE_NUMBER_SQUARE_ROOT_H

#include "core/number/surd.h"

// False if it is not a decimal, or the square is negative.
bool exact_sqrt(Scratch *s, Exact square, Exact *root);

// For x >= 0. It is exact if it needs no root but x's own c; otherwise it is a fraction that is
// good to this many digits.
Surd surd_sqrt(Scratch *s, Surd x, int digits);

#endif
