// A ball's run in doubles: a loop of legs, and the instants between them. Its course does not
// depend on which times are asked for.
#ifndef CAROM_CORE_MOTION_MOTION_H
#define CAROM_CORE_MOTION_MOTION_H

#include "core/motion/cycle.h"
#include "core/motion/instant.h"

#define BLUR_SHARE 0x1p-43 // of the scene, a speed or a time: what rounding may have added up to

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
    DoubleDouble clock; // the time at the start of the leg
    int unit;           // the body's unit of length is 2^unit
    int tempo;          // the body's unit of time is 2^tempo, which keeps its speed in range
    double skipped;     // periods of the cycle
    Events events;      // of the latest instant
    size_t told;        // how many of those have been given out
    int64_t legs;       // since the last row
    DoubleDouble row_time;
} Motion;

// Sets the frame and the body, whose radius may have grown. A centre that is then too near a wall
// has to be moved before motion_begin.
bool motion_prepare(Scratch *s, Motion *motion, const FloatWall *wall, const Launch *launch,
                    Error *error);
bool motion_begin(Scratch *s, Motion *motion, Error *error);

// Goes on to the next event, if one comes by `until`, which may be NULL.
EventStatus motion_next(Scratch *s, Motion *motion, const DoubleDouble *until, Event *event,
                        Error *error);

// Starts afresh the count that limits the work between two rows.
static inline void motion_start_row(Motion *motion) {
    motion->legs = 0;
    motion->row_time = motion->clock;
}

// From `since` to `time`, in the body's units.
static inline double motion_interval(const Motion *motion, DoubleDouble since, DoubleDouble time) {
    return scaled_double(dd_add(time, dd_negate(since)), -motion->tempo);
}

// Two times that are this near, in the body's units, cannot be told apart.
double motion_time_slack(const Motion *motion);

// A later time up to which the path is all but straight and even, for a picture.
double motion_next_sample(const Motion *motion, double time);

// The body at a time that motion_next has reached.
Body motion_body_at(const Motion *motion, DoubleDouble time);

#endif
