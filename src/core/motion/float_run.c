#include "core/motion/float_run.h"

#include "core/number/print.h"

#include <limits.h>

enum {
    LOOK_AHEAD_AFTER = 1000000, // of the work
    HOPELESS_WORK = 3 * MAX_BOUNCES_BETWEEN_ROWS,
    SHORT_INSTANT = 16, // bounces, which take no longer than planning a phase does
};

static const double max_periods = 1e8;   // the place within a period is then still good to 1e-6
static const double max_friction = 1e15; // which holds a ball on any slope that is not vertical
static const double min_scene = 0x1p-60, max_scene = 0x1p250, min_gravity = 0x1p-900;

// The clock

static DoubleDouble clock_now(const Clock *clock) {
    return dd_add(clock->epoch,
                  (DoubleDouble){clock->elapsed[0], clock->elapsed[1], clock->time_exponent});
}

// Makes the present the epoch. `deadline` may be NULL for none.
static void clock_reset(Clock *clock, int time_exponent, const DoubleDouble *deadline) {
    *clock = (Clock){time_exponent, clock_now(clock), deadline != NULL,
                     deadline != NULL ? *deadline : (DoubleDouble){0}, .allowed = {INFINITY}};
    if (clock->has_deadline) {
        const DoubleDouble left = dd_add(clock->deadline, dd_negate(clock->epoch));
        clock->allowed[0] = dd_to_double_scaled(left, -time_exponent);
        clock->allowed[1] =
            isfinite(clock->allowed[0]) ? ldexp(left.low, left.exponent - time_exponent) : 0;
    }
}

static void clock_advance(Clock *clock, double duration) {
    const DoubleDouble high = dd_from_sum(max_double(clock->elapsed[0], duration),
                                          min_double(clock->elapsed[0], duration), 0);
    const DoubleDouble sum = dd_from_sum(high.high, high.low + clock->elapsed[1], 0);
    clock->elapsed[0] = sum.high;
    clock->elapsed[1] = sum.low;
}

static double clock_time_left(const Clock *clock) {
    return (clock->allowed[0] - clock->elapsed[0]) + (clock->allowed[1] - clock->elapsed[1]);
}

// One instant. The ball bounces, or its bounces are summed; then it flies, slides or sticks. The
// events follow from how that differs from before.

typedef struct {
    Body *body;
    BounceHistory *history;
    FloatManifold manifold;
    Events *events;
    bool has_bounced; // as an event
    bool was_sliding; // with no bounces left to die out
} Instant;

static bool is_bouncing(const BounceHistory *history) {
    return history->hardest_bounce > 0;
}

static void add_event(Events *events, Event event) {
    assert(events->count < MAX_EVENTS_AT_ONCE);
    events->list[events->count++] = event;
}

static void add_event_on(Instant *now, Hit hit, const Obstacle *obstacle) {
    const uint32_t edge = obstacle->contact.edge;
    const bool is_named = edge != NO_EDGE && !is_box_side(now->body->wall->exact, edge);
    add_event(now->events,
              (Event){hit, is_named ? edge : NO_EDGE, hit == HIT_REST ? INFINITE_BOUNCES : 0});
}

