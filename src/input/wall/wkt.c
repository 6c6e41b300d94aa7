#include "input/wall/wkt.h"

#include "core/number/parse.h"
#include "input/wall/wkt_curve.h"

enum { MAX_DEPTH = 64 };

// The points of a MULTIPOINT may go without their brackets.
static bool read_point(Wkt *wkt, bool needs_brackets) {
    const ScratchMark mark = scratch_mark(wkt->s);
    const bool bracketed = wkt_take(wkt, TEXT("("));
    Vec position = {0};
    const bool ok = (bracketed || !needs_brackets || wkt_open_list(wkt)) &&
                    wkt_read_position(wkt, &position) &&
                    wall_add_point(wkt->s, wkt->wall, position, wkt->error) &&
                    (!bracketed || wkt_take(wkt, TEXT(")")) || wkt_expected(wkt, "')'"));
    scratch_rewind(wkt->s, mark);
    return ok;
}

static bool read_polygon(Wkt *wkt, WktCurve rings) {
    const size_t parts_before = wkt->wall->part_count;
    bool ok = wkt_open_list(wkt) && wkt_read_curve(wkt, rings, PART_SHELL);
    while (ok && wkt_take(wkt, TEXT(","))) {
        ok = wkt->wall->part_count > parts_before
                 ? wkt_read_curve(wkt, rings, PART_HOLE)
                 : error_set(wkt->error,
                             "the outer ring is empty, so it can have no holes; give its points");
    }
    return ok && wkt_close_list(wkt);
}

// A member of a MULTISURFACE names its type, or else is a plain polygon.
static bool read_surface(Wkt *wkt) {
    const char *place = wkt_peek(wkt).data;
    WktType type = {{GEOMETRY_POLYGON, false}, CURVE_STRAIGHT};
    if (wkt_take_type(wkt, &type) &&
        (type.geometry.kind != GEOMETRY_POLYGON || type.geometry.is_multiple)) {
        wkt->at = place;
        return wkt_expected(wkt, "'(', POLYGON or CURVEPOLYGON");
    }
    return wkt_take(wkt, TEXT("EMPTY")) || read_polygon(wkt, type.curve);
}

static bool read_geometry(Wkt *wkt);

static bool read_member(Wkt *wkt, WktType type) {
    const GeometryType geometry = type.geometry;
    if (geometry.kind == GEOMETRY_COLLECTION) {
        return read_geometry(wkt);
    }
    if (wkt_take(wkt, TEXT("EMPTY"))) {
        return true;
    }
    if (geometry.kind == GEOMETRY_POINT) {
        return read_point(wkt, !geometry.is_multiple);
    }
    if (geometry.kind == GEOMETRY_LINE) {
        return wkt_read_curve(wkt, type.curve, PART_PATH);
    }
    return geometry.is_multiple && type.curve == CURVE_TAGGED ? read_surface(wkt)
                                                              : read_polygon(wkt, type.curve);
}

static bool read_geometry(Wkt *wkt) {
    WktType type;
    if (wkt->depth == MAX_DEPTH) {
        return error_set(wkt->error, "collections are nested more than 64 deep; flatten them");
    }
    if (!wkt_take_type(wkt, &type)) {
        return wkt_expected(
            wkt, "POINT, LINESTRING, POLYGON, a MULTI of those, CIRCULARSTRING, COMPOUNDCURVE, "
                 "CURVEPOLYGON, MULTICURVE, MULTISURFACE or GEOMETRYCOLLECTION");
    }
    wkt->ordinates = 0;
    if (!type.geometry.is_multiple) {
        return read_member(wkt, type);
    }
    if (wkt_take(wkt, TEXT("EMPTY"))) {
        return true;
    }
    wkt->depth++;
    bool ok = wkt_open_list(wkt) && read_member(wkt, type);
    while (ok && wkt_take(wkt, TEXT(","))) {
        ok = read_member(wkt, type);
    }
    wkt->depth--;
    return ok && wkt_close_list(wkt);
}

// A header may well start with a column called "point", so the bracket has to be there too.
bool wkt_starts(Text start) {
    Wkt wkt = {.at = start.data, .end = text_end(start)};
    WktType type;
    if (wkt_take_type(&wkt, &type)) {
        return wkt_has_type(start);
    }
    // A kind that is unknown or misspelt is better reported here than as a bad row.
    const Text word = wkt_peek(&wkt);
    wkt.at += word.length;
    if (word.length == 0 || !is_letter(word.data[0]) || !wkt_take(&wkt, TEXT("("))) {
        return false;
    }
    const Text next = wkt_peek(&wkt);
    wkt.at += next.length;
    return text_equal(next, TEXT("(")) || (number_starts(next) && number_starts(wkt_peek(&wkt)));
}

bool wkt_surely_starts(Text start) {
    Wkt wkt = {.at = start.data, .end = text_end(start)};
    WktType type;
    if (!wkt_take_type(&wkt, &type) || !wkt_take(&wkt, TEXT("("))) {
        return false;
    }
    Wkt ahead = wkt;
    WktType member;
    const bool has_tag = type.curve != CURVE_STRAIGHT && wkt_take_type(&ahead, &member);
    const Text next = wkt_peek(&wkt);
    wkt.at += next.length;
    return next.length == 0 || text_equal(next, TEXT("(")) ||
           type.geometry.kind == GEOMETRY_COLLECTION || has_tag ||
           (number_starts(next) && number_starts(wkt_peek(&wkt)));
}

bool wkt_read(Scratch *s, Wall *wall, Text text, Reading *reading, Error *error) {
    Wkt wkt = {.s = s,
               .wall = wall,
               .on_earth = reading->on_earth,
               .at = text.data,
               .end = text_end(text),
               .error = error};
    while (wkt_peek(&wkt).length > 0) {
        if (!wkt_take(&wkt, TEXT(";")) && !wkt_take(&wkt, TEXT(",")) && !read_geometry(&wkt)) {
            reading->place = wkt.at;
            return false;
        }
    }
    reading->crs = wkt.crs;
    return true;
}
