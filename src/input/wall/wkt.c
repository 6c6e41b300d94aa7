// A recursive descent parser, which adds each vertex to the wall as soon as it is read.
#include "input/wall/wkt.h"

#include "core/build/wall_builder.h"
#include "core/number/parse.h"

static bool expect_list_end(WktParser *wkt) {
    return wkt_expect(wkt, TEXT(")"), "',' or ')'");
}

// The same, but leaves the bracket unread, because it is the place to report for a bad ring.
static bool check_at_list_end(WktParser *wkt) {
    return text_equal(wkt_peek(wkt), TEXT(")")) || expect_list_end(wkt);
}

// Lines and rings

// The part that is being read. It is begun in the wall at its first point.
typedef struct {
    PartKind kind;
    size_t points; // an arc can enclose an area alone, so it counts for the three sides of a ring
} OpenPart;

// A later piece of a compound curve must start at the vertex that is already there.
static bool read_start(WktParser *wkt, OpenPart *part) {
    const char *token = wkt_peek(wkt).data;
    Wall *wall = wkt->wall;
    ExactVec start = {0};
    if (!wkt_read_position(wkt, &start)) {
        return false;
    }
    if (part->points == 0) {
        part->points = 1;
        return wall_begin_part(wall, part->kind, wkt->error) &&
               wall_add_vertex(wkt->s, wall, start, wkt->error);
    }
    if (exact_vec_equal(wkt->s, start, wall->vertices[wall->vertex_count - 1].at)) {
        return true;
    }
    wkt->at = token;
    return error_set(
        wkt->error,
        "the compound curve has a gap; start each piece at the point where the one before it ends");
}

static bool read_edge(WktParser *wkt, WktCurve curve, OpenPart *part) {
    ExactVec next = {0};
    ExactVec end = {0};
    part->points += curve == CURVE_ARCS ? 3 : 1;
    if (!wkt_read_position(wkt, &next)) {
        return false;
    }
    if (curve != CURVE_ARCS) {
        return wall_add_vertex(wkt->s, wkt->wall, next, wkt->error);
    }
    if (wkt->context->on_earth) {
        return error_set(wkt->error, "--earth does not support arcs; give points along the arc, as "
                                     "from ST_CurveToLine, or a whole circle with --circle");
    }
    if (text_equal(wkt_peek(wkt), TEXT(")"))) {
        return error_set(wkt->error, "a CIRCULARSTRING has an even number of points; give a start, "
                                     "and then a middle and an end for each arc");
    }
    return wkt_expect(wkt, TEXT(","), "',' and the end of the arc") &&
           wkt_read_position(wkt, &end) && wall_add_arc(wkt->s, wkt->wall, next, end, wkt->error);
}

// Reads a list of points with at least one edge, up to its closing bracket.
static bool read_points(WktParser *wkt, WktCurve curve, OpenPart *part) {
    const ScratchMark mark = scratch_mark(wkt->s);
    bool ok = wkt_expect_open(wkt) && read_start(wkt, part);
    const size_t points_at_start = part->points;
    while (ok && wkt_accept(wkt, TEXT(","))) {
        ok = read_edge(wkt, curve, part);
        scratch_rewind(wkt->s, mark);
    }
    if (!ok || !check_at_list_end(wkt)) {
        return false;
    }
    if (part->points > points_at_start) {
        return true;
    }
    if (curve == CURVE_ARCS) {
        return error_set(wkt->error, "an arc needs three points: a start, a middle and an end");
    }
    const bool is_line = part->kind == PART_PATH || points_at_start > 1;
    return error_set(wkt->error,
                     is_line ? "a line needs at least two points"
                             : "a ring needs at least three points, followed by the first again");
}

// Reads the type of a curve that may name one. With none, it is straight.
static bool read_curve_type(WktParser *wkt, bool allows_compound, WktCurve *curve) {
    const char *token = wkt_peek(wkt).data;
    WktType type = {{GEOMETRY_LINE, false}, CURVE_STRAIGHT};
    wkt_accept_type(wkt, &type);
    if (type.geometry.kind != GEOMETRY_LINE || type.geometry.is_multiple ||
        (type.curve == CURVE_COMPOUND && !allows_compound)) {
        wkt->at = token;
        return wkt_expected(wkt, allows_compound ? "'(', CIRCULARSTRING or COMPOUNDCURVE"
                                                 : "'(' or CIRCULARSTRING");
    }
    *curve = type.curve;
    return true;
}

