// A twin is a straight edge that repeats an earlier one, with the same edges joined on, as in a lap
// that is retraced. The earlier wins every tie, so a search for the first of anything can leave it
// out.
#ifndef CAROM_CORE_INDEX_TWINS_H
#define CAROM_CORE_INDEX_TWINS_H

#include "core/index/index_types.h"

// Takes them out of the items of a tree that is yet to be built, which are in file order. False
// when out of memory.
bool twins_drop(Scratch *s, const Wall *wall, Bvh *edges);

#endif
