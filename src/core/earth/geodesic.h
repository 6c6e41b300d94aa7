// Positions and geodesics on the WGS84 ellipsoid, in doubles. A geodesic is the ellipsoid's
// straight line. The direct problem follows one for a given distance, and the inverse problem finds
// the shortest one between two positions. Both are solved after C. F. F. Karney, "Algorithms for
// geodesics", J. Geodesy 87 (2013), whose symbols the comments use.
//
// The method maps the ellipsoid to an auxiliary sphere, on which a point has the reduced latitude
// β, with tan β = (1 - f) tan(latitude). Every geodesic becomes a great circle there and keeps its
// azimuths. Series then turn an arc σ of that circle back into metres and longitude.
//
// Lengths are in metres. A direction is held as a heading: the unit Vec2d (sin α, cos α) of its
// azimuth α, so x is east and y is north.
#ifndef CAROM_CORE_EARTH_GEODESIC_H
#define CAROM_CORE_EARTH_GEODESIC_H

#include "base/error.h"
#include "base/vec2d.h"
#include "core/number/exact_vec.h"

#define EQUATORIAL_RADIUS 6378137.0                         // a
#define FLATTENING (1 / 298.257223563)                      // f
#define POLAR_RADIUS (EQUATORIAL_RADIUS * (1 - FLATTENING)) // b
#define ECCENTRICITY2 (FLATTENING * (2 - FLATTENING))       // e²
#define RADIANS_PER_DEGREE (M_PI / 180)

// Results are rounded to whole micrometres, and verdicts follow the rounded lengths.
#define MICROMETRE 1e-6

static inline int64_t to_micrometres(double metres) {
    return llround(metres / MICROMETRE);
}

static inline double round_to_micrometre(double metres) {
    return (double)to_micrometres(metres) / 1e6;
}

// An angle, held as its sine and cosine. Sums of angles then need no trigonometric calls, and stay
// accurate near every multiple of 90 degrees.
typedef struct {
    double sin, cos;
} SinCos;

static inline SinCos sincos_of(double radians) {
    return (SinCos){sin(radians), cos(radians)};
}

static inline SinCos sincos_add(SinCos a, SinCos b) {
    return (SinCos){a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}

// A point on the ellipsoid.
typedef struct {
    double lon, lat; // in degrees; the longitude is in (-180, 180]
    SinCos reduced;  // β; its cosine is positive, even at a pole
} GeoPosition;

// Returns the same longitude in (-180, 180].
static inline double longitude_wrap(double degrees) {
    const double wrapped = fabs(degrees) < 180 ? degrees : remainder(degrees, 360);
    return wrapped == -180 ? 180 : wrapped;
}

// These take x as the longitude and y as the latitude, and fail if x is past ±360 or y is past ±90.
// Every way to write a point gives an equal position: the longitude is wrapped, and is 0 at a pole.
bool geo_position_of(Vec2d degrees, GeoPosition *position, Error *error);
bool geo_position_of_exact(Scratch *s, ExactVec degrees, GeoPosition *position, Error *error);

// The same for degrees that are known to be in range, but a pole keeps its longitude.
GeoPosition geo_position_at(Vec2d degrees);

// Rounds exact degrees to doubles, and leaves the scratch as it was.
Vec2d degrees_of_exact(Scratch *s, ExactVec degrees);

static inline bool geo_position_equal(const GeoPosition *a, const GeoPosition *b) {
    return a->lon == b->lon && a->lat == b->lat;
}

// A geodesic with a starting point and no end. Its node is where it crosses the equator northward.
typedef struct {
    double lon;          // of the start, in degrees
    SinCos node_azimuth; // α0
    SinCos start;        // σ1, the arc from the node to the start
    double k2;           // k² = e'² cos² α0, where e' is the second eccentricity
    double epsilon;      // ε, about k² / 4 and under 0.0017; the series are in its powers
} Geodesic;

// The part of a geodesic from its start to some end, measured on the auxiliary sphere.
typedef struct {
    double radians; // σ12, negative if the end is behind the start
    SinCos end;     // σ2, the arc from the node to the end
} GeodesicArc;

// A point of a geodesic, and the geodesic's heading there.
typedef struct {
    GeoPosition at;
    Vec2d heading;
} GeodesicPoint;

Geodesic geodesic_from(const GeoPosition *start, Vec2d heading);

static inline GeodesicArc geodesic_arc(const Geodesic *g, double radians) {
    return (GeodesicArc){radians, sincos_add(g->start, sincos_of(radians))};
}

// These convert between an arc and its length s12 on the ellipsoid.
double geodesic_length(const Geodesic *g, GeodesicArc arc);
GeodesicArc geodesic_arc_of_length(const Geodesic *g, double metres);

// Returns the reduced length m12: how many metres the end of the arc moves sideways for each radian
// by which the azimuth at the start is turned.
double geodesic_reduced_length(const Geodesic *g, GeodesicArc arc);

// Returns the end of the arc.
GeodesicPoint geodesic_point(const Geodesic *g, GeodesicArc arc);

// Returns the highest latitude that the geodesic reaches, in degrees.
double geodesic_max_latitude(const Geodesic *g);

// Solves the direct problem: returns the point that is `metres` from the start along a heading.
GeodesicPoint geodesic_direct(const GeoPosition *start, Vec2d heading, double metres);

// The shortest geodesic from one position to another.
typedef struct {
    double length;        // s12
    double arc;           // σ12, from 0 to π
    Vec2d depart, arrive; // the forward headings at its start and at its end
} GeodesicInverse;

// Solves the inverse problem. Where several geodesics are equally short, as between antipodes, it
// returns one of them.
GeodesicInverse geodesic_inverse(const GeoPosition *from, const GeoPosition *to);

#endif
