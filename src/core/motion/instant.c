#include "core/motion/instant.h"

#include "core/motion/bounce.h"
#include "core/motion/refusal.h"

typedef struct {
    Body *body;
    Gait *gait;
    Touches touches;
    Events *events;
    bool has_bounced; // as an event
    bool was_sliding; // with no bounces to die out
} Instant;

static void add_event(Instant *now, Hit hit, const Obstacle *obstacle) {
    const uint32_t edge = obstacle->place.edge;
    const bool is_named = edge != NO_EDGE && !is_box_side(now->body->wall->exact, edge);
    now->events->all[now->events->count++] =
        (Event){hit, is_named ? edge : NO_EDGE, hit == HIT_REST ? COUNTLESS : 0};
}

// A hit is seen if it would hop or graze by more than GENTLE_SHARE. But bounces that are dying out
// are followed further, as in the box.
static bool is_seen(const Instant *now, Obstacle obstacle, double into) {
    const Body *body = now->body;
    if (into <= LEVEL_SHARE * point_extent(body->velocity)) {
        return false;
    }
    obstacle.bend =
        copysign(lesser(fabs(obstacle.bend), 1 / (SHARP_SHARE * body->scene)), obstacle.bend);
    const double pressure = obstacle_pressure(body, &obstacle);
    const Gait *gait = now->gait;
    const bool is_dying = pressure > 0 && body->restitution < 1 && gait_is_bouncing(gait) &&
                          into < gait->last_bounce * (1 + body->restitution) / 2;
    return into * into > 2 * fabs(pressure) * GENTLE_SHARE * body->scene ||
           (is_dying && into >= LISTED_SHARE * gait->hardest_bounce);
}

static bool take_listed_bounce(Scratch *s, Instant *now, const Obstacle *hardest, double into,
                               Error *error) {
    const Point arrival = now->events->arrival = now->body->velocity;
    const Obstacle *first = bounce_first_met(&now->touches, arrival, point_extent(arrival));
    now->events->normal = hardest->normal;
    const Bounces bounces = bounce(s, now->body, &now->touches, now->body->restitution);
    if (bounces.is_jammed && now->body->restitution == 1) {
        return refuse_wedged(error);
    }
    Event event = {bounces.is_jammed ? HIT_REST : 0, NO_EDGE, bounces.count};
    if (first != NULL) {
        event_strike(&event, now->body->wall->exact, first->place.edge);
    }
    for (size_t i = 0; i < now->touches.count; i++) {
        if (now->touches.all[i].place.is_struck) {
            event_strike(&event, now->body->wall->exact, now->touches.all[i].place.edge);
        }
    }
    now->events->all[now->events->count++] = event;
    now->events->has_changed = true;
    now->has_bounced = true;
    now->gait->hardest_bounce = bounces.is_jammed ? 0 : greater(now->gait->hardest_bounce, into);
    now->gait->last_bounce = into;
    now->gait->settling = 0;
    return true;
}

// Of all the hops that are to come off a place that presses this hard.
static double time_to_die_out(const Body *body, const Obstacle *obstacle, double pressure) {
    if (pressure <= 0) {
        return 0;
    }
    const double away = point_dot(body->velocity, obstacle->normal);
    const double gap = obstacle->gap > body_grain(body) && away > 0 ? obstacle->gap : 0;
    const double landing = sqrt(away * away + 2 * pressure * gap);
    return (away + landing * (1 + body->restitution) / (1 - body->restitution)) / pressure;
}

// Endless small hops end where one dead impact and then a slide would, so they are taken as that.
// Only their rest comes later.
static void sum_bounces(Scratch *s, Instant *now, const Obstacle *hardest, double into) {
    Body *body = now->body;
    const double speed = point_length(body->velocity);
    if (gait_is_bouncing(now->gait) && body->restitution < 1) {
        now->gait->settling = time_to_die_out(body, hardest, obstacle_pressure(body, hardest));
    }
    bounce(s, body, &now->touches, 0);
    const double kept = point_length(body->velocity) / speed;
    if (into < SMOOTH_SHARE * speed && kept > 1 - SMOOTH_SHARE && body->friction == 0) {
        body->velocity = point_scale(body->velocity, 1 / kept);
    }
    now->events->has_changed |= into >= SMOOTH_SHARE * speed;
}

