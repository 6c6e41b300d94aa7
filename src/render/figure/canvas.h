// A figure's strokes on a grid of cells. A terminal shows the grid itself; both renderers use it
// to find clear space for labels.
#ifndef CAROM_RENDER_FIGURE_CANVAS_H
#define CAROM_RENDER_FIGURE_CANVAS_H

#include "render/figure/view.h"

typedef struct {
    uint32_t letter; // of a label, which hides the rest; or zero
    uint8_t dots;    // in the order of braille's bits
    char ascii;      // the nearest that ASCII comes to those dots
    uint8_t ink;
    bool is_marked; // it holds a dot of its own, which a label must not hide
} Cell;

// The letter of the second cell that a wide character takes.
#define LETTER_COVERED UINT32_MAX

typedef struct {
    View view;
    Cell *cells;
} Canvas;

// Draws all but the labels. False if there is no memory.
bool canvas_draw(Canvas *canvas, const View *view, const Figure *figure);
void canvas_free(Canvas *canvas);

// What stands for a dot of this ink in ASCII.
char canvas_symbol(Ink ink);

static inline Cell *canvas_cell(const Canvas *canvas, int column, int row) {
    return &canvas->cells[row * canvas->view.columns + column];
}

#endif
