#include "render/figure/figure.h"

#include "base/memory.h"
#include "core/number/print.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_LABEL_BYTES = 40 };

static const double max_coordinate = 1e300; // so that margins and differences do not overflow

// The item that is being built, or NULL once memory has run out.
static FigureItem *latest_item(Figure *figure) {
    assert(figure->item_count > 0 || figure->out_of_memory);
    return figure->out_of_memory ? NULL : &figure->items[figure->item_count - 1];
}

static bool is_in_range(Vec2d p) {
    return fabs(p.x) <= max_coordinate && fabs(p.y) <= max_coordinate; // false for NaN
}

void figure_include(Figure *figure, Bounds area) {
    figure->bounds = figure->has_bounds ? bounds_union(figure->bounds, area) : area;
    figure->has_bounds = true;
    figure->out_of_range |= !is_in_range(area.low) || !is_in_range(area.high);
}

static void extend_bounds(Figure *figure, Vec2d p) {
    figure_include(figure, (Bounds){p, p});
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->bounds = bounds_union(item->bounds, (Bounds){p, p});
    }
}

static void store_point(Figure *figure, Vec2d point, double arc_angle) {
    FigureItem *item = latest_item(figure);
    size_t angle_count = figure->point_count;
    if (item == NULL ||
        !ARRAY_PUSH(figure->arc_angles, angle_count, figure->arc_angle_capacity, arc_angle) ||
        !ARRAY_PUSH(figure->points, figure->point_count, figure->point_capacity, point)) {
        figure->out_of_memory = true;
        return;
    }
    item->count++;
}

static void store_text(Figure *figure, Text text) {
    const size_t start = figure->texts.length;
    while (text.length > 0 && figure->texts.length - start < MAX_LABEL_BYTES &&
           !figure->texts.failed) {
        char bytes[ESCAPE_MAX_BYTES];
        const size_t length = escape_next(&text, bytes);
        buffer_add(&figure->texts, (Text){bytes, length});
    }
    buffer_add_string(&figure->texts, text.length > 0 ? "..." : "");
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->text_start = start;
        item->text_length = figure->texts.length - start;
    }
}

void figure_begin_item(Figure *figure, ItemKind kind, Colour colour) {
    const FigureItem item = {kind, colour, figure->point_count,
                             .bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    figure->out_of_memory |=
        !ARRAY_PUSH(figure->items, figure->item_count, figure->item_capacity, item);
}

void figure_line_to(Figure *figure, Vec2d point) {
    store_point(figure, point, 0);
    extend_bounds(figure, point);
}

// A chord that spans the angle t has length 2 r sin(t / 2), and leaves the tangent at its start by
// t / 2. So the chord to the point is the whole chord, scaled by the ratio of those sines and
// rotated by the difference of those half angles. This needs no centre, which is far away when the
// arc is nearly straight.
Vec2d point_on_arc(Vec2d from, Vec2d to, double angle, double fraction) {
    const Vec2d chord = vec2d_sub(to, from);
    const double scale = angle != 0 ? sin(fraction * angle / 2) / sin(angle / 2) : fraction;
    const double rotation = (fraction - 1) * angle / 2;
    return vec2d_mul_add(vec2d_mul_add(from, chord, scale * cos(rotation)), vec2d_perp(chord),
                         scale * sin(rotation));
}

// The arc is stored as two halves. SVG finds an arc's centre from its ends and its radius, and that
// is ill-conditioned near half a circle.
void figure_arc_to(Figure *figure, Vec2d point, double angle) {
    enum { SAMPLES = 16 };
    const Vec2d from = figure->out_of_memory ? point : figure->points[figure->point_count - 1];
    store_point(figure, point_on_arc(from, point, angle, 0.5), angle / 2);
    store_point(figure, point, angle / 2);
    for (int i = 1; i <= SAMPLES; i++) {
        extend_bounds(figure, point_on_arc(from, point, angle, (double)i / SAMPLES));
    }
}

void figure_add_item(Figure *figure, ItemKind kind, Colour colour, Vec2d at) {
    figure_begin_item(figure, kind, colour);
    figure_line_to(figure, at);
}

void figure_add_segment(Figure *figure, ItemKind kind, Colour colour, Vec2d from, Vec2d to) {
    figure_add_item(figure, kind, colour, from);
    figure_line_to(figure, to);
}

void figure_add_line(Figure *figure, ItemKind kind, Colour colour, Vec2d from,
                     Vec2d unit_direction) {
    assert(kind == ITEM_LINE || kind == ITEM_RAY);
    figure_begin_item(figure, kind, colour);
    store_point(figure, from, 0);
    store_point(figure, unit_direction, 0);
    figure->out_of_range |= !is_in_range(from);
}

void figure_add_circle(Figure *figure, Colour colour, Vec2d centre, double radius) {
    if (radius <= 0) {
        return;
    }
    figure_add_item(figure, ITEM_CIRCLE, colour, centre);
    extend_bounds(figure, vec2d_mul_add(centre, (Vec2d){1, 1}, radius));
    extend_bounds(figure, vec2d_mul_add(centre, (Vec2d){1, 1}, -radius));
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->radius = radius;
    }
}

void figure_add_label(Figure *figure, Colour colour, Vec2d near, Text text) {
    figure_add_item(figure, ITEM_LABEL, colour, near);
    store_text(figure, text);
}

void figure_add_part_label(Figure *figure, Text text) {
    if (text.length > 0) {
        figure_begin_item(figure, ITEM_PART_LABEL, COLOUR_WALL);
        store_text(figure, text);
    }
}

void figure_add_legend(Figure *figure, Colour colour, const char *meaning) {
    figure_begin_item(figure, ITEM_LEGEND, colour);
    store_text(figure, text_of(meaning));
}

double figure_size(const Figure *figure) {
    return bounds_size(figure->has_window ? figure->window : figure->bounds);
}

void figure_focus(Figure *figure, Bounds action) {
    const double max_ratio = 8; // of the scene's size to the action's
    const double size = bounds_size(action);
    figure_include(figure, action);
    if (size > 0 && figure_size(figure) > max_ratio * size) {
        figure->bounds = bounds_inflate(action, size / 2);
    }
}

bool figure_check(const Figure *figure, Error *error) {
    if (figure->out_of_memory || figure->texts.failed || figure->caption.failed) {
        return error_no_memory(error);
    }
    if (figure->out_of_range) {
        return error_set(error,
                         "the scene reaches beyond 1e300, too far to draw; rescale the inputs");
    }
    return true;
}

void figure_free(Figure *figure) {
    free(figure->items);
    free(figure->points);
    free(figure->arc_angles);
    buffer_free(&figure->texts);
    buffer_free(&figure->caption);
    *figure = (Figure){0};
}

ShortNumber short_number(double value) {
    ShortNumber text;
    const double order = fabs(value) >= 1000 && fabs(value) < 1e15 ? floor(log10(fabs(value))) : 2;
    snprintf(text.string, sizeof text.string, "%.*e", (int)order + 2, value);
    const double rounded = strtod(text.string, NULL);
    if (isfinite(rounded)) {
        snprintf(text.string, sizeof text.string, "%.31s", PRINTED(rounded));
    }
    return text;
}
