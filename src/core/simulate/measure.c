// An arena visits every bounce anyway, and keeps its own totals. A run in a box skips bounces in
// closed form, so here a copy of it goes back over each move, one bounce at a time.
//
// Heights are compared as gravity · position, the work that gravity has done. That needs no square
// root, and is least at the peak.
#include "core/simulate/measure.h"

#include "core/number/elementary.h"
#include "core/query/nearest.h"

enum {
    DIGITS = 40,      // kept of a number that has no exact form
    PATH_DIGITS = 11, // of a sum of lengths, so that its rounding does not show
    MAX_FOLLOWED = 250000,
    MAX_FOLLOWED_UNASKED = 50,
    LOOK_AHEAD_EVERY = 1000,
    STEPS_PER_BOUNCE = 100, // that take as long to measure as one bounce does
};

static Surd dot_gravity(Scratch *s, const SurdVec3 *v, ExactVec3 gravity) {
    const Surd in_plane = surd_vec_dot_vec(s, &v->xy, gravity.xy);
    return exact_is_zero(gravity.z) ? in_plane
                                    : surd_add(s, in_plane, surd_scale(s, v->z, gravity.z));
}

// Motion under a constant acceleration, with no bounce before its end.
typedef struct {
    SurdVec3 position, velocity; // at the start; fractions
    ExactVec3 acceleration;
    Surd duration;
    Surd dt; // the step of a game loop, or 0 for the true path
} Flight;

// The least work before the end of a flight. After a time t, a game loop has moved by
// v t + a t (t + dt) / 2. It is highest at the last step before its velocity turns downward.
static Surd least_work(Scratch *s, const Flight *flight, ExactVec3 gravity) {
    const Surd start = dot_gravity(s, &flight->position, gravity);
    const Surd rate = dot_gravity(s, &flight->velocity, gravity);
    const Exact pull = exact_vec3_dot(s, flight->acceleration, gravity);
    if (surd_sign(s, rate) >= 0 || exact_sign(pull) <= 0) {
        return start;
    }
    Surd t = surd_div(s, surd_negate(rate), surd_of(pull));
    if (surd_sign(s, flight->dt) > 0) {
        t = surd_scale(s, flight->dt, surd_floor(s, surd_div(s, t, flight->dt)));
    }
    if (surd_compare(s, t, flight->duration) >= 0) {
        t = surd_sub(s, flight->duration, flight->dt); // a wall may cut the last step short
        if (surd_sign(s, flight->dt) == 0 || surd_sign(s, t) <= 0) {
            return start;
        }
    }
    const Surd gain =
        surd_scale(s, surd_add(s, t, flight->dt), exact_mul(s, pull, exact_decimal(5, -1)));
    return surd_add(s, start, surd_mul(s, t, surd_add(s, rate, gain)));
}

// Following a run in a box

// A flight lies in a plane. Returns its velocity and acceleration there, with the latter along y.
static Path path_in_plane(Scratch *s, const Flight *flight) {
    const Vec2d v = surd_vec_to_vec2d(s, &flight->velocity.xy, 0);
    const Vec2d a = {exact_to_double(s, flight->acceleration.xy.x),
                     exact_to_double(s, flight->acceleration.xy.y)};
    if (surd_sign(s, flight->velocity.z) == 0 && exact_is_zero(flight->acceleration.z)) {
        return (Path){v, a};
    }
    const double vz = surd_to_double(s, flight->velocity.z);
    const double az = exact_to_double(s, flight->acceleration.z);
    const double size = hypot(hypot(a.x, a.y), az);
    const Vec2d u = size > 0 ? (Vec2d){a.x / size, a.y / size} : (Vec2d){1, 0};
    const double uz = size > 0 ? az / size : 0;
    const double across =
        hypot(hypot(v.y * uz - vz * u.y, vz * u.x - v.x * uz), v.x * u.y - v.y * u.x);
    return (Path){{across, v.x * u.x + v.y * u.y + vz * uz}, {0, size}};
}

