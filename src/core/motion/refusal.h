// Why a run cannot go on. Each of these sets the error, and returns false.
#ifndef CAROM_CORE_MOTION_REFUSAL_H
#define CAROM_CORE_MOTION_REFUSAL_H

#include "base/error.h"

enum { MAX_BOUNCES_BETWEEN_ROWS = 10000000 }; // of those that are worked out one by one

static inline bool refuse_wedged(Error *error) {
    return error_set(error, "the ball is wedged, and bounces for ever without moving; give it more "
                            "room, or use -e below 1");
}

static inline bool refuse_narrow_gap(Error *error) {
    return error_set(error, "the ball is in a gap too narrow to follow, under 1e-13 of the scene; "
                            "widen the gap, or give the ball a radius");
}

static inline bool refuse_too_many_bounces(Error *error) {
    return error_set(error, "more than 10 million bounces lie between two rows; ask for an earlier "
                            "time, or for rows in between with --dt and --until");
}

#endif
