#include "input/geometry/geometry_text.h"

#include "base/console.h"
#include "base/memory.h"
#include "core/build/wall_builder.h"
#include "core/number/parse.h"
#include "core/number/print.h"
#include "core/number/round.h"

#include <assert.h>

void geometry_note_traits(GeometryTraits traits, bool on_earth, const char *name) {
    crs_warn(traits.crs, on_earth, name);
    if (traits.has_z && console_is_first(NOTE_DEPTH)) {
        console_note("%s: Z is not used, so every point is taken to be at the same height; only "
                     "rows can use it, with --3d",
                     name);
    }
}

// Geometry types

// Straight types are common to both formats. The curved ones of SQL/MM are only in WKT.
static bool wkt_type_parse(Text name, WktType *type) {
    static const struct {
        const char *names;
        WktType type;
    } types[] = {
        {"Point", {{GEOMETRY_POINT, false}, CURVE_STRAIGHT}},
        {"MultiPoint", {{GEOMETRY_POINT, true}, CURVE_STRAIGHT}},
        {"LineString LinearRing", {{GEOMETRY_LINE, false}, CURVE_STRAIGHT}},
        {"MultiLineString", {{GEOMETRY_LINE, true}, CURVE_STRAIGHT}},
        {"Polygon Triangle", {{GEOMETRY_POLYGON, false}, CURVE_STRAIGHT}},
        {"MultiPolygon", {{GEOMETRY_POLYGON, true}, CURVE_STRAIGHT}},
        {"GeometryCollection", {{GEOMETRY_COLLECTION, true}, CURVE_STRAIGHT}},
        {"CircularString", {{GEOMETRY_LINE, false}, CURVE_ARCS}},
        {"CompoundCurve", {{GEOMETRY_LINE, false}, CURVE_COMPOUND}},
        {"MultiCurve", {{GEOMETRY_LINE, true}, CURVE_TAGGED}},
        {"CurvePolygon", {{GEOMETRY_POLYGON, false}, CURVE_TAGGED}},
        {"MultiSurface", {{GEOMETRY_POLYGON, true}, CURVE_TAGGED}},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_is_one_of(name, types[i].names)) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}

bool geometry_type_parse(Text name, GeometryType *type) {
    WktType found;
    if (!wkt_type_parse(name, &found) || found.curve != CURVE_STRAIGHT) {
        return false;
    }
    *type = found.geometry;
    return true;
}

// GeoJSON

bool geojson_check_syntax(const Json *json, Error *error) {
    return json->problem == NULL || error_set(error, "not valid GeoJSON: %s", json->problem);
}

bool geojson_is_empty(Json json) {
    for (size_t depth = 0;; json.at++) {
        const char next = json_peek(&json);
        if (next == '[') {
            depth++;
        } else if (depth == 0 || (next != ']' && next != ',')) {
            return false;
        } else if (next == ']' && --depth == 0) {
            return true;
        }
    }
}

bool geojson_read_position(Scratch *s, Json *json, ExactVec *position, Text *z, Error *error) {
    size_t count = 0;
    json_enter(json, '[');
    for (JsonValue value; json_next_element(json) && json_value(json, &value); count++) {
        if (count >= 2) {
            *z = count == 2 ? value.text : *z;
            continue;
        }
        const NumberStatus status =
            number_parse(s, value.text, count == 0 ? &position->x : &position->y);
        if (status != NUMBER_OK) {
            json->at = value.text.data;
            return value.kind == JSON_NESTED
                       ? error_set(error, "the coordinates are nested too deeply for this type")
                       : number_set_error(status, value.text, error);
        }
    }
    return geojson_check_syntax(json, error) &&
           (count >= 2 || error_set(error, "a position needs an x and a y"));
}

bool geojson_fits_degrees(Scratch *s, ExactVec position) {
    // Real files overshoot the antimeridian by a rounding error.
    return fabs(exact_to_double(s, position.x)) < 181 && fabs(exact_to_double(s, position.y)) <= 90;
}

// WKT

enum { MAX_ORDINATES = 4 }; // x, y, Z and M

static bool is_delimiter(char c) {
    return is_space(c) || c == ',' || c == '(' || c == ')' || c == ';';
}

Text wkt_peek(WktParser *wkt) {
    for (bool in_comment = false; wkt->at < wkt->end; wkt->at++) {
        in_comment = *wkt->at == '#' || (in_comment && !is_line_end(*wkt->at));
        if (!in_comment && !is_space(*wkt->at)) {
            break;
        }
    }
    const char *stop = wkt->at;
    while (stop < wkt->end && !is_delimiter(*stop)) {
        stop++;
    }
    const bool is_punctuation = stop == wkt->at && stop < wkt->end;
    return text_between(wkt->at, stop + is_punctuation);
}

