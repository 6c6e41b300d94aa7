#include "core/simulate/stepped_run.h"

#include "core/number/elementary.h"
#include "core/number/round.h"

enum { VELOCITY_DIGITS = 40 };

static const int64_t never = INT64_MAX;

// Rewrites a number as a multiple of 10^exponent. Returns false, and leaves it alone, if it would
// then not be inline.
static bool rescale(Exact *a, int exponent) {
    int64_t integer = 0;
    const bool fits = exact_to_fixed_point(*a, exponent, &integer);
    if (fits) {
        *a = exact_decimal(integer, exponent);
    }
    return fits;
}

// Prepares for take_step_fast. Gives all positions one exponent, and all velocities that exponent
// less the exponent of p, so that a step adds integers with no rescaling.
static void convert_to_fixed_point(SteppedAxis *axis, Exact p) {
    SteppedMotion *now = &axis->now;
    int unit =
        exact_min_exponent(exact_exponent(now->velocity), axis->gravity_step) + exact_exponent(p);
    unit = exact_min_exponent(unit, now->position);
    unit = exact_min_exponent(exact_min_exponent(unit, axis->range.low), axis->range.high);
    axis->is_fixed_point = exact_is_inline(p) && rescale(&axis->range.low, unit) &&
                           rescale(&axis->range.high, unit) && rescale(&now->position, unit) &&
                           rescale(&axis->gravity_step, unit - exact_exponent(p)) &&
                           rescale(&now->velocity, unit - exact_exponent(p));
}

void stepped_run_start(Scratch *s, SteppedRun *run, const World *world, const Ball *ball) {
    assert(world->has_box && surd_is_fraction(world->dt));
    const Exact q2 = exact_square(s, world->dt.d);
    *run = (SteppedRun){world, q2};
    for (Axis axis = AXIS_X; axis < world_axis_count(world); axis++) {
        const AxisRange range = world_axis_range(s, world, ball->radius, axis);
        run->axes[axis] = (SteppedAxis){
            .range = {exact_mul(s, range.low, q2), exact_mul(s, range.high, q2)},
            .gravity_step = exact_mul(s, world->gravity.at[axis], world->dt.a),
            .now.position = exact_mul(s, ball->centre.at[axis], q2),
            .now.velocity = exact_mul(s, ball->velocity.at[axis], world->dt.d),
            .last_bounce_step = -1,
        };
        convert_to_fixed_point(&run->axes[axis], world->dt.a);
    }
}

// The velocity after a bounce. Each one that loses speed would lengthen it, so it is rounded.
static Exact rebound(Scratch *s, Exact velocity, Exact restitution) {
    if (exact_equal(s, restitution, exact_int(1))) {
        return exact_negate(velocity);
    }
    const Exact out = exact_negate(exact_mul(s, velocity, restitution));
    return surd_shorten(s, surd_of(out), VELOCITY_DIGITS);
}

// Returns whether the ball bounced.
static bool take_step(Scratch *s, const World *world, SteppedAxis *axis) {
    SteppedMotion *now = &axis->now;
    const Exact velocity = exact_add(s, now->velocity, axis->gravity_step);
    const Exact position = exact_add(s, now->position, exact_mul(s, velocity, world->dt.a));
    const bool past_low = exact_compare(s, position, axis->range.low) < 0;
    now->step++;
    if (!past_low && exact_compare(s, position, axis->range.high) <= 0) {
        now->position = position;
        now->velocity = velocity;
        return false;
    }
    now->position = past_low ? axis->range.low : axis->range.high;
    now->velocity = rebound(s, velocity, world->restitution);
    now->bounces++;
    axis->arrival = velocity;
    axis->last_bounce_step = now->step;
    return true;
}

// The fast path of take_step, in machine integers. Returns false, with nothing changed, if a number
// has left its fixed-point scale or would overflow, or if the ball would pass a wall.
static inline bool take_step_fast(const World *world, SteppedAxis *axis) {
    SteppedMotion *now = &axis->now;
    int64_t velocity = 0;
    int64_t position = 0;
    if (!axis->is_fixed_point || !exact_has_scale_of(now->velocity, axis->gravity_step) ||
        !exact_has_scale_of(now->position, axis->range.low)) {
        return false;
    }
    if (__builtin_add_overflow(exact_small(now->velocity), exact_small(axis->gravity_step),
                               &velocity) ||
        __builtin_mul_overflow(velocity, exact_small(world->dt.a), &position) ||
        __builtin_add_overflow(position, exact_small(now->position), &position) ||
        velocity == INT64_MIN || position < exact_small(axis->range.low) ||
        position > exact_small(axis->range.high)) {
        return false;
    }
    now->velocity = exact_with_scale_of(axis->gravity_step, velocity);
    now->position = exact_with_scale_of(axis->range.low, position);
    now->step++;
    return true;
}

