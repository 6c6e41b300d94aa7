#include "cli/inputs.h"

#include <unistd.h>

#include "core/number/parse.h"
#include "input/query/operands.h"

// A name such as 2024.csv starts like a number, and is a file only if there is one.
static bool is_file(Scratch *s, const char *word) {
    const Text text = text_of(word);
    if (text_equal(text, TEXT("-"))) {
        return true;
    }
    Operands trial = {.is_typed = true};
    Error ignored;
    if (operand_is_numeric(text) && operands_add_word(s, &trial, text, &ignored)) {
        return false;
    }
    const char *dot = strrchr(word, '.');
    const bool has_extension = dot != NULL && is_letter(dot[1]) && is_letter(dot[2]);
    return access(word, F_OK) == 0 ||
           (!text_contains(text, ',') &&
            (has_extension || (text_contains(text, '/') && !number_starts(text))));
}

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
                return !operand_is_numeric(word) && !text_contains(word, ',') &&
                       error_append(error, ", or name a file that exists");
            }
        } else if (*file != NULL) {
            error_set(error, "'%s' and ", SHOWN(text_of(*file)));
            return error_append(
                error, "'%s' both look like files, and only one can be read; run carom on each",
                SHOWN(word));
        } else {
            *file = *words.next;
        }
    }
    return operands_finish(operands, error);
}

// Names the options that could take the numbers which came after any A and B.
static bool refuse_beside_rows(const Command *command, const InputList *open, size_t count,
                               Error *error) {
    const bool has_ends = input_is_required(open, INPUT_ENDS);
    const size_t spare = has_ends && count > 4 ? count - 4 : count;
    error_set(error, "%zu number%s too few", count, count == 1 ? " is" : "s are");
    add_usage(command, open, error);
    error_append(error, ". If rows are to supply the rest, %s",
                 has_ends ? "only A B can be operands" : "there can be no operands");
    const char *joint = ": fix the input with ";
    for (size_t i = 0; i < open->count; i++) {
        const InputInfo *info = &input_info[open->order[i]];
        if (info->width == spare) {
            error_append(error, "%s%s %s", joint, info->option, info->symbol);
            joint = " or ";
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
        return command_may_mean_two_points(command, options) &&
               error_append(error, "; or, " TWO_POINTS_ADVICE);
    }
    return true;
}

// How a sentence about the count of numbers goes on, when they do not make whole inputs.
static const char *misfit(size_t count, const InputList *takes) {
    const size_t most = input_list_width(takes);
    return count > most ? "s are too many"
           : count == 1 ? " is too few"
           : count == most - 1 && takes->order[takes->count - 1] == INPUT_VELOCITY
               ? "s do not make whole inputs"
               : "s are too few";
}

bool inputs_assign(Scratch *s, const Command *command, Words words, Options *options,
                   Error *error) {
    if (walls_from_stdin(&options->walls) > 1) {
        return error_set(error,
                         "only one --wall can come from standard input; put the others in files");
    }
    const InputList open = command_open_inputs(command, options);
    const InputList takes = input_list_without(&open, command->never_operands);
    Operands operands = operands_for(&takes);
    operands.is_typed = true;
    const char *file = NULL;
    if (!read_operands(s, words, &operands, &file, error)) {
        return operands.straddles && add_usage(command, &takes, error);
    }
    const bool fits = operands_assign(&operands, &takes, &options->query);
    if ((open.required & ~options->query.given) == 0) {
        if (!fits) {
            error_set(error, "%zu number%s", operands.count, misfit(operands.count, &takes));
            return add_usage(command, &takes, error);
        }
        if (file != NULL && command->id == COMMAND_EXPLORE) {
            return error_set(error, "explore reads no file, so '%s' has no use; leave it out",
                             SHOWN(text_of(file)));
        }
        return file == NULL ||
               error_set(error,
                         "'%s' would not be read, since no input is missing; to take P or V from "
                         "it, leave that out, and fix any other input by its option",
                         SHOWN(text_of(file)));
    }
    if (operands.count > 0 && !(operands.count == 4 && input_is_required(&open, INPUT_ENDS))) {
        return refuse_beside_rows(command, &takes, operands.count, error);
    }
    options->missing = input_list_without(&open, options->query.given);
    options->file = file != NULL ? file : options->file;
    return check_rows_can_come(command, options, error);
}
