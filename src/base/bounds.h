// Points and rectangles in doubles, for the index and for pictures. No verdict rests on them.
#ifndef CAROM_BASE_BOUNDS_H
#define CAROM_BASE_BOUNDS_H

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point low, high;
} Bounds;

// fmin and fmax take care over NaN, which costs a call.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                    {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Bounds bounds_around(Point a, Point b) {
    return bounds_join((Bounds){a, a}, (Bounds){b, b});
}

#endif
