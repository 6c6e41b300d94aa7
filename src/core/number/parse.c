#include "core/number/parse.h"

#include "core/number/round.h"

enum {
    // A number between these powers of ten is surely within a double's range, and one that is more
    // than ORDER_MARGIN beyond them is surely not. Any other is rounded to find out.
    ORDER_MAX = 308,
    ORDER_MIN = -322,
    ORDER_MARGIN = 2,
};

// A typed exponent stops growing here, so that it cannot overflow. No text has enough digits to
// bring so large an exponent back into range.
static const int64_t max_exponent = INT64_C(1) << 40;

// The general parser

// Removes any sign from the front of the text. Returns whether it was a minus.
static bool take_sign(Text *text) {
    const Text typographic_minus = TEXT("\xe2\x88\x92");
    if (text->length > 0 && (text->data[0] == '-' || text->data[0] == '+')) {
        *text = text_skip(*text, 1);
        return text->data[-1] == '-';
    }
    if (text_starts_with(*text, typographic_minus)) {
        *text = text_skip(*text, typographic_minus.length);
        return true;
    }
    return false;
}

// Removes digits, with at most one point among them, from the front of the text, and counts those
// after the point in *decimals. Returns what it removed, or an empty text if that has no digit.
static Text take_mantissa(Text *text, size_t *decimals) {
    const char *point = NULL;
    const char *at = text->data;
    for (; at < text_end(*text) && (is_digit(*at) || (*at == '.' && point == NULL)); at++) {
        point = *at == '.' ? at : point;
    }
    const Text mantissa = text_between(text->data, at);
    *decimals = point != NULL ? (size_t)(at - point) - 1 : 0;
    *text = text_skip(*text, mantissa.length);
    return point != NULL && mantissa.length == 1 ? TEXT("") : mantissa;
}

// Reads the whole text as an exponent such as e-5. An empty text is valid, and sets nothing.
static bool read_exponent(Text text, int64_t *exponent) {
    if (text.length == 0) {
        return true;
    }
    if (to_lower(text.data[0]) != 'e') {
        return false;
    }
    text = text_skip(text, 1);
    const bool negative = take_sign(&text);
    int64_t magnitude = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.data[i])) {
            return false;
        }
        magnitude = magnitude < max_exponent ? magnitude * 10 + (text.data[i] - '0') : magnitude;
    }
    *exponent = negative ? -magnitude : magnitude;
    return text.length > 0;
}

// Strips zeros from both ends of a mantissa, and raises the exponent for each trailing one.
static Text significant_part(Text mantissa, int64_t *exponent) {
    while (mantissa.length > 0 && (mantissa.data[0] == '0' || mantissa.data[0] == '.')) {
        mantissa = text_skip(mantissa, 1);
    }
    while (mantissa.length > 0 &&
           (text_end(mantissa)[-1] == '0' || text_end(mantissa)[-1] == '.')) {
        *exponent += text_end(mantissa)[-1] == '0';
        mantissa.length--;
    }
    return mantissa;
}

// Converts up to NUMBER_MAX_DIGITS digits, ignoring any point, by Horner's rule in base 10^19.
static Exact digits_to_exact(Scratch *s, Text digits, bool negative, int exponent) {
    assert(digits.length <= NUMBER_MAX_DIGITS + 1);
    Limb limbs[NUMBER_MAX_DIGITS / LIMB_DIGITS + 2] = {0};
    Bignum integer = {limbs, 0};
    for (size_t i = 0; i < digits.length;) {
        Limb group = 0;
        size_t count = 0;
        for (; i < digits.length && count < LIMB_DIGITS; i++) {
            if (digits.data[i] != '.') {
                group = group * 10 + (Limb)(digits.data[i] - '0');
                count++;
            }
        }
        integer.length = bignum_multiply_add(limbs, integer, limb_powers_of_ten[count], group);
    }
    return exact_copy(s, exact_from_bignum(integer, negative, exponent));
}

static NumberStatus parse_general(Scratch *s, Text text, Exact *value) {
    const bool negative = take_sign(&text);
    size_t decimals = 0;
    int64_t exponent = 0;
    const Text mantissa = take_mantissa(&text, &decimals);
    if (mantissa.length == 0 || !read_exponent(text, &exponent)) {
        return NUMBER_MALFORMED;
    }
    exponent -= (int64_t)decimals;
    const Text digits = significant_part(mantissa, &exponent);
    const int64_t count = (int64_t)digits.length - text_contains(digits, '.');
    const int64_t order = exponent + count;
    if (count == 0) {
        *value = exact_int(0);
        return NUMBER_OK;
    }
    if (count > NUMBER_MAX_DIGITS) {
        return NUMBER_TOO_LONG;
    }
    if (order > ORDER_MAX + ORDER_MARGIN || order < ORDER_MIN - ORDER_MARGIN) {
        return order > 0 ? NUMBER_TOO_LARGE : NUMBER_TOO_SMALL;
    }
    *value = digits_to_exact(s, digits, negative, (int)exponent);
    return order > ORDER_MAX || order < ORDER_MIN ? number_check_range(s, *value) : NUMBER_OK;
}

// Fast paths

