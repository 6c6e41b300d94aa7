// Finds where a table's data starts: which of the lines above it is the header, and which separator
// the rows have.
#ifndef CAROM_INPUT_TABLE_HEADER_SEARCH_H
#define CAROM_INPUT_TABLE_HEADER_SEARCH_H

#include "input/table/table.h"

// Sets the table's dialect and header, and leaves the first rows in the reader's lookahead.
bool header_search_run(Scratch *s, Table *table, Reader *reader, Error *error);

#endif
