// A figure as one self-contained SVG file, on white.
#ifndef CAROM_RENDER_FIGURE_SVG_H
#define CAROM_RENDER_FIGURE_SVG_H

#include "render/figure/figure.h"

// The figure must have passed figure_check.
void svg_render(Buffer *out, const Figure *figure);

#endif
