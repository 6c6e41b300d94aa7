// A circle that moves in a straight line, and what it hits.
#ifndef CAROM_CORE_COLLIDE_TRAJECTORY_H
#define CAROM_CORE_COLLIDE_TRAJECTORY_H

#include "core/collide/place.h"

// The centre is at origin + velocity * t, from t = `from` on. If its history is tracked, whatever
// it meets at `from` has been dealt with.
typedef struct {
    Vec origin;
    Surd from;
    Approach approach;
} Trajectory;

typedef struct {
    Surd time;
    Place place;   // the first that it moves into
    bool is_alone; // it touches no other
} Impact;

static inline SurdVec trajectory_centre(Scratch *s, const Trajectory *trajectory, Surd time) {
    return surd_vec_along(s, trajectory->origin, trajectory->approach.velocity, time);
}

#define TRAJECTORY_PARTS(t)                                                                        \
    VEC_PARTS((t).origin), SURD_PARTS((t).from), VEC_PARTS((t).approach.velocity)

#endif
