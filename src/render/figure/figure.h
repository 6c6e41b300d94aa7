// A figure is a display list: the paths, circles, dots and labels of a picture, in the scene's own
// coordinates. It says what is shown; svg.h and plot.h decide how that looks.
//
// Adding to a figure never fails on the spot. Errors are recorded in it, and figure_check reports
// them once at the end.
#ifndef CAROM_RENDER_FIGURE_FIGURE_H
#define CAROM_RENDER_FIGURE_FIGURE_H

#include "base/error.h"
#include "base/vec2d.h"

// Colours are named for their use. Each renderer has its own palette.
typedef enum {
    COLOUR_WALL,
    COLOUR_GUIDE, // construction lines, which are dashed
    COLOUR_BALL,
    COLOUR_MEASURE,
    COLOUR_BEFORE, // the velocity before a bounce
    COLOUR_AFTER,
    COLOUR_HIT,
    COLOUR_LOWEST, // a sequential scale, from low values to high ones
    COLOUR_HIGHEST = COLOUR_LOWEST + 4,
    COLOUR_MOST_NEGATIVE, // a diverging scale, whose hue changes at zero
    COLOUR_LEAST_POSITIVE = COLOUR_MOST_NEGATIVE + 3,
    COLOUR_MOST_POSITIVE = COLOUR_LEAST_POSITIVE + 2,
    COLOUR_COUNT
} Colour;

typedef enum {
    ITEM_PATH,
    ITEM_DIRECTED_PATH, // with arrowheads that show which way it runs
    ITEM_SHELL,         // the outer ring of a polygon
    ITEM_HOLE,          // a hole in the shell before it
    ITEM_ARROW,         // a path with an arrowhead at its end
    ITEM_LINE,          // infinite; the second point of a line or a ray is its unit direction
    ITEM_RAY,
    ITEM_CIRCLE,
    ITEM_DOT,
    ITEM_SMALL_DOT, // for where there are many
    ITEM_LABEL,
    ITEM_PART_LABEL, // the name of the next item, which goes inside that or beside it
    ITEM_LEGEND,     // an entry in the legend, which has no points
} ItemKind;

typedef struct {
    ItemKind kind;
    Colour colour;
    size_t first, count; // its range of the figure's points
    Bounds bounds;
    double radius;                  // of a circle
    size_t text_start, text_length; // of a label or a legend entry, in the figure's texts
} FigureItem;

// Initialise a figure with zeros.
typedef struct {
    FigureItem *items;
    size_t item_count, item_capacity;
    Vec2d *points;
    size_t point_count, point_capacity;
    // For each point, the anticlockwise angle of the arc that ends there, or zero for a line.
    double *arc_angles;
    size_t arc_angle_capacity;
    Buffer texts;
    Buffer caption; // lines of ASCII, each with its line feed
    Bounds bounds;  // of everything that has been added
    bool has_bounds;
    Bounds window; // from --view: the picture shows this instead of the bounds
    bool has_window;
    bool y_down;
    bool is_map;             // x is longitude and y is latitude
    double central_meridian; // of a map, which reaches 180 degrees to either side
    bool out_of_memory, out_of_range;
} Figure;

// Adds an item with no points yet.
void figure_begin_item(Figure *figure, ItemKind kind, Colour colour);

// Adds an item with its first point, which is all that a dot needs.
void figure_add_item(Figure *figure, ItemKind kind, Colour colour, Vec2d at);

// Adds an item with its first two points.
void figure_add_segment(Figure *figure, ItemKind kind, Colour colour, Vec2d from, Vec2d to);

// These extend the latest item to a point: in a straight line, or along an arc that turns
// anticlockwise through `angle` radians, at most half a circle either way.
void figure_line_to(Figure *figure, Vec2d point);
void figure_arc_to(Figure *figure, Vec2d point, double angle);

// Adds an ITEM_LINE or an ITEM_RAY. It runs to the edge of the picture, and leaves the bounds
// alone.
void figure_add_line(Figure *figure, ItemKind kind, Colour colour, Vec2d from,
                     Vec2d unit_direction);

// Adds nothing unless the radius is positive.
void figure_add_circle(Figure *figure, Colour colour, Vec2d centre, double radius);

// The text may hold any bytes: it is escaped, and cut short if it is long.
void figure_add_label(Figure *figure, Colour colour, Vec2d near, Text text);
void figure_add_part_label(Figure *figure, Text text); // for the next item; none if it is empty
void figure_add_legend(Figure *figure, Colour colour, const char *meaning);

// The longer side of a box.
static inline double bounds_size(Bounds box) {
    return vec2d_max_norm(vec2d_sub(box.high, box.low));
}

// The longer side of the window, or else of the bounds so far.
double figure_size(const Figure *figure);

// Extends the bounds to hold this area.
void figure_include(Figure *figure, Bounds area);

// The same, but if the action would then be too small to read, the bounds become its surroundings.
// What is added later still extends them.
void figure_focus(Figure *figure, Bounds action);

// Fails if memory ran out, or if a point is too far away to draw.
bool figure_check(const Figure *figure, Error *error);
void figure_free(Figure *figure);

static inline Text figure_text(const Figure *figure, const FigureItem *item) {
    return (Text){buffer_text(&figure->texts).data + item->text_start, item->text_length};
}

// The point that is `fraction` of the way along an arc as figure_arc_to defines it. An angle of
// zero gives a straight line.
Vec2d point_on_arc(Vec2d from, Vec2d to, double angle, double fraction);

typedef struct {
    char string[32];
} ShortNumber;

// Formats a number for a label, to five significant digits, or more to keep two decimals.
ShortNumber short_number(double value);

// An argument for %s, which lasts until the end of the statement.
#define SHORT_NUMBER(value) (short_number(value).string)

#endif
