// Puts each label beside its point, where it hides the least, and never on another label.
#ifndef CAROM_RENDER_FIGURE_LABEL_H
#define CAROM_RENDER_FIGURE_LABEL_H

#include "render/figure/canvas.h"

typedef struct {
    int column, row, width;
} CellRun;

// Writes the label into the canvas. False if there is no room near its point, and it is left out.
bool label_place(Canvas *canvas, const Figure *figure, const Item *label, CellRun *where);

#endif
