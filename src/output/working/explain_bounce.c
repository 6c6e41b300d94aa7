// The working of a bounce at one instant: off a wall, or between two bodies.
#include "output/working/explain.h"

#include "core/number/round.h"

// Two bodies

static void explain_momentum(Working *w, const char *purpose, const char *prime,
                             const Masses *masses, const Recoil *velocities) {
    const SurdVec3 of_ball = surd_vec3_scale(w->s, &velocities->ball, surd_of(masses->ball));
    const SurdVec3 of_wall = surd_vec3_scale(w->s, &velocities->wall, surd_of(masses->wall));
    working_step(w, purpose, prime[0] != '\0' ? "p'" : "p",
                 "m V%s + M W%s = %s × %s + %s × %s = %s", prime, prime,
                 EXACT_FACTOR(w, masses->ball), TERM_VECTOR(w, velocities->ball),
                 EXACT_FACTOR(w, masses->wall), TERM_VECTOR(w, velocities->wall),
                 RESULT_VECTOR(w, surd_vec3_add(w->s, &of_ball, &of_wall)));
}

static void explain_bodies_before(Working *w, ExactVec3 velocity, const Surface *surface,
                                  const Masses *masses) {
    const Recoil before = {VEC3(velocity), VEC3(surface_velocity3(surface))};
    working_step(w, "wall before", "W", "%s", RESULT_VECTOR(w, before.wall));
    working_step(w, "mass of the ball", "m", "%s", EXACT_RESULT(w, masses->ball));
    working_step(w, "mass of the wall", "M", "%s", EXACT_RESULT(w, masses->wall));
    explain_momentum(w, "momentum before", "", masses, &before);
}

// The change in V off an immovable wall is divided between the two bodies so that momentum is
// conserved.
static void explain_recoil(Working *w, ExactVec3 velocity, const SurdVec3 *off_immovable,
                           const Surface *surface, const Masses *masses) {
    const Recoil after = recoil_velocities(w->s, masses, velocity, off_immovable, surface);
    const SurdVec3 before = VEC3(velocity);
    const Exact total = exact_add(w->s, masses->ball, masses->wall);
    working_blank_line(w);
    explain_bodies_before(w, velocity, surface, masses);
    const SurdVec3 change =
        working_difference(w, "change in V - W", "K", "F - V", *off_immovable, before);
    working_along(w, "ball afterwards", "V'", "V + M / (m + M) K", before,
                  surd_fraction(masses->wall, total), change, after.ball);
    working_along(w, "wall afterwards", "W'", "W - m / (m + M) K", VEC3(surface_velocity3(surface)),
                  surd_fraction(exact_negate(masses->ball), total), change, after.wall);
    explain_momentum(w, "momentum after", "'", masses, &after);
}

void explain_outcome(Working *w, ExactVec3 velocity, const SurdVec3 *off_immovable,
                     const Surface *surface, const Masses *masses) {
    if (masses_recoil(masses)) {
        working_step(w, "off a fixed wall", "F", "%s", RESULT_VECTOR(w, *off_immovable));
        explain_recoil(w, velocity, off_immovable, surface, masses);
    } else {
        working_step(w, "afterwards", "V'", "%s", RESULT_VECTOR(w, *off_immovable));
    }
}

