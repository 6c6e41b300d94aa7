// Knows the files that hold geometry but that carom cannot read, and says how to convert each.
#ifndef CAROM_INPUT_TABLE_FOREIGN_H
#define CAROM_INPUT_TABLE_FOREIGN_H

#include "input/table/table.h"

// Fails if the input is such a file, or is no text at all. Takes none of it, and waits for more
// than a line only if that line could start one.
bool foreign_refuse(Reader *reader, bool is_wall, Error *error);

// Fails if the last row that the reader holds has a geometry that is not asked for, or WKB, which
// can pass for a number.
bool foreign_refuse_cells(const Reader *reader, const Table *table, Error *error);

#endif
