#include "input/text/cell_number.h"

#include "base/utf8.h"

enum { LONGEST_NUMBER = 1024 };

// A number in carom's own notation.
typedef struct {
    char bytes[LONGEST_NUMBER];
    size_t length;
    size_t groups; // how many marks between thousands were dropped
    bool has_decimals;
} Respelt;

static bool is_group_mark(uint32_t code, char decimal_mark, bool spaces_group) {
    const bool is_apostrophe = code == '\'' || code == 0x2019;
    const bool is_narrow_space = code == 0xA0 || code == 0x202F || code == 0x2009;
    return code == (decimal_mark == ',' ? '.' : ',') || is_apostrophe || is_narrow_space ||
           (code == ' ' && spaces_group);
}

// False if there are marks between thousands, and they are out of place.
static bool respell(Text text, char decimal_mark, bool spaces_group, Respelt *out) {
    out->length = out->groups = 0;
    out->has_decimals = false;
    size_t run = 0;       // digits since the start or the last mark
    bool in_whole = true; // still before the decimals and the exponent
    for (Character next; text.length > 0; text = text_skip(text, next.length)) {
        next = utf8_decode(text);
        if (is_group_mark(next.code, decimal_mark, spaces_group)) {
            const bool leads =
                out->groups == 0 && run > 0 && run <= 3 && out->bytes[out->length - run] != '0';
            if (!in_whole || !(leads || (out->groups > 0 && run == 3))) {
                return false;
            }
            out->groups++;
            run = 0;
            continue;
        }
        if (out->length + next.length > sizeof out->bytes) {
            return false;
        }
        const bool is_mark = text.data[0] == decimal_mark;
        memcpy(out->bytes + out->length, is_mark ? "." : text.data, next.length);
        out->length += next.length;
        out->has_decimals |= is_mark;
        run += in_whole && is_digit(text.data[0]);
        in_whole &= is_digit(text.data[0]) || (run == 0 && out->groups == 0 && !is_mark);
    }
    return out->groups == 0 || run == 3;
}

static NumberStatus parse_as(Scratch *s, Text text, char decimal_mark, bool spaces_group,
                             Respelt *respelt, Exact *value) {
    if (!respell(text, decimal_mark, spaces_group, respelt)) {
        return NUMBER_MALFORMED;
    }
    return number_parse(s, (Text){respelt->bytes, respelt->length}, value);
}

static bool reads_as(Text text, char decimal_mark, Respelt *respelt) {
    Limb limbs[2048];
    Scratch scratch = scratch_over(limbs, sizeof limbs / sizeof limbs[0]);
    Exact value;
    return parse_as(&scratch, text, decimal_mark, false, respelt, &value) != NUMBER_MALFORMED;
}

static bool refuse_ambiguous(const Dialect *dialect, Text text, Error *error) {
    error_set(error, "'%s' is ambiguous: its %s could mark thousands or decimals; ", SHOWN(text),
              dialect->decimal_comma ? "point" : "comma");
    return error_append(error, "if decimals, use %s; if thousands, save the file without them",
                        dialect->decimal_comma ? "--decimal-point" : "--decimal-comma");
}

bool cell_number(Scratch *s, const Dialect *dialect, Text text, Exact *value, Error *error) {
    if (!dialect->decimal_comma && number_parse(s, text, value) == NUMBER_OK) {
        return true;
    }
    text = text_trim(text);
    const char mark = dialect_decimal_mark(dialect);
    const char other = dialect->decimal_comma ? '.' : ',';
    const bool spaces_group = dialect->separator == ';' || dialect->separator == '\t';
    Respelt respelt;
    NumberStatus status = parse_as(s, text, mark, spaces_group, &respelt, value);
    if (status == NUMBER_OK) {
        const bool is_ambiguous =
            respelt.groups == 1 && !respelt.has_decimals && text_contains(text, other);
        return !is_ambiguous || refuse_ambiguous(dialect, text, error);
    }
    if (status == NUMBER_MALFORMED) {
        // With no other reading, a point is always taken; a comma only among semicolons.
        status = parse_as(s, text, other, spaces_group, &respelt, value);
        if (status == NUMBER_OK && other == ',' && dialect->separator != ';') {
            return error_set(
                error, "'%s' has a comma in it; if that is a decimal mark, add --decimal-comma",
                SHOWN(text));
        }
    }
    if (text.length > LONGEST_NUMBER) { // too long to respell, but it may be mostly zeros
        status = number_parse(s, text, value);
    }
    if (status == NUMBER_MALFORMED && fraction_parse(s, text, value) == NUMBER_OK) {
        return error_set(error,
                         "'%s' is not a number in a row, where it may be a date; write a decimal",
                         SHOWN(text));
    }
    return status == NUMBER_OK || number_complain(status, text, error);
}

bool cell_is_missing(Text text) {
    text = text_trim(text);
    return text.length == 0 || text_is_one_of(text, "NA n/a #N/A NaN null");
}

bool cell_is_numeric(Text text) {
    Respelt respelt;
    text = text_trim(text);
    return text.length > 0 && text_end(text)[-1] != ',' &&
           (reads_as(text, '.', &respelt) || reads_as(text, ',', &respelt));
}

bool cell_has_decimal_point(Text text) {
    Respelt respelt;
    return reads_as(text, '.', &respelt) && respelt.has_decimals && !reads_as(text, ',', &respelt);
}
