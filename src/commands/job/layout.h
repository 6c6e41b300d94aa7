// Turns the output options into a printer: which fields, and in what form.
#ifndef CAROM_COMMANDS_JOB_LAYOUT_H
#define CAROM_COMMANDS_JOB_LAYOUT_H

#include "commands/job/command.h"

// Looks up the names in --fields, or the defaults. Fails for one that does not apply to the job.
bool layout_choose_fields(const Job *job, Printer *printer, Error *error);

// `table` is NULL when there are no rows.
bool layout_choose_style(const Options *options, const Table *table, Printer *printer,
                         Error *error);

// When a field with these needs applies, such as "with --wall".
const char *layout_condition(unsigned needs);

#endif
