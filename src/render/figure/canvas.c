#include "render/figure/canvas.h"

#include "base/memory.h"
#include "core/number/print.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double margin = 1.18;             // a factor on the bounds, to leave space for labels
static const double min_relative_size = 1e-12; // of a coordinate: doubles resolve little less
static const double min_size = 1e-300;

static Vec2d view_size(const View *view) {
    return (Vec2d){view->columns * CELL_WIDTH, view->rows * CELL_HEIGHT};
}

// A view of these bounds, with no scale yet.
static View view_of(const Figure *figure, const Bounds *bounds, int columns, int rows) {
    const double max_latitude = 80; // beyond this a map is stretched no further
    const Vec2d centre = vec2d_lerp(bounds->low, bounds->high, 0.5);
    const double latitude = figure->is_map ? fmin(fabs(centre.y), max_latitude) : 0;
    return (View){columns,        rows,          centre, 0, 1 / cos(latitude * M_PI / 180),
                  figure->y_down, figure->is_map};
}

static View fit_window(const Figure *figure, int columns, int rows) {
    View view = view_of(figure, &figure->window, columns, rows);
    Vec2d size = vec2d_sub(figure->window.high, figure->window.low);
    size.x /= view.stretch;
    view.dot = fmax(size.x / view_size(&view).x, size.y / view_size(&view).y);
    view.columns = (int)fmin(fmax(ceil(size.x / view.dot / CELL_WIDTH), 1), columns);
    view.rows = (int)fmin(fmax(ceil(size.y / view.dot / CELL_HEIGHT), 1), rows);
    view.frame = bounds_around(view_to_screen(&view, figure->window.low),
                               view_to_screen(&view, figure->window.high));
    return view;
}

View view_fit(const Figure *figure, int columns, int min_rows, int max_rows) {
    assert(columns > 0 && min_rows > 0 && max_rows > 0);
    if (figure->has_window) {
        return fit_window(figure, columns, max_rows);
    }
    const Bounds *bounds = &figure->bounds;
    View view = view_of(figure, bounds, columns, max_rows);
    const double magnitude = fmax(fabs(view.centre.x), fabs(view.centre.y));
    // A figure that is a single point is shown 2 units across.
    const double min_side =
        fmax(magnitude * min_relative_size, figure_size(figure) > 0 ? min_size : 2);
    const double width = margin * fmax((bounds->high.x - bounds->low.x) / view.stretch, min_side);
    const double height = margin * fmax(bounds->high.y - bounds->low.y, min_side);
    view.dot = fmax(width / view_size(&view).x, height / view_size(&view).y);
    view.rows = (int)fmin(fmax(ceil(height / view.dot / CELL_HEIGHT) + 2, min_rows), max_rows);
    view.frame.high = view_size(&view);
    return view;
}

Vec2d view_to_screen(const View *view, Vec2d in_scene) {
    const Vec2d extent = view_size(view);
    const double up = (in_scene.y - view->centre.y) / view->dot;
    return (Vec2d){extent.x / 2 + (in_scene.x - view->centre.x) / view->stretch / view->dot,
                   extent.y / 2 + (view->y_down ? up : -up)};
}

Vec2d view_to_scene(const View *view, Vec2d on_screen) {
    const Vec2d extent = view_size(view);
    const double down = on_screen.y - extent.y / 2;
    const double across = (on_screen.x - extent.x / 2) * view->stretch;
    return vec2d_mul_add(view->centre, (Vec2d){across, view->y_down ? down : -down}, view->dot);
}

// One axis of Liang-Barsky clipping. Narrows [*first, *last], a range of the segment's parameter,
// to where it lies between `low` and `high`. Returns false if nothing is left.
static bool clip_axis(double from, double to, double low, double high, double *first,
                      double *last) {
    if (from == to) {
        return from >= low && from <= high;
    }
    const double at_low = (from - low) / (from - to);
    const double at_high = (from - high) / (from - to);
    *first = fmax(*first, fmin(at_low, at_high));
    *last = fmin(*last, fmax(at_low, at_high));
    return *first <= *last;
}

