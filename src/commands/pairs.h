// The way from one point to another, with its length and its bearing: `distance --pairs`, where a
// row holds both points, and `distance --from-previous`, where the rows make a track.
#ifndef CAROM_COMMANDS_PAIRS_H
#define CAROM_COMMANDS_PAIRS_H

#include "commands/job/command.h"

// A bearing is in degrees clockwise from north, from 0 up to 360. One that would be printed as 360,
// at the job's precision, is 0.

// In the plane, north is the y axis. The bearing of the zero vector is empty.
Value bearing_in_plane(Scratch *s, const Job *job, const SurdVec *way);

// Takes a heading as in geodesic.h. The bearing is empty if the length of the way rounds to 0.
Value bearing_on_earth(const Job *job, Vec2d heading, double metres);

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
