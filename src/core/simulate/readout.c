#include "core/simulate/readout.h"

#include "core/number/powers.h"
#include "core/number/round.h"

enum { SHORT_DIGITS = 8 }; // of the size that the number is measured against

// All three are in units of 2^exponent.
static Surd tidy(Scratch *s, double value, double size, double blur, int exponent) {
    const DoubleDouble full = {value, 0, exponent};
    if (size == 0) {
        return surd_of_rounded(s, exact_int(0));
    }
    const int step = power_of_two_log10(double_log2(size) + exponent) - SHORT_DIGITS;
    const Exact rounded = dd_to_exact(s, full, step);
    const bool is_near = fabs(scaled_double(dd_from_exact(rounded), -exponent) - value) <= blur;
    return surd_of_rounded(s, is_near ? exact_trim(s, rounded)
                                      : exact_near(s, full, ROUND_TRIP_DIGITS));
}

Surd readout_time(Scratch *s, const Motion *motion) {
    const DoubleDouble clock = clock_now(&motion->clock);
    const DoubleDouble slack = {motion_time_slack(motion), 0, motion->clock.tempo};
    return tidy(s, clock.high, clock.high, scaled_double(slack, -clock.exponent), clock.exponent);
}

bool readout_body(Scratch *s, const Motion *motion, const Body *body, BallState *state,
                  Error *error) {
    const FloatWall *wall = body->wall;
    const double fall = sqrt(point_extent(body->gravity) * body->scene);
    if (!isfinite(body->at.x + body->at.y + point_extent(body->velocity))) {
        return error_set(error, "the ball has flown too far to follow; ask for an earlier time");
    }
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        const double at = axis == AXIS_X ? body->at.x : body->at.y;
        const double scene = greater(body->scene, fabs(at));
        const double velocity = axis == AXIS_X ? body->velocity.x : body->velocity.y;
        // Flying clear, it may gain any speed along one axis, and the other keeps its digits.
        const double speed =
            greater(greater(fabs(velocity), fall), point_extent(motion->body.velocity));
        state->position[axis] = surd_add_exact(
            s, tidy(s, at, scene, scene * BLUR_SHARE, motion->unit), vec_on(wall->origin, axis));
        state->velocity[axis] =
            tidy(s, velocity, speed, speed * BLUR_SHARE, motion->unit - motion->clock.tempo);
    }
    return true;
}
