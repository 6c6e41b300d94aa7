// Every subcommand.
#ifndef CAROM_COMMANDS_COMMANDS_H
#define CAROM_COMMANDS_COMMANDS_H

#include "commands/job/command.h"

extern const Command distance_command, contact_command, reflect_command, bounce_box_command,
    explore_command;
extern const Command *const commands[COMMAND_COUNT];

#endif
