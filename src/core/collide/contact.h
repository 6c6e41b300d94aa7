// The static test: whether a circle touches a shape where it stands, along which normal, and how it
// bounces if it does. sweep.h has the test for a circle that moves for a while.
#ifndef CAROM_CORE_COLLIDE_CONTACT_H
#define CAROM_CORE_COLLIDE_CONTACT_H

#include "core/collide/manifold.h"
#include "core/collide/reflect.h"
#include "core/query/nearest.h"

typedef struct {
    bool one_sided; // a path has a front and a back, and a polygon is solid
    Exact tolerance;
    Surface surface;
} ContactRules;

// With a tolerance T, a gap above T is clear, one below -|T| is an overlap, and any other a touch.
typedef enum { CONTACT_CLEAR, CONTACT_TOUCH, CONTACT_OVERLAP } ContactState;

static inline const char *contact_state_name(ContactState state) {
    static const char *const names[] = {
        [CONTACT_CLEAR] = "clear", [CONTACT_TOUCH] = "touch", [CONTACT_OVERLAP] = "overlap"};
    return names[state];
}

// Classifies a gap that is known exactly.
ContactState contact_state_of(Scratch *s, Surd gap, Exact tolerance);

// Returns the distance at which a moving ball is in contact: its radius plus the tolerance, or 0.
static inline Exact contact_reach(Scratch *s, Exact radius, const ContactRules *rules) {
    const Exact reach = exact_add(s, radius, rules->tolerance);
    return exact_sign(reach) > 0 ? reach : exact_int(0);
}

typedef struct {
    const Circle *circle;
    const ContactRules *rules;
    Nearest nearest;
    // The nearest point's projection, turned so that `outward` is the contact normal. Its height is
    // negative behind a one-sided wall.
    Projection projection;
    Surd gap; // the signed distance less the radius
    ContactState state;
} Contact;

// Measures a circle against a shape. The contact points to the shape, the circle and the rules,
// which must outlive it. With one-sided rules, a wall must have been built with `is_solid`.
void contact_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                  Contact *contact);

// False only for a centre that is on a lone point and not moving.
static inline bool contact_has_normal(const Contact *contact) {
    return !exact_is_zero(contact->projection.outward2);
}

// Whether the centre is behind a one-sided path, or inside a solid.
static inline bool contact_is_behind(const Contact *contact) {
    return exact_sign(contact->projection.height) < 0;
}

// Returns the unit normal, from the wall toward the centre, or toward the front if the centre is
// behind. The contact must have a normal.
SurdVec contact_normal(Scratch *s, const Contact *contact);

// Returns how the circle comes at the wall: the tolerance is added to its radius, and its velocity
// is made relative to the wall.
Approach contact_approach(Scratch *s, const Circle *circle, const ContactRules *rules);

// Returns what the circle may bounce off. Behind the wall, that is only its way out. The circle
// must be behind, or else moving and not clear.
Manifold contact_manifold(Scratch *s, const Contact *contact);

// Sets the velocity after the contact. Returns false if there is no bounce, so that it is
// unchanged.
bool contact_bounce(Scratch *s, const Contact *contact, SurdVec *velocity);

#endif