// A hit is listed if the hop after it, or the graze without it, would pass MIN_HOP_FRACTION. Either
// is approach² / (2 × the normal force). Bounces that are dying out are followed further, as they
// are in the box, except on a tip, which a point has to leave before it can hit it again.
ALWAYS_INLINE bool is_listed_hit(const Instant *now, Obstacle obstacle, double approach,
                                 double max_approach) {
    const Body *body = now->body;
    const BounceHistory *history = now->history;
    if (approach <= TANGENT_FRACTION * vec2d_max_norm(body->velocity)) {
        return false;
    }
    // Near the origin the scene may still be far smaller than the hop that the hardest bounce could
    // have made. If friction alone has taken the ball's energy, that hop is the measure.
    const double speed2 = vec2d_dot(body->velocity, body->velocity);
    if (body->restitution == 1 && body->friction > 0 && body_has_gravity(body) &&
        speed2 < MIN_HOP_FRACTION * history->hardest_bounce * history->hardest_bounce) {
        return false;
    }
    if (obstacle.curvature != 0) {
        const double max_curvature = 1 / (MIN_CURVE_FRACTION * body->scene);
        obstacle.curvature =
            copysign(min_double(fabs(obstacle.curvature), max_curvature), obstacle.curvature);
    }
    const double force = obstacle_normal_force(body, &obstacle);
    const bool is_dying = force > 0 && body->restitution < 1 && is_bouncing(history) &&
                          !obstacle_is_tip(&obstacle) &&
                          max_approach < history->last_bounce * (1 + body->restitution) / 2;
    return approach * approach > 2 * fabs(force) * MIN_HOP_FRACTION * body->scene ||
           (is_dying && approach >= MIN_BOUNCE_FRACTION * history->hardest_bounce);
}

// The time of all the hops that are to come off an obstacle with this normal force: the present
// one, and then a geometric series with the ratio E.
static double time_to_die_out(const Body *body, const Obstacle *obstacle, double force) {
    assert(body->restitution < 1);
    if (force <= TANGENT_FRACTION * vec2d_max_norm(body->gravity)) { // as on a vertical wall
        return 0;
    }
    const double away = vec2d_dot(body->velocity, obstacle->normal);
    const double gap = obstacle->gap > body_slop(body) && away > 0 ? obstacle->gap : 0;
    const double landing = sqrt(away * away + 2 * force * gap);
    return (away + landing * (1 + body->restitution) / (1 - body->restitution)) / force;
}

// A point has to leave a tip before it can hit it again, so hops within the touch gap are summed.
static void settle_on_tip(Instant *now, const Obstacle *tip) {
    Body *body = now->body;
    const double force = obstacle_normal_force(body, tip);
    const double speed2 = vec2d_dot(body->velocity, body->velocity);
    if (body->restitution < 1 && speed2 <= 2 * force * body_touch_gap(body)) {
        now->history->settling_time = time_to_die_out(body, tip, force);
        body->velocity = (Vec2d){0, 0};
    }
}

static bool take_listed_bounce(Scratch *s, Instant *now, const Obstacle *hardest, double approach,
                               Error *error) {
    Body *body = now->body;
    FloatManifold *manifold = &now->manifold;
    const Obstacle *first =
        float_manifold_first_approached(manifold, body->velocity, vec2d_max_norm(body->velocity));
    assert(first != NULL);
    now->events->arrival = body->velocity;
    now->events->normal = hardest->normal;
    now->events->edge = first->contact.edge;
    const Bounces bounces = float_manifold_resolve(s, body, manifold, body->restitution);
    now->events->work = bounces.work;
    if (bounces.is_jammed && body->restitution == 1) {
        if (body->friction == 0) {
            return refuse_wedged(error);
        }
        body->velocity = (Vec2d){0, 0};
    }

    Event event = {bounces.is_jammed ? HIT_REST : 0, NO_EDGE, bounces.count};
    event_add_edge(&event, body->wall->exact, first->contact.edge);
    for (size_t i = 0; i < manifold->count; i++) {
        const Obstacle *other = &manifold->points[i];
        if (other != first && other->contact.is_struck) {
            event_add_edge(&event, body->wall->exact, other->contact.edge);
        }
    }
    add_event(now->events, event);
    now->events->has_changed_course = true;
    now->has_bounced = true;

    BounceHistory *history = now->history;
    history->hardest_bounce = bounces.is_jammed ? 0 : max_double(history->hardest_bounce, approach);
    history->last_bounce = approach;
    history->settling_time = 0;
    if (obstacle_is_tip(hardest) && !bounces.is_jammed) {
        settle_on_tip(now, hardest);
    }
    return true;
}

