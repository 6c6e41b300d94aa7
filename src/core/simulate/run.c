#include "core/simulate/run.h"

#include "base/memory.h"
#include "core/number/elementary.h"
#include "core/number/print.h"
#include "core/number/round.h"

// The run with no deceleration, which is said to coast

static bool coast_to(Scratch *s, Run *run, Surd time, BallState *state, Error *error) {
    return run->world->mode == RUN_EXACT ? box_run_to(s, &run->box, time, state, error)
                                         : arena_to(s, &run->arena, time, state, error);
}

static EventStatus coast_to_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                                  Error *error) {
    return run->world->mode == RUN_EXACT ? box_run_to_event(s, &run->box, until, state, error)
                                         : arena_to_event(s, &run->arena, until, state, error);
}

static void keep_coasting(Scratch *s, ScratchMark mark, Run *run) {
    if (run->world->mode == RUN_EXACT) {
        box_run_keep(s, mark, &run->box, &run->odometer.least_work);
    } else {
        arena_keep(s, mark, &run->arena);
    }
}

// Deceleration changes when the ball gets somewhere, but not where it goes. So it is the coasting
// run on a clock of its own, τ. If that run has the speed u, and the ball has a share k of it, then
// dτ/dt = k and dk/dt = -A / u. Hence k² falls by 2A / u for each unit of τ.

enum { SLOWING_DIGITS = 40, MAX_SLOWING_EVENTS = 250000 };

// Returns the value itself if it is a short rational, and otherwise rounds it.
static Exact shortened(Scratch *s, Surd x) {
    Exact value;
    if (surd_to_exact(s, x, &value) && exact_digits(value) <= SLOWING_DIGITS) {
        return value;
    }
    return surd_round(s, x, SLOWING_DIGITS);
}

static void keep_slowing(Scratch *s, ScratchMark mark, Run *run) {
    Slowing *w = &run->slowing;
    Exact *const parts[] = {&w->time,           &w->coasting_time, &w->share2,
                            &w->coasting_speed, &w->path,          &w->share_now,
                            &w->path_now,       &w->coasting_now,  &w->bounces};
    Limb limbs[COUNT_OF(parts) * SLOWING_DIGITS];
    Scratch aside = scratch_over(limbs, COUNT_OF(limbs));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i] = exact_copy(&aside, *parts[i]);
    }
    keep_coasting(s, mark, run);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i] = exact_copy(s, *parts[i]);
    }
}

// Turns the coasting run's state into the ball's, this long on the coasting clock after the
// latest loss of speed.
static void slow_state(Scratch *s, Slowing *w, Exact coasted, Exact share, BallState *state) {
    w->coasting_now = shortened(s, surd_of(exact_add(s, w->coasting_time, coasted)));
    w->share_now = shortened(s, surd_of(share));
    w->path_now =
        shortened(s, surd_of(exact_add(s, w->path, exact_mul(s, w->coasting_speed, coasted))));
    for (Axis axis = AXIS_X; axis < AXIS_COUNT_2D; axis++) {
        state->velocity[axis] = surd_scale(s, state->velocity[axis], share);
    }
}

// Takes the coasting run's event, unless the ball has no speed left for it. Returns whether it did.
static bool slow_event(Scratch *s, Run *run, BallState *state) {
    Slowing *w = &run->slowing;
    const Exact event_time = shortened(s, state->time);
    const Exact coasted = exact_sub(s, event_time, w->coasting_time);
    const Exact loss = exact_twice(s, exact_mul(s, run->world->deceleration, coasted));
    const Exact share2 = exact_sub(s, w->share2, exact_divide(s, loss, w->coasting_speed));
    if (exact_sign(share2) <= 0) {
        return false;
    }
    const Exact share = shortened(s, surd_root(share2));
    const Exact shares = exact_add(s, shortened(s, surd_root(w->share2)), share);
    const Surd speed = surd_hypot(s, state->velocity[AXIS_X], state->velocity[AXIS_Y]);
    state->time = surd_add_exact(s, surd_fraction(exact_twice(s, coasted), shares), w->time);
    slow_state(s, w, coasted, share, state);
    w->coasting_now = event_time;
    if (!exact_equal(s, run->world->restitution, exact_int(1))) {
        w->time = shortened(s, state->time);
        w->coasting_time = event_time;
        w->share2 = shortened(s, surd_of(share2));
        w->coasting_speed = shortened(s, speed);
        w->path = w->path_now;
    }
    return true;
}

