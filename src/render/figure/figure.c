#include "render/figure/figure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "core/number/print.h"

enum { MOST_LABEL_BYTES = 40 };

static const double farthest = 1e300; // leaves room for margins and differences

// NULL once memory has run out.
static Item *latest(Figure *figure) {
    return figure->out_of_memory ? NULL : &figure->items[figure->item_count - 1];
}

static void bring_into_view(Figure *figure, Point p) {
    const Bounds old = figure->has_bounds ? figure->bounds : (Bounds){p, p};
    figure->bounds = (Bounds){{fmin(old.low.x, p.x), fmin(old.low.y, p.y)},
                              {fmax(old.high.x, p.x), fmax(old.high.y, p.y)}};
    figure->has_bounds = true;
    figure->out_of_range |= !(fabs(p.x) <= farthest && fabs(p.y) <= farthest);
}

static void store_point(Figure *figure, Point point, double bend) {
    Item *item = latest(figure);
    size_t bend_count = figure->point_count;
    if (item == NULL || !ARRAY_PUSH(figure->bends, bend_count, figure->bend_capacity, bend) ||
        !ARRAY_PUSH(figure->points, figure->point_count, figure->point_capacity, point)) {
        figure->out_of_memory = true;
        return;
    }
    item->count++;
}

static void store_text(Figure *figure, Text text) {
    const size_t start = figure->texts.length;
    while (text.length > 0 && figure->texts.length - start < MOST_LABEL_BYTES &&
           !figure->texts.failed) {
        char bytes[ESCAPE_MAX_BYTES];
        const size_t length = escape_next(&text, bytes);
        buffer_add(&figure->texts, (Text){bytes, length});
    }
    buffer_add_string(&figure->texts, text.length > 0 ? "..." : "");
    Item *item = latest(figure);
    if (item != NULL) {
        item->text_start = start;
        item->text_length = figure->texts.length - start;
    }
}

void figure_begin(Figure *figure, ItemKind kind, Ink ink) {
    const Item item = {.kind = kind, .ink = ink, .first = figure->point_count};
    figure->out_of_memory |=
        !ARRAY_PUSH(figure->items, figure->item_count, figure->item_capacity, item);
}

void figure_add(Figure *figure, Point point) {
    store_point(figure, point, 0);
    bring_into_view(figure, point);
}

Point point_on_arc(Point from, Point to, double angle, double share) {
    const Point chord = {to.x - from.x, to.y - from.y};
    const double size = angle != 0 ? sin(share * angle / 2) / sin(angle / 2) : share;
    const double turn = (share - 1) * angle / 2;
    return point_along(point_along(from, chord, size * cos(turn)), (Point){-chord.y, chord.x},
                       size * sin(turn));
}

// It is kept as two halves, since the ends of a half circle barely tell where its middle is.
void figure_add_arc(Figure *figure, Point point, double angle) {
    enum { SAMPLES = 16 };
    const Point from = figure->out_of_memory ? point : figure->points[figure->point_count - 1];
    store_point(figure, point_on_arc(from, point, angle, 0.5), angle / 2);
    store_point(figure, point, angle / 2);
    for (int i = 1; i <= SAMPLES; i++) {
        bring_into_view(figure, point_on_arc(from, point, angle, (double)i / SAMPLES));
    }
}

void figure_mark(Figure *figure, ItemKind kind, Ink ink, Point at) {
    figure_begin(figure, kind, ink);
    figure_add(figure, at);
}

void figure_join(Figure *figure, ItemKind kind, Ink ink, Point from, Point to) {
    figure_mark(figure, kind, ink, from);
    figure_add(figure, to);
}

void figure_endless(Figure *figure, ItemKind kind, Ink ink, Point from, Point unit_direction) {
    figure_mark(figure, kind, ink, from);
    store_point(figure, unit_direction, 0);
}

void figure_circle(Figure *figure, Ink ink, Point centre, double radius) {
    if (radius <= 0) {
        return;
    }
    figure_mark(figure, ITEM_CIRCLE, ink, centre);
    bring_into_view(figure, point_along(centre, (Point){1, 1}, radius));
    bring_into_view(figure, point_along(centre, (Point){1, 1}, -radius));
    Item *item = latest(figure);
    if (item != NULL) {
        item->radius = radius;
    }
}

void figure_label(Figure *figure, Ink ink, Point near, Text text) {
    figure_mark(figure, ITEM_LABEL, ink, near);
    store_text(figure, text);
}

void figure_key(Figure *figure, Ink ink, const char *meaning) {
    figure_begin(figure, ITEM_KEY, ink);
    store_text(figure, text_of(meaning));
}

double figure_size(const Figure *figure) {
    const Bounds *bounds = figure->has_window ? &figure->window : &figure->bounds;
    return fmax(bounds->high.x - bounds->low.x, bounds->high.y - bounds->low.y);
}

bool figure_check(const Figure *figure, Error *error) {
    if (figure->out_of_memory || figure->texts.failed || figure->caption.failed) {
        return error_no_memory(error);
    }
    return !figure->out_of_range ||
           error_set(error, "the scene reaches beyond 1e300, too far to draw; rescale the inputs");
}

void figure_free(Figure *figure) {
    free(figure->items);
    free(figure->points);
    free(figure->bends);
    buffer_free(&figure->texts);
    buffer_free(&figure->caption);
    *figure = (Figure){0};
}

Brief brief(double value) {
    Brief text;
    const double order = fabs(value) >= 1000 && fabs(value) < 1e15 ? floor(log10(fabs(value))) : 2;
    snprintf(text.string, sizeof text.string, "%.*e", (int)order + 2, value);
    const double rounded = strtod(text.string, NULL);
    if (isfinite(rounded)) {
        snprintf(text.string, sizeof text.string, "%.31s", PRINTED(rounded));
    }
    return text;
}
