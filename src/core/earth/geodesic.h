// The straight lines of the ellipsoid. Each maps to a great circle of the reduced sphere, and a
// point of it is known by its `arc` there: the radians from its start. The series are those of
// Karney, "Algorithms for geodesics" (2013), cut off where a term is under 0.1 micrometres.
#ifndef CAROM_CORE_EARTH_GEODESIC_H
#define CAROM_CORE_EARTH_GEODESIC_H

#include "core/earth/position.h"

typedef struct {
    double lon;   // of the start
    Turn node;    // the azimuth at which it crosses the equator northward
    Turn start;   // the arc from there to the start
    double k2;    // as in the paper
    double small; // ε in the paper: the series are in its powers
} Geodesic;

// A stretch of a geodesic from its start.
typedef struct {
    double arc;
    Turn end; // the arc from the node
} Stretch;

typedef struct {
    Position at;
    Point heading;
} Fix;

Geodesic geodesic_from(const Position *start, Point heading);

static inline Stretch geodesic_stretch(const Geodesic *g, double arc) {
    return (Stretch){arc, turn_add(g->start, turn_of(arc))};
}

Stretch geodesic_stretch_of_length(const Geodesic *g, double metres);
double geodesic_length(const Geodesic *g, Stretch stretch);

// How far the end moves sideways for each radian that the start is turned: the reduced length.
double geodesic_spread(const Geodesic *g, Stretch stretch);

// How many radians of longitude it falls behind its great circle.
double geodesic_lag(const Geodesic *g, Stretch stretch);

// The change of longitude along that great circle, with a positive factor in both parts.
Turn geodesic_sweep(const Geodesic *g, Stretch stretch);

Fix geodesic_fix(const Geodesic *g, Stretch stretch);

// Where a straight walk ends.
Fix geodesic_walk(const Position *start, Point heading, double metres);

// The highest latitude that it reaches, in degrees.
double geodesic_summit(const Geodesic *g);

#endif
