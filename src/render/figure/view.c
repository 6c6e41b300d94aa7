#include "render/figure/view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/number/print.h"

static const double margin = 1.18;        // room for labels around the bounds
static const double finest_share = 1e-12; // of a coordinate; doubles cannot place much less
static const double finest_size = 1e-300;

static Point extent_of(const View *view) {
    return (Point){view->columns * CELL_WIDTH, view->rows * CELL_HEIGHT};
}

static View fit_window(const Figure *figure, int columns, int rows) {
    const Point size = point_sub(figure->window.high, figure->window.low);
    View view = {columns, rows, point_between(figure->window.low, figure->window.high, 0.5),
                 .y_down = figure->y_down};
    view.dot = fmax(size.x / extent_of(&view).x, size.y / extent_of(&view).y);
    view.columns = (int)fmin(fmax(ceil(size.x / view.dot / CELL_WIDTH), 1), columns);
    view.rows = (int)fmin(fmax(ceil(size.y / view.dot / CELL_HEIGHT), 1), rows);
    view.frame = bounds_around(view_place(&view, figure->window.low),
                               view_place(&view, figure->window.high));
    return view;
}

View view_fit(const Figure *figure, int columns, int least_rows, int most_rows) {
    if (figure->has_window) {
        return fit_window(figure, columns, most_rows);
    }
    const Bounds *bounds = &figure->bounds;
    View view = {columns, most_rows, point_between(bounds->low, bounds->high, 0.5),
                 .y_down = figure->y_down};
    const double reach = fmax(fabs(view.centre.x), fabs(view.centre.y));
    const double least = figure_size(figure) > 0 ? fmax(reach * finest_share, finest_size)
                                                 : fmax(reach * finest_share, 2);
    const double width = margin * fmax(bounds->high.x - bounds->low.x, least);
    const double height = margin * fmax(bounds->high.y - bounds->low.y, least);
    view.dot = fmax(width / extent_of(&view).x, height / extent_of(&view).y);
    view.rows = (int)fmin(fmax(ceil(height / view.dot / CELL_HEIGHT) + 2, least_rows), most_rows);
    view.frame.high = extent_of(&view);
    return view;
}

Point view_place(const View *view, Point in_scene) {
    const Point extent = extent_of(view);
    const double up = (in_scene.y - view->centre.y) / view->dot;
    return (Point){extent.x / 2 + (in_scene.x - view->centre.x) / view->dot,
                   extent.y / 2 + (view->y_down ? up : -up)};
}

Point view_scene(const View *view, Point place) {
    const Point extent = extent_of(view);
    const double down = place.y - extent.y / 2;
    return point_along(view->centre, (Point){place.x - extent.x / 2, view->y_down ? down : -down},
                       view->dot);
}

// Narrows a range of shares of the stroke to those that lie from `low` to `high` on one axis.
static bool narrow(double from, double to, double low, double high, double *first, double *last) {
    if (from == to) {
        return from >= low && from <= high;
    }
    const double at_low = (from - low) / (from - to);
    const double at_high = (from - high) / (from - to);
    *first = fmax(*first, fmin(at_low, at_high));
    *last = fmin(*last, fmax(at_low, at_high));
    return *first <= *last;
}

// A stroke may be far longer than the view, so the end is put back on the frame that it crosses.
static Point cut_at(const View *view, Point from, Point to, double share, Point toward) {
    const Bounds *frame = &view->frame;
    const Point at = point_between(from, to, share);
    const bool is_level = fabs(to.x - from.x) > fabs(to.y - from.y);
    const double longest = 1e9; // dots
    if (point_extent(toward) < longest) {
        return at;
    }
    return is_level ? (Point){toward.x < 0 ? frame->low.x : frame->high.x, at.y}
                    : (Point){at.x, toward.y < 0 ? frame->low.y : frame->high.y};
}

bool view_clip(const View *view, Point *from, Point *to) {
    const Point start = *from;
    double first = 0;
    double last = 1;
    if (!narrow(start.x, to->x, view->frame.low.x, view->frame.high.x, &first, &last) ||
        !narrow(start.y, to->y, view->frame.low.y, view->frame.high.y, &first, &last)) {
        return false;
    }
    *from = cut_at(view, start, *to, first, start);
    *to = point_extent(*to) < point_extent(start) ? cut_at(view, *to, start, 1 - last, *to)
                                                  : cut_at(view, start, *to, last, *to);
    return true;
}

bool view_clip_endless(const View *view, ItemKind kind, const Point points[2], Point *from,
                       Point *to) {
    const Point anchor = view_place(view, points[0]);
    const Point direction = {points[1].x, view->y_down ? points[1].y : -points[1].y};
    const double far = fabs(anchor.x) + fabs(anchor.y) + extent_of(view).x + extent_of(view).y;
    *from = point_along(anchor, direction, kind == ITEM_LINE ? -far : 0);
    *to = point_along(anchor, direction, far);
    return view_clip(view, from, to);
}

// By way of text, so that it is the double nearest to the decimal and prints short.
static double decimal(double integer, int exponent) {
    char text[64];
    snprintf(text, sizeof text, "%.0fe%d", integer, exponent);
    return strtod(text, NULL);
}

// Ticks at the multiples of digit * 10^exponent, between the values at the two ends of an axis.
static Ruler ruler_of(const View *view, double start, double end, int digit, int exponent) {
    const double step = decimal(digit, exponent);
    const double first = ceil(fmin(start, end) / step);
    Ruler ruler = {.count = 0};
    for (; ruler.count < MOST_TICKS; ruler.count++) {
        const double value = decimal((first + (double)ruler.count) * digit, exponent);
        if (value >= fmax(start, end)) {
            break;
        }
        Tick *tick = &ruler.ticks[ruler.count];
        tick->place = fabs(value - start) / view->dot;
        const int length = snprintf(tick->text, sizeof tick->text, "%.31s", PRINTED(value));
        ruler.longest = length > ruler.longest ? length : ruler.longest;
    }
    return ruler;
}

Rulers view_rulers(const View *view) {
    static const int digits[] = {1, 2, 5};
    const Point extent = extent_of(view);
    const Point start = view_scene(view, (Point){0, 0});
    const Point end = view_scene(view, extent);
    const double closest = fmax(3 * CELL_HEIGHT, fmax(extent.x, extent.y) / 14);
    const int lowest = (int)floor(log10(closest * view->dot));
    for (int i = 0;; i++) {
        const int exponent = lowest + i / 3;
        const double spacing = decimal(digits[i % 3], exponent) / view->dot;
        const Ruler x = ruler_of(view, start.x, end.x, digits[i % 3], exponent);
        if (spacing >= fmax(closest, (x.longest + 2) * CELL_WIDTH)) {
            return (Rulers){x, ruler_of(view, start.y, end.y, digits[i % 3], exponent)};
        }
    }
}