// The first step at which the ball has gone more than a distance, or `never`. After n steps it has
// gone n * velocity + n(n + 1)/2 * acceleration, where both are per step.
static int64_t steps_to_pass(Scratch *s, Exact distance, Exact velocity, Exact acceleration) {
    assert(exact_sign(distance) >= 0 || s->exhausted);
    Surd crossing;
    if (exact_is_zero(acceleration)) {
        if (exact_sign(velocity) <= 0) {
            return never;
        }
        crossing = surd_fraction(distance, velocity);
    } else {
        // The upward crossing of acceleration * n² + linear * n - 2 * distance = 0.
        const Exact linear = exact_add(s, exact_twice(s, velocity), acceleration);
        const Exact discriminant =
            exact_add(s, exact_square(s, linear),
                      exact_mul(s, exact_int(8), exact_mul(s, acceleration, distance)));
        if (exact_sign(acceleration) < 0 &&
            (exact_sign(discriminant) <= 0 || exact_sign(linear) <= 0)) {
            return never;
        }
        crossing = surd_div(s, surd_sub_exact(s, surd_root(discriminant), linear),
                            surd_of(exact_twice(s, acceleration)));
    }
    const Exact n = exact_add(s, surd_floor(s, crossing), exact_int(1));
    // Near the top of its arc the ball can go past and come back between two steps.
    const Exact twice_mean = exact_add(s, exact_twice(s, velocity),
                                       exact_mul(s, exact_add(s, n, exact_int(1)), acceleration));
    const bool passes = exact_compare(s, exact_mul(s, n, twice_mean), exact_twice(s, distance)) > 0;
    const int64_t count = exact_to_int64(s, n);
    if (!passes) {
        return never;
    }
    return count < never ? count : never - 1;
}

// The number of steps up to and including the next that has a bounce, or `never`.
static int64_t steps_to_bounce(Scratch *s, const World *world, const SteppedAxis *axis) {
    const ScratchMark mark = scratch_mark(s);
    const Exact position = axis->now.position;
    const Exact velocity = exact_mul(s, axis->now.velocity, world->dt.a);
    const Exact acceleration = exact_mul(s, axis->gravity_step, world->dt.a);
    const int64_t up =
        steps_to_pass(s, exact_sub(s, axis->range.high, position), velocity, acceleration);
    const int64_t down = steps_to_pass(s, exact_sub(s, position, axis->range.low),
                                       exact_negate(velocity), exact_negate(acceleration));
    scratch_rewind(s, mark);
    return up < down ? up : down;
}

// Takes at once all the steps before the next bounce, up to a limit. Their velocities are an
// arithmetic series.
static void skip_free_steps(Scratch *s, const World *world, SteppedAxis *axis, int64_t max_steps) {
    assert(max_steps > 0 && max_steps <= MAX_STEPS_BETWEEN_ROWS); // so n(n + 1) cannot overflow
    const int64_t free_steps = steps_to_bounce(s, world, axis) - 1;
    const int64_t n = free_steps < max_steps ? free_steps : max_steps;
    SteppedMotion *now = &axis->now;
    const Exact velocities =
        exact_add(s, exact_mul(s, now->velocity, exact_int(n)),
                  exact_mul(s, axis->gravity_step, exact_int(n * (n + 1) / 2)));
    now->position = exact_add(s, now->position, exact_mul(s, velocities, world->dt.a));
    now->velocity = exact_add(s, now->velocity, exact_mul(s, axis->gravity_step, exact_int(n)));
    now->step += n;
}

// If the state after this bounce is that of the checkpoint, the motion is periodic. Skips as many
// whole periods as fit before the target step.
static void skip_cycles(Scratch *s, SteppedAxis *axis, const SteppedMotion *checkpoint,
                        int64_t target) {
    SteppedMotion *now = &axis->now;
    if (exact_equal(s, now->velocity, checkpoint->velocity) &&
        exact_equal(s, now->position, checkpoint->position)) {
        const int64_t period = now->step - checkpoint->step;
        assert(period > 0);
        const int64_t cycles = (target - now->step) / period;
        now->bounces += cycles * (now->bounces - checkpoint->bounces);
        now->step += cycles * period;
        axis->last_bounce_step = now->step;
    }
}

