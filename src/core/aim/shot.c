#include "core/aim/shot.h"

#include "core/number/round.h"

enum { DIGITS = 40 };

// As powers of ten, for an exact run and for one in doubles: the fraction of the time in which an
// event is at Q, and the fraction of the scene's size within which the ball is.
enum { EXACT_TIME = -36, FLOAT_TIME = -10, EXACT_DISTANCE = -30, FLOAT_DISTANCE = -9 };

static Exact launch_component(Scratch *s, const Shot *shot, Surd offset) {
    const Surd size = surd_root_of(s, shot_component2(s, shot, offset));
    return exact_times_sign(surd_to_rational(s, size, DIGITS), surd_sign(s, offset) < 0 ? -1 : 1);
}

// Under gravity the run is in doubles, so a velocity of 40 digits is as good as the true one.
void replay_start(Scratch *s, Replay *replay, const Shot *shot) {
    const AimRequest *request = shot->request;
    Circle ball = {request->from, request->radius, shot->offset.a};
    replay->arrival = exact_int(1);
    replay->state = (BallState){.counted = true};
    if (world_has_gravity(request->world)) {
        ball.velocity = (ExactVec){launch_component(s, shot, surd_vec_x(&shot->offset)),
                                   launch_component(s, shot, surd_vec_y(&shot->offset))};
        replay->arrival = surd_to_rational(s, surd_root_of(s, shot->time2), DIGITS);
    }
    const bool has_started = run_start(s, &replay->run, request->world, &ball, &replay->error);
    replay->status = has_started ? EVENT_FOUND : EVENT_FAILED;
}

// If Q is on a wall, the bounce there is not one on the way to it. So events count up to this.
static Moment just_before_arrival(Scratch *s, const Replay *replay) {
    const int order = run_in_doubles(&replay->run) != NULL ? FLOAT_TIME : EXACT_TIME;
    return (Moment){surd_of(exact_sub(s, replay->arrival, exact_shift(replay->arrival, order)))};
}

static bool advance(Scratch *s, Replay *replay, bool ends_at_arrival) {
    if (replay->status == EVENT_FOUND) {
        run_compact(s, &replay->run);
        const Moment until = just_before_arrival(s, replay);
        replay->status = run_to_event(s, &replay->run, ends_at_arrival ? &until : NULL,
                                      &replay->state, &replay->error);
    }
    return replay->status == EVENT_FOUND;
}

bool replay_next(Scratch *s, Replay *replay) {
    const bool is_found = advance(s, replay, true);
    assert(replay->status != EVENT_FAILED || s->exhausted);
    return is_found;
}

static int64_t bounces_so_far(Scratch *s, const BallState *state) {
    return state->counted ? exact_to_int64(s, state->bounces) : INFINITE_BOUNCES;
}

static Outcome pass_on_failure(const Replay *replay, Error *error) {
    error_set(error, "a shot cannot be checked: %s", replay->error.message);
    return SHOT_FAILS;
}

// Whether the latest event is a bounce off the face that the route has next.
static bool follows_route(const Replay *replay, uint32_t next) {
    return replay->state.hits >= HIT_WALL
               ? replay->state.edge == next
               : wall_part_of(replay->run.world->wall->exact, next)->kind == PART_BOX;
}

// A box alone needs no events, since it has any moment in closed form.
Outcome shot_confirm(Scratch *s, const Shot *shot, const uint32_t *route, uint32_t *obstacle,
                     Error *error) {
    const AimRequest *request = shot->request;
    Replay replay;
    replay_start(s, &replay, shot);
    BallState *state = &replay.state;
    while (request->world->mode == RUN_ARENA && replay.status == EVENT_FOUND) {
        const bool is_obstacle = arena_next_is_vertex_or_arc(s, &replay.run.arena);
        const int64_t before = bounces_so_far(s, state);
        if (advance(s, &replay, true) && (is_obstacle || (state->hits & HIT_ANY_BOUNCE) == 0 ||
                                          bounces_so_far(s, state) > request->bounces ||
                                          (route != NULL && before < request->bounces &&
                                           !follows_route(&replay, route[before])))) {
            *obstacle = state->edge;
            return SHOT_IS_BLOCKED;
        }
    }
    const Moment end = just_before_arrival(s, &replay);
    if (replay.status == EVENT_FAILED || !run_to(s, &replay.run, &end, state, &replay.error)) {
        return pass_on_failure(&replay, error);
    }
    const FloatRun *floats = run_in_doubles(&replay.run);
    const SurdVec way = surd_vec_of(exact_vec_sub(s, request->to, request->from));
    const double size = vec2d_max_norm(surd_vec_to_vec2d(s, &shot->offset, 0)) +
                        vec2d_max_norm(surd_vec_to_vec2d(s, &way, 0)) +
                        (floats != NULL ? ldexp(floats->body.scene, floats->length_exponent) : 0);
    const Surd miss_x = surd_sub_exact(s, state->position[AXIS_X], request->to.x);
    const Surd miss_y = surd_sub_exact(s, state->position[AXIS_Y], request->to.y);
    const Vec2d miss = {surd_approximate(s, &miss_x), surd_approximate(s, &miss_y)};
    const double margin = size * pow(10, floats != NULL ? FLOAT_DISTANCE : EXACT_DISTANCE);
    const bool has_count = bounces_so_far(s, state) == request->bounces;
    return has_count && vec2d_max_norm(miss) <= margin ? SHOT_ARRIVES : SHOT_STRAYS;
}

Outcome shot_extend(Scratch *s, const AimRequest *request, ExactVec *offset, Error *error) {
    Replay replay;
    replay_start(s, &replay, &(Shot){request, surd_vec_of(*offset)});
    while (bounces_so_far(s, &replay.state) < request->bounces) {
        if (!advance(s, &replay, false) || run_in_doubles(&replay.run) != NULL) {
            return replay.status == EVENT_FAILED ? pass_on_failure(&replay, error) : SHOT_STRAYS;
        }
    }
    const Trajectory *last = &replay.run.arena.exact_run.trajectory;
    const ExactVec way = exact_vec_sub(s, request->to, last->origin);
    const ExactVec v = last->approach.velocity;
    const Exact along = exact_vec_dot(s, way, v);
    if (exact_sign(along) <= 0 || exact_vec_cross_sign(s, way, v) != 0) {
        return SHOT_STRAYS;
    }
    *offset = exact_vec_scale(s, *offset, exact_divide(s, along, exact_vec_dot(s, v, v)));
    return SHOT_ARRIVES;
}
