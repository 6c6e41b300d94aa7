// In doubles a ball needs a radius, however small, to be on one side of a wall. This gives it that
// room, on the side that the exact rules say it is on.
#ifndef CAROM_CORE_SIMULATE_SET_DOWN_H
#define CAROM_CORE_SIMULATE_SET_DOWN_H

#include "core/collide/manifold.h"
#include "core/collide/trajectory.h"

// For a point that leaves along a face: 1 if it is on the left, looking where it goes, and -1 if on
// the right. Else 0. The velocity moves into no place of the manifold.
int side_of_leaving(Scratch *s, const Manifold *manifold, const SurdVec *velocity);

// The centre nearest to that at `time` at which the ball, grown to `radius`, is clear. Nothing
// stops it before then. A point that starts on a path, and does not move off it, is on top. False
// if there is no room.
bool set_down(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd time, Vec gravity,
              Exact radius, SurdVec *centre);

#endif
