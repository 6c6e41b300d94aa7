// Reads one row of a table into the inputs of a Query. The fast paths of row_fast.h are tried
// first. The general parser here takes whatever they decline, and produces all the error messages.
#ifndef CAROM_INPUT_TABLE_ROW_H
#define CAROM_INPUT_TABLE_ROW_H

#include "input/table/table.h"

typedef enum { ROW_OK, ROW_MISSING_VALUE, ROW_BAD, ROW_NEW_TRAITS } RowStatus;

// Adds the row's inputs to those that the query already holds. The error is set unless the status
// is ROW_OK.
RowStatus row_parse(Scratch *s, RowParser *parser, Text row, Query *query, Error *error);

// The same for a row of a batch. This is faster, because the bytes after the row can be loaded too.
// A good row is ROW_NEW_TRAITS, with no error, if it declares a system or has a Z that is not in
// parser->checked.
RowStatus row_parse_in_batch(Scratch *s, RowParser *parser, const Batch *batch, size_t index,
                             Query *query, Error *error);

// Whether a bad row is a header that puts the inputs in other columns than they are read from, so
// that the rows below it would be misread. If so, the error says that.
bool row_is_other_header(const Table *table, Text row, Error *error);

// Returns the line to report for a bad row: where its malformed quote opens, or else its first.
uint64_t row_error_line(const Table *table, const Batch *batch, size_t index);

// Returns the names of the columns of the row that was just parsed. The list may be empty.
static inline const Names *row_names(const RowParser *parser, Text row) {
    const bool is_object = record_shape(&parser->table->dialect, row) == RECORD_OBJECT;
    return is_object ? &parser->keys : &parser->table->names;
}

// A column that an option such as --group picks, by name or by position.
typedef struct {
    const char *option;
    const char *selector;
    size_t column; // start it at NO_COLUMN; it saves a search, unless rows have keys of their own
} PickedColumn;

// Fails if an open table has no such column. JSON objects are left to be checked one by one.
bool row_check_picked_column(const Table *table, PickedColumn *pick, Error *error);

// Finds the text in that column of the row that was just parsed. It may be put in `spare`.
bool row_find_cell(const RowParser *parser, Text row, PickedColumn *pick, Buffer *spare, Text *text,
                   Error *error);

void row_parser_free(RowParser *parser);

// A check for a Reader, which needs no context: fails if the head or the tail of a collection has a
// crs that is not in degrees.
bool row_check_crs_is_degrees(void *context, Text part, Error *error);

// What a reader's collections are checked against.
typedef struct {
    FirstCrs first;
    const char *name; // of the input
} CollectionCheck;

// Checks the systems that an open table has declared, up to its first row, against check->first.
// Later collections are checked as they are read, so `check` must last as long as the reader.
bool row_check_first_crs(Scratch *s, const Table *table, Reader *reader, CollectionCheck *check,
                         Error *error);

// Checks the geometry of the first row, which the parser has just read. Fails on a problem that
// every row is likely to share, and warns if degrees are being treated as planar.
bool row_check_first_geometry(const Reader *reader, const RowParser *parser, Error *error);

#endif