// A run of digits with at most one decimal separator among them.
typedef struct {
    uint64_t magnitude; // of all the digits as one integer; wrong if count > LIMB_DIGITS
    ptrdiff_t count;
    int decimals; // the digits after the separator
    const char *end;
} DigitRun;

// Reads the digits before the separator one at a time, and those after it eight at a time.
ALWAYS_INLINE DigitRun scan_digits(Text text, const char *at, char mark) {
    const char *const first = at;
    uint64_t magnitude = 0;
    for (; at < text_end(text) && is_digit(*at); at++) {
        magnitude = magnitude * 10 + (uint64_t)(*at - '0');
    }
    const bool has_mark = at < text_end(text) && *at == mark;
    at += has_mark;
    const char *const decimals = at;
    for (size_t taken = SWAR_BYTES; has_mark && taken == SWAR_BYTES; at += taken) {
        const Swar digits = swar_load_bounded(text, at) ^ swar_broadcast('0');
        taken = swar_first_flag(digits_flag_others(digits));
        magnitude = magnitude * limb_powers_of_ten[taken] +
                    digits_to_integer(swar_shift_later(digits, SWAR_BYTES - taken));
    }
    return (DigitRun){magnitude, at - first - has_mark, (int)(at - decimals), at};
}

const char *number_scan_long(Text text, const char *at, char mark, bool negative, Exact *value) {
    const DigitRun run = scan_digits(text, at, mark);
    *value = exact_decimal(number_apply_sign(run.magnitude, negative), -run.decimals);
    return run.count > 0 && run.count < LIMB_DIGITS ? run.end : NULL;
}

// Scans an exponent only as C writes one, with a sign and two digits, which keeps the number in
// range. If there is none, returns 0 and leaves *at as it is.
static int scan_exponent(Text text, const char **at) {
    const char *e = *at;
    if (text_end(text) - e < 4 || to_lower(e[0]) != 'e' || (e[1] != '+' && e[1] != '-') ||
        !is_digit(e[2]) || !is_digit(e[3])) {
        return 0;
    }
    *at += 4;
    return ((e[2] - '0') * 10 + (e[3] - '0')) * (e[1] == '-' ? -1 : 1);
}

const char *number_scan_scientific(Scratch *s, Text text, const char *at, char mark, Exact *value) {
    const bool negative = at < text_end(text) && *at == '-';
    DigitRun run = scan_digits(text, at + negative, mark);
    if (run.count == 0 || run.count > LIMB_DIGITS) {
        return NULL;
    }
    const int exponent = scan_exponent(text, &run.end) - run.decimals;
    if (run.magnitude <= INT64_MAX) {
        *value = exact_decimal(number_apply_sign(run.magnitude, negative),
                               run.magnitude != 0 ? exponent : 0);
    } else {
        *value = exact_from_int128(s, negative ? -(Int128)run.magnitude : run.magnitude, exponent);
    }
    return run.end;
}

// Whole texts

NumberStatus number_parse(Scratch *s, Text text, Exact *value) {
    const bool is_plain = number_scan_plain(text, text.data, '.', value) == text_end(text);
    return is_plain ? NUMBER_OK : parse_general(s, text, value);
}

NumberStatus fraction_parse(Scratch *s, Text text, Exact *value) {
    Text numerator;
    text_next_piece(&text, '/', &numerator);
    NumberStatus status = number_parse(s, numerator, value);
    const bool has_slash = text.data != NULL;
    if (status != NUMBER_OK || !has_slash) {
        return status;
    }
    Exact denominator;
    status = number_parse(s, text, &denominator);
    if (status != NUMBER_OK) {
        return status;
    }
    if (exact_is_zero(denominator)) {
        return NUMBER_OVER_ZERO;
    }
    *value = exact_divide(s, *value, denominator);
    return number_check_range(s, *value);
}

NumberStatus number_check_range(Scratch *s, Exact value) {
    const double nearest = exact_to_double(s, value);
    if (isinf(nearest)) {
        return NUMBER_TOO_LARGE;
    }
    return nearest == 0 && !exact_is_zero(value) ? NUMBER_TOO_SMALL : NUMBER_OK;
}

bool number_starts(Text text) {
    size_t decimals = 0;
    take_sign(&text);
    return take_mantissa(&text, &decimals).length > 0;
}

bool number_set_error(NumberStatus status, Text text, Error *error) {
    error_set(error, "'%s' ", ESCAPED(text));
    switch (status) {
    case NUMBER_TOO_LONG:
        return error_append(error, "has more than %d significant digits; round it",
                            NUMBER_MAX_DIGITS);
    case NUMBER_TOO_LARGE:
        return error_append(error, "is too large; the limit is about 1.8e308, so rescale it");
    case NUMBER_TOO_SMALL:
        return error_append(error, "is too small; the limit is about 5e-324, so rescale it");
    case NUMBER_OVER_ZERO:
        return error_append(error, "divides by zero; write a fraction such as 1/60");
    case NUMBER_OK:
    case NUMBER_MALFORMED:
        break;
    }
    return error_append(error, "is not a number; write a decimal such as 3, -0.5 or 1e-9");
}
