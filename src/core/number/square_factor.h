// Takes the square factors out of a radicand.
#ifndef CAROM_CORE_NUMBER_SQUARE_FACTOR_H
#define CAROM_CORE_NUMBER_SQUARE_FACTOR_H

#include "core/number/exact.h"

// For a whole number above zero: the root of a square that divides it. That square holds every
// repeated prime below a million, and the rest of the number too if the rest is a square.
Exact square_factor_root(Scratch *s, Exact radicand);

#endif
