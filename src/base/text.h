// A borrowed run of bytes, which need not end in NUL and may contain it.
#ifndef CAROM_BASE_TEXT_H
#define CAROM_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})

// <ctype.h> follows the locale; these do not.
static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t' || is_line_end(c);
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}

static inline const char *text_end(Text text) {
    return text.data + text.length;
}

static inline Text text_skip(Text text, size_t count) {
    return (Text){text.data + count, text.length - count};
}

static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool text_starts_with(Text text, Text prefix) {
    return text.length >= prefix.length && text_equal((Text){text.data, prefix.length}, prefix);
}

static inline bool text_contains(Text text, char c) {
    return text.length > 0 && memchr(text.data, c, text.length) != NULL;
}

// Ignores ASCII case.
bool text_equal_folded(Text a, Text b);

// Whether `text` is one of the space-separated `words`, ignoring ASCII case.
bool text_is_one_of(Text text, const char *words);

// Drops white space, no-break spaces included, from both ends.
Text text_trim(Text text);

// Moves the part of *rest before the next `separator` into *piece. False once all is taken.
bool text_next_piece(Text *rest, char separator, Text *piece);

// Reads plain digits. False if there is anything else, or the value passes INT64_MAX.
bool text_to_count(Text text, int64_t *count);

// Takes as many words as fit the width in bytes, or as much of the first.
Text text_take_line(Text *text, size_t width);

#endif
