#include "core/simulate/arena.h"

#include "core/collide/resolve.h"
#include "core/index/wall_index.h"
#include "core/number/print.h"
#include "core/number/round.h"
#include "core/query/inside.h"
#include "core/simulate/rounding.h"

enum {
    ADVANCE_DIGITS = 18, // a rounded ball has to move by this digit of the scene to have advanced
    ROOM_DIGITS = 6,     // by which the scene may outgrow the ball's first distance to a wall
};

// The bounces of one instant.
typedef struct {
    Manifold first; // what the ball touches at its exact time
    Manifold all;   // with what it then meets before it has advanced
    bool must_round;
    bool is_set_down; // where the ball is, just short of the wall, is the trajectory's origin
    Surd since;       // on the trajectory's clock
    unsigned hits;
    uint32_t edge;
} Instant;

static Surd gap_at(Scratch *s, const Shape *shape, Vec centre, Exact radius, Nearest *nearest) {
    nearest_find(s, shape, centre, nearest);
    return projection_excess(s, &nearest->projection, radius);
}

static void set_down(Scratch *s, Arena *arena) {
    Trajectory *trajectory = &arena->trajectory;
    const Exact time = time_just_before(s, trajectory, arena->next.time, arena->scene_order);
    trajectory->origin =
        vec_add(s, trajectory->origin, vec_scale(s, trajectory->approach.velocity, time));
    arena->epoch = exact_add(s, arena->epoch, time);
    assert(surd_sign(s, gap_at(s, &arena->shape, trajectory->origin, trajectory->approach.radius,
                               &(Nearest){0})) >= 0 ||
           s->exhausted);
}

// The wall that is named is the first that the ball meets.
static void note_hit(Scratch *s, const Arena *arena, Place place, Instant *instant) {
    if (wall_part_of(arena->shape.wall, place.edge)->kind == PART_BOX) {
        instant->hits |=
            exact_is_zero(shape_edge(s, &arena->shape, place.edge).ab.x) ? HIT_X : HIT_Y;
    } else if ((instant->hits & HIT_WALL) == 0) {
        instant->hits |= HIT_WALL;
        instant->edge = place.edge;
    }
}

static void note_hits(Scratch *s, const Arena *arena, Instant *instant) {
    note_hit(s, arena, arena->next.place, instant);
    for (uint32_t i = 0; i < instant->all.count; i++) {
        if (instant->all.places[i].is_struck) {
            note_hit(s, arena, instant->all.places[i], instant);
        }
    }
}

// A point that leaves along a face is on the side of it that its normal points to.
static int side_after(Scratch *s, const Manifold *manifold, Vec velocity) {
    for (uint32_t i = 0; i < manifold->count; i++) {
        const SurdVec normal = manifold_normal(s, manifold, i);
        if (surd_vec_lean(s, &normal, velocity) == 0) {
            return surd_vec_lean(s, &normal, vec_left(velocity));
        }
    }
    return 0;
}

static void launch(Scratch *s, Arena *arena, const Instant *instant, Vec velocity) {
    Approach *approach = &arena->trajectory.approach;
    const bool is_point = exact_is_zero(approach->radius);
    approach->velocity = velocity;
    approach->history = is_point ? HISTORY_TRACKED : HISTORY_UNKNOWN;
    approach->side = is_point ? side_after(s, &instant->first, velocity) : 0;
    arena->has_next = time_of_impact(s, &arena->shape, &arena->trajectory, NULL, &arena->next);
}

static bool bounce(Scratch *s, Arena *arena, Instant *instant, Error *error) {
    Trajectory *trajectory = &arena->trajectory;
    const Surface surface = {.restitution = arena->world->restitution};
    const Resolution out = resolve(s, &instant->all, trajectory->approach.velocity, &surface);
    if (out.is_jammed && exact_equal(s, surface.restitution, exact_int(1))) {
        return scratch_check(s, error) &&
               error_set(error, "the ball is wedged, and bounces for ever without moving; give it "
                                "more room, or use -e below 1");
    }
    note_hits(s, arena, instant);
    instant->hits |= out.is_jammed ? HIT_REST : 0;
    arena->bounces =
        out.bounces < COUNTLESS - arena->bounces ? arena->bounces + out.bounces : COUNTLESS;
    Vec velocity;
    const bool is_exact = round_velocity(s, &instant->all, &out.velocity, &velocity);
    instant->is_set_down |= surd_sign(s, arena->next.time) == 0;
    if (!instant->is_set_down &&
        (instant->must_round || !is_exact ||
         !turn_exactly(s, trajectory, arena->next.time, velocity, arena->scene_order))) {
        set_down(s, arena);
        instant->is_set_down = arena->is_blurred = true;
    }
    arena->is_blurred |= !is_exact;
    instant->since = trajectory->from =
        instant->is_set_down ? surd_of(exact_int(0)) : trajectory->from;
    launch(s, arena, instant, velocity);
    return true;
}

// Rounding moves a ball off the second wall of a corner, by far less than an advance.
static bool next_is_at_once(Scratch *s, const Arena *arena, const Instant *instant) {
    if (!arena->is_blurred || !arena->has_next) {
        return false;
    }
    const Surd wait = surd_sub(s, arena->next.time, instant->since);
    return surd_sign(s, wait) == 0 ||
           surd_order(s, wait) + speed_order(s, arena->trajectory.approach.velocity) <
               arena->scene_order - ADVANCE_DIGITS;
}

