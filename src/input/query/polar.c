#include "input/query/polar.h"

#include "core/number/angle.h"
#include "core/number/parse.h"

static bool take_unit(Text *text, Text unit) {
    const bool is_there = text->length >= unit.length &&
                          text_equal(text_skip(*text, text->length - unit.length), unit);
    text->length -= is_there ? unit.length : 0;
    return is_there;
}

static bool read_part(Scratch *s, Text part, Text whole, Exact *value, Error *error) {
    const NumberStatus status = fraction_parse(s, part, value);
    if (status == NUMBER_MALFORMED) {
        return error_set(error,
                         "'%s' is not a length and an angle; write 5@30 in degrees, or 5@0.5rad",
                         SHOWN(whole));
    }
    return status == NUMBER_OK || number_complain(status, part, error);
}

bool polar_read(Scratch *s, Text text, Vec *point, Error *error) {
    Text after = text;
    Text before;
    Exact length;
    Exact angle;
    text_next_piece(&after, '@', &before);
    const bool is_radians = !take_unit(&after, TEXT("deg")) && !take_unit(&after, TEXT("°")) &&
                            take_unit(&after, TEXT("rad"));
    if (!read_part(s, before, text, &length, error) || !read_part(s, after, text, &angle, error)) {
        return false;
    }
    if (is_radians && exact_compare(s, exact_abs(angle), exact_decimal(1, 30)) > 0) {
        return error_set(error, "'%s' turns by more than 1e30 radians; take whole turns off",
                         SHOWN(text));
    }
    *point =
        vec_scale(s, direction_at(s, is_radians ? degrees_of_radians(s, angle) : angle), length);
    return true;
}
