// Points and vectors in doubles.
#ifndef CAROM_BASE_POINT_H
#define CAROM_BASE_POINT_H

#include <math.h>

typedef struct {
    double x, y;
} Point;

// fmin and fmax take care over NaN, which costs a call.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

// Compilers turn greater(a, 0) into a branch, which data never lets one guess.
static inline double positive_part(double a) {
    return (a + fabs(a)) / 2;
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point point_scale(Point a, double factor) {
    return (Point){a.x * factor, a.y * factor};
}

// A quarter turn to the left, with y up.
static inline Point point_left(Point a) {
    return (Point){-a.y, a.x};
}

static inline Point point_along(Point from, Point direction, double amount) {
    return point_add(from, point_scale(direction, amount));
}

static inline Point point_between(Point from, Point to, double share) {
    return point_along(from, point_sub(to, from), share);
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when b points to the left of a.
static inline double point_cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

// For a vector whose square is within a double's range.
static inline double point_length(Point a) {
    return sqrt(point_dot(a, a));
}

// The larger of |x| and |y|.
static inline double point_extent(Point a) {
    return greater(fabs(a.x), fabs(a.y));
}

static inline Point point_unit(Point a) {
    const double length = point_length(a);
    return (Point){a.x / length, a.y / length};
}

#endif
