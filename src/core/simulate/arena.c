#include "core/simulate/arena.h"

#include "core/number/print.h"
#include "core/number/round.h"
#include "core/simulate/readout.h"
#include "core/simulate/set_down.h"

// Among straight walls with no forces, the last event of a ball that is stopped is its bounce.
static bool is_listed(const World *world, Event event) {
    return event.hits == HIT_STOP
               ? !vec_is_zero(world->gravity) || !exact_is_zero(world->friction) ||
                     world->wall->exact->arc_count > 0
               : event.hits != 0;
}

// From a time on the billiard's trajectory.
static bool go_on_in_doubles(Scratch *s, Arena *arena, Launch *launch, Error *error) {
    const FloatWall *wall = arena->world->wall;
    const Billiard *billiard = &arena->billiard;
    Motion *motion = &arena->motion;
    launch->radius = billiard->trajectory.approach.radius;
    launch->gravity = arena->world->gravity;
    launch->surface = billiard->surface;
    arena->is_exact = false;
    if (!motion_prepare(s, motion, wall, launch, error)) {
        return false;
    }
    if (motion->body.radius > scaled_double(dd_from_exact(launch->radius), -motion->unit)) {
        const Exact grown =
            exact_near(s, (DoubleDouble){motion->body.radius, 0, motion->unit}, ROUND_TRIP_DIGITS);
        SurdVec centre;
        if (!set_down(s, &billiard->shape, &billiard->trajectory, launch->time, launch->gravity,
                      grown, &centre)) {
            return scratch_check(s, error) && refuse_narrow_gap(error);
        }
        motion->body.at = float_wall_point(s, wall, &centre, motion->unit);
    }
    return motion_begin(s, motion, error);
}

bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error) {
    const Wall *wall = world->wall->exact;
    const Shape shape = shape_of_wall(wall);
    Nearest nearest;
    nearest_find(s, &shape, ball->centre, &nearest);
    const Surd gap = projection_excess(s, &nearest.projection, ball->radius);
    const uint32_t edge = nearest.edge.index;
    if (surd_sign(s, gap) < 0) {
        return error_set(error,
                         "the ball starts %s deep in part %u, segment %u of the wall; move it, or "
                         "make its radius smaller",
                         PRINTED(-surd_to_double(s, gap)), wall->vertices[edge].part + 1,
                         wall_edge_number(wall, edge));
    }
    const bool is_on_wall = surd_sign(s, gap) == 0;
    *arena = (Arena){world, true, .owes_stop = vec_is_zero(ball->velocity),
                     .last_edge = is_on_wall && !is_box_side(wall, edge) ? edge : NO_EDGE};
    billiard_start(&arena->billiard, wall, ball, &(Surface){world->restitution, world->friction});
    if (vec_is_zero(world->gravity)) {
        billiard_aim(s, &arena->billiard);
        return true;
    }
    Launch launch = {surd_of(exact_int(0)), surd_vec_of(ball->centre), surd_vec_of(ball->velocity),
                     surd_vec_zero()};
    return go_on_in_doubles(s, arena, &launch, error);
}

static void describe(const SurdVec *centre, const SurdVec *velocity, BallState *state) {
    state->position[AXIS_X] = surd_vec_x(centre);
    state->position[AXIS_Y] = surd_vec_y(centre);
    state->velocity[AXIS_X] = surd_vec_x(velocity);
    state->velocity[AXIS_Y] = surd_vec_y(velocity);
}

static void describe_billiard(Scratch *s, const Billiard *billiard, Surd time, BallState *state) {
    const SurdVec centre = trajectory_centre(s, &billiard->trajectory, time);
    const SurdVec velocity = surd_vec_of(billiard->trajectory.approach.velocity);
    state->time = time;
    describe(&centre, &velocity, state);
}

// Also describes the ball then.
static EventStatus next_exact_event(Scratch *s, Arena *arena, const Surd *until, Event *event,
                                    BallState *state, Error *error) {
    Billiard *billiard = &arena->billiard;
    if (arena->owes_stop) {
        arena->owes_stop = false;
        *event = (Event){HIT_STOP, arena->last_edge};
        describe_billiard(s, billiard, billiard->trajectory.from, state);
        return EVENT_FOUND;
    }
    if (!billiard->has_next ||
        (until != NULL && surd_compare(s, billiard->next.time, *until) > 0)) {
        return EVENT_NONE;
    }
    Rebound rebound = {0};
    if (!billiard_bounce(s, billiard, &rebound, error)) {
        error_prepend(error, "at t = %s ", PRINTED(surd_to_double(s, billiard->next.time)));
        return EVENT_FAILED;
    }
    *event = rebound.event;
    state->time = rebound.time;
    describe(&rebound.centre, &rebound.velocity, state);
    arena->owes_stop = surd_vec_is_zero(s, &rebound.velocity);
    arena->last_edge = event->edge;
    Launch launch = {rebound.time, rebound.centre, rebound.velocity, rebound.kick};
    return !rebound.is_last || go_on_in_doubles(s, arena, &launch, error) ? EVENT_FOUND
                                                                          : EVENT_FAILED;
}

