#include "input/geometry/wkt_tokens.h"

#include "base/array.h"
#include "core/number/parse.h"

enum { MAX_ORDINATES = 4 };

static bool is_delimiter(char c) {
    return is_space(c) || c == ',' || c == '(' || c == ')' || c == ';';
}

Text wkt_peek(Wkt *wkt) {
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
    return text_between(wkt->at, stop + (stop == wkt->at && stop < wkt->end));
}

bool wkt_take(Wkt *wkt, Text wanted) {
    const bool found = text_equal_folded(wkt_peek(wkt), wanted);
    wkt->at += found ? wanted.length : 0;
    return found;
}

bool wkt_expected(Wkt *wkt, const char *what) {
    const Text found = wkt_peek(wkt);
    return found.length > 0
               ? error_set(wkt->error, "expected %s, but found '%s'", what, SHOWN(found))
               : error_set(wkt->error, "expected %s, but the text ends; is it cut short?", what);
}

bool wkt_open_list(Wkt *wkt) {
    return wkt_take(wkt, TEXT("(")) || wkt_expected(wkt, "'('");
}

bool wkt_close_list(Wkt *wkt) {
    return wkt_take(wkt, TEXT(")")) || wkt_expected(wkt, "',' or ')'");
}

bool wkt_read_position(Wkt *wkt, Vec *position) {
    size_t count = 0;
    for (Text word; (word = wkt_peek(wkt)).length > 0 && !is_delimiter(word.data[0]); count++) {
        if (count == (wkt->ordinates > 0 ? wkt->ordinates : MAX_ORDINATES)) {
            return wkt_expected(wkt, "',' between points");
        }
        Exact ignored;
        const NumberStatus status = fraction_parse(wkt->s, word,
                                                   count == 0   ? &position->x
                                                   : count == 1 ? &position->y
                                                                : &ignored);
        if (status != NUMBER_OK && (count < 2 || !text_is_one_of(word, "nan"))) {
            return number_complain(status, word, wkt->error);
        }
        wkt->at += word.length;
    }
    if (count < 2 || count < wkt->ordinates) {
        return wkt_expected(wkt, count < 2 ? "a number (a point is written x y, with a space)"
                                           : "as many numbers as the other points have");
    }
    wkt->ordinates = count;
    return true;
}

static bool parse_type(Text name, WktType *type) {
    static const struct {
        const char *name;
        WktType type;
    } curved[] = {
        {"CircularString", {{GEOMETRY_LINE, false}, CURVE_ARCS}},
        {"CompoundCurve", {{GEOMETRY_LINE, false}, CURVE_COMPOUND}},
        {"MultiCurve", {{GEOMETRY_LINE, true}, CURVE_TAGGED}},
        {"CurvePolygon", {{GEOMETRY_POLYGON, false}, CURVE_TAGGED}},
        {"MultiSurface", {{GEOMETRY_POLYGON, true}, CURVE_TAGGED}},
    };
    for (size_t i = 0; i < COUNT_OF(curved); i++) {
        if (text_is_one_of(name, curved[i].name)) {
            *type = curved[i].type;
            return true;
        }
    }
    type->curve = CURVE_STRAIGHT;
    return geometry_type_parse(name, &type->geometry);
}

bool wkt_take_type(Wkt *wkt, WktType *type) {
    static const char *const suffixes[] = {"", "ZM", "Z", "M"};
    Text word = wkt_peek(wkt);
    if (word.length > 5 && text_equal_folded((Text){word.data, 5}, TEXT("SRID="))) {
        wkt->crs = crs_join(wkt->crs, crs_of_srid(text_skip(word, 5)));
        wkt->at += word.length;
        wkt_take(wkt, TEXT(";"));
        word = wkt_peek(wkt);
    }
    for (size_t i = 0; i < sizeof suffixes / sizeof suffixes[0]; i++) {
        const Text suffix = text_of(suffixes[i]);
        const Text name = {word.data, word.length - suffix.length};
        if (word.length > suffix.length &&
            text_equal_folded(text_skip(word, name.length), suffix) && parse_type(name, type)) {
            wkt->at += word.length;
            wkt->at += text_is_one_of(wkt_peek(wkt), "Z M ZM") ? wkt_peek(wkt).length : 0;
            return true;
        }
    }
    return false;
}

bool wkt_has_type(Text text) {
    Wkt wkt = {.at = text.data, .end = text_end(text)};
    WktType type;
    return wkt_take_type(&wkt, &type) &&
           (wkt_take(&wkt, TEXT("(")) || wkt_take(&wkt, TEXT("EMPTY")));
}
