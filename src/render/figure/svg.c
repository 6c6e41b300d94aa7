#include "render/figure/svg.h"

#include "render/figure/canvas.h"

#include <math.h>

// A cell is the size of a character of the font, so labels fit where the canvas puts them. There
// are few enough columns that the text can be read at half a page's width.
enum {
    DOT_PIXELS = 5,
    COLUMN_PIXELS = DOT_PIXELS * CELL_WIDTH,
    LINE_PIXELS = DOT_PIXELS * CELL_HEIGHT + 2,
    PAD_PIXELS = 12
};
enum { COLUMNS = 54, MIN_ROWS = 9, MAX_ROWS = 24 };

// On white, each of the first seven has a contrast ratio of at least 4.5, as text needs.
static const char *const palette[COLOUR_COUNT] = {
    [COLOUR_WALL] = "#24292f",
    [COLOUR_GUIDE] = "#57606a",
    [COLOUR_BALL] = "#0b5cc4",
    [COLOUR_MEASURE] = "#a34f00",
    [COLOUR_BEFORE] = "#7436c9",
    [COLOUR_AFTER] = "#16722f",
    [COLOUR_HIT] = "#c5202c",
    [COLOUR_LOWEST] = "#e0b400",
    "#5cb84a",
    "#1f9a8f",
    "#33629c",
    "#46106b",
    [COLOUR_MOST_NEGATIVE] = "#0a3069",
    "#1f6fdb",
    "#74b3f5",
    [COLOUR_LEAST_POSITIVE] = "#f7a75c",
    "#e0521b",
    "#8c1414",
};

static Vec2d pixel_of(const View *view, Vec2d in_scene) {
    return vec2d_mul_add((Vec2d){0, 0}, view_to_screen(view, in_scene), DOT_PIXELS);
}

static void add_escaped(Buffer *out, Text text) {
    while (text.length > 0) {
        const Character c = utf8_decode(text);
        if (c.code == '<') {
            buffer_add_string(out, "&lt;");
        } else if (c.code == '>') {
            buffer_add_string(out, "&gt;");
        } else if (c.code == '&') {
            buffer_add_string(out, "&amp;");
        } else if (c.code == 0xFFFE || c.code == 0xFFFF) { // XML has no way to write these
            buffer_add_char(out, '?');
        } else {
            buffer_add(out, (Text){text.data, c.length});
        }
        text = text_skip(text, c.length);
    }
}

static void add_text(Buffer *out, Vec2d at, const char *anchor, Colour colour, Text text) {
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">", at.x, at.y,
                  anchor, palette[colour]);
    add_escaped(out, text);
    buffer_add_string(out, "</text>\n");
}

static void add_dot(Buffer *out, Vec2d at, double radius, Colour colour) {
    buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"%s\"/>\n", at.x, at.y,
                  radius, palette[colour]);
}

// Adds the stroke attributes, and a faint fill if asked, and closes the element that is open.
static void end_with_stroke(Buffer *out, Colour colour, bool is_filled) {
    buffer_printf(out, " stroke=\"%s\"", palette[colour]);
    if (colour == COLOUR_GUIDE) {
        buffer_add_string(out, " stroke-width=\"1.2\" stroke-dasharray=\"5 4\"");
    } else if (is_filled) {
        buffer_printf(out, " fill=\"%s\" fill-opacity=\"0.1\"", palette[colour]);
    }
    buffer_add_string(out, "/>\n");
}

// A flatter arc is drawn straight: it looks the same, and its radius would be a very long number.
static const double min_arc_angle = 1e-5;

// Guard-band clipping. The SVG's clip path does the exact clipping, but a viewer may not cope with
// huge coordinates. So whatever lies outside this much larger rectangle is clamped to its border,
// which leaves the visible part of a polygon as it is.
static const Bounds guard_band = {{-2000, -2000}, {2000, 2000}}; // in dots

static void add_point(Buffer *out, char command, Vec2d position) {
    const Vec2d at = clamp_to(guard_band, position);
    buffer_printf(out, "%c%.1f %.1f", command, at.x * DOT_PIXELS, at.y * DOT_PIXELS);
}

