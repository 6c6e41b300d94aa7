// A ball's run in doubles: a loop of legs, and the instants between them. Its course does not
// depend on which times are asked for.
#ifndef CAROM_CORE_MOTION_MOTION_H
#define CAROM_CORE_MOTION_MOTION_H

#include "core/motion/clock.h"
#include "core/motion/cycle.h"
#include "core/motion/instant.h"

// Where a run in doubles takes over from exact numbers.
typedef struct {
    Surd time;
    SurdVec centre, velocity;
    SurdVec kick; // the change of velocity by a bounce that it has just had, or zero
    Exact radius;
    Vec gravity;
    Surface surface;
} Launch;

typedef struct {
    Body body; // at the start of the leg
    Gait gait;
    Leg leg;
    Cycle cycle;
    Clock clock;    // at the start of the leg
    int unit;       // the body's unit of length is 2^unit
    double skipped; // periods of the cycle
    Events events;  // of the latest instant
    size_t told;    // how many of those have been given out
    int64_t legs;   // since the deadline was set
} Motion;

// Sets the frame and the body, whose radius may have grown. A centre that is then too near a wall
// has to be moved before motion_begin.
bool motion_prepare(Scratch *s, Motion *motion, const FloatWall *wall, const Launch *launch,
                    Error *error);
bool motion_begin(Scratch *s, Motion *motion, Error *error);

// Sets the time that is not to be passed, which may be NULL. The limit on work starts afresh.
static inline void motion_set_deadline(Motion *motion, const DoubleDouble *deadline) {
    clock_set(&motion->clock, motion->clock.tempo, deadline);
    motion->legs = 0;
}

// Goes on to the next event, if one comes by the deadline.
EventStatus motion_next(Scratch *s, Motion *motion, Event *event, Error *error);

// Two times that are this near, in the body's units, cannot be told apart.
double motion_time_slack(const Motion *motion);

static inline bool motion_is_at_deadline(const Motion *motion) {
    const double left = clock_time_left(&motion->clock);
    return left * point_extent(motion->body.velocity) <= BLUR_SHARE * motion->body.scene &&
           left <= motion_time_slack(motion);
}

// Once no event is left before it.
Body motion_body_at_deadline(const Motion *motion);

// A later time up to which the path is all but straight and even, for a picture. The leg holds
// `time`.
double motion_next_sample(const Motion *motion, double time);

#endif
