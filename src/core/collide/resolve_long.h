// Bounces at one instant that are too many to follow exactly, as in a narrow wedge. The velocity
// is rounded along and across the place that it has just left, so it never points back into that
// place. A pattern of bounces that repeats is one linear map, and is skipped by squaring it.
#ifndef CAROM_CORE_COLLIDE_RESOLVE_LONG_H
#define CAROM_CORE_COLLIDE_RESOLVE_LONG_H

#include "core/collide/manifold.h"
#include "core/collide/reflect.h"

enum { RALLY_LONGEST_PATTERN = 12 };

// What fixes a bounce as a linear map.
typedef struct {
    uint32_t index; // of the place
    int slip;       // the sign of the tangential speed afterwards; always 1 without friction
} Stroke;

// Velocities are as the wall sees them, so the surface is at rest.
typedef struct {
    const Touch *touch;
    const Surface *surface;
    const SurdVec *arrival; // the velocity before any bounce
    int digits;             // that are kept
    int work;
    int count; // of the latest strokes, which are in order; zero to forget them
    Stroke strokes[2 * RALLY_LONGEST_PATTERN];
} Rally;

// Bounces *velocity off this place, which is the first that it moves into. If that completes a
// pattern, goes on through its repeats, each of which ends at this place too. False if they
// never end, or take the speed far out of a double's range. Too many bounces that make no pattern
// mark the scratch as exhausted.
bool rally_bounce(Scratch *s, Rally *rally, uint32_t index, SurdVec *velocity);

// The outgoing velocity without the digits that rounding has blurred, so that a zero is zero.
SurdVec rally_finish(Scratch *s, const Rally *rally, const SurdVec *velocity);

#endif
