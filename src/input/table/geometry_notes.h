// What the geometry of a table's first row shows about all of them.
#ifndef CAROM_INPUT_TABLE_GEOMETRY_NOTES_H
#define CAROM_INPUT_TABLE_GEOMETRY_NOTES_H

#include "input/table/row_parser.h"

// The parser has just read the row, into the query unless that is NULL. Fails if no row is likely
// to do, and warns of degrees, or of a feature whose properties put it somewhere else.
bool geometry_check_first_row(Scratch *s, const Reader *reader, const RowParser *parser, Text row,
                              const Query *query, Error *error);

#endif