// Conservation of momentum and Newton's law of restitution are two simultaneous equations for the
// speeds along the normal afterwards.
static void explain_two_bodies(Working *w, ExactVec3 velocity, const SurdVec3 *normal,
                               const SurdVec3 *off_immovable, const Surface *surface,
                               const Masses *masses) {
    static const char *const unknowns[] = {"v'", "w'"};
    Scratch *s = w->s;
    const Recoil before = {VEC3(velocity), VEC3(surface_velocity3(surface))};
    const Recoil after = recoil_velocities(s, masses, velocity, off_immovable, surface);
    const Surd mass[] = {surd_of(masses->ball), surd_of(masses->wall)};
    const Surd total = surd_add(s, mass[0], mass[1]);
    const Surd ball_in = surd_vec3_dot(s, &before.ball, normal);
    const Surd wall_in = surd_vec3_dot(s, &before.wall, normal);
    const Surd ball_out = surd_vec3_dot(s, &after.ball, normal);
    const Surd wall_out = surd_vec3_dot(s, &after.wall, normal);
    const Surd momentum = surd_add(s, surd_mul(s, mass[0], ball_in), surd_mul(s, mass[1], wall_in));
    const Surd parting = surd_sub(s, ball_out, wall_out);
    explain_bodies_before(w, velocity, surface, masses);
    working_dot(w, "along the normal", "v", "V · N", before.ball, *normal);
    working_dot(w, "", "w", "W · N", before.wall, *normal);
    working_blank_line(w);
    working_remark(w, "momentum is conserved", "m v' + M w' = m v + M w");
    working_remark(w, "", "%s = %s × %s + %s × %s = %s   (1)",
                   working_format_sum(w, (Exact[]){masses->ball, masses->wall}, unknowns, 2).string,
                   FACTOR(w, mass[0]), FACTOR(w, ball_in), FACTOR(w, mass[1]), FACTOR(w, wall_in),
                   TERM(w, momentum));
    working_remark(w, "law of restitution", "v' - w' = -e (v - w)");
    working_remark(w, "", "v' - w' = %s × (%s - %s) = %s   (2)",
                   EXACT_TERM(w, exact_negate(surface->restitution)), TERM(w, ball_in),
                   FACTOR(w, wall_in), TERM(w, parting));
    working_step(w, "(1) + M × (2)", "v'", "(%s + %s × %s) / %s = %s", TERM(w, momentum),
                 FACTOR(w, mass[1]), FACTOR(w, parting), FACTOR(w, total), RESULT(w, ball_out));
    working_step(w, "from (2)", "w'", "%s - %s = %s", TERM(w, ball_out), FACTOR(w, parting),
                 RESULT(w, wall_out));
    working_blank_line(w);
    working_remark(w, "with no friction", "nothing changes at right angles to N");
    working_along(w, "ball afterwards", "V'", "V + (v' - v) N", before.ball,
                  surd_sub(s, ball_out, ball_in), *normal, after.ball);
    working_along(w, "wall afterwards", "W'", "W + (w' - w) N", before.wall,
                  surd_sub(s, wall_out, wall_in), *normal, after.wall);
    explain_momentum(w, "momentum after", "'", masses, &after);
}

// A wall that does not recoil

// Coulomb friction. The normal impulse per unit mass is (1 + e) |s|, and friction takes up to MU
// times that from the tangential speed, without reversing it.
static void explain_friction(Working *w, Surd approach, SurdVec3 tangential, SurdVec3 slowed,
                             const Surface *surface) {
    Scratch *s = w->s;
    const Surd into = surd_abs(s, approach);
    const Surd along = surd_vec3_length(s, &tangential);
    const Surd loss = surd_scale(s, into, surface_friction_factor(s, surface));
    working_step(w, "friction limit", "f", "MU (1 + e) |s| = %s × (1 + %s) × %s = %s",
                 EXACT_FACTOR(w, surface->friction), EXACT_TERM(w, surface->restitution),
                 FACTOR(w, into), RESULT(w, loss));
    if (surd_compare(s, loss, along) >= 0) {
        working_remark(w, "", "that is at least |Vt|, which is %s", TERM(w, along));
        working_step(w, "stopped", "Vt'", "%s", RESULT_VECTOR(w, slowed));
    } else {
        working_step(w, "slowed", "Vt'", "(1 - f / |Vt|) Vt = (1 - %s / %s) × %s = %s",
                     FACTOR(w, loss), FACTOR(w, along), TERM_VECTOR(w, tangential),
                     RESULT_VECTOR(w, slowed));
    }
}

