// Contacts in doubles at one instant: what a ball touches, how it bounces off that, and whether it
// then flies, slides or sticks.
#ifndef CAROM_CORE_MOTION_FLOAT_CONTACT_H
#define CAROM_CORE_MOTION_FLOAT_CONTACT_H

#include "core/motion/float_wall.h"

enum { FLOAT_MANIFOLD_MAX_POINTS = 16 }; // of more, the nearest are kept

typedef struct {
    Obstacle points[FLOAT_MANIFOLD_MAX_POINTS]; // in file order
    size_t count;
} FloatManifold;

// These keep the file order.
void float_manifold_add(FloatManifold *manifold, const Obstacle *obstacle);
void float_manifold_add_tip(FloatManifold *manifold, uint32_t edge, Vec2d normal);

// Moves the ball out of whatever rounding has sunk it into. Returns the least gap that is left, or
// 0 if it touches nothing.
double float_manifold_lift(Body *body, FloatManifold *manifold);

// Lists all that a ball with a radius touches, and lifts it. Cases that the exact rules treat apart
// and rounding has spoilt, such as a flat joint or a slot of the ball's own width, are restored.
// Returns false if the ball is found deep in a wall. A point has float_junction_find instead.
bool float_manifold_find(Body *body, FloatManifold *manifold);

// The speed at which the ball moves into an obstacle, or 0 if that may be the rounding of `speed`.
static inline double approach_speed(Vec2d velocity, const Obstacle *obstacle, double speed) {
    const double into = -vec2d_dot(velocity, obstacle->normal);
    return into > NOISE_FRACTION * speed ? into : 0;
}

// The first obstacle in file order that the velocity moves into, or NULL.
static inline Obstacle *float_manifold_first_approached(FloatManifold *manifold, Vec2d velocity,
                                                        double speed) {
    for (size_t i = 0; i < manifold->count; i++) {
        if (approach_speed(velocity, &manifold->points[i], speed) > 0) {
            return &manifold->points[i];
        }
    }
    return NULL;
}

typedef struct {
    int64_t count; // or INFINITE_BOUNCES
    bool is_jammed;
    int work; // how many were worked out one by one
} Bounces;

// Bounces the ball off the manifold by the rule of resolve_contacts, and marks the contact points
// that it strikes.
Bounces float_manifold_resolve(Scratch *s, Body *body, FloatManifold *manifold, double restitution);

typedef enum { MODE_FLYING, MODE_SLIDING, MODE_STUCK } ContactMode;

// What a ball lies on once it has done bouncing.
typedef struct {
    ContactMode mode;
    Obstacle obstacle; // its edge is NO_EDGE if there is none
    Vec2d direction;   // of a slide; of length 1
} Support;

// Sets *support. A ball that `was_supported` also keeps to a flat wall that does not press on it.
// `released`, which may be NULL, is a support whose normal force has just fallen to zero.
void support_find(Support *support, const Body *body, const FloatManifold *manifold,
                  bool was_supported, const Obstacle *released);

// Whether gravity holds the ball between two obstacles, and it is too slow to be seen to climb
// either.
bool is_caught_in_groove(const Body *body, const FloatManifold *manifold);

#endif
