// Finds that a slide has come round again with nothing happening on the way, as in a bowl. It is
// Brent's method: a landmark is kept for twice as many legs each time.
#ifndef CAROM_CORE_MOTION_CYCLE_H
#define CAROM_CORE_MOTION_CYCLE_H

#include "core/motion/leg.h"

// Starts as all zeros.
typedef struct {
    uint64_t landmarks; // seen so far
    Obstacle obstacle;  // the one that is kept: a halt or a joint on this, met going this way
    LegEnd end;
    bool is_leftward;
    double elapsed; // since then
    double period;  // zero until it is found
} Cycle;

// Takes each leg as it ends.
static inline void cycle_note(Cycle *cycle, const Leg *leg) {
    const Support *support = &leg->support;
    cycle->elapsed += leg->duration;
    if (cycle->period > 0 || (leg->end != LEG_HALT && leg->end != LEG_JOINT)) {
        return;
    }
    const bool is_leftward = point_cross(support->obstacle.normal, support->heading) > 0;
    if (cycle->landmarks > 0 && obstacles_are_one(&cycle->obstacle, &support->obstacle) &&
        cycle->end == leg->end && cycle->is_leftward == is_leftward) {
        cycle->period = cycle->elapsed;
    } else if ((cycle->landmarks & (cycle->landmarks + 1)) == 0) {
        *cycle = (Cycle){cycle->landmarks, support->obstacle, leg->end, is_leftward};
    }
    cycle->landmarks++;
}

#endif
