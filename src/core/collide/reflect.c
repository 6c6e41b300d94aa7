#include "core/collide/reflect.h"

Components components_of(Scratch *s, const SurdVec *velocity, const SurdVec *n) {
    const SurdVec tangent = surd_vec_perp(n);
    return (Components){surd_vec_dot(s, velocity, n), surd_vec_dot(s, velocity, &tangent)};
}

// Coulomb friction. The normal impulse is (1 + E)|normal|, and friction takes up to its coefficient
// times that from the tangential speed. It can stop the sliding, but never reverse it.
static Surd after_friction(Scratch *s, Components in, const Surface *surface) {
    const int direction = surd_sign(s, in.tangential);
    const Exact factor = surface_friction_factor(s, surface);
    const Exact sign = exact_int((int64_t)direction * surd_sign(s, in.normal));
    const Surd slowed =
        surd_sub(s, in.tangential, surd_scale(s, in.normal, exact_mul(s, factor, sign)));
    return surd_sign(s, slowed) == direction ? slowed : surd_scale(s, slowed, exact_int(0));
}

Components components_bounce(Scratch *s, Components in, const Surface *surface) {
    assert(exact_sign(surface->restitution) >= 0 && exact_sign(surface->friction) >= 0);
    return (Components){
        surd_scale(s, in.normal, exact_negate(surface->restitution)),
        exact_is_zero(surface->friction) ? in.tangential : after_friction(s, in, surface),
    };
}

SurdVec components_join(Scratch *s, Components components, const SurdVec *n) {
    const SurdVec tangent = surd_vec_perp(n);
    const SurdVec away = surd_vec_scale(s, n, components.normal);
    const SurdVec along = surd_vec_scale(s, &tangent, components.tangential);
    const SurdVec sum = surd_vec_add(s, &away, &along);
    return surd_vec_scale(s, &sum, surd_div(s, surd_of(exact_int(1)), surd_vec_dot(s, n, n)));
}

// The fast path for no friction and no roots: u - (1 + E)(u · n) n / (n · n), where the velocity u
// is v / d, and u · n is taken relative to the wall.
static SurdVec reflect_frictionless(Scratch *s, ExactVec v, Exact d, ExactVec n,
                                    const Surface *surface) {
    const ExactVec relative = exact_vec_is_zero(surface->velocity)
                                  ? v
                                  : exact_vec_sub(s, v, exact_vec_scale(s, surface->velocity, d));
    const Exact length2 = exact_vec_dot(s, n, n);
    const Exact impulse = exact_mul(s, exact_vec_dot(s, relative, n),
                                    exact_add(s, exact_int(1), surface->restitution));
    return (SurdVec){
        .a = exact_vec_sub(s, exact_vec_scale(s, v, length2), exact_vec_scale(s, n, impulse)),
        .d = exact_mul(s, d, length2)};
}

SurdVec reflect(Scratch *s, const SurdVec *velocity, const SurdVec *n, const Surface *surface) {
    if (exact_is_zero(surface->friction) && !surd_vec_has_root(velocity) && !surd_vec_has_root(n)) {
        return reflect_frictionless(s, velocity->a, velocity->d, n->a, surface);
    }
    const SurdVec relative = surd_vec_sub_exact(s, velocity, surface->velocity);
    const Components out = components_bounce(s, components_of(s, &relative, n), surface);
    const SurdVec bounced = components_join(s, out, n);
    return surd_vec_offset(s, &bounced, surface->velocity);
}

bool moves_into(Scratch *s, const SurdVec *velocity, const SurdVec *n, const Surface *surface) {
    const SurdVec relative = surd_vec_sub_exact(s, velocity, surface->velocity);
    return surd_sign(s, surd_vec_dot(s, &relative, n)) < 0;
}

Angle angle_from_normal(Scratch *s, Components velocity) {
    return angle_from_vector(s, surd_abs(s, velocity.normal), surd_abs(s, velocity.tangential));
}

ExactVec normal_at_angle(Scratch *s, Exact degrees) {
    const ExactVec n = exact_vec_perp(direction_at_angle(s, degrees));
    if (!exact_vec_is_rounded(n)) {
        return n;
    }
    // A number that is marked as rounded would slow every row, so the mark is kept only if exact
    // forms are to be shown.
    return (ExactVec){exact_mark_if_symbolic(s, exact_unbox(n.x).numerator),
                      exact_mark_if_symbolic(s, exact_unbox(n.y).numerator)};
}

