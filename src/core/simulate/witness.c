#include "core/simulate/witness.h"

#include "core/number/round.h"

// The velocity that the run would have had then with no bounce.
static SurdVec arrival_in_box(Scratch *s, Run *before, const Run *after, Surd time) {
    const World *world = before->world;
    Surd velocity[AXIS_COUNT];
    if (world->mode == RUN_EXACT) {
        for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
            axis_motion_state(s, &before->box.axes[axis], time, &(Surd){0}, &velocity[axis]);
        }
        return surd_vec_from(s, velocity[AXIS_X], velocity[AXIS_Y]);
    }
    BallState state;
    Error ignored; // the run itself has come this way
    run_to_step(s, before, after->stepped.axes[AXIS_X].now.step - 1, &state, &ignored);
    const SurdVec earlier = surd_vec_from(s, state.velocity[AXIS_X], state.velocity[AXIS_Y]);
    const SurdVec kick = surd_vec_along(s, (Vec){0}, world->gravity, world->dt);
    return surd_vec_add(s, &earlier, &kick);
}

static SurdVec side_normal(Scratch *s, const World *world, const BallState *state) {
    const Axis axis = state->hits_now == HIT_X ? AXIS_X : AXIS_Y;
    const Exact half = exact_mul(s, vec_on(world->size, axis), exact_decimal(5, -1));
    const Exact inward = exact_int(-surd_compare_exact(
        s, state->position[axis], exact_add(s, vec_on(world->origin, axis), half)));
    return surd_vec_of(axis == AXIS_X ? (Vec){inward, exact_int(0)} : (Vec){exact_int(0), inward});
}

static SurdVec from_doubles(Scratch *s, Point p, int exponent) {
    return surd_vec_of((Vec){exact_near(s, (DoubleDouble){p.x, 0, exponent}, ROUND_TRIP_DIGITS),
                             exact_near(s, (DoubleDouble){p.y, 0, exponent}, ROUND_TRIP_DIGITS)});
}

static bool witness_in_arena(Scratch *s, const Arena *before, const Arena *after, Surd time,
                             Reflection *bounce) {
    const Billiard *billiard = &before->billiard;
    if (before->is_exact && billiard->has_next && surd_compare(s, billiard->next.time, time) == 0) {
        Manifold manifold =
            impact_manifold(s, &billiard->shape, &billiard->trajectory, &billiard->next);
        bounce->in = surd_vec_of(manifold.velocity);
        bounce->normal = impact_normal(s, &billiard->shape, &billiard->trajectory, &billiard->next);
        return resolve(s, &manifold, manifold.velocity, &billiard->surface).bounces == 1;
    }
    const Motion *motion = &after->motion;
    bounce->in = from_doubles(s, motion->events.arrival, motion->unit - motion->clock.tempo);
    bounce->normal = from_doubles(s, motion->events.normal, 0);
    return motion->events.all[0].bounces == 1;
}

EventStatus witness_event(Scratch *s, Run *run, const Moment *until, BallState *state,
                          Reflection *bounce, Error *error) {
    Run before = *run;
    const EventStatus status = run_to_event(s, run, until, state, error);
    if (status != EVENT_FOUND) {
        return status;
    }
    bounce->in = bounce->out = surd_vec_from(s, state->velocity[AXIS_X], state->velocity[AXIS_Y]);
    bool is_single = (state->hits_now & (HIT_X | HIT_Y | HIT_WALL)) != 0;
    if (is_single && run->world->mode == RUN_ARENA) {
        is_single = witness_in_arena(s, &before.arena, &run->arena, state->time, bounce);
    } else if (is_single) {
        bounce->in = arrival_in_box(s, &before, run, state->time);
        bounce->normal = side_normal(s, run->world, state);
        is_single = state->hits_now != (HIT_X | HIT_Y);
    }
    bounce->normal = is_single ? bounce->normal : surd_vec_zero();
    return status;
}
