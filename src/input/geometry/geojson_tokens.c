#include "input/geometry/geojson_tokens.h"

#include "core/number/parse.h"
#include "core/number/round.h"

bool geojson_is_well_formed(const Json *json, Error *error) {
    return json->problem == NULL || error_set(error, "not valid GeoJSON: %s", json->problem);
}

bool geojson_is_empty(Json json) {
    size_t depth = 0;
    for (char c; (c = json_peek(&json)) == '[' || (depth > 0 && (c == ']' || c == ','));
         json.at++) {
        depth += c == '[';
        if (c == ']' && --depth == 0) {
            return true;
        }
    }
    return false;
}

bool geojson_read_position(Scratch *s, Json *json, Vec *position, Error *error) {
    size_t count = 0;
    json_enter(json, '[');
    for (JsonValue value; json_next_element(json) && json_value(json, &value); count++) {
        const NumberStatus status =
            count < 2 ? number_parse(s, value.text, count == 0 ? &position->x : &position->y)
                      : NUMBER_OK;
        if (status != NUMBER_OK) {
            json->at = value.text.data;
            return value.kind == JSON_NESTED
                       ? error_set(error, "the coordinates are nested too deeply for this type")
                       : number_complain(status, value.text, error);
        }
    }
    return geojson_is_well_formed(json, error) &&
           (count >= 2 || error_set(error, "a position needs an x and a y"));
}

bool geojson_fits_degrees(Scratch *s, Vec position) {
    // Real files overshoot the date line by a rounding error.
    return fabs(exact_to_double(s, position.x)) < 181 && fabs(exact_to_double(s, position.y)) <= 90;
}