// A game loop moves in a straight line in each step. The last step may have been cut short at a
// wall, so it is found from where the flight ends.
static double length_of_steps(Scratch *s, const World *world, const Flight *flight,
                              const BallState *end, int64_t steps) {
    const double dt = surd_to_double(s, flight->dt);
    const double free_steps = (double)(steps - 1);
    double last = 0;
    for (Axis axis = AXIS_X; axis < world_axis_count(world); axis++) {
        const Surd whole = surd_sub(s, end->position[axis], surd_vec3_at(&flight->position, axis));
        const double mean =
            surd_to_double(s, surd_vec3_at(&flight->velocity, axis)) +
            exact_to_double(s, flight->acceleration.at[axis]) * dt * (double)steps / 2;
        last = hypot(last, surd_to_double(s, whole) - mean * dt * free_steps);
    }
    if (steps == 1) {
        return last;
    }
    const Path path = path_in_plane(s, flight);
    if (!world_has_gravity(world)) {
        return free_steps * dt * hypot(path.velocity.x, path.velocity.y) + last;
    }
    long double speeds = 0;
    for (int64_t i = 1; i < steps; i++) {
        const Vec2d velocity = vec2d_mul_add(path.velocity, path.acceleration, dt * (double)i);
        speeds += hypot(velocity.x, velocity.y);
    }
    return (double)(speeds * dt) + last;
}

static double length_of_parabola(Scratch *s, const Flight *flight) {
    const Path path = path_in_plane(s, flight);
    return path_length(&path, surd_to_double(s, flight->duration));
}

// The run's state where it stands, and the start of the flight from there.
static Flight next_flight(Scratch *s, Run *run, BallState *state) {
    Flight flight = {.acceleration = run->world->gravity, .dt = surd_of(exact_int(0))};
    Error ignored; // staying where it is cannot fail
    if (run->world->mode == RUN_STEPPED) {
        stepped_run_to(s, &run->stepped, run->stepped.axes[AXIS_X].now.step, state, &ignored);
        flight.dt = run->world->dt;
    } else {
        flight.acceleration = box_run_state(s, &run->box, state);
    }
    flight.position = world_vector(s, run->world, state->position);
    flight.velocity = world_vector(s, run->world, state->velocity);
    return flight;
}

static int64_t step_of(const Run *run) {
    return run->world->mode == RUN_STEPPED ? run->stepped.axes[AXIS_X].now.step : 0;
}

static bool is_along_axis(ExactVec3 gravity) {
    return exact_is_zero(gravity.xy.x) + exact_is_zero(gravity.xy.y) + exact_is_zero(gravity.z) >=
           2;
}

static bool has_peak_in_closed_form(const World *world) {
    return world->mode == RUN_EXACT && is_along_axis(world->gravity);
}

// On the true path, a ball never climbs higher than its energy would take it. In a game loop with
// gravity along an axis, no flight after the second is higher: a ball that leaves the floor fast
// enough to rise comes back no faster.
static bool is_peak_final(Scratch *s, const Run *run, const Flight *flight) {
    const ExactVec3 gravity = run->world->gravity;
    if (is_along_axis(gravity)) {
        return run->totals.peak_events >= 2;
    }
    const Surd kinetic =
        surd_scale(s, surd_vec3_dot(s, &flight->velocity, &flight->velocity), exact_decimal(5, -1));
    const Surd bound = surd_sub(s, dot_gravity(s, &flight->position, gravity), kinetic);
    return run->world->mode == RUN_EXACT &&
           surd_compare_exact(s, bound, run->totals.least_work) >= 0;
}

static void add_to_peak(Scratch *s, RunTotals *totals, Surd work) {
    assert(surd_is_fraction(work));
    if (surd_compare_exact(s, work, totals->least_work) < 0) {
        totals->least_work = exact_divide(s, work.a, work.d);
    }
}

