// The first time at which a circle touches a face or a vertex, each taken alone, while moving into
// it. Times are solved for, not stepped to, so no speed is too high. Whether the touch is a place,
// given the edges around it, is for the manifold to say.
#ifndef CAROM_CORE_COLLIDE_FIRST_TOUCH_H
#define CAROM_CORE_COLLIDE_FIRST_TOUCH_H

#include "core/collide/trajectory.h"

// False if there is none by `until`, which may be NULL for no end. The velocity is not zero.
// `is_alone` says only that a face is struck, which would stop the circle if it were alone.
bool first_touch(Scratch *s, const Shape *shape, const Trajectory *trajectory, const Surd *until,
                 Impact *touch);

#endif
