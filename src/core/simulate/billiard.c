#include "core/simulate/billiard.h"

#include "core/motion/refusal.h"
#include "core/number/round.h"
#include "core/number/square_root.h"

enum {
    MOST_BOUNCES = 10000,
    VELOCITY_DIGITS = 27,
    ORIGIN_DIGITS = 160,
};

void billiard_aim(Scratch *s, Billiard *billiard) {
    billiard->has_next =
        time_of_impact(s, &billiard->shape, &billiard->trajectory, NULL, &billiard->next);
}

void billiard_start(Billiard *billiard, const Wall *wall, const Circle *ball,
                    const Surface *surface) {
    *billiard = (Billiard){
        .shape = shape_of_wall(wall),
        .surface = *surface,
        .trajectory = {ball->centre,
                       surd_of(exact_int(0)),
                       {ball->radius, ball->velocity, .history = HISTORY_PLACED}},
        .bounces_left = MOST_BOUNCES,
    };
}

static bool is_short(Scratch *s, const SurdVec *value, int digits, Vec *rational) {
    if (!surd_to_exact(s, surd_vec_x(value), &rational->x) ||
        !surd_to_exact(s, surd_vec_y(value), &rational->y)) {
        return false;
    }
    *rational = (Vec){exact_trim(s, rational->x), exact_trim(s, rational->y)};
    return exact_digits(rational->x) <= digits && exact_digits(rational->y) <= digits;
}

// The time of a bounce may have a root in it, or many digits. But where the new trajectory, run
// backward, would have been at time zero is often short: for a level wall it is a mirror image.
static bool reflect_trajectory(Scratch *s, Billiard *billiard, const SurdVec *out) {
    Trajectory *trajectory = &billiard->trajectory;
    Vec velocity;
    Vec origin;
    if (!is_short(s, out, VELOCITY_DIGITS, &velocity)) {
        return false;
    }
    const Vec change = vec_sub(s, trajectory->approach.velocity, velocity);
    const SurdVec image = surd_vec_along(s, trajectory->origin, change, billiard->next.time);
    if (!is_short(s, &image, ORIGIN_DIGITS, &origin)) {
        return false;
    }
    trajectory->from = surd_fraction(vec_dot(s, vec_sub(s, origin, trajectory->origin), change),
                                     vec_dot(s, change, change));
    trajectory->origin = origin;
    trajectory->approach.velocity = velocity;
    return true;
}

// It would slide on a curve that it runs along, and rattle in a hollow of its own radius.
static bool stays_on_curve(Scratch *s, const Manifold *manifold, const SurdVec *velocity,
                           Exact radius) {
    for (uint32_t i = 0; i < manifold->count && !surd_vec_is_zero(s, velocity); i++) {
        const Arc *arc = shape_edge(s, manifold->shape, manifold->places[i].edge).arc;
        if (arc != NULL && (manifold_lean(s, manifold, i, velocity) == 0 ||
                            surd_compare_exact(s, arc_true_radius(arc), radius) == 0)) {
            return true;
        }
    }
    return false;
}

// The wall that is named is the first that the ball meets.
static Event event_of(const Billiard *billiard, const Manifold *manifold, const Resolution *out) {
    Event event = {out->is_jammed ? HIT_REST : 0, NO_EDGE, out->bounces};
    if (out->bounces > 0) {
        event_strike(&event, billiard->shape.wall, billiard->next.place.edge);
    }
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (manifold->places[i].is_struck) {
            event_strike(&event, billiard->shape.wall, manifold->places[i].edge);
        }
    }
    return event;
}

bool billiard_bounce(Scratch *s, Billiard *billiard, Rebound *rebound, Error *error) {
    Approach *approach = &billiard->trajectory.approach;
    Manifold manifold =
        impact_manifold(s, &billiard->shape, &billiard->trajectory, &billiard->next);
    const Resolution out = resolve(s, &manifold, approach->velocity, &billiard->surface);
    if (out.is_jammed && exact_equal(s, billiard->surface.restitution, exact_int(1))) {
        return scratch_check(s, error) && refuse_wedged(error);
    }
    *rebound = (Rebound){
        event_of(billiard, &manifold, &out), billiard->next.time, manifold.centre, out.velocity,
        out.is_jammed ? surd_vec_zero()
                      : surd_vec_offset(s, &out.velocity, vec_negate(approach->velocity))};
    rebound->is_last = --billiard->bounces_left == 0 ||
                       stays_on_curve(s, &manifold, &out.velocity, approach->radius) ||
                       s->exhausted || !reflect_trajectory(s, billiard, &out.velocity);
    if (!rebound->is_last) {
        const bool is_point = exact_is_zero(approach->radius);
        approach->history = is_point ? HISTORY_TRACKED : HISTORY_UNKNOWN;
        approach->side = is_point ? manifold_side_of_leaving(s, &manifold, &out.velocity) : 0;
        billiard_aim(s, billiard);
    }
    return scratch_check(s, error);
}
