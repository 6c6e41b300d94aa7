#include "core/motion/instant.h"

#include "core/motion/bounce.h"

enum { MOST_STALLS = 1000 };

static const double listed_share = 1e-9;    // of the first bounce; slower ones are summed
static const double most_gentle_bend = 1e4; // times the scene; it keeps a sharp point sharp

typedef struct {
    Body *body;
    Gait *gait;
    Touches touches;
    Events *events;
    bool has_bounced; // as an event
    bool has_settled; // by bounces too small to list
} Instant;

static void add_event(Instant *now, Hit hit, const Obstacle *obstacle) {
    const uint32_t edge = obstacle->place.edge;
    const bool is_named = edge != NO_EDGE && !is_box_side(now->body->wall->exact, edge);
    now->events->all[now->events->count++] =
        (Event){hit, is_named ? edge : NO_EDGE, hit == HIT_REST ? COUNTLESS : 0};
}

// A hit is seen if it would hop or graze by more than GENTLE_SHARE. But bounces that are dying out
// are followed further, as in the box.
static bool is_listed(const Instant *now, Obstacle obstacle, double into) {
    const Body *body = now->body;
    if (into <= LEVEL_SHARE * point_extent(body->velocity)) {
        return false;
    }
    obstacle.bend =
        copysign(lesser(fabs(obstacle.bend), most_gentle_bend / body->scene), obstacle.bend);
    const double pressure = obstacle_pressure(body, &obstacle);
    const Gait *gait = now->gait;
    const bool is_dying = pressure > 0 && body->restitution < 1 && gait->first_bounce > 0 &&
                          into < gait->last_bounce * (1 + body->restitution) / 2;
    return into * into > 2 * fabs(pressure) * GENTLE_SHARE * body->scene ||
           (is_dying && into >= listed_share * gait->first_bounce);
}

static bool take_listed_bounce(Scratch *s, Instant *now, double into, Error *error) {
    const Bounces bounces = bounce(s, now->body, &now->touches, now->body->restitution);
    if (bounces.is_jammed && now->body->restitution == 1) {
        return ball_is_wedged(error);
    }
    Event event = {bounces.is_jammed ? HIT_REST : 0, NO_EDGE, bounces.count};
    for (size_t i = 0; i < now->touches.count; i++) {
        if (now->touches.all[i].place.is_struck) {
            event_strike(&event, now->body->wall->exact, now->touches.all[i].place.edge);
        }
    }
    now->events->all[now->events->count++] = event;
    now->has_bounced = true;
    now->gait->first_bounce = bounces.is_jammed ? 0 : greater(now->gait->first_bounce, into);
    now->gait->last_bounce = into;
    now->gait->settling = 0;
    return true;
}

// Endless small hops end where one dead impact and then a slide would, so they are taken as that.
// Only their rest comes later.
static void sum_bounces(Scratch *s, Instant *now, const Obstacle *hardest, double into) {
    Body *body = now->body;
    const double speed = point_length(body->velocity);
    const double pressure = obstacle_pressure(body, hardest);
    bounce(s, body, &now->touches, 0);
    const double kept = point_length(body->velocity) / speed;
    if (body->friction == 0 && kept > 1 - 1e-6) { // a smooth joint takes no energy
        body->velocity = point_scale(body->velocity, 1 / kept);
    }
    if (now->gait->first_bounce > 0 && pressure > 0 && body->restitution < 1) {
        now->gait->settling = 2 * body->restitution * into / (pressure * (1 - body->restitution));
    }
    now->has_settled = true;
}

static bool take_bounces(Scratch *s, Instant *now, Error *error) {
    const Point velocity = now->body->velocity;
    const Obstacle *hardest = NULL;
    double most = 0;
    bool is_seen = false;
    for (size_t i = 0; i < now->touches.count; i++) {
        const Obstacle *touch = &now->touches.all[i];
        const double into = speed_into(velocity, touch, point_extent(velocity));
        is_seen = is_seen || is_listed(now, *touch, into);
        hardest = into > most ? touch : hardest;
        most = greater(into, most);
    }
    if (is_seen) {
        return take_listed_bounce(s, now, most, error);
    }
    if (hardest != NULL) {
        sum_bounces(s, now, hardest, most);
    }
    return true;
}

static Support find_support(Instant *now, const Leg *before) {
    Body *body = now->body;
    const bool is_stalled = now->gait->stalls > MOST_STALLS && now->touches.count > 0;
    if (is_stalled || (now->touches.count > 1 && support_is_groove(body, &now->touches))) {
        now->has_settled |= point_extent(body->velocity) > 0;
        body->velocity = (Point){0, 0};
    }
    return is_stalled ? (Support){STANCE_HELD, now->touches.all[0]}
                      : support_find(body, &now->touches, now->gait->is_lying,
                                     before->end == LEG_RELEASE ? &before->support.obstacle : NULL);
}

static void note_flight(Instant *now, const Leg *leg, const Obstacle *left) {
    Gait *gait = now->gait;
    gait->settling = 0;
    if (gait->is_lying && gait->first_bounce == 0 && !now->has_bounced) {
        if (leg_is_gentle_hop(leg, now->body)) {
            return;
        }
        add_event(now, HIT_LEAVE, left);
    }
    gait->is_lying = false;
}

// A ball that slides into a corner, and goes on sliding, has no bounces to die out.
static void note_lying(Instant *now, Leg *leg, bool was_sliding) {
    Gait *gait = now->gait;
    const bool is_held = leg->support.stance == STANCE_HELD;
    gait->is_lying = true;
    if (gait->settling > 0) {
        leg_end_by(leg, gait->settling, LEG_CUT);
        return;
    }
    const bool has_died_out = gait->first_bounce > 0 && !was_sliding;
    if ((has_died_out || (is_held && now->has_settled && now->touches.count > 1)) &&
        (body_has_weight(now->body) || !is_held)) {
        add_event(now, HIT_REST, &leg->support.obstacle);
    }
    gait->first_bounce = 0;
    if (is_held) {
        add_event(now, HIT_STOP, &leg->support.obstacle);
    }
}

bool instant_take(Scratch *s, Body *body, Gait *gait, Leg *leg, Events *events, Error *error) {
    Instant now;
    now.body = body;
    now.gait = gait;
    now.events = events;
    now.has_bounced = now.has_settled = false;
    events->count = 0;
    const bool was_sliding = gait->is_lying && gait->first_bounce == 0;
    const Obstacle left = leg->support.obstacle;
    if (!touches_find(body, &now.touches)) {
        return gap_is_too_narrow(error);
    }
    if (!take_bounces(s, &now, error)) {
        return false;
    }
    const Support support = find_support(&now, leg);
    leg_plan(leg, body, &support);
    if (support.stance == STANCE_FLYING) {
        note_flight(&now, leg, &left);
    } else {
        note_lying(&now, leg, was_sliding);
    }
    return true;
}
