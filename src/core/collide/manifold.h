// Every place that a circle touches, with its normal. Contacts, sweeps and arenas all bounce off
// one of these.
#ifndef CAROM_CORE_COLLIDE_MANIFOLD_H
#define CAROM_CORE_COLLIDE_MANIFOLD_H

#include "core/collide/edge_place.h"

#define NO_PLACE UINT32_MAX

// Its places are in the scratch, and last until that is rewound past their making.
typedef struct {
    const Shape *shape;
    SurdVec centre;
    Vec velocity;  // as the wall sees it
    Place *places; // in file order
    uint32_t count;
    const Vec *normals; // by place, if they are given in place of a shape and a centre
} Manifold;

// The velocity is not zero. Updates the approach's side, as junction_find does.
Manifold manifold_find(Scratch *s, const Shape *shape, const SurdVec *centre, Approach *approach);

// For a circle that is known to touch only this place.
Manifold manifold_of(Scratch *s, const Shape *shape, const SurdVec *centre, Vec velocity,
                     Place place);

static inline SurdVec manifold_normal(Scratch *s, const Manifold *manifold, uint32_t index) {
    assert(index < manifold->count);
    return manifold->normals != NULL ? surd_vec_of(manifold->normals[index])
                                     : place_normal(s, manifold->shape, manifold->places[index],
                                                    &manifold->centre, manifold->velocity);
}

// The sign of the velocity along a place's normal: -1 if it moves into that place.
int manifold_lean(Scratch *s, const Manifold *manifold, uint32_t index, const SurdVec *velocity);

// The first place that this velocity moves into, or NO_PLACE.
uint32_t manifold_first_met(Scratch *s, const Manifold *manifold, const SurdVec *velocity);

// The same for its own velocity; or else the first that it runs along, and that bends into its way.
uint32_t manifold_first_stop(Scratch *s, const Manifold *manifold);

// For a point that leaves along a face: 1 if it is on the left, looking where it goes, and -1 if on
// the right. Else 0. The velocity moves into no place of the manifold.
int manifold_side_of_leaving(Scratch *s, const Manifold *manifold, const SurdVec *velocity);

#endif
