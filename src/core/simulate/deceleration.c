// Deceleration changes when the ball gets somewhere, but not where it goes. So the motion is a
// reparametrisation of the base run, which is the same run with no deceleration and has its own
// time τ. If the base run has the speed u, and the ball's speed is k u, then dτ/dt = k and dk/dt =
// -A / u. Hence k² falls by 2A / u for each unit of τ.
#include "core/simulate/deceleration.h"

#include "base/memory.h"

static bool base_to(Scratch *s, const DeceleratedRun *run, Surd time, BallState *state,
                    Error *error) {
    return run->world->mode == RUN_EXACT ? box_run_to(s, run->box, time, state, error)
                                         : arena_to(s, run->arena, time, state, error);
}

static EventStatus base_to_event(Scratch *s, const DeceleratedRun *run, const Moment *until,
                                 BallState *state, Error *error) {
    return run->world->mode == RUN_EXACT ? box_run_to_event(s, run->box, until, state, error)
                                         : arena_to_event(s, run->arena, until, state, error);
}

static void base_keep(Scratch *s, ScratchMark mark, const DeceleratedRun *run) {
    if (run->world->mode == RUN_EXACT) {
        box_run_keep(s, mark, run->box, &(Exact){0});
    } else {
        arena_keep(s, mark, run->arena);
    }
}

enum { DIGITS = 40, MAX_EVENTS = 250000 };

static Exact shortened(Scratch *s, Surd x) {
    return surd_to_rational(s, x, DIGITS);
}

void deceleration_keep(Scratch *s, ScratchMark mark, const DeceleratedRun *run) {
    Deceleration *d = run->deceleration;
    Exact *const parts[] = {&d->time,      &d->base_time, &d->ratio2,   &d->base_speed, &d->path,
                            &d->ratio_now, &d->path_now,  &d->base_now, &d->bounces};
    Limb limbs[COUNT_OF(parts) * DIGITS];
    Scratch aside = scratch_over(limbs, COUNT_OF(limbs));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i] = exact_copy(&aside, *parts[i]);
    }
    base_keep(s, mark, run);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i] = exact_copy(s, *parts[i]);
    }
}

// Turns the base run's state into the ball's, this long on the base clock after the
// latest loss of speed.
static void scale_state(Scratch *s, const DeceleratedRun *run, Exact base_elapsed, Exact ratio,
                        BallState *state) {
    Deceleration *d = run->deceleration;
    d->base_now = shortened(s, surd_of(exact_add(s, d->base_time, base_elapsed)));
    d->ratio_now = shortened(s, surd_of(ratio));
    d->path_now =
        shortened(s, surd_of(exact_add(s, d->path, exact_mul(s, d->base_speed, base_elapsed))));
    for (Axis axis = AXIS_X; axis < world_axis_count(run->world); axis++) {
        state->velocity[axis] = surd_scale(s, state->velocity[axis], ratio);
    }
}

// Takes the base run's event, unless the ball has no speed left for it. Returns whether it did.
static bool take_event(Scratch *s, const DeceleratedRun *run, BallState *state) {
    Deceleration *d = run->deceleration;
    const Exact event_time = shortened(s, state->time);
    const Exact base_elapsed = exact_sub(s, event_time, d->base_time);
    const Exact loss = exact_twice(s, exact_mul(s, run->world->deceleration, base_elapsed));
    const Exact ratio2 = exact_sub(s, d->ratio2, exact_divide(s, loss, d->base_speed));
    if (exact_sign(ratio2) <= 0) {
        return false;
    }
    const Exact ratio = shortened(s, surd_root(ratio2));
    const Exact ratio_sum = exact_add(s, shortened(s, surd_root(d->ratio2)), ratio);
    const Surd speed = world_length(s, run->world, state->velocity);
    state->time =
        surd_add_exact(s, surd_fraction(exact_twice(s, base_elapsed), ratio_sum), d->time);
    scale_state(s, run, base_elapsed, ratio, state);
    d->base_now = event_time;
    if (!world_is_elastic(s, run->world)) {
        d->time = shortened(s, state->time);
        d->base_time = event_time;
        d->ratio2 = shortened(s, surd_of(ratio2));
        d->base_speed = shortened(s, speed);
        d->path = d->path_now;
    }
    return true;
}

// Where the ball is heading if nothing takes its speed: a given time, or its stop if that is
// sooner.
typedef struct {
    Surd time;
    Exact base_elapsed, ratio;
    bool is_stop;
} Destination;

