// The first half of this file reads the value of one option, and the second walks the command line.
#include "cli/arguments.h"

#include "base/text.h"

#include "core/number/round.h"
#include "input/geometry/geometry_text.h"
#include "input/query/operands.h"

#include <getopt.h>
#include <inttypes.h>
#include <unistd.h>

static bool check_sign(ArgumentType type, int sign, Text text, Error *error) {
    if (sign <= 0 && (type == ARG_POSITIVE || type == ARG_TIME_STEP || type == ARG_SIZE)) {
        return error_set(error, "'%s' is not positive; give more than 0", ESCAPED(text));
    }
    if (sign < 0 && (type == ARG_NON_NEGATIVE || type == ARG_TIME)) {
        return error_set(error, "'%s' is negative; give 0 or more", ESCAPED(text));
    }
    return true;
}

static bool read_number(Scratch *s, ArgumentType type, Text text, Exact *number, Error *error) {
    return expression_read(s, text_trim(text), text_trim(text), number, error) &&
           check_sign(type, exact_sign(*number), text, error);
}

// A time such as 1/60 is kept as a decimal numerator and denominator, since stepping is faster with
// decimals than with a boxed fraction.
static bool read_time(Scratch *s, ArgumentType type, Text text, Surd *time, Error *error) {
    Exact number;
    if (!read_number(s, type, text, &number, error)) {
        return false;
    }
    *time = surd_fraction(exact_unbox(number).numerator, exact_unbox(number).denominator);
    return true;
}

// Any spelling of a whole number will do, so a million may be written 1e6.
static bool read_integer(Scratch *s, const OptionInfo *option, Text text, int64_t *integer,
                         Error *error) {
    Exact number;
    if (expression_read(s, text, text, &number, error) && !exact_is_boxed(number) &&
        exact_exponent(exact_trim(s, number)) >= 0) {
        *integer = exact_to_int64(s, number);
        if (*integer >= option->min && *integer <= option->max) {
            return true;
        }
    }
    return error_set(error, "'%s' is not valid; give a whole number from %" PRId64 " to %" PRId64,
                     ESCAPED(text), option->min, option->max);
}

static bool read_choice(const OptionInfo *option, Text text, unsigned *choice, Error *error) {
    Text rest = text_of(option->choices);
    Text name;
    for (*choice = 0; text_next_piece(&rest, ' ', &name); ++*choice) {
        if (text_equal_ignore_case(name, text)) {
            return true;
        }
    }
    return error_set(error, "'%s' is not valid; choose one of: %s", ESCAPED(text), option->choices);
}

// The name in a word such as --name=value.
static Text long_name(const char *word) {
    const char *name = word + strspn(word, "-");
    return (Text){name, strcspn(name, "=")};
}

static size_t point_count(const OptionInfo *option) {
    if (option->argument == ARG_PLANE) {
        return 3;
    }
    return option->argument == ARG_TWO_POINTS ? 2 : 1;
}

static bool has_radius(const OptionInfo *option) {
    return option->argument == ARG_WALL_CIRCLE || option->argument == ARG_WALL_SPHERE;
}

// Fails with an example of the right form. A lone number was probably meant as gravity that pulls
// down, or as the side of a square, so the example is then made from it.
static bool refuse_number_count(const OptionInfo *option, Text first, size_t count, size_t needed,
                                bool is_3d, Error *error) {
    error_set(error, "needs %zu numbers but has %zu; write it as --%s ", needed, count,
              option->name);
    Text size = text_trim(first);
    size = text_skip(size, size.data[0] == '-' || size.data[0] == '+');
    const bool is_bare = !is_3d && count == 1 && size.length > 0 && is_digit(text_end(size)[-1]) &&
                         (is_digit(size.data[0]) || size.data[0] == '.');
    if (is_bare && option->points_down) {
        return error_append(error, "0,-%s to pull down", ESCAPED(size));
    }
    if (is_bare && option->argument == ARG_SIZE) {
        return error_append(error, "%s,%s for a square", ESCAPED(size), ESCAPED(size));
    }
    if (option->argument == ARG_PLANE) {
        return error_append(error, "0,0,1 5,0,1 0,5,1, or as an equation such as z=1");
    }
    if (option->argument == ARG_TWO_POINTS) {
        return error_append(error, is_3d ? "0,0,0 10,0,0" : "0,0 10,0");
    }
    return error_append(error, "%s%s", is_3d ? "3,4,5" : "3,4",
                        has_radius(option) ? " 2.5 for a centre and a radius" : "");
}

