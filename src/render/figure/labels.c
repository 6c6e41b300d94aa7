// Places labels on a canvas.
//
// The placement is greedy. Each label in turn tries every position within a few cells of its point,
// and takes the one with the least cost, which is what it hides plus how far away it is.
#include "render/figure/canvas.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { SEARCH_ROWS = 2, SEARCH_COLUMNS = 4, OVERLAP_COST = 6, BLOCKED = INT_MAX };
enum { CLEARANCE = 3 }; // the columns on either side of a label that count as beside it

// wcwidth would need a locale. This knows the common combining, invisible and wide ranges.
static int character_width(uint32_t code) {
    static const struct {
        uint32_t first, last;
        int width;
    } ranges[] = {{0x300, 0x36F, 0},   {0x1100, 0x115F, 2},  {0x200B, 0x200F, 0},
                  {0x2028, 0x202E, 0}, {0x2060, 0x206F, 0},  {0x2E80, 0xA4CF, 2},
                  {0xAC00, 0xD7A3, 2}, {0xF900, 0xFAFF, 2},  {0xFE00, 0xFE0F, 0},
                  {0xFF00, 0xFF60, 2}, {0x1F300, 0x3FFFD, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return ranges[i].width;
        }
    }
    return 1;
}

static uint32_t next_code(Text *text) {
    const Character character = utf8_decode(*text);
    *text = text_skip(*text, character.length);
    return character.code;
}

static int text_width(Text text) {
    int width = 0;
    while (text.length > 0) {
        width += character_width(next_code(&text));
    }
    return width;
}

// The cost of what a label would hide, or BLOCKED if it would hide a letter or a marked cell or
// leave the view. The cell on either side counts too, so that two labels never read as one, and so
// that a label keeps away from any marked cell but its `own`.
static int overlap_cost(const Canvas *canvas, CellRun run, const CanvasCell *own) {
    const int end = run.column + run.width;
    if (run.column < 1 || end >= canvas->view.columns || run.row < 0 ||
        run.row >= canvas->view.rows) {
        return BLOCKED;
    }
    int cost = 0;
    for (int column = run.column - 1; column <= end; column++) {
        const CanvasCell *cell = canvas_cell(canvas, column, run.row);
        const bool is_under = column >= run.column && column < end;
        if (cell->letter != 0 || (is_under && cell->is_marked)) {
            return BLOCKED;
        }
        if (cell->dots != 0) {
            cost += is_under || (cell->is_marked && cell != own) ? OVERLAP_COST : 2;
        }
    }
    return cost;
}

static void write_letters(Canvas *canvas, CellRun run, Text text, Colour colour) {
    CanvasCell *cell = canvas_cell(canvas, run.column, run.row);
    while (text.length > 0) {
        const uint32_t code = next_code(&text);
        for (int i = 0; i < character_width(code); i++) {
            *cell++ =
                (CanvasCell){.letter = i == 0 ? code : LETTER_COVERED, .colour = (uint8_t)colour};
        }
    }
}

// Whether the run lies above or below a marked cell other than `own`, which it could seem to name.
static bool passes_other_point(const Canvas *canvas, CellRun run, const CanvasCell *own) {
    for (int row = run.row - SEARCH_ROWS; row <= run.row + SEARCH_ROWS; row++) {
        for (int i = 0; row >= 0 && row < canvas->view.rows && i < run.width; i++) {
            const CanvasCell *cell = canvas_cell(canvas, run.column + i, row);
            if (cell->is_marked && cell != own) {
                return true;
            }
        }
    }
    return false;
}

static bool place_near_point(const Canvas *canvas, const Figure *figure, const FigureItem *label,
                             CellRun *where) {
    Vec2d position = view_to_screen(&canvas->view, figure->points[label->first]);
    if (!view_clip(&canvas->view, &position, &position)) {
        return false;
    }
    const int width = where->width;
    const int column = (int)fmin(position.x / CELL_WIDTH, canvas->view.columns - 1);
    const int row = (int)fmin(position.y / CELL_HEIGHT, canvas->view.rows - 1);
    const CanvasCell *own = canvas_cell(canvas, column, row);
    int best_cost = BLOCKED;
    for (int down = -SEARCH_ROWS; down <= SEARCH_ROWS; down++) {
        for (int start = column + SEARCH_COLUMNS; start > column - width - SEARCH_COLUMNS;
             start--) {
            const CellRun run = {start, row + down, width};
            const int aside = (int)fmax(0, fmax(start - column, column - (start + width - 1)));
            const int hidden = overlap_cost(canvas, run, own);
            const int distance = aside + 2 * abs(down); // a row is as high as two columns are wide
            if (hidden == BLOCKED) {
                continue;
            }
            // The longer a text is, the more easily it is taken for that of a point that it passes.
            const int cost = hidden + distance + width * passes_other_point(canvas, run, own);
            if (cost < best_cost) {
                best_cost = cost;
                *where = run;
            }
        }
    }
    return best_cost != BLOCKED;
}

// The even-odd rule, for a shell and its holes. Arcs count as their chords.
static bool shell_holds(const Figure *figure, const FigureItem *shell, Vec2d p) {
    const FigureItem *end = figure->items + figure->item_count;
    bool is_inside = false;
    for (const FigureItem *ring = shell; ring == shell || (ring < end && ring->kind == ITEM_HOLE);
         ring++) {
        for (size_t i = ring->first + 1; i < ring->first + ring->count; i++) {
            const Vec2d a = figure->points[i - 1];
            const Vec2d b = figure->points[i];
            if ((a.y > p.y) != (b.y > p.y) && p.x < vec2d_lerp(a, b, (p.y - a.y) / (b.y - a.y)).x) {
                is_inside = !is_inside;
            }
        }
    }
    return is_inside;
}

