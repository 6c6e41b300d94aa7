// Whether a circle touches a shape, and what happens to it if it does.
#ifndef CAROM_CORE_COLLIDE_CONTACT_H
#define CAROM_CORE_COLLIDE_CONTACT_H

#include "core/collide/junction.h"
#include "core/collide/reflect.h"
#include "core/query/nearest.h"

typedef struct {
    Vec centre;
    Exact radius;
    Vec velocity; // zero if it has none
} Circle;

typedef struct {
    bool one_sided; // the wall has a back, and a polygon is solid
    Exact tolerance;
    Surface surface;
} ContactRules;

typedef enum { CONTACT_CLEAR, CONTACT_TOUCH, CONTACT_OVERLAP } ContactState;

static inline const char *contact_state_name(ContactState state) {
    static const char *const names[] = {
        [CONTACT_CLEAR] = "clear", [CONTACT_TOUCH] = "touch", [CONTACT_OVERLAP] = "overlap"};
    return names[state];
}

typedef struct {
    const Circle *circle;
    const ContactRules *rules;
    Nearest nearest;
    Projection projection; // turned so that `outward` is the normal; its height is negative behind
                           // the wall
    bool on_wall;          // the centre is on a wall of edges, and moving
    Meeting meeting;       // if so, what is in its way
    Surd gap;
    ContactState state;
} Contact;

// The contact points at the shape, the circle and the rules, which must outlive it.
void contact_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                  Contact *contact);

// False only for a centre that is on a lone point and not moving.
static inline bool contact_has_normal(const Contact *contact) {
    return !exact_is_zero(contact->projection.outward2);
}

static inline bool contact_is_behind(const Contact *contact) {
    return exact_sign(contact->projection.height) < 0;
}

// Of length 1, from the wall toward the centre or the front.
SurdVec contact_normal(Scratch *s, const Contact *contact);

// The centre, pushed back to touching if the gap is negative. False if that needs a normal and
// there is none.
bool contact_push_out(Scratch *s, const Contact *contact, SurdVec *centre);

// The velocity afterwards. False if it is unchanged because there was no bounce.
bool contact_bounce(Scratch *s, const Contact *contact, SurdVec *velocity);

#endif