// Where the ball is heading if nothing takes its speed: a given time, or its stop if that is
// sooner.
typedef struct {
    Surd time;
    Exact coasted, share;
    bool is_stop;
} SlowingEnd;

static SlowingEnd slowing_end(Scratch *s, const Run *run, const Moment *until) {
    const Slowing *w = &run->slowing;
    const Exact rate = run->world->deceleration;
    const Exact share = shortened(s, surd_root(w->share2));
    const Surd stop =
        surd_add_exact(s, surd_fraction(exact_mul(s, share, w->coasting_speed), rate), w->time);
    if (until == NULL || exact_is_zero(w->coasting_speed) ||
        surd_compare(s, stop, until->time) <= 0) {
        const Exact coasted =
            exact_divide(s, exact_mul(s, w->share2, w->coasting_speed), exact_twice(s, rate));
        return (SlowingEnd){stop, coasted, exact_int(0), true};
    }
    const Exact elapsed = exact_sub(s, exact_divide(s, until->time.a, until->time.d), w->time);
    const Exact lost = exact_divide(s, exact_mul(s, rate, elapsed), w->coasting_speed);
    const Exact mean = exact_sub(s, share, exact_mul(s, lost, exact_decimal(5, -1)));
    return (SlowingEnd){until->time, exact_mul(s, mean, elapsed), exact_sub(s, share, lost), false};
}

// A ball that stops against a wall does not bounce off it, as the coasting run would. So the events
// that count are those up to a moment just before the end.
static Moment last_coasting_moment(Scratch *s, const Run *run, const SlowingEnd *end) {
    const Exact margin = end->is_stop ? exact_shift(end->coasted, -SLOWING_DIGITS) : exact_int(0);
    return (Moment){
        surd_of(exact_add(s, run->slowing.coasting_time, exact_sub(s, end->coasted, margin)))};
}

// Moves on to the end. No bounce on the way may take any speed.
static bool slow_to_end(Scratch *s, Run *run, const SlowingEnd *end, BallState *state,
                        Error *error) {
    Slowing *w = &run->slowing;
    BallState before = {0};
    if (end->is_stop && !w->has_stopped) {
        if (!exact_is_zero(end->coasted) &&
            !coast_to(s, run, last_coasting_moment(s, run, end).time, &before, error)) {
            return false;
        }
        w->bounces = before.bounces;
    }
    if (!coast_to(s, run, surd_of(exact_add(s, w->coasting_time, end->coasted)), state, error)) {
        return false;
    }
    if (end->is_stop) {
        state->bounces = exact_is_zero(end->coasted) ? state->bounces : w->bounces;
        state->hits = state->hits_now = w->has_stopped ? 0 : HIT_STOP;
        state->edge = NO_EDGE;
        w->has_stopped = true;
    }
    state->time = end->time;
    slow_state(s, w, end->coasted, end->share, state);
    return true;
}

// Finds the next event before the end, which is not the stop.
static EventStatus slow_to_bounce(Scratch *s, Run *run, const SlowingEnd *end, BallState *state,
                                  Error *error) {
    if (run->slowing.has_stopped || exact_is_zero(run->slowing.coasting_speed)) {
        return EVENT_NONE;
    }
    const Moment last = last_coasting_moment(s, run, end);
    const EventStatus status = coast_to_event(s, run, &last, state, error);
    return status == EVENT_FOUND && !slow_event(s, run, state) ? EVENT_NONE : status;
}

