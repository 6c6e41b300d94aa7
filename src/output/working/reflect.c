#include <stdio.h>

#include "core/number/round.h"
#include "output/working/explain.h"

static SurdVec normal_part(Scratch *s, Components parts, const SurdVec *normal) {
    return components_join(s, (Components){parts.normal, surd_of(exact_int(0))}, normal);
}

static SurdVec tangential_part(Scratch *s, Components parts, const SurdVec *normal) {
    return components_join(s, (Components){surd_of(exact_int(0)), parts.tangential}, normal);
}

void explain_afterwards(Working *w, const char *formula, Vec velocity, const SurdVec *held,
                        const Surface *surface, const Masses *masses) {
    if (!masses_recoil(masses)) {
        working_step(w, "afterwards", "V'", "%s%s", formula, PAIR(w, *held));
        return;
    }
    const Recoil after = recoil_share(w->s, masses, velocity, held, surface);
    const SurdVec before = surd_vec_of(velocity);
    const SurdVec change = surd_vec_offset(w->s, held, vec_negate(velocity));
    const Exact total = exact_add(w->s, masses->ball, masses->wall);
    working_step(w, "off a held wall", "F", "%s%s", formula, PAIR(w, *held));
    working_pause(w);
    working_difference(w, "change to share", "K", "F - V", held, &before);
    working_step(w, "mass of the ball", "m", "%s", RESULT(w, surd_of(masses->ball)));
    working_step(w, "mass of the wall", "M", "%s", RESULT(w, surd_of(masses->wall)));
    working_step(w, "wall before", "W", "%s", PAIR(w, surd_vec_of(surface->velocity)));
    working_along(w, "ball afterwards", "V'", "V + M / (m + M) K", velocity,
                  surd_fraction(masses->wall, total), &change, &after.ball);
    working_along(w, "wall afterwards", "W'", "W - m / (m + M) K", surface->velocity,
                  surd_fraction(exact_negate(masses->ball), total), &change, &after.wall);
}

static void explain_friction(Working *w, Components in, const SurdVec *normal,
                             const SurdVec *slowed, const Surface *surface) {
    Scratch *s = w->s;
    const Exact grip =
        exact_mul(s, surface->friction, exact_add(s, exact_int(1), surface->restitution));
    const Surd into = surd_abs(s, in.normal);
    const Surd along = surd_abs(s, in.tangential);
    const Surd loss = surd_scale(s, into, grip);
    working_step(w, "friction can take", "f", "MU (1 + e) |s| = %s × (1 + %s) × %s = %s",
                 FACTOR(w, surd_of(surface->friction)), TERM(w, surd_of(surface->restitution)),
                 FACTOR(w, into), RESULT(w, loss));
    if (surd_compare(s, loss, along) >= 0) {
        working_say(w, "", "that is all of |Vt|, which is %s", TERM(w, along));
        working_step(w, "stopped", "Vt'", "%s", PAIR(w, *slowed));
    } else {
        working_step(w, "slowed", "Vt'", "(1 - f / |Vt|) Vt = (1 - %s / %s) × %s = %s",
                     FACTOR(w, loss), FACTOR(w, along),
                     TERM_PAIR(w, tangential_part(s, in, normal)), PAIR(w, *slowed));
    }
}