// Inelastic collapse. Endless small hops end where one impact with E = 0 and then a slide would, so
// they are taken as that, and only their `rest` is put off until they would have died out.
static void sum_bounces(Scratch *s, Instant *now, const Obstacle *hardest, double approach) {
    Body *body = now->body;
    const double speed = vec2d_length(body->velocity);
    const bool has_settled = now->history->is_supported && now->history->settling_time == 0;
    if (is_bouncing(now->history) && !has_settled && body->restitution < 1) {
        now->history->settling_time =
            time_to_die_out(body, hardest, obstacle_normal_force(body, hardest));
    }
    now->events->work = float_manifold_resolve(s, body, &now->manifold, 0).work;
    if (vec2d_max_norm(body->velocity) <= DRIFT_FRACTION * now->history->hardest_bounce) {
        body->velocity = (Vec2d){0, 0}; // all that is left is the rounding of harder bounces
    }
    const double kept = vec2d_length(body->velocity) / speed;
    if (approach >= SMOOTH_FRACTION * speed) {
        now->events->has_changed_course = true;
    } else if (kept > 1 - SMOOTH_FRACTION && body->friction == 0) {
        // A smooth joint takes no speed.
        body->velocity = vec2d_scale(body->velocity, 1 / kept);
    }
}

// The motion that is left is taken as hops off each side on its own, which is exact in a right
// angle.
static void settle_in_groove(Instant *now) {
    Body *body = now->body;
    BounceHistory *history = now->history;
    if (body->restitution < 1 && history->last_bounce > 0 && vec2d_max_norm(body->velocity) > 0) {
        for (size_t i = 0; i < now->manifold.count; i++) {
            const Obstacle *side = &now->manifold.points[i];
            const double time =
                time_to_die_out(body, side, -vec2d_dot(body->gravity, side->normal));
            history->settling_time = max_double(history->settling_time, time);
        }
    }
    history->hardest_bounce = max_double(history->hardest_bounce, history->last_bounce);
    now->was_sliding = false;
    body->velocity = (Vec2d){0, 0};
}

// Two grazes can still stop a ball, if it runs into the cusp between them. That is so if an impact
// with E = 0 would take half its energy, and it has enough to be seen.
static bool is_pinched(Scratch *s, const Instant *now) {
    Body trial = *now->body;
    FloatManifold manifold = now->manifold;
    float_manifold_resolve(s, &trial, &manifold, 0);
    const double energy = vec2d_dot(now->body->velocity, now->body->velocity) / 2;
    return vec2d_dot(trial.velocity, trial.velocity) < energy &&
           energy > 4 * vec2d_length(trial.gravity) * MIN_HOP_FRACTION * trial.scene;
}

static bool take_bounces(Scratch *s, Instant *now, Error *error) {
    const Vec2d velocity = now->body->velocity;
    const Obstacle *hardest = NULL;
    double max_approach = 0;
    for (size_t i = 0; i < now->manifold.count; i++) {
        const Obstacle *obstacle = &now->manifold.points[i];
        const double approach = approach_speed(velocity, obstacle, vec2d_max_norm(velocity));
        if (approach > max_approach) {
            hardest = obstacle;
            max_approach = approach;
        }
    }
    if (hardest == NULL) {
        return true;
    }
    bool is_listed = is_listed_hit(now, *hardest, max_approach, max_approach);
    for (size_t i = 0; i < now->manifold.count && !is_listed; i++) {
        const Obstacle *obstacle = &now->manifold.points[i];
        const double approach = approach_speed(velocity, obstacle, vec2d_max_norm(velocity));
        is_listed = is_listed_hit(now, *obstacle, approach, max_approach);
    }
    if (is_listed || (now->manifold.count > 1 && is_pinched(s, now))) {
        return take_listed_bounce(s, now, hardest, max_approach, error);
    }
    sum_bounces(s, now, hardest, max_approach);
    return true;
}

