// Where to put a circle that overlaps: the nearest centre at which it clears every wall. Unless it
// is behind a wall already, it is not taken through one. The search is among the first 32 edges
// that are in its way, so in a thicket it may miss the nearest room, or all of it.
#ifndef CAROM_CORE_COLLIDE_PUSH_OUT_H
#define CAROM_CORE_COLLIDE_PUSH_OUT_H

#include "core/collide/contact.h"

typedef enum {
    PUSH_NO_ROOM,  // none was found, or a centre on a lone point has no way to go
    PUSH_STRAIGHT, // along the normal by the gap, if that is negative; this is exact
    PUSH_AROUND,   // to where other walls leave room, rounded to 1e-30 of the overlap
} Push;

Push push_out(Scratch *s, const Contact *contact, SurdVec *centre);

#endif
