// Walks the command line: the options are read, and the other words set aside.
#ifndef CAROM_CLI_ARGUMENTS_H
#define CAROM_CLI_ARGUMENTS_H

#include "cli/option_value.h"

// Moves the words that are not options to the front of argv + 1, and leaves them in *rest.
bool arguments_parse(Scratch *s, int argc, char **argv, Options *options, Words *rest,
                     Error *error);

#endif
