// Decides whether a command line is about two dimensions or three, and refuses in three what has
// only been built for two.
#ifndef CAROM_CLI_DIMENSION_H
#define CAROM_CLI_DIMENSION_H

#include "cli/arguments.h"

// Sets options->is_3d. It also reduces each way of giving a plane to --plane with an equation, and
// --to with --normal in two dimensions to --line. The words are the operands.
bool dimension_settle(Scratch *s, const Command *command, Words words, Options *options,
                      Error *error);

#endif