// The point at this fraction of the segment, which replaces `original_end`. If that end is very far
// away, interpolation is too inexact, so the point is snapped to the side of the frame that faces
// it.
static Vec2d clipped_end(const View *view, Vec2d from, Vec2d to, double fraction,
                         Vec2d original_end) {
    const double very_far = 1e9; // dots
    const Bounds *frame = &view->frame;
    Vec2d at = vec2d_lerp(from, to, fraction);
    if (vec2d_max_norm(original_end) < very_far) {
        return at;
    }
    if (fabs(to.x - from.x) > fabs(to.y - from.y)) {
        at.x = original_end.x < 0 ? frame->low.x : frame->high.x;
    } else {
        at.y = original_end.y < 0 ? frame->low.y : frame->high.y;
    }
    return at;
}

bool view_clip(const View *view, Vec2d *from, Vec2d *to) {
    const Vec2d start = *from;
    double first = 0;
    double last = 1;
    if (!clip_axis(start.x, to->x, view->frame.low.x, view->frame.high.x, &first, &last) ||
        !clip_axis(start.y, to->y, view->frame.low.y, view->frame.high.y, &first, &last)) {
        return false;
    }
    *from = clipped_end(view, start, *to, first, start);
    // Interpolating from the end that is nearer to the view is more accurate.
    *to = vec2d_max_norm(*to) < vec2d_max_norm(start) ? clipped_end(view, *to, start, 1 - last, *to)
                                                      : clipped_end(view, start, *to, last, *to);
    return true;
}

bool view_clip_line(const View *view, ItemKind kind, const Vec2d points[2], Vec2d *from,
                    Vec2d *to) {
    assert(kind == ITEM_LINE || kind == ITEM_RAY);
    const Vec2d anchor = view_to_screen(view, points[0]);
    const Vec2d direction = {points[1].x, view->y_down ? points[1].y : -points[1].y};
    const double far = fabs(anchor.x) + fabs(anchor.y) + view_size(view).x + view_size(view).y;
    *from = vec2d_mul_add(anchor, direction, kind == ITEM_LINE ? -far : 0);
    *to = vec2d_mul_add(anchor, direction, far);
    return view_clip(view, from, to);
}

// The double nearest to integer * 10^exponent. Going by way of text rounds only once, so a tick
// prints as 0.3 and not as 0.30000000000000004.
static double decimal_to_double(double integer, int exponent) {
    char text[64];
    snprintf(text, sizeof text, "%.0fe%d", integer, exponent);
    return strtod(text, NULL);
}

// Ticks at the multiples of digit * 10^exponent, between the values at the two ends of an axis.
// A map numbers its longitudes from -180 to 180, and has no ticks beyond the world.
static AxisTicks axis_ticks(const View *view, bool is_x, int digit, int exponent) {
    const Vec2d top_left = view_to_scene(view, (Vec2d){0, 0});
    const Vec2d bottom_right = view_to_scene(view, view_size(view));
    const double start = is_x ? top_left.x : top_left.y;
    const double end = is_x ? bottom_right.x : bottom_right.y;
    const double middle = is_x ? view->centre.x : 0;
    const double reach = view->is_map ? 90.0 * (1 + is_x) : INFINITY;
    const double step = decimal_to_double(digit, exponent);
    const double first = ceil(fmax(fmin(start, end), middle - reach) / step);
    AxisTicks axis = {.count = 0};
    for (; axis.count < MAX_TICKS; axis.count++) {
        double value = decimal_to_double((first + (double)axis.count) * digit, exponent);
        if (value >= fmax(start, end) || value > middle + reach) {
            break;
        }
        Tick *tick = &axis.ticks[axis.count];
        tick->position = fabs(value - start) / view->dot / (is_x ? view->stretch : 1);
        if (view->is_map && fabs(value) > 180) {
            value = round(remainder(value, 360) * 1e12) / 1e12;
        }
        const int length = snprintf(tick->text, sizeof tick->text, "%.31s", PRINTED(value));
        axis.longest = length > axis.longest ? length : axis.longest;
    }
    return axis;
}

