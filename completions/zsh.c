#include "generate.h"

static void write_value(const Command *command, const OptionInfo *option) {
    printf(":%s:", option->placeholder);
    if (option->takes == TAKES_CHOICE) {
        printf("(%s)", option->choices);
    } else if (option->takes == TAKES_FIELDS) {
        printf("_values -s , field ");
        write_field_names(command);
    } else {
        printf("%s", option->takes == TAKES_FILE ? "_files" : " ");
    }
}

static void write_option(const Command *command, const OptionInfo *option) {
    const bool has_value = option->takes != TAKES_NOTHING;
    const char *name_end = has_value ? "=" : "";
    const char *star = option_repeats(option) ? "*" : "";
    if (option->letter != '\0' && option_repeats(option)) {
        printf("        '*'{-%c+,--%s=}'[", option->letter, option->name);
    } else if (option->letter != '\0') {
        printf("        '(-%c --%s)'{-%c%s,--%s%s}'[", option->letter, option->name, option->letter,
               has_value ? "+" : "", option->name, name_end);
    } else {
        printf("        '%s--%s%s[", star, option->name, name_end);
    }
    write_escaped(option->help, "[]:\\");
    printf("]");
    if (has_value) {
        write_value(command, option);
    }
    printf("' \\\n");
}

static void write_command(const Command *command) {
    printf("%s)\n    _arguments -s -S \\\n", command->name);
    for (const OptionInfo *option = NULL; (option = next_option(command, option)) != NULL;) {
        write_option(command, option);
    }
    printf("        '*:%s'\n    ;;\n",
           command == &explore_command ? "numbers:()" : "numbers, or a file of rows:_files");
}

void write_zsh(void) {
    printf("#compdef carom\n" GENERATED "\nlocal -a subcommands=(\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        printf("    '%s:", commands[i]->name);
        write_escaped(commands[i]->summary, "\\");
        printf("'\n");
    }
    printf(")\n\n"
           "if (( CURRENT == 2 )); then\n"
           "    if [[ $PREFIX == -* ]]; then\n"
           "        compadd -- --help --version\n"
           "    else\n"
           "        subcommands+=('help:" HELP_SUMMARY "')\n"
           "        _describe command subcommands\n"
           "    fi\n"
           "    return\n"
           "fi\n\n"
           "shift words\n"
           "(( CURRENT-- ))\n"
           "case $words[1] in\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        write_command(commands[i]);
    }
    printf("help)\n"
           "    (( CURRENT == 2 )) && _describe command subcommands\n"
           "    ;;\n"
           "esac\n");
}
