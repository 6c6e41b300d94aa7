// A fast path for the signed distance from a point to an infinite line or a plane. It works in
// machine integers, and either gives the same double as nearest_signed_distance would round to, or
// declines and leaves the point to that.
#ifndef CAROM_CORE_QUERY_PREPARED_LINE_H
#define CAROM_CORE_QUERY_PREPARED_LINE_H

#include "core/number/vec3.h"
#include "core/shape/edge.h"

// A positive number, about mantissa * 2^exponent. The mantissa is at most 2^62.5, and is less than
// 2 too high or 1.4 too low. That is enough to round a product correctly 98 times in 100.
typedef struct {
    int64_t mantissa;
    int exponent;
} Multiplier;

// The line in fixed point, for points that are written with a certain number of decimals.
typedef struct {
    Int128 constant;       // c
    Multiplier multiplier; // turns ax + by + c into the distance; zero if c does not fit this scale
} LineScale;

enum { LINE_SCALES = 30 };

// The line ax + by + c = 0, made ready to measure many points. A plane has a term in z too. One
// that is all zeros declines every point.
typedef struct {
    int64_t a, b, z_factor; // in fixed point
    Int128 max_coordinate;  // below this, ax + by + c fits 128 bits
    int coarsest_exponent;  // of the first scale; each later one has one more decimal
    LineScale scales[LINE_SCALES];
} PreparedLine;

// Prepares an edge. If it is not an infinite line, or ab is too long, every point is declined.
void prepared_line_init(Scratch *s, const Edge *line, PreparedLine *prepared);

// Finds the distance, which is positive on the left. Returns false if the numbers are too long, or
// if the result is too close to halfway between two doubles.
bool prepared_line_distance(const PreparedLine *prepared, const ExactVec *p,
                            double *signed_distance);

// The same two for the plane normal · X + constant = 0, which is positive where the normal points.
void prepared_plane_init(Scratch *s, ExactVec3 normal, Exact constant, PreparedLine *prepared);
bool prepared_plane_distance(const PreparedLine *prepared, const ExactVec3 *p,
                             double *signed_distance);

// The same for a line through A and B that is used only once. It also returns false if A is B.
bool line_distance_fast(const ExactVec *a, const ExactVec *b, const ExactVec *p,
                        double *signed_distance);

// The same for the distance between two points.
bool point_distance_fast(const ExactVec *a, const ExactVec *p, double *distance);

#endif