// Whether an option is among the words, be they read yet or not. Some change how a point is read,
// and options may come in any order.
static bool is_anywhere(const Options *options, Words words, OptionId id) {
    for (; words.next < words.end && strcmp(*words.next, "--") != 0; words.next++) {
        if (strncmp(*words.next, "--", 2) == 0 &&
            text_equal(long_name(*words.next), text_of(option_table[id].name))) {
            return true;
        }
    }
    return option_given(options, id);
}

// A value's first word says whether its points are 3D, unless it has just one number.
static bool has_3d_points(Scratch *s, const OptionInfo *option, Text first, Words words,
                          const Options *options) {
    if (option->argument == ARG_PLANE || has_radius(option)) {
        return option->argument != ARG_WALL_CIRCLE;
    }
    const size_t count = operand_count_numbers(s, first);
    if (count > 1) {
        return count == 3 || count == 3 * point_count(option);
    }
    return is_anywhere(options, words, OPTION_3D) || is_anywhere(options, words, OPTION_PLANE) ||
           is_anywhere(options, words, OPTION_SPHERE);
}

// Reads the option's points, and then any radius into the x of one more. The numbers start in
// `first`, and further words are taken from *words until there are enough.
static bool read_coordinates(Scratch *s, const OptionInfo *option, Text first, Words *words,
                             Options *options, ExactVec3 *points, Error *error) {
    const bool is_3d = has_3d_points(s, option, first, *words, options);
    const size_t width = is_3d ? AXIS_COUNT : AXIS_COUNT_2D;
    const size_t needed = point_count(option) * width + has_radius(option);
    const InputList ball = {{INPUT_POINT, INPUT_RADIUS}, 2, .is_3d = is_3d};
    Operands operands = has_radius(option) ? operands_for(&ball) : operands_for_points(is_3d);
    operands.is_command_line = true;
    operands.on_earth = is_anywhere(options, *words, OPTION_EARTH);
    bool ok = operands_add_word(s, &operands, first, error);
    const bool is_lone = ok && operands.count == 1;
    while (ok && operands.count < needed && words->next < words->end &&
           operand_is_numeric(text_of(*words->next))) {
        ok = operands_add_word(s, &operands, text_of(*words->next++), error);
    }
    if (is_lone && operands.splits_point) { // as in `--gravity 9.8 3,4`, where 3,4 is an operand
        return refuse_number_count(option, first, 1, needed, is_3d, error);
    }
    if (!ok || (operands.count >= needed && !operands_finish(&operands, error))) {
        return false;
    }
    if (operands.count != needed) {
        return refuse_number_count(option, first, operands.count, needed, is_3d, error);
    }
    for (size_t i = 0; i < needed; i++) {
        points[i / width].at[i % width] = operands.values[i];
        if (!check_sign(option->argument, exact_sign(operands.values[i]), first, error)) {
            return false;
        }
    }
    OptionId *witness = is_3d ? &options->first_3d : &options->first_2d;
    if (*witness == OPTION_NONE) {
        *witness = (OptionId)(option - option_table);
    }
    return true;
}

static bool check_not_empty(Text text, Error *error) {
    return text.length > 0 || error_set(error, "the value is empty; is a variable unset?");
}

