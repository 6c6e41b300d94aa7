// A point or a vector as a length and an angle: 5@30, 5@30deg, 5@30° or 5@0.5rad.
#ifndef CAROM_INPUT_QUERY_POLAR_H
#define CAROM_INPUT_QUERY_POLAR_H

#include "base/error.h"
#include "core/number/vec.h"

// An angle alone, as it is written after the @.
bool angle_read(Scratch *s, Text text, Exact *degrees, Error *error);

bool polar_read(Scratch *s, Text text, Vec *point, Error *error);

#endif
