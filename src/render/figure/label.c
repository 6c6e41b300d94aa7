#include "render/figure/label.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/utf8.h"

enum { REACH_ROWS = 2, REACH_COLUMNS = 4, STROKE_COST = 6, NO_ROOM = INT_MAX };

// wcwidth would need a locale. This knows the common combining, invisible and wide ranges.
static int width_of(uint32_t code) {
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
        width += width_of(next_code(&text));
    }
    return width;
}

// A cell on either side counts too, so that two labels never read as one, and a label keeps away
// from any dot but its own.
static int cost_of(const Canvas *canvas, CellRun run, const Cell *own) {
    const int end = run.column + run.width;
    if (run.column < 1 || end >= canvas->view.columns || run.row < 0 ||
        run.row >= canvas->view.rows) {
        return NO_ROOM;
    }
    int cost = 0;
    for (int column = run.column - 1; column <= end; column++) {
        const Cell *cell = canvas_cell(canvas, column, run.row);
        const bool is_under = column >= run.column && column < end;
        if (cell->letter != 0 || (is_under && cell->is_marked)) {
            return NO_ROOM;
        }
        if (cell->dots != 0) {
            cost += is_under || (cell->is_marked && cell != own) ? STROKE_COST : 2;
        }
    }
    return cost;
}

static void write_letters(Canvas *canvas, CellRun run, Text text, Ink ink) {
    Cell *cell = canvas_cell(canvas, run.column, run.row);
    while (text.length > 0) {
        const uint32_t code = next_code(&text);
        for (int i = 0; i < width_of(code); i++) {
            *cell++ = (Cell){.letter = i == 0 ? code : LETTER_COVERED, .ink = (uint8_t)ink};
        }
    }
}

bool label_place(Canvas *canvas, const Figure *figure, const Item *label, CellRun *where) {
    const Text text = figure_text(figure, label);
    Point place = view_place(&canvas->view, figure->points[label->first]);
    if (!view_clip(&canvas->view, &place, &place)) {
        return false;
    }
    const int width = text_width(text);
    const int column = (int)fmin(place.x / CELL_WIDTH, canvas->view.columns - 1);
    const int row = (int)fmin(place.y / CELL_HEIGHT, canvas->view.rows - 1);
    const Cell *own = canvas_cell(canvas, column, row);
    int least = NO_ROOM;
    for (int down = -REACH_ROWS; down <= REACH_ROWS; down++) {
        for (int start = column + REACH_COLUMNS; start > column - width - REACH_COLUMNS; start--) {
            const CellRun run = {start, row + down, width};
            const int aside = (int)fmax(0, fmax(start - column, column - (start + width - 1)));
            const int hidden = cost_of(canvas, run, own);
            if (hidden != NO_ROOM && hidden + aside + 2 * abs(down) < least) {
                least = hidden + aside + 2 * abs(down);
                *where = run;
            }
        }
    }
    if (least != NO_ROOM) {
        write_letters(canvas, *where, text, label->ink);
    }
    return least != NO_ROOM;
}