// Lagrange's identity: |v × n|² = |v|² |n|² - (v · n)².
Components components_of3(Scratch *s, const SurdVec3 *velocity, const SurdVec3 *n) {
    enum { DIGITS = 40 };
    const Surd normal = surd_vec3_dot(s, velocity, n);
    Surd square =
        surd_sub(s, surd_mul(s, surd_vec3_dot(s, velocity, velocity), surd_vec3_dot(s, n, n)),
                 surd_mul(s, normal, normal));
    if (surd_is_fraction(square) && surd_is_fraction(normal)) {
        return (Components){
            normal, {.b = exact_int(1), .c = exact_mul(s, square.a, square.d), .d = square.d}};
    }
    square.c = surd_is_fraction(square) ? normal.c : square.c; // a root of the same kind may do
    return (Components){normal, surd_sqrt(s, square, DIGITS)};
}

// The velocity is split into a part along n and the rest, and each is scaled as its component is.
SurdVec3 reflect3(Scratch *s, ExactVec3 velocity, const SurdVec3 *n, const Surface *surface) {
    const SurdVec3 wall = surd_vec3_of(surface_velocity3(surface));
    const SurdVec3 relative = surd_vec3_of(exact_vec3_sub(s, velocity, surface_velocity3(surface)));
    const Surd share = surd_div(s, surd_vec3_dot(s, &relative, n), surd_vec3_dot(s, n, n));
    SurdVec3 tangential = surd_vec3_along(s, &relative, n, surd_negate(share));
    if (!exact_is_zero(surface->friction)) {
        const Components in = components_of3(s, &relative, n);
        if (surd_sign(s, in.tangential) != 0) {
            const Surd slowed = components_bounce(s, in, surface).tangential;
            tangential = surd_vec3_scale(s, &tangential, surd_div(s, slowed, in.tangential));
        }
    }
    const SurdVec3 out = surd_vec3_along(s, &tangential, n,
                                         surd_scale(s, share, exact_negate(surface->restitution)));
    return surd_vec3_add(s, &out, &wall);
}

// The wall recoils but never turns, so the relative velocity changes just as it does off an
// immovable wall. To conserve momentum, each body takes a part of that change in proportion to the
// other's mass.
void recoil_apply(Scratch *s, const Masses *masses, const ExactVec3 *in, const Surface *surface,
                  SurdVec3 *ball, SurdVec3 *wall) {
    assert(exact_sign(masses->ball) > 0 && exact_sign(masses->wall) > 0);
    const Exact total = exact_add(s, masses->ball, masses->wall);
    SurdVec3 change = *ball;
    surd_vec3_translate(s, &change, exact_vec3_negate(*in));
    *ball = surd_vec3_scale(s, &change, (Surd){.a = masses->wall, .d = total});
    *wall = surd_vec3_scale(s, &change, (Surd){.a = exact_negate(masses->ball), .d = total});
    surd_vec3_translate(s, ball, *in);
    surd_vec3_translate(s, wall, surface_velocity3(surface));
}

Recoil recoil_velocities(Scratch *s, const Masses *masses, ExactVec3 in,
                         const SurdVec3 *off_immovable, const Surface *surface) {
    Recoil after = {*off_immovable, surd_vec3_of(surface_velocity3(surface))};
    if (masses_recoil(masses)) {
        recoil_apply(s, masses, &in, surface, &after.ball, &after.wall);
    }
    return after;
}

SurdVec3 bounce_impulse(Scratch *s, const Masses *masses, ExactVec3 in, const SurdVec3 *out) {
    SurdVec3 change = *out;
    surd_vec3_translate(s, &change, exact_vec3_negate(in));
    return surd_vec3_scale(s, &change, surd_of(masses->ball));
}

// An impulse J gives a body of mass m and velocity V the energy J · V + J² / 2m. The wall takes -J.
Surd bounce_energy_lost(Scratch *s, const Masses *masses, ExactVec3 in, const SurdVec3 *out,
                        const Surface *surface) {
    const SurdVec3 impulse = bounce_impulse(s, masses, in, out);
    const Recoil before = {surd_vec3_of(in), surd_vec3_of(surface_velocity3(surface))};
    const bool recoils = masses_recoil(masses);
    // An elastic bounce dissipates nothing, which leaves only the work of a wall that is driven.
    // This stays exact in a narrow wedge, where `out` is rounded.
    if (exact_equal(s, surface->restitution, exact_int(1)) && exact_is_zero(surface->friction)) {
        return recoils || exact_vec3_is_zero(surface_velocity3(surface))
                   ? surd_of(exact_int(0))
                   : surd_negate(surd_vec3_dot(s, &impulse, &before.wall));
    }
    const Surd square = surd_vec3_dot(s, &impulse, &impulse);
    Surd gain = surd_add(s, surd_vec3_dot(s, &impulse, &before.ball),
                         surd_div(s, square, surd_of(exact_twice(s, masses->ball))));
    if (recoils) {
        gain = surd_sub(s, gain, surd_vec3_dot(s, &impulse, &before.wall));
        gain = surd_add(s, gain, surd_div(s, square, surd_of(exact_twice(s, masses->wall))));
    }
    return surd_negate(gain);
}
