// The first instant at which a circle on a trajectory touches a place that stops it.
#ifndef CAROM_CORE_COLLIDE_TIME_OF_IMPACT_H
#define CAROM_CORE_COLLIDE_TIME_OF_IMPACT_H

#include "core/collide/manifold.h"
#include "core/collide/trajectory.h"

// False if there is none by `until`, which may be NULL for no end. Moves the trajectory's start on
// past all that it touches before then without being stopped.
bool time_of_impact(Scratch *s, const Shape *shape, Trajectory *trajectory, const Surd *until,
                    Impact *impact);

// Takes the trajectory as time_of_impact left it.
Manifold impact_manifold(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                         const Impact *impact);

// Likewise. It is that of the first place, and has length 1.
SurdVec impact_normal(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                      const Impact *impact);

#endif
