// Writes a row of delimited text out again, ready for results to follow it.
#ifndef CAROM_OUTPUT_RECORD_ECHO_DELIMITED_H
#define CAROM_OUTPUT_RECORD_ECHO_DELIMITED_H

#include "input/table/table.h"

// The row untouched. If it `continues`, separators follow up to the first column of results.
void echo_delimited(Buffer *out, const Table *table, Text row, bool continues);

#endif
