#include "base/text.h"

bool text_equal_folded(Text a, Text b) {
    if (a.length != b.length) {
        return false;
    }
    for (size_t i = 0; i < a.length; i++) {
        if (to_lower(a.data[i]) != to_lower(b.data[i])) {
            return false;
        }
    }
    return true;
}

bool text_is_one_of(Text text, const char *words) {
    Text rest = text_of(words);
    for (Text word; text_next_piece(&rest, ' ', &word);) {
        if (text_equal_folded(text, word)) {
            return true;
        }
    }
    return false;
}

static bool is_no_break_space(const char *at) {
    return at[0] == '\xc2' && at[1] == '\xa0';
}

Text text_trim(Text text) {
    while (text.length > 0) {
        if (is_space(text.data[0])) {
            text = text_skip(text, 1);
        } else if (is_space(text.data[text.length - 1])) {
            text.length--;
        } else if (text.length >= 2 && is_no_break_space(text.data)) {
            text = text_skip(text, 2);
        } else if (text.length >= 2 && is_no_break_space(text_end(text) - 2)) {
            text.length -= 2;
        } else {
            break;
        }
    }
    return text;
}

bool text_next_piece(Text *rest, char separator, Text *piece) {
    if (rest->data == NULL) {
        return false;
    }
    const char *found = memchr(rest->data, separator, rest->length);
    *piece = found != NULL ? text_between(rest->data, found) : *rest;
    *rest = found != NULL ? text_skip(*rest, piece->length + 1) : (Text){0};
    return true;
}

bool text_to_count(Text text, int64_t *count) {
    int64_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.data[i]) || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, text.data[i] - '0', &value)) {
            return false;
        }
    }
    *count = value;
    return text.length > 0;
}

Text text_take_line(Text *text, size_t width) {
    size_t cut = text->length > width ? width : text->length;
    while (cut > 0 && cut < text->length && text->data[cut] != ' ') {
        cut--;
    }
    const Text line = {text->data, cut > 0 ? cut : width};
    *text = text_trim(text_skip(*text, line.length));
    return text_trim(line);
}
