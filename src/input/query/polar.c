#include "input/query/polar.h"

#include "core/number/angle.h"
#include "core/number/parse.h"

static bool take_unit(Text *text, Text unit) {
    const bool is_there = text->length >= unit.length &&
                          text_equal(text_skip(*text, text->length - unit.length), unit);
    text->length -= is_there ? unit.length : 0;
    return is_there;
}

bool angle_read(Scratch *s, Text text, Exact *degrees, Error *error) {
    Text number = text;
    const bool is_radians = !take_unit(&number, TEXT("deg")) && !take_unit(&number, TEXT("°")) &&
                            take_unit(&number, TEXT("rad"));
    const NumberStatus status = fraction_parse(s, number, degrees);
    if (status == NUMBER_MALFORMED) {
        return error_set(error, "'%s' is not an angle; write 30 in degrees, or 0.5rad",
                         SHOWN(text));
    }
    if (status != NUMBER_OK) {
        return number_complain(status, number, error);
    }
    if (is_radians && exact_compare(s, exact_abs(*degrees), exact_decimal(1, 30)) > 0) {
        return error_set(error, "'%s' turns by more than 1e30 radians; take whole turns off",
                         SHOWN(text));
    }
    *degrees = is_radians ? degrees_of_radians(s, *degrees) : *degrees;
    return true;
}

bool polar_read(Scratch *s, Text text, Vec *point, Error *error) {
    Text after = text;
    Text before;
    Exact length;
    Exact degrees;
    text_next_piece(&after, '@', &before);
    if (!fraction_read(s, before, &length, error) || !angle_read(s, after, &degrees, error)) {
        return error_prepend(error,
                             "'%s' is not a length and an angle, such as 5@30: ", SHOWN(text));
    }
    *point = vec_scale(s, direction_at(s, degrees), length);
    return true;
}
