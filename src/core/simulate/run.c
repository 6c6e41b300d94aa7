#include "core/simulate/run.h"

#include "core/number/print.h"
#include "core/number/round.h"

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
    if (run->world->mode == RUN_EXACT) {
        return box_run_to(s, &run->box, moment->time, state, error);
    }
    return arena_to(s, &run->arena, moment->time, state, error);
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
    if (run->world->mode == RUN_EXACT) {
        return box_run_to_event(s, &run->box, until, state, error);
    }
    return arena_to_event(s, &run->arena, until, state, error);
}

void run_keep(Scratch *s, Run *run) {
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_keep(s, run->mark, &run->stepped, &run->odometer.least_work);
    } else if (run->world->mode == RUN_EXACT) {
        box_run_keep(s, run->mark, &run->box, &run->odometer.least_work);
    } else {
        arena_keep(s, run->mark, &run->arena);
    }
}

SurdVec run_arrival(Scratch *s, const Run *run, const BallState *state) {
    assert((state->hits_now & HIT_ANY_BOUNCE) != 0);
    const World *world = run->world;
    if (world->mode == RUN_ARENA) {
        return arena_arrival(s, &run->arena);
    }
    if (world->mode == RUN_EXACT) {
        return box_run_arrival(s, &run->box, &run->ball, state);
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
static bool trace_in_arena(Scratch *s, const Arena *before, const Arena *after, Surd time,
                           Reflection *bounce) {
    const ExactRun *exact = &before->exact_run;
    if (before->is_exact && exact->has_next && surd_compare(s, exact->next.time, time) == 0) {
        Manifold manifold = impact_manifold(s, &exact->shape, &exact->trajectory, &exact->next);
        bounce->in = surd_vec_of(manifold.velocity);
        bounce->normal = impact_normal(s, &exact->shape, &exact->trajectory, &exact->next);
        return resolve_contacts(s, &manifold, manifold.velocity, &exact->surface).bounces == 1;
    }
    const FloatRun *floats = &after->float_run;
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
        is_single = trace_in_arena(s, &before.arena, &run->arena, state->time, bounce);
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
