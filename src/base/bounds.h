// Rectangles in doubles, for indexes and for pictures. No verdict rests on them.
#ifndef CAROM_BASE_BOUNDS_H
#define CAROM_BASE_BOUNDS_H

#include <stdbool.h>

#include "base/point.h"

typedef struct {
    Point low, high;
} Bounds;

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                    {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Bounds bounds_pad(Bounds a, double pad) {
    return (Bounds){{a.low.x - pad, a.low.y - pad}, {a.high.x + pad, a.high.y + pad}};
}

static inline bool bounds_overlap(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline Bounds bounds_around(Point a, Point b) {
    return bounds_join((Bounds){a, a}, (Bounds){b, b});
}

#endif
