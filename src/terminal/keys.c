#include "terminal/keys.h"

enum { ESCAPE = 27, MOST_COORDINATE = 9999 };
enum { LEFT_PRESS = 0, LEFT_DRAG = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };

// The report is "button;column;row".
static Gesture mouse_gesture(Text report) {
    int64_t numbers[3];
    for (size_t i = 0; i < 3; i++) {
        Text piece;
        if (!text_next_piece(&report, ';', &piece) || !text_to_count(piece, &numbers[i]) ||
            numbers[i] > MOST_COORDINATE) {
            return (Gesture){GESTURE_NONE};
        }
    }
    const int64_t button = numbers[0];
    if (button == WHEEL_UP || button == WHEEL_DOWN) {
        return (Gesture){GESTURE_WHEEL, .up = button == WHEEL_UP ? 1 : -1};
    }
    return (Gesture){button == LEFT_PRESS  ? GESTURE_PRESS
                     : button == LEFT_DRAG ? GESTURE_DRAG
                                           : GESTURE_NONE,
                     .column = (int)numbers[1] - 1, .row = (int)numbers[2] - 1};
}

static Gesture sequence_gesture(Text parameters, char final) {
    if (final >= 'A' && final <= 'D') {
        return (Gesture){GESTURE_ARROW, .right = (final == 'C') - (final == 'D'),
                         .up = (final == 'A') - (final == 'B')};
    }
    return final == 'M' && text_starts_with(parameters, TEXT("<"))
               ? mouse_gesture(text_skip(parameters, 1))
               : (Gesture){GESTURE_NONE};
}

bool gesture_next(Text *bytes, Gesture *gesture) {
    const char *at = bytes->data;
    if (bytes->length == 0 || (bytes->length == 1 && at[0] == ESCAPE)) {
        return false;
    }
    if (at[0] != ESCAPE || (at[1] != '[' && at[1] != 'O')) {
        *gesture = (Gesture){GESTURE_KEY, .key = at[0]};
        *bytes = text_skip(*bytes, 1);
        return true;
    }
    for (size_t i = 2; i < bytes->length; i++) {
        if (at[i] < ' ' || at[i] >= '@') {
            *gesture = sequence_gesture((Text){at + 2, i - 2}, at[i]);
            *bytes = text_skip(*bytes, i + 1);
            return true;
        }
    }
    return false;
}
