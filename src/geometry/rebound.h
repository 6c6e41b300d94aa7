// The bounce of a circle off all the places that it touches, and the jam if that never ends.
#ifndef CAROM_GEOMETRY_REBOUND_H
#define CAROM_GEOMETRY_REBOUND_H

#include "geometry/reflect.h"
#include "geometry/touch.h"

// Reflects *velocity off the first place, in file order, that it moves into, and so on until it
// moves into none. Endless bouncing between two opposed places leaves the motion along them, and
// any other endless bouncing leaves the wall's own velocity. False if there was no bounce.
// If the end is out of reach, the scratch is marked as exhausted.
bool rebound(Scratch *s, const Touch *touch, const Surface *surface, SurdVec *velocity);

#endif
