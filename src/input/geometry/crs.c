#include "input/geometry/crs.h"

#include "base/console.h"
#include "input/text/cells.h"

#include <stdio.h>

enum { CRS_NAD27 = 4267, CRS_NAD83 = 4269, CRS_WEB_MERCATOR = 3857 };

// Returns the code that a system is compared by.
static Crs canonical(Crs crs) {
    switch (crs) {
    case CRS_LIKELY_DEGREES:
    case CRS_NAD83: // these datums are within about 2 m of WGS84
    case 4258:      // ETRS89
    case 4283:      // GDA94
    case 7844:      // GDA2020
    case 4979:      // WGS84 with heights
        return CRS_DEGREES;
    case 3785: // earlier codes, from EPSG, OpenLayers and Esri
    case 900913:
    case 102100:
    case 102113:
        return CRS_WEB_MERCATOR;
    default:
        return crs;
    }
}

static bool is_degrees(Crs crs) {
    return canonical(crs) == CRS_DEGREES;
}

// Reading a declaration

// PostGIS writes 0 or -1 for "unknown".
Crs crs_of_srid(Text number) {
    int64_t code = 0;
    if (text_equal(number, TEXT("-1"))) {
        return CRS_UNSPECIFIED;
    }
    return text_to_count(number, &code) && code <= INT32_MAX ? (Crs)code : CRS_UNKNOWN;
}

// Removes and returns the next run of letters and digits, which is empty at the end.
static Text take_word(Text *text) {
    while (text->length > 0 && !is_letter(text->data[0]) && !is_digit(text->data[0])) {
        *text = text_skip(*text, 1);
    }
    Text word = {text->data, 0};
    while (word.length < text->length &&
           (is_letter(word.data[word.length]) || is_digit(word.data[word.length]))) {
        word.length++;
    }
    *text = text_skip(*text, word.length);
    return word;
}

// Returns the code of a system that the OGC names, or CRS_UNKNOWN.
static Crs crs_of_ogc_name(Text word) {
    if (text_is_one_of(word, "CRS84 CRS84h")) {
        return CRS_DEGREES;
    }
    if (text_is_one_of(word, "CRS83")) {
        return CRS_NAD83;
    }
    return text_is_one_of(word, "CRS27") ? CRS_NAD27 : CRS_UNKNOWN;
}

// The code may end a name such as urn:ogc:def:crs:EPSG:6.6:4326, or be a number of its own, so the
// value is read as words. Shorter numbers are versions, and with no authority a number may be a
// year. A compound name has its horizontal system first, but a definition in WKT, which has
// brackets, gives its own code after those of its parts.
Crs crs_of_member(Text value) {
    enum { MIN_CODE = 1024 };
    if (text_equal(value, TEXT("null"))) {
        return CRS_UNSPECIFIED;
    }
    Crs crs = CRS_UNKNOWN;
    bool has_authority = false;
    bool wants_code = true;
    for (Text rest = value, word; (word = take_word(&rest)).length > 0;) {
        if (crs_of_ogc_name(word) != CRS_UNKNOWN) {
            return crs_of_ogc_name(word);
        }
        if (text_is_one_of(word, "EPSG ESRI SRID")) {
            wants_code |= !has_authority || text_contains(value, '[');
            has_authority = true;
        } else if (wants_code && crs_of_srid(word) >= MIN_CODE) {
            crs = crs_of_srid(word);
            wants_code = false;
        }
    }
    return has_authority || is_degrees(crs) || crs == crs_of_srid(value) ? crs : CRS_UNKNOWN;
}

// Few features have a crs, and a search for its key costs far less than parsing them again.
static bool mentions_crs(Text text) {
    for (const char *at; (at = memchr(text.data, 'c', text.length)) != NULL;) {
        text = text_between(at + 1, text_end(text));
        if (text_starts_with(text, TEXT("rs\""))) {
            return true;
        }
    }
    return false;
}

Crs crs_of_object(Text object) {
    const Text member = mentions_crs(object) ? feature_member(object, TEXT("crs")) : TEXT("");
    return member.length > 0 ? crs_of_member(member) : CRS_UNSPECIFIED;
}

// Comparing systems

static int precedence(Crs crs) {
    if (crs == CRS_UNSPECIFIED || crs == CRS_LIKELY_DEGREES) {
        return crs == CRS_LIKELY_DEGREES;
    }
    return is_degrees(crs) ? 2 : 3 + crs_has_code(crs);
}

Crs crs_join(Crs a, Crs b) {
    return precedence(b) > precedence(a) ? b : a;
}

static bool differ(Crs a, Crs b) {
    return crs_has_code(a) && crs_has_code(b) && canonical(a) != canonical(b);
}

// Ends a message with the way to convert coordinates. Returns false.
static bool advise_conversion(Crs target, Error *error) {
    return error_append(error,
                        "convert it, as with ogr2ogr -t_srs EPSG:%d (for EWKT, see "
                        "man carom-examples)",
                        (int)canonical(target));
}

bool crs_merge(Crs *crs, Crs other, Error *error) {
    if (differ(*crs, other)) {
        error_set(error, "its SRID or crs is %d, but an earlier one is %d; ", (int)other,
                  (int)*crs);
        return advise_conversion(*crs, error);
    }
    *crs = crs_join(*crs, other);
    return true;
}

bool crs_agree(FirstCrs *first, Crs crs, const char *name, Error *error) {
    if (differ(first->crs, crs)) {
        error_set(error, "its SRID or crs is %d, but the first, in %s, is %d; ", (int)crs,
                  first->source.string, (int)first->crs);
        return advise_conversion(first->crs, error);
    }
    if (crs_has_code(crs) && !crs_has_code(first->crs)) {
        first->crs = crs;
        snprintf(first->source.string, sizeof first->source.string, "%s", name);
    }
    return true;
}

bool crs_check(Crs crs, bool on_earth, Error *error) {
    if (!on_earth || crs == CRS_UNSPECIFIED || is_degrees(crs)) {
        return true;
    }
    error_set(error, "its SRID or crs");
    if (crs_has_code(crs)) {
        error_append(error, ", %d,", (int)crs);
    }
    error_append(error, " is not 4326, the degrees on WGS84 that --earth takes; leave --earth "
                        "out, or ");
    return advise_conversion(CRS_DEGREES, error);
}

void crs_warn(Crs crs, bool on_earth, const char *name) {
    if (on_earth) {
        return;
    }
    if (is_degrees(crs) && console_is_first(NOTE_DEGREES)) {
        console_note("%s: warning: longitude and latitude are taken as flat x and y, so results "
                     "are in planar degrees; distance and contact give metres with --earth",
                     name);
    }
    if (canonical(crs) == CRS_WEB_MERCATOR && console_is_first(NOTE_MERCATOR)) {
        console_note(
            "%s: lengths in EPSG 3857 (Web Mercator) are not metres on the ground, and are twice "
            "too large at latitude 60; for metres, convert to 4326 and use --earth",
            name);
    }
}
