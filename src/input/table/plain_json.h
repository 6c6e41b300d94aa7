// The short cut of plain_row.h, for rows of JSON.
#ifndef CAROM_INPUT_TABLE_PLAIN_JSON_H
#define CAROM_INPUT_TABLE_PLAIN_JSON_H

#include "input/table/row_parser.h"

// A plain row is strict JSON in ASCII, on one line, with no escape and nothing nested. An object
// has the keys that the parser last bound, and the numbers that are read are short bare decimals.
// False for any other, which the full parser then judges.
bool plain_json_parse(const RowParser *parser, Text row, Query *query);

#endif
