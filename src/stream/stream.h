// Queries in, answers out. Each thread in turn takes a batch of rows from the reader, answers it
// alone, and waits at the ordered output for the batches before it.
#ifndef CAROM_STREAM_STREAM_H
#define CAROM_STREAM_STREAM_H

#include "output/record/record_writer.h"

enum { MOST_JOBS = 256 };

// Called on many threads at once.
typedef bool (*Answer)(const void *context, const Query *query, RecordWriter *writer, Error *error);

// A short cut to a record that is one number. False leaves the query to the Answer.
typedef bool (*Measure)(const void *context, const Query *query, double *number);

typedef struct {
    const Printer *printer;
    Reader *reader; // or NULL for the one query in `fixed`
    Query fixed;    // what the command line gave
    Answer answer;
    Measure measure; // or NULL
    const void *context;
    size_t jobs;        // zero for one on each core
    bool has_slow_rows; // so even a few are worth sharing out
    bool is_strict;
    bool allows_missing;
} StreamPlan;

typedef struct {
    bool failed; // the messages are already on standard error
    bool matched;
} StreamOutcome;

// The first thread works in `s`, above what it already holds.
StreamOutcome stream_run(Scratch *s, const StreamPlan *plan);

#endif
