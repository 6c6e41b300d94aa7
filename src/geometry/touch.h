// The places where a circle touches a barrier, and its bounce off all of them. A place is a
// point of the barrier that is nearer to the centre than any point beside it. So a corner is two
// places, while a flat joint, or a vertex that merely lies inside the circle, adds none.
#ifndef CAROM_GEOMETRY_TOUCH_H
#define CAROM_GEOMETRY_TOUCH_H

#include "geometry/junction.h"
#include "geometry/reflect.h"

typedef struct {
    const Barrier *barrier;
    SurdVec centre;
    Exact reach;    // places no farther than this are touched
    bool one_sided; // places seen from the back do not count
    Vec approach;   // the velocity as the wall sees it: a centre on the wall came from its far end
    const Meeting *meeting; // if not NULL, the only places among the segments through the centre
} Touch;

// Whether this end of the segment is a place. `outward` runs from it to the centre.
bool touch_vertex_is_place(Scratch *s, const Barrier *barrier, const Segment *segment, Spot spot,
                           const SurdVec *outward, bool one_sided);

// The normal of the face that a centre exactly on it takes.
Vec touch_face_normal(Scratch *s, const Barrier *barrier, const Segment *segment, Vec approach,
                      bool one_sided);

// Reflects *velocity off the first place, in file order, that it moves into, and so on until it
// moves into none. False if it never did.
bool touch_bounce(Scratch *s, const Touch *touch, const Surface *surface, SurdVec *velocity);

#endif
