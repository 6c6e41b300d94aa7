#include "core/simulate/arena.h"

#include "core/number/powers_of_ten.h"
#include "core/number/print.h"
#include "core/number/round.h"
#include "core/simulate/placement.h"

// From doubles to the numbers of a row

enum { SNAP_DIGITS = 8 }; // of the size that a number is measured against

// A value that is within the tolerance of a short decimal becomes that decimal, so that a ball on
// the floor is at 0. All three doubles are in units of 2^exponent.
static Surd snap_to_decimal(Scratch *s, double value, double size, double tolerance, int exponent) {
    const DoubleDouble full = {value, 0, exponent};
    if (size == 0) {
        return surd_of_rounded(s, exact_int(0));
    }
    const int step = power_of_two_log10(double_log2(size) + exponent) - SNAP_DIGITS;
    const Exact decimal = dd_to_exact(s, full, step);
    if (fabs(dd_to_double_scaled(dd_from_exact(decimal), -exponent) - value) <= tolerance) {
        return surd_of_rounded(s, exact_trim(s, decimal));
    }
    return surd_of_rounded(s, exact_from_dd(s, full, ROUND_TRIP_DIGITS));
}

// The time of the run's latest instant.
static Surd float_time(Scratch *s, const FloatRun *run) {
    const DoubleDouble time = float_run_time(run);
    if (time.high == 0) {
        return surd_of(exact_int(0));
    }
    const DoubleDouble tolerance = {float_run_time_tolerance(run), 0, run->clock.time_exponent};
    return snap_to_decimal(s, time.high, time.high, dd_to_double_scaled(tolerance, -time.exponent),
                           time.exponent);
}

static Surd float_coordinate(Scratch *s, const FloatRun *run, Vec2d position, Axis axis) {
    const double value = axis == AXIS_X ? position.x : position.y;
    const double scene = max_double(run->body.scene, fabs(value));
    const Surd in_frame =
        snap_to_decimal(s, value, scene, scene * DRIFT_FRACTION, run->length_exponent);
    return surd_add_exact(s, in_frame, exact_vec_component(run->body.wall->origin, axis));
}

// Flying clear, a ball may gain any speed along one axis, and the other keeps its digits.
static Surd float_speed(Scratch *s, const FloatRun *run, double velocity, Vec2d beside) {
    const double fall_speed = sqrt(vec2d_max_norm(run->body.gravity) * run->body.scene);
    const double speed = max_double(fabs(velocity), max_double(fall_speed, vec2d_max_norm(beside)));
    return snap_to_decimal(s, velocity, speed, speed * DRIFT_FRACTION,
                           run->length_exponent - run->clock.time_exponent);
}

// Sets the state's position and velocity from the body, which is the run's at some time. Fails if
// they are beyond a double's range.
static bool set_float_state(Scratch *s, const FloatRun *run, const Body *body, BallState *state,
                            Error *error) {
    if (!isfinite(body->position.x + body->position.y + vec2d_max_norm(body->velocity))) {
        return error_set(error,
                         "the ball has travelled too far to simulate; ask for an earlier time");
    }
    if (!float_run_check(run, body, error)) {
        return false;
    }
    for (Axis axis = AXIS_X; axis < AXIS_COUNT_2D; axis++) {
        const double velocity = axis == AXIS_X ? body->velocity.x : body->velocity.y;
        state->position[axis] = float_coordinate(s, run, body->position, axis);
        state->velocity[axis] = float_speed(s, run, velocity, run->body.velocity);
    }
    return true;
}

static void set_exact_state(Surd time, const SurdVec *centre, const SurdVec *velocity,
                            BallState *state) {
    state->time = time;
    state->position[AXIS_X] = surd_vec_x(centre);
    state->position[AXIS_Y] = surd_vec_y(centre);
    state->velocity[AXIS_X] = surd_vec_x(velocity);
    state->velocity[AXIS_Y] = surd_vec_y(velocity);
}

static void set_state_on_trajectory(Scratch *s, const Trajectory *trajectory, Surd time,
                                    BallState *state) {
    const SurdVec centre = trajectory_centre(s, trajectory, time);
    const SurdVec velocity = surd_vec_of(trajectory->approach.velocity);
    set_exact_state(time, &centre, &velocity, state);
}

