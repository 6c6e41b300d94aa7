// A row of units below the header, such as "s,m,m".
#ifndef CAROM_INPUT_TABLE_UNITS_ROW_H
#define CAROM_INPUT_TABLE_UNITS_ROW_H

#include "input/table/detector.h"

// Whether the line gives the units of the columns that are read, which are put in `units`.
bool units_row_is(Detector *d, const Binding *binding, Text line, Unit units[SLOT_COUNT]);

// Takes its units, with a note. Fails if they differ.
bool units_row_skip(Detector *d, Binding *binding, const Unit units[], uint64_t line);

#endif
