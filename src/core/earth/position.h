// Points of the WGS84 ellipsoid. A heading there is a unit Point, with x east and y north.
#ifndef CAROM_CORE_EARTH_POSITION_H
#define CAROM_CORE_EARTH_POSITION_H

#include "base/error.h"
#include "base/point.h"
#include "core/number/vec.h"

#define EQUATORIAL_RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define POLAR_RADIUS (EQUATORIAL_RADIUS * (1 - FLATTENING))
#define ECCENTRICITY2 (FLATTENING * (2 - FLATTENING))
#define HALF_TURN 3.14159265358979323846
#define DEGREE (HALF_TURN / 180)

// Stands for the cosine of a pole's latitude, so that headings there keep the meaning that they
// have just short of it.
#define BESIDE_POLE 1e-100

// Lengths are rounded to whole micrometres, and verdicts follow the rounded lengths.
#define MICROMETRE 1e-6

static inline int64_t micrometres(double metres) {
    return llround(metres / MICROMETRE);
}

typedef struct {
    double sin, cos;
} Turn;

// From a sine and a cosine that share a positive factor.
static inline Turn turn_toward(double sin, double cos) {
    const double scale = 1 / sqrt(sin * sin + cos * cos);
    return (Turn){sin * scale, cos * scale};
}

static inline Turn turn_add(Turn a, Turn b) {
    return (Turn){a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}

static inline Turn turn_sub(Turn a, Turn b) {
    return turn_add(a, (Turn){-b.sin, b.cos});
}

static inline Turn turn_of(double radians) {
    return (Turn){sin(radians), cos(radians)};
}

// Exact at every quarter.
Turn turn_of_degrees(double degrees);

typedef struct {
    double lon, lat; // in degrees; the longitude is above -180, and up to 180
    Turn reduced;    // the latitude on the sphere that the ellipsoid is a squashed copy of
} Position;

static inline double longitude_wrap(double degrees) {
    const double wrapped = fabs(degrees) < 180 ? degrees : remainder(degrees, 360);
    return wrapped == -180 ? 180 : wrapped;
}

// These fail unless the degrees fit. Every way to write a point gives the same position.
bool position_at(Point degrees, Position *position, Error *error);
bool position_of(Scratch *s, Vec degrees, Position *position, Error *error);

static inline bool position_equal(const Position *a, const Position *b) {
    return a->lon == b->lon && a->lat == b->lat;
}

#endif