// Adds each flight of a copy of the run, up to `until`, to one measure on the copy's totals.
// Returns false if there are too many. With E = 1 their rate stays about the same, so that need not
// wait for the limit.
static bool follow(Scratch *s, Run *run, const Moment *until, Measure measure, int64_t limit) {
    RunTotals *totals = &run->totals;
    const bool is_elastic = world_is_elastic(s, run->world);
    double elapsed = 0;
    int64_t cost = 0; // in bounces
    run->mark = scratch_mark(s);
    for (int64_t count = 1;; count++) {
        BallState start;
        BallState end;
        Error ignored; // the run itself has come this way
        Flight flight = next_flight(s, run, &start);
        if (measure == MEASURE_PEAK && is_peak_final(s, run, &flight)) {
            totals->is_peak_final = true;
            return true;
        }
        const int64_t first_step = step_of(run);
        const EventStatus status = run_to_event(s, run, until, &end, &ignored);
        if (status == EVENT_FAILED ||
            (status == EVENT_NONE && !run_to(s, run, until, &end, &ignored))) {
            return false;
        }
        const int64_t steps = step_of(run) - first_step;
        const SurdVec3 end_position = world_vector(s, run->world, end.position);
        const bool sums_steps = measure == MEASURE_PATH && !exact_vec3_is_zero(flight.acceleration);
        flight.duration = surd_sub(s, end.time, start.time);
        cost += 1 + (sums_steps ? steps / STEPS_PER_BOUNCE : 0);
        if (cost > limit) {
            return false;
        }
        if (measure == MEASURE_PEAK) {
            add_to_peak(s, totals, least_work(s, &flight, run->world->gravity));
            add_to_peak(s, totals, dot_gravity(s, &end_position, run->world->gravity));
            totals->peak_events += status == EVENT_FOUND;
        } else {
            const double length = steps > 0 ? length_of_steps(s, run->world, &flight, &end, steps)
                                            : length_of_parabola(s, &flight);
            int exponent;
            const double fraction = frexp(length, &exponent);
            totals->path = dd_add(totals->path, (DoubleDouble){fraction, 0, exponent});
        }
        if (status == EVENT_NONE || s->exhausted) {
            return true;
        }
        elapsed += surd_to_double(s, flight.duration);
        if (is_elastic && count % LOOK_AHEAD_EVERY == 0 &&
            (double)cost * surd_to_double(s, surd_sub(s, until->time, end.time)) >
                2 * (double)limit * elapsed) {
            return false;
        }
        run_compact(s, run);
    }
}

static bool refuse_to_follow(const char *field, Error *error) {
    return error_set(
        error,
        "the field %s needs every bounce to be simulated here, and there are too many between two "
        "rows; ask for an earlier time, or for rows in between with --dt and --until",
        field);
}

static bool follow_peak(Scratch *s, Run *run, const Run *before, const BallState *state,
                        Error *error) {
    const World *world = run->world;
    const Moment until = {state->time, step_of(run)};
    if (until.step == step_of(before) + 1 && !is_along_axis(world->gravity)) {
        // No step lies between the two states, so only the new position can be higher.
        const SurdVec3 position = world_vector(s, world, state->position);
        add_to_peak(s, &run->totals, dot_gravity(s, &position, world->gravity));
        return true;
    }
    Run copy = *before;
    for (Axis axis = AXIS_X; axis < AXIS_COUNT && world->mode == RUN_STEPPED; axis++) {
        if (exact_is_zero(world->gravity.at[axis])) { // its bounces change no height
            copy.stepped.axes[axis].now.velocity = exact_int(0);
        }
    }
    const bool is_optional = world->is_peak_optional;
    if (!follow(s, &copy, &until, MEASURE_PEAK,
                is_optional ? MAX_FOLLOWED_UNASKED : MAX_FOLLOWED)) {
        run->totals.is_peak_final = run->totals.is_peak_unknown = true;
        return is_optional || refuse_to_follow("peak", error);
    }
    run->totals = copy.totals;
    return true;
}

