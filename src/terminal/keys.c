#include "terminal/keys.h"

enum { ESCAPE = 27, MOST_COORDINATE = 9999, BYTE_REPORT_LENGTH = 6 };
enum { LEFT_PRESS = 0, LEFT_DRAG = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };

// The column and the row count from 1.
static Gesture mouse_gesture(int button, int column, int row) {
    if (button == WHEEL_UP || button == WHEEL_DOWN) {
        return (Gesture){GESTURE_WHEEL, .up = button == WHEEL_UP ? 1 : -1};
    }
    if (column < 1 || row < 1 || (button != LEFT_PRESS && button != LEFT_DRAG)) {
        return (Gesture){GESTURE_NONE};
    }
    return (Gesture){button == LEFT_PRESS ? GESTURE_PRESS : GESTURE_DRAG, .column = column - 1,
                     .row = row - 1};
}

// The report is "button;column;row".
static Gesture decimal_report(Text report) {
    int64_t numbers[3];
    for (size_t i = 0; i < 3; i++) {
        Text piece;
        if (!text_next_piece(&report, ';', &piece) || !text_to_count(piece, &numbers[i]) ||
            numbers[i] > MOST_COORDINATE) {
            return (Gesture){GESTURE_NONE};
        }
    }
    return mouse_gesture((int)numbers[0], (int)numbers[1], (int)numbers[2]);
}

// A terminal that lacks decimal reports sends ESC [ M, then each number as a byte above the space.
static bool take_byte_report(Text *bytes, Gesture *gesture) {
    if (bytes->length < BYTE_REPORT_LENGTH) {
        return false;
    }
    const uint8_t *report = (const uint8_t *)bytes->data;
    *gesture = mouse_gesture(report[3] - ' ', report[4] - ' ', report[5] - ' ');
    *bytes = text_skip(*bytes, BYTE_REPORT_LENGTH);
    return true;
}

static Gesture sequence_gesture(Text parameters, char final) {
    if (final >= 'A' && final <= 'D') {
        return (Gesture){GESTURE_ARROW, .right = (final == 'C') - (final == 'D'),
                         .up = (final == 'A') - (final == 'B')};
    }
    return final == 'M' && text_starts_with(parameters, TEXT("<"))
               ? decimal_report(text_skip(parameters, 1))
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
    if (text_starts_with(*bytes, TEXT("\033[M"))) {
        return take_byte_report(bytes, gesture);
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
