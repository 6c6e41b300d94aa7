#include "core/aim/aim.h"

#include "core/aim/images.h"
#include "core/motion/float_cast.h"
#include "core/simulate/measure.h"

#include <stdlib.h>

enum { DIGITS = 40, ESTIMATE_DIGITS = 26, MAX_SHOTS = 10000 };

// Powers of ten that bound the relative error of a rounded direction, and of any other number.
enum { DIRECTION_ERROR = -15, NUMBER_ERROR = -24 };

// Returns a - b, or 0 if that is no more than the error of a rounded operand. So a speed of
// sqrt(200) has the same greatest range as the true root.
static Exact difference(Scratch *s, Exact a, Exact b, int error_order) {
    const Exact result = exact_sub(s, a, b);
    const bool is_error =
        exact_is_rounded(result) &&
        exact_compare(s, exact_abs(result), exact_shift(exact_abs(b), error_order)) <= 0;
    return is_error ? exact_int(0) : result;
}

static Exact cross(Scratch *s, ExactVec u, ExactVec v) {
    return difference(s, exact_mul(s, u.x, v.y), exact_mul(s, u.y, v.x), DIRECTION_ERROR);
}

static bool has_walls(const AimRequest *request) {
    return request->world->has_box || request->world->mode == RUN_ARENA;
}

// Under gravity. With D = Q - P, a shot that takes the time t has V t = D - g t² / 2, so it is
// known by t² alone.

static void ballistic_shot(Scratch *s, const Aim *aim, const Root *root, Shot *shot) {
    const AimRequest *request = aim->request;
    const ExactVec drop = exact_vec_scale(s, request->world->gravity.xy, exact_decimal(-5, -1));
    shot->request = request;
    shot->offset = surd_vec_along(s, aim->d, drop, root->time2);
    shot->offset_time2 = shot->time2 = root->time2;
    if (!exact_is_zero(request->speed)) {
        shot->speed2 = surd_of(exact_square(s, request->speed));
    } else if (!exact_is_zero(aim->across)) {
        shot->speed2 = surd_div(s, surd_vec_dot(s, &shot->offset, &shot->offset), root->time2);
    } else {
        shot->speed2 = aim->least_speed2;
    }
}

static void add_root(Aim *aim, Surd time2) {
    aim->roots[aim->root_count++] = (Root){time2, false, NO_EDGE};
}

// |V| = S gives g² t⁴ - 4 b t² + 4 D² = 0, where b = S² + D · g. That has roots if b is at least
// |g| |D|, and at the least speed they are both 2 |D| / |g|.
static void find_roots(Scratch *s, Aim *aim) {
    const AimRequest *request = aim->request;
    const ExactVec d = aim->d;
    const ExactVec g = request->world->gravity.xy;
    const Exact g2 = exact_vec_dot(s, g, g);
    const Exact product2 = exact_mul(s, g2, exact_vec_dot(s, d, d));
    const Exact fall = exact_vec_dot(s, d, g);
    const Surd double_root = {exact_int(0), exact_int(2), product2, g2};
    aim->least_speed2 = (Surd){exact_negate(fall), exact_int(1), product2, exact_int(1)};
    if (!exact_is_zero(request->speed)) {
        aim->miss = MISS_TOO_SLOW;
        aim->b = exact_add(s, exact_square(s, request->speed), fall);
        aim->discriminant = difference(s, exact_square(s, aim->b), product2, NUMBER_ERROR);
        const Exact twice_b = exact_twice(s, aim->b);
        if (exact_sign(aim->b) > 0 && exact_is_zero(aim->discriminant)) {
            add_root(aim, double_root);
        } else if (exact_sign(aim->b) > 0 && exact_sign(aim->discriminant) > 0) {
            if (!exact_is_zero(product2)) { // otherwise this root is t = 0
                add_root(aim, (Surd){twice_b, exact_int(-2), aim->discriminant, g2});
            }
            add_root(aim, (Surd){twice_b, exact_int(2), aim->discriminant, g2});
        }
        return;
    }
    aim->miss = exact_is_zero(product2) ? MISS_SAME_POINT : MISS_HEADING;
    aim->across = cross(s, request->heading, g);
    aim->aside = cross(s, request->heading, d);
    const int side = exact_sign(aim->across);
    if (side == 0) { // no heading, or a vertical one, which leaves the speed open too
        const bool points_away =
            exact_sign(fall) < 0 && exact_sign(exact_vec_dot(s, request->heading, g)) > 0;
        if (exact_is_zero(aim->aside) && !points_away && !exact_is_zero(product2)) {
            add_root(aim, double_root);
        }
    } else if (exact_sign(aim->aside) == side && exact_sign(cross(s, d, g)) == side) {
        add_root(aim, surd_fraction(exact_twice(s, aim->aside), aim->across)); // heading × V t = 0
    }
}

