// Parses text into exact numbers: 0.1 means one tenth, not the double nearest to it.
//
// number_parse and fraction_parse take any number that carom accepts. The number_scan functions are
// fast paths for rows of data. They read the usual forms at the front of a text, and decline the
// rest.
#ifndef CAROM_CORE_NUMBER_PARSE_H
#define CAROM_CORE_NUMBER_PARSE_H

#include "base/error.h"
#include "base/swar.h"
#include "core/number/exact.h"

// The most significant digits that a number may have.
enum { NUMBER_MAX_DIGITS = 100 };

typedef enum {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_LONG,  // more than NUMBER_MAX_DIGITS
    NUMBER_TOO_LARGE, // as a double it would be infinite
    NUMBER_TOO_SMALL, // as a double it would be zero, though it is not
    NUMBER_OVER_ZERO, // a fraction whose denominator is zero
} NumberStatus;

// Parses the whole text as one decimal, with an optional sign and exponent. U+2212 is a minus too.
NumberStatus number_parse(Scratch *s, Text text, Exact *value);

// Parses the whole text as one decimal, or as two with a / between them.
NumberStatus fraction_parse(Scratch *s, Text text, Exact *value);

// Returns NUMBER_OK if the value is within a double's range, and otherwise the way in which it is
// not.
NumberStatus number_check_range(Scratch *s, Exact value);

// Says what is wrong with `text`, and what to write instead. Returns false.
bool number_set_error(NumberStatus status, Text text, Error *error);

// Returns whether the text begins as a number does, whatever follows.
bool number_starts(Text text);

// Fast paths. They work on eight bytes at once (see base/swar.h), and `mark` is the decimal
// separator.

// Flags the bytes that are not digits, given bytes that have been XORed with '0'. A digit is then
// below 10, so adding 0x80 - 10 leaves its top bit clear.
static inline Swar digits_flag_others(Swar digits) {
    return (digits | (digits + swar_broadcast(0x80 - 10))) & swar_broadcast(0x80);
}

// Returns the value of eight digits, given one in each byte. Three multiplications join neighbours
// into groups of two digits, then four, then eight.
static inline uint64_t digits_to_integer(Swar digits) {
    const uint64_t twos = (digits * ((10 << 8) + 1)) >> 8 & 0x00FF00FF00FF00FF;
    const uint64_t fours = (twos * ((100 << 16) + 1)) >> 16 & 0x0000FFFF0000FFFF;
    return (fours * ((UINT64_C(10000) << 32) + 1)) >> 32;
}

// Negates the magnitude if `negative`. It does not branch, since signs in data are unpredictable.
static inline int64_t number_apply_sign(uint64_t magnitude, bool negative) {
    return (int64_t)((magnitude ^ -(uint64_t)negative) + negative);
}

// Scans a number of up to 7 bytes, given the eight bytes that follow any sign. It must start with a
// digit, and may have a decimal separator. Returns its length, or 0 if there is no such number.
// Most numbers are this short, and need neither a loop nor a check of their range.
ALWAYS_INLINE size_t number_scan_short(Swar bytes, char mark, bool negative, Exact *value) {
    Swar digits = bytes ^ swar_broadcast('0');
    const Swar others = digits_flag_others(digits);
    if (others == 0 || (uint8_t)others != 0) {
        return 0;
    }
    const size_t whole = swar_first_flag(others);
    size_t length = whole;
    int exponent = 0;
    if ((char)(bytes >> 8 * whole) == mark) {
        // Move the digits before the separator one byte later, over it, leaving a zero in front.
        const Swar through_mark = others ^ (others - 1);
        const Swar later = others & (others - 1);
        if (later == 0) {
            return 0;
        }
        digits = (digits << 8 & through_mark) | (digits & ~through_mark);
        length = swar_first_flag(later);
        exponent = (int)(whole + 1 - length);
    }
    const uint64_t magnitude = digits_to_integer(digits << 8 * (SWAR_BYTES - length));
    *value = exact_decimal(number_apply_sign(magnitude, negative), exponent);
    return length;
}

// The slower half of number_scan_plain, for longer numbers. `at` is after any sign.
const char *number_scan_long(Text text, const char *at, char mark, bool negative, Exact *value);

// Scans a number at `at` with an optional minus, up to 18 digits and no exponent. Returns its end,
// or NULL if there is no such number.
ALWAYS_INLINE const char *number_scan_plain(Text text, const char *at, char mark, Exact *value) {
    if (at == text_end(text)) {
        return NULL;
    }
    const bool negative = *at == '-';
    at += negative;
    const size_t length = number_scan_short(swar_load_bounded(text, at), mark, negative, value);
    return length > 0 ? at + length : number_scan_long(text, at, mark, negative, value);
}

// Like number_scan_plain, but for up to 19 digits and an optional exponent, as C's %.18e writes.
const char *number_scan_scientific(Scratch *s, Text text, const char *at, char mark, Exact *value);

#endif
