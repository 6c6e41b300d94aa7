// The way from one point to another: its length and its bearing.
#ifndef CAROM_COMMANDS_PAIRS_H
#define CAROM_COMMANDS_PAIRS_H

#include "commands/job/command.h"

// A bearing is in degrees clockwise from north, from 0 up to 360. One that would be printed as 360,
// at the job's precision, is 0.

// In the plane, north is the y axis. The bearing of the zero vector is empty.
Value bearing_in_plane(Scratch *s, const Job *job, const SurdVec *way);

// Takes a heading as in geodesic.h. The bearing is empty if the length of the way rounds to 0.
Value bearing_on_earth(const Job *job, Vec2d heading, double metres);

#endif
