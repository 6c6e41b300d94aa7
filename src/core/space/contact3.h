// A ball against one shape in three dimensions: where it stands, or swept along its path. The rules
// are those of core/collide/contact.h and sweep.h. One shape is touched at one point, so there is
// no manifold and at most one bounce.
#ifndef CAROM_CORE_SPACE_CONTACT3_H
#define CAROM_CORE_SPACE_CONTACT3_H

#include "core/collide/contact.h"
#include "core/space/shape3.h"

// A ball and the point of the shape that it is nearest to, or hits.
typedef struct {
    SurdVec3 centre;
    SurdVec3 normal;    // from the wall toward the centre, or toward the front; of any length
    Surd normal_length; // zero if there is no normal, as for a centre at rest on a lone point
    Surd height;        // of the centre along the unit normal; negative behind a one-sided wall
} ContactPoint3;

static inline bool contact_point3_has_normal(Scratch *s, const ContactPoint3 *point) {
    return surd_sign(s, point->normal_length) != 0;
}

// The point must have a normal.
SurdVec3 contact_point3_unit_normal(Scratch *s, const ContactPoint3 *point);

SurdVec3 contact_point3_position(Scratch *s, const ContactPoint3 *point);

typedef struct {
    const Ball *ball;
    const ContactRules *rules;
    Nearest3 nearest;
    ContactPoint3 point;
    Surd gap; // the height less the radius
    ContactState state;
} Contact3;

// The contact points to the shape, the ball and the rules, which must outlive it. Only a plane and
// a sphere can be one-sided.
void contact3_find(Scratch *s, const Shape3 *shape, const Ball *ball, const ContactRules *rules,
                   Contact3 *contact);

// Finds the nearest centre at which the gap is not negative. Returns false if there is none: the
// ball is too large for the hollow sphere that it is in, or there is no normal.
bool contact3_push_out(Scratch *s, const Contact3 *contact, SurdVec3 *centre);

// Returns whether the ball is in contact and moving in, and if so sets the normal of its bounce.
bool contact3_is_approaching(Scratch *s, const Contact3 *contact, SurdVec3 *normal);

// A vector that changes steadily with time, as start + rate * t.
typedef struct {
    ExactVec3 start, rate;
} Offset;

// The first instant at which a moving ball is in contact and moving in.
typedef struct {
    bool hit;
    Surd time;           // on a miss, the whole duration
    ContactPoint3 point; // on a miss, only its centre is set
    Feature feature;     // that is hit
    Ball relative;       // as the wall sees it at the start, with the tolerance in its radius
    Offset offset; // if the time is not 0: of the centre from what it hits, along the normal then
} Sweep3;

Sweep3 sweep3_find(Scratch *s, const Shape3 *shape, const Ball *ball, const ContactRules *rules,
                   Surd duration);

#endif