// The first flight

// Finds when a height of h + u t + a t² / 2 falls through zero. Returns false if it never does.
static bool time_of_fall(Scratch *s, Exact h, Exact u, Exact a, Surd *time) {
    const Exact discriminant = exact_sub(s, exact_square(s, u), exact_twice(s, exact_mul(s, a, h)));
    if (exact_sign(discriminant) <= 0 || (exact_is_zero(a) && exact_sign(u) > 0)) {
        return false;
    }
    Exact root;
    const Surd speed = exact_sqrt(s, discriminant, &root) ? surd_of(root) : surd_root(discriminant);
    *time = exact_is_zero(a) ? surd_fraction(exact_negate(h), u)
                             : surd_div(s, surd_add_exact(s, speed, u), surd_of(exact_negate(a)));
    return true;
}

static bool ends_first_flight(const Arena *arena, double time) {
    return fabs(dd_to_double(arena->float_run.first_contact.time) - time) <=
           MIN_HOP_FRACTION * time;
}

// A parabola may pass a segment's end and come at it from either side, so both are tried.
bool arena_first_impact(Scratch *s, const Arena *arena, FirstImpact *impact) {
    const Circle *ball = &arena->launch;
    const FirstContact *contact = &arena->float_run.first_contact;
    const ExactVec gravity = arena->world->gravity.xy;
    if (exact_vec_is_zero(gravity) || !contact->has_happened || contact->edge == NO_EDGE) {
        return false;
    }
    const Edge edge = wall_edge(s, arena->world->wall->exact, contact->edge);
    Exact length = exact_int(0);
    if (edge.arc != NULL ||
        (!exact_is_zero(ball->radius) && !exact_sqrt(s, edge.length2, &length))) {
        return false;
    }
    const ExactVec start = exact_vec_sub(s, ball->centre, edge.a);
    for (int side = -1; side <= 1; side += 2) {
        const ExactVec normal = exact_vec_times_sign(exact_vec_perp(edge.ab), side);
        const Exact height =
            exact_sub(s, exact_vec_dot(s, normal, start), exact_mul(s, ball->radius, length));
        Surd time;
        if (!time_of_fall(s, height, exact_vec_dot(s, normal, ball->velocity),
                          exact_vec_dot(s, normal, gravity), &time) ||
            !ends_first_flight(arena, surd_to_double(s, time))) {
            continue;
        }
        const SurdVec mean =
            surd_vec_along(s, ball->velocity, gravity, surd_scale(s, time, exact_decimal(5, -1)));
        const SurdVec moved = surd_vec_scale(s, &mean, time);
        *impact = (FirstImpact){time, surd_vec_offset(s, &moved, ball->centre),
                                surd_vec_along(s, ball->velocity, gravity, time), normal};
        const SurdVec from_a = surd_vec_offset(s, &moved, start);
        const Surd along = surd_vec_dot_vec(s, &from_a, edge.ab);
        return (edge.extent == EXTENT_LINE || surd_sign(s, along) > 0) &&
               (edge.extent != EXTENT_SEGMENT || surd_compare_exact(s, along, edge.length2) < 0);
    }
    return false;
}

// The first event comes later if the flight ended in a graze.
bool arena_is_at_first_impact(Scratch *s, const Arena *arena, FirstImpact *impact) {
    const FloatRun *run = &arena->float_run;
    return arena->instants == 1 && run->events.count > 0 && run->events.list[0].bounces == 1 &&
           ends_first_flight(arena, dd_to_double(float_run_time(run))) &&
           arena_first_impact(s, arena, impact);
}

// What follows from a rounded input is better as the run in doubles has it, snapped to a decimal.
static Surd unless_rounded(Surd solved, Surd simulated) {
    return surd_is_rounded(solved) ? simulated : solved;
}

static SurdVec vector_unless_rounded(Scratch *s, SurdVec solved, SurdVec simulated) {
    return surd_vec_from_xy(s, unless_rounded(surd_vec_x(&solved), surd_vec_x(&simulated)),
                            unless_rounded(surd_vec_y(&solved), surd_vec_y(&simulated)));
}

