// The distance and the bearing from one point to another: `distance --pairs`, where a
// row holds both points, and `distance --from-previous`, where the rows make a track.
#ifndef CAROM_COMMANDS_PAIRS_H
#define CAROM_COMMANDS_PAIRS_H

#include "commands/job/command.h"

// These stand in for distance_command, since they have other inputs and fields.
extern const Command pairs_command, track_command;

// For a table that failed to open: if its names would suit --pairs, or --from-previous in place of
// that, adds this advice to the error. Returns false.
bool pairs_suggest(const Job *job, const Table *table, Error *error);

// Gives the job its track, once the rows are open. Fails if they have no column for --group.
bool track_open(Job *job, const Table *table, Error *error);

// The track may be NULL.
void track_free(TrackState *track);

#endif
