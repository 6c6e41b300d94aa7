// The layout that the terminal plot and the SVG have in common: the view, the ticks on the axes,
// arrowheads, and a raster of the figure in which to find clear space for labels.
//
// Every picture is laid out in character cells of 2 by 4 square dots, as Unicode's braille patterns
// are. Screen coordinates are in dots from the top left corner, with y down.
#ifndef CAROM_RENDER_FIGURE_CANVAS_H
#define CAROM_RENDER_FIGURE_CANVAS_H

#include "render/figure/figure.h"

#include <assert.h>

enum { CELL_WIDTH = 2, CELL_HEIGHT = 4, MAX_TICKS = 32 };

// The mapping between the scene and the screen. Both axes have the same scale. On a map that holds
// at the middle latitude: it is the equirectangular projection with that standard parallel.
typedef struct {
    int columns, rows;
    Vec2d centre;   // in the scene
    double dot;     // the height of a dot in the scene
    double stretch; // how many units of x are as long as one of y; 1 except on a map
    bool y_down, is_map;
    Bounds frame; // the clip rectangle, on the screen
} View;

// Fits the figure's bounds, with a margin, into these columns and as few rows of this range as they
// need. A figure with a window shows exactly that, in fewer columns or rows if it needs fewer.
View view_fit(const Figure *figure, int columns, int min_rows, int max_rows);

// Returns the nearest point of the box.
static inline Vec2d clamp_to(Bounds box, Vec2d p) {
    return (Vec2d){fmin(fmax(p.x, box.low.x), box.high.x), fmin(fmax(p.y, box.low.y), box.high.y)};
}

Vec2d view_to_screen(const View *view, Vec2d in_scene);
Vec2d view_to_scene(const View *view, Vec2d on_screen);

// Clips a segment, in screen coordinates, to the frame. Returns false if none of it is in view.
bool view_clip(const View *view, Vec2d *from, Vec2d *to);

// Finds the visible segment of an ITEM_LINE or ITEM_RAY, given the item's two points. Returns false
// if there is none.
bool view_clip_line(const View *view, ItemKind kind, const Vec2d points[2], Vec2d *from, Vec2d *to);

typedef struct {
    double position; // on the screen
    char text[32];
} Tick;

typedef struct {
    Tick ticks[MAX_TICKS];
    size_t count;
    int longest; // the length of the longest text
} AxisTicks;

typedef struct {
    AxisTicks x, y;
} ViewTicks;

// Chooses round numbers, at one spacing for both axes, far enough apart for their texts.
ViewTicks view_ticks(const View *view);

// An iterator over the arrowheads of an ITEM_DIRECTED_PATH, which are spaced along what is in view.
typedef struct {
    const View *view;
    const Figure *figure;
    const FigureItem *item;
    size_t next;      // the index in the item of the next point
    double dots_left; // until the next arrowhead
    Vec2d from, at;   // on the screen: the arrowhead is at `at`, and points away from `from`
} PathArrows;

PathArrows path_arrows_start(const View *view, const Figure *figure, const FigureItem *path);

// Moves to the next arrowhead. Returns false if there are no more.
bool path_arrows_next(PathArrows *arrows);

// Finds the two back corners of the head of an arrow, each `length` from the tip.
void arrow_barbs(Vec2d from, Vec2d tip, double length, Vec2d barbs[2]);

typedef struct {
    uint32_t letter; // a character that hides the rest of the cell, or zero
    uint8_t dots;    // a bit for each, in braille's order
    char ascii;      // the ASCII character that is most like those dots
    uint8_t colour;
    bool is_marked;   // it holds an ITEM_DOT, which a label must not hide
    size_t wall_item; // the item of the wall that crosses the cell, counted from 1, or zero
} CanvasCell;

// The wall_item of a cell that several items of the wall cross.
#define SEVERAL_WALL_ITEMS SIZE_MAX

// The letter of the second cell that a wide character takes.
#define LETTER_COVERED UINT32_MAX

// A figure rasterised into cells.
typedef struct {
    View view;
    CanvasCell *cells;
    size_t wall_item; // of the item that is being drawn, or zero
} Canvas;

// Allocates the canvas and draws all but the labels. Returns false if memory runs out.
bool canvas_draw(Canvas *canvas, const View *view, const Figure *figure);
void canvas_free(Canvas *canvas);

// The character that stands for a dot of this colour in ASCII.
char canvas_symbol(Colour colour);

static inline CanvasCell *canvas_cell(const Canvas *canvas, int column, int row) {
    assert(column >= 0 && column < canvas->view.columns && row >= 0 && row < canvas->view.rows);
    return &canvas->cells[row * canvas->view.columns + column];
}

// Consecutive cells of one row.
typedef struct {
    int column, row, width;
} CellRun;

// Writes the next label that has a place into the canvas, sets *where and returns it, or NULL at
// the end. *cursor starts at zero. A label that is out of view, or has no space, is left out.
const FigureItem *canvas_place_next_label(Canvas *canvas, const Figure *figure, size_t *cursor,
                                          CellRun *where);

#endif
