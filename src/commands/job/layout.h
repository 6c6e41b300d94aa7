// Turns the output options into a Printer: which fields are written, and in what form.
#ifndef CAROM_COMMANDS_JOB_LAYOUT_H
#define CAROM_COMMANDS_JOB_LAYOUT_H

#include "commands/job/command.h"

// Fills in the job's fields from its labels and its command's table, for the plane or for the
// Earth. Fails only if memory runs out.
bool layout_list_fields(Job *job, Error *error);

// Points the printer at those of the job's fields that --fields names, or at the defaults. Fails
// for a name that is unknown, or that does not apply to the job.
bool layout_choose_fields(const Job *job, Printer *printer, Error *error);

// Sets the printer's dialect, header and filter. `table` is NULL if there are no rows. Fails if
// --append or --filter cannot repeat the rows in the form that is asked for.
bool layout_choose_style(const Options *options, const Table *table, Printer *printer,
                         Error *error);

// Says when a field applies, as in "with --wall". `needs` has at least one JobFlag.
const char *layout_describe_needs(unsigned needs);

#endif