static void tell(Arena *arena, Event all, unsigned hits_now, BallState *state) {
    arena->bounces = bounces_add(arena->bounces, all.bounces);
    state->hits = all.hits;
    state->hits_now = hits_now;
    state->edge = all.edge;
    state->counted = arena->bounces != COUNTLESS;
    state->bounces = exact_int(arena->bounces);
}

// These two add the events up to a time to `all`, and those at that very time to `now` as well.
static bool pass_exact_events(Scratch *s, Arena *arena, Surd time, Event *all, Event *now,
                              Error *error) {
    const ScratchMark mark = scratch_mark(s);
    EventStatus status = EVENT_FOUND;
    while (arena->is_exact && status == EVENT_FOUND) {
        Event event;
        BallState state;
        status = next_exact_event(s, arena, &time, &event, &state, error);
        if (status == EVENT_FOUND && is_listed(arena->world, event)) {
            event_append(all, event);
            event_append(now, surd_compare(s, state.time, time) == 0 ? event : event_none());
        }
        arena_keep(s, mark, arena);
    }
    return status != EVENT_FAILED;
}

static bool pass_motion_events(Scratch *s, Arena *arena, DoubleDouble time, Event *all, Event *now,
                               Error *error) {
    Motion *motion = &arena->motion;
    Event event;
    EventStatus status;
    motion_set_deadline(motion, &time);
    while ((status = motion_next(s, motion, &event, error)) == EVENT_FOUND) {
        if (is_listed(arena->world, event)) {
            event_append(all, event);
            if (motion_is_at_deadline(motion)) {
                event_append(now, event);
            }
        }
    }
    return status != EVENT_FAILED;
}

bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error) {
    Event all = event_none();
    Event now = event_none();
    if (!pass_exact_events(s, arena, time, &all, &now, error)) {
        return false;
    }
    if (arena->is_exact) {
        describe_billiard(s, &arena->billiard, time, state);
    } else {
        if (!pass_motion_events(s, arena, surd_estimate(s, time), &all, &now, error)) {
            return false;
        }
        const Body body = motion_body_at_deadline(&arena->motion);
        if (!readout_body(s, &arena->motion, &body, state, error)) {
            return false;
        }
        state->time = time;
    }
    tell(arena, all, now.hits, state);
    return true;
}

static EventStatus next_motion_event(Scratch *s, Motion *motion, const Surd *until, Event *event,
                                     BallState *state, Error *error) {
    const DoubleDouble end = until != NULL ? surd_estimate(s, *until) : (DoubleDouble){0};
    motion_set_deadline(motion, until != NULL ? &end : NULL);
    const EventStatus status = motion_next(s, motion, event, error);
    if (status != EVENT_FOUND) {
        return status;
    }
    state->time = readout_time(s, motion);
    return readout_body(s, motion, &motion->body, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error) {
    const Surd *end = until != NULL ? &until->time : NULL;
    Event event;
    do {
        const EventStatus status =
            arena->is_exact ? next_exact_event(s, arena, end, &event, state, error)
                            : next_motion_event(s, &arena->motion, end, &event, state, error);
        if (status != EVENT_FOUND) {
            return status;
        }
    } while (!is_listed(arena->world, event));
    tell(arena, event, event.hits, state);
    return EVENT_FOUND;
}

void arena_keep(Scratch *s, ScratchMark mark, Arena *arena) {
    if (arena->is_exact) {
        EXACT_KEEP(s, mark, BILLIARD_PARTS(arena->billiard));
    } else {
        scratch_rewind(s, mark);
    }
}

bool arena_has_lapped(Scratch *s, const Arena *arena, Surd *time) {
    *time = readout_time(s, &arena->motion);
    return !arena->is_exact && arena->motion.cycle.period > 0;
}

double arena_next_sample(Scratch *s, const Arena *arena, double time) {
    const Billiard *billiard = &arena->billiard;
    const double next = !arena->is_exact     ? motion_next_sample(&arena->motion, time)
                        : billiard->has_next ? surd_to_double(s, billiard->next.time)
                                             : INFINITY;
    return greater(next, time) * (1 + BLUR_SHARE);
}
