// Runs a command from start to finish: loads its wall, opens its rows, and streams the answers.
#ifndef CAROM_COMMANDS_EXECUTE_H
#define CAROM_COMMANDS_EXECUTE_H

#include "base/console.h"
#include "commands/job/command.h"

// Reports its own errors. `s` holds the options' long numbers.
ExitStatus command_execute(Scratch *s, const Command *command, const Options *options);

#endif