// If the run is at its first impact, makes the latest hit exact, and the state unless that is NULL.
static void refine_first_impact(Scratch *s, Arena *arena, BallState *state) {
    const FloatRun *run = &arena->float_run;
    const Surface surface = {arena->world->restitution, arena->world->friction};
    LatestHit *hit = &arena->hit;
    FirstImpact impact;
    if (!arena_is_at_first_impact(s, arena, &impact)) {
        return;
    }
    hit->is_arrival_exact = false; // so that arena_arrival gives the one in doubles
    hit->arrival = vector_unless_rounded(s, impact.velocity, arena_arrival(s, arena));
    hit->centre =
        vector_unless_rounded(s, impact.centre, arena_position(s, arena, run->body.position));
    hit->is_arrival_exact = hit->is_centre_exact = true;
    // A rest at the same instant has the velocity of the bounce only if no hops were summed.
    if (state == NULL || (run->reported > 1 && !exact_is_zero(surface.restitution))) {
        return;
    }
    const SurdVec normal = surd_vec_of(impact.normal);
    const SurdVec velocity =
        vector_unless_rounded(s, reflect(s, &impact.velocity, &normal, &surface),
                              world_vector(s, arena->world, state->velocity).xy);
    set_exact_state(unless_rounded(impact.time, state->time), &hit->centre, &velocity, state);
}

// The run

// The launch is at a time on the exact run's trajectory. Its ball and forces are filled in here.
static bool switch_to_doubles(Scratch *s, Arena *arena, Launch *launch, Error *error) {
    const ExactRun *exact = &arena->exact_run;
    const Approach *approach = &exact->trajectory.approach;
    launch->radius = approach->radius;
    launch->gravity = arena->world->gravity.xy;
    launch->surface = exact->surface;
    launch->has_odometer = arena->world->measures != 0;
    launch->perturbation =
        junction_perturbation(s, &exact->shape, &launch->centre, approach, launch->gravity);
    arena->is_exact = false;
    return scratch_check(s, error) &&
           float_run_start(s, &arena->float_run, arena->world->wall, launch, error);
}

bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *given, Error *error) {
    assert(world->mode == RUN_ARENA);
    const Wall *wall = world->wall->exact;
    const Shape shape = shape_of_wall(wall);
    Circle ball = *given;
    Nearest nearest;
    nearest_find(s, &shape, ball.centre, &nearest);
    const Surd gap = projection_gap(s, &nearest.projection, ball.radius);
    const uint32_t edge = nearest.edge.index;
    const bool is_on_wall = place_on_wall(s, &nearest, &ball);
    if (!is_on_wall && surd_sign(s, gap) < 0) {
        return error_set(error,
                         "the ball starts %s deep in part %u, segment %u of the wall; move it, or "
                         "make its radius smaller",
                         PRINTED(-surd_to_double(s, gap)), wall->vertices[edge].part + 1,
                         wall_edge_number(wall, edge));
    }
    *arena = (Arena){.world = world,
                     .is_exact = true,
                     .launch = ball,
                     .has_pending_stop = exact_vec_is_zero(ball.velocity),
                     .last_edge = is_on_wall && !is_box_side(wall, edge) ? edge : NO_EDGE};
    exact_run_start(&arena->exact_run, wall, &ball,
                    &(Surface){world->restitution, world->friction});
    if (exact_vec_is_zero(world->gravity.xy)) {
        exact_run_find_impact(s, &arena->exact_run);
        return true;
    }
    Launch launch = {surd_of(exact_int(0)), surd_vec_of(ball.centre), surd_vec_of(ball.velocity),
                     surd_vec_zero()};
    return switch_to_doubles(s, arena, &launch, error);
}

// Among straight walls with no forces, the last event of a ball that is stopped is its bounce.
static bool is_listed(const World *world, Event event) {
    if (event.hits == HIT_STOP) {
        return !exact_vec_is_zero(world->gravity.xy) || !exact_is_zero(world->friction) ||
               world->wall->exact->arc_count > 0;
    }
    return event.hits != 0;
}

// The length of the exact run's path up to a time, if it has had this velocity since its latest
// bounce. Periods that it has skipped count too, since no speed is lost in them.
static DoubleDouble exact_path_at(Scratch *s, const Arena *arena, ExactVec velocity, Surd time) {
    const DoubleDouble speed = surd_estimate(s, surd_root(exact_vec_dot(s, velocity, velocity)));
    const DoubleDouble elapsed = dd_add(surd_estimate(s, time), dd_negate(arena->exact_path_time));
    return dd_add(arena->exact_path, dd_mul(speed, elapsed));
}