Text wkt_next(WktParser *wkt) {
    const Text token = wkt_peek(wkt);
    wkt->at += token.length;
    return token;
}

bool wkt_accept(WktParser *wkt, Text token) {
    const bool found = text_equal_ignore_case(wkt_peek(wkt), token);
    wkt->at += found ? token.length : 0;
    return found;
}

bool wkt_accept_type(WktParser *wkt, WktType *type) {
    static const char *const suffixes[] = {"", "ZM", "Z", "M"};
    const Text srid = TEXT("SRID=");
    Text word = wkt_peek(wkt);
    if (word.length > srid.length && text_equal_ignore_case((Text){word.data, srid.length}, srid)) {
        wkt->srid = crs_of_srid(text_skip(word, srid.length));
        wkt->at += word.length;
        wkt_accept(wkt, TEXT(";"));
        word = wkt_peek(wkt);
    }
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        const Text suffix = text_of(suffixes[i]);
        const Text name = {word.data, word.length - suffix.length};
        if (word.length > suffix.length &&
            text_equal_ignore_case(text_skip(word, name.length), suffix) &&
            wkt_type_parse(name, type)) {
            wkt->at += word.length;
            const Text tag = text_is_one_of(wkt_peek(wkt), "Z M ZM") ? wkt_next(wkt) : suffix;
            if (tag.length > 0) {
                wkt->is_measured = text_equal_ignore_case(tag, TEXT("M"));
            }
            return true;
        }
    }
    return false;
}

bool wkt_expected(WktParser *wkt, const char *what) {
    const Text found = wkt_peek(wkt);
    return found.length > 0
               ? error_set(wkt->error, "expected %s, but found '%s'", what, ESCAPED(found))
               : error_set(wkt->error, "expected %s, but the text ends; is it cut short?", what);
}

bool wkt_read_position(WktParser *wkt, ExactVec *position) {
    const size_t max_count = wkt->ordinates > 0 ? wkt->ordinates : MAX_ORDINATES;
    size_t count = 0;
    for (Text word; (word = wkt_peek(wkt)).length > 0 && !is_delimiter(word.data[0]); count++) {
        if (count == max_count) {
            return wkt_expected(wkt, "',' between points");
        }
        const NumberStatus status =
            count < 2 ? fraction_parse(wkt->s, word, count == 0 ? &position->x : &position->y)
                      : NUMBER_OK;
        if (status != NUMBER_OK) {
            return number_set_error(status, word, wkt->error);
        }
        if (count == 2 && !wkt->is_measured) {
            wkt->z = word;
        }
        wkt->at += word.length;
    }
    if (count < 2) {
        return wkt_expected(wkt, "a number (a point is written x y, with a space)");
    }
    if (count < wkt->ordinates) {
        return wkt_expected(wkt, "as many numbers as the other points have");
    }
    wkt->ordinates = count;
    return true;
}

bool wkt_has_type(Text text) {
    WktParser wkt = {.at = text.data, .end = text_end(text)};
    WktType type;
    return wkt_accept_type(&wkt, &type) &&
           (wkt_accept(&wkt, TEXT("(")) || wkt_accept(&wkt, TEXT("EMPTY")));
}

// A geometry in a cell of a table

bool geometry_starts(Text text) {
    return geometry_is_json(text) || wkt_has_type(text);
}

// WKB starts with a byte for the byte order, 0 or 1, and then a type in four bytes. The type is not
// zero, but its third lowest byte is.
bool geometry_is_hex_wkb(Text text) {
    enum { MIN_DIGITS = 42 }; // those of a point
    text = text_starts_with(text, TEXT("\\x")) ? text_skip(text, 2) : text;
    for (size_t i = 0; i < text.length; i++) {
        if (!text_contains(TEXT("0123456789abcdef"), to_lower(text.data[i]))) {
            return false;
        }
    }
    if (text.length < MIN_DIGITS || text.data[0] != '0') {
        return false;
    }
    const bool is_little_endian = text.data[1] == '1';
    return (is_little_endian || text.data[1] == '0') &&
           !text_starts_with(text_skip(text, 2), TEXT("00000000")) &&
           text_starts_with(text_skip(text, is_little_endian ? 6 : 4), TEXT("00"));
}

static bool is_point(GeometryType type) {
    return type.kind == GEOMETRY_POINT && !type.is_multiple;
}

static PointStatus refuse_type(Text name, Error *error) {
    error_set(error, "'%s' is not a point; a row needs one, and other geometries are for --wall",
              ESCAPED(name));
    return POINT_BAD;
}

