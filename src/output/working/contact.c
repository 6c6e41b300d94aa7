#include "core/collide/push_out.h"
#include "output/working/explain.h"

static bool same_vector(Scratch *s, const SurdVec *u, const SurdVec *v) {
    return surd_compare(s, surd_vec_x(u), surd_vec_x(v)) == 0 &&
           surd_compare(s, surd_vec_y(u), surd_vec_y(v)) == 0;
}

// In a corner there is more to the answer than one reflection, or none.
void explain_outcome(Working *w, Vec velocity, const SurdVec *normal, const Surface *surface,
                     const Masses *masses, const SurdVec *out) {
    const SurdVec in = surd_vec_of(velocity);
    if (normal != NULL && moves_into(w->s, &in, normal, surface)) {
        const SurdVec mirrored = reflect(w->s, &in, normal, surface);
        if (same_vector(w->s, &mirrored, out)) {
            explain_bounce(w, velocity, normal, surface, masses);
            return;
        }
    }
    if (normal != NULL && !moves_into(w->s, &in, normal, surface) && same_vector(w->s, &in, out)) {
        working_say(w, "glancing",
                    "V runs along a curve that bends into its way, and is unchanged");
    } else {
        working_say(w, "corner", "V bounces off each touched place that it moves into");
    }
    explain_afterwards(w, "", velocity, out, surface, masses);
}

void explain_no_recoil(Working *w, const Surface *surface, const Masses *masses) {
    if (masses_recoil(masses)) {
        working_step(w, "wall afterwards", "W'", "W = %s", PAIR(w, surd_vec_of(surface->velocity)));
    }
}

void explain_gap(Working *w, const char *purpose, const Contact *contact) {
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
        working_say(w, "behind the wall", "so the distance counts as negative");
    }
    explain_gap(w, "less the radius", contact);
    if (has_tolerance) {
        working_step(w, "tolerance", "T", "%s", RESULT(w, surd_of(contact->rules->tolerance)));
    }
    working_say(w, "verdict", "%s", (has_tolerance ? with_tolerance : exactly)[contact->state]);
}

static void explain_push_out(Working *w, const Contact *contact) {
    SurdVec out;
    const Push push = push_out(w->s, contact, &out);
    if (push == PUSH_STRAIGHT) {
        const SurdVec normal = contact_normal(w->s, contact);
        working_along(w, "pushed out", "P'", "P - gap N", contact->circle->centre,
                      surd_negate(contact->gap), &normal, &out);
        return;
    }
    working_say(w, "hemmed in", "P - gap N would not clear every wall");
    if (push == PUSH_AROUND) {
        working_step(w, "nearest room", "P'", "%s", PAIR(w, out));
    } else {
        working_say(w, "no room", "no centre was found that does");
    }
}

void explain_contact(Working *w, const Contact *contact, bool has_velocity, const Masses *masses) {
    const bool has_normal = contact->state != CONTACT_CLEAR && contact_has_normal(contact);
    SurdVec normal;
    SurdVec out;
    explain_nearest(w, &contact->nearest);
    working_pause(w);
    explain_verdict(w, contact);
    if (has_normal) {
        normal = contact_normal(w->s, contact);
        working_step(w, "out of the wall", "N", "%s", PAIR(w, normal));
    }
    if (has_normal && surd_sign(w->s, contact->gap) < 0) {
        explain_push_out(w, contact);
    }
    if (!has_velocity) {
        return;
    }
    working_pause(w);
    working_step(w, "velocity", "V", "%s", PAIR(w, surd_vec_of(contact->circle->velocity)));
    if (contact_bounce(w->s, contact, &out)) {
        explain_outcome(w, contact->circle->velocity, has_normal ? &normal : NULL,
                        &contact->rules->surface, masses, &out);
    } else {
        working_say(w, "no bounce", "%s, so V is unchanged",
                    contact->state == CONTACT_CLEAR ? "there is no contact"
                                                    : "it is not moving into the wall");
        explain_no_recoil(w, &contact->rules->surface, masses);
    }
}