// What is left is taken as hops off each side on its own, which is exact in a right angle.
static void settle_in_groove(Instant *now) {
    Body *body = now->body;
    Gait *gait = now->gait;
    const bool is_dying =
        body->restitution < 1 && gait->last_bounce > 0 && point_extent(body->velocity) > 0;
    for (const Obstacle *touch = now->touches.all;
         is_dying && touch < now->touches.all + now->touches.count; touch++) {
        gait->settling = greater(
            gait->settling, time_to_die_out(body, touch, -point_dot(body->gravity, touch->normal)));
    }
    gait->hardest_bounce = greater(gait->hardest_bounce, gait->last_bounce);
    now->was_sliding = false;
    body->velocity = (Point){0, 0};
}

// Two grazes can still stop a ball, if it runs into the cusp between them.
static bool is_pinched(Scratch *s, const Instant *now) {
    Body dead = *now->body;
    Touches touches = now->touches;
    bounce(s, &dead, &touches, 0);
    const double energy = point_dot(now->body->velocity, now->body->velocity) / 2;
    return point_dot(dead.velocity, dead.velocity) < energy &&
           energy > 4 * point_length(dead.gravity) * GENTLE_SHARE * dead.scene;
}

static bool take_bounces(Scratch *s, Instant *now, Error *error) {
    const Point velocity = now->body->velocity;
    const Obstacle *hardest = NULL;
    double most = 0;
    bool any_is_seen = false;
    for (size_t i = 0; i < now->touches.count; i++) {
        const Obstacle *touch = &now->touches.all[i];
        const double into = speed_into(velocity, touch, point_extent(velocity));
        any_is_seen = any_is_seen || is_seen(now, *touch, into);
        hardest = into > most ? touch : hardest;
        most = greater(into, most);
    }
    if (hardest != NULL && (any_is_seen || (now->touches.count > 1 && is_pinched(s, now)))) {
        return take_listed_bounce(s, now, hardest, most, error);
    }
    if (hardest != NULL) {
        sum_bounces(s, now, hardest, most);
    }
    return true;
}

static void note_flight(Instant *now, const Leg *leg, const Obstacle *left) {
    Gait *gait = now->gait;
    gait->settling = 0;
    if (gait->is_lying && !gait_is_bouncing(gait) && !now->has_bounced) {
        if (leg_is_gentle_hop(leg, now->body)) {
            return;
        }
        add_event(now, HIT_LEAVE, left);
    }
    gait->is_lying = false;
}

// A ball that slides into a corner, and goes on sliding, has no bounces to die out.
static void note_lying(Instant *now, Leg *leg) {
    Gait *gait = now->gait;
    const bool is_held = leg->support.stance == STANCE_HELD;
    gait->is_lying = true;
    if (gait->settling > 0) {
        leg_end_by(leg, gait->settling, LEG_CUT);
        return;
    }
    if (gait_is_bouncing(gait) && !now->was_sliding && (body_has_weight(now->body) || !is_held)) {
        add_event(now, HIT_REST, &leg->support.obstacle);
        gait->last_bounce = 0;
    }
    gait->hardest_bounce = 0;
    if (is_held) {
        add_event(now, HIT_STOP, &leg->support.obstacle);
    }
}

bool instant_take(Scratch *s, Body *body, Gait *gait, Leg *leg, Events *events, Error *error) {
    Instant now;
    now.body = body;
    now.gait = gait;
    now.events = events;
    now.has_bounced = false;
    events->count = 0;
    events->has_changed = false;
    now.was_sliding = gait->is_lying && !gait_is_bouncing(gait);
    const Obstacle left = leg->support.obstacle;
    if (!touches_find(body, &now.touches)) {
        return refuse_narrow_gap(error);
    }
    if (now.touches.count > 1 && support_is_groove(body, &now.touches)) {
        settle_in_groove(&now);
    } else if (!take_bounces(s, &now, error)) {
        return false;
    }
    const Support support =
        support_find(body, &now.touches, gait->is_lying, leg->end == LEG_RELEASE ? &left : NULL);
    leg_plan(leg, body, &support);
    if (support.stance == STANCE_FLYING) {
        note_flight(&now, leg, &left);
    } else {
        note_lying(&now, leg);
    }
    return true;
}
