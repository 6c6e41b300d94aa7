#include "core/simulate/arena.h"

#include "core/index/wall_index.h"
#include "core/number/print.h"
#include "core/number/round.h"
#include "core/query/inside.h"

enum {
    STATE_DIGITS = 24,   // of a velocity, and of a position in the scene, that survive rounding
    ADVANCE_DIGITS = 18, // a rounded ball has to move by this digit of the scene to have advanced
    SHRINK_DIGITS = 15,  // a velocity that has shrunk and not turned, to this digit, is collapsing
    ROOM_DIGITS = 6,     // by which the scene may outgrow the ball's first distance to a wall
    MOST_STALLED_BOUNCES = 1000000,
    STILL_ORDER = -330, // a speed below every double
};

#define TRAJECTORY_PARTS(trajectory)                                                               \
    VEC_PARTS((trajectory).origin), VEC_PARTS((trajectory).velocity), SURD_PARTS((trajectory).from)
#define ARENA_PARTS(arena)                                                                         \
    TRAJECTORY_PARTS((arena).trajectory), &(arena).epoch, SURD_PARTS((arena).next.time),           \
        SURD_VEC_PARTS((arena).next.normal)

// The bounces of one instant.
typedef struct {
    Trajectory arrival;
    Surd time;
    bool rounded; // the ball has been set down just short of the wall
    unsigned hits;
    uint32_t edge;
} Instant;

static int speed_order(Scratch *s, Vec velocity) {
    return surd_order(s, surd_root(vec_dot(s, velocity, velocity)));
}

static void expect(Arena *arena, Surd time, const Obstacle *obstacle) {
    arena->next =
        (ArenaBounce){time, surd_vec_of(obstacle->normal), obstacle->index, obstacle->walls};
    arena->has_next = true;
}

static void plan_for_point(Scratch *s, Arena *arena) {
    Trajectory *trajectory = &arena->trajectory;
    Obstacle obstacle;
    arena->berthed = arena->berthed && berth_blocks(s, arena->shape.wall, &arena->berth,
                                                    trajectory->velocity, &arena->side, &obstacle);
    if (arena->berthed) {
        expect(arena, trajectory->from, &obstacle);
        return;
    }
    const ScratchMark mark = scratch_mark(s);
    Impact impact;
    while (!s->exhausted && time_of_impact(s, &arena->shape, trajectory, NULL, &impact)) {
        const SurdVec point = trajectory_centre(s, trajectory, impact.time);
        if (junction_blocks(s, &arena->shape, &point, trajectory->velocity, &arena->side,
                            &obstacle)) {
            expect(arena, impact.time, &obstacle);
            return;
        }
        trajectory->from = impact.time;
        EXACT_KEEP(s, mark, SURD_PARTS(trajectory->from));
    }
}

static void plan_next(Scratch *s, Arena *arena) {
    Impact impact;
    arena->has_next = false;
    arena->next = (ArenaBounce){0};
    if (exact_is_zero(arena->trajectory.radius)) {
        plan_for_point(s, arena);
    } else if (time_of_impact(s, &arena->shape, &arena->trajectory, NULL, &impact)) {
        const SurdVec normal = impact_normal(s, &arena->shape, &arena->trajectory, &impact);
        arena->next = (ArenaBounce){impact.time, normal, impact.index, 1};
        arena->has_next = true;
    }
}

// Rounds up or down as `lean` is signed. A component far below the speed keeps fewer digits.
static Exact round_component(Scratch *s, Surd value, int speed, int lean, bool *exact) {
    if (surd_sign(s, value) == 0) {
        return exact_int(0);
    }
    const int order = surd_order(s, value);
    const int exponent =
        (order > speed - STATE_DIGITS ? order : speed - STATE_DIGITS) - STATE_DIGITS;
    const Exact near = surd_round_to(s, value, exponent);
    const int shortfall = surd_sign(s, surd_sub_exact(s, value, near));
    *exact &= shortfall == 0;
    return shortfall == lean ? exact_add(s, near, exact_decimal(lean, exponent)) : near;
}

