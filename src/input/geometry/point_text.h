// One point, as a cell holds it: in WKT, EWKT or GeoJSON.
#ifndef CAROM_INPUT_GEOMETRY_POINT_TEXT_H
#define CAROM_INPUT_GEOMETRY_POINT_TEXT_H

#include "core/number/vec.h"
#include "input/geometry/crs.h"

typedef enum { POINT_READ, POINT_EMPTY, POINT_BAD } PointStatus;

static inline bool geometry_is_json(Text text) {
    return text_starts_with(text, TEXT("{"));
}

// Whether the text is meant as a geometry of any type.
bool geometry_starts(Text text);

// Whether the text is well-known binary in hex, as PostGIS prints a geometry.
bool geometry_is_hex_wkb(Text text);

#define WKB_REMEDY "export it as text instead: in SQL, with ST_AsText"
#define WKB_REFUSAL "the geometry is WKB in hex, which carom cannot read; " WKB_REMEDY

// The error is set for POINT_BAD.
PointStatus point_text_read(Scratch *s, Text text, Vec *point, Crs *crs, Error *error);

#endif