static Destination find_destination(Scratch *s, const DeceleratedRun *run, const Moment *until) {
    const Deceleration *d = run->deceleration;
    const Exact rate = run->world->deceleration;
    const Exact ratio = shortened(s, surd_root(d->ratio2));
    const Surd stop =
        surd_add_exact(s, surd_fraction(exact_mul(s, ratio, d->base_speed), rate), d->time);
    if (until == NULL || exact_is_zero(d->base_speed) || surd_compare(s, stop, until->time) <= 0) {
        const Exact base_elapsed =
            exact_divide(s, exact_mul(s, d->ratio2, d->base_speed), exact_twice(s, rate));
        return (Destination){stop, base_elapsed, exact_int(0), true};
    }
    const Exact elapsed = exact_sub(s, exact_divide(s, until->time.a, until->time.d), d->time);
    const Exact lost = exact_divide(s, exact_mul(s, rate, elapsed), d->base_speed);
    const Exact mean = exact_sub(s, ratio, exact_mul(s, lost, exact_decimal(5, -1)));
    return (Destination){until->time, exact_mul(s, mean, elapsed), exact_sub(s, ratio, lost),
                         false};
}

// A ball that stops against a wall does not bounce off it, as the base run would. So the events
// that count are those up to a moment just before the end.
static Moment last_base_moment(Scratch *s, const DeceleratedRun *run, const Destination *end) {
    const Exact margin = end->is_stop ? exact_shift(end->base_elapsed, -DIGITS) : exact_int(0);
    return (Moment){surd_of(
        exact_add(s, run->deceleration->base_time, exact_sub(s, end->base_elapsed, margin)))};
}

// Moves on to the end. No bounce on the way may take any speed.
static bool move_to_end(Scratch *s, const DeceleratedRun *run, const Destination *end,
                        BallState *state, Error *error) {
    Deceleration *d = run->deceleration;
    BallState before = {0};
    if (end->is_stop && !d->has_stopped) {
        if (!exact_is_zero(end->base_elapsed) &&
            !base_to(s, run, last_base_moment(s, run, end).time, &before, error)) {
            return false;
        }
        d->bounces = before.bounces;
    }
    if (!base_to(s, run, surd_of(exact_add(s, d->base_time, end->base_elapsed)), state, error)) {
        return false;
    }
    if (end->is_stop) {
        state->bounces = exact_is_zero(end->base_elapsed) ? state->bounces : d->bounces;
        state->hits = state->hits_now = d->has_stopped ? 0 : HIT_STOP;
        state->edge = NO_EDGE;
        d->has_stopped = true;
    }
    state->time = end->time;
    scale_state(s, run, end->base_elapsed, end->ratio, state);
    return true;
}

// Finds the next event before the end, which is not the stop.
static EventStatus move_to_bounce(Scratch *s, const DeceleratedRun *run, const Destination *end,
                                  BallState *state, Error *error) {
    if (run->deceleration->has_stopped || exact_is_zero(run->deceleration->base_speed)) {
        return EVENT_NONE;
    }
    const Moment last = last_base_moment(s, run, end);
    const EventStatus status = base_to_event(s, run, &last, state, error);
    return status == EVENT_FOUND && !take_event(s, run, state) ? EVENT_NONE : status;
}

EventStatus deceleration_to_event(Scratch *s, const DeceleratedRun *run, const Moment *until,
                                  BallState *state, Error *error) {
    const Destination end = find_destination(s, run, until);
    const EventStatus status = move_to_bounce(s, run, &end, state, error);
    if (status != EVENT_NONE || !end.is_stop || run->deceleration->has_stopped) {
        return status;
    }
    return move_to_end(s, run, &end, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

// With E = 1 the base speed never changes, so the bounces need not be visited.
bool deceleration_to(Scratch *s, const DeceleratedRun *run, const Moment *moment, BallState *state,
                     Error *error) {
    const ScratchMark mark = scratch_mark(s);
    Event passed = event_none();
    unsigned hits_now = 0;
    Destination end = find_destination(s, run, moment);
    for (int count = 0; !world_is_elastic(s, run->world); count++) {
        const EventStatus status = move_to_bounce(s, run, &end, state, error);
        if (status == EVENT_NONE) {
            break;
        }
        if (status == EVENT_FAILED || !scratch_check(s, error)) {
            return false;
        }
        if (count == MAX_EVENTS) {
            return error_set(error, "--deceleration needs every bounce to be simulated here, and "
                                    "there are too many between two rows; ask for an earlier time");
        }
        event_merge(&passed, (Event){state->hits, state->edge});
        hits_now |= surd_compare(s, state->time, moment->time) == 0 ? state->hits_now : 0;
        deceleration_keep(s, mark, run);
        end = find_destination(s, run, moment);
    }
    if (!move_to_end(s, run, &end, state, error)) {
        return false;
    }
    event_merge(&passed, (Event){state->hits, state->edge});
    state->hits = passed.hits;
    state->edge = passed.edge;
    state->hits_now =
        hits_now | (surd_compare(s, end.time, moment->time) == 0 ? state->hits_now : 0);
    state->time = moment->time;
    return true;
}

Deceleration deceleration_start(Scratch *s, ExactVec3 velocity) {
    const Surd speed = exact_vec3_length(s, velocity);
    return (Deceleration){
        .ratio2 = exact_int(1), .base_speed = shortened(s, speed), .ratio_now = exact_int(1)};
}

bool deceleration_is_at(Scratch *s, const Deceleration *d, Surd base_time) {
    return exact_equal(s, shortened(s, base_time), d->base_now);
}
