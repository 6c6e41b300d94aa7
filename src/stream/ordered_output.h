// Where the threads' work comes out: in the order of the input, with each message in its place
// among the results, and no more than ten of those.
#ifndef CAROM_STREAM_ORDERED_OUTPUT_H
#define CAROM_STREAM_ORDERED_OUTPUT_H

#include <pthread.h>
#include <stdatomic.h>

#include "input/text/reader.h"
#include "stream/progress.h"

enum { MOST_MESSAGES = 10 };

typedef struct {
    size_t after;          // this many bytes of output
    Error error;           // of a bad row
    uint64_t skipped_line; // instead, if it is not zero: a comment that would read as a row
} Message;

// What a thread has to say beside its output.
typedef struct {
    uint64_t ticket;  // the place of its batch in the input
    uint64_t records; // that are in its output
    double share;     // of the input that is done with this batch, or negative
    uint64_t bad_rows;
    Message messages[MOST_MESSAGES + 1]; // for the first of those, and for one comment
    size_t message_count;
    bool is_fatal; // `fatal` ends the run
    Error fatal;
} Parcel;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t turned;
    uint64_t serving; // the ticket whose turn it is
    atomic_bool stopped;
    uint64_t rows, bad_rows;
    bool drops_comma;     // from the start of the next record
    const Reader *reader; // for its name
    Progress progress;
} OrderedOutput;

#define ORDERED_OUTPUT_START(rows_reader)                                                          \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER, .turned = PTHREAD_COND_INITIALIZER,                     \
        .reader = (rows_reader)                                                                    \
    }

// Waits for the parcel's turn, then writes and empties it and `out`. The turn passes on if this is
// the last of its batch. False if the run is over.
bool ordered_output_deliver(OrderedOutput *output, Parcel *parcel, Buffer *out, bool is_last);

// Counts the messages that were held back. False if anything went wrong in the whole run.
bool ordered_output_close(OrderedOutput *output);

#endif
