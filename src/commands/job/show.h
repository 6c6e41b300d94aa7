// What becomes of a result in place of its record: its working, a picture of it alone, or a
// sample in a picture of many rows.
#ifndef CAROM_COMMANDS_JOB_SHOW_H
#define CAROM_COMMANDS_JOB_SHOW_H

#include "commands/job/command.h"
#include "core/collide/sweep.h"

bool show_nearest(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error);
bool show_contact(const Job *job, const Contact *contact, bool has_velocity, RecordWriter *writer,
                  Error *error);
bool show_sweep(const Job *job, const Sweep *sweep, RecordWriter *writer, Error *error);
bool show_reflection(const Job *job, const Reflection *reflection, RecordWriter *writer,
                     Error *error);

#endif
