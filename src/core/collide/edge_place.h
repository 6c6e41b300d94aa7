// Whether the point of one edge that is nearest to a circle is a place, given the edges around it.
#ifndef CAROM_CORE_COLLIDE_EDGE_PLACE_H
#define CAROM_CORE_COLLIDE_EDGE_PLACE_H

#include "core/collide/place.h"

typedef enum {
    TOUCH_NONE,
    TOUCH_PLACE,
    TOUCH_CENTRE, // a place too, on an edge that passes through the centre
} Touch;

Touch edge_place_find(Scratch *s, const Shape *shape, uint32_t index, const SurdVec *centre,
                      const Approach *approach, Place *place);

// From the wall toward the circle, of any length. On a vertex it opposes the velocity, and so may
// be zero.
SurdVec place_normal(Scratch *s, const Shape *shape, Place place, const SurdVec *centre,
                     Vec velocity);

// The point of the wall that is touched.
SurdVec place_point(Scratch *s, const Shape *shape, Place place, const SurdVec *centre);

#endif
