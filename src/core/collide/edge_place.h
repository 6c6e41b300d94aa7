// Which points of one edge are places for a circle, given the edges around it.
#ifndef CAROM_CORE_COLLIDE_EDGE_PLACE_H
#define CAROM_CORE_COLLIDE_EDGE_PLACE_H

#include "core/collide/place.h"

// Returns how many there are. *is_on says that they are for a centre on the edge.
size_t edge_places_find(Scratch *s, const Shape *shape, uint32_t index, const SurdVec *centre,
                        const Approach *approach, Place places[FEATURES], bool *is_on);

// From the wall toward the circle, of any length. Where there is no such way, as on a vertex, it
// opposes the velocity, and so may be zero.
SurdVec place_normal(Scratch *s, const Shape *shape, Place place, const SurdVec *centre,
                     Vec velocity);

// The point of the wall that is touched.
SurdVec place_point(Scratch *s, const Shape *shape, Place place, const SurdVec *centre);

// Whether the circle cannot go on: it is moving into the place, or along a face that bends into its
// way.
bool place_stops(Scratch *s, const Shape *shape, Place place, const SurdVec *centre, Vec velocity);

#endif
