// The gap and the normal come from the nearest point of the shape alone. Only a bounce needs the
// whole manifold.
#include "core/collide/contact.h"

#include "core/collide/resolve.h"
#include "core/query/topology.h"

Approach contact_approach(Scratch *s, const Circle *circle, const ContactRules *rules) {
    // Most walls are still, and subtracting a zero would first scale it to the ball's decimals.
    return (Approach){.radius = contact_reach(s, circle->radius, rules),
                      .velocity = exact_vec_is_zero(rules->surface.velocity)
                                      ? circle->velocity
                                      : exact_vec_sub(s, circle->velocity, rules->surface.velocity),
                      .one_sided = rules->one_sided};
}

// A centre that is on the wall has no direction from its nearest point. It takes the normal of the
// first contact point that would stop a circle of radius 0 there, or else of the nearest feature.
NOT_INLINE static ExactVec normal_on_wall(Scratch *s, const Contact *contact) {
    const Nearest *nearest = &contact->nearest;
    const SurdVec centre = surd_vec_of(nearest->p);
    Approach approach = contact_approach(s, contact->circle, contact->rules);
    ContactPoint point =
        contact_point_at(nearest->edge.index, nearest->projection.feature,
                         approach_side(s, &approach, nearest->shape, &nearest->edge, &centre));
    if (!exact_vec_is_zero(approach.velocity)) {
        approach.radius = exact_int(0);
        const Manifold manifold = manifold_find(s, nearest->shape, &centre, &approach);
        if (manifold.count > 0) {
            point = manifold.points[0];
        }
    }
    return contact_point_normal(s, nearest->shape, point, &centre, approach.velocity).a;
}

// Takes the signs of gap - T and of gap + |T|, for a tolerance T.
static ContactState state_from_signs(int above_upper, int above_lower) {
    if (above_upper > 0) {
        return CONTACT_CLEAR;
    }
    return above_lower < 0 ? CONTACT_OVERLAP : CONTACT_TOUCH;
}

ContactState contact_state_of(Scratch *s, Surd gap, Exact tolerance) {
    return state_from_signs(surd_compare_exact(s, gap, tolerance),
                            surd_compare_exact(s, gap, exact_negate(exact_abs(tolerance))));
}

// The gap to an arc may be rounded, though its sign is exact. So the tolerance is added to the
// radius, and each bound is compared with the distance itself, which keeps the state exact.
static ContactState classify(Scratch *s, const Contact *contact) {
    const Exact radius = contact->circle->radius;
    const Exact tolerance = contact->rules->tolerance;
    if (exact_is_zero(tolerance)) {
        const int sign = surd_sign(s, contact->gap);
        return state_from_signs(sign, sign);
    }
    const Exact upper = exact_add(s, radius, tolerance);
    const Exact lower = exact_sub(s, radius, exact_abs(tolerance));
    return state_from_signs(surd_sign(s, projection_gap(s, &contact->projection, upper)),
                            surd_sign(s, projection_gap(s, &contact->projection, lower)));
}

void contact_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                  Contact *contact) {
    assert(!rules->one_sided || shape->wall->is_solid || shape->wall->polygon_count == 0);
    Nearest *nearest = &contact->nearest;
    Projection *projection = &contact->projection;
    contact->circle = circle;
    contact->rules = rules;
    nearest_find(s, shape, circle->centre, nearest);
    // Inside a solid, solid_find_exit also replaces the nearest edge with the way out.
    const bool is_behind =
        rules->one_sided && (solid_find_exit(s, nearest) || nearest_is_behind_path(s, nearest));
    *projection = nearest->projection;
    if (is_behind) {
        projection->outward = exact_vec_negate(projection->outward);
        projection->height = exact_negate(projection->height);
    } else if (exact_is_zero(projection->height)) {
        projection_set_outward(s, projection, normal_on_wall(s, contact));
    }
    contact->gap = projection_gap(s, projection, circle->radius);
    contact->state = classify(s, contact);
}

SurdVec contact_normal(Scratch *s, const Contact *contact) {
    assert(contact_has_normal(contact));
    return surd_vec_normalize(s, contact->projection.outward);
}

// The nearest point as a contact point, whose normal points at the centre if `sign` is 1 and away
// from it if -1. From the centre of an arc, the arc's start stands for the whole face.
static ContactPoint nearest_contact_point(Scratch *s, const Nearest *nearest, int sign) {
    const Projection *projection = &nearest->projection;
    const uint32_t edge = nearest->edge.index;
    if (projection->feature != FEATURE_FACE) {
        return contact_point_at(edge, projection->feature, sign);
    }
    if (exact_vec_is_zero(edge_tangent_at(s, &nearest->edge, nearest->p))) {
        return contact_point_at(edge, FEATURE_START, sign);
    }
    return contact_point_at(edge, FEATURE_FACE, exact_sign(projection->across) * sign);
}

// The manifold of a centre that is behind the wall. The way out of one solid may be buried in
// another. Then the nearest exposed edge is taken instead, or none if the circle does not reach it.
static Manifold exit_manifold(Scratch *s, const Contact *contact, const SurdVec *centre,
                              const Approach *approach) {
    Nearest exit = contact->nearest;
    if (!solid_is_exposed(s, &exit, NULL)) {
        if (!nearest_restrict(s, &exit, solid_is_exposed, NULL) ||
            surd_sign(s, projection_gap(s, &exit.projection, approach->radius)) > 0) {
            return (Manifold){0};
        }
    }
    return manifold_of(s, exit.shape, centre, approach->velocity,
                       nearest_contact_point(s, &exit, -1));
}

Manifold contact_manifold(Scratch *s, const Contact *contact) {
    const Nearest *nearest = &contact->nearest;
    const SurdVec centre = surd_vec_of(nearest->p);
    Approach approach = contact_approach(s, contact->circle, contact->rules);
    if (contact_is_behind(contact)) {
        return exit_manifold(s, contact, &centre, &approach);
    }
    assert(contact->state != CONTACT_CLEAR);
    // Fast path: a lone edge is touched at its nearest point only.
    if (nearest->shape->kind == SHAPE_EDGE && !exact_is_zero(nearest->projection.height)) {
        return manifold_of(s, nearest->shape, &centre, approach.velocity,
                           nearest_contact_point(s, nearest, 1));
    }
    return manifold_find(s, nearest->shape, &centre, &approach);
}

bool contact_bounce(Scratch *s, const Contact *contact, SurdVec *velocity) {
    const ExactVec arrival = contact->circle->velocity;
    const Surface *surface = &contact->rules->surface;
    *velocity = surd_vec_of(arrival);
    if (contact->state == CONTACT_CLEAR || exact_vec_equal(s, arrival, surface->velocity)) {
        return false;
    }
    Manifold manifold = contact_manifold(s, contact);
    const Resolution resolution = resolve_contacts(s, &manifold, arrival, surface);
    *velocity = resolution.velocity;
    return resolution.bounces > 0;
}