static bool solve_ballistic(Scratch *s, Aim *aim, Error *error) {
    find_roots(s, aim);
    aim->count = aim->root_count;
    for (size_t i = 0; i < aim->root_count && has_walls(aim->request); i++) {
        Root *root = &aim->roots[i];
        const ScratchMark mark = scratch_mark(s);
        Shot shot;
        ballistic_shot(s, aim, root, &shot);
        const Outcome outcome = shot_confirm(s, &shot, NULL, &root->obstacle, error);
        if (outcome == SHOT_FAILS) {
            return false;
        }
        scratch_rewind(s, mark);
        root->is_blocked = outcome != SHOT_ARRIVES;
        aim->count -= root->is_blocked;
        aim->miss = MISS_BLOCKED;
    }
    return true;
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
    return surd_divide_by_root(s, surd_negate(least), g2);
}

// Without gravity

// A straight stretch of a shot, on which the bounces have left the ball a share k of its speed.
// Deceleration takes as much of the launch speed squared there as it would over L / k² at the
// start.
typedef struct SCRATCH_ITEM {
    DoubleDouble unfolded_length; // L / k
    DoubleDouble share;           // k
} Leg;

typedef struct {
    Leg *list;
    int count;
    DoubleDouble path, stopping_distance; // the sums of L and of L / k²
} Legs;

static Legs measure_legs(Scratch *s, const Shot *shot) {
    const size_t capacity = (size_t)shot->request->bounces + 1;
    Legs legs = {(Leg *)scratch_take(s, capacity * sizeof(Leg) / sizeof(Limb))};
    const DoubleDouble launch = surd_estimate(s, surd_vec_length(s, &shot->offset));
    DoubleDouble share = {1};
    DoubleDouble start = {0};
    Replay replay;
    replay_start(s, &replay, shot);
    for (bool has_more = legs.list != NULL; has_more && !s->exhausted;) {
        assert((size_t)legs.count < capacity);
        has_more = replay_next(s, &replay);
        const DoubleDouble end = has_more ? surd_estimate(s, replay.state.time) : (DoubleDouble){1};
        const DoubleDouble length = dd_mul(launch, dd_add(end, dd_negate(start)));
        legs.list[legs.count++] = (Leg){length, share};
        legs.path = dd_add(legs.path, dd_mul(length, share));
        legs.stopping_distance = dd_add(legs.stopping_distance, dd_div(length, share));
        if (has_more) {
            const Surd *v = replay.state.velocity;
            share = dd_div(surd_estimate(s, surd_hypot(s, v[AXIS_X], v[AXIS_Y])), launch);
            start = end;
        }
    }
    return legs;
}

// Each leg takes its length over its mean speed. Going back from Q, no subtraction loses digits.
// `left2` is the speed squared at Q, over k².
static DoubleDouble time_of_legs(const Legs *legs, DoubleDouble twice_rate, DoubleDouble left2) {
    DoubleDouble time = {0};
    for (int i = legs->count - 1; i >= 0; i--) {
        const DoubleDouble length = legs->list[i].unfolded_length;
        const DoubleDouble after = left2.high > 0 ? dd_sqrt(left2) : left2;
        left2 = dd_add(left2, dd_div(dd_mul(twice_rate, length), legs->list[i].share));
        time = dd_add(time, dd_div(dd_add(length, length), dd_add(dd_sqrt(left2), after)));
    }
    return time;
}

static bool loses_speed(Scratch *s, const AimRequest *request) {
    return request->bounces > 0 && !world_is_elastic(s, request->world);
}

Surd shot_path(Scratch *s, const Shot *shot) {
    const AimRequest *request = shot->request;
    DoubleDouble path;
    if (world_has_gravity(request->world)) { // on a clock whose unit is the time of the flight
        const SurdVec pull =
            surd_vec_along(s, (ExactVec){0}, request->world->gravity.xy, shot->time2);
        const Path parabola = {surd_vec_to_vec2d(s, &shot->offset, 0),
                               surd_vec_to_vec2d(s, &pull, 0)};
        path.low = 0;
        path.high = frexp(path_length(&parabola, 1), &path.exponent);
    } else if (loses_speed(s, request)) {
        path = measure_legs(s, shot).path;
    } else {
        return surd_vec_length(s, &shot->offset);
    }
    return round_path_length(s, path);
}

