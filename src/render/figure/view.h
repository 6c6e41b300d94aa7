// Which part of the scene a picture shows, at one scale for both axes.
//
// Every picture is laid out in character cells of 2 by 4 square dots, as braille has them. Places
// on it are in dots from its top left corner.
#ifndef CAROM_RENDER_FIGURE_VIEW_H
#define CAROM_RENDER_FIGURE_VIEW_H

#include "render/figure/figure.h"

enum { CELL_WIDTH = 2, CELL_HEIGHT = 4, MOST_TICKS = 32 };

typedef struct {
    int columns, rows;
    Point centre;
    double dot; // its size in the scene
    bool y_down;
    Bounds frame; // the places that are shown
} View;

typedef struct {
    double place;
    char text[32];
} Tick;

typedef struct {
    Tick ticks[MOST_TICKS];
    size_t count;
    int longest; // of the texts
} Ruler;

typedef struct {
    Ruler x, y;
} Rulers;

// Shows the figure's window, or else its bounds with a margin, in as few rows of this range as they
// need.
View view_fit(const Figure *figure, int columns, int least_rows, int most_rows);

Point view_place(const View *view, Point in_scene);
Point view_scene(const View *view, Point place);

// Cuts a stroke between two places down to what is in view. False if that is nothing.
bool view_clip(const View *view, Point *from, Point *to);

// The same for an endless item, whose two points are given.
bool view_clip_endless(const View *view, ItemKind kind, const Point points[2], Point *from,
                       Point *to);

// Round numbers at one spacing on both axes, far enough apart for their texts.
Rulers view_rulers(const View *view);

#endif
