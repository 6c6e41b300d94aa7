#include "render/figure/svg.h"

#include <math.h>

#include "base/utf8.h"
#include "render/figure/label.h"

// A cell is the size of a character of the font, so labels fit where the canvas puts them.
enum { DOT = 4, COLUMN = DOT * CELL_WIDTH, LINE = DOT * CELL_HEIGHT + 4, PAD = 12 };
enum { COLUMNS = 88, LEAST_ROWS = 12, MOST_ROWS = 36 };

// Middle tones, which stand out from both white and black.
static const char *const colours[INK_COUNT] = {
    [INK_WALL] = "#77818d",
    [INK_GUIDE] = "#77818d",
    [INK_BALL] = "#2f81f7",
    [INK_MEASURE] = "#c9760c",
    [INK_BEFORE] = "#9a68ee",
    [INK_AFTER] = "#23994a",
    [INK_HIT] = "#e5484d",
    [INK_LOWEST] = "#3b74f0",
    "#12a0b0",
    "#55a630",
    "#dd8a0b",
    "#e5384d",
};

static Point pixel_of(const View *view, Point in_scene) {
    return point_along((Point){0, 0}, view_place(view, in_scene), DOT);
}

static void add_escaped(Buffer *out, Text text) {
    while (text.length > 0) {
        const Character c = utf8_decode(text);
        if (c.code == '<' || c.code == '>' || c.code == '&') {
            buffer_add_string(out, c.code == '<' ? "&lt;" : c.code == '>' ? "&gt;" : "&amp;");
        } else { // XML has no way to write these two
            buffer_add(out, c.code == 0xFFFE || c.code == 0xFFFF ? TEXT("?")
                                                                 : (Text){text.data, c.length});
        }
        text = text_skip(text, c.length);
    }
}

static void add_text(Buffer *out, Point at, const char *anchor, Ink ink, Text text) {
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">", at.x, at.y,
                  anchor, colours[ink]);
    add_escaped(out, text);
    buffer_add_string(out, "</text>\n");
}

static void add_dot(Buffer *out, Point at, double radius, Ink ink) {
    buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"%s\"/>\n", at.x, at.y,
                  radius, colours[ink]);
}

// Ends the element that is open.
static void add_stroke(Buffer *out, Ink ink, bool is_tinted) {
    buffer_printf(out, " stroke=\"%s\"", colours[ink]);
    if (ink == INK_GUIDE) {
        buffer_add_string(out, " stroke-width=\"1\" stroke-dasharray=\"4 4\"");
    } else if (is_tinted) {
        buffer_printf(out, " fill=\"%s\" fill-opacity=\"0.12\"", colours[ink]);
    }
    buffer_add_string(out, "/>\n");
}

// A bend of less than this cannot be seen, and its radius would be a very long number.
static const double least_bend = 1e-5;

// Vertices that would fall within the same half pixel are left out.
static void add_outline(Buffer *out, const View *view, const Figure *figure, const Item *item) {
    Point last = {0, 0};
    for (size_t i = 0; i < item->count; i++) {
        const Point at = pixel_of(view, figure->points[item->first + i]);
        const double bend = figure->bends[item->first + i];
        if (i > 0 && i < item->count - 1 && fabs(at.x - last.x) + fabs(at.y - last.y) < 0.5) {
            continue;
        }
        if (fabs(bend) < least_bend) {
            buffer_printf(out, "%c%.1f %.1f", i == 0 ? 'M' : 'L', at.x, at.y);
        } else {
            const double radius = hypot(at.x - last.x, at.y - last.y) / (2 * sin(fabs(bend) / 2));
            buffer_printf(out, "A%.1f %.1f 0 0 %d %.1f %.1f", radius, radius,
                          (bend > 0) == view->y_down, at.x, at.y);
        }
        last = at;
    }
}

static void add_path(Buffer *out, const View *view, const Figure *figure, const Item *item) {
    const Item *end = figure->items + figure->item_count;
    buffer_add_string(out, "<path d=\"");
    for (const Item *ring = item; ring == item || (ring < end && ring->kind == ITEM_HOLE); ring++) {
        add_outline(out, view, figure, ring);
    }
    buffer_add_char(out, '"');
    add_stroke(out, item->ink, item->kind == ITEM_SHELL);
}

static void add_arrowhead(Buffer *out, Point from, Point tip, Ink ink) {
    Point barbs[2];
    arrow_barbs(from, tip, 9, barbs);
    buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fZ\" fill=\"%s\"", barbs[0].x,
                  barbs[0].y, tip.x, tip.y, barbs[1].x, barbs[1].y, colours[ink]);
    add_stroke(out, ink, false);
}

