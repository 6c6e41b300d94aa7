// Puts a ball on the wall that it was meant to start on. Exact predicates decide which side of a
// wall a start is on, and with an input such as √3 or 10@30 that would go by how it was rounded.
#ifndef CAROM_CORE_SIMULATE_PLACEMENT_H
#define CAROM_CORE_SIMULATE_PLACEMENT_H

#include "core/query/nearest.h"

// Returns whether the ball touches the wall, to within the rounding of its inputs if there is any.
// If so, the ball is adjusted to touch exactly, and a velocity that is as nearly along the wall is
// made exactly so. `nearest` is for the ball's centre. Exact inputs are never adjusted.
bool place_on_wall(Scratch *s, const Nearest *nearest, Circle *ball);

#endif
