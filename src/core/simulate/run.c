#include "core/simulate/run.h"

#include "core/number/print.h"
#include "core/number/round.h"

#define DECELERATED(run)                                                                           \
    (&(DeceleratedRun){(run)->world, &(run)->deceleration, &(run)->box, &(run)->arena})

// Returns the limit in place of a coordinate that misses it only by the rounding of an input. The
// tolerance is that of place_on_wall.
static Exact placed(Scratch *s, Exact position, Exact limit) {
    const Exact tolerance = exact_mul(s, exact_abs(position), exact_decimal(4, -15));
    const bool is_rounded = exact_is_rounded(position) || exact_is_rounded(limit);
    return is_rounded && exact_compare(s, exact_abs(exact_sub(s, position, limit)), tolerance) <= 0
               ? limit
               : position;
}

static bool place_in_box(Scratch *s, const World *world, Ball *ball, Axis axis, Error *error) {
    static const char *const extents[AXIS_COUNT] = {"wide", "high", "deep"};
    const AxisRange range = world_axis_range(s, world, ball->radius, axis);
    const Exact position = placed(s, placed(s, ball->centre.at[axis], range.low), range.high);
    ball->centre.at[axis] = position;
    if (exact_compare(s, range.low, range.high) >= 0) {
        return error_set(error,
                         "a ball of radius %s is too large to move in a box %s %s; make --box "
                         "larger or the radius smaller",
                         PRINTED(exact_to_double(s, ball->radius)),
                         PRINTED(exact_to_double(s, world->size.at[axis])), extents[axis]);
    }
    if (exact_compare(s, position, range.low) < 0 || exact_compare(s, position, range.high) > 0) {
        return error_set(error,
                         "the ball starts outside the box: %c is %s, but must be from %s to %s; "
                         "move it, or set --box and --origin",
                         "xyz"[axis], PRINTED(exact_to_double(s, position)),
                         PRINTED(exact_to_double(s, range.low)),
                         PRINTED(exact_to_double(s, range.high)));
    }
    return true;
}

bool run_start_ball(Scratch *s, Run *run, const World *world, const Ball *given, Error *error) {
    Ball *ball = &run->ball;
    *ball = *given;
    for (Axis axis = AXIS_X; axis < world_axis_count(world) && world->has_box; axis++) {
        if (!place_in_box(s, world, ball, axis, error)) {
            return false;
        }
    }
    run->world = world;
    run->totals = (RunTotals){0};
    if ((world->measures & MEASURE_PEAK) != 0) {
        run->totals.least_work = exact_vec3_dot(s, world->gravity, ball->centre);
    }
    if (world_decelerates(world)) {
        assert(world->mode != RUN_STEPPED && !world_has_gravity(world));
        run->deceleration = deceleration_start(s, ball->velocity);
    }
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_start(s, &run->stepped, world, ball);
    } else if (run->world->mode == RUN_EXACT) {
        box_run_start(s, &run->box, world, ball);
    } else if (!arena_start(s, &run->arena, world,
                            &(Circle){ball->centre.xy, ball->radius, ball->velocity.xy}, error)) {
        return false;
    }
    run->mark = scratch_mark(s);
    return true;
}

bool run_to(Scratch *s, Run *run, const Moment *moment, BallState *state, Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_run_to(s, &run->stepped, moment->step, state, error);
    }
    if (world_decelerates(run->world)) {
        return deceleration_to(s, DECELERATED(run), moment, state, error);
    }
    return run->world->mode == RUN_EXACT ? box_run_to(s, &run->box, moment->time, state, error)
                                         : arena_to(s, &run->arena, moment->time, state, error);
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
    if (world_decelerates(run->world)) {
        return deceleration_to_event(s, DECELERATED(run), until, state, error);
    }
    return run->world->mode == RUN_EXACT ? box_run_to_event(s, &run->box, until, state, error)
                                         : arena_to_event(s, &run->arena, until, state, error);
}

bool run_to_change(Scratch *s, Run *run, const BallState *limit, BallState *state) {
    enum { MAX_STEPS = 2000, TIME_DIGITS = 25 };
    // With a deceleration, that run has a clock of its own.
    const FloatRun *floats = world_decelerates(run->world) ? NULL : run_in_doubles(run);
    const ScratchMark mark = scratch_mark(s);
    Error ignored;
    for (int i = 0; floats != NULL && i < MAX_STEPS && floats->phase.duration < INFINITY; i++) {
        scratch_rewind(s, mark);
        const Support before = floats->phase.support;
        const bool halts = floats->phase.end == PHASE_END_HALT;
        const DoubleDouble duration = {floats->phase.duration, 0, floats->clock.time_exponent};
        const Moment end = {
            surd_of(exact_from_dd(s, dd_add(float_run_time(floats), duration), TIME_DIGITS))};
        if ((limit != NULL && surd_compare(s, end.time, limit->time) >= 0) ||
            !run_to(s, run, &end, state, &ignored) || state->hits != 0) {
            return false;
        }
        const Support *after = &floats->phase.support;
        if (halts || floats->events.has_changed_course || after->mode != before.mode ||
            (after->mode == MODE_SLIDING &&
             !obstacle_is_same(&after->obstacle, &before.obstacle))) {
            return true;
        }
    }
    return false;
}

