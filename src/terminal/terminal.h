// Borrows the terminal, and gives it back as it was, whatever ends or suspends the program.
#ifndef CAROM_TERMINAL_TERMINAL_H
#define CAROM_TERMINAL_TERMINAL_H

#include <signal.h>
#include <termios.h>
#include <time.h>

#include "base/error.h"

enum { WATCHED_SIGNALS = 7 };

typedef struct {
    int keys; // a file descriptor
    bool uses_mouse;
    struct termios old_modes;
    sigset_t old_mask;
    struct sigaction old_actions[WATCHED_SIGNALS];
} Terminal;

typedef enum { WAKE_IDLE, WAKE_KEYS, WAKE_CLOSED } Wake;

// Only one may be open at a time.
bool terminal_open(Terminal *terminal, bool uses_mouse, Error *error);

// Waits for keys, a signal or, unless it is NULL, the timeout. A signal that ends the program
// does so here, and one that stops it returns when it goes on.
Wake terminal_wait(Terminal *terminal, const struct timespec *timeout);

void terminal_close(Terminal *terminal);

#endif