// A game loop loses ground at each wall, so its path is shorter than its speed would make it.
static bool keeps_its_speed(Scratch *s, const World *world) {
    return world->mode != RUN_STEPPED && !world_has_gravity(world) && world_is_elastic(s, world) &&
           exact_is_zero(world->friction);
}

bool measure_move(Scratch *s, Run *run, const Run *before, const BallState *state, Error *error) {
    const World *world = run->world;
    assert(measure_needs_moves(world));
    if ((world->measures & MEASURE_PEAK) != 0 && !run->totals.is_peak_final &&
        !has_peak_in_closed_form(world) && !follow_peak(s, run, before, state, error)) {
        return false;
    }
    if ((world->measures & MEASURE_PATH) != 0 && !keeps_its_speed(s, world)) {
        const Moment until = {state->time, step_of(run)};
        Run copy = *before;
        if (!follow(s, &copy, &until, MEASURE_PATH, MAX_FOLLOWED)) {
            return refuse_to_follow("path", error);
        }
        run->totals.path = copy.totals.path;
        if (!isfinite(run->totals.path.high)) {
            return error_set(error, "the path is too long to measure; use larger units");
        }
    }
    return true;
}

// The measures

Surd measure_along(Scratch *s, const Run *run, const BallState *state) {
    assert(run->world->mode == RUN_ARENA && state->edge != NO_EDGE);
    const LatestHit *hit = &run->arena.hit;
    const SurdVec centre =
        hit->is_centre_exact ? hit->centre : arena_position(s, &run->arena, hit->position);
    const Shape shape = shape_of_wall(run->world->wall->exact);
    Nearest nearest = {.shape = &shape};
    const bool is_rational = surd_to_exact(s, surd_vec_x(&centre), &nearest.p.x) &&
                             surd_to_exact(s, surd_vec_y(&centre), &nearest.p.y);
    if (!is_rational) {
        nearest.p = (ExactVec){surd_round(s, surd_vec_x(&centre), DIGITS),
                               surd_round(s, surd_vec_y(&centre), DIGITS)};
    }
    nearest_measure(s, state->edge, &nearest);
    const Edge *edge = &nearest.edge;
    if (edge->arc == NULL && nearest.projection.feature == FEATURE_FACE &&
        shape.wall->lengths[edge->index] == 0) {
        const SurdVec offset = surd_vec_sub_exact(s, &centre, edge->a);
        return surd_divide_by_root(s, surd_vec_dot_vec(s, &offset, edge->ab), edge->length2);
    }
    const Surd along = nearest_along(s, &nearest);
    return surd_is_rounded(surd_vec_x(&centre)) ? surd_of_rounded(s, surd_round(s, along, DIGITS))
                                                : along;
}

static Surd height_of_work(Scratch *s, Surd work, ExactVec3 gravity) {
    return surd_divide_by_root(s, surd_negate(work), exact_vec3_dot(s, gravity, gravity));
}

