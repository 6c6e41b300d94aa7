// The help pages, made from the tables of commands, options and fields.
#ifndef CAROM_CLI_HELP_H
#define CAROM_CLI_HELP_H

#include "commands/commands.h"

void help_overview(Buffer *out);
void help_command(Buffer *out, const Command *command);

#endif