// Splits the velocity relative to the wall into its normal and tangential parts, and applies
// restitution to the first and friction to the second. If the wall `recoils`, the result is only
// the intermediate F.
static void explain_bounce_off_wall(Working *w, ExactVec3 velocity, const SurdVec3 *normal,
                                    const Surface *surface, const SurdVec3 *result, bool recoils) {
    Scratch *s = w->s;
    const SurdVec3 wall = VEC3(surface_velocity3(surface));
    const bool wall_moves = !exact_vec3_is_zero(surface_velocity3(surface));
    SurdVec3 relative = VEC3(velocity);
    if (wall_moves) {
        working_step(w, "wall velocity", "W", "%s", RESULT_VECTOR(w, wall));
        relative = working_difference(w, "relative velocity", "U", "V - W", relative, wall);
    }
    const Surd approach =
        working_dot(w, "along the normal", "s", wall_moves ? "U · N" : "V · N", relative, *normal);
    const SurdVec3 across = surd_vec3_scale(s, normal, approach);
    const SurdVec3 back = surd_vec3_scale(s, &across, surd_of(exact_negate(surface->restitution)));
    const SurdVec3 without_slip = surd_vec3_add(s, &back, &wall);
    const SurdVec3 slowed = surd_vec3_sub(s, result, &without_slip);
    working_step(w, "normal component", "Vn", "s N = %s × %s = %s", FACTOR(w, approach),
                 TERM_VECTOR(w, *normal), RESULT_VECTOR(w, across));
    const SurdVec3 tangential = working_difference(
        w, "tangent component", "Vt", wall_moves ? "U - Vn" : "V - Vn", relative, across);
    working_step(w, "restitution", "e", "%s", EXACT_RESULT(w, surface->restitution));
    working_step(w, "reversed", "Vn'", "-e Vn = %s × %s = %s",
                 EXACT_TERM(w, exact_negate(surface->restitution)), TERM_VECTOR(w, across),
                 RESULT_VECTOR(w, back));
    if (exact_is_zero(surface->friction)) {
        working_step(w, "unchanged", "Vt'", "Vt");
    } else {
        explain_friction(w, approach, tangential, slowed, surface);
    }
    working_step(w, recoils ? "off a fixed wall" : "afterwards", recoils ? "F" : "V'",
                 "Vn' + Vt'%s = %s + %s%s%s = %s", wall_moves ? " + W" : "", TERM_VECTOR(w, back),
                 TERM_VECTOR(w, slowed), wall_moves ? " + " : "",
                 wall_moves ? TERM_VECTOR(w, wall) : "", RESULT_VECTOR(w, *result));
}

static Surd explain_energy(Working *w, const char *purpose, const char *symbol,
                           const Masses *masses, const Recoil *velocities) {
    Scratch *s = w->s;
    const Surd ball2 = surd_vec3_dot(s, &velocities->ball, &velocities->ball);
    const Surd wall2 = surd_vec3_dot(s, &velocities->wall, &velocities->wall);
    const Surd twice =
        surd_add(s, surd_scale(s, ball2, masses->ball), surd_scale(s, wall2, masses->wall));
    const Surd energy = surd_scale(s, twice, exact_decimal(5, -1));
    if (masses_recoil(masses)) {
        working_step(w, purpose, symbol, "(%s × %s + %s × %s) / 2 = %s",
                     EXACT_FACTOR(w, masses->ball), FACTOR(w, ball2), EXACT_FACTOR(w, masses->wall),
                     FACTOR(w, wall2), RESULT(w, energy));
    } else {
        working_step(w, purpose, symbol, "%s × %s / 2 = %s", EXACT_FACTOR(w, masses->ball),
                     FACTOR(w, ball2), RESULT(w, energy));
    }
    return energy;
}

static void explain_impulse_and_energy(Working *w, ExactVec3 velocity,
                                       const SurdVec3 *off_immovable, const Surface *surface,
                                       const Masses *masses) {
    Scratch *s = w->s;
    const Recoil before = {VEC3(velocity), VEC3(surface_velocity3(surface))};
    const Recoil after = recoil_velocities(s, masses, velocity, off_immovable, surface);
    const SurdVec3 impulse = bounce_impulse(s, masses, velocity, &after.ball);
    working_blank_line(w);
    working_step(w, "impulse", "J", "m (V' - V) = %s × %s = %s", EXACT_FACTOR(w, masses->ball),
                 TERM_VECTOR(w, surd_vec3_sub(s, &after.ball, &before.ball)),
                 RESULT_VECTOR(w, impulse));
    working_length(w, "its magnitude", "|J|", impulse);
    working_remark(w, "kinetic energy",
                   masses_recoil(masses) ? "(m |V|² + M |W|²) / 2" : "m |V|² / 2");
    const Surd first = explain_energy(w, "before", "KE", masses, &before);
    const Surd last = explain_energy(w, "afterwards", "KE'", masses, &after);
    working_step(w, "energy lost", "ΔE", "%s - %s = %s", TERM(w, first), FACTOR(w, last),
                 RESULT(w, surd_sub(s, first, last)));
}