void explain_bounce(Working *w, Vec velocity, const SurdVec *normal, const Surface *surface,
                    const Masses *masses) {
    Scratch *s = w->s;
    const SurdVec arrival = surd_vec_of(velocity);
    const SurdVec wall = surd_vec_of(surface->velocity);
    const bool wall_moves = !vec_is_zero(surface->velocity);
    const SurdVec relative = surd_vec_offset(s, &arrival, vec_negate(surface->velocity));
    const Components in = components_of(s, &relative, normal);
    const Components out = components_bounce(s, in, surface);
    const SurdVec across = normal_part(s, in, normal);
    const SurdVec back = normal_part(s, out, normal);
    const SurdVec along = tangential_part(s, out, normal);
    if (wall_moves) {
        working_step(w, "wall velocity", "W", "%s", PAIR(w, wall));
        working_difference(w, "as the wall sees", "U", "V - W", &arrival, &wall);
    }
    working_dot(w, "along the normal", "s", wall_moves ? "U · N" : "V · N", &relative, normal);
    working_step(w, "normal part", "Vn", "s N = %s × %s = %s", FACTOR(w, in.normal),
                 TERM_PAIR(w, *normal), PAIR(w, across));
    working_difference(w, "tangential part", "Vt", wall_moves ? "U - Vn" : "V - Vn", &relative,
                       &across);
    working_step(w, "restitution", "e", "%s", RESULT(w, surd_of(surface->restitution)));
    working_step(w, "turned round", "Vn'", "-e Vn = -%s × %s = %s",
                 FACTOR(w, surd_of(surface->restitution)), TERM_PAIR(w, across), PAIR(w, back));
    if (exact_is_zero(surface->friction)) {
        working_step(w, "unchanged", "Vt'", "Vt");
    } else {
        explain_friction(w, in, normal, &along, surface);
    }
    char formula[3 * sizeof(Written) + 32];
    snprintf(formula, sizeof formula, "Vn' + Vt'%s = %s + %s%s%s = ", wall_moves ? " + W" : "",
             TERM_PAIR(w, back), TERM_PAIR(w, along), wall_moves ? " + " : "",
             wall_moves ? TERM_PAIR(w, wall) : "");
    const SurdVec held = reflect(s, &arrival, normal, surface);
    explain_afterwards(w, formula, velocity, &held, surface, masses);
}

static Angle explain_angle(Working *w, const char *purpose, const char *symbol,
                           const SurdVec *velocity, const SurdVec *normal) {
    Scratch *s = w->s;
    const Angle angle = angle_from_normal(s, velocity, normal);
    const Components parts = components_of(s, velocity, normal);
    if (isnan(angle.degrees)) {
        working_say(w, purpose, "none, as there is no speed");
        return angle;
    }
    const Surd degrees = surd_of(angle.is_exact ? exact_int((int64_t)angle.degrees)
                                                : exact_near_double(s, angle.degrees));
    if (surd_sign(s, parts.normal) == 0) {
        working_step(w, purpose, symbol, "%s° from the normal", RESULT(w, degrees));
    } else {
        working_step(w, purpose, symbol, "atan(%s / %s) = %s° from the normal",
                     FACTOR(w, surd_abs(s, parts.tangential)), FACTOR(w, surd_abs(s, parts.normal)),
                     RESULT(w, degrees));
    }
    return angle;
}

void explain_reflection(Working *w, const Reflection *reflection, const Surface *surface,
                        const Masses *masses) {
    Scratch *s = w->s;
    const Surd length = surd_vec_length(s, &reflection->normal);
    const SurdVec unit = surd_vec_unit(s, reflection->normal.a);
    working_step(w, "velocity", "V", "%s", PAIR(w, reflection->in));
    if (surd_is_rounded(length) ? fabs(surd_to_double(s, length) - 1) < 1e-15
                                : surd_compare_exact(s, length, exact_int(1)) == 0) {
        working_step(w, "unit normal", "N", "%s", PAIR(w, unit));
    } else {
        working_say(w, "normal", "%s is not of unit length", TERM_PAIR(w, reflection->normal));
        working_length(w, "its length", "L", &reflection->normal);
        working_step(w, "unit normal", "N", "%s / %s = %s", TERM_PAIR(w, reflection->normal),
                     FACTOR(w, length), PAIR(w, unit));
    }
    working_pause(w);
    explain_bounce(w, reflection->in.a, &unit, surface, masses);
    working_pause(w);
    const Angle in = explain_angle(w, "angle in", "α", &reflection->in, &unit);
    const Angle out = explain_angle(w, "angle out", "β", &reflection->out, &unit);
    if (in.degrees == out.degrees) {
        working_say(w, "", "the two are equal");
    }
}
