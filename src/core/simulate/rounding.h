// How an arena keeps a ball's state short. It stays exact for as long as its digits stay few. When
// they must be rounded, the bounce is taken a hair early, at a point that is exactly on the path so
// far, and the new velocity is rounded away from the wall. So the path is unbroken, each piece of
// it has been swept exactly, and the ball cannot leave.
#ifndef CAROM_CORE_SIMULATE_ROUNDING_H
#define CAROM_CORE_SIMULATE_ROUNDING_H

#include "core/collide/manifold.h"
#include "core/collide/trajectory.h"

// The power of ten of a speed, which is not zero.
int speed_order(Scratch *s, Vec velocity);

// Takes a velocity that moves into no place of the manifold, and gives a decimal one that does not
// either. Returns whether the two are equal.
bool round_velocity(Scratch *s, const Manifold *manifold, const SurdVec *velocity, Vec *rounded);

// Starts the trajectory afresh at this time with a new velocity, if a short decimal origin allows
// it. `scene_order` is the power of ten of the scene's size.
bool turn_exactly(Scratch *s, Trajectory *trajectory, Surd time, Vec velocity, int scene_order);

// A decimal time just before this one, which is after the trajectory's start.
Exact time_just_before(Scratch *s, const Trajectory *trajectory, Surd time, int scene_order);

#endif
