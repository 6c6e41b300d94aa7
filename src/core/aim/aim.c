#include "core/aim/aim.h"

#include "core/aim/images.h"
#include "core/motion/float_cast.h"
#include "core/number/elementary.h"

#include <stdlib.h>

enum { DIGITS = 40, ESTIMATE_DIGITS = 26, PATH_DIGITS = 11, MAX_SHOTS = 10000 };

// How near to the arrival is at it, as a power of ten of the whole: in an exact run, whose launch
// may have been rounded, and in a run in doubles.
enum { EXACT_MARGIN = -36, FLOAT_MARGIN = -10 };

Surd aim_root(Scratch *s, Surd square) {
    Exact value;
    return surd_to_exact(s, square, &value) ? surd_root(value) : surd_sqrt(s, square, DIGITS);
}

static bool has_gravity(const AimRequest *request) {
    return !exact_vec_is_zero(request->world->gravity.xy);
}

static bool has_obstacles(const AimRequest *request) {
    return request->world->has_box || request->world->mode == RUN_ARENA;
}

static ExactVec displacement(Scratch *s, const AimRequest *request) {
    return exact_vec_sub(s, request->to, request->from);
}

// The forward run

Surd shot_component2(Scratch *s, const Shot *shot, Surd offset) {
    return surd_div(s, surd_mul(s, offset, offset), shot->coasting_time2);
}

static Exact launch_component(Scratch *s, const Shot *shot, Surd offset) {
    const Surd size = aim_root(s, shot_component2(s, shot, offset));
    return exact_times_sign(surd_to_rational(s, size, DIGITS), surd_sign(s, offset) < 0 ? -1 : 1);
}

// Under gravity the run is in doubles, so a velocity that is rounded to 40 digits is as good as the
// true one.
void replay_start(Scratch *s, Replay *replay, const Shot *shot) {
    const AimRequest *request = shot->request;
    Circle ball = {request->from, request->radius, shot->offset.a};
    replay->arrival = (Moment){surd_of(exact_int(1))};
    replay->has_arrived = false;
    if (has_gravity(request)) {
        ball.velocity = (ExactVec){launch_component(s, shot, surd_vec_x(&shot->offset)),
                                   launch_component(s, shot, surd_vec_y(&shot->offset))};
        replay->arrival.time = surd_of(surd_to_rational(s, aim_root(s, shot->time2), DIGITS));
    }
    Error ignored; // aim_solve has seen that the ball fits
    replay->has_arrived = !run_start(s, &replay->run, request->world, &ball, &ignored);
}

static bool is_in_doubles(const Replay *replay) {
    return replay->run.world->mode == RUN_ARENA && !replay->run.arena.is_exact;
}

// If Q is on a wall, the bounce there is not one on the way to it. So events count up to this.
static Moment just_before_arrival(Scratch *s, const Replay *replay) {
    const Exact time = replay->arrival.time.a;
    const int margin = is_in_doubles(replay) ? FLOAT_MARGIN : EXACT_MARGIN;
    return (Moment){surd_of(exact_sub(s, time, exact_shift(time, margin)))};
}

bool replay_next(Scratch *s, Replay *replay) {
    if (replay->has_arrived) {
        return false;
    }
    run_compact(s, &replay->run);
    const Moment until = just_before_arrival(s, replay);
    Error ignored; // a run that fails does not get to Q, which is_at_target will find
    replay->has_arrived =
        run_to_event(s, &replay->run, &until, &replay->state, &ignored) != EVENT_FOUND;
    return !replay->has_arrived;
}

// A point that runs into a corner touches both its faces. The corner juts out if the second face is
// behind the first.
static bool juts_out(Scratch *s, const Manifold *manifold) {
    const Edge first = shape_edge(s, manifold->shape, manifold->points[0].edge);
    const Edge second = shape_edge(s, manifold->shape, manifold->points[1].edge);
    const ExactVec to_start = exact_vec_sub(s, second.a, first.a);
    const int side = manifold->points[0].side;
    const int start = side * exact_vec_cross_sign(s, first.ab, to_start);
    const int end = side * exact_vec_cross_sign(s, first.ab, exact_vec_add(s, to_start, second.ab));
    return second.extent == EXTENT_SEGMENT && start + end < 0;
}

