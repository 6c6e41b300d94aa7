// What a job needs for a join, with --nearest or --within, and the note that suggests one.
#ifndef CAROM_COMMANDS_JOIN_H
#define CAROM_COMMANDS_JOIN_H

#include "commands/job/command.h"

// Indexes the features of the job's wall, which must be ready for queries.
bool join_prepare(Scratch *s, Job *job, Error *error);

// Whether a row may have so many records that a batch of the usual size would be too large to wait
// for its turn.
bool join_may_be_long(const Job *job);

// Returns the start of a feature that is not empty. A match takes its labels from there.
WallLocation join_feature_start(const Wall *wall, uint32_t feature);

// The label of the nearest boundary is easily mistaken for that of the polygon that holds P. A job
// that prints it watches for a row where the two differ, and gives a note after the last row.

// Returns whether the job is one of those.
bool label_may_mislead(const Job *job, const Printer *printer);

// Each checks a query whose label is printed. They are for a job that has a `misleading_row`.
void label_check_in_plane(const Job *job, const Nearest *nearest, const RecordWriter *writer);
void label_check_on_earth(const Job *job, const GeoNearest *nearest, const RecordWriter *writer);

// Gives the note, if any row called for it.
void label_note(const Job *job);

#endif