static bool is_in_guard_band(Vec2d position) {
    return bounds_overlap(guard_band, (Bounds){position, position});
}

// Continues a path to `to`. Clamping an end would change the segment's slope, so the points where
// it crosses the guard band are added first.
static void add_line(Buffer *out, Vec2d from, Vec2d to) {
    Vec2d cut[] = {from, to};
    if (is_in_guard_band(from) && is_in_guard_band(to)) {
        add_point(out, 'L', to);
        return;
    }
    if (view_clip(&(View){.frame = guard_band}, &cut[0], &cut[1])) {
        add_point(out, 'L', cut[0]);
        add_point(out, 'L', cut[1]);
    } else {
        // The segment misses the band, but the line between its clamped ends might cut across.
        // Go by the corner of its bounding box that is on the side away from the origin.
        const bool is_left = vec2d_cross(from, to) > 0;
        add_point(out, 'L',
                  (from.x * to.y > 0) == is_left ? (Vec2d){from.x, to.y} : (Vec2d){to.x, from.y});
    }
    add_point(out, 'L', to);
}

// Writes the path data of one item. A vertex within half a pixel of the last one written is left
// out, unless it is the end.
static void add_outline(Buffer *out, const View *view, const Figure *figure,
                        const FigureItem *item) {
    Vec2d last = {0, 0};
    for (size_t i = 0; i < item->count; i++) {
        const Vec2d at = view_to_screen(view, figure->points[item->first + i]);
        const double arc_angle = figure->arc_angles[item->first + i];
        if (i > 0 && i < item->count - 1 &&
            (fabs(at.x - last.x) + fabs(at.y - last.y)) * DOT_PIXELS < 0.5) {
            continue;
        }
        if (i == 0) {
            add_point(out, 'M', at);
        } else if (fabs(arc_angle) < min_arc_angle) {
            add_line(out, last, at);
        } else {
            const double radius =
                hypot(at.x - last.x, at.y - last.y) * DOT_PIXELS / (2 * sin(fabs(arc_angle) / 2));
            if (!is_in_guard_band(last)) {
                buffer_printf(out, "L%.1f %.1f", last.x * DOT_PIXELS, last.y * DOT_PIXELS);
            }
            buffer_printf(out, "A%.1f %.1f 0 0 %d %.1f %.1f", radius, radius,
                          (arc_angle > 0) == view->y_down, at.x * DOT_PIXELS, at.y * DOT_PIXELS);
        }
        last = at;
    }
}

// Holes go into the same element as their shell, where the even-odd fill rule cuts them out.
static void add_path(Buffer *out, const View *view, const Figure *figure, const FigureItem *item) {
    const FigureItem *end = figure->items + figure->item_count;
    buffer_add_string(out, "<path d=\"");
    for (const FigureItem *ring = item; ring == item || (ring < end && ring->kind == ITEM_HOLE);
         ring++) {
        add_outline(out, view, figure, ring);
    }
    buffer_add_char(out, '"');
    end_with_stroke(out, item->colour, item->kind == ITEM_SHELL);
}

static void add_arrowhead(Buffer *out, Vec2d from, Vec2d tip, double length, Colour colour) {
    Vec2d barbs[2];
    arrow_barbs(from, tip, length, barbs);
    buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fZ\" fill=\"%s\"", barbs[0].x,
                  barbs[0].y, tip.x, tip.y, barbs[1].x, barbs[1].y, palette[colour]);
    end_with_stroke(out, colour, false);
}

// The bounds of an arc are those of samples on it, so they get a margin.
static bool is_near_view(const View *view, const FigureItem *item) {
    const Bounds box = bounds_around(view_to_screen(view, item->bounds.low),
                                     view_to_screen(view, item->bounds.high));
    const double margin = 1 + 0.01 * bounds_size(box);
    return item->kind == ITEM_LINE || item->kind == ITEM_RAY ||
           bounds_overlap(view->frame, bounds_inflate(box, margin));
}

