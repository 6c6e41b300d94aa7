#include "render/draw/draw_marks.h"

#include <stdio.h>

// Shares of the figure's size.
static const double corner_share = 0.035, name_share = 0.05, normal_share = 0.33, arc_share = 0.13;

// In radians: a smaller one cannot be seen, or has no room within it for its label.
static const double least_angle = 0.02, roomy_angle = 0.7;

static Point direction_of(Point v) {
    const double length = hypot(v.x, v.y);
    return (Point){v.x / length, v.y / length};
}

void draw_right_angle(Figure *figure, Point foot, Point top) {
    const Point way = point_sub(top, foot);
    const double height = hypot(way.x, way.y);
    if (height > corner_share * figure_size(figure)) {
        const Point up =
            point_scale(direction_of(way), lesser(corner_share * figure_size(figure), height / 2));
        const Point aside = point_add(foot, point_left(up));
        figure_join(figure, ITEM_PATH, INK_MEASURE, aside, point_add(aside, up));
        figure_add(figure, point_add(foot, up));
    }
}

void draw_end_name(Figure *figure, Ink ink, Point end, Point other, const char *name) {
    const Point way = point_sub(end, other);
    const double beyond = name_share * figure_size(figure);
    figure_label(figure, ink,
                 point_extent(way) > 0 ? point_along(end, direction_of(way), beyond) : end,
                 text_of(name));
}

static void draw_normal(Figure *figure, Point from, Point normal) {
    const Point tip = point_along(from, normal, normal_share * figure_size(figure));
    figure_join(figure, ITEM_ARROW, INK_GUIDE, from, tip);
    figure_label(figure, INK_GUIDE, tip, TEXT("N"));
}

// From the half of the normal's line that the way is nearer to.
static void draw_angle(Figure *figure, Ink ink, Point at, Point normal, Point way, double radius) {
    if (point_extent(way) == 0) {
        return;
    }
    const Point end = direction_of(way);
    const Point start = point_scale(normal, point_dot(normal, end) < 0 ? -1 : 1);
    const double angle = atan2(point_cross(start, end), point_dot(start, end));
    if (fabs(angle) > least_angle) {
        char text[32];
        snprintf(text, sizeof text, "%.3g°", fabs(angle) * 180 / M_PI);
        figure_mark(figure, ITEM_PATH, ink, point_along(at, start, radius));
        figure_add_arc(figure, point_along(at, end, radius), angle);
        const Point outside = point_along(end, point_left(end), copysign(0.5, angle));
        const Point way_to_label = fabs(angle) > roomy_angle ? point_add(start, end) : outside;
        figure_label(figure, ink, point_along(at, direction_of(way_to_label), 1.4 * radius),
                     text_of(text));
    }
}

void draw_angles(Figure *figure, Point at, Point normal, Point in, Point out) {
    const double radius = arc_share * figure_size(figure);
    draw_normal(figure, at, normal);
    draw_angle(figure, INK_BEFORE, at, normal, point_scale(in, -1), radius);
    draw_angle(figure, INK_AFTER, at, normal, out, 1.15 * radius);
}
