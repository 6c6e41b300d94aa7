// The true path of a ball in an axis-aligned box, under gravity. The axes never affect each
// other, so each is a one-dimensional problem: parabolas from one bounce to the next. Wherever the
// times of the bounces have a closed form, any moment is reached without visiting them.
//
// On each axis, the wall that gravity pulls toward is called the floor, and the other the ceiling.
// Heights are those of the ball's centre above where it would rest on the floor. E is the
// restitution.
#ifndef CAROM_CORE_SIMULATE_BOX_RUN_H
#define CAROM_CORE_SIMULATE_BOX_RUN_H

#include "core/simulate/ball.h"

// One parabola, given by its state at the start of the run or just after a bounce.
typedef struct {
    Surd time; // a fraction
    Exact height;
    Exact velocity; // upward
    Exact speed2;   // kept apart from the velocity, which is a rounded root of it
    Exact bounces;  // so far
} AxisPhase;

// The closed form that the intervals between bounces have from now on.
typedef enum {
    SERIES_NONE,     // there is none, so bounces are worked out one by one
    SERIES_PERIODIC, // E = 1: they are all equal
    SERIES_SLOWING,  // no gravity: each crossing takes 1/E times as long as the last
    SERIES_HOPPING,  // off the floor only: each takes E times as long, so their sum is finite
} BounceSeries;

typedef struct {
    Exact floor;   // the coordinate of height 0
    int upward;    // the direction of height along the axis, 1 or -1
    Exact ceiling; // the greatest height
    Exact gravity; // its magnitude
    Exact restitution;
    int digits; // kept in roots and powers

    AxisPhase now;
    AxisPhase next;
    bool has_next;
    Exact first_speed2; // just after the first bounce

    BounceSeries series;
    AxisPhase series_start[2]; // the first two phases of the series
    Surd interval;             // between those two
    Surd rest_time;            // when hopping ends
    bool hops_ended;           // the motion has been advanced past infinitely many hops
    bool rest_reported;        // a BallState has been given HIT_REST for that
} AxisMotion;

typedef struct {
    AxisMotion axes[AXIS_COUNT];
    Axis axis_count;
    Surd time; // of the latest state
} BoxRun;

// Starts at time 0. The ball must be in the box and have space to move, and E must be at most 1.
void box_run_start(Scratch *s, BoxRun *box, const World *world, const Ball *ball);

// Moves forward to a time, taking any bounce at that very time. Fails if too many bounces would
// have to be worked out.
bool box_run_to(Scratch *s, BoxRun *box, Surd time, BallState *state, Error *error);

// Moves to the next bounce or rest, if one comes by `until`, which may be NULL for no limit. Hops
// at under 1e-9 of the speed after the first bounce are not events.
EventStatus box_run_to_event(Scratch *s, BoxRun *box, const Moment *until, BallState *state,
                             Error *error);

// Sets the time, position and velocity of the latest state again, and returns the acceleration that
// the ball has from then on.
ExactVec3 box_run_state(Scratch *s, const BoxRun *box, BallState *state);

// Takes the velocity of the latest state, and sets it to that just before the bounce at that
// instant, for a run that started with this ball.
void box_run_arrival(Scratch *s, const BoxRun *box, const Ball *ball, unsigned hits,
                     Surd velocity[AXIS_COUNT]);

// Likewise, the greatest height so far on an axis that has gravity, from the origin.
Surd box_run_peak(Scratch *s, const BoxRun *box, const Ball *ball, const BallState *state,
                  Axis axis);

// Rewinds the scratch to the mark, keeping the numbers that the run needs to go on, and one more.
void box_run_keep(Scratch *s, ScratchMark mark, BoxRun *box, Exact *also);

#endif
