// The time, for what is shown on a terminal.
#ifndef CAROM_BASE_SECONDS_H
#define CAROM_BASE_SECONDS_H

#include <time.h>

// From an arbitrary start.
static inline double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