// Moves one axis to the target step. Returns false if too many bounces had to be computed.
static bool advance(Scratch *s, const World *world, SteppedAxis *axis, int64_t target) {
    const ScratchMark mark = scratch_mark(s);
    SteppedMotion *now = &axis->now;
    SteppedMotion checkpoint = *now;
    int64_t computed = 0;
    while (now->step < target && computed <= MAX_BOUNCES_BETWEEN_ROWS && !s->exhausted) {
        if (take_step(s, world, axis)) {
            skip_cycles(s, axis, &checkpoint, target);
            computed++;
            // Brent's cycle detection: a checkpoint at each power of two finds any period.
            if ((computed & (computed - 1)) == 0) {
                checkpoint = *now;
            }
        } else if (now->step < target) {
            skip_free_steps(s, world, axis, target - now->step);
        }
        EXACT_KEEP(s, mark, &now->position, &now->velocity, &checkpoint.position,
                   &checkpoint.velocity, &axis->arrival);
    }
    return computed <= MAX_BOUNCES_BETWEEN_ROWS;
}

// The general case of stepped_run_to for one axis, kept out of line so that the fast path is small.
NOT_INLINE static bool move_axis(Scratch *s, SteppedRun *run, Axis axis, int64_t step,
                                 BallState *state, Error *error) {
    SteppedAxis *stepped = &run->axes[axis];
    const int64_t before = stepped->now.bounces;
    if (step - stepped->now.step > MAX_STEPS_BETWEEN_ROWS) {
        return error_set(error, "there are more than a billion steps between two rows; use a "
                                "larger --dt, or --exact, which needs no steps");
    }
    if (step == stepped->now.step + 1) {
        take_step(s, run->world, stepped);
    } else if (!advance(s, run->world, stepped, step)) {
        return refuse_too_many_bounces(error);
    }
    state->hits |= stepped->now.bounces > before ? 1U << axis : 0;
    state->hits_now |= stepped->last_bounce_step == step ? 1U << axis : 0;
    return true;
}

ALWAYS_INLINE bool axis_to(Scratch *s, SteppedRun *run, Axis axis, int64_t step, BallState *state,
                           Error *error) {
    SteppedAxis *stepped = &run->axes[axis];
    const bool has_moved = step == stepped->now.step + 1 && take_step_fast(run->world, stepped);
    if (!has_moved && !move_axis(s, run, axis, step, state, error)) {
        return false;
    }
    state->position[axis] = (Surd){.a = stepped->now.position, .d = run->q2};
    state->velocity[axis] = (Surd){.a = stepped->now.velocity, .d = run->world->dt.d};
    return true;
}

bool stepped_run_to(Scratch *s, SteppedRun *run, int64_t step, BallState *state, Error *error) {
    const World *world = run->world;
    const SteppedAxis *axes = run->axes;
    state->hits = state->hits_now = 0;
    if (!axis_to(s, run, AXIS_X, step, state, error) ||
        !axis_to(s, run, AXIS_Y, step, state, error) ||
        (world->is_3d && !axis_to(s, run, AXIS_Z, step, state, error))) {
        return false;
    }
    state->time = world_time_at(s, world, step);
    state->counted = true;
    state->bounces =
        exact_int(axes[AXIS_X].now.bounces + axes[AXIS_Y].now.bounces + axes[AXIS_Z].now.bounces);
    return true;
}

EventStatus stepped_run_to_event(Scratch *s, SteppedRun *run, const Moment *until, BallState *state,
                                 Error *error) {
    const int64_t step = run->axes[AXIS_X].now.step;
    int64_t wait = never;
    for (Axis axis = AXIS_X; axis < world_axis_count(run->world); axis++) {
        const int64_t steps = steps_to_bounce(s, run->world, &run->axes[axis]);
        wait = steps < wait ? steps : wait;
    }
    if (wait == never || (until != NULL && wait > until->step - step)) {
        return EVENT_NONE;
    }
    const int64_t target = wait < never - step ? step + wait : never;
    return stepped_run_to(s, run, target, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

void stepped_run_keep(Scratch *s, ScratchMark mark, SteppedRun *run, Exact *also) {
    SteppedMotion *x = &run->axes[AXIS_X].now;
    SteppedMotion *y = &run->axes[AXIS_Y].now;
    SteppedMotion *z = &run->axes[AXIS_Z].now;
    EXACT_KEEP(s, mark, &x->position, &x->velocity, &y->position, &y->velocity, &z->position,
               &z->velocity, also);
    run->axes[AXIS_X].arrival = run->axes[AXIS_Y].arrival = run->axes[AXIS_Z].arrival =
        exact_int(0);
}
