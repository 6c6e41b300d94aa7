#include "stream/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/seconds.h"

static const double first_delay = 1;
static const double refresh = 0.2;

void progress_update(Progress *progress, uint64_t rows, double share) {
    const double now = seconds_now();
    if (progress->started == 0) {
        progress->started = now;
        progress->next_at = now + first_delay;
    }
    if (now < progress->next_at) {
        return;
    }
    if (!isatty(STDERR_FILENO) || isatty(STDOUT_FILENO)) {
        progress->next_at = INFINITY;
        return;
    }
    char percent[16] = "";
    if (share >= 0) {
        snprintf(percent, sizeof percent, ", %d%%", share < 1 ? (int)(share * 100) : 100);
    }
    fprintf(stderr, "\rcarom: %" PRIu64 " rows in %d s%s\033[K", rows,
            (int)(now - progress->started), percent);
    progress->is_showing = true;
    progress->next_at = now + refresh;
}

void progress_clear(Progress *progress) {
    if (progress->is_showing) {
        fputs("\r\033[K", stderr);
        progress->is_showing = false;
    }
}
