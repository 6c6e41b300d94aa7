#include "input/geometry/geometry_type.h"

#include "base/array.h"

bool geometry_type_parse(Text name, GeometryType *type) {
    static const struct {
        const char *names;
        GeometryType type;
    } types[] = {
        {"Point", {GEOMETRY_POINT, false}},
        {"MultiPoint", {GEOMETRY_POINT, true}},
        {"LineString LinearRing", {GEOMETRY_LINE, false}},
        {"MultiLineString", {GEOMETRY_LINE, true}},
        {"Polygon Triangle", {GEOMETRY_POLYGON, false}},
        {"MultiPolygon", {GEOMETRY_POLYGON, true}},
        {"GeometryCollection", {GEOMETRY_COLLECTION, true}},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_is_one_of(name, types[i].names)) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}
