// Looks at the first bytes of an input without taking them.
#ifndef CAROM_INPUT_TABLE_SNIFF_H
#define CAROM_INPUT_TABLE_SNIFF_H

#include "input/table/columns.h"
#include "input/text/reader.h"

enum { SNIFFED_BYTES = 4096 };

// The next `count` bytes after any white space, or fewer if the input ends.
bool sniff_start(Reader *reader, size_t count, Text *start, Error *error);

// The next line that is not blank, with its first line end, or its first few thousand bytes. Where
// that may be JSON, whose records need no line end, only the bracket is waited for.
bool sniff_line(Reader *reader, Text *line, Error *error);

// JSON has to be told from its first bytes, since all of it may be on one line.
bool sniff_json(Scratch *s, Reader *reader, const Wants *wants, bool *is_json, Error *error);

#endif
