// Reads the value of an option into its member of Options.
#ifndef CAROM_CLI_OPTION_VALUE_H
#define CAROM_CLI_OPTION_VALUE_H

#include "cli/option_table.h"

// The words of the command line that are yet to be read.
typedef struct {
    char *const *next;
    char *const *end;
} Words;

// An option that needs several numbers takes further words until it has them.
bool option_read_value(Scratch *s, const OptionInfo *option, const char *value, Words *words,
                       Options *options, Error *error);

#endif
