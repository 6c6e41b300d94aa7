#include "stream/ordered_output.h"

#include <inttypes.h>

#include "base/console.h"
#include "input/table/row_notes.h"

static bool write_parcel(OrderedOutput *output, Parcel *parcel, const Buffer *out) {
    if (out->failed) {
        return error_no_memory(&parcel->fatal);
    }
    const Text text = buffer_text(out);
    size_t written = output->drops_comma && parcel->records > 0;
    output->drops_comma &= written == 0;
    uint64_t bad_rows = output->bad_rows;
    for (size_t i = 0; i < parcel->message_count; i++) {
        const Message *message = &parcel->messages[i];
        const size_t count = message->after > written ? message->after - written : 0;
        if (!console_write((Text){text.data + written, count}, &parcel->fatal)) {
            return false;
        }
        written += count;
        progress_clear(&output->progress);
        if (message->skipped_line > 0) {
            notes_on_skipped_row(output->reader, message->skipped_line);
        } else if (bad_rows++ < MOST_MESSAGES) {
            console_fail(&message->error);
        }
    }
    output->bad_rows += parcel->bad_rows;
    output->rows += parcel->records;
    return console_write(text_skip(text, written), &parcel->fatal) && !parcel->is_fatal;
}

bool ordered_output_deliver(OrderedOutput *output, Parcel *parcel, Buffer *out, bool is_last) {
    pthread_mutex_lock(&output->lock);
    while (output->serving != parcel->ticket && !output->stopped) {
        pthread_cond_wait(&output->turned, &output->lock);
    }
    if (!output->stopped && write_parcel(output, parcel, out)) {
        progress_update(&output->progress, output->rows, parcel->share);
        output->serving += is_last;
    } else if (!output->stopped) {
        progress_clear(&output->progress);
        console_fail(&parcel->fatal);
        output->stopped = true;
    }
    pthread_cond_broadcast(&output->turned);
    pthread_mutex_unlock(&output->lock);
    out->length = 0;
    parcel->records = parcel->bad_rows = parcel->message_count = 0;
    return !output->stopped;
}

bool ordered_output_close(OrderedOutput *output) {
    progress_clear(&output->progress);
    if (output->bad_rows > MOST_MESSAGES) {
        console_note("and %" PRIu64 " more: %" PRIu64 " bad rows in all",
                     output->bad_rows - MOST_MESSAGES, output->bad_rows);
    }
    return !output->stopped && output->bad_rows == 0;
}
