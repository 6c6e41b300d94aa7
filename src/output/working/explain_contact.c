// The working of a contact: where the circle stands, or swept along its path.
#include "output/working/explain.h"

#include "core/collide/push_out.h"

// Contacts

static bool same_vector(Scratch *s, const SurdVec *u, const SurdVec *v) {
    return surd_compare(s, surd_vec_x(u), surd_vec_x(v)) == 0 &&
           surd_compare(s, surd_vec_y(u), surd_vec_y(v)) == 0;
}

// Explains how `velocity` becomes `out`. It shows the steps of one reflection only if that gives
// `out`: in a corner there may be several, and in a graze there is none. `normal` may be NULL.
static void explain_contact_bounce(Working *w, ExactVec velocity, const SurdVec *normal,
                                   const Surface *surface, const Masses *masses,
                                   const SurdVec *out) {
    const SurdVec in = surd_vec_of(velocity);
    if (normal != NULL && moves_into(w->s, &in, normal, surface)) {
        const SurdVec mirrored = reflect(w->s, &in, normal, surface);
        if (same_vector(w->s, &mirrored, out)) {
            explain_bounce(w, velocity, normal, surface, masses);
            return;
        }
    }
    if (normal != NULL && !moves_into(w->s, &in, normal, surface) && same_vector(w->s, &in, out)) {
        working_remark(w, "glancing",
                       "V runs along a curve that bends into its way, and is unchanged");
    } else {
        working_remark(w, "corner", "V bounces off each touched place that it moves into");
    }
    explain_outcome(w, velocity, out, surface, masses);
}

static void explain_no_recoil(Working *w, const Surface *surface, const Masses *masses) {
    if (masses_recoil(masses)) {
        working_step(w, "wall afterwards", "W'", "W = %s",
                     RESULT_PAIR(w, surd_vec_of(surface->velocity)));
    }
}

static void explain_gap(Working *w, const char *purpose, const Contact *contact) {
    working_step(w, "radius", "R", "%s", RESULT(w, surd_of(contact->circle->radius)));
    working_step(w, purpose, "gap", "%s|EP| - R = %s - %s = %s",
                 contact_is_behind(contact) ? "-" : "",
                 TERM(w, projection_distance(w->s, &contact->projection)),
                 TERM(w, surd_of(contact->circle->radius)), RESULT(w, contact->gap));
}

static void explain_verdict(Working *w, const Contact *contact) {
    static const char *const exactly[] = {
        [CONTACT_CLEAR] = "clear: the gap is above 0",
        [CONTACT_TOUCH] = "touch: the gap is exactly 0",
        [CONTACT_OVERLAP] = "overlap: the gap is below 0",
    };
    static const char *const with_tolerance[] = {
        [CONTACT_CLEAR] = "clear: the gap is above T",
        [CONTACT_TOUCH] = "touch: the gap is from -|T| to T",
        [CONTACT_OVERLAP] = "overlap: the gap is below -|T|",
    };
    const bool has_tolerance = !exact_is_zero(contact->rules->tolerance);
    if (contact_is_behind(contact)) {
        working_remark(w, "behind the wall", "so the distance counts as negative");
    }
    explain_gap(w, "less the radius", contact);
    if (has_tolerance) {
        working_step(w, "tolerance", "T", "%s", RESULT(w, surd_of(contact->rules->tolerance)));
    }
    working_remark(w, "verdict", "%s", (has_tolerance ? with_tolerance : exactly)[contact->state]);
}

static void explain_push_out(Working *w, const Contact *contact) {
    SurdVec out;
    const PushResult push = push_out(w->s, contact, &out);
    if (push == PUSH_STRAIGHT) {
        const SurdVec normal = contact_normal(w->s, contact);
        working_along(w, "pushed out", "P'", "P - gap N", contact->circle->centre,
                      surd_negate(contact->gap), &normal, &out);
        return;
    }
    working_remark(w, "hemmed in", "P - gap N would not clear every wall");
    if (push == PUSH_AROUND) {
        working_step(w, "nearest room", "P'", "%s", RESULT_PAIR(w, out));
    } else {
        working_remark(w, "no room", "no centre was found that does");
    }
}