static void measure_exact_bounce(Scratch *s, Arena *arena, ExactVec arrival,
                                 const ExactBounce *bounce) {
    arena->hit.is_arrival_exact = true;
    arena->hit.arrival = surd_vec_of(arrival);
    if (bounce->event.hits >= HIT_WALL) {
        arena->hit.is_centre_exact = true;
        arena->hit.centre = bounce->centre;
    }
    if ((arena->world->measures & MEASURE_PATH) != 0) {
        arena->exact_path = exact_path_at(s, arena, arrival, bounce->time);
        arena->exact_path_time = surd_estimate(s, bounce->time);
    }
}

static void measure_float_event(Arena *arena, Event event) {
    arena->instants += arena->float_run.reported == 1;
    arena->hit.is_arrival_exact &= (event.hits & HIT_ANY_BOUNCE) == 0;
    if (event.hits >= HIT_WALL) {
        arena->hit.is_centre_exact = false;
        arena->hit.position = arena->float_run.body.position;
    }
}

// These two find the next event by `until`, which may be NULL, and set the ball's state then.
static EventStatus next_exact_event(Scratch *s, Arena *arena, const Surd *until, Event *event,
                                    BallState *state, Error *error) {
    ExactRun *run = &arena->exact_run;
    if (arena->has_pending_stop) {
        arena->has_pending_stop = false;
        *event = (Event){HIT_STOP, arena->last_edge};
        set_state_on_trajectory(s, &run->trajectory, run->trajectory.from, state);
        if (arena->world->measures != 0) {
            arena->hit.is_centre_exact = true;
            arena->hit.centre = trajectory_centre(s, &run->trajectory, run->trajectory.from);
        }
        return EVENT_FOUND;
    }
    if (!run->has_next || (until != NULL && surd_compare(s, run->next.time, *until) > 0)) {
        return EVENT_NONE;
    }
    const ExactVec arrival = run->trajectory.approach.velocity;
    ExactBounce bounce = {0};
    if (!exact_run_bounce(s, run, &bounce, error)) {
        error_prepend(error, "at t = %s ", PRINTED(surd_to_double(s, run->next.time)));
        return EVENT_FAILED;
    }
    *event = bounce.event;
    if (arena->world->measures != 0) {
        measure_exact_bounce(s, arena, arrival, &bounce);
    }
    set_exact_state(bounce.time, &bounce.centre, &bounce.velocity, state);
    arena->has_pending_stop = surd_vec_is_zero(s, &bounce.velocity);
    arena->last_edge = event->edge;
    if (bounce.is_last) {
        Launch launch = {bounce.time, bounce.centre, bounce.velocity, bounce.impulse};
        if (!switch_to_doubles(s, arena, &launch, error)) {
            return EVENT_FAILED;
        }
    }
    return EVENT_FOUND;
}

static EventStatus next_float_event(Scratch *s, Arena *arena, const Surd *until, Event *event,
                                    BallState *state, Error *error) {
    FloatRun *run = &arena->float_run;
    const DoubleDouble deadline = until != NULL ? surd_estimate(s, *until) : (DoubleDouble){0};
    float_run_set_deadline(run, until != NULL ? &deadline : NULL);
    const EventStatus status = float_run_next(s, run, event, error);
    if (status != EVENT_FOUND) {
        return status;
    }
    measure_float_event(arena, *event);
    state->time = float_time(s, run);
    if (!set_float_state(s, run, &run->body, state, error)) {
        return EVENT_FAILED;
    }
    refine_first_impact(s, arena, state);
    return EVENT_FOUND;
}

// The events since the last row, and those at the very time of the next.
typedef struct {
    Event all, now;
} RowEvents;

static void set_row_events(Arena *arena, RowEvents events, BallState *state) {
    arena->bounces = bounces_add(arena->bounces, events.all.bounces);
    state->hits = events.all.hits;
    state->hits_now = events.now.hits;
    state->edge = events.all.edge;
    state->counted = arena->bounces != INFINITE_BOUNCES;
    state->bounces = exact_int(arena->bounces);
}

