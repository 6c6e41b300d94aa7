// Draws on a figure that is a map of longitude and latitude, where geodesics and circles are
// curves.
#ifndef CAROM_RENDER_DRAW_MAP_H
#define CAROM_RENDER_DRAW_MAP_H

#include "core/earth/geo_segment.h"
#include "render/figure/figure.h"

static inline Vec2d geo_degrees(const GeoPosition *position) {
    return (Vec2d){position->lon, position->lat};
}

// These two also take a figure that is not a map. The first returns a point as the figure shows it,
// and the second what follows a length.
Vec2d map_wrap(const Figure *figure, Vec2d point);

static inline const char *map_unit(const Figure *figure) {
    return figure->is_map ? " m" : "";
}

// Extends the latest item along a segment. A line goes once round the Earth, and a ray half way. A
// path that leaves one side of the map goes on from the other as a new item.
void map_follow(Figure *figure, const GeoSegment *segment);

// The same for the shortest geodesic between two points. Returns the point that is this
// fraction of the way.
Vec2d map_follow_link(Figure *figure, Vec2d from, Vec2d to, double fraction);

// Adds nothing unless the radius is positive.
void map_draw_circle(Figure *figure, Colour colour, Vec2d centre, double metres);

#endif
