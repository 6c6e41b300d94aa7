// Where a circle that overlaps a chart would have room.
#ifndef CAROM_CORE_EARTH_ROOM_H
#define CAROM_CORE_EARTH_ROOM_H

#include "core/earth/clearance.h"

// The nearest centre that is found, with no wall on the straight way to it unless the start is
// behind one. False if none is.
bool room_find(const Clearance *start, double radius, Position *centre);

#endif