static PointStatus read_wkt_point(Scratch *s, Text text, ExactVec *point, Text *z,
                                  GeometryTraits *traits, Error *error) {
    WktParser wkt = {.s = s, .at = text.data, .end = text_end(text), .z = TEXT(""), .error = error};
    WktType type;
    if (!wkt_accept_type(&wkt, &type)) {
        if (geometry_is_hex_wkb(text)) {
            error_set(error, WKB_REFUSAL);
        } else {
            wkt_expected(&wkt, "a point such as POINT(3 4)");
        }
        return POINT_BAD;
    }
    traits->crs = wkt.srid;
    if (!is_point(type.geometry)) {
        return refuse_type(text_trim(text_between(text.data, wkt.at)), error);
    }
    const bool is_empty = wkt_accept(&wkt, TEXT("EMPTY"));
    if (!is_empty && !(wkt_expect_open(&wkt) && wkt_read_position(&wkt, point) &&
                       wkt_expect(&wkt, TEXT(")"), "')'"))) {
        return POINT_BAD;
    }
    if (wkt_peek(&wkt).length > 0) {
        wkt_expected(&wkt, "nothing after the point");
        return POINT_BAD;
    }
    *z = wkt.z;
    return is_empty ? POINT_EMPTY : POINT_READ;
}

static PointStatus read_geojson_point(Scratch *s, Text text, ExactVec *point, Text *z,
                                      GeometryTraits *traits, Error *error) {
    Json json = json_over(text);
    Text name = TEXT("");
    Text coordinates = TEXT("");
    JsonValue value;
    json_enter(&json, '{');
    for (Text key; json_next_member(&json, &key) && json_value(&json, &value);) {
        if (text_equal(key, TEXT("type"))) {
            name = value.text;
        } else if (text_equal(key, TEXT("coordinates"))) {
            coordinates = value.text;
        } else if (text_equal(key, TEXT("crs"))) {
            traits->crs = crs_of_member(value.text);
        }
    }
    if (!geojson_check_syntax(&json, error)) {
        return POINT_BAD;
    }
    GeometryType type;
    if (!geometry_type_parse(name, &type) || !is_point(type)) {
        return refuse_type(name.length > 0 ? name : text, error);
    }
    json = json_over(coordinates);
    if (geojson_is_empty(json)) {
        return POINT_EMPTY;
    }
    if (!geojson_read_position(s, &json, point, z, error)) {
        return POINT_BAD;
    }
    if (traits->crs == CRS_UNSPECIFIED && geojson_fits_degrees(s, *point)) {
        traits->crs = CRS_LIKELY_DEGREES;
    }
    return POINT_READ;
}

PointStatus point_text_read(Scratch *s, Text text, ExactVec *point, Text *z, GeometryTraits *traits,
                            Error *error) {
    *traits = (GeometryTraits){0};
    *z = TEXT("");
    const PointStatus status = geometry_is_json(text)
                                   ? read_geojson_point(s, text, point, z, traits, error)
                                   : read_wkt_point(s, text, point, z, traits, error);
    traits->has_z = z->length > 0;
    return status;
}

// What the readers of walls share

bool wall_add_point(Scratch *s, Wall *wall, ExactVec at, Error *error) {
    return wall_add_part(s, wall, PART_PATH, &at, 1, error);
}

bool wall_check_size(Scratch *s, const char *name, Exact size, Error *error) {
    return exact_sign(size) >= 0 || error_set(error, "the %s %s is negative; give 0 or more", name,
                                              PRINTED(exact_to_double(s, size)));
}

bool wall_end_listed_part(Scratch *s, Wall *wall, size_t points, const char *end,
                          GeometryContext *context, Error *error) {
    assert(wall->part_count > 0);
    const Part *part = &wall->parts[wall->part_count - 1];
    if (!part_is_ring(part)) {
        return points >= 2 ? wall_end_part(s, wall, error)
                           : error_set(error, "a line needs at least two points");
    }
    if (points > 0 && !exact_vec_equal(s, wall->vertices[part->first].at,
                                       wall->vertices[wall->vertex_count - 1].at)) {
        points++; // wall_end_part repeats the first
        if (context->open_ring_at == NULL) {
            context->open_ring_at = end;
        }
    }
    return points >= 4
               ? wall_end_part(s, wall, error)
               : error_set(error,
                           "a ring needs at least three points, followed by the first again");
}

void wall_note_open_ring(const char *place) {
    if (console_is_first(NOTE_OPEN_RING)) {
        console_note("%sthe ring is not closed, so an edge back to its first point is added, as "
                     "for any other such ring",
                     place);
    }
}
