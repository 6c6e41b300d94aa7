#include "core/motion/motion.h"

#include <limits.h>

#include "core/motion/refusal.h"
#include "core/number/print.h"
#include "core/number/round.h"

enum {
    LOOK_AHEAD_AFTER = 1000000, // legs
    HOPELESS_LEGS = 3 * MAX_BOUNCES_BETWEEN_ROWS,
};

static const double most_periods = 1e8;   // the phase is then still good to 1e-6
static const double most_friction = 1e15; // which holds a ball on any slope that is not upright
static const double least_scene = 0x1p-60, most_scene = 0x1p250, least_gravity = 0x1p-900;

static bool refuse_range(Error *error) {
    return error_set(error, "the walls, the ball and its motion differ in size by too many powers "
                            "of ten for one run; bring them within 1e60 of each other");
}

static void grow_scene(Body *body) {
    body->scene = greater(body->scene, point_extent(body->at));
    body->radius = greater(body->radius, POINT_GRAINS * body_grain(body));
}

static int log2_of(Scratch *s, const SurdVec *v) {
    return surd_vec_is_zero(s, v) ? INT_MIN / 2
                                  : dd_log2(surd_estimate(s, surd_vec_dot(s, v, v))) / 2;
}

static int unit_of(Scratch *s, const FloatWall *wall, const Launch *launch) {
    const SurdVec offset = surd_vec_offset(s, &launch->centre, vec_negate(wall->origin));
    return wall->size > 0 || surd_vec_is_zero(s, &offset) ? wall->unit : log2_of(s, &offset);
}

// The tempo at which the greater of its speed, and that of a fall through the scene, is about 1.
static int first_tempo(Scratch *s, const Motion *motion, const Launch *launch) {
    const SurdVec gravity = surd_vec_of(launch->gravity);
    const int speed = log2_of(s, &launch->velocity) - motion->unit;
    const int fall = (log2_of(s, &gravity) - motion->unit + double_log2(motion->body.scene)) / 2;
    const int pace = speed > fall ? speed : fall;
    return pace > INT_MIN / 8 ? -pace : 0;
}

static bool set_place(Scratch *s, Motion *motion, const Launch *launch) {
    Body *body = &motion->body;
    motion->unit = unit_of(s, body->wall, launch);
    body->at = float_wall_point(s, body->wall, &launch->centre, motion->unit);
    body->radius = scaled_double(dd_from_exact(launch->radius), -motion->unit);
    const double reach = greater(point_extent(body->at), body->radius);
    const double size = body->wall->size > 0 ? body->wall->size : 1;
    body->scene = greater(reach, least_scene * lesser(size, 1));
    grow_scene(body);
    return reach < most_scene && (body->wall->unit <= 0 || reach >= least_scene || reach == 0);
}

static bool set_pace(Scratch *s, Motion *motion, const Launch *launch) {
    Body *body = &motion->body;
    const SurdVec gravity = surd_vec_of(launch->gravity);
    motion->clock.tempo = first_tempo(s, motion, launch);
    const int per_time = motion->clock.tempo - motion->unit;
    body->velocity = scaled_point(s, &launch->velocity, per_time);
    body->gravity = scaled_point(s, &gravity, per_time + motion->clock.tempo);
    motion->gait.hardest_bounce = motion->gait.last_bounce =
        point_length(scaled_point(s, &launch->kick, per_time)) / (1 + body->restitution);
    return vec_is_zero(launch->gravity) || point_extent(body->gravity) > least_gravity;
}

bool motion_prepare(Scratch *s, Motion *motion, const FloatWall *wall, const Launch *launch,
                    Error *error) {
    const Surface *surface = &launch->surface;
    const bool is_lossy = exact_compare(s, surface->restitution, exact_int(1)) < 0;
    *motion = (Motion){
        .body = {wall,
                 .restitution =
                     is_lossy ? lesser(exact_to_double(s, surface->restitution), 1 - 0x1p-53) : 1,
                 .friction = lesser(exact_to_double(s, surface->friction), most_friction)},
        .leg.support.obstacle.place.edge = NO_EDGE,
        .clock.epoch = surd_estimate(s, launch->time),
    };
    return (set_place(s, motion, launch) && set_pace(s, motion, launch)) || refuse_range(error);
}

// Speeds are doubled or halved, which rounds nothing, long before their squares leave the range.
static void keep_tempo(Motion *motion) {
    Body *body = &motion->body;
    const double pace2 =
        point_dot(body->velocity, body->velocity) + point_extent(body->gravity) * body->scene;
    if (pace2 == 0 || (pace2 > 0x1p-100 && pace2 < 0x1p100)) {
        return;
    }
    const int shift = -double_log2(pace2) / 2;
    const double factor = power_of_two(shift);
    clock_set(&motion->clock, motion->clock.tempo + shift,
              motion->clock.has_deadline ? &motion->clock.deadline : NULL);
    body->velocity = point_scale(body->velocity, factor);
    body->gravity = point_scale(point_scale(body->gravity, factor), factor);
    motion->gait.hardest_bounce *= factor;
    motion->gait.last_bounce *= factor;
    motion->gait.settling /= factor;
    motion->cycle.elapsed /= factor;
    motion->cycle.period /= factor;
}

