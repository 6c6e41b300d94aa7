// What the readers of walls agree on: the kinds of geometry, and the rules for points and sizes.
#ifndef CAROM_INPUT_WALL_WALL_PART_H
#define CAROM_INPUT_WALL_WALL_PART_H

#include "core/build/wall_builder.h"

typedef enum { GEOMETRY_POINT, GEOMETRY_LINE, GEOMETRY_POLYGON, GEOMETRY_COLLECTION } GeometryKind;

typedef struct {
    GeometryKind kind;
    bool is_multiple;
} GeometryType;

// Reads a name such as MultiPolygon, in any case.
bool geometry_type_parse(Text name, GeometryType *type);

bool wall_add_point(Scratch *s, Wall *wall, Vec at, Error *error);

// Fails if a radius, width or height, as `name` calls it, is negative.
bool wall_check_size(Scratch *s, const char *name, Exact size, Error *error);

// Ends a line or ring that was given this many points. Fails if they are too few, or if a ring
// does not end where it began.
bool wall_end_listed_part(Scratch *s, Wall *wall, size_t points, Error *error);

#endif