void explain_bounce(Working *w, ExactVec3 velocity, const SurdVec3 *normal, Surd normal_length,
                    const Surface *surface, const Masses *masses) {
    const SurdVec3 off_immovable = reflect3(w->s, velocity, normal, surface);
    const SurdVec3 unit =
        surd_vec3_scale(w->s, normal, surd_div(w->s, surd_of(exact_int(1)), normal_length));
    if (masses_recoil(masses) && exact_is_zero(surface->friction)) {
        explain_two_bodies(w, velocity, &unit, &off_immovable, surface, masses);
    } else {
        explain_bounce_off_wall(w, velocity, &unit, surface, &off_immovable, masses_recoil(masses));
        if (masses_recoil(masses)) {
            explain_recoil(w, velocity, &off_immovable, surface, masses);
        }
    }
    if (w->has_masses) {
        explain_impulse_and_energy(w, velocity, &off_immovable, surface, masses);
    }
}

// Shows the components along the unit normal, and takes the angle from those along `normal`, which
// have a square root fewer.
static Angle explain_angle(Working *w, const char *purpose, const char *symbol,
                           const SurdVec3 *velocity, const SurdVec3 *normal) {
    Scratch *s = w->s;
    const Components parts = components_of3(s, velocity, normal);
    const Angle angle = angle_from_normal(s, parts);
    if (isnan(angle.degrees)) {
        working_remark(w, purpose, "undefined, since the speed is 0");
        return angle;
    }
    const Surd degrees = surd_of_degrees(s, angle);
    if (surd_sign(s, parts.normal) == 0) {
        working_step(w, purpose, symbol, "%s° from the normal", RESULT(w, degrees));
        return angle;
    }
    const Exact length2 = working_rational(w, surd_vec3_dot(s, normal, normal));
    working_step(w, purpose, symbol, "atan(%s / %s) = %s° from the normal",
                 FACTOR(w, surd_divide_by_root(s, parts.tangential, length2)),
                 FACTOR(w, surd_divide_by_root(s, surd_abs(s, parts.normal), length2)),
                 RESULT(w, degrees));
    return angle;
}

void explain_reflection(Working *w, ExactVec3 velocity, ExactVec3 normal, const SurdVec3 *out,
                        const Surface *surface, const Masses *masses) {
    Scratch *s = w->s;
    const SurdVec3 in = VEC3(velocity);
    const SurdVec3 n = VEC3(normal);
    const Exact length2 = exact_vec3_dot(s, normal, normal);
    const Surd length = surd_root(length2);
    const SurdVec3 unit = surd_vec3_scale(s, &n, surd_over_root(exact_int(1), length2));
    if (w->equation != NULL) {
        explain_coefficients(w);
        working_remark(w, "",
                       w->is_3d ? "(a, b, c) is at right angles to the plane"
                                : "(a, b) is at right angles to the line");
    }
    working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, in));
    const bool is_unit = surd_is_rounded(length) ? fabs(surd_to_double(s, length) - 1) < 1e-15
                                                 : surd_compare_exact(s, length, exact_int(1)) == 0;
    if (is_unit) {
        working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, unit));
    } else {
        working_remark(w, "normal", "%s is not of unit length", TERM_VECTOR(w, n));
        working_length(w, "its length", "L", n);
        working_step(w, "unit normal", "N", "%s / %s = %s", TERM_VECTOR(w, n), FACTOR(w, length),
                     RESULT_VECTOR(w, unit));
    }
    working_blank_line(w);
    explain_bounce(w, velocity, &n, length, surface, masses);
    if (masses_recoil(masses) && surd_sign(s, components_of3(s, &in, &n).tangential) == 0) {
        return; // a direct impact has no angles
    }
    working_blank_line(w);
    const Angle angle_in = explain_angle(w, "angle in", "α", &in, &n);
    const Angle angle_out = explain_angle(w, "angle out", "β", out, &n);
    if (angle_in.degrees == angle_out.degrees) {
        working_remark(w, "", "the two are equal");
    }
}
