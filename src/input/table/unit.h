// The units that a column's name, or a row of units, may state.
#ifndef CAROM_INPUT_TABLE_UNIT_H
#define CAROM_INPUT_TABLE_UNIT_H

#include "base/text.h"

// A unit of length, or of length in a time. Zero stands for none.
typedef struct {
    int length;
    int time;
} Unit;

// Reads "mm", "(m/s)" or "[px]". False if the text is not a unit.
bool unit_parse(Text text, Unit *unit);

// The symbol, such as "mm", for a Unit's length that is not zero.
Text unit_length_symbol(int length);

// Whether the text could be the unit of any column: a length, speed or time, or words in brackets.
bool unit_is_plausible(Text text);

// A name without its padding and any unit at its end, as in "x_m" or "X (mm)".
Text name_stem(Text name, Unit *unit);

// The bracket that would close the one that the text starts with, or NUL.
char unit_closer(Text text);

#endif