static void start_flight(Instant *now, const Phase *flight, const Obstacle *old_support) {
    BounceHistory *history = now->history;
    history->settling_time = 0;
    if (history->is_supported && !is_bouncing(history) && !now->has_bounced) {
        if (phase_is_tiny_hop(flight, now->body)) {
            return;
        }
        add_event_on(now, HIT_LEAVE, old_support);
    }
    history->is_supported = false;
}

static void start_supported(Instant *now, Phase *phase) {
    BounceHistory *history = now->history;
    const bool is_stuck = phase->support.mode == MODE_STUCK;
    history->is_supported = true;
    if (history->settling_time > 0) {
        phase_end_by(phase, history->settling_time, PHASE_END_NONE);
        return;
    }
    // A ball that slides into a corner, and goes on sliding, has no bounces to die out.
    if (is_bouncing(history) && !now->was_sliding && (body_has_gravity(now->body) || !is_stuck)) {
        add_event_on(now, HIT_REST, &phase->support.obstacle);
        history->last_bounce = 0;
    }
    history->hardest_bounce = 0;
    if (is_stuck) {
        add_event_on(now, HIT_STOP, &phase->support.obstacle);
    }
}

// Takes the body at the end of the run's phase, and replaces that phase with the next.
static bool solve_contacts(Scratch *s, FloatRun *run, const Arrival *arrival, Error *error) {
    Body *body = &run->body;
    Phase *phase = &run->phase;
    // The members are set one by one, since an initialiser would also clear the large manifold.
    Instant now;
    now.body = body;
    now.history = &run->history;
    now.events = &run->events;
    now.has_bounced = false;
    now.was_sliding = run->history.is_supported && !is_bouncing(&run->history);
    run->events.count = 0;
    run->events.work = 0;
    run->events.has_changed_course = false;

    FloatJunction junction;
    const bool is_point = body_is_point(body);
    const bool is_on_own_side =
        is_point ? float_junction_find(&junction, body, &run->sides, arrival, &now.manifold)
                 : float_manifold_find(body, &now.manifold);
    if (!is_on_own_side) {
        return refuse_wrong_side(error);
    }
    if (now.manifold.count > 1 && is_caught_in_groove(body, &now.manifold)) {
        settle_in_groove(&now);
    } else if (!take_bounces(s, &now, error)) {
        return false;
    }
    if (is_point) {
        float_junction_update(&junction, body, &now.manifold);
    }
    const Obstacle old_support = phase->support.obstacle;
    support_find(&phase->support, body, &now.manifold, run->history.is_supported,
                 phase->end == PHASE_END_SEPARATION ? &old_support : NULL);
    if (is_point) {
        float_junction_leave(&junction, body, &now.manifold, &phase->support, &run->sides);
    }
    phase_plan(phase, body, &run->sides);
    if (phase->support.mode == MODE_FLYING) {
        start_flight(&now, phase, &old_support);
    } else {
        start_supported(&now, phase);
    }
    return true;
}

// Units. Lengths and times are scaled by powers of two, which rounds nothing, so that their squares
// and cubes stay within a double's range.

static void grow_scene(Body *body) {
    body->scene = max_double(body->scene, vec2d_max_norm(body->position));
    if (body->radius < body_touch_gap(body)) {
        body->radius = 0;
    }
}

// About log2 |v|, or a very negative number for zero.
static int log2_of(Scratch *s, const SurdVec *v) {
    if (surd_vec_is_zero(s, v)) {
        return INT_MIN / 2;
    }
    return dd_log2(surd_estimate(s, surd_vec_dot(s, v, v))) / 2;
}

