// The number in a cell, as spreadsheets write them: with a decimal comma, or with its thousands
// grouped. Whatever could be two different numbers is refused.
#ifndef CAROM_INPUT_TEXT_CELL_NUMBER_H
#define CAROM_INPUT_TEXT_CELL_NUMBER_H

#include "base/dialect.h"
#include "core/number/parse.h"

bool cell_number(Scratch *s, const Dialect *dialect, Text text, Exact *value, Error *error);

// Empty, or a word such as NA that stands for no value.
bool cell_is_missing(Text text);

// Whether it would be a number with one decimal mark or the other.
bool cell_is_numeric(Text text);

// Whether it has a point that can only be a decimal mark.
bool cell_has_decimal_point(Text text);

#endif
