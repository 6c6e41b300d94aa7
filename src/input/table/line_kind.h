// Guesses about a single line that are made before the table's layout is known.
#ifndef CAROM_INPUT_TABLE_LINE_KIND_H
#define CAROM_INPUT_TABLE_LINE_KIND_H

#include "input/table/columns.h"

// The separators that are detected, likeliest first.
#define SEPARATORS "\t;, "

typedef struct {
    size_t cells;
    size_t numeric;
    size_t number_like; // numeric, mistyped or missing
} Tally;

// Counts only the picked columns, if they are picked by position.
Tally line_tally(const Wants *wants, const Dialect *dialect, Text line);

// The separator that makes the most sense of a line with no header above it.
char line_separator(const Wants *wants, Text line);

// Whether the line is meant as data, even if it has a mistake in it. A title is not.
bool line_is_data(const Wants *wants, const Dialect *dialect, Text line);

// With no row below to vouch for it, a line passes for a header only if it has no number in it, and
// the line above it, which may be empty, has too few cells to be the header instead.
bool line_is_only_names(Text line, Text above, const Dialect *dialect);

// Whether it is a JSON object, or an array with nested cells. Neither can be a header or a title.
bool line_is_structured(const Dialect *dialect, Text line);

// Whether a line that starts with '[' is points written like operands, rather than JSON.
bool line_is_bracketed_operands(Scratch *s, const Wants *wants, Text line);

#endif
