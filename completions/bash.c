// The script needs only bash 3.2, and not the bash-completion package.
#include "generate.h"

static void write_command(const Command *command) {
    printf("        %s)\n            options='", command->name);
    const char *joint = "";
    for (const OptionInfo *option = NULL; (option = next_option(command, option)) != NULL;) {
        printf("%s--%s", joint, option->name);
        joint = " ";
    }
    printf("'\n            fields='");
    write_field_names(command);
    printf("'\n            ;;\n");
}

static void write_value(const OptionInfo *option) {
    printf("    --%s", option->name);
    if (option->letter != '\0') {
        printf(" | -%c", option->letter);
    }
    if (option->takes == TAKES_CHOICE) {
        printf(") words='%s' ;;\n", option->choices);
    } else if (option->takes == TAKES_FIELDS) {
        printf(") words=$fields listed=${current%%\"${current##*,}\"} ;;\n");
    } else {
        printf(") %s;;\n", option->takes == TAKES_FILE ? "files=yes " : "");
    }
}

void write_bash(void) {
    printf("# shellcheck shell=bash\n" GENERATED "\n"
           "_carom() {\n"
           "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
           "    local command='' options='--help --version' fields='' words='' listed='' files=''\n"
           "    local word commands='");
    write_command_names();
    printf("'\n\n"
           "    # Bash splits --format=csv into three words.\n"
           "    if [[ $current == = ]]; then\n"
           "        current=''\n"
           "    elif [[ $previous == = ]]; then\n"
           "        previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    fi\n\n"
           "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
           "        case $word in\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        write_command(commands[i]);
    }
    printf("        help) ;;\n"
           "        *) continue ;;\n"
           "        esac\n"
           "        command=$word\n"
           "        break\n"
           "    done\n\n"
           "    case $previous in\n");
    for (const OptionInfo *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (option->takes != TAKES_NOTHING) {
            write_value(option);
        }
    }
    printf("    help) words=$commands ;;\n"
           "    *)\n"
           "        if [[ $current == -* ]]; then\n"
           "            words=$options\n"
           "        elif [[ -z $command ]]; then\n"
           "            words=\"$commands help\"\n"
           "        elif [[ $command != help && $command != explore ]]; then\n"
           "            files=yes\n"
           "        fi\n"
           "        ;;\n"
           "    esac\n\n"
           "    COMPREPLY=()\n"
           "    if [[ -n $files ]]; then\n"
           "        # With no reply, bash completes a file name itself. Bash 3 has no compopt.\n"
           "        compopt -o default 2>/dev/null && return\n"
           "        while IFS= read -r word; do\n"
           "            COMPREPLY+=(\"$word\")\n"
           "        done < <(compgen -f -- \"$current\")\n"
           "    fi\n"
           "    for word in $words; do\n"
           "        if [[ $listed$word == \"$current\"* && ,$listed != *,$word,* ]]; then\n"
           "            COMPREPLY+=(\"$listed$word\")\n"
           "        fi\n"
           "    done\n"
           "}\n\n"
           "complete -F _carom carom\n");
}