// Tries the "nice numbers", 1, 2 and 5 times each power of ten, as steps in increasing order.
ViewTicks view_ticks(const View *view) {
    static const int digits[] = {1, 2, 5};
    const Vec2d extent = view_size(view);
    const double min_spacing = fmax(3 * CELL_HEIGHT, fmax(extent.x, extent.y) / 14);
    const double dot_width = view->dot * view->stretch;
    const int lowest = (int)floor(log10(min_spacing * view->dot));
    AxisTicks y = {.count = 0};
    for (int i = 0;; i++) {
        const int exponent = lowest + i / 3;
        const double spacing = decimal_to_double(digits[i % 3], exponent) / dot_width;
        const AxisTicks x = axis_ticks(view, true, digits[i % 3], exponent);
        const AxisTicks coarser = axis_ticks(view, false, digits[i % 3], exponent);
        if (!view->is_map || i == 0 || coarser.count > 1) { // only latitudes show a map's y scale
            y = coarser;
        }
        if (spacing >= fmax(min_spacing, (x.longest + 2) * CELL_WIDTH)) {
            return (ViewTicks){x, y};
        }
    }
}

enum { FIRST_ARROW_DISTANCE = 14, ARROW_SPACING = 45 }; // dots

PathArrows path_arrows_start(const View *view, const Figure *figure, const FigureItem *path) {
    return (PathArrows){view, figure, path, 1, FIRST_ARROW_DISTANCE};
}

// A segment gets at most one arrowhead, at its middle, so that none sits on a corner. An arc is
// represented by the chord of its middle tenth, which has the direction of the tangent there.
bool path_arrows_next(PathArrows *arrows) {
    const View *view = arrows->view;
    const Vec2d *points = &arrows->figure->points[arrows->item->first];
    while (arrows->next < arrows->item->count) {
        const size_t i = arrows->next++;
        const double angle = arrows->figure->arc_angles[arrows->item->first + i];
        const bool is_arc = angle != 0;
        Vec2d from =
            view_to_screen(view, point_on_arc(points[i - 1], points[i], angle, is_arc ? 0.45 : 0));
        Vec2d to =
            view_to_screen(view, point_on_arc(points[i - 1], points[i], angle, is_arc ? 0.55 : 1));
        if (view_clip(view, &from, &to)) {
            arrows->dots_left -= hypot(to.x - from.x, to.y - from.y) * (is_arc ? 10 : 1);
        }
        if (arrows->dots_left < 0) {
            arrows->dots_left = ARROW_SPACING;
            arrows->from = from;
            arrows->at = vec2d_lerp(from, to, 0.5);
            return true;
        }
    }
    return false;
}

void arrow_barbs(Vec2d from, Vec2d tip, double length, Vec2d barbs[2]) {
    const double heading = atan2(tip.y - from.y, tip.x - from.x);
    for (int i = 0; i < 2; i++) {
        const double angle = heading + (i == 0 ? 0.42 : -0.42);
        barbs[i] = vec2d_mul_add(tip, (Vec2d){cos(angle), sin(angle)}, -length);
    }
}

// Rasterising

char canvas_symbol(Colour colour) {
    static const char symbols[COLOUR_COUNT + 1] = "+.o*<>x.:+*#@=-+*#";
    return symbols[colour];
}

