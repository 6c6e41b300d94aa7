// A ball in a box as a simple game loop moves it. Each step is semi-implicit Euler: add gravity to
// the velocity, and then the velocity to the position. A ball that has passed a wall is put back on
// it, with that component of its velocity reversed and scaled by the restitution.
//
// The result is that of taking every step, but steps with no bounce are summed in closed form, and
// repeating cycles of bounces are skipped.
#ifndef CAROM_CORE_SIMULATE_STEPPED_RUN_H
#define CAROM_CORE_SIMULATE_STEPPED_RUN_H

#include "core/simulate/ball.h"

// With dt = p/q, velocities are stored times q and positions times q². A step then needs no
// division: velocity += gravity * p, and position += velocity * p.
typedef struct {
    Exact position, velocity;
    int64_t step;
    int64_t bounces;
} SteppedMotion;

typedef struct {
    AxisRange range;     // times q²
    Exact gravity_step;  // what gravity adds to the velocity in a step
    bool is_fixed_point; // the range and gravity_step are inline, at the scales that a step gives
    SteppedMotion now;
    int64_t last_bounce_step; // -1 before the first
    Exact arrival;            // the velocity just before that bounce
} SteppedAxis;

typedef struct {
    const World *world;
    Exact q2;
    SteppedAxis axes[AXIS_COUNT];
} SteppedRun;

// Starts at step 0. The ball must be in the box, and the world must outlive the run.
void stepped_run_start(Scratch *s, SteppedRun *run, const World *world, const Ball *ball);

// Moves forward to a step. Fails if too many steps or bounces lie before it.
bool stepped_run_to(Scratch *s, SteppedRun *run, int64_t step, BallState *state, Error *error);

// Moves to the next step that has a bounce, if one comes by `until`, which may be NULL for no
// limit.
EventStatus stepped_run_to_event(Scratch *s, SteppedRun *run, const Moment *until, BallState *state,
                                 Error *error);

// Rewinds the scratch to the mark, keeping the numbers that the run needs to go on, and one more.
void stepped_run_keep(Scratch *s, ScratchMark mark, SteppedRun *run, Exact *also);

#endif