// Returns false if the ball's position or radius is out of scale with the wall.
static bool set_position(Scratch *s, FloatRun *run, const Launch *launch) {
    Body *body = &run->body;
    const FloatWall *wall = body->wall;
    // A lone point has no scale, so the ball's distance from it is the unit.
    const SurdVec offset = surd_vec_offset(s, &launch->centre, exact_vec_negate(wall->origin));
    const bool has_scale = wall->size > 0 || surd_vec_is_zero(s, &offset);
    run->length_exponent = has_scale ? wall->length_exponent : log2_of(s, &offset);
    body->position = float_wall_point(s, wall, &launch->centre, run->length_exponent);
    body->radius = dd_to_double_scaled(dd_from_exact(launch->radius), -run->length_exponent);

    const double reach = max_double(vec2d_max_norm(body->position), body->radius);
    const double size = wall->size > 0 ? wall->size : 1;
    body->scene = max_double(reach, min_scene * min_double(size, 1));
    grow_scene(body);
    return reach < max_scene && (wall->length_exponent <= 0 || reach >= min_scene || reach == 0);
}

// Chooses the unit of time in which the greater of the ball's speed, and that of a fall through the
// scene, is about 1. Returns false if gravity is out of scale with the speed.
static bool set_velocity(Scratch *s, FloatRun *run, const Launch *launch) {
    Body *body = &run->body;
    const SurdVec gravity = surd_vec_of(launch->gravity);
    const int own_log2 = log2_of(s, &launch->velocity) - run->length_exponent;
    const int fall_log2 =
        (log2_of(s, &gravity) - run->length_exponent + double_log2(body->scene)) / 2;
    const int speed_log2 = own_log2 > fall_log2 ? own_log2 : fall_log2;
    run->clock.time_exponent = speed_log2 > INT_MIN / 8 ? -speed_log2 : 0;

    const int speed_exponent = run->clock.time_exponent - run->length_exponent;
    body->velocity = surd_vec_to_vec2d(s, &launch->velocity, speed_exponent);
    body->gravity = surd_vec_to_vec2d(s, &gravity, speed_exponent + run->clock.time_exponent);
    const double impulse = vec2d_length(surd_vec_to_vec2d(s, &launch->impulse, speed_exponent));
    run->history.hardest_bounce = run->history.last_bounce = impulse / (1 + body->restitution);
    return exact_vec_is_zero(launch->gravity) || vec2d_max_norm(body->gravity) > min_gravity;
}

// Changes the unit of time long before the square of a speed would leave a double's range.
static void rescale_time(FloatRun *run) {
    Body *body = &run->body;
    const double speed2 =
        vec2d_dot(body->velocity, body->velocity) + vec2d_max_norm(body->gravity) * body->scene;
    if (speed2 == 0 || (speed2 > 0x1p-100 && speed2 < 0x1p100)) {
        return;
    }
    const int shift = -double_log2(speed2) / 2;
    const double factor = power_of_two(shift);
    clock_reset(&run->clock, run->clock.time_exponent + shift,
                run->clock.has_deadline ? &run->clock.deadline : NULL);
    body->velocity = vec2d_scale(body->velocity, factor);
    body->gravity = vec2d_scale(vec2d_scale(body->gravity, factor), factor);
    run->history.hardest_bounce *= factor;
    run->history.last_bounce *= factor;
    run->history.settling_time /= factor;
    run->cycle.elapsed /= factor;
    run->cycle.period /= factor;
}

// The odometer

// Adds the run's phase, up to the parameter t of its path, and returns the length of that. The
// phase began at `start`.
NOT_INLINE static double odometer_add(FloatOdometer *odometer, const FloatRun *run, Vec2d start,
                                      double t) {
    const double length = path_length(&run->phase.path, t);
    odometer->path = dd_add(odometer->path, (DoubleDouble){length});
    if (body_has_gravity(&run->body)) {
        const Vec2d gravity = run->body.gravity;
        const Vec2d up = vec2d_scale(gravity, -1 / hypot(gravity.x, gravity.y));
        const double top = vec2d_dot(start, up) + path_rise(&run->phase.path, up, t);
        odometer->peak = max_double(odometer->peak, top);
    }
    return length;
}

// The loop

