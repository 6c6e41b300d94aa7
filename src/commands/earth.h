// distance and contact with --earth.
#ifndef CAROM_COMMANDS_EARTH_H
#define CAROM_COMMANDS_EARTH_H

#include "commands/job/command.h"

// The same command, with the same fields, answering in metres on the Earth.
Command command_on_earth(const Command *planar);

#endif
