#include "input/geometry/crs.h"

#include "base/console.h"

Crs crs_of_srid(Text number) {
    return text_is_one_of(number, "4326 4979") ? CRS_DEGREES
           : text_is_one_of(number, "0 -1")    ? CRS_UNSAID
                                               : CRS_OTHER;
}

// The code ends a name such as urn:ogc:def:crs:EPSG::4326, or is a number of its own.
Crs crs_of_member(Text value) {
    Text word = {value.data, 0};
    for (size_t i = 0; i <= value.length; i++) {
        if (i < value.length && (is_letter(value.data[i]) || is_digit(value.data[i]))) {
            word.length++;
        } else if (text_is_one_of(word, "CRS84 CRS84h") || crs_of_srid(word) == CRS_DEGREES) {
            return CRS_DEGREES;
        } else {
            word = (Text){value.data + i + (i < value.length), 0};
        }
    }
    return text_equal(value, TEXT("null")) ? CRS_UNSAID : CRS_OTHER;
}

bool crs_check(Crs crs, bool on_earth, Error *error) {
    return !on_earth || crs != CRS_OTHER ||
           error_set(error, "its SRID or crs is not 4326, the degrees on WGS84 that --earth takes; "
                            "leave --earth out, or convert it, as with ogr2ogr -t_srs EPSG:4326");
}

void crs_warn(Crs crs, bool on_earth, const char *name) {
    if (crs == CRS_DEGREES && !on_earth && console_is_first(NOTE_DEGREES)) {
        console_note("%s: warning: longitude and latitude are taken as flat x and y, so results "
                     "are in planar degrees; distance and contact give metres with --earth",
                     name);
    }
}
