// Parses the options of a command line, by the option table. Options may stand anywhere among the
// other words, and `--` ends them.
#ifndef CAROM_CLI_ARGUMENTS_H
#define CAROM_CLI_ARGUMENTS_H

#include "cli/option_table.h"

// The words of the command line that are yet to be read.
typedef struct {
    char *const *next;
    char *const *end;
} Words;

// Reads every option into *options. The other words (the command, its operands and a file) are
// moved to the front of argv + 1, and *rest is set to them. On failure *error has the first
// mistake, but the whole line has still been read, so that --help counts wherever it stands.
bool arguments_parse(Scratch *s, int argc, char **argv, Options *options, Words *rest,
                     Error *error);

// Whether the word ends as data.csv does, with a dot that two letters follow.
bool has_file_extension(const char *word);

#endif