// Sets one dot and returns its cell, or NULL if it is out of view. A cell has one colour and one
// ASCII character. The latest dot decides them, except that a marked cell keeps its own, a guide
// yields to whatever is there, and a space for `ascii` keeps the character that is there.
static CanvasCell *set_dot(Canvas *canvas, Vec2d position, Colour colour, char ascii) {
    static const uint8_t bits[CELL_HEIGHT][CELL_WIDTH] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    if (!bounds_overlap(canvas->view.frame, (Bounds){position, position}) ||
        !(position.x >= 0 && position.x < canvas->view.columns * CELL_WIDTH && position.y >= 0 &&
          position.y < canvas->view.rows * CELL_HEIGHT)) {
        return NULL;
    }
    const int x = (int)position.x;
    const int y = (int)position.y;
    CanvasCell *cell = canvas_cell(canvas, x / CELL_WIDTH, y / CELL_HEIGHT);
    if (!cell->is_marked && (colour != COLOUR_GUIDE || cell->dots == 0)) {
        cell->ascii = (char)(ascii != ' ' || cell->dots == 0 ? ascii : cell->ascii);
        cell->colour = (uint8_t)colour;
    }
    if (canvas->wall_item != 0 && !cell->is_marked && cell->wall_item != canvas->wall_item) {
        cell->wall_item = cell->wall_item == 0 ? canvas->wall_item : SEVERAL_WALL_ITEMS;
    }
    cell->dots |= bits[y % CELL_HEIGHT][x % CELL_WIDTH];
    return cell;
}

static char slope_symbol(double across, double down) {
    if (fabs(down) < 0.5 * fabs(across)) {
        return '-';
    }
    if (fabs(down) > 4 * fabs(across)) {
        return '|';
    }
    return across * down > 0 ? '\\' : '/';
}

// A digital differential analyser (DDA): steps of at most one dot along the longer axis. A guide
// sets every third dot.
static void raster_segment(Canvas *canvas, Vec2d from, Vec2d to, Colour colour) {
    if (!view_clip(&canvas->view, &from, &to)) {
        return;
    }
    const char ascii =
        (char)(colour == COLOUR_GUIDE ? '.' : slope_symbol(to.x - from.x, to.y - from.y));
    const int steps = 1 + (int)fmax(fabs(to.x - from.x), fabs(to.y - from.y));
    const bool is_steep = fabs(to.y - from.y) / CELL_HEIGHT > fabs(to.x - from.x) / CELL_WIDTH;
    for (int i = 0; i <= steps; i += colour == COLOUR_GUIDE ? 3 : 1) {
        const Vec2d at = vec2d_lerp(from, to, (double)i / steps);
        // One character for each row or column that it crosses keeps an ASCII line thin.
        const bool is_central =
            is_steep ? (int)at.y % CELL_HEIGHT == 2 : (int)at.x % CELL_WIDTH == 1;
        set_dot(canvas, at, colour,
                (char)(is_central || steps == 1 || colour == COLOUR_GUIDE ? ascii : ' '));
    }
}

static void raster_circle(Canvas *canvas, Vec2d centre, double radius, Colour colour) {
    const int count = (int)fmin(4 + radius * (colour == COLOUR_GUIDE ? 2 : 8), 4000);
    for (int i = 0; i < count; i++) {
        const double angle = 2 * M_PI * i / count;
        set_dot(canvas, vec2d_mul_add(centre, (Vec2d){cos(angle), sin(angle)}, radius), colour,
                '.');
    }
}

static void raster_dot(Canvas *canvas, Vec2d position, Colour colour) {
    CanvasCell *cell = set_dot(canvas, position, colour, canvas_symbol(colour));
    if (cell != NULL) {
        if (canvas->wall_item != 0) { // a point of the wall takes its cell over from any line
            cell->wall_item = cell->is_marked ? SEVERAL_WALL_ITEMS : canvas->wall_item;
        }
        *cell = (CanvasCell){.dots = cell->dots,
                             .ascii = canvas_symbol(colour),
                             .colour = (uint8_t)colour,
                             .is_marked = true,
                             .wall_item = cell->wall_item};
    }
}

static char head_symbol(Vec2d from, Vec2d tip) {
    const Vec2d direction = vec2d_sub(tip, from);
    const bool is_forward = direction.x + direction.y > 0; // the larger component decides the sign
    if (fabs(direction.x) > fabs(direction.y)) {
        return is_forward ? '>' : '<';
    }
    return is_forward ? 'v' : '^';
}

