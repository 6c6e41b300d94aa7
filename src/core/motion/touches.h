// All that a ball touches where it is: a manifold in doubles. Where rounding blurs a case that the
// exact rules treat apart, such as a flat joint or a slot of the ball's own width, it is restored.
#ifndef CAROM_CORE_MOTION_TOUCHES_H
#define CAROM_CORE_MOTION_TOUCHES_H

#include "core/motion/obstacle.h"

enum { MOST_TOUCHES = 16 }; // of more, the nearest are kept

typedef struct {
    Obstacle all[MOST_TOUCHES]; // in file order
    size_t count;
} Touches;

// Also lifts the ball out of whatever rounding has sunk it into. False if there is too little room
// to tell which side of a wall it is on.
bool touches_find(Body *body, Touches *touches);

#endif
