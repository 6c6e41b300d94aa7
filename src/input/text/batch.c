#include "input/text/batch.h"

#include <stdlib.h>

bool batch_add_comment(Batch *batch, Record record) {
    Record *comments = array_reserve(batch->comments, &batch->comment_capacity,
                                     batch->comment_count + 1, sizeof record);
    if (comments == NULL) {
        return false;
    }
    batch->comments = comments;
    comments[batch->comment_count++] = record;
    return true;
}

static bool copy_bytes(Batch *batch, Record *record, Text text) {
    record->start = (uint32_t)batch->bytes.length;
    buffer_add(&batch->bytes, text);
    return !batch->bytes.failed;
}

bool batch_add_copy(Batch *batch, Record record, Text text) {
    return copy_bytes(batch, &record, text) && batch_add(batch, record);
}

bool batch_add_comment_copy(Batch *batch, Record record, Text text) {
    return copy_bytes(batch, &record, text) && batch_add_comment(batch, record);
}

void batch_clear(Batch *batch) {
    batch->count = batch->comment_count = batch->bytes.length = 0;
}

void batch_free(Batch *batch) {
    buffer_free(&batch->bytes);
    free(batch->records);
    free(batch->comments);
    *batch = (Batch){0};
}
