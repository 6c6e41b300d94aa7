// The small pieces of well-known text: words, brackets, points and the names of types.
#ifndef CAROM_INPUT_GEOMETRY_WKT_TOKENS_H
#define CAROM_INPUT_GEOMETRY_WKT_TOKENS_H

#include "core/shape/wall.h"
#include "input/geometry/crs.h"
#include "input/geometry/geometry_type.h"

// On failure, `at` is the place to blame.
typedef struct {
    Scratch *s;
    Wall *wall; // if one is being read
    bool on_earth;
    Crs crs;
    const char *at, *end;
    int depth;
    size_t ordinates; // in each point of this geometry, once that is known
    Error *error;
} Wkt;

// How the lines or rings of a type are written.
typedef enum {
    CURVE_STRAIGHT,
    CURVE_ARCS,
    CURVE_COMPOUND,
    CURVE_TAGGED, // each names its own type, or else is straight
} WktCurve;

typedef struct {
    GeometryType geometry;
    WktCurve curve;
} WktType;

// The next word, number or mark, without taking it.
Text wkt_peek(Wkt *wkt);
bool wkt_take(Wkt *wkt, Text wanted);

// Takes a name such as POINT, POINT Z or POINTZM, after any SRID=4326; of PostGIS.
bool wkt_take_type(Wkt *wkt, WktType *type);

// Whether a text starts with a type, and then a bracket or EMPTY.
bool wkt_has_type(Text text);

// Fails, and says what was found instead.
bool wkt_expected(Wkt *wkt, const char *what);

bool wkt_open_list(Wkt *wkt);
bool wkt_close_list(Wkt *wkt);
bool wkt_read_position(Wkt *wkt, Vec *position);

#endif
