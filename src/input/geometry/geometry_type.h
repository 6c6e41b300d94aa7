// The kinds of geometry that WKT and GeoJSON share.
#ifndef CAROM_INPUT_GEOMETRY_GEOMETRY_TYPE_H
#define CAROM_INPUT_GEOMETRY_GEOMETRY_TYPE_H

#include "base/text.h"

typedef enum { GEOMETRY_POINT, GEOMETRY_LINE, GEOMETRY_POLYGON, GEOMETRY_COLLECTION } GeometryKind;

typedef struct {
    GeometryKind kind;
    bool is_multiple;
} GeometryType;

// Reads a name such as MultiPolygon, in any case.
bool geometry_type_parse(Text name, GeometryType *type);

#endif
