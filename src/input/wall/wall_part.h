// What the readers of walls agree on: the rules for points and sizes.
#ifndef CAROM_INPUT_WALL_WALL_PART_H
#define CAROM_INPUT_WALL_WALL_PART_H

#include "core/build/wall_builder.h"
#include "input/geometry/crs.h"

// One reading of WKT or GeoJSON. The caller sets the first member, and the reader the rest.
typedef struct {
    bool on_earth;
    Crs crs;
    const char *place; // on failure: where in the text, or NULL if it is nowhere in particular
} Reading;

bool wall_add_point(Scratch *s, Wall *wall, Vec at, Error *error);

// Fails if a radius, width or height, as `name` calls it, is negative.
bool wall_check_size(Scratch *s, const char *name, Exact size, Error *error);

// Ends a line or ring that was given this many points. Fails if they are too few, or if a ring
// does not end where it began.
bool wall_end_listed_part(Scratch *s, Wall *wall, size_t points, Error *error);

#endif
