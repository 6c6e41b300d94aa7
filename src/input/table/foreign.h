// Knows the files that hold geometry but that carom cannot read, and says how to convert each.
#ifndef CAROM_INPUT_TABLE_FOREIGN_H
#define CAROM_INPUT_TABLE_FOREIGN_H

#include "input/text/reader.h"

// Fails if the input is such a file, or is no text at all. Takes none of it, and waits for more
// than a line only if that line could start one.
bool foreign_refuse(Reader *reader, bool is_wall, Error *error);

// Fails if the last row that the reader holds has a cell of WKB, which can pass for a number.
bool foreign_refuse_cells(const Reader *reader, const Dialect *dialect, Error *error);

// Whether the text is well-known binary in hex, as PostGIS prints a geometry.
bool foreign_is_hex_wkb(Text text);

#endif
