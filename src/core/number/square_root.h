// Square roots, kept exact wherever they have the form of what they are taken of.
#ifndef CAROM_CORE_NUMBER_SQUARE_ROOT_H
#define CAROM_CORE_NUMBER_SQUARE_ROOT_H

#include "core/number/surd.h"

// False if it is not rational, or the square is negative.
bool exact_sqrt(Scratch *s, Exact square, Exact *root);

// False if it is not rational.
bool surd_to_exact(Scratch *s, Surd x, Exact *value);

// surd_round, except that what comes of fractions stays exact while it is a short one.
Exact surd_shorten(Scratch *s, Surd x, int digits);

// For x >= 0. It is exact if it needs no root but x's own c; otherwise it is a fraction that is
// good to this many digits.
Surd surd_sqrt(Scratch *s, Surd x, int digits);

// The length of (x, y), which share their root. Exact if it is a surd; else good to 40 digits.
Surd surd_hypot(Scratch *s, Surd x, Surd y);

#endif
