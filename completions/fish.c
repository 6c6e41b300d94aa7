#include "generate.h"

static void write_description(const char *text) {
    printf(" -d '");
    write_escaped(text, "\\");
    printf("'\n");
}

static void write_option(const Command *command, const OptionInfo *option) {
    printf("complete -c carom -n '__fish_seen_subcommand_from %s' -l %s", command->name,
           option->name);
    if (option->letter != '\0') {
        printf(" -s %c", option->letter);
    }
    if (option->takes == TAKES_CHOICE) {
        printf(" -x -a '%s'", option->choices);
    } else if (option->takes == TAKES_FIELDS) {
        printf(" -x -a '(__carom_list ");
        write_field_names(command);
        printf(")'");
    } else if (option->takes != TAKES_NOTHING) {
        printf(" %s", option->takes == TAKES_FILE ? "-r -F" : "-x");
    }
    write_description(option->help);
}

static void write_command(const Command *command) {
    printf("\ncomplete -c carom -n __carom_needs_command -a %s", command->name);
    write_description(command->summary);
    for (const OptionInfo *option = NULL; (option = next_option(command, option)) != NULL;) {
        write_option(command, option);
    }
}

void write_fish(void) {
    printf(GENERATED "\nfunction __carom_needs_command\n    not __fish_seen_subcommand_from");
    write_command_names();
    printf("\nend\n\n"
           "# Offers each argument as the next item of a comma-separated list.\n"
           "function __carom_list\n"
           "    set -l listed (commandline -ct | string replace -r -- '^(--[^=]*=|-\\w)' '' |\n"
           "        string replace -r -- '[^,]*$' '')\n"
           "    for item in $argv\n"
           "        contains -- $item (string split -- , \"$listed\"); or echo \"$listed$item\"\n"
           "    end\n"
           "end\n\n"
           "complete -c carom -n '__carom_needs_command; or __fish_seen_subcommand_from help "
           "explore' -f\n"
           "complete -c carom -n __carom_needs_command -l help -s h -d 'show help'\n"
           "complete -c carom -n __carom_needs_command -l version -d 'show the version'\n"
           "complete -c carom -n '__carom_needs_command; and not __fish_seen_subcommand_from help'"
           " -a help");
    write_description(HELP_SUMMARY);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        write_command(commands[i]);
    }
}