// Chooses a point of the new phase that is likely to be off the walls: the middle of a flight, or
// one just above a support that is all that a point touches. The first that is off them arms the
// guard.
static void update_guard(FloatRun *run) {
    const Phase *phase = &run->phase;
    Guard *guard = &run->guard;
    Vec2d offset;
    if (phase->support.mode == MODE_FLYING) {
        offset = path_offset(&phase->path, phase->duration < INFINITY ? phase->duration / 2 : 1);
    } else if (run->sides.count == 1 && obstacle_is_face(&phase->support.obstacle)) {
        const double height = (ENCLOSURE_SLOPS + GRAZE_SLOPS) * body_slop(&run->body);
        offset = vec2d_scale(phase->support.obstacle.normal, height - phase->support.obstacle.gap);
    } else {
        return;
    }
    guard->probe = vec2d_add(run->body.position, offset);
    guard->has_probe = true;
    if (!guard->has_enclosure) {
        guard->has_enclosure = body_enclosure(&run->body, guard->probe, &guard->enclosure);
    }
}

static bool take_instant(Scratch *s, FloatRun *run, const Arrival *arrival, Error *error) {
    run->reported = 0;
    run->events.edge = NO_EDGE;
    if (!solve_contacts(s, run, arrival, error)) {
        return error_prepend(error, "at t = %s ", PRINTED(dd_to_double(clock_now(&run->clock))));
    }
    const bool has_changed = run->events.count > 0 || run->events.has_changed_course;
    if (has_changed) {
        run->cycle = (Cycle){0};
    }
    if (!run->first_contact.has_happened &&
        (has_changed || run->phase.support.mode != MODE_FLYING)) {
        run->first_contact = (FirstContact){true, clock_now(&run->clock), run->events.edge};
    }
    update_guard(run);
    return true;
}

bool float_run_start(Scratch *s, FloatRun *run, const FloatWall *wall, const Launch *launch,
                     Error *error) {
    const Surface *surface = &launch->surface;
    // A restitution just below 1 must not round up to it.
    const bool is_lossy = exact_compare(s, surface->restitution, exact_int(1)) < 0;
    const double restitution =
        is_lossy ? min_double(exact_to_double(s, surface->restitution), 1 - 0x1p-53) : 1;
    *run = (FloatRun){
        .body = {wall, .restitution = restitution,
                 .friction = min_double(exact_to_double(s, surface->friction), max_friction)},
        .phase.support.obstacle.contact.edge = NO_EDGE,
        .clock.epoch = surd_estimate(s, launch->time),
        .odometer = {.is_on = launch->has_odometer, .peak = -INFINITY},
    };
    if (!set_position(s, run, launch) || !set_velocity(s, run, launch)) {
        return error_set(error, "the walls, the ball and its motion differ too much in scale; keep "
                                "them within a factor of 1e60 of each other");
    }
    if (body_is_point(&run->body)) {
        sides_start(s, &run->sides, &run->body, &launch->centre, &launch->perturbation);
    }
    run->guard.has_enclosure =
        body_enclosure(&run->body, run->body.position, &run->guard.enclosure);
    return take_instant(s, run, &(Arrival){0}, error);
}

// Takes a phase as it ends. Each halt or joint is compared with a saved one, which is replaced
// whenever their count reaches a power of two.
static void detect_cycle(Cycle *cycle, const Phase *phase) {
    const Support *support = &phase->support;
    cycle->elapsed += phase->duration;
    if (cycle->period > 0 || (phase->end != PHASE_END_HALT && phase->end != PHASE_END_JOINT)) {
        return;
    }
    const bool is_leftward = vec2d_cross(support->obstacle.normal, support->direction) > 0;
    if (cycle->checkpoints > 0 && obstacle_is_same(&cycle->obstacle, &support->obstacle) &&
        cycle->end == phase->end && cycle->is_leftward == is_leftward) {
        cycle->period = cycle->elapsed;
    } else if ((cycle->checkpoints & (cycle->checkpoints + 1)) == 0) {
        *cycle = (Cycle){cycle->checkpoints, support->obstacle, phase->end, is_leftward};
    }
    cycle->checkpoints++;
}

