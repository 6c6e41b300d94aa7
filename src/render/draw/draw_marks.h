// The marks of a construction, sized to the figure as it stands.
#ifndef CAROM_RENDER_DRAW_DRAW_MARKS_H
#define CAROM_RENDER_DRAW_DRAW_MARKS_H

#include "render/figure/figure.h"

// At the foot of a perpendicular that ends at `top`.
void draw_right_angle(Figure *figure, Point foot, Point top);

// The normal at a bounce, and the angles that the velocities make with it.
void draw_angles(Figure *figure, Point at, Point normal, Point in, Point out);

// Names one end of a stroke, just beyond it, so that the names of a short one are not swapped.
void draw_end_name(Figure *figure, Ink ink, Point end, Point other, const char *name);

#endif
