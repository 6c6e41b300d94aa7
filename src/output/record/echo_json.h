// Writes an input row out again as JSON, ready for results to follow it.
#ifndef CAROM_OUTPUT_RECORD_ECHO_JSON_H
#define CAROM_OUTPUT_RECORD_ECHO_JSON_H

#include "input/table/row.h"
#include "output/record/printer.h"

typedef struct {
    char closer;        // the bracket that is still to be written
    bool is_empty;      // no comma is needed before the next item
    const Names *taken; // keys of the row's own, if the printer does not know them
    Text rest;          // of a feature: all that follows its properties
} OpenJson;

// For a feature, what is unfinished is its properties. Otherwise it is an
// unfinished JSON object with the row's cells in it, or if the printer keeps arrays an
// unfinished array for a row that is one. A row that has no cells to speak of is kept whole under
// "row".
OpenJson echo_json(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser, Text row);

#endif