// The peak of the first flight is exact, and is taken unless the run has found a higher one.
static Surd peak_in_arena(Scratch *s, const Run *run, const BallState *state) {
    const ExactVec3 gravity = run->world->gravity;
    const FirstContact *first = &run->arena.float_run.first_contact;
    const Circle *ball = &run->arena.launch;
    const bool has_ended = first->has_happened;
    const Surd duration =
        has_ended ? surd_of(exact_from_dd(s, first->time, ROUND_TRIP_DIGITS)) : state->time;
    const Flight flight = {VEC3(ball->centre), VEC3(ball->velocity), gravity, duration,
                           surd_of(exact_int(0))};
    Surd work = least_work(s, &flight, gravity);
    const SurdVec mean = surd_vec_along(s, ball->velocity, gravity.xy,
                                        surd_scale(s, duration, exact_decimal(5, -1)));
    const SurdVec last = surd_vec_along(s, ball->velocity, gravity.xy, duration);
    const bool ends_rising = surd_vec_dot_sign(s, &last, gravity.xy) <= 0;
    FirstImpact impact;
    if (ends_rising && !has_ended) {
        work = surd_add_exact(s, surd_mul(s, surd_vec_dot_vec(s, &mean, gravity.xy), duration),
                              exact_vec_dot(s, ball->centre, gravity.xy));
    } else if (ends_rising && arena_first_impact(s, &run->arena, &impact)) {
        work = surd_vec_dot_vec(s, &impact.centre, gravity.xy);
    }
    const ExactVec origin = run->world->wall->origin;
    const Surd in_frame = surd_sub_exact(s, work, exact_vec_dot(s, origin, gravity.xy));
    Surd peak;
    if (!arena_exceeds_height(s, &run->arena, height_of_work(s, in_frame, gravity), &peak)) {
        return height_of_work(s, work, gravity);
    }
    return surd_add(s, peak,
                    height_of_work(s, surd_of(exact_vec_dot(s, origin, gravity.xy)), gravity));
}

bool measure_peak(Scratch *s, const Run *run, const BallState *state, Surd *peak) {
    const World *world = run->world;
    if ((world->measures & MEASURE_PEAK) == 0 || run->totals.is_peak_unknown) {
        return false;
    }
    if (world->mode == RUN_ARENA) {
        *peak = peak_in_arena(s, run, state);
    } else if (has_peak_in_closed_form(world)) {
        Axis vertical = AXIS_X;
        while (exact_is_zero(world->gravity.at[vertical])) {
            vertical++;
        }
        *peak = box_run_peak(s, &run->box, &run->ball, state, vertical);
    } else {
        *peak = height_of_work(s, surd_of(run->totals.least_work), world->gravity);
    }
    return true;
}

// With no gravity a ball never gains speed, so if it arrives with all that it had, it has kept it.
static bool has_kept_its_speed(Scratch *s, const Run *run, const BallState *state) {
    const World *world = run->world;
    if (world_has_gravity(world) ||
        (world->mode == RUN_STEPPED && !exact_is_zero(state->bounces))) {
        return false;
    }
    const SurdVec3 arrival = run_arrival(s, run, state);
    const Exact speed2 = exact_vec3_dot(s, run->ball.velocity, run->ball.velocity);
    const Surd arrival2 = surd_vec3_dot(s, &arrival, &arrival);
    const bool is_exact = world->mode != RUN_ARENA || run->arena.is_exact ||
                          (state->hits_now != 0 && run->arena.hit.is_arrival_exact);
    return keeps_its_speed(s, world) || (is_exact && surd_compare_exact(s, arrival2, speed2) == 0);
}

Surd round_path_length(Scratch *s, DoubleDouble length) {
    return surd_of_rounded(s, exact_trim(s, exact_from_dd(s, length, PATH_DIGITS)));
}

Surd measure_path(Scratch *s, const Run *run, const BallState *state) {
    assert((run->world->measures & MEASURE_PATH) != 0);
    if (world_decelerates(run->world)) {
        return surd_of(run->deceleration.path_now);
    }
    if (has_kept_its_speed(s, run, state)) {
        const ExactVec3 velocity = run->ball.velocity;
        const Exact speed2 = exact_vec3_dot(s, velocity, velocity);
        return exact_is_zero(speed2)
                   ? surd_of(speed2)
                   : surd_divide_by_root(s, surd_scale(s, state->time, speed2), speed2);
    }
    const DoubleDouble path =
        run->world->mode == RUN_ARENA ? arena_path(s, &run->arena, state->time) : run->totals.path;
    return round_path_length(s, path);
}
