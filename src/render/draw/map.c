#include "render/draw/map.h"

#include <assert.h>

Vec2d map_wrap(const Figure *figure, Vec2d point) {
    if (figure->is_map) {
        point.x -= 360 * rint((point.x - figure->central_meridian) / 360);
    }
    return point;
}

// Goes the short way round. A ring that the side of the map cuts in two is no longer filled.
static void map_line_to(Figure *figure, GeoPosition position) {
    FigureItem *item = &figure->items[figure->item_count - 1];
    Vec2d to = map_wrap(figure, geo_degrees(&position));
    const Vec2d from = item->count > 0 ? figure->points[figure->point_count - 1] : to;
    to.x = from.x + remainder(to.x - from.x, 360);
    const double east = to.x - figure->central_meridian;
    if (fabs(east) > 180 + 1e-9) { // rounding must not cut an edge that runs along the side
        const double side = copysign(180, east);
        const Vec2d cut = vec2d_lerp(to, from, (east - side) / (to.x - from.x));
        const ItemKind kind = item->kind;
        item->kind = kind == ITEM_DIRECTED_PATH ? kind : ITEM_PATH;
        figure_line_to(figure, cut);
        figure_add_item(figure, kind == ITEM_ARROW ? kind : item->kind, item->colour,
                        (Vec2d){cut.x - 2 * side, cut.y});
        to.x -= 2 * side;
    }
    figure_line_to(figure, to);
}

static GeoPosition position_along(const GeoSegment *segment, double fraction) {
    if (segment->is_planar) {
        const PlanarEdge edge = geo_segment_planar_edge(segment);
        return planar_edge_point(&edge, fraction);
    }
    if (geo_segment_is_circle(segment)) {
        const Vec2d heading = {cos(2 * M_PI * fraction), sin(2 * M_PI * fraction)};
        return geodesic_direct(&segment->a, heading, segment->radius).at;
    }
    if (segment->extent != EXTENT_SEGMENT) {
        const double turn = segment->extent == EXTENT_LINE ? 2 * fraction - 1 : fraction;
        const Geodesic line = geodesic_from(&segment->a, segment->path.depart);
        return geodesic_point(&line, geodesic_arc(&line, turn * M_PI)).at;
    }
    const double metres = fraction * segment->path.length;
    return metres > 0 ? geodesic_direct(&segment->a, segment->path.depart, metres).at : segment->a;
}

// A geodesic bends on the map as it crosses meridians, so it takes a step for every few of those.
// The samples at the ends are just inside them, since a pole has no longitude of its own, and a
// point on the side of the map is on both sides.
void map_follow(Figure *figure, const GeoSegment *segment) {
    const double inset = 1e-12;
    assert(figure->is_map);
    int steps = 1 + (int)fabs(remainder(segment->b.lon - segment->a.lon, 360) / 2);
    if (segment->is_planar) {
        steps = 1 + (int)(fabs(segment->b_lon - segment->a_lon) / 90);
    } else if (geo_segment_is_circle(segment)) {
        steps = 60;
    } else if (segment->extent != EXTENT_SEGMENT) {
        steps = 2000; // the picture may show only a short stretch
    }
    for (int i = 0; i <= steps && !figure->out_of_memory; i++) {
        const double fraction = fmin(fmax((double)i / steps, inset), 1 - inset);
        map_line_to(figure, position_along(segment, fraction));
    }
}

Vec2d map_follow_link(Figure *figure, Vec2d from, Vec2d to, double fraction) {
    GeoSegment link = {geo_position_at(from), geo_position_at(to), .extent = EXTENT_SEGMENT};
    link.path = geodesic_inverse(&link.a, &link.b);
    map_follow(figure, &link);
    const GeoPosition at = position_along(&link, fraction);
    return map_wrap(figure, geo_degrees(&at));
}

void map_draw_circle(Figure *figure, Colour colour, Vec2d centre, double metres) {
    if (metres > 0) {
        figure_begin_item(figure, ITEM_SHELL, colour);
        map_follow(figure, &(GeoSegment){geo_position_at(centre), .radius = metres});
    }
}