// The next wall joins the manifold, which is from now on seen from where the ball was set down.
static bool take_in_next(Scratch *s, const Arena *arena, Instant *instant) {
    const Trajectory *trajectory = &arena->trajectory;
    const Manifold next = impact_manifold(s, &arena->shape, trajectory, &arena->next);
    instant->all.centre = surd_vec_of(trajectory->origin);
    instant->all.velocity = trajectory->approach.velocity;
    return manifold_merge(s, &instant->all, &next);
}

static bool bounce_until_free(Scratch *s, Arena *arena, Instant *instant, Error *error) {
    const Arena arrival = *arena;
    while (scratch_check(s, error) && bounce(s, arena, instant, error)) {
        if (!next_is_at_once(s, arena, instant) ||
            (instant->is_set_down && !take_in_next(s, arena, instant))) {
            return true;
        }
        if (!instant->is_set_down) { // it has to be, so the bounce is taken again
            *arena = arrival;
            instant->must_round = true;
        }
    }
    return false;
}

static void describe(const Arena *arena, const SurdVec *centre, BallState *state) {
    state->position[AXIS_X] = surd_vec_x(centre);
    state->position[AXIS_Y] = surd_vec_y(centre);
    state->velocity[AXIS_X] = surd_of(arena->trajectory.approach.velocity.x);
    state->velocity[AXIS_Y] = surd_of(arena->trajectory.approach.velocity.y);
    state->counted = arena->bounces != COUNTLESS;
    state->bounces = exact_int(arena->bounces);
}

static Surd next_time(Scratch *s, const Arena *arena) {
    return surd_add_exact(s, arena->next.time, arena->epoch);
}

// Adds to the state's hits, and sets the rest of it.
static bool take_instant(Scratch *s, Arena *arena, BallState *state, Error *error) {
    const Manifold manifold = impact_manifold(s, &arena->shape, &arena->trajectory, &arena->next);
    Instant instant = {.first = manifold, .all = manifold};
    state->time = next_time(s, arena);
    if (!bounce_until_free(s, arena, &instant, error)) {
        return error_prepend(error, "at t = %s ", PRINTED(surd_to_double(s, state->time)));
    }
    describe(arena, &manifold.centre, state);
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
        const int most = surd_order(s, nearest_distance(s, nearest)) + ROOM_DIGITS;
        order = most < order ? most : order;
    }
    return order;
}

bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error) {
    *arena = (Arena){.world = world,
                     .shape = shape_of_wall(world->wall),
                     .trajectory = {ball->centre,
                                    surd_of(exact_int(0)),
                                    {ball->radius, ball->velocity, .history = HISTORY_PLACED}}};
    Nearest nearest;
    const Surd gap = gap_at(s, &arena->shape, ball->centre, ball->radius, &nearest);
    if (surd_sign(s, gap) < 0) {
        const Vertex *vertex = &world->wall->vertices[nearest.edge.index];
        return error_set(error,
                         "the ball starts %s deep in part %u, segment %u of the wall; move it, or "
                         "make its radius smaller",
                         PRINTED(-surd_to_double(s, gap)), vertex->part + 1,
                         wall_edge_number(world->wall, nearest.edge.index));
    }
    arena->scene_order = scene_order(s, &nearest, ball->radius);
    arena->has_next = time_of_impact(s, &arena->shape, &arena->trajectory, NULL, &arena->next);
    return true;
}

// A ball that is shut in and loses no speed bounces at least once in every length of the wall's
// diagonal, so a refusal need not wait for the limit.
static bool is_hopeless(Scratch *s, const Arena *arena, Surd time) {
    const Wall *wall = arena->shape.wall;
    const Trajectory *trajectory = &arena->trajectory;
    const Bounds *all = &wall->index->edges.bounds[1];
    const double diagonal = hypot(all->high.x - all->low.x, all->high.y - all->low.y);
    const Surd speed =
        surd_root(vec_dot(s, trajectory->approach.velocity, trajectory->approach.velocity));
    const Surd span = surd_sub(s, surd_sub_exact(s, time, arena->epoch), trajectory->from);
    const double travel =
        wall_index_length(wall->index, surd_estimate(s, surd_mul(s, speed, span)));
    if (!exact_equal(s, arena->world->restitution, exact_int(1)) ||
        travel <= diagonal * MAX_BOUNCES_BETWEEN_ROWS) {
        return false;
    }
    const Exact soon = time_just_before(s, trajectory, arena->next.time, arena->scene_order);
    const SurdVec centre = trajectory_centre(s, trajectory, surd_of(soon));
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part_is_closed(part) && locate_in_part(s, wall, part, &centre) == LOCATION_INSIDE) {
            return true;
        }
    }
    return false;
}

bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error) {
    enum { LOOK_AHEAD_AFTER = 1000 };
    const ScratchMark mark = scratch_mark(s);
    *state = (BallState){0};
    for (int taken = 0; arena->has_next && !s->exhausted; taken++) {
        const int wait = surd_compare(s, next_time(s, arena), time);
        if (wait > 0) {
            break;
        }
        if (taken == MAX_BOUNCES_BETWEEN_ROWS ||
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
    EXACT_KEEP(s, mark, TRAJECTORY_PARTS(arena->trajectory), &arena->epoch,
               SURD_PARTS(arena->next.time));
}
