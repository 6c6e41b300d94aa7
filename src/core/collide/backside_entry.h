// A circle that gets behind a one-sided wall without crossing it, by going round a free end. Its
// signed gap turns negative as it comes abreast of that end, however far from the wall it is.
#ifndef CAROM_CORE_COLLIDE_BACKSIDE_ENTRY_H
#define CAROM_CORE_COLLIDE_BACKSIDE_ENTRY_H

#include "core/collide/time_of_impact.h"

// The first time after the start, and by `until`, that it does so while moving deeper.
// The start is at time 0.
bool backside_entry_find(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd until,
                         Impact *impact);

#endif