// The velocity after the next bounce, rounded away from the wall that the ball is at or on.
static Vec rebound(Scratch *s, const Arena *arena, bool *exact) {
    const Vec in = arena->trajectory.velocity;
    const SurdVec velocity = surd_vec_of(in);
    const Surface surface = {.restitution = arena->world->restitution};
    const SurdVec out = reflect(s, &velocity, &arena->next.normal, &surface);
    const SurdVec away = arena->side != 0
                             ? surd_vec_of(vec_scale(s, vec_left(in), exact_int(arena->side)))
                             : arena->next.normal;
    const int speed = speed_order(s, in);
    *exact = true;
    return (Vec){
        round_component(s, surd_vec_x(&out), speed, surd_sign(s, surd_vec_x(&away)), exact),
        round_component(s, surd_vec_y(&out), speed, surd_sign(s, surd_vec_y(&away)), exact)};
}

static bool is_short_decimal(Scratch *s, const Arena *arena, Surd value, Exact *decimal) {
    *decimal = surd_round_to(s, value, arena->scene_order - 2 * STATE_DIGITS);
    return surd_sign(s, surd_sub_exact(s, value, *decimal)) == 0;
}

// The point of a bounce is seldom a decimal, but where the new trajectory, run backward, would have
// been at time zero often is: for a level wall it is a mirror image.
static bool turn_exactly(Scratch *s, Arena *arena, Vec velocity) {
    Trajectory *trajectory = &arena->trajectory;
    const Vec change = vec_sub(s, trajectory->velocity, velocity);
    const SurdVec image = surd_vec_along(s, trajectory->origin, change, arena->next.time);
    Vec origin;
    if (!is_short_decimal(s, arena, surd_vec_x(&image), &origin.x) ||
        !is_short_decimal(s, arena, surd_vec_y(&image), &origin.y)) {
        return false;
    }
    trajectory->from = surd_fraction(vec_dot(s, vec_sub(s, origin, trajectory->origin), change),
                                     vec_dot(s, change, change));
    trajectory->origin = origin;
    return true;
}

// A decimal time just before the instant. A point has to be clear of the wall at both ends.
static Exact time_just_before(Scratch *s, const Arena *arena, const Instant *instant) {
    const Trajectory *arrival = &instant->arrival;
    const bool is_point = exact_is_zero(arrival->radius);
    int exponent = arena->scene_order - STATE_DIGITS - speed_order(s, arrival->velocity);
    for (;; exponent -= STATE_DIGITS) {
        Exact time = surd_floor_to(s, instant->time, exponent);
        if (is_point && surd_sign(s, surd_sub_exact(s, instant->time, time)) == 0) {
            time = exact_sub(s, time, exact_decimal(1, exponent));
        }
        const int lead = surd_compare(s, surd_of(time), arrival->from);
        if (lead > 0 || (lead == 0 && !is_point) || s->exhausted) {
            return time;
        }
    }
}

static void set_down(Scratch *s, Arena *arena, Instant *instant) {
    const Exact time = time_just_before(s, arena, instant);
    const Vec travel = vec_scale(s, instant->arrival.velocity, time);
    arena->trajectory.origin = vec_add(s, instant->arrival.origin, travel);
    arena->trajectory.from = surd_of(exact_int(0));
    arena->epoch = exact_add(s, arena->epoch, time);
    instant->rounded = true;
}

static void note_hit(Scratch *s, const Arena *arena, Vec velocity, Instant *instant) {
    if (wall_part_of(arena->shape.wall, arena->next.index) == arena->box) {
        instant->hits |= exact_equal(s, velocity.x, arena->trajectory.velocity.x) ? 0 : HIT_X;
        instant->hits |= exact_equal(s, velocity.y, arena->trajectory.velocity.y) ? 0 : HIT_Y;
    } else if ((instant->hits & HIT_WALL) == 0) {
        instant->hits |= HIT_WALL;
        instant->edge = arena->next.index;
    }
}

static void bounce_once(Scratch *s, Arena *arena, Instant *instant) {
    if (instant->rounded) { // it stays where it was set down, whatever the plan passed on the way
        arena->trajectory.from = surd_of(exact_int(0));
        arena->side = 0;
    }
    bool exact = false;
    const Vec velocity = rebound(s, arena, &exact);
    const bool in_place = instant->rounded || surd_sign(s, arena->next.time) == 0;
    if (!in_place && !(exact && turn_exactly(s, arena, velocity))) {
        set_down(s, arena, instant);
    }
    if (arena->side != 0) {
        arena->side = -arena->side;
    } else if (exact_is_zero(arena->trajectory.radius) && !instant->rounded &&
               exact_is_zero(vec_dot(s, velocity, arena->next.normal.a))) {
        arena->side = exact_sign(vec_cross(s, velocity, arena->next.normal.a));
    }
    note_hit(s, arena, velocity, instant);
    arena->trajectory.velocity = velocity;
    arena->bounces += arena->next.walls;
}

