// Runs a command over its input: rows in, records out, on as many threads as are useful.
//
// Records and error messages come out in the order of the input, whatever the number of threads,
// and memory use does not grow with the size of the input.
#ifndef CAROM_STREAM_STREAM_H
#define CAROM_STREAM_STREAM_H

#include "input/text/reader.h"
#include "output/record/record_writer.h"

enum { MAX_JOBS = 256 };

// Answers one query by writing its records to `writer`. It is called on many threads at once.
typedef bool (*AnswerFn)(const void *context, const Query *query, RecordWriter *writer,
                         Error *error);

// A fast path for a record that is one finite number. Returning false leaves the query to the
// AnswerFn.
typedef bool (*MeasureFn)(const void *context, const Query *query, double *number);

typedef struct {
    const Printer *printer;         // prepared
    Reader *reader;                 // or NULL to answer the single query in `fixed`
    Query fixed;                    // the inputs that the command line gave
    FirstCrs first_crs;             // of the wall, or else of the first row
    const FirstCrs *collection_crs; // the same, or else what collections declare as they are read
    AnswerFn answer;
    MeasureFn measure;   // or NULL
    const void *context; // for those two
    size_t thread_count; // or zero for one on each core
    bool has_slow_rows;  // even a few rows are worth sharing among threads
    bool is_strict;      // the first bad row stops the run
    bool allows_missing; // a row with a missing value gets a blank record and no message
} StreamConfig;

typedef struct {
    bool failed; // the messages are already on standard error
    // Whether a silent printer had a result that was a match, and one that was not.
    bool matched, missed;
} StreamResult;

// Answers every query and writes the output. The calling thread works in `s`, above what that
// already holds; each other thread gets a scratch of the same size.
StreamResult stream_run(Scratch *s, const StreamConfig *config);

// Limits a number of cores to the CPU quota, rounded up, in the cgroup v2 file at `path`. The file
// holds "TIME PERIOD". There is no limit if TIME is "max" or the file cannot be read.
size_t cores_in_quota(const char *path, size_t cores);

#endif
