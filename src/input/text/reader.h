// Records from a source, one at a time or in batches, in memory that does not grow with the input.
#ifndef CAROM_INPUT_TEXT_READER_H
#define CAROM_INPUT_TEXT_READER_H

#include "input/text/framer.h"
#include "input/text/source.h"

enum { ROW_MAX_BYTES = 16 << 20 };

typedef struct {
    Buffer bytes;
    Record *records;
    size_t count, capacity;
} Batch;

typedef struct {
    Source source;
    Buffer bytes;
    Framer framer;
    bool splits_at_angle; // a line that starts with '>' counts as blank
    Batch held;           // rows that were read during detection, to be handed out first
} Reader;

typedef enum { READ_OK, READ_END, READ_FAILED } ReadStatus;

// Takes over the source.
Reader reader_over(Source source);
void reader_close(Reader *reader);

// The bytes not yet framed: at least `count` of them, unless the input ends first.
bool reader_peek(Reader *reader, size_t count, Text *pending, Error *error);

// The next record that is not blank, comments included. Its text lasts until the next call.
ReadStatus reader_next(Reader *reader, Record *record, Text *text, Error *error);

// The data rows that have arrived, waiting only if there are none.
ReadStatus reader_fill(Reader *reader, Batch *batch, Error *error);

static inline Text batch_text(const Batch *batch, size_t index) {
    return (Text){batch->bytes.data + batch->records[index].start, batch->records[index].length};
}

// Adds a copy of a record. False when out of memory.
bool batch_add_copy(Batch *batch, Record record, Text text);
void batch_free(Batch *batch);

// Fails, with advice, if the text holds a NUL byte.
bool reader_check_is_text(const Reader *reader, Text text, Error *error);

// Puts "FILE:LINE: " before the message. Returns false.
bool reader_blame(const Reader *reader, uint64_t line, Error *error);

#endif