static void add_item(Buffer *out, const View *view, const Figure *figure, const FigureItem *item) {
    const Vec2d *points = &figure->points[item->first];
    Vec2d from = pixel_of(view, points[0]);
    Vec2d to;
    switch (item->kind) {
    case ITEM_PATH:
    case ITEM_SHELL:
        add_path(out, view, figure, item);
        break;
    case ITEM_ARROW:
        add_path(out, view, figure, item);
        add_arrowhead(out, pixel_of(view, points[item->count - 2]),
                      pixel_of(view, points[item->count - 1]), 10, item->colour);
        break;
    case ITEM_DIRECTED_PATH:
        add_path(out, view, figure, item);
        for (PathArrows arrows = path_arrows_start(view, figure, item);
             path_arrows_next(&arrows);) {
            const Vec2d tip =
                vec2d_mul_add(arrows.at, vec2d_normalize(vec2d_sub(arrows.at, arrows.from)), 0.8);
            add_arrowhead(out, vec2d_scale(arrows.from, DOT_PIXELS), vec2d_scale(tip, DOT_PIXELS),
                          8, item->colour);
        }
        break;
    case ITEM_LINE:
    case ITEM_RAY:
        if (view_clip_line(view, item->kind, points, &from, &to)) {
            buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\"", fabs(from.x) * DOT_PIXELS,
                          fabs(from.y) * DOT_PIXELS, fabs(to.x) * DOT_PIXELS,
                          fabs(to.y) * DOT_PIXELS);
            end_with_stroke(out, item->colour, false);
        }
        break;
    case ITEM_CIRCLE:
        buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", from.x, from.y,
                      item->radius / view->dot * DOT_PIXELS);
        end_with_stroke(out, item->colour, true);
        break;
    case ITEM_DOT:
    case ITEM_SMALL_DOT:
        add_dot(out, from, item->kind == ITEM_DOT ? 4 : 2.2, item->colour);
        break;
    case ITEM_HOLE:
    case ITEM_LABEL:
    case ITEM_PART_LABEL:
    case ITEM_LEGEND:
        break;
    }
}

static void add_axes(Buffer *out, const ViewTicks *axes, int width, int height) {
    buffer_printf(
        out, "<path stroke=\"%s\" stroke-opacity=\"0.16\" stroke-width=\"1\" d=\"M0 0H%dV%dH0Z",
        palette[COLOUR_GUIDE], width, height);
    for (size_t i = 0; i < axes->x.count; i++) {
        buffer_printf(out, "M%.1f 0V%d", axes->x.ticks[i].position * DOT_PIXELS, height + 4);
    }
    for (size_t i = 0; i < axes->y.count; i++) {
        buffer_printf(out, "M-4 %.1fH%d", axes->y.ticks[i].position * DOT_PIXELS, width);
    }
    buffer_add_string(out, "\"/>\n");
    for (const Tick *tick = axes->x.ticks; tick < axes->x.ticks + axes->x.count; tick++) {
        if (tick->position * DOT_PIXELS + (double)strlen(tick->text) * COLUMN_PIXELS / 2 <
            width + PAD_PIXELS) {
            add_text(out, (Vec2d){tick->position * DOT_PIXELS, height + LINE_PIXELS}, "middle",
                     COLOUR_GUIDE, text_of(tick->text));
        }
    }
    for (const Tick *tick = axes->y.ticks; tick < axes->y.ticks + axes->y.count; tick++) {
        add_text(out, (Vec2d){-COLUMN_PIXELS, tick->position * DOT_PIXELS + 5}, "end", COLOUR_GUIDE,
                 text_of(tick->text));
    }
}

// The figure is rasterised only to find where the labels fit.
static void add_labels(Buffer *out, const View *view, const Figure *figure) {
    Canvas canvas;
    if (!canvas_draw(&canvas, view, figure)) {
        out->failed = true;
        return;
    }
    size_t cursor = 0;
    CellRun run;
    for (const FigureItem *label;
         (label = canvas_place_next_label(&canvas, figure, &cursor, &run)) != NULL;) {
        const Vec2d at = {(run.column + run.width / 2.0) * COLUMN_PIXELS,
                          (run.row + 0.78) * CELL_HEIGHT * DOT_PIXELS};
        add_text(out, at, "middle", label->colour, figure_text(figure, label));
    }
    canvas_free(&canvas);
}