// Whether an exact run that has taken this many bounces since `start` will pass the limit before
// `end`. Only bounces that lose nothing stay exact for long, so their rate stays about the same,
// and a refusal need not wait for the limit.
static bool is_past_limit(Scratch *s, const ExactRun *run, int64_t count, Surd start, Surd end) {
    enum { LOOK_AHEAD_EVERY = 250000 };
    const double margin = 1.05; // for the estimate of the rate
    if (count == 0 || count % LOOK_AHEAD_EVERY != 0 || !run->has_next ||
        exact_run_is_periodic(run)) {
        return false;
    }
    const double elapsed = surd_to_double(s, surd_sub(s, run->trajectory.from, start));
    const double whole = surd_to_double(s, surd_sub(s, end, start));
    return count > MAX_BOUNCES_BETWEEN_ROWS ||
           (double)count * (whole / elapsed) > margin * MAX_BOUNCES_BETWEEN_ROWS;
}

// Goes through the events up to a time, or until the run switches to doubles.
static bool pass_exact_events(Scratch *s, Arena *arena, Surd time, RowEvents *events,
                              Error *error) {
    const ScratchMark mark = scratch_mark(s);
    EventStatus status = EVENT_FOUND;
    ExactRun *run = &arena->exact_run;
    const Surd start = run->trajectory.from;
    for (int64_t count = 0; arena->is_exact && status == EVENT_FOUND; count++) {
        if (is_past_limit(s, run, count, start, time)) {
            return refuse_too_many_bounces(error);
        }
        events->all.bounces =
            bounces_add(events->all.bounces, exact_run_skip_periods(s, run, time));
        Event event;
        BallState state;
        status = next_exact_event(s, arena, &time, &event, &state, error);
        if (status == EVENT_FOUND && is_listed(arena->world, event)) {
            event_merge(&events->all, event);
            if (surd_compare(s, state.time, time) == 0) {
                event_merge(&events->now, event);
            }
        }
        arena_keep(s, mark, arena);
    }
    return status != EVENT_FAILED;
}

static bool pass_float_events(Scratch *s, Arena *arena, DoubleDouble time, RowEvents *events,
                              Error *error) {
    FloatRun *run = &arena->float_run;
    Event event;
    EventStatus status;
    float_run_set_deadline(run, &time);
    while ((status = float_run_next(s, run, &event, error)) == EVENT_FOUND) {
        if (is_listed(arena->world, event)) {
            event_merge(&events->all, event);
            measure_float_event(arena, event);
            if (arena->world->measures != 0) {
                refine_first_impact(s, arena, NULL);
            }
            if (float_run_is_at_deadline(run)) {
                event_merge(&events->now, event);
            }
        }
    }
    return status != EVENT_FAILED;
}

bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error) {
    RowEvents events = {event_none(), event_none()};
    if (!pass_exact_events(s, arena, time, &events, error)) {
        return false;
    }
    if (arena->is_exact) {
        set_state_on_trajectory(s, &arena->exact_run.trajectory, time, state);
    } else {
        if (!pass_float_events(s, arena, surd_estimate(s, time), &events, error)) {
            return false;
        }
        const Body body = float_run_body_at_deadline(&arena->float_run);
        if (!set_float_state(s, &arena->float_run, &body, state, error)) {
            return false;
        }
        if (events.now.hits != 0) {
            refine_first_impact(s, arena, state);
        }
        state->time = time;
    }
    set_row_events(arena, events, state);
    arena->is_at_deadline = true;
    return true;
}

EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error) {
    const Surd *end = until != NULL ? &until->time : NULL;
    Event event;
    do {
        const EventStatus status = arena->is_exact
                                       ? next_exact_event(s, arena, end, &event, state, error)
                                       : next_float_event(s, arena, end, &event, state, error);
        if (status != EVENT_FOUND) {
            return status;
        }
    } while (!is_listed(arena->world, event));
    set_row_events(arena, (RowEvents){event, event}, state);
    arena->is_at_deadline = false;
    return EVENT_FOUND;
}

