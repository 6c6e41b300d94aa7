// Square roots and trigonometry. Each result is exact where an Exact or a Surd can hold it, and is
// otherwise rounded and marked as such.
#ifndef CAROM_CORE_NUMBER_ELEMENTARY_H
#define CAROM_CORE_NUMBER_ELEMENTARY_H

#include "core/number/vec3.h"

// Square roots

// Finds the rational square root. Returns false if there is none, or if the square is negative.
bool exact_sqrt(Scratch *s, Exact square, Exact *root);

// Finds the value of x as a rational. Returns false if it is irrational.
bool surd_to_exact(Scratch *s, Surd x, Exact *value);

// Returns the value of x if that is a rational of at most `digits` digits, and otherwise rounds it
// as surd_round does.
Exact surd_to_rational(Scratch *s, Surd x, int digits);

// Rounds as surd_round does, except that a rational value that was computed from fractions stays
// exact for as long as it has at most `digits` digits.
Exact surd_shorten(Scratch *s, Surd x, int digits);

// Returns √x, for x >= 0. It is exact if it needs no root but x's own; otherwise it is a fraction
// that is good to this many digits.
Surd surd_sqrt(Scratch *s, Surd x, int digits);

// The same to 40 digits, except that the root of a rational is exact, with a new radicand.
Surd surd_root_of(Scratch *s, Surd square);

// Returns √(x² + y²), where x and y have the same radicand. It is exact if it is a surd, and is
// otherwise good to 40 digits.
Surd surd_hypot(Scratch *s, Surd x, Surd y);

// The same for a vector's length.
Surd surd_vec3_length(Scratch *s, const SurdVec3 *v);

// Returns x / √square, for square > 0. If that is no surd, it is good to 40 digits.
Surd surd_divide_by_root(Scratch *s, Surd x, Exact square);

// Angles, in degrees anticlockwise from the x axis

typedef struct {
    double degrees; // NaN for the zero vector
    bool is_exact;  // meaningful only if the scratch has symbolic_output set
} Angle;

// Returns atan2(y, x), above -180 and at most 180. x and y have the same radicand.
Angle angle_from_vector(Scratch *s, Surd x, Surd y);

// Returns the unit vector (cos, sin) of an angle of any size. A coordinate that is irrational is
// good to 1e-16, and is marked as rounded.
ExactVec exact_vec_from_degrees(Scratch *s, Exact degrees);

// The same with any length, so that a diagonal is exact too.
ExactVec direction_at_angle(Scratch *s, Exact degrees);

// Multiplies by 180 / π to 54 digits, which is enough for an angle of up to 1e30.
Exact exact_radians_to_degrees(Scratch *s, Exact radians);

#endif
