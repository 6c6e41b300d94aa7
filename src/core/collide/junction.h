// What a ball of radius 0 does where it meets a wall. Having no width, it can lie on the wall,
// so which side it is on has to be remembered rather than measured.
#ifndef CAROM_CORE_COLLIDE_JUNCTION_H
#define CAROM_CORE_COLLIDE_JUNCTION_H

#include "core/shape/shape.h"

// While a ball slides along a wall: 1 if it is on the left of it, looking where it goes, and -1
// if on the right. Otherwise 0.
typedef int SlidingSide;

typedef struct {
    Vec normal;     // to reflect from
    uint32_t index; // of the edge in the way
    int walls;      // two at a corner
} Obstacle;

// A ball reaches a point of the wall. It is reflected if the wall runs straight there, and turned
// back at a vertex if going on would cross the wall. False if it goes on. Updates *side.
bool junction_blocks(Scratch *s, const Shape *shape, const SurdVec *point, Vec velocity,
                     SlidingSide *side, Obstacle *obstacle);

// A ball at a point of the wall, as `contact` sees it.
typedef struct {
    SurdVec point;
    Vec velocity; // as the wall sees it, and not zero
    bool one_sided;
    bool starts_here; // so where it came from is only a guess
} Arrival;

// What is in the ball's way there: nothing, or one or two edges, in file order.
typedef struct {
    int count;
    uint32_t index[2];
    Vec normal[2];
} Meeting;

// Unlike an arena's ball, this one hits free ends and lone points, passes through the back of a
// one-sided wall, and meets a corner as two faces. Updates *side, which is 0 while unknown.
Meeting junction_meet(Scratch *s, const Shape *shape, const Arrival *arrival, SlidingSide *side);

// A ball that starts on a closed part, between two of its edges or twice the same one.
typedef struct {
    uint32_t before, after;
    int free_side; // 1 for their left, -1 for their right
} Berth;

// The ball counts as inside the part, unless that part is an obstacle within an odd number of
// others. `preferred` is chosen if the point is on it. False if it is on no closed part.
bool berth_find(Scratch *s, const Shape *shape, Vec point, const Part *preferred, Berth *berth);

// Like junction_blocks, for leaving a berth.
bool berth_blocks(Scratch *s, const Wall *wall, const Berth *berth, Vec velocity, SlidingSide *side,
                  Obstacle *obstacle);

#endif
