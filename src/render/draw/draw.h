// Draws walls and the results of queries into a figure. This is where exact numbers become doubles.
//
// Marks such as right angles and arrows are sized to the figure as it stands, so the walls should
// be drawn first.
#ifndef CAROM_RENDER_DRAW_DRAW_H
#define CAROM_RENDER_DRAW_DRAW_H

#include "core/aim/aim.h"
#include "core/collide/reflect.h"
#include "core/collide/sweep.h"
#include "core/earth/geo_wall.h"
#include "core/number/round.h"
#include "render/figure/figure.h"

// These round each coordinate to the nearest double.
static inline Vec2d vec2d_from_surd(Scratch *s, SurdVec v) {
    return (Vec2d){surd_to_double(s, surd_vec_x(&v)), surd_to_double(s, surd_vec_y(&v))};
}

static inline Vec2d vec2d_from_exact(Scratch *s, ExactVec v) {
    return vec2d_from_surd(s, surd_vec_of(v));
}

static inline Vec2d vec2d_from_axes(Scratch *s, const Surd axes[AXIS_COUNT_2D]) {
    return (Vec2d){surd_to_double(s, axes[AXIS_X]), surd_to_double(s, axes[AXIS_Y])};
}

// The colour of one of several paths, which differs from its neighbours'.
Colour path_colour(uint64_t index);

// Draws a dot with a name beside it.
void draw_point(Figure *figure, Colour colour, Vec2d at, const char *name);

// Draws a straight edge: a segment, a ray or a line.
void draw_edge(Scratch *s, Figure *figure, const Edge *edge, Colour colour);

// Draws a wall with the labels of its parts. If its left and right matter (`has_sides`) and it has
// few parts, its paths also get arrowheads to show which way they run. Lines and rays are left out.
void draw_wall(Scratch *s, Figure *figure, const Wall *wall, bool has_sides);

// These draw a wall, and a lone segment, ray or line, on a map.
void draw_geo_wall(Figure *figure, const Wall *wall, const GeoWall *geo_wall);
void draw_geo_line(Figure *figure, const GeoSegment *line, bool names_ends);

// Draws a wall, or a lone edge with its points A and B.
void draw_shape(Scratch *s, Figure *figure, const Shape *shape);

// Draws the wall of a reflection and its normal, as lines through the origin.
void draw_mirror(Scratch *s, Figure *figure, ExactVec normal);

// A velocity is drawn as the distance that it covers in some time. This returns a round time that
// makes the arrow for `speed` suit a scene of this size.
double arrow_time(double size, double speed);

// Draws the circle, its distance from the wall, and its velocities before and after as arrows for
// the given time. It adds no caption.
void draw_contact(Scratch *s, Figure *figure, const Contact *contact, double time);

// Returns the mirror image of P in the line that it was projected on.
Vec2d image_position(Scratch *s, const Nearest *nearest);

// Each of these draws the picture of one result, with its caption. The caller has drawn the shape
// or the mirror.
void draw_nearest_diagram(Scratch *s, Figure *figure, const Nearest *nearest, bool is_signed);
void draw_image_diagram(Scratch *s, Figure *figure, const Nearest *nearest);
void draw_contact_diagram(Scratch *s, Figure *figure, const Contact *contact, const Masses *masses);
void draw_sweep_diagram(Scratch *s, Figure *figure, const Sweep *sweep, const Masses *masses);
void draw_reflection_diagram(Scratch *s, Figure *figure, const Reflection *reflection,
                             const Surface *surface, const Masses *masses);

// Draws the shots of one row, which is numbered from 1, or with a 0 those of a lone query.
// *point_count is how many points all shots have taken so far, which is limited.
void draw_aim(Scratch *s, Figure *figure, const Aim *aim, uint64_t row, uint64_t *point_count);

#endif
