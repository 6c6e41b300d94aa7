// A line on the terminal that says how far a long run has come.
#ifndef CAROM_STREAM_PROGRESS_H
#define CAROM_STREAM_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

// Start from zeros.
typedef struct {
    double started; // in seconds; zero until the first update
    double next_at;
    bool is_showing;
} Progress;

// Shows nothing in the first second, nor unless standard error is a terminal and standard output
// is not. `share` is from 0 to 1, or negative if the end is not known.
void progress_update(Progress *progress, uint64_t rows, double share);

// Wipes the line, for a message or for good.
void progress_clear(Progress *progress);

#endif
