// Most sweeps come nowhere near a lone edge, and doubles can see that.
#ifndef CAROM_CORE_COLLIDE_PLAIN_MISS_H
#define CAROM_CORE_COLLIDE_PLAIN_MISS_H

#include "core/collide/trajectory.h"

// True only if the circle surely stays clear of this straight edge until then.
bool is_plain_miss(const Edge *edge, const Trajectory *trajectory, const Surd *until);

#endif
