// Whether the geometries of a table are what the run takes them for.
#ifndef CAROM_INPUT_TABLE_GEOMETRY_CHECK_H
#define CAROM_INPUT_TABLE_GEOMETRY_CHECK_H

#include "input/table/row_parser.h"

// Fails if a GeoJSON object, or the head or tail of a collection, has a crs that is not degrees.
bool geometry_check_degrees(Text object, Error *error);

// The parser has just read the first row. Fails if no row is likely to do, and warns of degrees.
bool geometry_check_first_row(const Reader *reader, const RowParser *parser, Error *error);

// The parser has just read this feature. Warns if its properties put P somewhere else than its
// geometry does.
bool geometry_check_feature(Scratch *s, const RowParser *parser, Text feature, Vec p, Error *error);

#endif
