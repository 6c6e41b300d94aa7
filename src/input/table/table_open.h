// Works out a table from the lines up to its first data row.
#ifndef CAROM_INPUT_TABLE_TABLE_OPEN_H
#define CAROM_INPUT_TABLE_TABLE_OPEN_H

#include "input/table/table.h"

// Leaves the reader ready to hand out the data rows. Notes go to standard error. The table must be
// freed even on failure.
bool table_open(Scratch *s, Table *table, Reader *reader, const Wants *wants, Error *error);
void table_free(Table *table);

#endif
