// Reads what stands above the data: titles, comments, a header and its units.
#ifndef CAROM_INPUT_TABLE_PREAMBLE_H
#define CAROM_INPUT_TABLE_PREAMBLE_H

#include "input/table/table.h"

// Sets the table's dialect and header, and leaves the first rows in the reader's `held`.
bool preamble_read(Scratch *s, Table *table, Reader *reader, Error *error);

#endif
