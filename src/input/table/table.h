// A table is an input of rows, in delimited text or JSON, together with what has been worked out
// about it. This header has the types that the folder shares. The work is done in this order:
//
//   table_open.h     runs the next two steps, and tries the first row
//   header_search.h  finds the dialect and the header, with the heuristics of sniff.h
//   header_match.h   matches the header's names (columns.h) to the command's inputs
//   row.h            reads each row into a Query, trying row_fast.h first
//   notes.h          tells the user about columns and lines that may not do what was meant
#ifndef CAROM_INPUT_TABLE_TABLE_H
#define CAROM_INPUT_TABLE_TABLE_H

#include "input/geometry/geometry_text.h"
#include "input/table/header_match.h"
#include "input/text/reader.h"

// Which fast paths for delimited text the rows may take.
typedef enum {
    LAYOUT_GENERAL,      // none
    LAYOUT_DELIMITED,    // the separator is a byte that no bare decimal holds
    LAYOUT_NUMBERS_ONLY, // and every column is read as a number
} RowLayout;

// It does not change once it is open, so threads can share it.
typedef struct {
    ColumnRequest request;
    Dialect dialect;
    bool declares_separator; // with a line such as sep=;
    bool has_header;
    Buffer header; // as it was written
    uint64_t header_line;
    Names names;     // from the header, or from a first JSON object that was refused
    Names pair_keys; // of A and B in the first JSON object, if only their order tells them apart
    Binding binding; // for every row but a JSON object, which brings its own keys
    RowLayout layout;
    Error bind_error;   // why the binding is empty, if it is
    InputSet inputs;    // the required ones, and the optional ones that the first row supplies
    int length_unit;    // from the names or from a row of units, as in a Unit
    size_t title_count; // how many lines above the data were skipped as titles
    uint64_t first_title_line;
    Text collection_head;       // of the GeoJSON collection that the rows start in, if they do
    bool has_geometry;          // some column is read as a geometry
    bool has_rows;              // the search for a header ended at a data row
    bool is_unsupported_format; // it failed to open because it is some other kind of file
} Table;

// Returns how many cells a row should have, given that it has `cells`. With selected columns and no
// header, any number will do.
static inline size_t table_row_width(const Table *table, size_t cells) {
    if (table->has_header) {
        return table->names.count;
    }
    return table->request.has_selection ? cells : table->binding.count;
}

// What one thread remembers from row to row. Start from zeros except for `table`.
typedef struct {
    const Table *table;
    // The keys of the latest JSON object, and the result of matching them, cached until they
    // change.
    Names keys;
    Binding binding;
    BindStatus status;
    Error bind_error;
    Buffer spare;    // for cells with escapes
    int padded_rows; // how many more rows go straight to the fast path for padding and exponents
    // How the latest row was read.
    bool used_fast_path;
    bool was_operands;      // it was written like command-line operands
    bool is_at_geometry;    // P is the point in its geometry
    GeometryTraits traits;  // of that point, unless a fast path was used
    Text geometry;          // the text of its geometry
    GeometryTraits checked; // set by the caller of row_parse_in_batch, as it accepts new traits
} RowParser;

#endif
