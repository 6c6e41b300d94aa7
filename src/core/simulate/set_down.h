// In doubles a ball needs a radius, however small, to be on one side of a wall. This gives it that
// room, on the side that the exact rules say it is on.
#ifndef CAROM_CORE_SIMULATE_SET_DOWN_H
#define CAROM_CORE_SIMULATE_SET_DOWN_H

#include "core/collide/trajectory.h"

// The centre nearest to that at `time` at which the ball, grown to `radius`, is clear. Nothing
// stops it before then. A point that starts on a path, and does not move off it, is on top. False
// if there is no room.
bool set_down(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd time, Vec gravity,
              Exact radius, SurdVec *centre);

#endif
