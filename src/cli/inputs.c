#include "cli/inputs.h"

#include "base/text.h"
#include "core/number/parse.h"
#include "input/query/operands.h"

#include <unistd.h>

static size_t input_width(const InputList *list, Input input) {
    const InputList only = input_list_only(list, input);
    return input_list_width(&only);
}

// Whether a word names a file of rows. A word that reads as plain numbers never does. Any other
// does if the file exists, as 2024-01 may, or if it looks like a path: it has no comma, and has an
// extension or a slash that is not that of a fraction.
static bool is_file(Scratch *s, const char *word) {
    const Text text = text_of(word);
    if (text_equal(text, TEXT("-"))) {
        return true;
    }
    if (operand_is_plain(s, text)) {
        return false;
    }
    const bool is_arithmetic = number_starts(text) || expression_starts(text) || word[0] == '(';
    const bool has_folder = text_contains(text, '/') && !is_arithmetic;
    const bool looks_like_path =
        !text_contains(text, ',') && (has_file_extension(word) || has_folder);
    return access(word, F_OK) == 0 || looks_like_path;
}

// Adds to the message which operands the command takes here, and returns false.
static bool add_usage(const Command *command, const InputList *open, Error *error) {
    error_append(error, "; here carom %s takes ", command->name);
    if (open->count == 0) {
        return error_append(error, "no operands, since options give every input");
    }
    input_list_describe(open, error);
    return false;
}

static bool read_operands(Scratch *s, Words words, Operands *operands, const char **file,
                          Error *error) {
    for (; words.next < words.end; words.next++) {
        const Text word = text_of(*words.next);
        if (!is_file(s, *words.next)) {
            if (!operands_add_word(s, operands, word, error)) {
                if (!operand_is_numeric(word) && !text_contains(word, ',') &&
                    !expression_has_arithmetic(word)) {
                    error_append(error, ", or name a file that exists");
                }
                return false;
            }
        } else if (*file != NULL) {
            error_set(error, "'%s' and ", ESCAPED(text_of(*file)));
            return error_append(
                error, "'%s' both look like files, and only one can be read; run carom on each",
                ESCAPED(word));
        } else {
            *file = *words.next;
        }
    }
    return operands_finish(operands, error);
}

// Refuses operands that give only some of the required inputs. With rows, only A and B can be
// operands, so the message names the options that could take the other numbers.
static bool refuse_partial_operands(const Command *command, const InputList *open, size_t count,
                                    Error *error) {
    const bool has_ends = input_is_required(open, INPUT_ENDS);
    const size_t in_ends = input_width(open, INPUT_ENDS);
    const size_t spare = has_ends && count > in_ends ? count - in_ends : count;
    error_set(error, "%zu number%s too few", count, count == 1 ? " is" : "s are");
    add_usage(command, open, error);
    error_append(error, ". If rows are to supply the rest, %s",
                 has_ends ? "only A B can be operands" : "there can be no operands");
    const char *separator = ": give that input with ";
    for (size_t i = 0; i < open->count; i++) {
        const InputInfo *info = &input_info[open->order[i]];
        if (input_width(open, open->order[i]) == spare) {
            error_append(error, "%s%s %s", separator, info->option, info->symbol);
            separator = " or ";
        }
    }
    return false;
}

static size_t walls_from_stdin(const WallList *walls) {
    size_t count = 0;
    for (size_t i = 0; i < walls->count; i++) {
        const WallSource *source = &walls->sources[i];
        count += source->kind == WALL_FROM_TEXT &&
                 text_is_one_of(text_of(source->argument), "- /dev/stdin /dev/fd/0");
    }
    return count;
}

static bool check_rows_can_come(const Command *command, const Options *options, Error *error) {
    const bool from_stdin = strcmp(options->file, "-") == 0;
    if (from_stdin && walls_from_stdin(&options->walls) > 0) {
        return error_set(
            error, "--wall and the rows cannot both come from standard input; put one in a file");
    }
    if (from_stdin && isatty(STDIN_FILENO)) {
        const InputList required = input_list_required(&options->missing);
        error_set(error, "missing ");
        input_list_describe(&required, error);
        error_append(error, "; give operands such as 3,4, name a file of rows, or pipe rows in");
        if (command_may_mean_two_points(command, options)) {
            error_append(error, "; or, " TWO_POINTS_ADVICE);
        }
        return false;
    }
    return true;
}

// Refuses a count of numbers that does not end where an input does.
static bool refuse_operand_count(const Command *command, const InputList *open, size_t count,
                                 Error *error) {
    const size_t max_count = input_list_width(open);
    if (count > max_count) {
        error_set(error, "%zu numbers are too many", count);
    } else if (count == 1) {
        error_set(error, "1 number is too few");
    } else if (count == max_count - 1 && open->order[open->count - 1] == INPUT_VELOCITY) {
        error_set(error, "%zu numbers leave the last input incomplete", count);
    } else {
        error_set(error, "%zu numbers are too few", count);
    }
    add_usage(command, open, error);
    InputList in_3d = input_list_required(open);
    in_3d.is_3d = true;
    if (!open->is_3d && command->answer_in_3d != NULL && count == input_list_width(&in_3d)) {
        error_append(error, ". If each point has three numbers, add --3d");
    }
    return false;
}

static bool refuse_unread_file(const Command *command, const char *file, Error *error) {
    if (command->id == COMMAND_EXPLORE) {
        return error_set(error, "explore does not read files; leave '%s' out",
                         ESCAPED(text_of(file)));
    }
    return error_set(error,
                     "'%s' would not be read, since no input is missing; leave out the inputs that "
                     "its rows supply, and give the others as options",
                     ESCAPED(text_of(file)));
}

bool inputs_assign(Scratch *s, const Command *command, Words words, Options *options,
                   Error *error) {
    if (walls_from_stdin(&options->walls) > 1) {
        return error_set(error,
                         "only one --wall can come from standard input; put the others in files");
    }
    const InputList open = command_open_inputs(command, options);
    const InputList positional = input_list_without(&open, command->never_operands);
    Operands operands = operands_for(&positional);
    operands.is_command_line = true;
    operands.on_earth = option_given(options, OPTION_EARTH);
    const char *file = NULL;
    if (!read_operands(s, words, &operands, &file, error)) {
        if (operands.splits_point) {
            add_usage(command, &positional, error);
        }
        if (operands.splits_point && option_given(options, OPTION_CIRCLE)) {
            error_append(error, ". --circle is 2D only; in 3D give --sphere");
        }
        return false;
    }

    const bool fits = operands_assign(&operands, &positional, &options->query);
    const bool needs_rows = (open.required & ~options->query.given) != 0;
    if (!needs_rows) {
        if (!fits) {
            return refuse_operand_count(command, &positional, operands.count, error);
        }
        return file == NULL || refuse_unread_file(command, file, error);
    }

    const bool gives_only_ends =
        operands.count == input_width(&open, INPUT_ENDS) && input_is_required(&open, INPUT_ENDS);
    if (operands.count > 0 && !gives_only_ends) {
        return refuse_partial_operands(command, &positional, operands.count, error);
    }
    options->missing = input_list_without(&open, options->query.given);
    if (file != NULL) {
        options->file = file;
    }
    return check_rows_can_come(command, options, error);
}
