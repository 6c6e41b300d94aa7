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
    working_step(w, "off a held wall", "F", "%s%s", formula, PAIR(w, *held));
    working_pause(w);
    working_step(w, "change to share", "K", "F - V = %s",
                 PAIR(w, surd_vec_offset(w->s, held, vec_negate(velocity))));
    working_step(w, "mass of the ball", "m", "%s", NUMBER(w, surd_of(masses->ball)));
    working_step(w, "mass of the wall", "M", "%s", NUMBER(w, surd_of(masses->wall)));
    working_step(w, "wall before", "W", "%s", PAIR(w, surd_vec_of(surface->velocity)));
    working_step(w, "ball afterwards", "V'", "V + K * M / (m + M) = %s", PAIR(w, after.ball));
    working_step(w, "wall afterwards", "W'", "W - K * m / (m + M) = %s", PAIR(w, after.wall));
}

void explain_bounce(Working *w, Vec velocity, const SurdVec *normal, const Surface *surface,
                    const Masses *masses) {
    Scratch *s = w->s;
    const SurdVec arrival = surd_vec_of(velocity);
    const bool wall_moves = !vec_is_zero(surface->velocity);
    const char *v = wall_moves ? "U" : "V";
    const SurdVec relative = surd_vec_offset(s, &arrival, vec_negate(surface->velocity));
    const Components in = components_of(s, &relative, normal);
    const Components out = components_bounce(s, in, surface);
    if (wall_moves) {
        working_step(w, "wall velocity", "W", "%s", PAIR(w, surd_vec_of(surface->velocity)));
        working_step(w, "as the wall sees", "U", "V - W = %s", PAIR(w, relative));
    }
    working_step(w, "along the normal", "s", "%s . N = %s", v, NUMBER(w, in.normal));
    working_step(w, "normal part", "Vn", "s * N = %s", PAIR(w, normal_part(s, in, normal)));
    working_step(w, "tangential part", "Vt", "%s - Vn = %s", v,
                 PAIR(w, tangential_part(s, in, normal)));
    working_step(w, "turned round", "Vn'", "-%s * Vn = %s",
                 NUMBER(w, surd_of(surface->restitution)), PAIR(w, normal_part(s, out, normal)));
    if (exact_is_zero(surface->friction)) {
        working_step(w, "unchanged", "Vt'", "Vt");
    } else {
        working_say(w, "friction", "takes up to %s * (1 + %s) * |s| off the length of Vt",
                    NUMBER(w, surd_of(surface->friction)),
                    NUMBER(w, surd_of(surface->restitution)));
        working_step(w, "", "Vt'", "%s", PAIR(w, tangential_part(s, out, normal)));
    }
    const SurdVec held = reflect(s, &arrival, normal, surface);
    explain_afterwards(w, wall_moves ? "Vn' + Vt' + W = " : "Vn' + Vt' = ", velocity, &held,
                       surface, masses);
}

static void explain_angle(Working *w, const char *purpose, double degrees, const char *remark) {
    if (isnan(degrees)) {
        working_say(w, purpose, "none, as there is no speed");
    } else {
        working_say(w, purpose, "%s degrees from the normal%s", written_double(w, degrees).string,
                    remark);
    }
}

void explain_reflection(Working *w, const Reflection *reflection, const Surface *surface,
                        const Masses *masses) {
    Scratch *s = w->s;
    const Surd length = surd_vec_length(s, &reflection->normal);
    const SurdVec unit = surd_vec_unit(s, reflection->normal.a);
    working_step(w, "velocity", "V", "%s", PAIR(w, reflection->in));
    if (surd_compare(s, length, surd_of(exact_int(1))) != 0) {
        working_say(w, "normal", "%s is not of unit length: divide it by %s",
                    PAIR(w, reflection->normal), NUMBER(w, length));
    }
    working_step(w, "unit normal", "N", "%s", PAIR(w, unit));
    working_pause(w);
    explain_bounce(w, reflection->in.a, &unit, surface, masses);
    working_pause(w);
    const double in = angle_from_normal(s, &reflection->in, &reflection->normal).degrees;
    const double out = angle_from_normal(s, &reflection->out, &reflection->normal).degrees;
    explain_angle(w, "angle in", in, "");
    explain_angle(w, "angle out", out, in == out ? ": the two are equal" : "");
}
