#include "cli/help.h"

#include "cli/option_table.h"
#include "commands/job/layout.h"

// Descriptions start after this many characters.
enum { DESCRIPTION_COLUMN = 28 };

static void add_examples(Buffer *out, const char *examples) {
    Text rest = text_of(examples);
    if (rest.length > 0) {
        buffer_add_string(out, "\nExamples:\n");
    }
    for (Text line; text_next_piece(&rest, '\n', &line) && line.length > 0;) {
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
    add_examples(out, "$ carom distance 0,0 2.1,1.2 0.7,0.4\n"
                      "0\n"
                      "$ carom contact 400,320 240,80 480,80 50\n"
                      "clear 149.6920706410825\n"
                      "$ carom reflect 2,-3 1,0\n"
                      "-2 -3\n"
                      "$ printf '3,4\\n5,-1\\n' | carom distance --signed 0,0 1,0\n"
                      "4\n"
                      "-1\n");
    buffer_add_string(out, "\nCommands:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const size_t start = out->length;
        buffer_printf(out, "  %s %s", commands[i]->name, synopsis_of(commands[i]).message);
        pad(out, start);
        buffer_printf(out, "%s\n", commands[i]->summary);
    }
    buffer_add_string(
        out, "  help [COMMAND]            the options and fields of a command\n"
             "\n"
             "A point is 3,4 or 3 4, and a number means exactly what was typed. Inputs that\n"
             "are left out are read from rows (CSV, TSV, spaces or JSON) in a file or a pipe.\n"
             "The manual: man carom\n");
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

// The common options come first, and then the others under the headings of the table. A heading
// waits for the first of its options that is listed, so an empty group has none.
static void add_options(Buffer *out, const Command *command) {
    if (command->common_options != NULL) {
        buffer_add_string(out, "\nCommon options:\n");
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (is_common(command, id)) {
            add_option(out, &option_table[id]);
        }
    }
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

void help_command(Buffer *out, const Command *command) {
    buffer_printf(out, "carom %s: %s\n", command->name, command->summary);
    add_examples(out, command->examples);
    buffer_printf(out, "\nUsage: carom %s [OPTIONS] %s", command->name,
                  synopsis_of(command).message);
    if (command->answer != NULL) {
        buffer_add_string(out, " [FILE]\nInputs that are left out are read from the rows of FILE "
                               "or standard input.\n");
        add_options(out, command);
        add_fields(out, command);
    } else {
        buffer_add_string(out, "\nThe keys are shown on the screen.\n");
        add_options(out, command);
    }
    buffer_printf(out, "\nThe manual: man carom-%s\n", command->name);
}
