// One line or ring of well-known text, straight or curved, as one part of a wall.
#ifndef CAROM_INPUT_WALL_WKT_CURVE_H
#define CAROM_INPUT_WALL_WKT_CURVE_H

#include "input/geometry/wkt_tokens.h"
#include "input/wall/wall_part.h"

// Adds no part if the curve is empty.
bool wkt_read_curve(Wkt *wkt, WktCurve curve, PartKind kind);

#endif