static bool read_compound_piece(WktParser *wkt, OpenPart *part) {
    WktCurve curve = CURVE_STRAIGHT;
    if (!read_curve_type(wkt, false, &curve)) {
        return false;
    }
    return wkt_accept(wkt, TEXT("EMPTY")) ||
           (read_points(wkt, curve, part) && expect_list_end(wkt));
}

// Reads the pieces of a COMPOUNDCURVE, up to its closing bracket.
static bool read_compound(WktParser *wkt, OpenPart *part) {
    bool ok = wkt_expect_open(wkt) && read_compound_piece(wkt, part);
    while (ok && wkt_accept(wkt, TEXT(","))) {
        ok = read_compound_piece(wkt, part);
    }
    return ok && check_at_list_end(wkt);
}

// Reads a line or a ring as one part of the wall, or as none if it is empty.
static bool read_curve(WktParser *wkt, WktCurve curve, PartKind kind) {
    if (curve == CURVE_TAGGED && !read_curve_type(wkt, true, &curve)) {
        return false;
    }
    if (wkt_accept(wkt, TEXT("EMPTY"))) {
        return true;
    }
    OpenPart part = {kind, 0};
    bool ok = curve == CURVE_COMPOUND ? read_compound(wkt, &part) : read_points(wkt, curve, &part);
    if (ok && part.points > 0) {
        ok =
            wall_end_listed_part(wkt->s, wkt->wall, part.points, wkt->at, wkt->context, wkt->error);
    }
    return ok && expect_list_end(wkt);
}

// Geometries

enum { MAX_DEPTH = 64 };

// The points of a MULTIPOINT may go without their brackets.
static bool read_point(WktParser *wkt, bool needs_brackets) {
    const bool has_brackets = wkt_accept(wkt, TEXT("("));
    if (needs_brackets && !has_brackets) {
        return wkt_expected(wkt, "'('");
    }
    const ScratchMark mark = scratch_mark(wkt->s);
    ExactVec position = {0};
    const bool ok = wkt_read_position(wkt, &position) &&
                    wall_add_point(wkt->s, wkt->wall, position, wkt->error);
    scratch_rewind(wkt->s, mark);
    return ok && (!has_brackets || wkt_expect(wkt, TEXT(")"), "')'"));
}

static bool read_polygon(WktParser *wkt, WktCurve rings) {
    const size_t parts_before = wkt->wall->part_count;
    bool ok = wkt_expect_open(wkt) && read_curve(wkt, rings, PART_SHELL);
    while (ok && wkt_accept(wkt, TEXT(","))) {
        if (wkt->wall->part_count == parts_before) {
            return error_set(wkt->error,
                             "the outer ring is empty, so it can have no holes; give its points");
        }
        ok = read_curve(wkt, rings, PART_HOLE);
    }
    return ok && expect_list_end(wkt);
}

// A member of a MULTISURFACE names its type, or else is a plain polygon.
static bool read_surface(WktParser *wkt) {
    const char *token = wkt_peek(wkt).data;
    WktType type = {{GEOMETRY_POLYGON, false}, CURVE_STRAIGHT};
    wkt_accept_type(wkt, &type);
    if (type.geometry.kind != GEOMETRY_POLYGON || type.geometry.is_multiple) {
        wkt->at = token;
        return wkt_expected(wkt, "'(', POLYGON or CURVEPOLYGON");
    }
    return wkt_accept(wkt, TEXT("EMPTY")) || read_polygon(wkt, type.curve);
}

static bool read_geometry(WktParser *wkt);

