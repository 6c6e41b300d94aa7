// Builds a wall's index, and brings exact values into its frame of doubles.
#ifndef CAROM_CORE_INDEX_WALL_INDEX_H
#define CAROM_CORE_INDEX_WALL_INDEX_H

#include "core/index/index_types.h"

// False when out of memory.
bool wall_index_build(Scratch *s, Wall *wall);
void wall_index_free(WallIndex *index);

Point wall_index_point(Scratch *s, const WallIndex *index, const SurdVec *position);
double wall_index_length(const WallIndex *index, DoubleDouble length);

#endif
