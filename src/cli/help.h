// The help pages, made from the tables of commands, options and fields.
#ifndef CAROM_CLI_HELP_H
#define CAROM_CLI_HELP_H

#include "commands/commands.h"

// Adds the page of `carom help` to *out.
void help_overview(Buffer *out);

// Adds the page of `carom help COMMAND`.
// The short page has only the examples and the common options, and fits in 30 lines.
void help_command(Buffer *out, const Command *command, bool is_short);

#endif