static void add_item(Buffer *out, const View *view, const Figure *figure, const Item *item) {
    const Point *points = &figure->points[item->first];
    Point from = pixel_of(view, points[0]);
    Point to;
    switch (item->kind) {
    case ITEM_PATH:
    case ITEM_SHELL:
        add_path(out, view, figure, item);
        break;
    case ITEM_ARROW:
        add_path(out, view, figure, item);
        add_arrowhead(out, from, pixel_of(view, points[1]), item->ink);
        break;
    case ITEM_LINE:
    case ITEM_RAY:
        if (view_clip_endless(view, item->kind, points, &from, &to)) {
            buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\"", fabs(from.x) * DOT,
                          fabs(from.y) * DOT, fabs(to.x) * DOT, fabs(to.y) * DOT);
            add_stroke(out, item->ink, false);
        }
        break;
    case ITEM_CIRCLE:
        buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", from.x, from.y,
                      item->radius / view->dot * DOT);
        add_stroke(out, item->ink, true);
        break;
    case ITEM_DOT:
    case ITEM_SPECK:
        add_dot(out, from, item->kind == ITEM_DOT ? 3.5 : 2, item->ink);
        break;
    case ITEM_HOLE:
    case ITEM_LABEL:
    case ITEM_KEY:
        break;
    }
}

static void add_axes(Buffer *out, const Rulers *rulers, int width, int height) {
    buffer_printf(
        out, "<path stroke=\"%s\" stroke-opacity=\"0.22\" stroke-width=\"1\" d=\"M0 0H%dV%dH0Z",
        colours[INK_GUIDE], width, height);
    for (size_t i = 0; i < rulers->x.count; i++) {
        buffer_printf(out, "M%.1f 0V%d", rulers->x.ticks[i].place * DOT, height + 4);
    }
    for (size_t i = 0; i < rulers->y.count; i++) {
        buffer_printf(out, "M-4 %.1fH%d", rulers->y.ticks[i].place * DOT, width);
    }
    buffer_add_string(out, "\"/>\n");
    for (const Tick *tick = rulers->x.ticks; tick < rulers->x.ticks + rulers->x.count; tick++) {
        if (tick->place * DOT + (double)strlen(tick->text) * COLUMN / 2 < width + PAD) {
            add_text(out, (Point){tick->place * DOT, height + LINE}, "middle", INK_GUIDE,
                     text_of(tick->text));
        }
    }
    for (const Tick *tick = rulers->y.ticks; tick < rulers->y.ticks + rulers->y.count; tick++) {
        add_text(out, (Point){-COLUMN, tick->place * DOT + 4}, "end", INK_GUIDE,
                 text_of(tick->text));
    }
}

static void add_labels(Buffer *out, const View *view, const Figure *figure) {
    Canvas canvas;
    if (!canvas_draw(&canvas, view, figure)) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < figure->item_count; i++) {
        const Item *item = &figure->items[i];
        CellRun run;
        if (item->kind == ITEM_LABEL && label_place(&canvas, figure, item, &run)) {
            const Point at = {(run.column + run.width / 2.0) * COLUMN,
                              (run.row + 0.78) * CELL_HEIGHT * DOT};
            add_text(out, at, "middle", item->ink, figure_text(figure, item));
        }
    }
    canvas_free(&canvas);
}

// The caption and the legend, below the line at `y`. Returns where they end.
static int add_footer(Buffer *out, const Figure *figure, int y) {
    Text rest = buffer_text(&figure->caption);
    for (Text line; text_next_piece(&rest, '\n', &line) && line.length > 0;) {
        y += LINE;
        add_text(out, (Point){0, y}, "start", INK_WALL, line);
    }
    int column = COLUMNS;
    for (size_t i = 0; i < figure->item_count; i++) {
        const Item *key = &figure->items[i];
        if (key->kind != ITEM_KEY) {
            continue;
        }
        if (column + 2 + (int)key->text_length > COLUMNS) {
            column = 0;
            y += LINE;
        }
        add_dot(out, (Point){column * COLUMN + 5, y - 4.5}, 4.5, key->ink);
        add_text(out, (Point){(column + 2) * COLUMN, y}, "start", INK_WALL,
                 figure_text(figure, key));
        column += (int)key->text_length + 4;
    }
    return y;
}

void svg_render(Buffer *out, const Figure *figure) {
    const View view = view_fit(figure, COLUMNS, LEAST_ROWS, MOST_ROWS);
    const Rulers rulers = view_rulers(&view);
    const int height = view.rows * CELL_HEIGHT * DOT;
    Buffer body = {0};
    add_axes(&body, &rulers, COLUMNS * COLUMN, height);
    for (size_t i = 0; i < figure->item_count; i++) {
        if (figure->items[i].count > 0) {
            add_item(&body, &view, figure, &figure->items[i]);
        }
    }
    add_labels(&body, &view, figure);
    const int full_height = add_footer(&body, figure, height + LINE + 6) + 2 * PAD;
    const int left = (rulers.y.longest + 1) * COLUMN + PAD;
    const int full_width = left + COLUMNS * COLUMN + PAD;
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"%d %d %d %d\" font-family=\"monospace\" font-size=\"13\" fill=\"none\" "
        "fill-rule=\"evenodd\" stroke-width=\"1.8\" stroke-linejoin=\"round\">\n<title>",
        full_width, full_height, -left, -PAD, full_width, full_height);
    add_escaped(out, text_trim(buffer_text(&figure->caption)));
    buffer_add_string(out, "</title>\n");
    buffer_add(out, buffer_text(&body));
    buffer_add_string(out, "</svg>\n");
    out->failed |= body.failed;
    buffer_free(&body);
}
