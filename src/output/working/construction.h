// The schoolbook route to a distance, by way of unit vectors, for those who want to see it.
#ifndef CAROM_OUTPUT_WORKING_CONSTRUCTION_H
#define CAROM_OUTPUT_WORKING_CONSTRUCTION_H

#include "core/query/nearest.h"

typedef struct {
    SurdVec ap;
    SurdVec direction, normal; // of length 1; the normal is on the left
    Surd dot, cross;           // AP · normal, and direction × AP
} Construction;

// The nearest segment is straight, and not a point.
static inline Construction construction_of(Scratch *s, const Nearest *nearest) {
    Construction c = {.ap = surd_vec_of(nearest->projection.ap),
                      .direction = surd_vec_unit(s, nearest->edge.ab),
                      .cross = surd_over_root(nearest->projection.across, nearest->edge.length2)};
    c.normal = surd_vec_left(&c.direction);
    c.dot = surd_vec_dot(s, &c.normal, &c.ap);
    return c;
}

#endif
