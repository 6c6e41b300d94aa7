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
    const double width = lesser(a.high.x, b.high.x) - greater(a.low.x, b.low.x);
    const double height = lesser(a.high.y, b.high.y) - greater(a.low.y, b.low.y);
    return lesser(width, height) >= 0;
}

static inline Bounds bounds_around(Point a, Point b) {
    return bounds_join((Bounds){a, a}, (Bounds){b, b});
}

#endif
