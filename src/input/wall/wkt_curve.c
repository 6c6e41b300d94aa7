#include "input/wall/wkt_curve.h"

// The part that is being read. It is begun at its first point.
typedef struct {
    PartKind kind;
    size_t points; // an arc can enclose an area alone, so it counts for the three sides of a ring
} Chain;

// A later member starts at the vertex that is already there.
static bool read_start(Wkt *wkt, Chain *chain) {
    const char *place = wkt_peek(wkt).data;
    Wall *wall = wkt->wall;
    Vec start = {0};
    if (!wkt_read_position(wkt, &start)) {
        return false;
    }
    if (chain->points == 0) {
        chain->points = 1;
        return wall_begin_part(wall, chain->kind, wkt->error) &&
               wall_add_vertex(wkt->s, wall, start, wkt->error);
    }
    if (vec_equal(wkt->s, start, wall->vertices[wall->vertex_count - 1].at)) {
        return true;
    }
    wkt->at = place;
    return error_set(
        wkt->error,
        "the compound curve has a gap; start each piece at the point where the one before it ends");
}

static bool read_edge(Wkt *wkt, WktCurve curve, Chain *chain) {
    Vec next = {0};
    Vec end = {0};
    chain->points += curve == CURVE_ARCS ? 3 : 1;
    if (!wkt_read_position(wkt, &next)) {
        return false;
    }
    if (curve != CURVE_ARCS) {
        return wall_add_vertex(wkt->s, wkt->wall, next, wkt->error);
    }
    if (wkt->on_earth) {
        return error_set(wkt->error, "--earth takes no arcs; give points along it, as from "
                                     "ST_CurveToLine, or a whole circle with --circle");
    }
    if (text_equal(wkt_peek(wkt), TEXT(")"))) {
        return error_set(wkt->error, "a CIRCULARSTRING has an even count of points; give a start, "
                                     "and then a middle and an end for each arc");
    }
    return (wkt_take(wkt, TEXT(",")) || wkt_expected(wkt, "',' and the end of the arc")) &&
           wkt_read_position(wkt, &end) && wall_add_arc(wkt->s, wkt->wall, next, end, wkt->error);
}

// The lists stop short of their closing bracket, which is the place to blame for a bad ring.
static bool is_at_close(Wkt *wkt) {
    return text_equal(wkt_peek(wkt), TEXT(")")) || wkt_close_list(wkt);
}

static bool read_points(Wkt *wkt, WktCurve curve, Chain *chain) {
    const ScratchMark mark = scratch_mark(wkt->s);
    bool ok = wkt_open_list(wkt) && read_start(wkt, chain);
    const size_t at_start = chain->points;
    while (ok && wkt_take(wkt, TEXT(","))) {
        ok = read_edge(wkt, curve, chain);
        scratch_rewind(wkt->s, mark);
    }
    return ok && is_at_close(wkt) &&
           (chain->points > at_start ||
            error_set(wkt->error,
                      curve == CURVE_ARCS
                          ? "an arc needs three points: a start, a middle and an end"
                      : chain->kind == PART_PATH || at_start > 1
                          ? "a line needs at least two points"
                          : "a ring needs at least three points, and then its first again"));
}

static bool read_tag(Wkt *wkt, bool allows_compound, WktCurve *curve) {
    const char *place = wkt_peek(wkt).data;
    WktType type = {{GEOMETRY_LINE, false}, CURVE_STRAIGHT};
    if (wkt_take_type(wkt, &type) &&
        (type.geometry.kind != GEOMETRY_LINE || type.geometry.is_multiple ||
         (type.curve == CURVE_COMPOUND && !allows_compound))) {
        wkt->at = place;
        return wkt_expected(wkt, allows_compound ? "'(', CIRCULARSTRING or COMPOUNDCURVE"
                                                 : "'(' or CIRCULARSTRING");
    }
    *curve = type.curve;
    return true;
}

static bool read_pieces(Wkt *wkt, Chain *chain) {
    bool ok = wkt_open_list(wkt);
    do {
        WktCurve curve = CURVE_STRAIGHT;
        ok = ok && read_tag(wkt, false, &curve) &&
             (wkt_take(wkt, TEXT("EMPTY")) ||
              (read_points(wkt, curve, chain) && wkt_close_list(wkt)));
    } while (ok && wkt_take(wkt, TEXT(",")));
    return ok && is_at_close(wkt);
}

bool wkt_read_curve(Wkt *wkt, WktCurve curve, PartKind kind) {
    Chain chain = {kind, 0};
    if (curve == CURVE_TAGGED && !read_tag(wkt, true, &curve)) {
        return false;
    }
    if (wkt_take(wkt, TEXT("EMPTY"))) {
        return true;
    }
    return (curve == CURVE_COMPOUND ? read_pieces(wkt, &chain) : read_points(wkt, curve, &chain)) &&
           (chain.points == 0 ||
            wall_end_listed_part(wkt->s, wkt->wall, chain.points, wkt->error)) &&
           wkt_close_list(wkt);
}