void arena_keep(Scratch *s, ScratchMark mark, Arena *arena) {
    if (arena->world->measures != 0) {
        if (!arena->is_exact) {
            arena->exact_run = (ExactRun){0}; // its numbers are not needed again
        }
        EXACT_KEEP(s, mark, EXACT_RUN_PARTS(arena->exact_run), SURD_VEC_PARTS(arena->hit.arrival),
                   SURD_VEC_PARTS(arena->hit.centre));
    } else if (arena->is_exact) {
        EXACT_KEEP(s, mark, EXACT_RUN_PARTS(arena->exact_run));
    } else {
        scratch_rewind(s, mark);
    }
}

SurdVec arena_arrival(Scratch *s, const Arena *arena) {
    if (arena->hit.is_arrival_exact) {
        return arena->hit.arrival;
    }
    const FloatRun *run = &arena->float_run;
    const Vec2d arrival = run->events.arrival;
    return surd_vec_from_xy(s, float_speed(s, run, arrival.x, arrival),
                            float_speed(s, run, arrival.y, arrival));
}

DoubleDouble arena_path(Scratch *s, const Arena *arena, Surd time) {
    if (arena->is_exact) {
        return exact_path_at(s, arena, arena->exact_run.trajectory.approach.velocity, time);
    }
    DoubleDouble path = float_run_odometer(&arena->float_run, arena->is_at_deadline).path;
    path.exponent += arena->float_run.length_exponent;
    return dd_add(arena->exact_path, path);
}

bool arena_exceeds_height(Scratch *s, const Arena *arena, Surd height, Surd *peak) {
    const FloatRun *run = &arena->float_run;
    const double top = float_run_odometer(run, arena->is_at_deadline).peak;
    const double scene = max_double(run->body.scene, fabs(top));
    const double drift = scene * DRIFT_FRACTION;
    if (top - dd_to_double_scaled(surd_estimate(s, height), -run->length_exponent) <= drift) {
        return false;
    }
    *peak = snap_to_decimal(s, top, scene, drift, run->length_exponent);
    return true;
}

SurdVec arena_position(Scratch *s, const Arena *arena, Vec2d position) {
    return surd_vec_from_xy(s, float_coordinate(s, &arena->float_run, position, AXIS_X),
                            float_coordinate(s, &arena->float_run, position, AXIS_Y));
}

bool arena_is_periodic(Scratch *s, const Arena *arena, Surd *time) {
    if (arena->is_exact || arena->float_run.cycle.period == 0) {
        return false;
    }
    *time = float_time(s, &arena->float_run);
    return true;
}

double arena_next_sample(Scratch *s, const Arena *arena, double time) {
    double next = INFINITY;
    if (!arena->is_exact) {
        next = float_run_next_sample(&arena->float_run, time);
    } else if (arena->exact_run.has_next) {
        next = surd_to_double(s, arena->exact_run.next.time);
    }
    return max_double(next, time) * (1 + DRIFT_FRACTION);
}

// A point that runs into a corner touches both its faces. The corner is convex if the second face
// is behind the first.
static bool is_convex_corner(Scratch *s, const Manifold *manifold) {
    const Edge first = shape_edge(s, manifold->shape, manifold->points[0].edge);
    const Edge second = shape_edge(s, manifold->shape, manifold->points[1].edge);
    const ExactVec to_start = exact_vec_sub(s, second.a, first.a);
    const int side = manifold->points[0].side;
    const int start = side * exact_vec_cross_sign(s, first.ab, to_start);
    const int end = side * exact_vec_cross_sign(s, first.ab, exact_vec_add(s, to_start, second.ab));
    return second.extent == EXTENT_SEGMENT && start + end < 0;
}

bool arena_next_is_vertex_or_arc(Scratch *s, const Arena *arena) {
    const ExactRun *run = &arena->exact_run;
    if (!arena->is_exact || !run->has_next) {
        return false;
    }
    const ContactPoint point = run->next.point;
    if (point.feature != FEATURE_FACE || run->shape.wall->vertices[point.edge].is_round) {
        return true;
    }
    if (run->next.is_only_contact) {
        return false;
    }
    const Manifold manifold = impact_manifold(s, &run->shape, &run->trajectory, &run->next);
    return manifold.count > 1 && exact_is_zero(run->trajectory.approach.radius) &&
           is_convex_corner(s, &manifold);
}