// Writes the caption and the legend below the baseline at `y`. Returns their last baseline.
static int add_footer(Buffer *out, const Figure *figure, int y) {
    Text rest = buffer_text(&figure->caption);
    for (Text line; text_next_piece(&rest, '\n', &line) && line.length > 0;) {
        while (line.length > 0) {
            y += LINE_PIXELS;
            add_text(out, (Vec2d){0, y}, "start", COLOUR_WALL, text_take_line(&line, COLUMNS));
        }
    }
    int column = COLUMNS;
    for (size_t i = 0; i < figure->item_count; i++) {
        const FigureItem *entry = &figure->items[i];
        if (entry->kind != ITEM_LEGEND) {
            continue;
        }
        if (column + 2 + (int)entry->text_length > COLUMNS) {
            column = 0;
            y += LINE_PIXELS;
        }
        add_dot(out, (Vec2d){column * COLUMN_PIXELS + 5, y - 5.5}, 5.5, entry->colour);
        add_text(out, (Vec2d){(column + 2) * COLUMN_PIXELS, y}, "start", COLOUR_WALL,
                 figure_text(figure, entry));
        column += (int)entry->text_length + 4;
    }
    return y;
}

void svg_render(Buffer *out, const Figure *figure) {
    assert(!figure->out_of_memory && !figure->out_of_range);
    const View view = view_fit(figure, COLUMNS, MIN_ROWS, MAX_ROWS);
    const ViewTicks axes = view_ticks(&view);
    const int height = view.rows * CELL_HEIGHT * DOT_PIXELS;
    Buffer body = {0}; // written first, because the opening tag needs its height
    add_axes(&body, &axes, view.columns * COLUMN_PIXELS, height);
    buffer_printf(&body,
                  "<clipPath id=\"view\"><rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
                  "height=\"%.1f\"/></clipPath>\n"
                  "<g clip-path=\"url(#view)\">\n",
                  view.frame.low.x * DOT_PIXELS, view.frame.low.y * DOT_PIXELS,
                  (view.frame.high.x - view.frame.low.x) * DOT_PIXELS,
                  (view.frame.high.y - view.frame.low.y) * DOT_PIXELS);
    for (size_t i = 0; i < figure->item_count; i++) {
        if (figure->items[i].count > 0 && is_near_view(&view, &figure->items[i])) {
            add_item(&body, &view, figure, &figure->items[i]);
        }
    }
    buffer_add_string(&body, "</g>\n");
    // A white outline keeps a label legible where it crosses a line.
    buffer_add_string(&body, "<g stroke=\"#fff\" stroke-width=\"3\" paint-order=\"stroke\">\n");
    add_labels(&body, &view, figure);
    buffer_add_string(&body, "</g>\n");
    const int full_height = add_footer(&body, figure, height + LINE_PIXELS + 6) + 2 * PAD_PIXELS;
    const int left = (axes.y.longest + 1) * COLUMN_PIXELS + PAD_PIXELS;
    const int full_width = left + COLUMNS * COLUMN_PIXELS + PAD_PIXELS;
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"%d %d %d %d\" font-family=\"monospace\" font-size=\"16\" fill=\"none\" "
        "fill-rule=\"evenodd\" stroke-width=\"2\" stroke-linejoin=\"round\">\n<title>",
        full_width, full_height, -left, -PAD_PIXELS, full_width, full_height);
    add_escaped(out, text_trim(buffer_text(&figure->caption)));
    buffer_printf(out,
                  "</title>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                  -left, -PAD_PIXELS, full_width, full_height);
    buffer_add(out, buffer_text(&body));
    buffer_add_string(out, "</svg>\n");
    out->failed |= body.failed;
    buffer_free(&body);
}
