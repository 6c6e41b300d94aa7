// Angles in degrees, to and from directions. They are exact wherever both can be.
#ifndef CAROM_CORE_NUMBER_ANGLE_H
#define CAROM_CORE_NUMBER_ANGLE_H

#include "core/number/surd_vec.h"

typedef struct {
    double degrees; // NaN for no direction
    bool is_exact;  // known only where the scratch shows forms
} Angle;

// Of a vector from the x axis: above -180, and up to 180.
Angle angle_of(Scratch *s, Surd x, Surd y);

// The vector of length 1 at this angle. A part that is not rational is good to 1e-16, and marked
// as rounded.
Vec direction_at(Scratch *s, Exact degrees);

// For an angle of up to 1e30.
Exact degrees_of_radians(Scratch *s, Exact radians);

#endif
