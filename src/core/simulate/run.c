#include "core/simulate/run.h"

#include "core/number/print.h"
#include "core/number/round.h"

static bool check_fit(Scratch *s, const World *world, const Circle *ball, Axis axis, Error *error) {
    const Span span = span_of(s, world, ball->radius, axis);
    const Exact position = vec_on(ball->centre, axis);
    if (exact_compare(s, span.low, span.high) >= 0) {
        return error_set(error,
                         "a ball of radius %s has no room to move in a box %s %s; make --box "
                         "larger or the radius smaller",
                         PRINTED(exact_to_double(s, ball->radius)),
                         PRINTED(exact_to_double(s, vec_on(world->size, axis))),
                         axis == AXIS_X ? "wide" : "high");
    }
    if (exact_compare(s, position, span.low) < 0 || exact_compare(s, position, span.high) > 0) {
        return error_set(error,
                         "the ball starts outside the box: %c is %s, but must be from %s to %s; "
                         "move it, or set --box and --origin",
                         axis == AXIS_X ? 'x' : 'y', PRINTED(exact_to_double(s, position)),
                         PRINTED(exact_to_double(s, span.low)),
                         PRINTED(exact_to_double(s, span.high)));
    }
    return true;
}

bool run_start(Scratch *s, Run *run, const World *world, const Circle *ball, Error *error) {
    if (world->has_box &&
        !(check_fit(s, world, ball, AXIS_X, error) && check_fit(s, world, ball, AXIS_Y, error))) {
        return false;
    }
    run->world = world;
    if (run->world->mode == RUN_STEPPED) {
        stepped_start(s, &run->stepped, world, ball);
    } else if (run->world->mode == RUN_EXACT) {
        box_start(s, &run->box, world, ball);
    } else if (!arena_start(s, &run->arena, world, ball, error)) {
        return false;
    }
    run->mark = scratch_mark(s);
    return true;
}

bool run_to(Scratch *s, Run *run, const Moment *moment, BallState *state, Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_to(s, &run->stepped, moment->step, state, error);
    }
    return run->world->mode == RUN_EXACT ? box_to(s, &run->box, moment->time, state, error)
                                         : arena_to(s, &run->arena, moment->time, state, error);
}

bool run_to_step(Scratch *s, Run *run, int64_t step, BallState *state, Error *error) {
    return run->world->mode == RUN_STEPPED
               ? stepped_to(s, &run->stepped, step, state, error)
               : run_to(s, run, &(Moment){world_time_at(s, run->world, step), step}, state, error);
}

EventStatus run_to_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                         Error *error) {
    if (run->world->mode == RUN_STEPPED) {
        return stepped_to_event(s, &run->stepped, until, state, error);
    }
    return run->world->mode == RUN_EXACT ? box_to_event(s, &run->box, until, state, error)
                                         : arena_to_event(s, &run->arena, until, state, error);
}

void run_keep(Scratch *s, Run *run) {
    if (run->world->mode == RUN_STEPPED) {
        stepped_keep(s, run->mark, &run->stepped);
    } else if (run->world->mode == RUN_EXACT) {
        box_keep(s, run->mark, &run->box);
    } else {
        arena_keep(s, run->mark, &run->arena);
    }
}
