// The working of a contact: where the ball stands, or swept along its path.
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
    const ExactVec3 velocity3 = exact_vec3(velocity, exact_int(0));
    if (normal != NULL && moves_into(w->s, &in, normal, surface)) {
        const SurdVec mirrored = reflect(w->s, &in, normal, surface);
        if (same_vector(w->s, &mirrored, out)) {
            const SurdVec3 unit = VEC3(*normal);
            explain_bounce(w, velocity3, &unit, surd_of(exact_int(1)), surface, masses);
            return;
        }
    }
    if (normal != NULL && !moves_into(w->s, &in, normal, surface) && same_vector(w->s, &in, out)) {
        working_remark(w, "glancing", "V is tangent to a concave wall, and is unchanged");
    } else {
        working_remark(w, "corner", "V bounces off each contact point that it moves into");
    }
    const SurdVec3 outcome = VEC3(*out);
    explain_outcome(w, velocity3, &outcome, surface, masses);
}

static void explain_no_recoil(Working *w, const Surface *surface, const Masses *masses) {
    if (masses_recoil(masses)) {
        working_step(w, "wall afterwards", "W'", "W = %s",
                     RESULT_VECTOR(w, surface_velocity3(surface)));
    }
}

static void explain_no_bounce(Working *w, ContactState state, const Surface *surface,
                              const Masses *masses) {
    working_remark(w, "no bounce", "%s, so V is unchanged",
                   state == CONTACT_CLEAR ? "there is no contact"
                                          : "it is not moving into the wall");
    explain_no_recoil(w, surface, masses);
}

// The height is the distance, negated behind the wall.
static void explain_gap(Working *w, const char *purpose, Surd height, Exact radius, Surd gap) {
    working_step(w, "radius", "R", "%s", EXACT_RESULT(w, radius));
    working_step(w, purpose, "gap", "%s|EP| - R = %s - %s = %s",
                 surd_sign(w->s, height) < 0 ? "-" : "", TERM(w, height), EXACT_TERM(w, radius),
                 RESULT(w, surd_without_input_error(w->s, gap)));
}

static void explain_verdict(Working *w, Surd height, Exact radius, Surd gap, Exact tolerance,
                            ContactState state) {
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
    const bool has_tolerance = !exact_is_zero(tolerance);
    working_blank_line(w);
    if (surd_sign(w->s, height) < 0) {
        working_remark(w, "behind the wall", "so the distance counts as negative");
    }
    explain_gap(w, "minus the radius", height, radius, gap);
    if (has_tolerance) {
        working_step(w, "tolerance", "T", "%s", EXACT_RESULT(w, tolerance));
    }
    working_remark(w, "verdict", "%s", (has_tolerance ? with_tolerance : exactly)[state]);
}

static void explain_push_along_normal(Working *w, SurdVec3 centre, Surd gap, SurdVec3 unit_normal,
                                      SurdVec3 pushed) {
    working_along(w, "pushed out", "P'", "P - gap N", centre, surd_negate(gap), unit_normal,
                  pushed);
}

static void explain_push_out(Working *w, const Contact *contact) {
    SurdVec out;
    const PushResult push = push_out(w->s, contact, &out);
    if (push == PUSH_STRAIGHT) {
        const SurdVec normal = contact_normal(w->s, contact);
        explain_push_along_normal(w, VEC3(contact->circle->centre), contact->gap, VEC3(normal),
                                  VEC3(out));
        return;
    }
    working_remark(w, "blocked", "P - gap N would not clear every wall");
    if (push == PUSH_AROUND) {
        working_step(w, "nearest free point", "P'", "%s", RESULT_VECTOR(w, out));
    } else {
        working_remark(w, "no free position", "no position was found that clears every wall");
    }
}

void explain_contact(Working *w, const Contact *contact, bool has_velocity, const Masses *masses) {
    const bool has_normal = contact->state != CONTACT_CLEAR && contact_has_normal(contact);
    SurdVec normal;
    SurdVec out;
    explain_nearest(w, &contact->nearest);
    explain_verdict(w, projection_distance(w->s, &contact->projection), contact->circle->radius,
                    contact->gap, contact->rules->tolerance, contact->state);
    if (has_normal) {
        normal = contact_normal(w->s, contact);
        working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, normal));
    }
    if (has_normal && surd_sign(w->s, surd_without_input_error(w->s, contact->gap)) < 0) {
        explain_push_out(w, contact);
    }
    if (!has_velocity) {
        return;
    }
    working_blank_line(w);
    working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, contact->circle->velocity));
    if (contact_bounce(w->s, contact, &out)) {
        explain_contact_bounce(w, contact->circle->velocity, has_normal ? &normal : NULL,
                               &contact->rules->surface, masses, &out);
    } else {
        explain_no_bounce(w, contact->state, &contact->rules->surface, masses);
    }
}

