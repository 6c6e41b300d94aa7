// Turns the bytes that a terminal sends into keys and mouse gestures.
#ifndef CAROM_TERMINAL_KEYS_H
#define CAROM_TERMINAL_KEYS_H

#include "base/text.h"

typedef enum {
    GESTURE_NONE, // something that has no use here
    GESTURE_KEY,
    GESTURE_ARROW,
    GESTURE_PRESS,
    GESTURE_DRAG,
    GESTURE_WHEEL,
} GestureKind;

typedef struct {
    GestureKind kind;
    char key;
    int right, up;   // -1, 0 or 1, for an arrow or the wheel
    int column, row; // of the mouse, from 0
} Gesture;

// Takes one gesture off the bytes. False if they are empty, or only the start of one.
bool gesture_next(Text *bytes, Gesture *gesture);

#endif
