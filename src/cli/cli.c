#include "cli/cli.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/conflicts.h"
#include "cli/dimension.h"
#include "cli/help.h"
#include "cli/inputs.h"
#include "commands/execute.h"
#include "commands/pairs.h"

#include <stdlib.h>

// Returns NULL, with advice in *error, if there is no such command.
static const Command *find_command(const char *name, Error *error) {
    Suggestion suggestion = {.typed = text_of(name)};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        suggestion_offer(&suggestion, commands[i]->name);
    }
    suggestion_offer(&suggestion, "help");
    error_set(error, "unknown command '%s'; ", ESCAPED(text_of(name)));
    if (suggestion.best != NULL) {
        error_append(error, "did you mean %s?", suggestion.best);
    } else {
        error_append(error, "'carom help' lists them");
    }
    return NULL;
}

static bool is_next(const Words *words, const char *word) {
    return words->next < words->end && strcmp(*words->next, word) == 0;
}

// Prints the page of the command that the words name, or the overview if they name none.
static ExitStatus show_help(Words words, bool is_short) {
    Error error;
    Buffer page = {0};
    while (is_next(&words, "help")) {
        words.next++;
    }
    if (words.next == words.end) {
        help_overview(&page);
    } else {
        const Command *command = find_command(*words.next, &error);
        if (command == NULL) {
            return console_fail(&error);
        }
        help_command(&page, command, is_short);
    }
    const bool ok = console_flush(&page, &error);
    buffer_free(&page);
    return ok ? EXIT_DONE : console_fail(&error);
}

// A bare `carom` prints the overview on standard error, and fails.
static ExitStatus refuse_with_help(void) {
    Buffer page = {0};
    help_overview(&page);
    console_write_stderr(buffer_text(&page));
    buffer_free(&page);
    return EXIT_ERROR;
}

static ExitStatus dispatch(Scratch *s, int argc, char **argv, Options *options) {
    if (argc <= 1) {
        return refuse_with_help();
    }
    Words words;
    Error error;
    const bool parsed = arguments_parse(s, argc, argv, options, &words, &error);
    // --help and --version outrank any mistake in the other options.
    if (option_given(options, OPTION_HELP) || (parsed && is_next(&words, "help"))) {
        return show_help(words, options->wants_short_help);
    }
    if (option_given(options, OPTION_VERSION)) {
        return console_write(TEXT("carom " CAROM_VERSION "\n"), &error) ? EXIT_DONE
                                                                        : console_fail(&error);
    }
    if (!parsed) {
        return console_fail(&error);
    }
    if (words.next == words.end) {
        console_note("no command is given; try 'carom distance 0,0 4,3 1,2', or 'carom help'");
        return EXIT_ERROR;
    }
    const Command *command = find_command(*words.next++, &error);
    if (command == NULL || !dimension_settle(s, command, words, options, &error) ||
        !conflicts_check_options(command, options, &error)) {
        return console_fail(&error);
    }
    if (option_given(options, OPTION_PAIRS)) {
        command = &pairs_command;
    } else if (option_given(options, OPTION_FROM_PREVIOUS)) {
        command = &track_command;
    }
    if (!inputs_assign(s, command, words, options, &error) ||
        !conflicts_check_rows(options, &error)) {
        return console_fail(&error);
    }
    return command->id == COMMAND_EXPLORE ? explore_run(s, options)
                                          : command_execute(s, command, options);
}

ExitStatus cli_run(int argc, char **argv) {
    Error error;
    Scratch scratch = scratch_over(memory_resize(NULL, SCRATCH_LIMBS, sizeof(Limb)), SCRATCH_LIMBS);
    if (scratch.limbs == NULL) {
        error_no_memory(&error);
        return console_fail(&error);
    }
    Options options = options_defaults();
    const ExitStatus status = dispatch(&scratch, argc, argv, &options);
    wall_list_free(&options.walls);
    free(scratch.limbs);
    if (status != EXIT_ERROR && !console_close(&error)) {
        return console_fail(&error);
    }
    return status;
}
