#include "input/geometry/point_text.h"

#include "input/geometry/geojson_tokens.h"
#include "input/geometry/wkt_tokens.h"

enum { SHORTEST_HEX_WKB = 42 }; // a point

bool geometry_starts(Text text) {
    return geometry_is_json(text) || wkt_has_type(text);
}

bool geometry_is_hex_wkb(Text text) {
    text = text_starts_with(text, TEXT("\\x")) ? text_skip(text, 2) : text;
    for (size_t i = 0; i < text.length; i++) {
        if (!text_contains(TEXT("0123456789abcdef"), to_lower(text.data[i]))) {
            return false;
        }
    }
    if (text.length < SHORTEST_HEX_WKB || text.data[0] != '0') {
        return false;
    }
    // A byte for the order, then a type in four: it is not zero, but its third lowest byte is.
    const bool is_little = text.data[1] == '1';
    return (is_little || text.data[1] == '0') &&
           !text_starts_with(text_skip(text, 2), TEXT("00000000")) &&
           text_starts_with(text_skip(text, is_little ? 6 : 4), TEXT("00"));
}

static bool is_point(GeometryType type) {
    return type.kind == GEOMETRY_POINT && !type.is_multiple;
}

static PointStatus refuse_type(Text name, Error *error) {
    error_set(error, "'%s' is not a point; a row needs one, and other geometries are for --wall",
              SHOWN(name));
    return POINT_BAD;
}

static PointStatus read_wkt(Scratch *s, Text text, Vec *point, Crs *crs, Error *error) {
    Wkt wkt = {.s = s, .at = text.data, .end = text_end(text), .error = error};
    WktType type;
    if (!wkt_take_type(&wkt, &type)) {
        if (geometry_is_hex_wkb(text)) {
            error_set(error, WKB_REFUSAL);
        } else {
            wkt_expected(&wkt, "a point such as POINT(3 4)");
        }
        return POINT_BAD;
    }
    *crs = wkt.crs;
    if (!is_point(type.geometry)) {
        return refuse_type(text_trim(text_between(text.data, wkt.at)), error);
    }
    const bool is_empty = wkt_take(&wkt, TEXT("EMPTY"));
    const bool ok = (is_empty || (wkt_open_list(&wkt) && wkt_read_position(&wkt, point) &&
                                  (wkt_take(&wkt, TEXT(")")) || wkt_expected(&wkt, "')'")))) &&
                    (wkt_peek(&wkt).length == 0 || wkt_expected(&wkt, "nothing after the point"));
    return !ok ? POINT_BAD : is_empty ? POINT_EMPTY : POINT_READ;
}

static PointStatus read_geojson(Scratch *s, Text text, Vec *point, Crs *crs, Error *error) {
    Json json = json_over(text);
    Text name = TEXT("");
    Text coordinates = TEXT("");
    JsonValue value;
    json_enter(&json, '{');
    for (Text key; json_next_member(&json, &key) && json_value(&json, &value);) {
        name = text_equal(key, TEXT("type")) ? value.text : name;
        coordinates = text_equal(key, TEXT("coordinates")) ? value.text : coordinates;
        *crs = text_equal(key, TEXT("crs")) ? crs_of_member(value.text) : *crs;
    }
    GeometryType type;
    if (!geojson_is_well_formed(&json, error)) {
        return POINT_BAD;
    }
    if (!geometry_type_parse(name, &type) || !is_point(type)) {
        return refuse_type(name.length > 0 ? name : text, error);
    }
    json = json_over(coordinates);
    if (geojson_is_empty(json)) {
        return POINT_EMPTY;
    }
    if (!geojson_read_position(s, &json, point, error)) {
        return POINT_BAD;
    }
    *crs = *crs == CRS_UNSAID && geojson_fits_degrees(s, *point) ? CRS_DEGREES : *crs;
    return POINT_READ;
}

PointStatus point_text_read(Scratch *s, Text text, Vec *point, Crs *crs, Error *error) {
    *crs = CRS_UNSAID;
    return (geometry_is_json(text) ? read_geojson : read_wkt)(s, text, point, crs, error);
}
