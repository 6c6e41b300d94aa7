// Runs something on the whole terminal: draws a frame, waits for the user, and draws again.
#ifndef CAROM_TERMINAL_SCREEN_H
#define CAROM_TERMINAL_SCREEN_H

#include "terminal/display.h"
#include "terminal/keys.h"

typedef struct {
    void *context;
    // Writes the lines of one frame.
    bool (*draw)(void *context, const Display *display, Buffer *lines, Error *error);
    // Gets every gesture but q, which leaves.
    void (*react)(void *context, const Gesture *gesture);
    // Moves on by some seconds, and returns false at the end. NULL if nothing moves by itself.
    bool (*advance)(void *context, double seconds);
    bool uses_mouse;
} Show;

bool screen_run(const Show *show, Error *error);

#endif
