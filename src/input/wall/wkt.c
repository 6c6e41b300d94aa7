#include "input/wall/wkt.h"

#include "core/number/parse.h"
#include "input/wall/wall_part.h"

enum { MAX_DEPTH = 64, MAX_ORDINATES = 4 };

typedef struct {
    Scratch *s;
    Wall *wall;
    const char *at, *end;
    int depth;
    size_t ordinates; // in each point of this geometry, once that is known
    Error *error;
} Wkt;

static bool is_delimiter(char c) {
    return is_space(c) || c == ',' || c == '(' || c == ')' || c == ';';
}

// The next word, number or mark, without taking it.
static Text peek(Wkt *wkt) {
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

static bool take(Wkt *wkt, Text wanted) {
    const bool found = text_equal_folded(peek(wkt), wanted);
    wkt->at += found ? wanted.length : 0;
    return found;
}

static bool expected(Wkt *wkt, const char *what) {
    const Text found = peek(wkt);
    return found.length > 0
               ? error_set(wkt->error, "expected %s, but found '%s'", what, SHOWN(found))
               : error_set(wkt->error, "expected %s, but the text ends; is it cut short?", what);
}

static bool open_list(Wkt *wkt) {
    return take(wkt, TEXT("(")) || expected(wkt, "'('");
}

static bool close_list(Wkt *wkt) {
    return take(wkt, TEXT(")")) || expected(wkt, "',' or ')'");
}

static bool read_position(Wkt *wkt, Vec *position) {
    size_t count = 0;
    for (Text word; (word = peek(wkt)).length > 0 && !is_delimiter(word.data[0]); count++) {
        if (count == (wkt->ordinates > 0 ? wkt->ordinates : MAX_ORDINATES)) {
            return expected(wkt, "',' between points");
        }
        Exact ignored;
        const NumberStatus status = number_parse(wkt->s, word,
                                                 count == 0   ? &position->x
                                                 : count == 1 ? &position->y
                                                              : &ignored);
        if (status != NUMBER_OK && (count < 2 || !text_is_one_of(word, "nan"))) {
            return number_complain(status, word, wkt->error);
        }
        wkt->at += word.length;
    }
    if (count < 2 || count < wkt->ordinates) {
        return expected(wkt, count < 2 ? "a number (a point is written x y, with a space)"
                                       : "as many numbers as the other points have");
    }
    wkt->ordinates = count;
    return true;
}

static bool read_list(Wkt *wkt, PartKind kind) {
    const ScratchMark mark = scratch_mark(wkt->s);
    if (!open_list(wkt) || !wall_begin_part(wkt->wall, kind, wkt->error)) {
        return false;
    }
    size_t points = 0;
    do {
        Vec position = {0};
        if (!read_position(wkt, &position) ||
            !wall_add_vertex(wkt->s, wkt->wall, position, wkt->error)) {
            return false;
        }
        scratch_rewind(wkt->s, mark);
        points++;
    } while (take(wkt, TEXT(",")));
    if (!text_equal(peek(wkt), TEXT(")"))) {
        return close_list(wkt);
    }
    return wall_end_listed_part(wkt->s, wkt->wall, points, wkt->error) && close_list(wkt);
}

// The points of a MULTIPOINT may go without their brackets.
static bool read_point(Wkt *wkt, bool needs_brackets) {
    const ScratchMark mark = scratch_mark(wkt->s);
    const bool bracketed = take(wkt, TEXT("("));
    Vec position = {0};
    const bool ok = (bracketed || !needs_brackets || open_list(wkt)) &&
                    read_position(wkt, &position) &&
                    wall_add_point(wkt->s, wkt->wall, position, wkt->error) &&
                    (!bracketed || take(wkt, TEXT(")")) || expected(wkt, "')'"));
    scratch_rewind(wkt->s, mark);
    return ok;
}

static bool read_polygon(Wkt *wkt) {
    bool ok = open_list(wkt) && read_list(wkt, PART_SHELL);
    while (ok && take(wkt, TEXT(","))) {
        ok = take(wkt, TEXT("EMPTY")) || read_list(wkt, PART_HOLE);
    }
    return ok && close_list(wkt);
}

static bool read_geometry(Wkt *wkt);

static bool read_member(Wkt *wkt, GeometryType type) {
    if (type.kind == GEOMETRY_COLLECTION) {
        return read_geometry(wkt);
    }
    if (take(wkt, TEXT("EMPTY"))) {
        return true;
    }
    if (type.kind == GEOMETRY_POINT) {
        return read_point(wkt, !type.is_multiple);
    }
    return type.kind == GEOMETRY_LINE ? read_list(wkt, PART_PATH) : read_polygon(wkt);
}

// Takes a name such as POINT, POINT Z or POINTZM, after any SRID=4326; of PostGIS.
static bool take_type(Wkt *wkt, GeometryType *type) {
    static const char *const suffixes[] = {"", "ZM", "Z", "M"};
    Text word = peek(wkt);
    if (word.length > 5 && text_equal_folded((Text){word.data, 5}, TEXT("SRID="))) {
        wkt->at += word.length;
        take(wkt, TEXT(";"));
        word = peek(wkt);
    }
    for (size_t i = 0; i < sizeof suffixes / sizeof suffixes[0]; i++) {
        const Text suffix = text_of(suffixes[i]);
        const Text name = {word.data, word.length - suffix.length};
        if (word.length > suffix.length &&
            text_equal_folded(text_skip(word, name.length), suffix) &&
            geometry_type_parse(name, type)) {
            wkt->at += word.length;
            wkt->at += text_is_one_of(peek(wkt), "Z M ZM") ? peek(wkt).length : 0;
            return true;
        }
    }
    return false;
}

static bool read_geometry(Wkt *wkt) {
    GeometryType type;
    if (wkt->depth == MAX_DEPTH) {
        return error_set(wkt->error, "collections are nested more than 64 deep; flatten them");
    }
    if (!take_type(wkt, &type)) {
        return expected(wkt, "POINT, LINESTRING, POLYGON, a MULTI of those, or GEOMETRYCOLLECTION");
    }
    wkt->ordinates = 0;
    if (!type.is_multiple) {
        return read_member(wkt, type);
    }
    if (take(wkt, TEXT("EMPTY"))) {
        return true;
    }
    wkt->depth++;
    bool ok = open_list(wkt) && read_member(wkt, type);
    while (ok && take(wkt, TEXT(","))) {
        ok = read_member(wkt, type);
    }
    wkt->depth--;
    return ok && close_list(wkt);
}

// A header may well start with a column called "point", so the bracket has to be there too.
bool wkt_starts(Text start) {
    Wkt wkt = {.at = start.data, .end = text_end(start)};
    GeometryType type;
    if (take_type(&wkt, &type)) {
        return take(&wkt, TEXT("(")) || take(&wkt, TEXT("EMPTY"));
    }
    // A kind that is unknown or misspelt is better reported here than as a bad row.
    const Text word = peek(&wkt);
    wkt.at += word.length;
    if (word.length == 0 || !is_letter(word.data[0]) || !take(&wkt, TEXT("("))) {
        return false;
    }
    const Text next = peek(&wkt);
    wkt.at += next.length;
    return text_equal(next, TEXT("(")) || (number_starts(next) && number_starts(peek(&wkt)));
}

bool wkt_surely_starts(Text start) {
    Wkt wkt = {.at = start.data, .end = text_end(start)};
    GeometryType type;
    if (!take_type(&wkt, &type) || !take(&wkt, TEXT("("))) {
        return false;
    }
    const Text next = peek(&wkt);
    wkt.at += next.length;
    return next.length == 0 || text_equal(next, TEXT("(")) || type.kind == GEOMETRY_COLLECTION ||
           (number_starts(next) && number_starts(peek(&wkt)));
}

bool wkt_read(Scratch *s, Wall *wall, Text text, const char **place, Error *error) {
    Wkt wkt = {.s = s, .wall = wall, .at = text.data, .end = text_end(text), .error = error};
    while (peek(&wkt).length > 0) {
        if (!take(&wkt, TEXT(";")) && !take(&wkt, TEXT(",")) && !read_geometry(&wkt)) {
            *place = wkt.at;
            return false;
        }
    }
    return true;
}
