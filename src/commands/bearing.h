// A bearing is in degrees clockwise from north, from 0 up to 360. One that would be printed as 360,
// at the job's precision, is 0.
#ifndef CAROM_COMMANDS_BEARING_H
#define CAROM_COMMANDS_BEARING_H

#include "commands/job/command.h"

// In the plane, north is the y axis. The bearing of the zero vector is NaN.
Angle bearing_of(Scratch *s, const Job *job, const SurdVec *direction);

// Takes a heading as in geodesic.h. The bearing is empty if the distance rounds to 0.
Value bearing_on_earth(const Job *job, Vec2d heading, double metres);

#endif