double run_next_sample(Scratch *s, const Run *run, double time) {
    if (!world_decelerates(run->world)) {
        return arena_next_sample(s, &run->arena, time);
    }
    const Deceleration *d = &run->deceleration;
    const double now = exact_to_double(s, d->base_now);
    const double step = arena_next_sample(s, &run->arena, now) - now;
    return (time + step / exact_to_double(s, d->ratio_now)) * (1 + DRIFT_FRACTION);
}

void run_keep(Scratch *s, Run *run) {
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_keep(s, run->mark, &run->stepped, &run->totals.least_work);
    } else if (world_decelerates(run->world)) {
        deceleration_keep(s, run->mark, DECELERATED(run));
    } else if (run->world->mode == RUN_EXACT) {
        box_run_keep(s, run->mark, &run->box, &run->totals.least_work);
    } else {
        arena_keep(s, run->mark, &run->arena);
    }
}

// Takes a velocity that the latest state would have with no deceleration, and returns the ball's.
static SurdVec3 decelerated(Scratch *s, const Run *run, SurdVec3 velocity) {
    return world_decelerates(run->world)
               ? surd_vec3_scale(s, &velocity, surd_of(run->deceleration.ratio_now))
               : velocity;
}

SurdVec3 run_arrival(Scratch *s, const Run *run, const BallState *state) {
    const World *world = run->world;
    if ((state->hits_now & HIT_ANY_BOUNCE) == 0) {
        return world_vector(s, world, state->velocity);
    }
    if (world->mode == RUN_ARENA) {
        return decelerated(s, run, VEC3(arena_arrival(s, &run->arena)));
    }
    Surd velocity[AXIS_COUNT] = {0};
    for (Axis axis = AXIS_X; axis < world_axis_count(world); axis++) {
        velocity[axis] = state->velocity[axis];
        if (world->mode == RUN_STEPPED && (state->hits_now & 1U << axis) != 0) {
            velocity[axis] = surd_fraction(run->stepped.axes[axis].arrival, world->dt.d);
        }
    }
    if (world->mode == RUN_EXACT) {
        box_run_arrival(s, &run->box, &run->ball, state->hits_now, velocity);
    }
    return decelerated(s, run, world_vector(s, world, velocity));
}

// Tracing an event. In an arena, the normal is recovered from a copy of the run that was made
// before the event.

// The inward normal of the side of the box that was hit, or zero if there were several.
static SurdVec3 side_normal(Scratch *s, const World *world, const BallState *state) {
    ExactVec3 normal = {0};
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        if ((state->hits_now & HIT_BOX) == 1U << axis) {
            const Exact half = exact_mul(s, world->size.at[axis], exact_decimal(5, -1));
            const Exact middle = exact_add(s, world->origin.at[axis], half);
            normal.at[axis] = exact_int(-surd_compare_exact(s, state->position[axis], middle));
        }
    }
    return VEC3(normal);
}

static SurdVec from_doubles(Scratch *s, Vec2d p) {
    return surd_vec_of((ExactVec){exact_from_double(s, p.x), exact_from_double(s, p.y)});
}

// Sets the arrival and the normal, and returns whether there was just one bounce.
static bool trace_in_arena(Scratch *s, const Arena *before, const Run *after, Surd time,
                           TracedEvent *bounce) {
    const ExactRun *exact = &before->exact_run;
    if (before->is_exact && exact->has_next &&
        (world_decelerates(after->world)
             ? deceleration_is_at(s, &after->deceleration, exact->next.time)
             : surd_compare(s, exact->next.time, time) == 0)) {
        Manifold manifold = impact_manifold(s, &exact->shape, &exact->trajectory, &exact->next);
        bounce->in.xy = surd_vec_of(manifold.velocity);
        bounce->normal.xy = impact_normal(s, &exact->shape, &exact->trajectory, &exact->next);
        return resolve_contacts(s, &manifold, manifold.velocity, &exact->surface).bounces == 1;
    }
    const FloatRun *floats = &after->arena.float_run;
    FirstImpact impact;
    bounce->in.xy = arena_arrival(s, &after->arena);
    bounce->normal.xy = from_doubles(s, floats->events.normal);
    if (arena_is_at_first_impact(s, &after->arena, &impact)) {
        Exact length;
        if (exact_sqrt(s, exact_vec_dot(s, impact.normal, impact.normal), &length)) {
            bounce->normal.xy = (SurdVec){.a = impact.normal, .d = length};
        } else if (!surd_vec_has_root(&bounce->in.xy)) { // a product can hold only one root
            bounce->normal.xy = surd_vec_normalize(s, impact.normal);
        }
    }
    return floats->events.list[0].bounces == 1;
}

EventStatus run_trace_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                            TracedEvent *bounce, Error *error) {
    Run before = *run;
    const EventStatus status = run_to_event(s, run, until, state, error);
    if (status != EVENT_FOUND) {
        return status;
    }
    const SurdVec3 out = world_vector(s, run->world, state->velocity);
    *bounce = (TracedEvent){out, out, VEC3(surd_vec_zero())};
    if ((state->hits_now & HIT_ANY_BOUNCE) == 0) {
        return status;
    }
    if (run->world->mode == RUN_ARENA) {
        if (!trace_in_arena(s, &before.arena, run, state->time, bounce)) {
            bounce->normal.xy = surd_vec_zero();
        }
        bounce->in = decelerated(s, run, bounce->in);
    } else {
        bounce->in = run_arrival(s, run, state);
        bounce->normal = side_normal(s, run->world, state);
    }
    return status;
}
