// Heuristics that guess what an input holds before its format is known: JSON or delimited text,
// which separator, data or title, or a kind of file that carom cannot read.
#ifndef CAROM_INPUT_TABLE_SNIFF_H
#define CAROM_INPUT_TABLE_SNIFF_H

#include "input/table/table.h"

// The separators that are detected, in the order in which they are tried.
#define SEPARATORS "\t;, "

typedef struct {
    size_t cells;
    size_t numeric;     // a selected geometry counts as two numbers
    size_t coordinates; // on the Earth, those that are written like 49.07N
    size_t number_like; // numeric, mistyped or missing
} CellCounts;

// Counts the cells of a line by kind. If columns are selected by position, only those count.
CellCounts line_count_cells(const ColumnRequest *request, const Dialect *dialect, Text line);

// Whether the line has as many numbers and coordinates as the required inputs need.
bool line_has_enough_numbers(const ColumnRequest *request, const Dialect *dialect, Text line);

// Guesses the separator of a line with no header above it. That is the first that yields enough
// numbers, or else the first that occurs in it, or else a space.
char line_guess_separator(const ColumnRequest *request, Text line);

// Returns the table's dialect, with a separator guessed from the line if none is known yet.
Dialect line_dialect(const Table *table, Text line);

// Whether the line is meant as data, even if it has a mistake in it, and not as a title.
// `is_below_names` says that a line above it could be its header.
bool line_is_data(const ColumnRequest *request, const Dialect *dialect, Text line,
                  bool is_below_names);

// Whether the line has a word in it and cannot be a good row if it is split at blanks, with no
// header. Such a line, like "height 1.5", may be a title above rows that have another separator.
bool line_is_doubtful(const ColumnRequest *request, Text line);

// Whether a cell of the line has several words, and none is a number.
bool line_is_prose(const Dialect *dialect, Text line);

// Whether it is a JSON object, or an array with nested cells. Neither can be a header or a title.
bool line_is_structured(const Dialect *dialect, Text line);

// The functions below look ahead in the input without consuming it.

enum { SNIFF_MAX_BYTES = 4096 };

// Shows the next `count` bytes after any white space, or fewer if the input ends.
bool sniff_start(Reader *reader, size_t count, Text *start, Error *error);

// Shows the next line that is not blank, with the first byte of its line end, up to
// SNIFF_MAX_BYTES. If it starts with '{' or '[' only that is shown, since JSON needs no line ends.
bool sniff_line(Reader *reader, Text *line, Error *error);

// Decides whether JSON comes next. It goes by the first bytes, since all of it may be on one line.
bool sniff_json(Scratch *s, Reader *reader, const ColumnRequest *request, bool *is_json,
                Error *error);

// Fails if the input is a known format that carom cannot read, such as a shapefile, and says how to
// convert it. Also fails if it is not text. It waits for more than one line only if that line could
// start such a file.
bool sniff_check_format(Reader *reader, bool is_wall, Error *error);

// Explains that the cell holds both coordinates of a point, if it does. Returns whether it does.
bool sniff_explain_point(Text cell, Error *error);

// The same for the first such cell of a row.
bool sniff_find_point(const Dialect *dialect, Text row, Error *error);

// If a cell of the line is a coordinate such as N51.47, adds to the error that it needs --earth.
void sniff_suggest_earth(const Dialect *dialect, Text line, Error *error);

// Fails if the last row of the lookahead has a geometry that is not selected, or WKB in hex, which
// could otherwise pass for a number.
bool sniff_check_cells(const Reader *reader, const Table *table, Error *error);

#endif
