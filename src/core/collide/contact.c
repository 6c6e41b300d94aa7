#include "core/collide/contact.h"

#include "core/collide/resolve.h"

static Vec approach_of(Scratch *s, const Contact *contact) {
    return vec_sub(s, contact->circle->velocity, contact->rules->surface.velocity);
}

static bool is_behind(Scratch *s, const Nearest *nearest) {
    const Side side = nearest_side(s, nearest);
    return side == SIDE_INSIDE || (side == SIDE_RIGHT && !nearest_is_past_end(nearest));
}

static void find_meeting(Scratch *s, Contact *contact) {
    const Shape *shape = contact->nearest.shape;
    contact->meeting.count = 0;
    contact->on_wall = shape->wall != NULL && exact_is_zero(contact->projection.height) &&
                       !vec_is_zero(approach_of(s, contact));
    if (contact->on_wall) {
        const Arrival arrival = {surd_vec_of(contact->circle->centre), approach_of(s, contact),
                                 contact->rules->one_sided, true};
        SlidingSide side = 0;
        contact->meeting = junction_meet(s, shape, &arrival, &side);
    }
}

static void choose_normal(Scratch *s, Contact *contact) {
    const Nearest *nearest = &contact->nearest;
    const bool one_sided = contact->rules->one_sided;
    Projection *projection = &contact->projection;
    if (!exact_is_zero(projection->height)) {
        if (one_sided && is_behind(s, nearest)) {
            projection_flip(projection);
        }
    } else if (contact->meeting.count > 0) {
        projection->outward = contact->meeting.normal[0];
        projection->outward2 = vec_dot(s, projection->outward, projection->outward);
    } else if (projection->feature == FEATURE_FACE) {
        projection->outward = touch_face_normal(s, nearest->shape, &nearest->edge,
                                                approach_of(s, contact), one_sided);
    } else {
        projection->outward = vec_negate(approach_of(s, contact));
        projection->outward2 = vec_dot(s, projection->outward, projection->outward);
    }
}

static ContactState judge(Scratch *s, Surd gap, Exact tolerance) {
    const int over = surd_sign(s, surd_sub_exact(s, gap, tolerance));
    if (over > 0) {
        return CONTACT_CLEAR;
    }
    const int under = exact_sign(tolerance) > 0
                          ? surd_sign(s, surd_sub_exact(s, gap, exact_negate(tolerance)))
                          : over;
    return under < 0 ? CONTACT_OVERLAP : CONTACT_TOUCH;
}

void contact_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                  Contact *contact) {
    contact->circle = circle;
    contact->rules = rules;
    nearest_find(s, shape, circle->centre, &contact->nearest);
    contact->projection = contact->nearest.projection;
    find_meeting(s, contact);
    choose_normal(s, contact);
    contact->gap = surd_sub_exact(s, projection_distance(&contact->projection), circle->radius);
    contact->state = judge(s, contact->gap, rules->tolerance);
}

SurdVec contact_normal(Scratch *s, const Contact *contact) {
    return surd_vec_unit(s, contact->projection.outward);
}

bool contact_push_out(Scratch *s, const Contact *contact, SurdVec *centre) {
    if (surd_sign(s, contact->gap) >= 0) {
        *centre = surd_vec_of(contact->circle->centre);
        return true;
    }
    if (!contact_has_normal(contact)) {
        return false;
    }
    // -gap / |outward| = (R√N - height) / N, with N = outward2.
    const Projection *projection = &contact->projection;
    const Surd amount = {exact_negate(projection->height), contact->circle->radius,
                         projection->outward2, projection->outward2};
    *centre = surd_vec_along(s, contact->circle->centre, projection->outward, amount);
    return true;
}

bool contact_bounce(Scratch *s, const Contact *contact, SurdVec *velocity) {
    const Circle *circle = contact->circle;
    const ContactRules *rules = contact->rules;
    *velocity = surd_vec_of(circle->velocity);
    if (contact->state == CONTACT_CLEAR) {
        return false;
    }
    if (contact->nearest.shape->wall != NULL && !contact_is_behind(contact)) {
        // A point slips past a joint that a ball with any width is sunk into.
        const bool by_meeting =
            contact->on_wall && (contact->meeting.count > 0 || exact_is_zero(circle->radius));
        const Touch touch = {
            .shape = contact->nearest.shape,
            .centre = surd_vec_of(circle->centre),
            .reach = exact_add(s, circle->radius, rules->tolerance),
            .one_sided = rules->one_sided,
            .approach = approach_of(s, contact),
            .meeting = by_meeting ? &contact->meeting : NULL,
        };
        return rebound(s, &touch, &rules->surface, velocity);
    }
    const SurdVec normal = surd_vec_of(contact->projection.outward);
    if (!moves_into(s, velocity, &normal, &rules->surface)) {
        return false;
    }
    *velocity = reflect(s, velocity, &normal, &rules->surface);
    return true;
}
