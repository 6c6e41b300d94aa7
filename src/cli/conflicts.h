// Refuses options that cannot apply, so that none is silently ignored.
#ifndef CAROM_CLI_CONFLICTS_H
#define CAROM_CLI_CONFLICTS_H

#include "cli/option_table.h"

// Against the command and each other. Also folds --json into the format.
bool conflicts_check_options(const Command *command, Options *options, Error *error);

// Against there being no rows, once that is known.
bool conflicts_check_rows(const Options *options, Error *error);

#endif
