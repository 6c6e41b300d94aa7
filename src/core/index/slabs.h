// Long slanted edges have rectangles that all overlap. Then each branch of the tree of edges also
// gets a slab, which runs along its longest edge.
#ifndef CAROM_CORE_INDEX_SLABS_H
#define CAROM_CORE_INDEX_SLABS_H

#include "core/index/index_types.h"

// False when out of memory.
bool slabs_build(const Wall *wall, EdgeTree *tree);

#endif
