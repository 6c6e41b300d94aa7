// Gives the operands to the inputs that options left open, and works out what rows must supply.
#ifndef CAROM_CLI_INPUTS_H
#define CAROM_CLI_INPUTS_H

#include "cli/option_value.h"

// Fills in the options' query, missing inputs and file.
bool inputs_assign(Scratch *s, const Command *command, Words words, Options *options, Error *error);

#endif
