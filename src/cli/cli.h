// The whole program: parses a command line, and runs its command or prints help.
#ifndef CAROM_CLI_CLI_H
#define CAROM_CLI_CLI_H

#include "base/console.h"

#define CAROM_VERSION "1.2.0"

// Reports its own errors, and closes standard output after a success. It may reorder argv.
ExitStatus cli_run(int argc, char **argv);

#endif
