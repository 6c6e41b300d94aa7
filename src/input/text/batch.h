// Records that were read together, with the bytes that they point into.
#ifndef CAROM_INPUT_TEXT_BATCH_H
#define CAROM_INPUT_TEXT_BATCH_H

#include "base/array.h"
#include "base/buffer.h"
#include "input/text/framer.h"

// Start from zeros.
typedef struct {
    Buffer bytes;
    Record *records; // the rows
    size_t count, capacity;
    Record *comments; // the lines that were skipped among them, which may yet deserve a note
    size_t comment_count, comment_capacity;
} Batch;

static inline Text batch_text_of(const Batch *batch, Record record) {
    return (Text){batch->bytes.data + record.start, record.length};
}

static inline Text batch_text(const Batch *batch, size_t index) {
    return batch_text_of(batch, batch->records[index]);
}

// All of these are false when out of memory. The copies bring their own bytes.
static inline bool batch_add(Batch *batch, Record record) {
    Record *records =
        array_reserve(batch->records, &batch->capacity, batch->count + 1, sizeof record);
    if (records == NULL) {
        return false;
    }
    batch->records = records;
    records[batch->count++] = record;
    return true;
}

bool batch_add_comment(Batch *batch, Record record);
bool batch_add_copy(Batch *batch, Record record, Text text);
bool batch_add_comment_copy(Batch *batch, Record record, Text text);

void batch_clear(Batch *batch);
void batch_free(Batch *batch);

#endif
