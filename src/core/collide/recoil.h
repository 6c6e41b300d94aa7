// A bounce between two bodies. The wall may recoil, but never turns, so their relative velocity
// changes just as it does off a wall that is held; the masses only say who takes how much of that.
#ifndef CAROM_CORE_COLLIDE_RECOIL_H
#define CAROM_CORE_COLLIDE_RECOIL_H

#include "core/collide/reflect.h"

// Both are above zero, or else the wall's is zero, which stands for a wall that is held.
typedef struct {
    Exact ball, wall;
} Masses;

// The velocities afterwards.
typedef struct {
    SurdVec ball, wall;
} Recoil;

static inline bool masses_recoil(const Masses *masses) {
    return !exact_is_zero(masses->wall);
}

// For a ball that arrives at `in`, and would leave at `held` if the wall kept its velocity.
Recoil recoil_share(Scratch *s, const Masses *masses, Vec in, const SurdVec *held,
                    const Surface *surface);

#endif
