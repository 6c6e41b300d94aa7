#include "core/motion/support.h"

static Support without_support(Stance stance) {
    return (Support){stance, {.place.edge = NO_EDGE}};
}

// Along the obstacle, whichever way is nearer to this one.
static Point tangent_toward(const Obstacle *obstacle, Point way) {
    return point_scale(point_left(obstacle->normal),
                       copysign(1, point_cross(obstacle->normal, way)));
}

static bool is_blocked(const Touches *touches, Point heading) {
    for (const Obstacle *other = touches->all; other < touches->all + touches->count; other++) {
        if (point_dot(heading, other->normal) < -LEVEL_SHARE) {
            return true;
        }
    }
    return false;
}

static double downhill_pull(const Body *body, const Obstacle *obstacle) {
    return fabs(point_cross(obstacle->normal, body->gravity));
}

// Friction holds a ball on a slope whose tangent is at most MU.
static bool holds(const Body *body, const Obstacle *obstacle) {
    const double pressure = obstacle_pressure(body, obstacle);
    return pressure > 0 && downhill_pull(body, obstacle) - body->friction * pressure <=
                               NOISE_SHARE * point_extent(body->gravity);
}

static bool is_pressed(const Body *body, const Obstacle *obstacle, bool was_lying) {
    const double noise = NOISE_SHARE * point_extent(body->gravity);
    const double pressure = obstacle_pressure(body, obstacle);
    return was_lying && obstacle->bend == 0 ? pressure >= -noise : pressure > noise;
}

// Of two that it could slide on, the one that presses harder keeps it off the other.
static void offer(const Body *body, const Obstacle *obstacle, Point heading, Support *best) {
    if (obstacle_run(body, obstacle, heading) <= body_grain(body)) {
        return;
    }
    const double lead =
        best->stance != STANCE_SLIDING
            ? 1
            : obstacle_pressure(body, obstacle) - obstacle_pressure(body, &best->obstacle);
    if (lead > 0 || (lead == 0 && obstacle->bend < best->obstacle.bend)) {
        *best = (Support){STANCE_SLIDING, *obstacle, heading};
    }
}

static Support support_at_rest(const Body *body, const Touches *touches, bool was_lying) {
    if (!body_has_weight(body)) {
        return touches->count > 0 ? (Support){STANCE_HELD, touches->all[0]}
                                  : without_support(STANCE_HELD);
    }
    Support best = without_support(STANCE_FLYING);
    for (const Obstacle *touch = touches->all; touch < touches->all + touches->count; touch++) {
        if (holds(body, touch)) {
            return (Support){STANCE_HELD, *touch};
        }
        if (!is_pressed(body, touch, was_lying)) {
            continue;
        }
        const Point heading = tangent_toward(touch, body->gravity);
        if (!is_blocked(touches, heading)) {
            offer(body, touch, heading, &best);
        } else if (best.stance == STANCE_FLYING) {
            best = (Support){STANCE_HELD, *touch};
        }
    }
    return best;
}

static Support support_in_motion(const Body *body, const Touches *touches, bool was_lying,
                                 const Obstacle *released) {
    const double speed = point_extent(body->velocity);
    Support best = without_support(STANCE_FLYING);
    for (const Obstacle *touch = touches->all; touch < touches->all + touches->count; touch++) {
        if (point_dot(body->velocity, touch->normal) <= LEVEL_SHARE * speed &&
            is_pressed(body, touch, was_lying) &&
            (released == NULL || !obstacles_are_one(touch, released))) {
            offer(body, touch, tangent_toward(touch, body->velocity), &best);
        }
    }
    return best;
}

Support support_find(const Body *body, const Touches *touches, bool was_lying,
                     const Obstacle *released) {
    Support support = point_extent(body->velocity) == 0
                          ? support_at_rest(body, touches, was_lying)
                          : support_in_motion(body, touches, was_lying, released);
    // A slide keeps to the true curve, whatever normal the touches have agreed on.
    const Place place = support.obstacle.place;
    if (support.stance == STANCE_SLIDING && support.obstacle.bend != 0 && touches->count > 1) {
        support.obstacle = place.feature == FEATURE_FACE
                               ? obstacle_of_round_face(body, place.edge, place.side)
                               : obstacle_of_vertex(body, place.edge, place.feature == FEATURE_END);
        support.heading = tangent_toward(&support.obstacle, support.heading);
    }
    return support;
}

bool support_is_groove(const Body *body, const Touches *touches) {
    const double weight = point_length(body->gravity);
    if (point_dot(body->velocity, body->velocity) / 2 > weight * GENTLE_SHARE * body->scene) {
        return false;
    }
    bool is_pressed_in = false;
    for (const Obstacle *touch = touches->all; touch < touches->all + touches->count; touch++) {
        if (point_dot(body->gravity, touch->normal) < 0) {
            if (downhill_pull(body, touch) <= LEVEL_SHARE * weight ||
                !is_blocked(touches, tangent_toward(touch, body->gravity))) {
                return false;
            }
            is_pressed_in = true;
        }
    }
    return is_pressed_in;
}