// Sets the speeds of a ball that slows down, by v² = u² - 2 A L, and the time if it gets to Q.
static void decelerate(Scratch *s, Shot *shot) {
    const AimRequest *request = shot->request;
    const Exact twice_rate = exact_twice(s, request->deceleration);
    const Legs legs = loses_speed(s, request) ? measure_legs(s, shot) : (Legs){0};
    const Exact distance =
        legs.count > 0
            ? exact_mark_rounded(s, exact_from_dd(s, legs.stopping_distance, ESTIMATE_DIGITS))
            : surd_to_rational(s, surd_vec_length(s, &shot->offset), DIGITS);
    const Exact least2 = exact_mul(s, twice_rate, distance);
    const Exact speed2 = exact_is_zero(request->speed) ? least2 : shot->speed2.a;
    const Exact left2 = difference(s, speed2, least2, NUMBER_ERROR);
    shot->speed2 = surd_of(speed2);
    shot->least_speed2 = exact_is_zero(left2) ? speed2 : least2;
    if (exact_sign(left2) >= 0 && legs.count > 0) {
        const DoubleDouble time =
            time_of_legs(&legs, dd_from_exact(twice_rate), dd_from_exact(left2));
        shot->time2 = surd_of(exact_square(s, exact_from_dd(s, time, ESTIMATE_DIGITS)));
    } else if (exact_sign(left2) >= 0) { // t = (u - v) / A
        shot->time2 = (Surd){exact_add(s, speed2, left2), exact_int(-2),
                             exact_mul(s, speed2, left2), exact_square(s, request->deceleration)};
    }
}

static Shot image_shot(Scratch *s, const AimRequest *request, ExactVec offset) {
    const Exact length2 = exact_vec_dot(s, offset, offset);
    const Exact speed2 =
        exact_is_zero(request->speed) ? exact_int(1) : exact_square(s, request->speed);
    Shot shot = {request, surd_vec_of(offset), .speed2 = surd_of(speed2),
                 .time2 = surd_fraction(length2, speed2)};
    if (!exact_is_zero(request->deceleration)) {
        decelerate(s, &shot);
    }
    shot.offset_time2 = surd_fraction(length2, shot.speed2.a);
    return shot;
}

typedef struct {
    Scratch *s;
    Aim *aim;
    size_t capacity;
    Error *error;
    Outcome outcome; // of the latest image
} Collector;

// Several routes give the same image if the shot runs into a corner, or into a joint.
static bool is_known(const Aim *aim, Vec2d rounded) {
    for (size_t i = 0; aim->request->world->mode == RUN_ARENA && i < aim->count; i++) {
        if (rounded.x == aim->images[i].rounded.x && rounded.y == aim->images[i].rounded.y) {
            return true;
        }
    }
    return false;
}

// Keeps an image if its shot is new, real and fast enough.
static bool collect(void *context, ScratchMark mark, Image image) {
    Collector *c = context;
    Scratch *s = c->s;
    Aim *aim = c->aim;
    const AimRequest *request = aim->request;
    ExactVec offset = image.offset;
    c->outcome = image.is_of_vertex ? shot_extend(s, request, &offset, c->error) : SHOT_ARRIVES;
    const Vec2d rounded = {exact_to_double(s, offset.x), exact_to_double(s, offset.y)};
    if (c->outcome == SHOT_ARRIVES && (exact_vec_is_zero(offset) || is_known(aim, rounded))) {
        c->outcome = SHOT_STRAYS;
    } else if (c->outcome == SHOT_ARRIVES && has_walls(request)) {
        c->outcome = shot_confirm(s, &(Shot){request, surd_vec_of(offset)}, NULL,
                                  &aim->roots[0].obstacle, c->error);
    }
    if (c->outcome != SHOT_ARRIVES) {
        scratch_rewind(s, mark);
        return c->outcome != SHOT_FAILS && !s->exhausted;
    }
    const Shot shot = image_shot(s, request, offset);
    if (exact_compare(s, shot.least_speed2, shot.speed2.a) <= 0) {
        if (aim->count == c->capacity) {
            return false;
        }
        const double time = dd_to_double(dd_sqrt(surd_estimate(s, shot.time2)));
        EXACT_KEEP(s, mark, EXACT_VEC_PARTS(offset));
        aim->images[aim->count++] = (ImageShot){offset, rounded, time};
    } else if (aim->miss != MISS_TOO_SLOW ||
               exact_compare(s, shot.least_speed2, aim->least_speed2.a) < 0) {
        aim->miss = MISS_TOO_SLOW;
        aim->least_speed2 = surd_of(shot.least_speed2);
        EXACT_KEEP(s, mark, &aim->least_speed2.a);
    } else {
        scratch_rewind(s, mark);
    }
    return !s->exhausted;
}

// By time, and then by heading.
static int compare_shots(const void *first, const void *second) {
    const ImageShot *a = first;
    const ImageShot *b = second;
    const double key = a->time != b->time
                           ? a->time - b->time
                           : atan2(a->rounded.y, a->rounded.x) - atan2(b->rounded.y, b->rounded.x);
    return (key > 0) - (key < 0);
}