void explain_contact(Working *w, const Contact *contact, bool has_velocity, const Masses *masses) {
    const bool has_normal = contact->state != CONTACT_CLEAR && contact_has_normal(contact);
    SurdVec normal;
    SurdVec out;
    explain_nearest(w, &contact->nearest);
    working_blank_line(w);
    explain_verdict(w, contact);
    if (has_normal) {
        normal = contact_normal(w->s, contact);
        working_step(w, "out of the wall", "N", "%s", RESULT_PAIR(w, normal));
    }
    if (has_normal && surd_sign(w->s, contact->gap) < 0) {
        explain_push_out(w, contact);
    }
    if (!has_velocity) {
        return;
    }
    working_blank_line(w);
    working_step(w, "velocity", "V", "%s", RESULT_PAIR(w, surd_vec_of(contact->circle->velocity)));
    if (contact_bounce(w->s, contact, &out)) {
        explain_contact_bounce(w, contact->circle->velocity, has_normal ? &normal : NULL,
                               &contact->rules->surface, masses, &out);
    } else {
        working_remark(w, "no bounce", "%s, so V is unchanged",
                       contact->state == CONTACT_CLEAR ? "there is no contact"
                                                       : "it is not moving into the wall");
        explain_no_recoil(w, &contact->rules->surface, masses);
    }
}

// Sweeps

// The ball flies in a straight line as the wall sees it. No equation is shown for a hit in a cusp.
static void explain_time_of_impact(Working *w, const Sweep *sweep) {
    const ContactPoint point = sweep->impact.point;
    const Edge edge = shape_edge(w->s, sweep->shape, point.edge);
    const Circle ball = {.centre = sweep->circle->centre,
                         .radius = sweep->trajectory.approach.radius,
                         .velocity = sweep->trajectory.approach.velocity};
    if (sweep->shape->kind == SHAPE_WALL) {
        explain_segment(w, "first with", sweep->shape->wall, point.edge);
    }
    if (!exact_is_zero(sweep->rules->tolerance)) {
        working_step(w, "tolerance", "T", "%s", RESULT(w, surd_of(sweep->rules->tolerance)));
        working_step(w, "it touches at", "D", "max(R + T, 0) = %s",
                     RESULT(w, surd_of(ball.radius)));
    }
    if (surd_sign(w->s, sweep->impact.time) != 0 && point.side != 0) {
        explain_approach(w, &ball, &edge, point, sweep->impact.time);
    }
    working_step(w, "first at time", "t", "%s", RESULT(w, sweep->impact.time));
}

static void explain_centre(Working *w, const char *purpose, const char *formula,
                           const Sweep *sweep) {
    const SurdVec velocity = surd_vec_of(sweep->circle->velocity);
    const SurdVec centre = sweep_centre(w->s, sweep);
    working_along(w, purpose, "P'", formula, sweep->circle->centre, sweep->impact.time, &velocity,
                  &centre);
}

// Sweeps again, for a time of 1e300, to tell a hit that comes too late from one that never comes.
static void explain_miss(Working *w, const Sweep *sweep, const Masses *masses) {
    enum { FOREVER_EXPONENT = 300 };
    Sweep later;
    sweep_find(w->s, sweep->shape, sweep->circle, sweep->rules,
               surd_of(exact_decimal(1, FOREVER_EXPONENT)), &later);
    if (later.hit) {
        explain_time_of_impact(w, &later);
    }
    working_remark(w, "verdict", "miss: %s",
                   later.hit ? "t is later than DT" : "it is never both in contact and moving in");
    explain_centre(w, "centre at DT", "P + DT V", sweep);
    explain_no_recoil(w, &sweep->rules->surface, masses);
}

void explain_sweep(Working *w, const Sweep *sweep, Surd duration, const Masses *masses) {
    const Circle *circle = sweep->circle;
    const SurdVec velocity = surd_vec_of(circle->velocity);
    const SurdVec wall_velocity = surd_vec_of(sweep->rules->surface.velocity);
    Contact start;
    contact_find(w->s, sweep->shape, circle, sweep->rules, &start);
    explain_nearest(w, &start.nearest);
    explain_gap(w, "gap at the start", &start);
    working_blank_line(w);
    working_step(w, "velocity", "V", "%s", RESULT_PAIR(w, velocity));
    working_step(w, "for a time", "DT", "%s", RESULT(w, duration));
    if (!exact_vec_is_zero(wall_velocity.a)) {
        working_difference(w, "as the wall sees", "V0", "V - W", &velocity, &wall_velocity);
    }
    if (!sweep->hit) {
        explain_miss(w, sweep, masses);
        return;
    }
    const SurdVec normal = sweep_normal(w->s, sweep);
    const SurdVec out = sweep_velocity(w->s, sweep);
    explain_time_of_impact(w, sweep);
    working_remark(w, "verdict", "hit: it is in contact and moving in by DT");
    working_blank_line(w);
    explain_centre(w, "centre then", "P + t V", sweep);
    working_step(w, "point hit", "H", "%s", RESULT_PAIR(w, sweep_point(w->s, sweep)));
    working_step(w, "out of the wall", "N", "%s", RESULT_PAIR(w, normal));
    explain_contact_bounce(w, circle->velocity, &normal, &sweep->rules->surface, masses, &out);
}