void explain_contact3(Working *w, const Contact3 *contact, bool has_velocity,
                      const Masses *masses) {
    Scratch *s = w->s;
    const ContactPoint3 *point = &contact->point;
    const Surface *surface = &contact->rules->surface;
    explain_nearest3(w, &contact->nearest);
    explain_verdict(w, point->height, contact->ball->radius, contact->gap,
                    contact->rules->tolerance, contact->state);
    if (contact->state != CONTACT_CLEAR && contact_point3_has_normal(s, point)) {
        const SurdVec3 unit = contact_point3_unit_normal(s, point);
        SurdVec3 centre;
        working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, unit));
        if (!contact3_push_out(s, contact, &centre)) {
            working_remark(w, "no free position",
                           "the ball is larger than the sphere that it is in");
        } else if (surd_sign(s, surd_without_input_error(s, contact->gap)) < 0) {
            explain_push_along_normal(w, point->centre, contact->gap, unit, centre);
        }
    }
    if (!has_velocity) {
        return;
    }
    working_blank_line(w);
    working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, contact->ball->velocity));
    SurdVec3 normal;
    if (contact3_is_approaching(s, contact, &normal)) {
        explain_bounce(w, contact->ball->velocity, &normal, surd_vec3_length(s, &normal), surface,
                       masses);
    } else {
        explain_no_bounce(w, contact->state, surface, masses);
    }
}

// Sweeps. The ball flies in a straight line as the wall sees it. After a miss it is swept again,
// without end, to tell a hit that comes too late from one that never comes.

static Surd forever(void) {
    return surd_of(exact_decimal(1, 300));
}

static void explain_motion(Working *w, SurdVec3 velocity, Surd duration, const Surface *surface) {
    working_blank_line(w);
    working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, velocity));
    working_step(w, "duration", "DT", "%s", RESULT(w, duration));
    if (!exact_vec3_is_zero(surface_velocity3(surface))) {
        working_difference(w, "relative velocity", "V0", "V - W", velocity,
                           VEC3(surface_velocity3(surface)));
    }
}

static void explain_reach(Working *w, Exact tolerance, Exact reach) {
    if (!exact_is_zero(tolerance)) {
        working_step(w, "tolerance", "T", "%s", EXACT_RESULT(w, tolerance));
        working_step(w, "contact distance", "D", "max(R + T, 0) = %s", EXACT_RESULT(w, reach));
    }
}

// The verdict, and where the centre is at the hit or at the end of a miss.
static void explain_sweep_end(Working *w, bool hit, bool hits_later, SurdVec3 centre,
                              SurdVec3 velocity, Surd time) {
    const SurdVec3 end = surd_vec3_along(w->s, &centre, &velocity, time);
    if (hit) {
        working_remark(w, "verdict", "hit: it is in contact and approaching by DT");
        working_blank_line(w);
        working_along(w, "centre at impact", "P'", "P + t V", centre, time, velocity, end);
    } else {
        working_remark(w, "verdict", "miss: %s",
                       hits_later ? "t is later than DT"
                                  : "it is never both in contact and approaching");
        working_along(w, "centre at DT", "P'", "P + DT V", centre, time, velocity, end);
    }
}

static void explain_point_of_impact(Working *w, SurdVec3 point, SurdVec3 unit_normal) {
    working_step(w, "point of impact", "H", "%s", RESULT_VECTOR(w, point));
    working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, unit_normal));
}

// No equation is shown for a hit in a cusp.
static void explain_time_of_impact(Working *w, const Sweep *sweep) {
    const ContactPoint point = sweep->impact.point;
    const Edge edge = shape_edge(w->s, sweep->shape, point.edge);
    const Circle ball = {.centre = sweep->circle->centre,
                         .radius = sweep->trajectory.approach.radius,
                         .velocity = sweep->trajectory.approach.velocity};
    if (sweep->shape->kind == SHAPE_WALL) {
        explain_segment(w, "first contact with", sweep->shape->wall, point.edge);
    }
    explain_reach(w, sweep->rules->tolerance, ball.radius);
    if (surd_sign(w->s, sweep->impact.time) != 0 && point.side != 0) {
        explain_approach(w, &ball, &edge, point, sweep->impact.time);
    }
    working_step(w, "time of impact", "t", "%s", RESULT(w, sweep->impact.time));
}

