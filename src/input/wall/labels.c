#include "input/wall/labels.h"

#include <assert.h>

bool labels_parse(Labels *labels, const char *value, Error *error) {
    Text list = text_of(value);
    *labels = (Labels){.selectors = {value}, .count = 1, .value = value};
    if (!text_contains(list, ',')) {
        return true;
    }
    char *at = buffer_reserve(&labels->pieces, list.length + 1);
    if (at == NULL) {
        return error_no_memory(error);
    }
    labels->may_be_one_name = true;
    labels->count = 0;
    for (Text piece; text_next_piece(&list, ',', &piece);) {
        if (labels->count == MAX_LABELS) {
            return error_set(error, "--label lists more than %d names; keep those that you need",
                             MAX_LABELS);
        }
        piece = text_trim(piece);
        labels->selectors[labels->count++] = memcpy(at, piece.data, piece.length);
        at += piece.length;
        *at++ = '\0';
    }
    return true;
}

void labels_free(Labels *labels) {
    buffer_free(&labels->pieces);
}

void labels_settle(Labels *labels, bool is_one_name) {
    assert(labels->may_be_one_name);
    if (is_one_name) {
        labels->selectors[0] = labels->value;
        labels->count = 1;
    }
    labels->may_be_one_name = false;
}