// Moves the run to the end of its phase. The arrival points into that phase.
static void finish_phase(FloatRun *run, Arrival *arrival) {
    Body *body = &run->body;
    const Phase *phase = &run->phase;
    *arrival = (Arrival){
        .start = body->position,
        .path = &phase->path,
        .support = phase->support.mode == MODE_SLIDING ? &phase->support.obstacle : NULL,
        .struck = phase->end == PHASE_END_IMPACT ? &phase->struck : NULL,
    };
    arrival->t = phase_advance(phase, phase->duration, body);
    clock_advance(&run->clock, phase->duration);
    if (run->odometer.is_on) {
        const double length = odometer_add(&run->odometer, run, arrival->start, arrival->t);
        run->cycle.length += run->cycle.period > 0 ? 0 : length;
    }
    run->history.settling_time = max_double(run->history.settling_time - phase->duration, 0);
    if (body->friction == 0 || !body_has_gravity(body)) {
        detect_cycle(&run->cycle, phase);
    }
    grow_scene(body);
    rescale_time(run);
}

// The time that the ball takes to cross the drift of its position. For a slow ball that would grow
// without bound, so it is capped by a like fraction of the time itself.
static double time_tolerance_after(const FloatRun *run, double duration) {
    const double max_times = 16;
    const double time =
        dd_to_double_scaled(clock_now(&run->clock), -run->clock.time_exponent) + duration;
    const double crossing_time = run->body.scene / vec2d_max_norm(run->body.velocity);
    return DRIFT_FRACTION * min_double(max_times * time, crossing_time);
}

static bool phase_ends_by(const FloatRun *run, double time_left) {
    const double duration = run->phase.duration;
    return duration <= time_left || duration <= time_left + time_tolerance_after(run, duration);
}

// A slide that loses nothing repeats itself, so whole periods need not be followed.
static bool skip_periods(FloatRun *run, double time, Error *error) {
    const double periods = floor(time / run->cycle.period);
    run->skipped_periods += periods;
    run->odometer.path = dd_add(run->odometer.path, (DoubleDouble){periods * run->cycle.length});
    clock_advance(&run->clock, periods * run->cycle.period);
    if (!(run->skipped_periods <= max_periods)) {
        return error_set(error, "the ball slides round more than 100 million times, so its "
                                "position would be inaccurate; ask for an earlier time");
    }
    return true;
}

// With E = 1 the rate of bounces stays about the same, so a refusal need not wait for the limit.
static bool is_hopeless(const FloatRun *run, double time_left) {
    return run->body.restitution == 1 && run->events.count > 0 &&
           time_left * LOOK_AHEAD_AFTER > run->clock.elapsed[0] * HOPELESS_WORK;
}

// Fails once the work between two rows passes its limit, or is sure to.
static bool count_work(FloatRun *run, double time_left, Error *error) {
    const bool was_early = run->work < LOOK_AHEAD_AFTER;
    run->work += run->events.work > SHORT_INSTANT ? run->events.work : 1;
    if (run->work > MAX_BOUNCES_BETWEEN_ROWS && run->events.count == 0) {
        return error_set(error,
                         "a slide takes more than 10 million integration steps between two rows; "
                         "ask for an earlier time, or for rows in between with --dt and --until");
    }
    if (run->work > MAX_BOUNCES_BETWEEN_ROWS ||
        (was_early && run->work >= LOOK_AHEAD_AFTER && is_hopeless(run, time_left))) {
        return refuse_too_many_bounces(error);
    }
    return true;
}

void float_run_set_deadline(FloatRun *run, const DoubleDouble *deadline) {
    clock_reset(&run->clock, run->clock.time_exponent, deadline);
    run->work = 0;
}

