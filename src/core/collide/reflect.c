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

Angle angle_from_normal(Scratch *s, const SurdVec *velocity, const SurdVec *n) {
    const Components components = components_of(s, velocity, n);
    return angle_from_vector(s, surd_abs(s, components.normal), surd_abs(s, components.tangential));
}

ExactVec normal_at_angle(Scratch *s, Exact degrees) {
    const ExactVec n = exact_vec_perp(exact_vec_from_degrees(s, degrees));
    if (!exact_is_rounded(n.x) && !exact_is_rounded(n.y)) {
        return n;
    }
    // The length is free, so a diagonal needs no root.
    if (exact_equal(s, exact_abs(n.x), exact_abs(n.y))) {
        return (ExactVec){exact_int(exact_sign(n.x)), exact_int(exact_sign(n.y))};
    }
    // A number that is marked as rounded would slow every row, so the mark is kept only if exact
    // forms are to be shown.
    return (ExactVec){exact_mark_if_symbolic(s, exact_unbox(n.x).numerator),
                      exact_mark_if_symbolic(s, exact_unbox(n.y).numerator)};
}

// The wall recoils but never turns, so the relative velocity changes just as it does off an
// immovable wall. To conserve momentum, each body takes a part of that change in proportion to the
// other's mass.
Recoil recoil_velocities(Scratch *s, const Masses *masses, ExactVec in,
                         const SurdVec *off_immovable, const Surface *surface) {
    if (!masses_recoil(masses)) {
        return (Recoil){*off_immovable, surd_vec_of(surface->velocity)};
    }
    assert(exact_sign(masses->ball) > 0 && exact_sign(masses->wall) > 0);
    const Exact total = exact_add(s, masses->ball, masses->wall);
    const SurdVec change = surd_vec_sub_exact(s, off_immovable, in);
    const SurdVec of_ball = surd_vec_scale(s, &change, surd_fraction(masses->wall, total));
    const SurdVec of_wall =
        surd_vec_scale(s, &change, surd_fraction(exact_negate(masses->ball), total));
    return (Recoil){surd_vec_offset(s, &of_ball, in),
                    surd_vec_offset(s, &of_wall, surface->velocity)};
}

SurdVec bounce_impulse(Scratch *s, const Masses *masses, ExactVec in, const SurdVec *out) {
    const SurdVec change = surd_vec_sub_exact(s, out, in);
    return surd_vec_scale(s, &change, surd_of(masses->ball));
}

// An impulse J gives a body of mass m and velocity V the energy J · V + J² / 2m. The wall takes -J.
Surd bounce_energy_lost(Scratch *s, const Masses *masses, ExactVec in, const SurdVec *out,
                        const Surface *surface) {
    const SurdVec impulse = bounce_impulse(s, masses, in, out);
    const bool recoils = masses_recoil(masses);
    // An elastic bounce dissipates nothing, which leaves only the work of a wall that is driven.
    // This stays exact in a narrow wedge, where `out` is rounded.
    if (exact_equal(s, surface->restitution, exact_int(1)) && exact_is_zero(surface->friction)) {
        return recoils || exact_vec_is_zero(surface->velocity)
                   ? surd_of(exact_int(0))
                   : surd_negate(surd_vec_dot_vec(s, &impulse, surface->velocity));
    }
    const Surd square = surd_vec_dot(s, &impulse, &impulse);
    Surd gain = surd_add(s, surd_vec_dot_vec(s, &impulse, in),
                         surd_div(s, square, surd_of(exact_twice(s, masses->ball))));
    if (recoils) {
        gain = surd_sub(s, gain, surd_vec_dot_vec(s, &impulse, surface->velocity));
        gain = surd_add(s, gain, surd_div(s, square, surd_of(exact_twice(s, masses->wall))));
    }
    return surd_negate(gain);
}
