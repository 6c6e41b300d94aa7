// The first obstacle that a path runs into. To count, the path has to go on a grain or two deep, so
// rounding alone never hits a flat joint or the far side of a slot. The time is still that of the
// touch.
#ifndef CAROM_CORE_MOTION_CAST_H
#define CAROM_CORE_MOTION_CAST_H

#include "core/motion/path.h"

// Shortens *until to the time of the hit, if there is one, and gives the obstacle as seen from the
// start. `support`, which may be NULL, is left out.
bool cast(const Body *body, const Path *path, const Obstacle *support, double *until,
          Obstacle *struck);

// Whether a parabola is nowhere near any wall from this time on.
bool cast_is_clear_after(const Body *body, const Path *path, double time);

#endif