static void raster_arrowhead(Canvas *canvas, Vec2d from, Vec2d tip, Colour colour) {
    Vec2d barbs[2];
    arrow_barbs(from, tip, 4, barbs);
    raster_segment(canvas, barbs[0], tip, colour);
    raster_segment(canvas, barbs[1], tip, colour);
    set_dot(canvas, tip, colour, head_symbol(from, tip));
}

static void raster_path_arrows(Canvas *canvas, const Figure *figure, const FigureItem *path) {
    for (PathArrows arrows = path_arrows_start(&canvas->view, figure, path);
         path_arrows_next(&arrows);) {
        CanvasCell *cell = set_dot(canvas, arrows.at, path->colour, ' ');
        if (cell != NULL && !cell->is_marked) {
            cell->letter = (uint32_t)head_symbol(arrows.from, arrows.at);
        }
    }
}

// Flattens an arc, given in the scene's coordinates, into segments of about two dots.
static void raster_arc(Canvas *canvas, Vec2d from, Vec2d to, double arc_angle, Colour colour) {
    const View *view = &canvas->view;
    const double dots = hypot(to.x - from.x, to.y - from.y) / view->dot;
    const int count = arc_angle != 0 ? 1 + (int)fmin(dots / 2, 1000) : 1;
    Vec2d last = view_to_screen(view, from);
    for (int i = 1; i <= count; i++) {
        const Vec2d next = view_to_screen(
            view, i < count ? point_on_arc(from, to, arc_angle, (double)i / count) : to);
        raster_segment(canvas, last, next, colour);
        last = next;
    }
}

static void raster_item(Canvas *canvas, const Figure *figure, const FigureItem *item) {
    const Vec2d *points = &figure->points[item->first];
    const View *view = &canvas->view;
    Vec2d from = view_to_screen(view, points[0]);
    Vec2d to;
    switch (item->kind) {
    case ITEM_PATH:
    case ITEM_DIRECTED_PATH:
    case ITEM_ARROW:
    case ITEM_SHELL:
    case ITEM_HOLE:
        for (size_t i = 1; i < item->count; i++) {
            raster_arc(canvas, points[i - 1], points[i], figure->arc_angles[item->first + i],
                       item->colour);
        }
        if (item->kind == ITEM_DIRECTED_PATH) {
            raster_path_arrows(canvas, figure, item);
        } else if (item->kind == ITEM_ARROW) {
            raster_arrowhead(canvas, view_to_screen(view, points[item->count - 2]),
                             view_to_screen(view, points[item->count - 1]), item->colour);
        }
        break;
    case ITEM_LINE:
    case ITEM_RAY:
        if (view_clip_line(view, item->kind, points, &from, &to)) {
            raster_segment(canvas, from, to, item->colour);
        }
        break;
    case ITEM_CIRCLE:
        raster_circle(canvas, from, item->radius / view->dot, item->colour);
        break;
    case ITEM_DOT:
        raster_dot(canvas, from, item->colour);
        break;
    case ITEM_SMALL_DOT:
        set_dot(canvas, from, item->colour, canvas_symbol(item->colour));
        break;
    case ITEM_LABEL:
    case ITEM_PART_LABEL:
    case ITEM_LEGEND:
        break;
    }
}

bool canvas_draw(Canvas *canvas, const View *view, const Figure *figure) {
    const size_t count = (size_t)view->columns * (size_t)view->rows;
    *canvas = (Canvas){*view, memory_resize(NULL, count, sizeof(CanvasCell))};
    if (canvas->cells == NULL) {
        return false;
    }
    memset(canvas->cells, 0, count * sizeof(CanvasCell));
    for (size_t i = 0; i < figure->item_count; i++) {
        const FigureItem *item = &figure->items[i];
        if (item->kind != ITEM_HOLE) { // which is drawn as part of its shell
            canvas->wall_item = item->colour == COLOUR_WALL ? i + 1 : 0;
        }
        if (item->count > 0) {
            raster_item(canvas, figure, item);
        }
    }
    return true;
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    canvas->cells = NULL;
}
