// Advice for JSON whose rows lie deeper than they are looked for.
#ifndef CAROM_INPUT_TABLE_NESTING_H
#define CAROM_INPUT_TABLE_NESTING_H

#include "input/table/table.h"

// For an object whose keys match no input: if it seems to wrap the rows, makes the error say so.
void nesting_advise_unwrapping(const Table *table, Text object, Error *error);

#endif