// After a perfectly inelastic bounce the ball slides along the wall. So no shot reaches Q unless
// that is in line with a face, and then any that does is one of a whole range.
static bool check_inelastic(Scratch *s, const AimRequest *request, Error *error) {
    const World *world = request->world;
    bool is_in_line = false;
    for (Axis axis = AXIS_X; axis <= AXIS_Y && world->has_box; axis++) {
        const AxisRange range = world_axis_range(s, world, request->radius, axis);
        const Exact to = exact_vec_component(request->to, axis);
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
    const size_t in_box = request->bounces > 0 ? 4 * (size_t)request->bounces : 1;
    const bool is_arena = request->world->mode == RUN_ARENA && request->bounces > 0;
    Collector collector = {s, aim, is_arena ? MAX_SHOTS : in_box, error};
    aim->images =
        (ImageShot *)scratch_take(s, collector.capacity * sizeof(ImageShot) / sizeof(Limb));
    if (aim->images == NULL) {
        return scratch_check(s, error);
    }
    if (request->bounces == 0) {
        aim->miss = exact_vec_is_zero(aim->d) ? MISS_SAME_POINT : MISS_BLOCKED;
        aim->roots[0].obstacle = NO_EDGE;
        return collect(&collector, scratch_mark(s), (Image){aim->d});
    }
    aim->miss = MISS_NO_IMAGE;
    if (exact_is_zero(request->world->restitution)) {
        return check_inelastic(s, request, error);
    }
    if (!images_search(s, &(ImageSearch){request, collect, &collector})) {
        return collector.outcome != SHOT_FAILS &&
               error_set(error,
                         "the shots with %d bounces are too many to search among these "
                         "walls; ask for fewer",
                         request->bounces);
    }
    qsort(aim->images, aim->count, sizeof *aim->images, compare_shots);
    return true;
}

typedef struct {
    Scratch *s;
    const AimRequest *request;
    bool is_found;
    uint32_t obstacle;
} ObstacleSearch;

// Ends the search at the first shot that is blocked.
static bool test_route(void *context, ScratchMark mark, Image image) {
    ObstacleSearch *search = context;
    const Shot shot = {search->request, surd_vec_of(image.offset)};
    if (!exact_vec_is_zero(image.offset)) {
        Error ignored; // a run that fails costs the message only the name of a wall
        const Outcome outcome =
            shot_confirm(search->s, &shot, image.route, &search->obstacle, &ignored);
        search->is_found = outcome == SHOT_IS_BLOCKED;
    }
    scratch_rewind(search->s, mark);
    return !search->is_found;
}

bool aim_find_obstacle(Scratch *s, const AimRequest *request, uint32_t *obstacle) {
    ObstacleSearch search = {s, request};
    images_search(s, &(ImageSearch){request, test_route, &search, .sees_through_walls = true});
    *obstacle = search.obstacle;
    return search.is_found;
}

// Both kinds

static bool fits_at(Scratch *s, const World *world, Circle ball, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    Run run;
    const bool fits = run_start(s, &run, world, &ball, error);
    scratch_rewind(s, mark);
    return fits;
}

bool aim_solve(Scratch *s, const AimRequest *request, Aim *aim, Error *error) {
    const World *world = request->world;
    assert(!world_decelerates(world) && world->measures == 0);
    assert(request->bounces == 0 || (has_walls(request) && !world_has_gravity(world)));
    aim->request = request;
    aim->d = exact_vec_sub(s, request->to, request->from);
    aim->count = aim->root_count = 0;
    const Circle at_target = {request->to, request->radius};
    if (has_walls(request) && !fits_at(s, world, (Circle){request->from, request->radius}, error)) {
        return false;
    }
    bool ok = true;
    if (has_walls(request) && !fits_at(s, world, at_target, error)) {
        const World box_alone = {RUN_EXACT, true, world->origin, world->size};
        const bool is_outside = world->has_box && !fits_at(s, &box_alone, at_target, error);
        aim->miss = is_outside ? MISS_OUTSIDE_BOX : MISS_OVERLAP;
    } else if (world_has_gravity(world)) {
        ok = solve_ballistic(s, aim, error);
    } else {
        ok = solve_by_images(s, aim, error);
    }
    return scratch_check(s, error) && ok;
}

void aim_shot(Scratch *s, const Aim *aim, size_t index, Shot *shot) {
    assert(index < aim->count);
    if (world_has_gravity(aim->request->world)) {
        ballistic_shot(s, aim, &aim->roots[index + aim->roots[0].is_blocked], shot);
    } else {
        *shot = image_shot(s, aim->request, aim->images[index].offset);
    }
}
