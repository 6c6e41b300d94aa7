// What a command writes its results with. Each thread has its own.
#ifndef CAROM_OUTPUT_RECORD_RECORD_WRITER_H
#define CAROM_OUTPUT_RECORD_RECORD_WRITER_H

#include "input/table/row.h"
#include "output/record/printer.h"

typedef struct RecordWriter RecordWriter;

struct RecordWriter {
    const Printer *printer;
    Scratch *scratch;
    Buffer out;
    RowParser parser;
    Text row;         // the one being answered, if there are rows
    uint64_t ordinal; // of that row, from 1
    uint64_t records; // written since the last spill
    bool matched;     // some result has been a match
    // Sends `out` on its way. False if the run is over.
    bool (*spill)(RecordWriter *writer);
};

// Writes one record, with the fields of this result. `is_contact` is what filters go by.
bool record_write(RecordWriter *writer, void *result, bool is_contact, Error *error);

// Whether a record is one number, with nothing round it, and nothing turns on a match.
bool record_is_one_number(const Printer *printer);

// Writes such a record for each of these, which are finite. False if the run is over.
bool record_write_numbers(RecordWriter *writer, const double numbers[], size_t count);

// Writes the record of a row that has no answer.
void record_write_blank(RecordWriter *writer);

// To be called after adding to `out` directly. False if the run is over.
bool record_writer_spill_if_full(RecordWriter *writer, Error *error);

#endif
