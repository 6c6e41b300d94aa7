// How results are laid out: which fields, in which dialect, and whether beside their input rows.
#ifndef CAROM_OUTPUT_RECORD_PRINTER_H
#define CAROM_OUTPUT_RECORD_PRINTER_H

#include "input/table/table.h"
#include "output/record/value.h"

enum { MOST_FIELDS = 64 };

#define UNNAMED_COLUMN "column%zu"
enum { MOST_NAMED_COLUMNS = 1 << 16 };

typedef struct {
    const Field *fields[MOST_FIELDS];
    size_t field_count;
    Style style;
    bool has_header;
    bool echoes_rows;  // each record starts with its input row
    bool keeps_arrays; // a row that is a JSON array is echoed as one
    bool filters;      // only matches are written
    bool is_silent;    // nothing is
    bool inverts;      // a match is a result that is not in contact

    // Set by printer_prepare.
    const Table *table;
    Names labels; // of the header's columns if rows are echoed, then of the fields; no two alike
    Names keys;   // the same as JSON, each with its colon
    size_t first_field; // among those
    // The records are the features of one GeoJSON collection. Each starts with a comma, which
    // whoever puts them in order drops from the first.
    bool is_collection;
    Buffer heading; // all that comes before the first record
} Printer;

// `table` is NULL when there are no rows. The printer must be freed even on failure.
bool printer_prepare(Printer *printer, const Table *table, bool has_byte_order_mark, Error *error);
void printer_free(Printer *printer);

// Adds all that comes after the last record, given the tail of the input's collection.
void printer_write_ending(const Printer *printer, Text tail, Buffer *out);

// Adds a name, with _2 or a later number after it if it is already among the names.
void add_unique_name(Buffer *out, Text name, const Names *taken);

#endif