// Reads the body of a single geometry of this type, or one member of a multiple one.
static bool read_member(WktParser *wkt, WktType type) {
    const GeometryType geometry = type.geometry;
    if (geometry.kind == GEOMETRY_COLLECTION) {
        return read_geometry(wkt);
    }
    if (wkt_accept(wkt, TEXT("EMPTY"))) {
        return true;
    }
    if (geometry.kind == GEOMETRY_POINT) {
        return read_point(wkt, !geometry.is_multiple);
    }
    if (geometry.kind == GEOMETRY_LINE) {
        return read_curve(wkt, type.curve, PART_PATH);
    }
    const bool is_multisurface = geometry.is_multiple && type.curve == CURVE_TAGGED;
    return is_multisurface ? read_surface(wkt) : read_polygon(wkt, type.curve);
}

static bool read_geometry(WktParser *wkt) {
    WktType type;
    if (wkt->depth == MAX_DEPTH) {
        return error_set(wkt->error, "collections are nested more than 64 deep; flatten them");
    }
    const char *start = wkt_peek(wkt).data;
    wkt->is_measured &= wkt->depth > 0; // a member may leave the tag to its collection
    if (!wkt_accept_type(wkt, &type)) {
        return wkt_expected(
            wkt, "POINT, LINESTRING, POLYGON, a MULTI of those, CIRCULARSTRING, COMPOUNDCURVE, "
                 "CURVEPOLYGON, MULTICURVE, MULTISURFACE or GEOMETRYCOLLECTION");
    }
    if (!crs_merge(&wkt->context->traits.crs, wkt->srid, wkt->error)) {
        wkt->at = start;
        return false;
    }
    wkt->ordinates = 0;
    if (!type.geometry.is_multiple) {
        return read_member(wkt, type);
    }
    if (wkt_accept(wkt, TEXT("EMPTY"))) {
        return true;
    }
    wkt->depth++;
    bool ok = wkt_expect_open(wkt) && read_member(wkt, type);
    while (ok && wkt_accept(wkt, TEXT(","))) {
        ok = read_member(wkt, type);
    }
    wkt->depth--;
    return ok && expect_list_end(wkt);
}

bool wkt_read(Scratch *s, Wall *wall, Text text, GeometryContext *context, Error *error) {
    WktParser wkt = {.s = s,
                     .wall = wall,
                     .context = context,
                     .at = text.data,
                     .end = text_end(text),
                     .error = error};
    while (wkt_peek(&wkt).length > 0) {
        if (wkt_accept(&wkt, TEXT(";")) || wkt_accept(&wkt, TEXT(","))) {
            continue;
        }
        const FeatureStart feature = wall_begin_feature(wall);
        if (!read_geometry(&wkt)) {
            context->error_at = wkt.at;
            return false;
        }
        wall_end_feature(wall, feature);
    }
    context->traits.has_z = wkt.z.length > 0;
    return true;
}

// Telling WKT from a table

// Whether an opening bracket is followed by another, or by two numbers.
static bool is_at_coordinates(WktParser wkt) {
    const Text next = wkt_next(&wkt);
    return text_equal(next, TEXT("(")) || (number_starts(next) && number_starts(wkt_peek(&wkt)));
}

bool wkt_starts(Text start) {
    WktParser wkt = {.at = start.data, .end = text_end(start)};
    WktType type;
    if (wkt_accept_type(&wkt, &type)) {
        return wkt_has_type(start); // a header may start with a column called "point"
    }
    // A type that is unknown or misspelt is better reported as bad WKT than as a bad row.
    const Text word = wkt_next(&wkt);
    return word.length > 0 && is_letter(word.data[0]) && wkt_accept(&wkt, TEXT("(")) &&
           is_at_coordinates(wkt);
}

bool wkt_surely_starts(Text start) {
    WktParser wkt = {.at = start.data, .end = text_end(start)};
    WktType type;
    if (!wkt_accept_type(&wkt, &type) || !wkt_accept(&wkt, TEXT("("))) {
        return false;
    }
    if (wkt_peek(&wkt).length == 0 || type.geometry.kind == GEOMETRY_COLLECTION ||
        is_at_coordinates(wkt)) {
        return true;
    }
    WktType member;
    return type.curve != CURVE_STRAIGHT && wkt_accept_type(&wkt, &member);
}
