// Records from a source, one at a time or in batches, in memory that does not grow with the input.
#ifndef CAROM_INPUT_TEXT_READER_H
#define CAROM_INPUT_TEXT_READER_H

#include "input/text/batch.h"
#include "input/text/source.h"

enum { ROW_MAX_BYTES = 16 << 20 };

typedef struct {
    Source source;
    Buffer bytes;
    Framer framer;
    bool splits_at_angle; // a line that starts with '>' is a comment, and leaves a gap
    size_t most_rows;     // in a batch; zero for all that have arrived
    Batch held;           // rows that were read during detection, to be handed out first
    Buffer head, tail;    // all but the features of the first GeoJSON collection
    // If set, it is shown the head and the tail of each collection, and can end the reading.
    bool (*check_collection)(Text part, Error *error);
    bool is_refused;
    Error refusal;
} Reader;

typedef enum { READ_OK, READ_END, READ_FAILED } ReadStatus;

// Takes over the source.
Reader reader_over(Source source);
void reader_close(Reader *reader);

// The bytes not yet framed: at least `count` of them, unless the input ends first.
bool reader_peek(Reader *reader, size_t count, Text *pending, Error *error);

// The next record that is not blank, be it a comment or a divider. Its text lasts until the next
// call.
ReadStatus reader_next(Reader *reader, Record *record, Text *text, Error *error);

// The rows and comments that have arrived, waiting only if there are none.
ReadStatus reader_fill(Reader *reader, Batch *batch, Error *error);

// Whether the line starts with the '>' that begins a new part of a wall.
static inline bool reader_starts_like_divider(const Reader *reader, Text line) {
    return reader->splits_at_angle && line.data[0] == '>';
}

// Fails, with advice, if the text holds a NUL byte.
bool reader_check_is_text(const Reader *reader, Text text, Error *error);

// Puts "FILE:LINE: " before the message. Returns false.
bool reader_blame(const Reader *reader, uint64_t line, Error *error);

#endif
