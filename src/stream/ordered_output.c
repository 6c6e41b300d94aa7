#include "stream/ordered_output.h"

#include <inttypes.h>

#include "base/console.h"

static bool write_parcel(Outlet *outlet, Parcel *parcel, const Buffer *out) {
    if (out->failed) {
        return error_no_memory(&parcel->fatal);
    }
    const Text text = buffer_text(out);
    size_t written = 0;
    for (size_t i = 0; i < parcel->bad_rows && outlet->bad_rows + i < MOST_MESSAGES; i++) {
        const Message *message = &parcel->messages[i];
        if (!console_write((Text){text.data + written, message->after - written}, &parcel->fatal)) {
            return false;
        }
        written = message->after;
        progress_clear(&outlet->progress);
        console_fail(&message->error);
    }
    outlet->bad_rows += parcel->bad_rows;
    outlet->rows += parcel->rows;
    return console_write(text_skip(text, written), &parcel->fatal) && !parcel->is_fatal;
}

bool outlet_deliver(Outlet *outlet, Parcel *parcel, Buffer *out, bool is_last) {
    pthread_mutex_lock(&outlet->lock);
    while (outlet->serving != parcel->ticket && !outlet->stopped) {
        pthread_cond_wait(&outlet->turned, &outlet->lock);
    }
    if (!outlet->stopped && write_parcel(outlet, parcel, out)) {
        progress_update(&outlet->progress, outlet->rows, parcel->share);
        outlet->serving += is_last;
    } else if (!outlet->stopped) {
        progress_clear(&outlet->progress);
        console_fail(&parcel->fatal);
        outlet->stopped = true;
    }
    pthread_cond_broadcast(&outlet->turned);
    pthread_mutex_unlock(&outlet->lock);
    out->length = 0;
    parcel->rows = parcel->bad_rows = 0;
    return !outlet->stopped;
}

bool outlet_close(Outlet *outlet) {
    progress_clear(&outlet->progress);
    if (outlet->bad_rows > MOST_MESSAGES) {
        console_note("and %" PRIu64 " more: %" PRIu64 " bad rows in all",
                     outlet->bad_rows - MOST_MESSAGES, outlet->bad_rows);
    }
    return !outlet->stopped && outlet->bad_rows == 0;
}
