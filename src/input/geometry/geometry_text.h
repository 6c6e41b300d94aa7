// What the readers of walls and of rows share of well-known text (WKT) and GeoJSON: geometry
// types, the low-level parsing of each format, a cell that holds one
// point, and the checks on a wall's parts. Whole geometries are parsed in input/wall/.
#ifndef CAROM_INPUT_GEOMETRY_GEOMETRY_TEXT_H
#define CAROM_INPUT_GEOMETRY_GEOMETRY_TEXT_H

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "core/number/exact_vec.h"
#include "core/shape/wall.h"
#include "input/geometry/crs.h"

// What a geometry says besides its x and y.
typedef struct {
    Crs crs;
    bool has_z;
} GeometryTraits;

// Gives the notes that they call for, each once a run. `name` is the input's.
void geometry_note_traits(GeometryTraits traits, bool on_earth, const char *name);

// The setting and the findings of one call to wkt_read or geojson_read. All but the setting start
// as zeros.
typedef struct {
    bool on_earth; // the setting
    GeometryTraits traits;
    const char *open_ring_at; // the end of the first ring that had to be closed, or NULL
    const char *error_at;     // on failure, unless no place in the text is to blame
} GeometryContext;

// Geometry types

typedef enum { GEOMETRY_POINT, GEOMETRY_LINE, GEOMETRY_POLYGON, GEOMETRY_COLLECTION } GeometryKind;

typedef struct {
    GeometryKind kind;
    bool is_multiple;
} GeometryType;

// Reads the name of a type with straight edges, such as MultiPolygon, in any case. Returns false if
// it is not one.
bool geometry_type_parse(Text name, GeometryType *type);

// GeoJSON. When one of these fails, the Json is left at the place to report.

// Fails if the Json has met a syntax error.
bool geojson_check_syntax(const Json *json, Error *error);

// Whether the next value is nothing but empty arrays, such as [] or [[]].
bool geojson_is_empty(Json json);

// Reads [x, y], and skips any further values. Sets *z to the first of those, if there is one.
bool geojson_read_position(Scratch *s, Json *json, ExactVec *position, Text *z, Error *error);

// Whether a position could be a longitude and a latitude. GeoJSON with no "crs" is taken to be in
// degrees if all of its positions could.
bool geojson_fits_degrees(Scratch *s, ExactVec position);

// WKT. Keywords may be in any case, and a '#' before a token starts a comment to the end of the
// line. When one of these fails, `at` is left at the place to report.

typedef struct {
    Scratch *s;
    Wall *wall;               // if one is being read
    GeometryContext *context; // likewise
    Crs srid;                 // the latest
    bool is_measured;         // the latest tag was M, so a third number is not Z
    Text z;                   // of the latest point that had one, as it is written
    const char *at, *end;
    int depth;        // of nested collections
    size_t ordinates; // how many numbers each point of this geometry has, or 0 before its first
    Error *error;
} WktParser;

// How the lines or rings of a type are written.
typedef enum {
    CURVE_STRAIGHT, // a list of points
    CURVE_ARCS,     // a start, then a middle and an end for each arc
    CURVE_COMPOUND, // a list of straight and round pieces that join
    CURVE_TAGGED,   // each names its own type, or else is straight
} WktCurve;

typedef struct {
    GeometryType geometry;
    WktCurve curve;
} WktType;

// Returns the next token without consuming it: a word, a number or one of "(),;". It is empty at
// the end of the text.
Text wkt_peek(WktParser *wkt);

// Consumes the next token, and returns it.
Text wkt_next(WktParser *wkt);

// Consumes the next token if it is this one, and returns whether it was.
bool wkt_accept(WktParser *wkt, Text token);

// Consumes any "SRID=4326;" of PostGIS's extended WKT. Then consumes a type, such as POINT, POINT Z
// or POINTZM, and returns whether there was one.
bool wkt_accept_type(WktParser *wkt, WktType *type);

// Fails, saying what was expected and what was found instead.
bool wkt_expected(WktParser *wkt, const char *what);

// Consumes a token that must come next, or fails, saying that `what` was expected.
static inline bool wkt_expect(WktParser *wkt, Text token, const char *what) {
    return wkt_accept(wkt, token) || wkt_expected(wkt, what);
}

static inline bool wkt_expect_open(WktParser *wkt) {
    return wkt_expect(wkt, TEXT("("), "'('");
}

// Reads x and y, and skips Z and M, which may be any word.
bool wkt_read_position(WktParser *wkt, ExactVec *position);

// Whether a text starts with a type, and then a bracket or EMPTY.
bool wkt_has_type(Text text);

// A geometry in a cell of a table

static inline bool geometry_is_json(Text text) {
    return text_starts_with(text, TEXT("{"));
}

// Whether the text starts like a geometry of any type, in WKT or GeoJSON.
bool geometry_starts(Text text);

// Whether the text is well-known binary (WKB) in hex, which is how PostGIS prints a geometry.
bool geometry_is_hex_wkb(Text text);

#define WKB_REMEDY "export it as text instead: in SQL, with ST_AsText"
#define WKB_REFUSAL "the geometry is WKB in hex, which carom cannot read; " WKB_REMEDY

typedef enum { POINT_READ, POINT_EMPTY, POINT_BAD } PointStatus;

// Reads one point in WKT, extended WKT or GeoJSON. The error is set only for POINT_BAD.
PointStatus point_text_read(Scratch *s, Text text, ExactVec *point, Text *z, GeometryTraits *traits,
                            Error *error);

// What the readers of walls share

// Adds a part that is a single point.
bool wall_add_point(Scratch *s, Wall *wall, ExactVec at, Error *error);

// Fails if a size is negative. `name` is "radius", "width" or "height".
bool wall_check_size(Scratch *s, const char *name, Exact size, Error *error);

// Ends the open line or ring, which was listed with this many points up to `end` in the text. Fails
// if they are too few. A ring that does not end where it began is closed, and the context says so.
bool wall_end_listed_part(Scratch *s, Wall *wall, size_t points, const char *end,
                          GeometryContext *context, Error *error);

// Notes such a ring, once a run. `place` is as it would start an error's message.
void wall_note_open_ring(const char *place);

#endif
