// The subcommands. Each is defined in the file of its name, with its table of fields.
#ifndef CAROM_COMMANDS_COMMANDS_H
#define CAROM_COMMANDS_COMMANDS_H

#include "base/console.h"
#include "commands/job/command.h"

extern const Command distance_command, contact_command, reflect_command, bounce_box_command,
    aim_command, explore_command;

// All of them, indexed by CommandId.
extern const Command *const commands[COMMAND_COUNT];

// Runs `carom explore`, which is interactive and so has no job. It reports its own errors.
ExitStatus explore_run(Scratch *s, const Options *options);

#endif
