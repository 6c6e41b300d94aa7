// The law of one bounce off a wall with a given normal: Newton's restitution along the normal, and
// Coulomb friction along the wall. The ball does not spin.
//
// A normal n may have any length but zero. It is never normalised, which would bring in a root.
#ifndef CAROM_CORE_COLLIDE_REFLECT_H
#define CAROM_CORE_COLLIDE_REFLECT_H

#include "core/number/elementary.h"

typedef struct {
    Exact restitution; // E: the normal speed afterwards, as a fraction of that before
    Exact friction;    // the greatest ratio of the tangential impulse to the normal impulse
    ExactVec velocity; // of the wall itself
    Exact velocity_z;  // 0 in the plane
} Surface;

static inline ExactVec3 surface_velocity3(const Surface *surface) {
    return exact_vec3(surface->velocity, surface->velocity_z);
}

// Returns the most that friction can take from the tangential speed, for each unit of normal speed.
static inline Exact surface_friction_factor(Scratch *s, const Surface *surface) {
    return exact_mul(s, surface->friction, exact_add(s, exact_int(1), surface->restitution));
}

// A velocity relative to the wall, as its dot products with n and with n turned left. The velocity
// is (normal * n + tangential * left(n)) / (n · n).
typedef struct {
    Surd normal;
    Surd tangential;
} Components;

// The velocities before and after a bounce, and its normal.
typedef struct {
    SurdVec in, normal, out;
} Reflection;

// The three steps of a bounce: split the velocity, change its components, and join them again. The
// normal may point either way.
Components components_of(Scratch *s, const SurdVec *velocity, const SurdVec *n);
Components components_bounce(Scratch *s, Components in, const Surface *surface);
SurdVec components_join(Scratch *s, Components components, const SurdVec *n);

// Returns the velocity after a bounce: all three steps, taken in the frame of the moving wall.
SurdVec reflect(Scratch *s, const SurdVec *velocity, const SurdVec *n, const Surface *surface);

// Whether the velocity, relative to the wall, runs against the normal.
bool moves_into(Scratch *s, const SurdVec *velocity, const SurdVec *n, const Surface *surface);

// Returns the angle between a velocity and the line of the normal, from 0 to 90 degrees.
Angle angle_from_normal(Scratch *s, Components velocity);

// Returns a normal of the wall that runs at this angle to the x axis. It is exact at multiples of
// 45 degrees.
ExactVec normal_at_angle(Scratch *s, Exact degrees);

// In three dimensions the tangential part has no fixed direction, so its component is its size,
// |velocity × n|. If that needs a second square root, it is good to 40 digits.
Components components_of3(Scratch *s, const SurdVec3 *velocity, const SurdVec3 *n);
SurdVec3 reflect3(Scratch *s, ExactVec3 velocity, const SurdVec3 *n, const Surface *surface);

// Momentum and energy, in two dimensions or three

// Both masses are positive, or else the wall's is zero, which stands for an immovable wall.
typedef struct {
    Exact ball, wall;
} Masses;

// The velocities of both bodies after a bounce.
typedef struct {
    SurdVec3 ball, wall;
} Recoil;

// Whether the wall has a mass, and so recoils.
static inline bool masses_recoil(const Masses *masses) {
    return !exact_is_zero(masses->wall);
}

// Returns the velocities after a bounce between two bodies. The ball arrives at `in`, and would
// leave at `off_immovable` if the wall kept its velocity.
Recoil recoil_velocities(Scratch *s, const Masses *masses, ExactVec3 in,
                         const SurdVec3 *off_immovable, const Surface *surface);

// The same in place, for a wall that has a mass. On entry *ball is `off_immovable`.
void recoil_apply(Scratch *s, const Masses *masses, const ExactVec3 *in, const Surface *surface,
                  SurdVec3 *ball, SurdVec3 *wall);

// Returns the impulse on a ball whose velocity changes from `in` to `out`.
SurdVec3 bounce_impulse(Scratch *s, const Masses *masses, ExactVec3 in, const SurdVec3 *out);

// Returns the kinetic energy that the ball and a recoiling wall lose together, in any number of
// bounces at one instant. It is negative if E is above 1, or a moving wall does work on the ball.
Surd bounce_energy_lost(Scratch *s, const Masses *masses, ExactVec3 in, const SurdVec3 *out,
                        const Surface *surface);

#endif