// Rounding moves a ball off the second wall of a corner too, by far less than an advance.
static bool next_is_at_once(Scratch *s, const Arena *arena, const Instant *instant, Surd since,
                            bool on_wall) {
    if (!arena->has_next || surd_compare(s, arena->next.time, since) == 0) {
        return arena->has_next;
    }
    return instant->rounded && !on_wall &&
           surd_order(s, arena->next.time) + speed_order(s, arena->trajectory.velocity) <
               arena->scene_order - ADVANCE_DIGITS;
}

static bool come_to_rest(Scratch *s, Arena *arena, Instant *instant, Error *error) {
    if (exact_equal(s, arena->world->restitution, exact_int(1))) {
        return error_set(error, "the ball is wedged, and bounces for ever without moving; give it "
                                "more room, or use -e below 1");
    }
    if (!instant->rounded && surd_sign(s, instant->time) > 0) {
        set_down(s, arena, instant);
    }
    arena->trajectory.velocity = (Vec){0};
    arena->has_next = false;
    arena->resting = true;
    instant->hits |= HIT_REST;
    return true;
}

// Bounces at one place do not depend on the speed. So if they have brought a velocity back to
// the direction that it had, and no faster, they will do so for ever.
static bool has_only_shrunk(Scratch *s, Vec earlier, Vec velocity) {
    const Vec loss = vec_sub(s, earlier, velocity);
    const Exact turn = exact_abs(vec_cross(s, loss, velocity));
    return exact_compare(s, exact_shift(turn, SHRINK_DIGITS), vec_dot(s, loss, velocity)) <= 0;
}

static bool bounce_until_free(Scratch *s, Arena *arena, Instant *instant, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    const Trajectory *trajectory = &arena->trajectory;
    Vec earlier = trajectory->velocity;
    for (int count = 1; !s->exhausted; count++) {
        bounce_once(s, arena, instant);
        const Surd since = trajectory->from;
        const bool on_wall = arena->side != 0;
        plan_next(s, arena);
        if (!next_is_at_once(s, arena, instant, since, on_wall)) {
            break;
        }
        // A velocity that repeats, or has died away, shows how the million bounces would end.
        if (count == MOST_STALLED_BOUNCES || has_only_shrunk(s, earlier, trajectory->velocity) ||
            speed_order(s, trajectory->velocity) < STILL_ORDER) {
            return come_to_rest(s, arena, instant, error);
        }
        earlier = (count & (count - 1)) == 0 ? trajectory->velocity : earlier;
        EXACT_KEEP(s, mark, ARENA_PARTS(*arena), VEC_PARTS(earlier));
    }
    return true;
}

static void describe(const Arena *arena, const SurdVec *centre, BallState *state) {
    state->position[AXIS_X] = surd_vec_x(centre);
    state->position[AXIS_Y] = surd_vec_y(centre);
    state->velocity[AXIS_X] = surd_of(arena->trajectory.velocity.x);
    state->velocity[AXIS_Y] = surd_of(arena->trajectory.velocity.y);
    state->counted = !arena->resting;
    state->bounces = exact_int(arena->bounces);
}

static Surd next_time(Scratch *s, const Arena *arena) {
    return surd_sub_exact(s, arena->next.time, exact_negate(arena->epoch));
}

// Adds to the state's hits, and sets the rest of it.
static bool take_instant(Scratch *s, Arena *arena, BallState *state, Error *error) {
    Instant instant = {.arrival = arena->trajectory, .time = arena->next.time};
    state->time = next_time(s, arena);
    if (!bounce_until_free(s, arena, &instant, error)) {
        return error_prepend(error, "at t = %s ", PRINTED(surd_to_double(s, state->time)));
    }
    const SurdVec centre = trajectory_centre(s, &instant.arrival, instant.time);
    describe(arena, &centre, state);
    state->hits |= instant.hits;
    state->hits_now = instant.hits;
    state->edge = (instant.hits & HIT_WALL) != 0 ? instant.edge : state->edge;
    return true;
}

