// The bounce of a circle off all the places that it touches, and the jam if that never ends.
#ifndef CAROM_CORE_COLLIDE_RESOLVE_H
#define CAROM_CORE_COLLIDE_RESOLVE_H

#include "core/collide/manifold.h"
#include "core/collide/reflect.h"

// Reflects *velocity off the first place, in file order, that it moves into, and so on until it
// moves into none. False if there was no bounce. Endless bouncing with E < 1 gives its limit: the
// motion along two opposed places, or else the wall's own velocity. With a higher E it may have no
// limit, and each place that the velocity first moved into is taken once instead.
// If the end is out of reach, the scratch is marked as exhausted.
bool rebound(Scratch *s, const Touch *touch, const Surface *surface, SurdVec *velocity);

#endif
