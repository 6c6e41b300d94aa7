// Writes results as records of text, CSV, TSV or JSON.
//
// A Printer holds the layout of a run's output: which fields, in which dialect, and whether each
// record repeats ("echoes") its input row, as with --append and --filter. It is shared and does not
// change once it is prepared. Each thread formats records into its own RecordWriter.
#ifndef CAROM_OUTPUT_RECORD_RECORD_WRITER_H
#define CAROM_OUTPUT_RECORD_RECORD_WRITER_H

#include "input/table/row.h"
#include "input/table/table.h"
#include "output/record/field.h"

enum { MAX_FIELDS = 64 };

typedef struct {
    const Field *fields[MAX_FIELDS];
    size_t field_count;
    ValueStyle style;
    bool has_header;
    bool echoes_rows;  // each record starts with its input row
    bool keeps_arrays; // a row that is a JSON array is echoed as an array, not as an object
    bool filters;      // only matches are written
    bool is_silent;    // nothing is written
    bool inverts;      // a match is a result that is not in contact

    // The rest is set by printer_prepare.
    const Table *table;
    bool is_bare[MAX_FIELDS]; // for each field, whether numbers_are_bare
    Names column_names;       // of the echoed columns, then of the fields; no two are alike
    Names json_keys;          // the same names, each quoted and followed by a colon
    Names field_keys;   // the fields' own names in that form, for rows that bring their own keys
    size_t first_field; // the index of the first field among those names
    // The records are the features of one GeoJSON collection. A thread cannot know whether its
    // record will be the first, so each starts with a comma and the stream drops the first comma.
    bool is_collection;
    Buffer heading; // everything that comes before the first record
} Printer;

// Names the columns and builds the heading. `table` is NULL when there are no input rows. Fails
// only if memory runs out; the printer must be freed even then.
bool printer_prepare(Printer *printer, const Table *table, bool has_byte_order_mark, Error *error);
void printer_free(Printer *printer);

// Appends everything that comes after the last record. `tail` is the text that followed the last
// feature of the input, if that was a GeoJSON collection. Its "bbox" waits until now, even if it
// came first, because it is wrong and is left out if `is_merged` says that more features followed.
void printer_write_ending(const Printer *printer, Text tail, bool is_merged, Buffer *out);

typedef struct RecordWriter RecordWriter;

struct RecordWriter {
    const Printer *printer;
    Scratch *scratch;
    Buffer out;
    RowParser parser;
    Text row;         // the input row being answered, if there are rows
    uint64_t ordinal; // of that row, from 1
    uint64_t records; // written since the last flush
    // Whether a silent printer has had a result that is a match, and one that is not.
    bool matched, missed;
    // Writes and empties `out`. Returns false if the run has stopped.
    bool (*flush)(RecordWriter *writer);
};

// Writes the fields of `result` as one record, unless a filter on `is_contact` rejects it. Fails
// if a field is too large to print or the scratch is exhausted, leaving no part of the record
// behind, or if the run has stopped. A NULL result gives empty fields.
bool record_write(RecordWriter *writer, void *result, bool is_contact, Error *error);

// Whether every record is one bare number, with no echo, filter or quoting.
bool record_is_one_number(const Printer *printer);

// The fast path for such records: writes one for each number. The numbers must be finite. Returns
// false if the run has stopped.
bool record_write_numbers(RecordWriter *writer, const double numbers[], size_t count);

// Writes a record whose results are all empty, for a row that has no answer.
void record_write_blank(RecordWriter *writer);

// Call this after appending to `writer->out` directly. Fails if the run has stopped.
bool record_writer_flush_if_full(RecordWriter *writer, Error *error);

// The two ways to echo a row. They are public so that the tests can run them without a command.

// Appends a row of delimited text unchanged. If `has_results`, separators follow it up to the first
// column of results.
void echo_delimited(Buffer *out, const Table *table, Text row, bool has_results);

// A JSON object or array that has been left open, for results to be added.
typedef struct {
    char closer;           // the bracket that is still to be written
    bool is_empty;         // no comma is needed before the next item
    const Names *row_keys; // the row's own keys, which results must not repeat; or NULL
    Text rest;             // of a GeoJSON feature: everything after its properties
    bool has_row_key;      // the row is kept whole under "row", so its number is left out
} OpenJson;

// Appends a row as JSON and leaves it open. `parser` must have just parsed the row. A GeoJSON
// feature is left open in its properties. Any other row becomes an object of its cells, or stays an
// array if the printer keeps arrays. A row that cannot be split into cells is kept whole, as a
// string under the key "row".
OpenJson echo_json(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser, Text row);

#endif