// The scene is the wall and the ball. But a wall drawn out to 1e20, to stand for an endless one,
// must not blur the room around the ball, so the scene is never far larger than that room.
static int scene_order(Scratch *s, const Nearest *nearest, Exact radius) {
    const Wall *wall = nearest->shape->wall;
    int order = wall->index->order;
    if (!exact_is_zero(radius)) {
        const int own = surd_order(s, surd_of(radius));
        order = own > order || wall->vertex_count == 1 ? own : order;
    }
    if (!exact_is_zero(nearest->projection.height)) {
        const int most = surd_order(s, nearest_distance(nearest)) + ROOM_DIGITS;
        order = most < order ? most : order;
    }
    return order;
}

bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error) {
    const Wall *wall = world->wall;
    const Shape shape = {.wall = wall};
    Nearest nearest;
    nearest_find(s, &shape, ball->centre, &nearest);
    const Surd gap = surd_sub_exact(s, nearest_distance(&nearest), ball->radius);
    if (surd_sign(s, gap) < 0) {
        const Vertex *vertex = &wall->vertices[nearest.edge.index];
        return error_set(error,
                         "the ball starts %s deep in part %u, segment %u of the wall; move it, or "
                         "make its radius smaller",
                         PRINTED(-surd_to_double(s, gap)), vertex->part + 1, vertex->number);
    }
    const bool is_point = exact_is_zero(ball->radius);
    *arena = (Arena){
        .world = world,
        .shape = shape,
        .box = world->has_box ? &wall->parts[wall->part_count - 1] : NULL,
        .scene_order = scene_order(s, &nearest, ball->radius),
        .trajectory = {ball->centre, ball->velocity, ball->radius, surd_of(exact_int(0)),
                       .crossings_only = is_point},
    };
    if (is_point) {
        arena->berthed = berth_find(s, &arena->shape, ball->centre, arena->box, &arena->berth);
    }
    plan_next(s, arena);
    return true;
}

// A ball that is shut in and loses no speed bounces at least once in every length of the wall's
// diagonal, so a refusal need not wait for the limit.
static bool is_hopeless(Scratch *s, const Arena *arena, Surd time) {
    const Wall *wall = arena->shape.wall;
    const Trajectory *trajectory = &arena->trajectory;
    const Bounds *all = &wall->index->edges.bounds[1];
    const double diagonal = hypot(all->high.x - all->low.x, all->high.y - all->low.y);
    const Surd speed = surd_root(vec_dot(s, trajectory->velocity, trajectory->velocity));
    const Surd span = surd_sub(s, surd_sub_exact(s, time, arena->epoch), trajectory->from);
    const double travel =
        wall_index_length(wall->index, surd_estimate(s, surd_mul(s, speed, span)));
    if (!exact_equal(s, arena->world->restitution, exact_int(1)) ||
        travel <= diagonal * MAX_BOUNCES_BETWEEN_ROWS) {
        return false;
    }
    const Instant ahead = {.arrival = *trajectory, .time = arena->next.time};
    const Exact soon = time_just_before(s, arena, &ahead);
    const Vec centre = vec_add(s, trajectory->origin, vec_scale(s, trajectory->velocity, soon));
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part_is_closed(part) && inside_part(s, wall, part, centre)) {
            return true;
        }
    }
    return false;
}

bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error) {
    enum { LOOK_AHEAD_AFTER = 1000 };
    const ScratchMark mark = scratch_mark(s);
    const int64_t before = arena->bounces;
    *state = (BallState){0};
    for (int taken = 0; arena->has_next && !s->exhausted; taken++) {
        const int wait = surd_compare(s, next_time(s, arena), time);
        if (wait > 0) {
            break;
        }
        if (arena->bounces - before >= MAX_BOUNCES_BETWEEN_ROWS ||
            (taken == LOOK_AHEAD_AFTER && is_hopeless(s, arena, time))) {
            return too_many_bounces(error);
        }
        if (!take_instant(s, arena, state, error)) {
            return false;
        }
        if (wait == 0) {
            return true;
        }
        arena_keep(s, mark, arena);
    }
    const SurdVec centre =
        trajectory_centre(s, &arena->trajectory, surd_sub_exact(s, time, arena->epoch));
    describe(arena, &centre, state);
    state->time = time;
    state->hits_now = 0;
    return true;
}

EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error) {
    if (!arena->has_next ||
        (until != NULL && surd_compare(s, next_time(s, arena), until->time) > 0)) {
        return EVENT_NONE;
    }
    *state = (BallState){0};
    return take_instant(s, arena, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

void arena_keep(Scratch *s, ScratchMark mark, Arena *arena) {
    EXACT_KEEP(s, mark, ARENA_PARTS(*arena));
}