bool motion_begin(Scratch *s, Motion *motion, Error *error) {
    motion->told = 0;
    if (!instant_take(s, &motion->body, &motion->gait, &motion->leg, &motion->events, error)) {
        return error_prepend(error, "at t = %s ", PRINTED(dd_to_double(clock_now(&motion->clock))));
    }
    if (motion->events.count > 0 || motion->events.has_changed) {
        motion->cycle = (Cycle){0};
    }
    return true;
}

static void end_leg(Motion *motion) {
    Body *body = &motion->body;
    Gait *gait = &motion->gait;
    const Leg *leg = &motion->leg;
    leg_move(leg, leg->duration, body);
    clock_pass(&motion->clock, leg->duration);
    gait->settling = greater(gait->settling - leg->duration, 0);
    if (body->friction == 0 || !body_has_weight(body)) {
        cycle_note(&motion->cycle, leg);
    }
    grow_scene(body);
    keep_tempo(motion);
}

// It is the time that the ball takes to cross the blur of its place; but a slow one would stretch
// that without end.
static double slack_after(const Motion *motion, double duration) {
    const double most_times = 16;
    const double time = scaled_double(clock_now(&motion->clock), -motion->clock.tempo) + duration;
    return BLUR_SHARE *
           lesser(most_times * time, motion->body.scene / point_extent(motion->body.velocity));
}

double motion_time_slack(const Motion *motion) {
    return slack_after(motion, 0);
}

static bool ends_by(const Motion *motion, double time_left) {
    const double duration = motion->leg.duration;
    return duration <= time_left || duration <= time_left + slack_after(motion, duration);
}

// A slide that loses nothing repeats itself, so whole periods need not be followed.
static bool skip_periods(Motion *motion, double time_left, Error *error) {
    const double periods = floor(time_left / motion->cycle.period);
    motion->skipped += periods;
    clock_pass(&motion->clock, periods * motion->cycle.period);
    return motion->skipped <= most_periods ||
           error_set(error, "the ball slides round more than 100 million times, and its place "
                            "is then in doubt; ask for an earlier time");
}

// A ball whose bounces do not die out keeps its pace, so a refusal need not wait for the limit.
static bool is_hopeless(const Motion *motion, double time_left) {
    return motion->body.restitution == 1 && motion->events.count > 0 &&
           time_left * LOOK_AHEAD_AFTER > motion->clock.elapsed[0] * HOPELESS_LEGS;
}

static bool count_leg(Motion *motion, double time_left, Error *error) {
    motion->legs++;
    if (motion->legs > MAX_BOUNCES_BETWEEN_ROWS && motion->events.count == 0) {
        return error_set(
            error, "a slide takes more than 10 million stretches between two rows; ask for an "
                   "earlier time, or for rows in between with --dt and --until");
    }
    return (motion->legs <= MAX_BOUNCES_BETWEEN_ROWS &&
            (motion->legs != LOOK_AHEAD_AFTER || !is_hopeless(motion, time_left))) ||
           refuse_too_many_bounces(error);
}

EventStatus motion_next(Scratch *s, Motion *motion, Event *event, Error *error) {
    while (motion->told == motion->events.count) {
        const double period = motion->cycle.period;
        const double time_left = clock_time_left(&motion->clock);
        if (motion->leg.duration == INFINITY || (!motion->clock.has_deadline && period > 0) ||
            !ends_by(motion, time_left)) {
            return EVENT_NONE;
        }
        if (period > 0 && time_left > 2 * period && motion->body.friction == 0) {
            if (!skip_periods(motion, time_left - period, error)) {
                return EVENT_FAILED;
            }
            continue;
        }
        end_leg(motion);
        if (!count_leg(motion, time_left, error) || !motion_begin(s, motion, error)) {
            return EVENT_FAILED;
        }
    }
    *event = motion->events.all[motion->told++];
    return EVENT_FOUND;
}

static Body body_after(const Motion *motion, double elapsed) {
    Body body = motion->body;
    if (elapsed > 0 && motion->leg.support.stance != STANCE_HELD) {
        leg_move(&motion->leg, elapsed, &body);
    }
    return body;
}

Body motion_body_at_deadline(const Motion *motion) {
    return body_after(motion, clock_time_left(&motion->clock));
}

double motion_next_sample(const Motion *motion, double time) {
    const double most_sag = 1e-4; // of the scene
    const int tempo = motion->clock.tempo;
    const double start = dd_to_double(clock_now(&motion->clock));
    const Body body = body_after(motion, ldexp(time - start, -tempo));
    const Path *path = &motion->leg.path;
    const double pull = path->curvature == 0
                            ? point_extent(path->pull)
                            : point_extent(body.gravity) +
                                  fabs(path->curvature) * point_dot(body.velocity, body.velocity);
    const double step = sqrt(8 * most_sag * greater(body.scene, point_extent(body.at)) / pull);
    return lesser(time + ldexp(step, tempo), start + ldexp(motion->leg.duration, tempo));
}