void explain_sweep(Working *w, const Sweep *sweep, Surd duration, const Masses *masses) {
    const Circle *circle = sweep->circle;
    const Surface *surface = &sweep->rules->surface;
    Contact start;
    Sweep first = *sweep;
    contact_find(w->s, sweep->shape, circle, sweep->rules, &start);
    explain_nearest(w, &start.nearest);
    explain_gap(w, "gap at the start", projection_distance(w->s, &start.projection), circle->radius,
                start.gap);
    explain_motion(w, VEC3(circle->velocity), duration, surface);
    if (!sweep->hit) {
        sweep_find(w->s, sweep->shape, circle, sweep->rules, forever(), &first);
    }
    if (first.hit) {
        explain_time_of_impact(w, &first);
    }
    explain_sweep_end(w, sweep->hit, first.hit, VEC3(circle->centre), VEC3(circle->velocity),
                      sweep->impact.time);
    if (!sweep->hit) {
        explain_no_recoil(w, surface, masses);
        return;
    }
    const SurdVec normal = sweep_normal(w->s, sweep);
    const SurdVec out = sweep_velocity(w->s, sweep);
    explain_point_of_impact(w, VEC3(sweep_point(w->s, sweep)), VEC3(normal));
    explain_contact_bounce(w, circle->velocity, &normal, surface, masses, &out);
}

// The centre must come to a distance D from a plane, or L from a point or the axis of a line.
static void explain_time_of_impact3(Working *w, const Contact3 *start, const Sweep3 *sweep) {
    Scratch *s = w->s;
    const Shape3 *shape = start->nearest.shape;
    const Ball *ball = &sweep->relative;
    if (shape->kind == SHAPE3_PLANE) {
        const SurdVec3 unit = contact_point3_unit_normal(s, &start->point);
        working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, unit));
        const Surd rate = working_dot(
            w, "closing speed", "c",
            exact_vec3_is_zero(surface_velocity3(&start->rules->surface)) ? "-V · N" : "-V0 · N",
            VEC3(exact_vec3_negate(ball->velocity)), unit);
        working_step(w, "time of impact", "t", "(%s - %s) / %s = %s", TERM(w, start->point.height),
                     EXACT_TERM(w, ball->radius), FACTOR(w, rate), RESULT(w, sweep->time));
        return;
    }
    const bool is_axis = sweep->feature == FEATURE_FACE && shape->kind == SHAPE3_STRAIGHT;
    const Exact scale = is_axis ? exact_divide(s, exact_int(1), shape->length2) : exact_int(1);
    const ExactVec3 offset = exact_vec3_scale(s, sweep->offset.start, scale);
    const ExactVec3 rate = exact_vec3_scale(s, sweep->offset.rate, scale);
    const SurdVec3 origin = VEC3(offset);
    const SurdVec3 direction = VEC3(rate);
    const SurdVec3 then = surd_vec3_along(s, &origin, &direction, sweep->time);
    const Exact length = working_rational(w, surd_vec3_length(s, &then));
    const Exact terms[] = {
        exact_vec3_dot(s, rate, rate), exact_twice(s, exact_vec3_dot(s, offset, rate)),
        exact_sub(s, exact_vec3_dot(s, offset, offset), exact_square(s, length))};
    working_remark(w, "it hits when", "its centre is %s from %s", EXACT_TERM(w, length),
                   is_axis ? "the line" : TERM_VECTOR(w, shape3_vertex(s, shape, sweep->feature)));
    if (is_axis) {
        working_remark(w, "", "using the components of AP and V perpendicular to AB,");
    }
    working_remark(w, "", "|%s + t %s|² = %s²", TERM_VECTOR(w, origin), TERM_VECTOR(w, direction),
                   EXACT_FACTOR(w, length));
    working_remark(w, "that is", "%s = 0",
                   working_format_sum(w, terms, (const char *const[]){"t²", "t", ""}, 3).string);
    working_step(w, "time of impact", "t", "%s", RESULT(w, sweep->time));
}

void explain_sweep3(Working *w, const Contact3 *start, Surd duration, const Masses *masses) {
    Scratch *s = w->s;
    const Ball *ball = start->ball;
    const Surface *surface = &start->rules->surface;
    const Sweep3 first = sweep3_find(s, start->nearest.shape, ball, start->rules, forever());
    const bool hit = first.hit && surd_compare(s, first.time, duration) <= 0;
    explain_nearest3(w, &start->nearest);
    explain_gap(w, "gap at the start", start->point.height, ball->radius, start->gap);
    explain_motion(w, VEC3(ball->velocity), duration, surface);
    explain_reach(w, start->rules->tolerance, first.relative.radius);
    if (first.hit && surd_sign(s, first.time) > 0) {
        explain_time_of_impact3(w, start, &first);
    } else if (first.hit) {
        working_step(w, "time of impact", "t", "0");
    }
    explain_sweep_end(w, hit, first.hit, VEC3(ball->centre), VEC3(ball->velocity),
                      hit ? first.time : duration);
    if (!hit) {
        explain_no_recoil(w, surface, masses);
        return;
    }
    explain_point_of_impact(w, contact_point3_position(s, &first.point),
                            contact_point3_unit_normal(s, &first.point));
    explain_bounce(w, ball->velocity, &first.point.normal, first.point.normal_length, surface,
                   masses);
}