static EventStatus slow_to_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                                 Error *error) {
    const SlowingEnd end = slowing_end(s, run, until);
    const EventStatus status = slow_to_bounce(s, run, &end, state, error);
    if (status != EVENT_NONE || !end.is_stop || run->slowing.has_stopped) {
        return status;
    }
    return slow_to_end(s, run, &end, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

// With E = 1 the coasting speed never changes, so the bounces need not be visited.
static bool slow_to(Scratch *s, Run *run, const Moment *moment, BallState *state, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    Event passed = event_none();
    unsigned hits_now = 0;
    SlowingEnd end = slowing_end(s, run, moment);
    for (int count = 0; !exact_equal(s, run->world->restitution, exact_int(1)); count++) {
        const EventStatus status = slow_to_bounce(s, run, &end, state, error);
        if (status == EVENT_NONE) {
            break;
        }
        if (status == EVENT_FAILED || !scratch_check(s, error)) {
            return false;
        }
        if (count == MAX_SLOWING_EVENTS) {
            return error_set(error, "a ball that slows down has to follow every bounce here, and "
                                    "too many lie between two rows; ask for an earlier time");
        }
        event_merge(&passed, (Event){state->hits, state->edge});
        hits_now |= surd_compare(s, state->time, moment->time) == 0 ? state->hits_now : 0;
        keep_slowing(s, mark, run);
        end = slowing_end(s, run, moment);
    }
    if (!slow_to_end(s, run, &end, state, error)) {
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

// The run

static bool check_fit(Scratch *s, const World *world, const Circle *ball, Axis axis, Error *error) {
    const AxisRange range = world_axis_range(s, world, ball->radius, axis);
    const Exact position = exact_vec_component(ball->centre, axis);
    if (exact_compare(s, range.low, range.high) >= 0) {
        return error_set(error,
                         "a ball of radius %s has no room to move in a box %s %s; make --box "
                         "larger or the radius smaller",
                         PRINTED(exact_to_double(s, ball->radius)),
                         PRINTED(exact_to_double(s, exact_vec_component(world->size, axis))),
                         axis == AXIS_X ? "wide" : "high");
    }
    if (exact_compare(s, position, range.low) < 0 || exact_compare(s, position, range.high) > 0) {
        return error_set(error,
                         "the ball starts outside the box: %c is %s, but must be from %s to %s; "
                         "move it, or set --box and --origin",
                         axis == AXIS_X ? 'x' : 'y', PRINTED(exact_to_double(s, position)),
                         PRINTED(exact_to_double(s, range.low)),
                         PRINTED(exact_to_double(s, range.high)));
    }
    return true;
}

bool run_start(Scratch *s, Run *run, const World *world, const Circle *ball, Error *error) {
    if (world->has_box &&
        !(check_fit(s, world, ball, AXIS_X, error) && check_fit(s, world, ball, AXIS_Y, error))) {
        return false;
    }
    run->world = world;
    run->ball = *ball;
    run->odometer = (Odometer){0};
    if ((world->measures & MEASURE_PEAK) != 0) {
        run->odometer.least_work = exact_vec_dot(s, world->gravity, ball->centre);
    }
    if (world_decelerates(world)) {
        assert(world->mode != RUN_STEPPED && exact_vec_is_zero(world->gravity));
        const Surd speed = surd_root(exact_vec_dot(s, ball->velocity, ball->velocity));
        run->slowing = (Slowing){.share2 = exact_int(1),
                                 .coasting_speed = shortened(s, speed),
                                 .share_now = exact_int(1)};
    }
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_start(s, &run->stepped, world, ball);
    } else if (run->world->mode == RUN_EXACT) {
        box_run_start(s, &run->box, world, ball);
    } else if (!arena_start(s, &run->arena, world, ball, error)) {
        return false;
    }
    run->mark = scratch_mark(s);
    return true;
}

bool run_to(Scratch *s, Run *run, const Moment *moment, BallState *state, Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_run_to(s, &run->stepped, moment->step, state, error);
    }
    return world_decelerates(run->world) ? slow_to(s, run, moment, state, error)
                                         : coast_to(s, run, moment->time, state, error);
}

bool run_to_step(Scratch *s, Run *run, int64_t step, BallState *state, Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_run_to(s, &run->stepped, step, state, error);
    }
    return run_to(s, run, &(Moment){world_time_at(s, run->world, step), step}, state, error);
}

EventStatus run_to_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                         Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_run_to_event(s, &run->stepped, until, state, error);
    }
    return world_decelerates(run->world) ? slow_to_event(s, run, until, state, error)
                                         : coast_to_event(s, run, until, state, error);
}

double run_next_sample(Scratch *s, const Run *run, double time) {
    if (!world_decelerates(run->world)) {
        return arena_next_sample(s, &run->arena, time);
    }
    const Slowing *w = &run->slowing;
    const double now = exact_to_double(s, w->coasting_now);
    const double step = arena_next_sample(s, &run->arena, now) - now;
    return (time + step / exact_to_double(s, w->share_now)) * (1 + DRIFT_FRACTION);
}

void run_keep(Scratch *s, Run *run) {
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_keep(s, run->mark, &run->stepped, &run->odometer.least_work);
    } else if (world_decelerates(run->world)) {
        keep_slowing(s, run->mark, run);
    } else {
        keep_coasting(s, run->mark, run);
    }
}

