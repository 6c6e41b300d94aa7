// What stops a centre that is exactly on the wall. The edges through it cut the plane into sectors,
// and it is in one of them: the one that it came from, or a free one if it was put there. It is
// stopped by the two sides of that sector if it is heading out of it.
#ifndef CAROM_CORE_COLLIDE_JUNCTION_H
#define CAROM_CORE_COLLIDE_JUNCTION_H

#include "core/collide/place.h"

enum { JUNCTION_MOST_PLACES = 2 };

// Returns how many places it has set, and updates the approach's side for going on past them. The
// velocity is not zero.
size_t junction_find(Scratch *s, const Shape *shape, const SurdVec *centre, Approach *approach,
                     Place places[JUNCTION_MOST_PLACES]);

#endif
