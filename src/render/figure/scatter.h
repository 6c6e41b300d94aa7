// The results of many rows, gathered in bounded memory and then added to a figure.
#ifndef CAROM_RENDER_FIGURE_SCATTER_H
#define CAROM_RENDER_FIGURE_SCATTER_H

#include "render/figure/figure.h"

enum { MOST_SAMPLES = 100000 };

typedef struct {
    Point at;
    double radius;
    Ink ink; // INK_LOWEST for a colour that goes by the value
    double value;
} Sample;

typedef struct {
    Sample *samples;
    size_t count, capacity;
    uint64_t offered;
    unsigned halvings;   // one sample in 2^halvings is kept
    const char *measure; // what the values are, if colours go by them
    bool failed;
} Scatter;

void scatter_add(Scatter *scatter, Sample sample);
void scatter_draw(const Scatter *scatter, Figure *figure);
void scatter_free(Scatter *scatter);

#endif
