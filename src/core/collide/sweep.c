#include "core/collide/sweep.h"

#include "core/collide/backside_entry.h"
#include "core/collide/plain_miss.h"
#include "core/collide/resolve.h"

// A circle that starts behind the wall is in contact however deep it is.
static bool starts_moving_deeper(Scratch *s, Sweep *sweep, const Contact *start) {
    if (!contact_is_behind(start)) {
        return false;
    }
    const Manifold manifold = contact_manifold(s, start);
    const SurdVec velocity = surd_vec_of(sweep->trajectory.approach.velocity);
    if (manifold_first_met(s, &manifold, &velocity) == NO_PLACE) {
        return false;
    }
    sweep->impact = (Impact){sweep->trajectory.from, manifold.places[0], true};
    return true;
}

static bool hits_front(Scratch *s, Sweep *sweep, Surd duration) {
    const Shape *shape = sweep->shape;
    const bool hit = !(shape->kind == SHAPE_EDGE &&
                       is_plain_miss(&shape->edge, &sweep->trajectory, &duration)) &&
                     time_of_impact(s, sweep->shape, &sweep->trajectory, &duration, &sweep->impact);
    sweep->impact.time = hit ? sweep->impact.time : duration;
    return hit;
}

static bool hits_one_sided(Scratch *s, Sweep *sweep, Surd duration) {
    Contact start;
    contact_find(s, sweep->shape, sweep->circle, sweep->rules, &start);
    if (starts_moving_deeper(s, sweep, &start)) {
        return true;
    }
    const bool hit = hits_front(s, sweep, duration);
    Impact entry;
    if (backside_entry_find(s, sweep->shape, &sweep->trajectory, sweep->impact.time, &entry) &&
        (!hit || surd_compare(s, entry.time, sweep->impact.time) < 0)) {
        sweep->impact = entry;
        return true;
    }
    return hit;
}

void sweep_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                Surd duration, Sweep *sweep) {
    sweep->shape = shape;
    sweep->circle = circle;
    sweep->rules = rules;
    sweep->trajectory =
        (Trajectory){circle->centre, surd_of(exact_int(0)), contact_approach(s, circle, rules)};
    sweep->hit =
        rules->one_sided ? hits_one_sided(s, sweep, duration) : hits_front(s, sweep, duration);
}

SurdVec sweep_centre(Scratch *s, const Sweep *sweep) {
    return surd_vec_along(s, sweep->circle->centre, sweep->circle->velocity, sweep->impact.time);
}

SurdVec sweep_velocity(Scratch *s, const Sweep *sweep) {
    if (!sweep->hit) {
        return surd_vec_of(sweep->circle->velocity);
    }
    Manifold manifold = impact_manifold(s, sweep->shape, &sweep->trajectory, &sweep->impact);
    return resolve(s, &manifold, sweep->circle->velocity, &sweep->rules->surface).velocity;
}

SurdVec sweep_normal(Scratch *s, const Sweep *sweep) {
    assert(sweep->hit);
    return impact_normal(s, sweep->shape, &sweep->trajectory, &sweep->impact);
}

SurdVec sweep_point(Scratch *s, const Sweep *sweep) {
    assert(sweep->hit);
    const SurdVec centre = trajectory_centre(s, &sweep->trajectory, sweep->impact.time);
    const SurdVec point = place_point(s, sweep->shape, sweep->impact.place, &centre);
    const SurdVec drift =
        surd_vec_along(s, (Vec){0}, sweep->rules->surface.velocity, sweep->impact.time);
    return surd_vec_add(s, &point, &drift);
}
