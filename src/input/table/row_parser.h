// What is remembered from one row of a table to the next.
#ifndef CAROM_INPUT_TABLE_ROW_PARSER_H
#define CAROM_INPUT_TABLE_ROW_PARSER_H

#include "input/geometry/crs.h"
#include "input/table/table.h"

// One for each thread. Start from zeros but for `table`.
typedef struct {
    const Table *table;
    // JSON objects are bound by their own keys, and again only when those change.
    Names keys;
    Binding binding;
    BindStatus status;
    Error unbound;
    Buffer spare;
    int roomy_rows; // still to be read as if padded or with exponents, since one was
    // How the latest row was read.
    bool was_plain;
    bool was_operands;
    Crs crs;       // of its geometry
    Text geometry; // if that is kept, and not read
} RowParser;

#endif