// Takes a velocity of the coasting run at the latest state, and returns the ball's.
static SurdVec slowed(Scratch *s, const Run *run, SurdVec velocity) {
    return world_decelerates(run->world)
               ? surd_vec_scale(s, &velocity, surd_of(run->slowing.share_now))
               : velocity;
}

SurdVec run_arrival(Scratch *s, const Run *run, const BallState *state) {
    assert((state->hits_now & HIT_ANY_BOUNCE) != 0);
    const World *world = run->world;
    if (world->mode != RUN_STEPPED) {
        const SurdVec arrival = world->mode == RUN_ARENA
                                    ? arena_arrival(s, &run->arena)
                                    : box_run_arrival(s, &run->box, &run->ball, state);
        return slowed(s, run, arrival);
    }
    const SteppedAxis *x = &run->stepped.axes[AXIS_X];
    const SteppedAxis *y = &run->stepped.axes[AXIS_Y];
    return (SurdVec){.a = {(state->hits_now & HIT_X) != 0 ? x->arrival : x->now.velocity,
                           (state->hits_now & HIT_Y) != 0 ? y->arrival : y->now.velocity},
                     .d = world->dt.d};
}

// Tracing an event. In an arena, the normal is recovered from a copy of the run that was made
// before the event.

// The inward normal of the side of the box that the ball has just hit.
static SurdVec side_normal(Scratch *s, const World *world, const BallState *state) {
    const Axis axis = state->hits_now == HIT_X ? AXIS_X : AXIS_Y;
    const Exact half = exact_mul(s, exact_vec_component(world->size, axis), exact_decimal(5, -1));
    const Exact inward = exact_int(-surd_compare_exact(
        s, state->position[axis], exact_add(s, exact_vec_component(world->origin, axis), half)));
    return surd_vec_of(axis == AXIS_X ? (ExactVec){inward, exact_int(0)}
                                      : (ExactVec){exact_int(0), inward});
}

static SurdVec from_doubles(Scratch *s, Vec2d p, int exponent) {
    return surd_vec_of(
        (ExactVec){exact_from_dd(s, (DoubleDouble){p.x, 0, exponent}, ROUND_TRIP_DIGITS),
                   exact_from_dd(s, (DoubleDouble){p.y, 0, exponent}, ROUND_TRIP_DIGITS)});
}

// Sets the arrival and the normal, and returns whether there was just one bounce.
static bool trace_in_arena(Scratch *s, const Arena *before, const Run *after, Surd time,
                           Reflection *bounce) {
    const ExactRun *exact = &before->exact_run;
    if (before->is_exact && exact->has_next &&
        (world_decelerates(after->world)
             ? exact_equal(s, shortened(s, exact->next.time), after->slowing.coasting_now)
             : surd_compare(s, exact->next.time, time) == 0)) {
        Manifold manifold = impact_manifold(s, &exact->shape, &exact->trajectory, &exact->next);
        bounce->in = surd_vec_of(manifold.velocity);
        bounce->normal = impact_normal(s, &exact->shape, &exact->trajectory, &exact->next);
        return resolve_contacts(s, &manifold, manifold.velocity, &exact->surface).bounces == 1;
    }
    const FloatRun *floats = &after->arena.float_run;
    bounce->in = from_doubles(s, floats->events.arrival,
                              floats->length_exponent - floats->clock.time_exponent);
    bounce->normal = from_doubles(s, floats->events.normal, 0);
    return floats->events.list[0].bounces == 1;
}

EventStatus run_trace_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                            Reflection *bounce, Error *error) {
    Run before = *run;
    const EventStatus status = run_to_event(s, run, until, state, error);
    if (status != EVENT_FOUND) {
        return status;
    }
    bounce->in = bounce->out =
        surd_vec_from_xy(s, state->velocity[AXIS_X], state->velocity[AXIS_Y]);
    bool is_single = (state->hits_now & HIT_ANY_BOUNCE) != 0;
    if (is_single && run->world->mode == RUN_ARENA) {
        is_single = trace_in_arena(s, &before.arena, run, state->time, bounce);
        bounce->in = slowed(s, run, bounce->in);
    } else if (is_single) {
        bounce->in = run_arrival(s, run, state);
        bounce->normal = side_normal(s, run->world, state);
        is_single = state->hits_now != (HIT_X | HIT_Y);
    }
    if (!is_single) {
        bounce->normal = surd_vec_zero();
    }
    return status;
}
