// carom explore, which takes the place of a job.
#ifndef CAROM_COMMANDS_EXPLORE_H
#define CAROM_COMMANDS_EXPLORE_H

#include "base/console.h"
#include "commands/job/options.h"

// Reports its own errors.
ExitStatus explore_run(Scratch *s, const Options *options);

#endif
