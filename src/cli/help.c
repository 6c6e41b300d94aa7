#include "cli/help.h"

#include "cli/option_table.h"
#include "commands/job/layout.h"

// Descriptions start after this many characters.
enum { DESCRIPTION_COLUMN = 28 };

// Adds the first `count` examples of a transcript.
static void add_examples(Buffer *out, const char *examples, size_t count) {
    Text rest = text_of(examples);
    for (Text line; text_next_piece(&rest, '\n', &line) && line.length > 0;) {
        if (line.data[0] == '$' && count-- == 0) {
            return;
        }
        buffer_printf(out, "  %.*s\n", (int)line.length, line.data);
    }
}

// The operands, as in "A B P [R [V]]". The Error serves only as a string.
static Error synopsis_of(const Command *command) {
    const InputList operands = input_list_without(&command->inputs, command->never_operands);
    Error synopsis = {{0}};
    input_list_describe(&operands, &synopsis);
    return synopsis;
}

// Pads the line that began at `start` out to the descriptions, with at least one space.
static void pad(Buffer *out, size_t start) {
    do {
        buffer_add_char(out, ' ');
    } while (out->length - start < DESCRIPTION_COLUMN && !out->failed);
}

void help_overview(Buffer *out) {
    buffer_add_string(out, "carom: exact answers about walls and the things that hit them\n");
    buffer_add_string(out, "\nExamples:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        add_examples(out, commands[i]->examples, 1);
    }
    buffer_add_string(out, "\nCommands:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const size_t start = out->length;
        buffer_printf(out, "  %s %s", commands[i]->name, synopsis_of(commands[i]).message);
        pad(out, start);
        buffer_printf(out, "%s\n", commands[i]->summary);
    }
    buffer_add_string(
        out, "  COMMAND -h                its common options; --help lists them all\n"
             "\n"
             "A point is 3,4 or 3 4, and a number means exactly what was typed. Inputs that\n"
             "are left out are read from rows (CSV, TSV, spaces or JSON) in a file or a pipe.\n"
             "Examples by task: man carom-examples. The manual: man carom\n");
}

static void add_option(Buffer *out, const OptionInfo *option) {
    const size_t start = out->length;
    if (option->letter != '\0') {
        buffer_printf(out, "  -%c, --%s", option->letter, option->name);
    } else {
        buffer_printf(out, "      --%s", option->name);
    }
    if (option->placeholder != NULL) {
        buffer_printf(out, " %s", option->placeholder);
    }
    pad(out, start);
    buffer_printf(out, "%s\n", option->help);
    if (option->choices != NULL) {
        buffer_printf(out, "          (%s)\n", option->choices);
    }
}

static bool is_common(const Command *command, OptionId id) {
    return command->common_options != NULL && option_list_contains(command->common_options, id);
}

static void add_common_options(Buffer *out, const Command *command) {
    buffer_add_string(out, "\nCommon options:\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (is_common(command, id)) {
            add_option(out, &option_table[id]);
        }
    }
}

// These go under the headings of the table. A heading waits for the first of its options that is
// listed, so an empty group has none.
static void add_other_options(Buffer *out, const Command *command) {
    const char *heading = NULL;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *option = &option_table[id];
        if (option->heading != NULL) {
            heading = option->heading;
        }
        if (!option_applies(option, command) || is_common(command, id)) {
            continue;
        }
        if (heading != NULL) {
            buffer_printf(out, "\n%s:\n", heading);
            heading = NULL;
        }
        add_option(out, option);
    }
}

static void add_fields(Buffer *out, const Command *command) {
    buffer_add_string(out, "\nFields:\n");
    for (size_t i = 0; i < command->field_count; i++) {
        const Field *field = &command->fields[i].plane;
        const size_t start = out->length;
        buffer_printf(out, "  %s", field->name);
        pad(out, start);
        buffer_add_string(out, field->meaning);
        const unsigned needs = field->needs & ~(unsigned)ALWAYS_IN_2D;
        if (needs != 0) {
            buffer_printf(out, " (%s)", layout_describe_needs(needs));
        }
        buffer_add_char(out, '\n');
    }
}

static void add_usage(Buffer *out, const Command *command) {
    static const char *const meanings[INPUT_COUNT] = {[INPUT_ENDS] = "a line, or its equation",
                                                      [INPUT_POINT] = "a point",
                                                      [INPUT_RADIUS] = "a radius",
                                                      [INPUT_VELOCITY] = "a velocity",
                                                      [INPUT_NORMAL] = "a normal",
                                                      [INPUT_TARGET] = "a target"};
    const InputList operands = input_list_without(&command->inputs, command->never_operands);
    buffer_printf(out, "Usage: carom %s [OPTIONS] %s%s\n", command->name,
                  synopsis_of(command).message, command->answer != NULL ? " [FILE]" : "");
    for (size_t i = 0; i < operands.count; i++) {
        const Input input = operands.order[i];
        buffer_printf(out, "%s%s: %s", i > 0 ? "; " : "", input_info[input].symbol,
                      meanings[input]);
    }
}

// The fields that are printed for a query of the plane with every operand, and no options.
static void add_default_fields(Buffer *out, const Command *command) {
    const Options options = options_defaults();
    Job job = {command, &options, ALWAYS_IN_2D | HAS_VELOCITY | HAS_NO_SWEEP};
    Printer printer = {0};
    Error error;
    out->failed |=
        !layout_list_fields(&job, &error) || !layout_choose_fields(&job, &printer, &error);
    buffer_add_string(out, "It prints:");
    for (size_t i = 0; i < printer.field_count; i++) {
        buffer_printf(out, " %s", printer.fields[i]->name);
    }
}

void help_command(Buffer *out, const Command *command, bool is_short) {
    buffer_printf(out, "carom %s: %s\n", command->name, command->summary);
    add_usage(out, command);
    if (command->answer == NULL) {
        buffer_add_string(out, ".\nThe keys are shown on the screen.\n");
        add_other_options(out, command);
        buffer_printf(out, "\nThe manual: man carom-%s\n", command->name);
        return;
    }
    buffer_add_string(out, ".\nRows of FILE or stdin give the rest. ");
    add_default_fields(out, command);
    buffer_add_string(out, "\n\nExamples:\n");
    add_examples(out, command->examples, SIZE_MAX);
    add_common_options(out, command);
    if (is_short) {
        buffer_printf(out, "\nMore: carom %s --help, man carom-%s, man carom-examples\n",
                      command->name, command->name);
        return;
    }
    add_other_options(out, command);
    add_fields(out, command);
    buffer_printf(out, "\nThe manual: man carom-%s. Examples by task: man carom-examples\n",
                  command->name);
}
