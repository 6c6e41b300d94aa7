#include "input/text/comment.h"

#include "base/array.h"

static const char *const error_values[] = {
    "#N/A",   "#DIV/0!",   "#VALUE!",  "#REF!",   "#NAME?",        "#NUM!",
    "#NULL!", "#SPILL!",   "#CALC!",   "#FIELD!", "#BLOCKED!",     "#CONNECT!",
    "#BUSY!", "#UNKNOWN!", "#PYTHON!", "#ERROR!", "#GETTING_DATA",
};

bool starts_with_error_value(Text text) {
    if (text.length < 2 || text.data[0] != '#' || !is_letter(text.data[1])) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(error_values); i++) {
        const Text value = text_of(error_values[i]);
        if (text_starts_with(text, value)) {
            const Text rest = text_skip(text, value.length);
            return rest.length == 0 || !(is_letter(rest.data[0]) || is_digit(rest.data[0]));
        }
    }
    return false;
}
