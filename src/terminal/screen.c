#include "terminal/screen.h"

#include <math.h>
#include <unistd.h>

#include "base/console.h"
#include "base/seconds.h"
#include "terminal/terminal.h"

static const struct timespec frame_time = {.tv_nsec = 1000000000 / 30};
static const double longest_advance = 0.25; // so that time spent suspended does not count

// The start of a gesture may have to wait for its end.
typedef struct {
    char bytes[1024];
    size_t length;
} Pending;

// Each line is erased just as it is written again, in one write, so nothing flickers.
static bool paint(const Show *show, Error *error) {
    Display display = display_detect();
    display.is_full_screen = true;
    Buffer lines = {0};
    Buffer frame = {0};
    bool ok = show->draw(show->context, &display, &lines, error);
    Text rest = buffer_text(&lines);
    for (int row = 1; row <= display.rows; row++) {
        Text line;
        buffer_printf(&frame, "\033[%dH\033[K", row);
        if (text_next_piece(&rest, '\n', &line)) {
            buffer_add(&frame, line);
        }
    }
    frame.failed |= lines.failed;
    ok = ok && console_flush(&frame, error);
    buffer_free(&frame);
    buffer_free(&lines);
    return ok;
}

// False when it is time to leave.
static bool take_keys(const Show *show, int keys, Pending *pending) {
    const ssize_t count =
        read(keys, pending->bytes + pending->length, sizeof pending->bytes - pending->length);
    if (count <= 0) {
        return false;
    }
    Text rest = {pending->bytes, pending->length + (size_t)count};
    for (Gesture gesture; gesture_next(&rest, &gesture);) {
        if (gesture.kind == GESTURE_KEY && to_lower(gesture.key) == 'q') {
            return false;
        }
        show->react(show->context, &gesture);
    }
    pending->length = rest.length < sizeof pending->bytes ? rest.length : 0;
    memmove(pending->bytes, rest.data, pending->length);
    return true;
}

bool screen_run(const Show *show, Error *error) {
    Terminal terminal;
    if (!terminal_open(&terminal, show->uses_mouse, error)) {
        return false;
    }
    Pending pending = {.length = 0};
    double before = seconds_now();
    bool ok = true;
    for (bool goes_on = true; goes_on && (ok = paint(show, error));) {
        const Wake wake = terminal_wait(&terminal, show->advance != NULL ? &frame_time : NULL);
        goes_on = wake == WAKE_KEYS ? take_keys(show, terminal.keys, &pending) : wake == WAKE_IDLE;
        const double now = seconds_now();
        if (goes_on && show->advance != NULL) {
            goes_on = show->advance(show->context, fmin(now - before, longest_advance));
        }
        before = now;
    }
    terminal_close(&terminal);
    return ok;
}
