// Text to exact decimals: a number means exactly what was typed.
#ifndef CAROM_NUMBER_PARSE_H
#define CAROM_NUMBER_PARSE_H

#include "base/error.h"
#include "number/exact.h"

enum { NUMBER_MAX_DIGITS = 100 };

typedef enum {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_LONG,
    NUMBER_TOO_LARGE,
    NUMBER_TOO_SMALL,
} NumberStatus;

// The whole text must be one decimal, with an optional sign and exponent. U+2212 is a minus.
NumberStatus number_parse(Scratch *s, Text text, Exact *value);

static inline const char *number_gather_digits(const char *at, const char *end, uint64_t *integer) {
    for (uint64_t digit = 0; at < end && (digit = (uint64_t)(uint8_t)*at - '0') < 10; at++) {
        *integer = *integer * 10 + digit;
    }
    return at;
}

// Decimals often run long, so they are tested and joined eight at a time, side by side in a word.
static inline const char *number_gather_decimals(const char *at, const char *end,
                                                 uint64_t *integer) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    for (uint64_t word = 0; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        word ^= 0x3030303030303030;
        if (((word | (word + 0x7676767676767676)) & 0x8080808080808080) != 0) {
            break;
        }
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
        *integer = *integer * 100000000 + (uint32_t)(word * 10000 + (word >> 32));
    }
#endif
    return number_gather_digits(at, end, integer);
}

// Most numbers are a few digits and a point, and need one pass and no check of their range.
// Returns the end of such a number at `at`, or NULL if there is none.
ALWAYS_INLINE const char *number_scan_plain(const char *at, const char *end, Exact *value) {
    const bool negative = at < end && *at == '-';
    const char *first = at + negative;
    uint64_t integer = 0;
    const char *point = number_gather_digits(first, end, &integer);
    const bool has_point = point < end && *point == '.';
    const char *stop = has_point ? number_gather_decimals(point + 1, end, &integer) : point;
    const ptrdiff_t digits = stop - first - has_point;
    if (digits == 0 || digits >= LIMB_DIGITS) {
        return NULL;
    }
    *value = exact_decimal((1 - 2 * negative) * (int64_t)integer, has_point - (int)(stop - point));
    return stop;
}

// Whether the text begins as a number does, whatever follows.
bool number_starts(Text text);

// Says what is wrong with `text` and what to write instead. Returns false.
bool number_complain(NumberStatus status, Text text, Error *error);

#endif
