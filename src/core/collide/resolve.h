// The one place where a bounce is decided: off all that a circle touches, to its end or its limit.
#ifndef CAROM_CORE_COLLIDE_RESOLVE_H
#define CAROM_CORE_COLLIDE_RESOLVE_H

#include "core/collide/manifold.h"
#include "core/collide/reflect.h"

#define COUNTLESS INT64_MAX

typedef struct {
    SurdVec velocity;
    int64_t bounces; // or COUNTLESS
    bool is_jammed;  // some of the bouncing would never end
} Resolution;

// Reflects the velocity off the first place, in file order, that it moves into, and so on until it
// moves into none. Marks those that it strikes. A jam with E < 1 gives its limit: the motion along
// two opposed places, or else the wall's own velocity. With a higher E there may be no limit, and
// each place that the velocity first moved into is taken once instead, with rounding after 64.
// If the end is out of reach, the scratch is marked as exhausted.
Resolution resolve(Scratch *s, Manifold *manifold, Vec velocity, const Surface *surface);

#endif
