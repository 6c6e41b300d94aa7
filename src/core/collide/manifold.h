// The places where a circle touches a shape. A place is a point of the shape that is nearer
// to the centre than any point beside it. So a corner is two places, while a flat joint, or a
// vertex that merely lies inside the circle, adds none.
#ifndef CAROM_CORE_COLLIDE_MANIFOLD_H
#define CAROM_CORE_COLLIDE_MANIFOLD_H

#include "core/collide/junction.h"

typedef struct {
    const Shape *shape;
    SurdVec centre;
    Exact reach;    // places no farther than this are touched
    bool one_sided; // places seen from the back do not count
    Vec approach;   // the velocity as the wall sees it: a centre on the wall came from its far end
    const Meeting *meeting; // if not NULL, the only places among the edges through the centre
} Touch;

// Whether this end of the edge is a place. `outward` runs from it to the centre.
bool touch_vertex_is_place(Scratch *s, const Shape *shape, const Edge *edge, Feature feature,
                           const SurdVec *outward, bool one_sided);

// The normal of the face that a centre exactly on it takes.
Vec touch_face_normal(Scratch *s, const Shape *shape, const Edge *edge, Vec approach,
                      bool one_sided);

// Whether the circle touches a place on this edge, and that place's normal.
bool touch_place(Scratch *s, const Touch *touch, uint32_t index, SurdVec *normal);

// The first edge with a place that this velocity, as the wall sees it, moves into; or
// NO_EDGE.
uint32_t touch_first_met(Scratch *s, const Touch *touch, const SurdVec *velocity);

// The same among the edges from `first` on, for a place that both velocities move into.
uint32_t touch_next_met(Scratch *s, const Touch *touch, uint32_t first, const SurdVec *velocity,
                        const SurdVec *also);

// Whether every direction leads into some place. Takes the normal of any one of them.
bool touch_is_caged(Scratch *s, const Touch *touch, const SurdVec *any_normal);

#endif