// Whether this is a shell that holds the point, and no narrower shell does.
static bool is_innermost_shell(const Figure *figure, const FigureItem *shell, Vec2d p) {
    const double width = shell->bounds.high.x - shell->bounds.low.x;
    bool is_innermost = shell->kind == ITEM_SHELL && shell_holds(figure, shell, p);
    for (size_t i = 0; is_innermost && i < figure->item_count; i++) {
        const FigureItem *other = &figure->items[i];
        is_innermost =
            !(other->kind == ITEM_SHELL && other->bounds.high.x - other->bounds.low.x < width &&
              bounds_overlap(other->bounds, (Bounds){p, p}) && shell_holds(figure, other, p));
    }
    return is_innermost;
}

// Whether the cells around a run hold the named item, and no other that the label could be taken
// for. Only another point can be mistaken for a point.
static bool is_beside_only(const Canvas *canvas, CellRun run, size_t wall_item, bool is_point) {
    bool is_beside = false;
    for (int row = run.row - 1; row <= run.row + 1; row++) {
        for (int i = -CLEARANCE; i < run.width + CLEARANCE; i++) {
            const int column = run.column + i;
            if (row < 0 || row >= canvas->view.rows || column < 0 ||
                column >= canvas->view.columns) {
                continue;
            }
            const CanvasCell *cell = canvas_cell(canvas, column, row);
            if (cell->wall_item == wall_item) {
                is_beside |= i >= -1 && i <= run.width;
            } else if (cell->wall_item != 0 && (cell->is_marked || !is_point)) {
                return false;
            }
        }
    }
    return is_beside;
}

static bool crosses_wall(const Canvas *canvas, CellRun run) {
    for (int i = 0; i < run.width; i++) {
        if (canvas_cell(canvas, run.column + i, run.row)->wall_item != 0) {
            return true;
        }
    }
    return false;
}

// Whether another label is so near on the same row that the two could read as one.
static bool is_beside_label(const Canvas *canvas, CellRun run) {
    for (int column = run.column - CLEARANCE; column < run.column + run.width + CLEARANCE;
         column++) {
        if (column >= 0 && column < canvas->view.columns &&
            canvas_cell(canvas, column, run.row)->letter != 0) {
            return true;
        }
    }
    return false;
}

// A part's label crosses no wall. It goes inside its polygon if it fits, and otherwise beside its
// part, near the middle of what is in view. That of an infinite line goes towards its end, away
// from the construction.
static bool place_on_part(const Canvas *canvas, const Figure *figure, const FigureItem *label,
                          CellRun *where) {
    const double beside_cost = 1e6; // more than any place inside
    const View *view = &canvas->view;
    const FigureItem *part = label + 1;
    const bool is_endless = part->kind == ITEM_LINE || part->kind == ITEM_RAY;
    Vec2d from = view_to_screen(view, part->bounds.low);
    Vec2d to = view_to_screen(view, part->bounds.high);
    if (is_endless ? !view_clip_line(view, part->kind, &figure->points[part->first], &from, &to)
                   : !bounds_overlap(view->frame, bounds_around(from, to))) {
        return false;
    }
    const Bounds box = bounds_around(clamp_to(view->frame, from), clamp_to(view->frame, to));
    const Vec2d target =
        is_endless ? vec2d_lerp(from, to, 0.9) : vec2d_lerp(box.low, box.high, 0.5);
    const int width = where->width;
    double best_cost = INFINITY;
    for (int row = (int)box.low.y / CELL_HEIGHT - 1; row <= box.high.y / CELL_HEIGHT + 1; row++) {
        for (int column = (int)box.high.x / CELL_WIDTH + 1;
             column >= (int)box.low.x / CELL_WIDTH - width; column--) {
            const CellRun run = {column, row, width};
            const Vec2d middle = {(column + width / 2.0) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT};
            const int hidden = overlap_cost(canvas, run, NULL);
            double cost = 4.0 * hidden + vec2d_length(vec2d_sub(middle, target));
            if (hidden == BLOCKED || cost >= best_cost || crosses_wall(canvas, run)) {
                continue;
            }
            cost += 4.0 * OVERLAP_COST * is_beside_label(canvas, run);
            if (!is_innermost_shell(figure, part, view_to_scene(view, middle))) {
                const bool is_point = part->kind == ITEM_DOT;
                cost += is_beside_only(canvas, run, (size_t)(part - figure->items) + 1, is_point)
                            ? beside_cost
                            : INFINITY;
            }
            if (cost < best_cost) {
                best_cost = cost;
                *where = run;
            }
        }
    }
    return best_cost < INFINITY;
}

// The labels of parts have more places to choose from, so they wait for a second pass.
const FigureItem *canvas_place_next_label(Canvas *canvas, const Figure *figure, size_t *cursor,
                                          CellRun *where) {
    while (*cursor < 2 * figure->item_count) {
        const bool is_first_pass = *cursor < figure->item_count;
        const FigureItem *label = &figure->items[(*cursor)++ % figure->item_count];
        if (label->kind != (is_first_pass ? ITEM_LABEL : ITEM_PART_LABEL)) {
            continue;
        }
        where->width = text_width(figure_text(figure, label));
        if (is_first_pass ? place_near_point(canvas, figure, label, where)
                          : place_on_part(canvas, figure, label, where)) {
            write_letters(canvas, *where, figure_text(figure, label), label->colour);
            return label;
        }
    }
    return NULL;
}
