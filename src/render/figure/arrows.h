// Arrowheads, and where they go on a route, in the places of a View.
#ifndef CAROM_RENDER_FIGURE_ARROWS_H
#define CAROM_RENDER_FIGURE_ARROWS_H

#include "render/figure/view.h"

// Goes along a route, and stops every so often where it is in view.
typedef struct {
    const View *view;
    const Figure *figure;
    const Item *item;
    size_t next;    // point
    double to_come; // dots until the next stop
    Point from, at; // places: the stop, and one just before it
} Waymarks;

Waymarks waymarks_start(const View *view, const Figure *figure, const Item *route);
bool waymarks_next(Waymarks *marks);

// The two back corners of the head of an arrow between two places.
void arrow_barbs(Point from, Point tip, double length, Point barbs[2]);

#endif