static bool read_point_or_ball(Scratch *s, const OptionInfo *option, Text first, Words *words,
                               Options *options, Error *error) {
    ExactVec3 numbers[2] = {0};
    if (!read_coordinates(s, option, first, words, options, numbers, error)) {
        return false;
    }
    const WallSource source = {.centre = numbers[0].xy,
                               .z = numbers[0].z,
                               .radius = numbers[1].at[AXIS_X],
                               .kind = has_radius(option) ? WALL_FROM_CIRCLE : WALL_FROM_POINT};
    return wall_check_size(s, "radius", source.radius, error) &&
           wall_list_add(&options->walls, source, error);
}

// Reads the value into the option's member, whose type is the one that the ArgumentType names.
static bool read_value(Scratch *s, const OptionInfo *option, const char *value, Words *words,
                       Options *options, Error *error) {
    _Static_assert(sizeof(Format) == sizeof(unsigned) && sizeof(AsChoice) == sizeof(unsigned),
                   "choices are stored as unsigned");
    const Text text = text_of(value);
    void *member = (char *)options + option->offset;
    switch (option->argument) {
    case ARG_TEXT:
    case ARG_FIELDS:
        *(const char **)member = value;
        return check_not_empty(text, error);
    case ARG_WALL_FILE:
        return check_not_empty(text, error) &&
               wall_list_add(member, (WallSource){.kind = WALL_FROM_TEXT, .argument = value},
                             error);
    case ARG_WALL_POINT:
    case ARG_WALL_CIRCLE:
    case ARG_WALL_SPHERE:
        return read_point_or_ball(s, option, text, words, options, error);
    case ARG_CHOICE:
        return read_choice(option, text, member, error);
    case ARG_INTEGER:
        return read_integer(s, option, text, member, error);
    case ARG_ANGLE:
        return angle_read(s, text, member, error);
    case ARG_NUMBER:
    case ARG_NON_NEGATIVE:
    case ARG_POSITIVE:
        return read_number(s, option->argument, text, member, error);
    case ARG_TIME:
    case ARG_TIME_STEP:
        return read_time(s, option->argument, text, member, error);
    case ARG_POINT:
    case ARG_SIZE:
    case ARG_TWO_POINTS:
    case ARG_PLANE:
        return read_coordinates(s, option, text, words, options, member, error);
    case ARG_NONE:
        break;
    }
    return true;
}

// Left to itself, getopt_long would read -1,0 as options, accept abbreviations, and treat operands
// differently on each libc. So it is given one option word at a time, and the rest is done here.

enum { FIRST_LONG_CODE = 256 }; // for a long option, getopt_long returns this plus its id

// The option table in the form that getopt_long needs.
typedef struct {
    struct option longs[OPTION_COUNT + 1];
    char shorts[2 * OPTION_COUNT + 3];
    const Command *command; // the one that seems meant, for advice; or NULL
} Syntax;

static void syntax_init(Syntax *syntax) {
    *syntax = (Syntax){.shorts = "+:"}; // do not permute, and return ':' for a missing value
    size_t length = strlen(syntax->shorts);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *option = &option_table[id];
        const bool has_value = option->argument != ARG_NONE;
        syntax->longs[id] = (struct option){
            option->name, has_value ? required_argument : no_argument, NULL, FIRST_LONG_CODE + id};
        if (option->letter != '\0') {
            syntax->shorts[length++] = option->letter;
            if (has_value) {
                syntax->shorts[length++] = ':';
            }
        }
    }
}

// Returns OPTION_NONE if no option has that letter.
static OptionId id_of_letter(int letter) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (letter != '\0' && letter == option_table[id].letter) {
            return id;
        }
    }
    return OPTION_NONE;
}

// Returns OPTION_NONE if no option has exactly that name.
static OptionId id_of_name(Text name) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (text_equal(name, text_of(option_table[id].name))) {
            return id;
        }
    }
    return OPTION_NONE;
}

// Returns the first command that a word names, or NULL. Options may come before the command, so the
// advice about a misspelt one has to look ahead.
static const Command *first_command(Words words) {
    for (; words.next < words.end; words.next++) {
        for (size_t i = 0; i < COMMAND_COUNT; i++) {
            if (strcmp(*words.next, commands[i]->name) == 0) {
                return commands[i];
            }
        }
    }
    return NULL;
}

