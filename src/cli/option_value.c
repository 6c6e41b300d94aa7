#include "cli/option_value.h"

#include <inttypes.h>

#include "core/number/parse.h"
#include "input/query/operands.h"
#include "input/query/polar.h"
#include "input/wall/wall_part.h"

static bool check_sign(Takes takes, int sign, Text text, Error *error) {
    if (takes == TAKES_INTERVAL || takes == TAKES_SIZE || takes == TAKES_MASS) {
        return sign > 0 || error_set(error, "'%s' is too small; give more than 0", SHOWN(text));
    }
    return sign >= 0 || (takes != TAKES_AMOUNT && takes != TAKES_TIME) ||
           error_set(error, "'%s' is negative; give 0 or more", SHOWN(text));
}

static bool read_number(Scratch *s, Takes takes, Text text, Exact *number, Error *error) {
    return fraction_read(s, text_trim(text), number, error) &&
           check_sign(takes, exact_sign(*number), text, error);
}

// Both sides are decimals, which steps are quicker with.
static bool read_time(Scratch *s, Takes takes, Text text, Surd *time, Error *error) {
    Exact number;
    if (!read_number(s, takes, text, &number, error)) {
        return false;
    }
    *time = surd_fraction(exact_unbox(number).top, exact_unbox(number).bottom);
    return true;
}

// A million may be written 1e6.
static bool read_count(Scratch *s, const OptionInfo *option, Text text, int64_t *count,
                       Error *error) {
    Exact number;
    if (fraction_parse(s, text, &number) == NUMBER_OK && !exact_is_boxed(number) &&
        exact_exponent(exact_trim(s, number)) >= 0) {
        *count = exact_to_int64(s, number);
        if (*count >= option->least && *count <= option->most) {
            return true;
        }
    }
    return error_set(error, "'%s' will not do; give a whole number from %" PRId64 " to %" PRId64,
                     SHOWN(text), option->least, option->most);
}

static bool read_choice(const OptionInfo *option, Text text, unsigned *choice, Error *error) {
    Text rest = text_of(option->choices);
    Text name;
    for (*choice = 0; text_next_piece(&rest, ' ', &name); ++*choice) {
        if (text_equal_folded(name, text)) {
            return true;
        }
    }
    return error_set(error, "'%s' is not known; choose one of: %s", SHOWN(text), option->choices);
}

// What a lone number was likely meant as: gravity that pulls down, or the side of a square.
static bool refuse_count(const OptionInfo *option, Text first, size_t count, size_t needed,
                         Error *error) {
    error_set(error, "needs %zu numbers but has %zu; write it as --%s ", needed, count,
              option->name);
    Text size = text_trim(first);
    size = text_skip(size, size.data[0] == '-' || size.data[0] == '+');
    const bool is_bare = count == 1 && size.length > 0 && is_digit(text_end(size)[-1]) &&
                         (is_digit(size.data[0]) || size.data[0] == '.');
    if (is_bare && option->points_down) {
        return error_append(error, "0,-%s to pull down", SHOWN(size));
    }
    if (is_bare && option->takes == TAKES_SIZE) {
        return error_append(error, "%s,%s for a square", SHOWN(size), SHOWN(size));
    }
    return error_append(error, needed == 4   ? "0,0 10,0"
                               : needed == 3 ? "3,4 2.5 for a centre and a radius"
                                             : "3,4");
}

static bool read_points(Scratch *s, const OptionInfo *option, Text first, Words *words,
                        Exact *numbers, Error *error) {
    const size_t needed = option->takes == TAKES_ENDS ? 4 : option->takes == TAKES_CIRCLE ? 3 : 2;
    const InputList circle = {{INPUT_POINT, INPUT_RADIUS}, 2};
    Operands operands = needed == 3 ? operands_for(&circle) : operands_for_points();
    operands.is_typed = true;
    bool ok = operands_add_word(s, &operands, first, error);
    const bool is_lone = ok && operands.count == 1;
    while (ok && operands.count < needed && words->next < words->end &&
           operand_is_numeric(text_of(*words->next))) {
        ok = operands_add_word(s, &operands, text_of(*words->next++), error);
    }
    if (is_lone && operands.straddles) { // the next word is an operand
        return refuse_count(option, first, 1, needed, error);
    }
    ok = ok && (operands.count < needed || operands_finish(&operands, error));
    if (ok && operands.count != needed) {
        return refuse_count(option, first, operands.count, needed, error);
    }
    for (size_t i = 0; ok && i < needed; i++) {
        numbers[i] = operands.values[i];
        ok = check_sign(option->takes, exact_sign(numbers[i]), first, error);
    }
    return ok;
}

static bool check_filled(Text text, Error *error) {
    return text.length > 0 || error_set(error, "the value is empty; is a variable unset?");
}

static bool read_placed_wall(Scratch *s, const OptionInfo *option, Text first, Words *words,
                             WallList *walls, Error *error) {
    Exact numbers[3] = {exact_int(0), exact_int(0), exact_int(0)};
    if (!read_points(s, option, first, words, numbers, error)) {
        return false;
    }
    const WallSource source = {.centre = {numbers[0], numbers[1]},
                               .radius = numbers[2],
                               .kind = option->takes == TAKES_CIRCLE ? WALL_FROM_CIRCLE
                                                                     : WALL_FROM_POINT};
    return wall_check_size(s, "radius", source.radius, error) &&
           wall_list_add(walls, source, error);
}

static bool read_into(Scratch *s, const OptionInfo *option, const char *value, Words *words,
                      void *member, Error *error) {
    const Text text = text_of(value);
    switch (option->takes) {
    case TAKES_TEXT:
    case TAKES_FIELDS:
        *(const char **)member = value;
        return check_filled(text, error);
    case TAKES_FILE:
        return check_filled(text, error) &&
               wall_list_add(member, (WallSource){.kind = WALL_FROM_TEXT, .argument = value},
                             error);
    case TAKES_SPOT:
    case TAKES_CIRCLE:
        return read_placed_wall(s, option, text, words, member, error);
    case TAKES_CHOICE:
        return read_choice(option, text, member, error);
    case TAKES_COUNT:
        return read_count(s, option, text, member, error);
    case TAKES_ANGLE:
        return angle_read(s, text, member, error);
    case TAKES_NUMBER:
    case TAKES_AMOUNT:
    case TAKES_MASS:
        return read_number(s, option->takes, text, member, error);
    case TAKES_TIME:
    case TAKES_INTERVAL:
        return read_time(s, option->takes, text, member, error);
    case TAKES_POINT:
    case TAKES_SIZE:
    case TAKES_ENDS:
        return read_points(s, option, text, words, member, error);
    case TAKES_NOTHING:
        break;
    }
    return true;
}

bool option_read_value(Scratch *s, const OptionInfo *option, const char *value, Words *words,
                       Options *options, Error *error) {
    _Static_assert(sizeof(Format) == sizeof(unsigned) && sizeof(As) == sizeof(unsigned),
                   "choices are stored as unsigned");
    return read_into(s, option, value, words, (char *)options + option->offset, error) ||
           error_prepend(error, "--%s: ", option->name);
}
