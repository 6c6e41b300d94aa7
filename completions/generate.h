// Writes the shell completions from the tables of options and commands, to standard output.
#ifndef CAROM_COMPLETIONS_GENERATE_H
#define CAROM_COMPLETIONS_GENERATE_H

#include <stdio.h>

#include "cli/option_table.h"

#define GENERATED                                                                                  \
    "# Written by `make completions`. Edit the option table or the generator instead.\n"
#define HELP_SUMMARY "the options and fields of a command"

void write_bash(void);
void write_zsh(void);
void write_fish(void);

// The command's first option if `option` is NULL, else the one after it. NULL after the last.
const OptionInfo *next_option(const Command *command, const OptionInfo *option);

// Each name follows a space.
void write_command_names(void);

// Separated by spaces.
void write_field_names(const Command *command);

// For the inside of single quotes. A backslash goes before each character that is `special`.
void write_escaped(const char *text, const char *special);

#endif
