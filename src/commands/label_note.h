// The label of the nearest boundary is easily mistaken for that of the polygon that holds P. A job
// that prints it watches for a row where the two differ, and gives a note after the last row.
#ifndef CAROM_COMMANDS_LABEL_NOTE_H
#define CAROM_COMMANDS_LABEL_NOTE_H

#include "commands/job/command.h"

// Returns whether the job is one of those.
bool label_may_mislead(const Job *job, const Printer *printer);

// Each checks a query whose label is printed. They are for a job that has a `misleading_row`.
void label_check_in_plane(const Job *job, const Nearest *nearest, const RecordWriter *writer);
void label_check_on_earth(const Job *job, const GeoNearest *nearest, const RecordWriter *writer);

// Gives the note, if any row called for it.
void label_note(const Job *job);

#endif