// Whether the next event is known to be a bounce off anything but straight faces.
static bool meets_obstacle(Scratch *s, const Replay *replay) {
    const ExactRun *run = &replay->run.arena.exact_run;
    if (!replay->run.arena.is_exact || !run->has_next) {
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
           juts_out(s, &manifold);
}

static int64_t bounces_so_far(Scratch *s, const BallState *state) {
    return state->counted ? exact_to_int64(s, state->bounces) : INFINITE_BOUNCES;
}

static double size_of(Scratch *s, Surd x, Surd y) {
    return fabs(surd_approximate(s, &x)) + fabs(surd_approximate(s, &y));
}

// Runs on to just before the arrival, and checks the count of bounces and the position then.
static bool is_at_target(Scratch *s, Replay *replay, const Shot *shot) {
    const AimRequest *request = shot->request;
    const Moment end = just_before_arrival(s, replay);
    BallState *state = &replay->state;
    Error ignored;
    if (!run_to(s, &replay->run, &end, state, &ignored) ||
        bounces_so_far(s, state) != request->bounces) {
        return false;
    }
    const SurdVec way = surd_vec_of(displacement(s, request));
    const FloatRun *floats = &replay->run.arena.float_run;
    double size = size_of(s, surd_vec_x(&shot->offset), surd_vec_y(&shot->offset)) +
                  size_of(s, surd_vec_x(&way), surd_vec_y(&way));
    size += is_in_doubles(replay) ? ldexp(floats->body.scene, floats->length_exponent) : 0;
    return size_of(s, surd_sub_exact(s, state->position[AXIS_X], request->to.x),
                   surd_sub_exact(s, state->position[AXIS_Y], request->to.y)) <=
           size * (is_in_doubles(replay) ? 1e-9 : 1e-30);
}

// Whether the forward run takes the shot to Q. If not, sets the obstacle to the wall that it has
// hit, if there is one. A box needs no events, since it has any moment in closed form.
static bool confirm(Scratch *s, const Shot *shot, uint32_t *obstacle) {
    const AimRequest *request = shot->request;
    if (!has_obstacles(request)) {
        return true;
    }
    const ScratchMark mark = scratch_mark(s);
    Replay replay;
    replay_start(s, &replay, shot);
    bool is_clear = !replay.has_arrived;
    while (is_clear && request->world->mode == RUN_ARENA) {
        const bool is_obstacle = meets_obstacle(s, &replay);
        if (!replay_next(s, &replay)) {
            break;
        }
        is_clear = !is_obstacle && (replay.state.hits & HIT_ANY_BOUNCE) != 0 &&
                   bounces_so_far(s, &replay.state) <= request->bounces;
        *obstacle = replay.state.edge;
    }
    is_clear = is_clear && is_at_target(s, &replay, shot);
    scratch_rewind(s, mark);
    return is_clear;
}

// Under gravity. With D = Q - P, a shot that takes the time t has V t = D - g t² / 2, so it is
// known by t² alone.

static Shot ballistic_shot(Scratch *s, const Aim *aim, Surd time2) {
    const AimRequest *request = aim->request;
    const ExactVec drop = exact_vec_scale(s, request->world->gravity.xy, exact_decimal(-5, -1));
    Shot shot = {request, surd_vec_along(s, displacement(s, request), drop, time2), time2,
                 aim->least_speed2, time2};
    if (!exact_is_zero(request->speed)) {
        shot.speed2 = surd_of(exact_square(s, request->speed));
    } else if (!exact_vec_is_zero(request->heading)) {
        shot.speed2 = surd_div(s, surd_vec_dot(s, &shot.offset, &shot.offset), time2);
    }
    return shot;
}

static void add_ballistic_shot(Scratch *s, Aim *aim, Surd time2) {
    if (has_obstacles(aim->request)) {
        const Shot shot = ballistic_shot(s, aim, time2);
        if (!confirm(s, &shot, &aim->obstacle)) {
            aim->miss = MISS_BLOCKED;
            aim->has_blocked = true;
            return;
        }
    }
    aim->times2[aim->count++] = time2;
}

// |V| = S gives g² t⁴ - 4 B t² + 4 D² = 0, where B = S² + D · g. That has roots if B is at least
// |g| |D|, and at the least speed they are both 2 |D| / |g|.
static void solve_ballistic(Scratch *s, Aim *aim) {
    const AimRequest *request = aim->request;
    const ExactVec d = displacement(s, request);
    const ExactVec g = request->world->gravity.xy;
    const ExactVec heading = request->heading;
    const Exact g2 = exact_vec_dot(s, g, g);
    const Exact product2 = exact_mul(s, g2, exact_vec_dot(s, d, d));
    const Exact fall = exact_vec_dot(s, d, g);
    aim->least_speed2 = (Surd){exact_negate(fall), exact_int(1), product2, exact_int(1)};
    if (!exact_is_zero(request->speed)) {
        const Exact b = exact_add(s, exact_square(s, request->speed), fall);
        const Exact discriminant = exact_sub(s, exact_square(s, b), product2);
        if (exact_sign(b) < 0 || exact_sign(discriminant) < 0) {
            aim->miss = MISS_TOO_SLOW;
            return;
        }
        if (!exact_is_zero(discriminant) && !exact_is_zero(product2)) { // else it is the same, or 0
            add_ballistic_shot(s, aim, (Surd){exact_twice(s, b), exact_int(-2), discriminant, g2});
        }
        add_ballistic_shot(s, aim, (Surd){exact_twice(s, b), exact_int(2), discriminant, g2});
        return;
    }
    aim->miss = exact_is_zero(product2) ? MISS_SAME_POINT : MISS_HEADING;
    const Exact across = exact_vec_cross(s, heading, g);
    const Exact aside = exact_vec_cross(s, heading, d);
    if (exact_is_zero(across)) { // no heading, or a vertical one, which leaves the speed open too
        const bool climbs_down =
            exact_sign(fall) < 0 && exact_sign(exact_vec_dot(s, heading, g)) > 0;
        if (exact_is_zero(aside) && !climbs_down && !exact_is_zero(product2)) {
            add_ballistic_shot(s, aim, (Surd){exact_int(0), exact_int(2), product2, g2});
        }
    } else if (exact_sign(aside) == exact_sign(across) &&
               exact_vec_cross_sign(s, d, g) == exact_sign(across)) { // heading × V t = 0
        add_ballistic_shot(s, aim, surd_fraction(exact_twice(s, aside), across));
    }
}

// Heights are compared as g · position, which is least at the peak.
Surd shot_peak(Scratch *s, const Shot *shot) {
    const AimRequest *request = shot->request;
    const ExactVec g = request->world->gravity.xy;
    const Exact g2 = exact_vec_dot(s, g, g);
    const Surd start = surd_of(exact_vec_dot(s, g, request->from));
    const Surd rate = surd_vec_dot_vec(s, &shot->offset, g); // t times that of g · position
    const Surd gain = surd_scale(s, shot->time2, g2);        // in that, by the end
    Surd least = surd_min(s, start, surd_of(exact_vec_dot(s, g, request->to)));
    if (surd_sign(s, rate) < 0 && surd_sign(s, surd_add(s, rate, gain)) > 0) {
        const Surd climb = surd_div(s, surd_mul(s, rate, rate), surd_add(s, gain, gain));
        least = surd_sub(s, start, climb);
    }
    return surd_div(s, surd_negate(least), surd_of(surd_to_rational(s, surd_root(g2), DIGITS)));
}

// Without gravity

// What a shot comes to, over its straight legs.
typedef struct {
    DoubleDouble path;
    DoubleDouble run_up; // the length of a single leg that would need the same speed
    DoubleDouble time;   // only with a speed
} Legs;

static DoubleDouble root_or_zero(DoubleDouble square) {
    return square.high > 0 ? dd_sqrt(square) : (DoubleDouble){0};
}

// Adds up the legs of a shot whose bounces take some of its speed. If they have left it a share k,
// a leg of length L takes as much of the launch's speed squared as one of L / k² would have.
// The time is found only if `whole` has the totals; `spare` is then the run-up that the speed has
// left over.
static Legs add_up_legs(Scratch *s, const Shot *shot, const Legs *whole, DoubleDouble spare) {
    const ScratchMark mark = scratch_mark(s);
    const DoubleDouble twice_rate = dd_from_exact(exact_twice(s, shot->request->deceleration));
    const DoubleDouble launch = surd_estimate(s, surd_vec_length(s, &shot->offset));
    DoubleDouble speed = launch;
    DoubleDouble start = {0};
    Legs legs = {0};
    Replay replay;
    replay_start(s, &replay, shot);
    for (bool has_more = true; has_more;) {
        has_more = replay_next(s, &replay);
        const DoubleDouble end =
            surd_estimate(s, has_more ? replay.state.time : replay.arrival.time);
        const DoubleDouble duration = dd_add(end, dd_negate(start));
        const DoubleDouble before = legs.run_up;
        legs.path = dd_add(legs.path, dd_mul(speed, duration));
        legs.run_up = dd_add(before, dd_div(dd_mul(dd_mul(launch, launch), duration), speed));
        if (whole != NULL) { // a leg takes its length over its mean speed
            const DoubleDouble left[] = {
                dd_add(dd_add(whole->run_up, dd_negate(before)), spare),
                dd_add(dd_add(whole->run_up, dd_negate(legs.run_up)), spare)};
            const DoubleDouble speeds = dd_add(root_or_zero(dd_mul(twice_rate, left[0])),
                                               root_or_zero(dd_mul(twice_rate, left[1])));
            const DoubleDouble length = dd_mul(launch, duration);
            legs.time = dd_add(legs.time, dd_div(dd_add(length, length), speeds));
        }
        if (has_more) {
            const Surd *v = replay.state.velocity;
            speed = surd_estimate(s, surd_hypot(s, v[AXIS_X], v[AXIS_Y]));
            start = end;
        }
    }
    scratch_rewind(s, mark);
    return legs;
}

static bool loses_speed(Scratch *s, const AimRequest *request) {
    return request->bounces > 0 && !exact_equal(s, request->world->restitution, exact_int(1));
}

Surd shot_path(Scratch *s, const Shot *shot) {
    const AimRequest *request = shot->request;
    DoubleDouble path;
    if (has_gravity(request)) { // on a clock whose unit is the time of the flight
        const SurdVec pull =
            surd_vec_along(s, (ExactVec){0}, request->world->gravity.xy, shot->time2);
        const Path parabola = {surd_vec_to_vec2d(s, &shot->offset, 0),
                               surd_vec_to_vec2d(s, &pull, 0)};
        path.low = 0;
        path.high = frexp(path_length(&parabola, 1), &path.exponent);
    } else if (loses_speed(s, request)) {
        path = add_up_legs(s, shot, NULL, (DoubleDouble){0}).path;
    } else {
        return surd_vec_length(s, &shot->offset);
    }
    return surd_of_rounded(s, exact_trim(s, exact_from_dd(s, path, PATH_DIGITS)));
}

// Sets the speed and the time of a ball that slows down, by v² = u² - 2 A L. Returns the square of
// the least speed that would do, which may be more than it has.
static Exact slow_down(Scratch *s, Shot *shot) {
    const AimRequest *request = shot->request;
    const Exact twice_rate = exact_twice(s, request->deceleration);
    const bool has_legs = loses_speed(s, request);
    const Legs legs = has_legs ? add_up_legs(s, shot, NULL, (DoubleDouble){0}) : (Legs){0};
    const Exact run_up = has_legs ? exact_from_dd(s, legs.run_up, ESTIMATE_DIGITS)
                                  : surd_to_rational(s, surd_vec_length(s, &shot->offset), DIGITS);
    const Exact least2 = exact_mul(s, twice_rate, run_up);
    const Exact speed2 = exact_is_zero(request->speed) ? least2 : exact_square(s, request->speed);
    const Exact left2 = exact_sub(s, speed2, least2);
    shot->speed2 = surd_of(speed2);
    if (exact_sign(left2) < 0) {
        return least2;
    }
    if (has_legs) {
        const DoubleDouble spare = surd_estimate(s, surd_fraction(left2, twice_rate));
        const DoubleDouble time = add_up_legs(s, shot, &legs, spare).time;
        shot->time2 = surd_of(exact_square(s, exact_from_dd(s, time, ESTIMATE_DIGITS)));
    } else { // t = (u - v) / A
        shot->time2 = (Surd){exact_add(s, speed2, left2), exact_int(-2),
                             exact_mul(s, speed2, left2), exact_square(s, request->deceleration)};
    }
    return least2;
}

// *least2 is as for slow_down, or 0.
static Shot image_shot(Scratch *s, const AimRequest *request, ExactVec offset, Exact *least2) {
    const Exact length2 = exact_vec_dot(s, offset, offset);
    const Exact speed2 =
        exact_is_zero(request->speed) ? exact_int(1) : exact_square(s, request->speed);
    Shot shot = {request, surd_vec_of(offset), .speed2 = surd_of(speed2),
                 .time2 = surd_fraction(length2, speed2)};
    *least2 = exact_is_zero(request->deceleration) ? exact_int(0) : slow_down(s, &shot);
    shot.coasting_time2 = surd_fraction(length2, shot.speed2.a);
    return shot;
}

// Follows a direction through its bounces. If it then heads exactly for Q, it is scaled to reach
// the image of Q.
static bool extend_to_target(Scratch *s, const AimRequest *request, ExactVec *offset) {
    Run run;
    BallState state = {.counted = true};
    Error ignored;
    const Circle ball = {request->from, request->radius, *offset};
    bool is_exact = run_start(s, &run, request->world, &ball, &ignored);
    while (is_exact && bounces_so_far(s, &state) < request->bounces) {
        run_compact(s, &run);
        is_exact =
            run_to_event(s, &run, NULL, &state, &ignored) == EVENT_FOUND && run.arena.is_exact;
    }
    if (!is_exact) {
        return false;
    }
    const Trajectory *last = &run.arena.exact_run.trajectory;
    const ExactVec way = exact_vec_sub(s, request->to, last->origin);
    const ExactVec v = last->approach.velocity;
    const Exact along = exact_vec_dot(s, way, v);
    if (exact_sign(along) <= 0 || exact_vec_cross_sign(s, way, v) != 0) {
        return false;
    }
    *offset = exact_vec_scale(s, *offset, exact_divide(s, along, exact_vec_dot(s, v, v)));
    return true;
}

typedef struct {
    Scratch *s;
    Aim *aim;
    size_t capacity;
} Collector;

// Keeps an image if its shot is real, new and fast enough. Several sequences of walls give the same
// image if the shot runs into a corner, or into a joint.
static bool collect(void *context, ScratchMark mark, ExactVec offset, bool is_of_target) {
    const Collector *collector = context;
    Scratch *s = collector->s;
    Aim *aim = collector->aim;
    const AimRequest *request = aim->request;
    bool is_shot =
        !exact_vec_is_zero(offset) && (is_of_target || extend_to_target(s, request, &offset));
    const Vec2d rounded = {exact_to_double(s, offset.x), exact_to_double(s, offset.y)};
    for (size_t i = 0; is_shot && request->world->mode == RUN_ARENA && i < aim->count; i++) {
        is_shot = rounded.x != aim->images[i].rounded.x || rounded.y != aim->images[i].rounded.y;
    }
    if (!is_shot || !confirm(s, &(Shot){request, surd_vec_of(offset)}, &aim->obstacle)) {
        scratch_rewind(s, mark);
        return !s->exhausted;
    }
    Exact least2;
    const Shot shot = image_shot(s, request, offset, &least2);
    if (exact_compare(s, least2, shot.speed2.a) > 0) {
        if (aim->miss != MISS_TOO_SLOW || exact_compare(s, least2, aim->least_speed2.a) < 0) {
            aim->miss = MISS_TOO_SLOW;
            aim->least_speed2 = surd_of(least2);
            EXACT_KEEP(s, mark, &aim->least_speed2.a);
        } else {
            scratch_rewind(s, mark);
        }
        return !s->exhausted;
    }
    if (aim->count == collector->capacity) {
        return false;
    }
    const double time = dd_to_double(dd_sqrt(surd_estimate(s, shot.time2)));
    EXACT_KEEP(s, mark, EXACT_VEC_PARTS(offset));
    aim->images[aim->count++] = (ImageShot){offset, rounded, time, atan2(rounded.y, rounded.x)};
    return !s->exhausted;
}

static int compare_shots(const void *first, const void *second) {
    const ImageShot *a = first;
    const ImageShot *b = second;
    const double keys[] = {a->time - b->time, a->angle - b->angle, a->rounded.x - b->rounded.x,
                           a->rounded.y - b->rounded.y};
    size_t i = 0;
    while (i < 3 && keys[i] == 0) {
        i++;
    }
    return (keys[i] > 0) - (keys[i] < 0);
}

// With E = 0 the ball leaves a wall along it, however it came. So no shot reaches Q unless that is
// in line with a face, and then any that does is one of a whole range.
static bool check_dead_bounce(Scratch *s, const AimRequest *request, Error *error) {
    const World *world = request->world;
    bool is_in_line = false;
    for (Axis axis = AXIS_X; axis <= AXIS_Y && world->has_box; axis++) {
        const AxisRange range = world_axis_range(s, world, request->radius, axis);
        const Exact to = axis == AXIS_X ? request->to.x : request->to.y;
        is_in_line |= exact_equal(s, to, range.low) || exact_equal(s, to, range.high);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; world->mode == RUN_ARENA && i < world->wall->exact->vertex_count; i++) {
        const Edge edge = wall_edge(s, world->wall->exact, i);
        const Exact across = exact_vec_cross(s, edge.ab, exact_vec_sub(s, request->to, edge.a));
        is_in_line |= world->wall->edges[i].face == FACE_FLAT &&
                      exact_equal(s, exact_square(s, across),
                                  exact_mul(s, exact_square(s, request->radius), edge.length2));
        scratch_rewind(s, mark);
    }
    return !is_in_line ||
           error_set(error,
                     "with --restitution 0 the ball slides along the wall that it hits, so a "
                     "whole range of headings may reach Q; give a restitution above 0");
}

static bool solve_by_images(Scratch *s, Aim *aim, Error *error) {
    const AimRequest *request = aim->request;
    const ExactVec d = displacement(s, request);
    const size_t in_box = request->bounces > 0 ? 4 * (size_t)request->bounces : 1;
    const bool is_arena = request->world->mode == RUN_ARENA && request->bounces > 0;
    Collector collector = {s, aim, is_arena ? MAX_SHOTS : in_box};
    aim->images =
        (ImageShot *)scratch_take(s, collector.capacity * sizeof(ImageShot) / sizeof(Limb));
    if (aim->images == NULL) {
        return scratch_check(s, error);
    }
    if (request->bounces == 0) {
        aim->miss = exact_vec_is_zero(d) ? MISS_SAME_POINT : MISS_BLOCKED;
        collect(&collector, scratch_mark(s), d, true);
        return true;
    }
    aim->miss = MISS_NO_IMAGE;
    if (exact_is_zero(request->world->restitution)) {
        return check_dead_bounce(s, request, error);
    }
    const ImageSearch search = {request->world,   request->from, request->to, request->radius,
                                request->bounces, collect,       &collector};
    if (!images_search(s, &search)) {
        return scratch_check(s, error) &&
               error_set(error,
                         "the shots with %d bounces are too many to search among these "
                         "walls; ask for fewer",
                         request->bounces);
    }
    qsort(aim->images, aim->count, sizeof *aim->images, compare_shots);
    return true;
}

// Both kinds

static bool fits_at(Scratch *s, const AimRequest *request, ExactVec centre, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    Run run;
    const bool fits = run_start(s, &run, request->world, &(Circle){centre, request->radius}, error);
    scratch_rewind(s, mark);
    return fits;
}

bool aim_solve(Scratch *s, const AimRequest *request, Aim *aim, Error *error) {
    assert(!world_decelerates(request->world) && request->world->measures == 0);
    assert(request->bounces == 0 || (has_obstacles(request) && !has_gravity(request)));
    aim->request = request;
    aim->count = 0;
    aim->has_blocked = false;
    aim->miss = MISS_NO_ROOM;
    aim->obstacle = NO_EDGE;
    if (has_obstacles(request)) {
        if (!fits_at(s, request, request->from, error)) {
            return false;
        }
        if (!fits_at(s, request, request->to, error)) {
            return scratch_check(s, error);
        }
    }
    if (has_gravity(request)) {
        solve_ballistic(s, aim);
    } else if (!solve_by_images(s, aim, error)) {
        return false;
    }
    return scratch_check(s, error);
}

Shot aim_shot(Scratch *s, const Aim *aim, size_t index) {
    assert(index < aim->count);
    Exact least2;
    return has_gravity(aim->request)
               ? ballistic_shot(s, aim, aim->times2[index])
               : image_shot(s, aim->request, aim->images[index].offset, &least2);
}