static bool refuse_unknown(const Command *command, const char *word, Error *error) {
    Suggestion suggestion = {.typed = long_name(word)};
    for (OptionId id = 0; id < OPTION_COUNT && suggestion.typed.length > 1; id++) {
        if (command == NULL || option_applies(&option_table[id], command)) {
            suggestion_offer(&suggestion, option_table[id].name);
        }
    }
    error_set(error, "unknown option '%s'; ", ESCAPED(text_of(word)));
    if (suggestion.best != NULL) {
        return error_append(error, "did you mean --%s?", suggestion.best);
    }
    return error_append(error, "'carom help %s' lists them",
                        command != NULL ? command->name : "COMMAND");
}

// Adds the A and B that an option has just given to the list of walls.
static bool keep_line(OptionId id, Text equation, Options *options, Error *error) {
    WallSource line = {
        .kind = WALL_FROM_LINE, .a = options->query.a, .b = options->query.b, .equation = equation};
    if (id != OPTION_LINE) {
        line.extent = id == OPTION_RAY ? EXTENT_RAY : EXTENT_SEGMENT;
    }
    return wall_list_add(&options->walls, line, error);
}

// Takes an equation as --plane, or as --line with the A and B that stand for it. `id` is the option
// that has it, or OPTION_NONE for an operand.
static bool apply_equation(Scratch *s, OptionId id, Text text, Options *options, Error *error) {
    if (!equation_read(s, text, &options->equation, error)) {
        return false;
    }
    const bool is_plane = id == OPTION_PLANE || options->equation.has_z;
    if (is_plane && option_given(options, OPTION_PLANE)) {
        return error_set(error,
                         "'%s' is a second plane, and a wall of several shapes is 2D only; "
                         "keep one. For the distance between parallel planes, give one of them and "
                         "a point of the other",
                         ESCAPED(text));
    }
    options->has_equation_operand = id == OPTION_NONE;
    options->given[is_plane ? OPTION_PLANE : OPTION_LINE] = true;
    options->query.given |= INPUT_BIT(INPUT_ENDS);
    if (is_plane) {
        return true;
    }
    equation_points(s, &options->equation, &options->query.a, &options->query.b);
    return keep_line(OPTION_LINE, text, options, error);
}

static bool apply_option(Scratch *s, OptionId id, const char *value, Words *words, Options *options,
                         Error *error) {
    const OptionInfo *option = &option_table[id];
    const bool is_line = option_list_contains(OPTION_LIST(LINE_OPTIONS), id);
    const bool may_repeat = option->argument == ARG_NONE || option_repeats(option) || is_line;
    if (id == OPTION_PLANE && option_given(options, id)) { // the first may be an operand
        return error_set(error, "two planes are given; keep one");
    }
    if (!may_repeat && option_given(options, id)) {
        return error_set(error, "--%s is given twice; keep one", option->name);
    }
    if (option->gives == INPUT_BIT(INPUT_ENDS) && equation_is_meant(text_of(value))) {
        if (id != OPTION_LINE && id != OPTION_PLANE) {
            return error_set(error,
                             "--%s needs two points, since an equation has no ends; write "
                             "--%s 0,0 10,0, or use --line",
                             option->name, option->name);
        }
        return apply_equation(s, id, text_of(value), options, error) ||
               error_prepend(error, "--%s: ", option->name);
    }
    options->given[id] = true;
    options->query.given |= option->gives;
    if (option->argument != ARG_NONE && !read_value(s, option, value, words, options, error)) {
        if (option_list_contains(OPTION_LIST(OPTION_WITHIN, OPTION_RADIUS, OPTION_TOLERANCE), id) &&
            is_anywhere(options, *words, OPTION_EARTH)) {
            error_append(error, ". With --earth, %s is in metres", option->placeholder);
        }
        return error_prepend(error, "--%s: ", option->name);
    }
    return !is_line || keep_line(id, TEXT(""), options, error);
}