EventStatus float_run_next(Scratch *s, FloatRun *run, Event *event, Error *error) {
    while (run->reported == run->events.count) {
        const double period = run->cycle.period;
        const double time_left = clock_time_left(&run->clock);
        const bool has_no_more_events =
            run->phase.duration == INFINITY || (period > 0 && !run->clock.has_deadline);
        if (has_no_more_events || !phase_ends_by(run, time_left)) {
            return EVENT_NONE;
        }
        if (period > 0 && time_left > 2 * period && run->body.friction == 0) {
            if (!skip_periods(run, time_left - period, error)) {
                return EVENT_FAILED;
            }
            continue;
        }
        Arrival arrival;
        finish_phase(run, &arrival);
        if (!count_work(run, time_left, error) || !take_instant(s, run, &arrival, error)) {
            return EVENT_FAILED;
        }
    }
    *event = run->events.list[run->reported++];
    return EVENT_FOUND;
}

DoubleDouble float_run_time(const FloatRun *run) {
    return clock_now(&run->clock);
}

double float_run_time_tolerance(const FloatRun *run) {
    return time_tolerance_after(run, 0);
}

bool float_run_is_at_deadline(const FloatRun *run) {
    const double left = clock_time_left(&run->clock);
    return left * vec2d_max_norm(run->body.velocity) <= DRIFT_FRACTION * run->body.scene &&
           left <= float_run_time_tolerance(run);
}

static Body body_after(const FloatRun *run, double elapsed) {
    Body body = run->body;
    if (elapsed > 0 && run->phase.support.mode != MODE_STUCK) {
        phase_advance(&run->phase, elapsed, &body);
    }
    return body;
}

Body float_run_body_at_deadline(const FloatRun *run) {
    assert(run->clock.has_deadline && run->reported == run->events.count);
    return body_after(run, clock_time_left(&run->clock));
}

FloatOdometer float_run_odometer(const FloatRun *run, bool is_at_deadline) {
    assert(run->odometer.is_on);
    FloatOdometer odometer = run->odometer;
    Body body = run->body;
    const bool has_moved = is_at_deadline && run->phase.support.mode != MODE_STUCK;
    const double elapsed = has_moved ? max_double(clock_time_left(&run->clock), 0) : 0;
    odometer_add(&odometer, run, run->body.position, phase_advance(&run->phase, elapsed, &body));
    return odometer;
}

bool float_run_check(const FloatRun *run, const Body *body, Error *error) {
    const Guard *guard = &run->guard;
    uint64_t enclosure = 0;
    const bool is_on_wall = body == &run->body && run->sides.count > 0;
    bool is_known = !is_on_wall && body_enclosure(body, body->position, &enclosure);
    if (!is_known && guard->has_probe) {
        is_known = body_enclosure(body, guard->probe, &enclosure);
    }
    if (is_known && guard->has_enclosure && enclosure != guard->enclosure) {
        return refuse_wrong_side(error);
    }
    return true;
}

// Under an acceleration a, the path strays from even motion along its chord by a t² / 8.
double float_run_next_sample(const FloatRun *run, double time) {
    const double max_error = 1e-4; // of the scene
    const int time_exponent = run->clock.time_exponent;
    const double start = dd_to_double(clock_now(&run->clock));
    const Body body = body_after(run, ldexp(time - start, -time_exponent));
    const Path *path = &run->phase.path;
    double acceleration = vec2d_max_norm(path->acceleration);
    if (path->curvature != 0) {
        acceleration = vec2d_max_norm(body.gravity) +
                       fabs(path->curvature) * vec2d_dot(body.velocity, body.velocity);
    }
    const double scene = max_double(body.scene, vec2d_max_norm(body.position));
    const double step = sqrt(8 * max_error * scene / acceleration);
    return min_double(time + ldexp(step, time_exponent),
                      start + ldexp(run->phase.duration, time_exponent));
}
