#include "render/figure/canvas.h"

#include "render/figure/arrows.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

char canvas_symbol(Ink ink) {
    static const char symbols[INK_COUNT + 1] = "+.o*<>x.:+*#@=-+*#";
    return symbols[ink];
}

// NULL if the place is out of view. A space for `ascii` leaves what is there.
static Cell *set_dot(Canvas *canvas, Point place, Ink ink, char ascii) {
    static const uint8_t bits[CELL_HEIGHT][CELL_WIDTH] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    if (!bounds_overlap(canvas->view.frame, (Bounds){place, place}) ||
        !(place.x >= 0 && place.x < canvas->view.columns * CELL_WIDTH && place.y >= 0 &&
          place.y < canvas->view.rows * CELL_HEIGHT)) {
        return NULL;
    }
    const int x = (int)place.x;
    const int y = (int)place.y;
    Cell *cell = canvas_cell(canvas, x / CELL_WIDTH, y / CELL_HEIGHT);
    if (!cell->is_marked && (ink != INK_GUIDE || cell->dots == 0)) {
        cell->ascii = (char)(ascii != ' ' || cell->dots == 0 ? ascii : cell->ascii);
        cell->ink = (uint8_t)ink;
    }
    cell->dots |= bits[y % CELL_HEIGHT][x % CELL_WIDTH];
    return cell;
}

static char slope_symbol(double across, double down) {
    if (fabs(down) < 0.5 * fabs(across)) {
        return '-';
    }
    return (char)(fabs(down) > 4 * fabs(across) ? '|' : across * down > 0 ? '\\' : '/');
}

static void stroke(Canvas *canvas, Point from, Point to, Ink ink) {
    if (!view_clip(&canvas->view, &from, &to)) {
        return;
    }
    const char ascii = (char)(ink == INK_GUIDE ? '.' : slope_symbol(to.x - from.x, to.y - from.y));
    const int steps = 1 + (int)fmax(fabs(to.x - from.x), fabs(to.y - from.y));
    const bool is_steep = fabs(to.y - from.y) / CELL_HEIGHT > fabs(to.x - from.x) / CELL_WIDTH;
    for (int i = 0; i <= steps; i += ink == INK_GUIDE ? 3 : 1) {
        const Point at = point_between(from, to, (double)i / steps);
        // One character for each row or column that it crosses keeps an ASCII stroke thin.
        const bool is_central =
            is_steep ? (int)at.y % CELL_HEIGHT == 2 : (int)at.x % CELL_WIDTH == 1;
        set_dot(canvas, at, ink,
                (char)(is_central || steps == 1 || ink == INK_GUIDE ? ascii : ' '));
    }
}

static void draw_circle(Canvas *canvas, Point centre, double radius, Ink ink) {
    const int count = (int)fmin(4 + radius * (ink == INK_GUIDE ? 2 : 8), 4000);
    for (int i = 0; i < count; i++) {
        const double angle = 2 * M_PI * i / count;
        set_dot(canvas, point_along(centre, (Point){cos(angle), sin(angle)}, radius), ink, '.');
    }
}

static void draw_dot(Canvas *canvas, Point place, Ink ink) {
    Cell *cell = set_dot(canvas, place, ink, canvas_symbol(ink));
    if (cell != NULL) {
        *cell = (Cell){.dots = cell->dots, canvas_symbol(ink), (uint8_t)ink, .is_marked = true};
    }
}

static char head_symbol(Point from, Point tip) {
    const Point way = point_sub(tip, from);
    return (fabs(way.x) > fabs(way.y) ? "<>" : "^v")[way.x + way.y > 0];
}

static void draw_arrow(Canvas *canvas, Point from, Point tip, Ink ink) {
    Point barbs[2];
    arrow_barbs(from, tip, 4, barbs);
    stroke(canvas, barbs[0], tip, ink);
    stroke(canvas, barbs[1], tip, ink);
    stroke(canvas, from, tip, ink);
    set_dot(canvas, tip, ink, head_symbol(from, tip));
}

static void draw_waymarks(Canvas *canvas, const Figure *figure, const Item *route) {
    for (Waymarks marks = waymarks_start(&canvas->view, figure, route); waymarks_next(&marks);) {
        Cell *cell = set_dot(canvas, marks.at, route->ink, ' ');
        if (cell != NULL && !cell->is_marked) {
            cell->letter = (uint32_t)head_symbol(marks.from, marks.at);
        }
    }
}

// In strokes of about two dots, if it bends.
static void draw_arc(Canvas *canvas, Point from, Point to, double bend, Ink ink) {
    const View *view = &canvas->view;
    const double dots = hypot(to.x - from.x, to.y - from.y) / view->dot;
    const int count = bend != 0 ? 1 + (int)fmin(dots / 2, 1000) : 1;
    Point last = view_place(view, from);
    for (int i = 1; i <= count; i++) {
        const Point next =
            view_place(view, i < count ? point_on_arc(from, to, bend, (double)i / count) : to);
        stroke(canvas, last, next, ink);
        last = next;
    }
}

static void draw_item(Canvas *canvas, const Figure *figure, const Item *item) {
    const Point *points = &figure->points[item->first];
    const View *view = &canvas->view;
    Point from = view_place(view, points[0]);
    Point to;
    switch (item->kind) {
    case ITEM_PATH:
    case ITEM_ROUTE:
    case ITEM_SHELL:
    case ITEM_HOLE:
        for (size_t i = 1; i < item->count; i++) {
            draw_arc(canvas, points[i - 1], points[i], figure->bends[item->first + i], item->ink);
        }
        if (item->kind == ITEM_ROUTE) {
            draw_waymarks(canvas, figure, item);
        }
        break;
    case ITEM_ARROW:
        draw_arrow(canvas, from, view_place(view, points[1]), item->ink);
        break;
    case ITEM_LINE:
    case ITEM_RAY:
        if (view_clip_endless(view, item->kind, points, &from, &to)) {
            stroke(canvas, from, to, item->ink);
        }
        break;
    case ITEM_CIRCLE:
        draw_circle(canvas, from, item->radius / view->dot, item->ink);
        break;
    case ITEM_DOT:
        draw_dot(canvas, from, item->ink);
        break;
    case ITEM_SPECK:
        set_dot(canvas, from, item->ink, canvas_symbol(item->ink));
        break;
    case ITEM_LABEL:
    case ITEM_KEY:
        break;
    }
}

bool canvas_draw(Canvas *canvas, const View *view, const Figure *figure) {
    const size_t count = (size_t)view->columns * (size_t)view->rows;
    *canvas = (Canvas){*view, memory_resize(NULL, count, sizeof(Cell))};
    if (canvas->cells == NULL) {
        return false;
    }
    memset(canvas->cells, 0, count * sizeof(Cell));
    for (size_t i = 0; i < figure->item_count; i++) {
        const Item *item = &figure->items[i];
        if (item->count > 0) {
            draw_item(canvas, figure, item);
        }
    }
    return true;
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    canvas->cells = NULL;
}