// Reads the option word that is next, which may be a cluster such as -sj, and its value.
static bool read_option_word(Scratch *s, const Syntax *syntax, Words *words, Options *options,
                             Error *error) {
    char *const *view = words->next - 1; // getopt_long skips the first word
    const char *word = *words->next;
    const bool is_long = word[1] == '-';
    const OptionId named = id_of_name(long_name(word));
    const bool is_bad_long = is_long && (named == OPTION_NONE || word[2] == '-');
    const bool lacks_a_dash = !is_long && named != OPTION_NONE && strlen(word) > 3; // as in -json
    if (is_bad_long || lacks_a_dash) {
        return refuse_unknown(syntax->command, word, error);
    }
    optind = 0; // makes getopt_long start afresh
    opterr = 0;
    do {
        const int code =
            getopt_long((int)(words->end - view), view, syntax->shorts, syntax->longs, NULL);
        const int letter = code == ':' ? optopt : code;
        const OptionId id = is_long ? named : id_of_letter(letter);
        if (id == OPTION_NONE) {
            return refuse_unknown(syntax->command, word, error);
        }
        if (code == ':') {
            return error_set(error, "--%s needs a value: --%s %s", option_table[id].name,
                             option_table[id].name, option_table[id].placeholder);
        }
        if (code == '?') {
            return error_set(error, "--%s takes no value; write it alone", option_table[id].name);
        }
        words->next = view + optind;
        options->wants_short_help |= id == OPTION_HELP && !is_long;
        if (!apply_option(s, id, optarg, words, options, error)) {
            return false;
        }
    } while (optind == 1); // until the cluster is used up
    return true;
}

// A negative number is an operand, as are -sqrt(2) and -x+y=0. So are -inf and -nan, which are then
// refused as numbers.
static bool is_option_word(const char *word) {
    if (word[0] != '-' || !is_letter(word[1])) {
        return word[0] == '-' && word[1] == '-';
    }
    const Text text = text_of(word);
    const bool is_equation = equation_is_meant(text) && id_of_letter(word[1]) == OPTION_NONE;
    return !is_equation && !expression_starts(text) && !text_is_one_of(text, "-inf -infinity -nan");
}

bool has_file_extension(const char *word) {
    const char *dot = strrchr(word, '.');
    return dot != NULL && is_letter(dot[1]) && is_letter(dot[2]);
}

// An operand that is an equation stands for --line or --plane, unless it names a file or looks like
// a path.
static bool is_equation_operand(const char *word) {
    const Text text = text_of(word);
    return equation_is_meant(text) && !has_file_extension(word) && access(word, F_OK) != 0;
}

bool arguments_parse(Scratch *s, int argc, char **argv, Options *options, Words *rest,
                     Error *error) {
    Syntax syntax;
    syntax_init(&syntax);
    Words words = {argv + 1, argv + argc};
    syntax.command = first_command(words);
    char **kept = argv + 1;
    bool ok = true;
    bool has_seen_dashes = false;
    while (words.next < words.end) {
        char *const *at = words.next;
        Error later; // only the first mistake is reported
        if (!has_seen_dashes && strcmp(*at, "--") == 0) {
            has_seen_dashes = true;
        } else if (has_seen_dashes || !is_option_word(*at)) {
            if (!is_equation_operand(*at)) {
                *kept++ = *at;
            } else if (ok) {
                ok = apply_equation(s, OPTION_NONE, text_of(*at), options, error);
            }
        } else if (!read_option_word(s, &syntax, &words, options, ok ? error : &later)) {
            ok = false;
            if (at + 1 < words.end && text_is_one_of(text_of(at[1]), "-h --help")) {
                words.next = at; // it was a request for help, and not this option's value
            }
        }
        if (words.next == at) {
            words.next++;
        }
    }
    *rest = (Words){argv + 1, kept};
    return ok;
}
