// From the words of a command line to an exit status.
#ifndef CAROM_CLI_CLI_H
#define CAROM_CLI_CLI_H

#include "base/console.h"

#define CAROM_VERSION "1.1.0"

ExitStatus cli_run(int argc, char **argv);

#endif
