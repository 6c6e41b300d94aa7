// The side of an edge that a ball of radius 0 counts as being on, when it starts on that edge of a
// wall that has no back.
#ifndef CAROM_CORE_QUERY_FREE_SIDE_H
#define CAROM_CORE_QUERY_FREE_SIDE_H

#include "core/shape/shape.h"

// Where several edges meet they may disagree, so each has a weight. One that keeps balls in
// outweighs any two of a lighter kind.
typedef enum { WEIGHT_PATH = 0, WEIGHT_OBSTACLE = 1, WEIGHT_ROOM = 3, WEIGHT_BOX = 7 } SideWeight;

typedef struct {
    int side; // 1 for the edge's left, -1 for its right
    SideWeight weight;
} FreeSide;

// That is the left of an open path, and the outside of a tile: a polygon with a seam. Any other
// closed part is a room, or an obstacle if an odd number of others enclose it at this point.
FreeSide free_side_at(Scratch *s, const Shape *shape, const Edge *edge, const SurdVec *point);

#endif
