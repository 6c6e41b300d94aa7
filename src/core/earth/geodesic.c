#include "core/earth/geodesic.h"

#include "core/number/print.h"
#include "core/number/round.h"

#include <assert.h>

// Stands in for a sine or cosine that must not be zero; its square does not underflow. As the
// cosine of a pole's latitude, it gives headings there the meaning that they have just short of it.
#define TINY 1e-100

// Takes a sine and a cosine that share a positive factor.
static inline SinCos sincos_normalize(double sin, double cos) {
    const double scale = 1 / sqrt(sin * sin + cos * cos);
    return (SinCos){sin * scale, cos * scale};
}

static inline SinCos sincos_sub(SinCos a, SinCos b) {
    return sincos_add(a, (SinCos){-b.sin, b.cos});
}

// Reduces the angle in degrees first, so the result is exact at every multiple of 90.
static SinCos sincos_of_degrees(double degrees) {
    assert(fabs(degrees) <= 180);
    const int quarters = (degrees >= 45) + (degrees >= 135) - (degrees <= -45) - (degrees <= -135);
    const SinCos rest = sincos_of((degrees - 90 * quarters) * RADIANS_PER_DEGREE);
    static const SinCos right_angles[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    return sincos_add(rest, right_angles[quarters & 3]);
}

// Positions

static bool refuse_degrees(Vec2d degrees, Error *error) {
    if (fabs(degrees.y) > 90) {
        error_set(error, "the latitude %s is beyond 90; ", PRINTED(degrees.y));
    } else {
        error_set(error, "the longitude %s is beyond 360; ", PRINTED(degrees.x));
    }
    const bool are_angles = fabs(degrees.y) <= 360 && fabs(degrees.x) <= 360;
    return error_append(error, "%s --earth takes x as longitude and y as latitude, in degrees",
                        are_angles ? "are longitude and latitude swapped?" : "is it projected?");
}

GeoPosition geo_position_at(Vec2d degrees) {
    assert(fabs(degrees.y) <= 90);
    const double lat = fabs(degrees.y) < TINY ? 0 : degrees.y; // its square could underflow
    const SinCos latitude = sincos_of_degrees(lat);
    return (GeoPosition){
        longitude_wrap(degrees.x), lat,
        sincos_normalize((1 - FLATTENING) * latitude.sin, max_double(latitude.cos, TINY))};
}

bool geo_position_of(Vec2d degrees, GeoPosition *position, Error *error) {
    const bool is_in_range = fabs(degrees.x) <= 360 && fabs(degrees.y) <= 90;
    if (!is_in_range) {
        return refuse_degrees(degrees, error);
    }
    *position = geo_position_at((Vec2d){fabs(degrees.y) == 90 ? 0 : degrees.x, degrees.y});
    return true;
}

Vec2d degrees_of_exact(Scratch *s, ExactVec degrees) {
    const ScratchMark mark = scratch_mark(s);
    const Vec2d point = {exact_to_double(s, degrees.x), exact_to_double(s, degrees.y)};
    scratch_rewind(s, mark);
    return point;
}

bool geo_position_of_exact(Scratch *s, ExactVec degrees, GeoPosition *position, Error *error) {
    return geo_position_of(degrees_of_exact(s, degrees), position, error);
}

static double latitude_of_reduced(SinCos reduced) {
    return atan2(reduced.sin, (1 - FLATTENING) * reduced.cos) / RADIANS_PER_DEGREE;
}

// Along a geodesic: the direct problem (Karney, sections 2 and 3)
//
// Length, reduced length and longitude are integrals over the arc σ. Each is expanded as a multiple
// of σ plus a Fourier series in sin 2σ, sin 4σ, ..., whose coefficients are polynomials in ε. The
// series are cut off where a term is under 0.1 micrometres.

enum { SERIES_TERMS = 4 };

// Returns the sum of terms[i] * sin(2 (i + 1) σ), by Clenshaw's recurrence.
static double sine_series(const double terms[SERIES_TERMS], SinCos sigma) {
    const double twice_cos = 2 * (sigma.cos - sigma.sin) * (sigma.cos + sigma.sin); // 2 cos 2σ
    double sum = 0;
    double previous = 0;
    for (int i = SERIES_TERMS - 1; i >= 0; i--) {
        const double next = terms[i] + twice_cos * sum - previous;
        previous = sum;
        sum = next;
    }
    return 2 * sigma.sin * sigma.cos * sum;
}

// Returns the change in a sine series from the start of an arc to its end.
static double series_change(const Geodesic *g, const double terms[SERIES_TERMS], GeodesicArc arc) {
    return sine_series(terms, arc.end) - sine_series(terms, g->start);
}

// By Clairaut's relation, sin α cos β is the same all along a geodesic, and so equals sin α0.
Geodesic geodesic_from(const GeoPosition *start, Vec2d heading) {
    const SinCos beta = start->reduced;
    assert(beta.cos > 0);
    const SinCos alpha0 = {heading.x * beta.cos,
                           vec2d_length((Vec2d){heading.y, heading.x * beta.sin})};
    const double k2 = ECCENTRICITY2 / (1 - ECCENTRICITY2) * alpha0.cos * alpha0.cos;
    const bool is_equator = alpha0.cos == 0; // it has no node, so its start serves as one
    return (Geodesic){
        .lon = start->lon,
        .node_azimuth = alpha0,
        .start = is_equator ? (SinCos){0, 1} : sincos_normalize(beta.sin, heading.y * beta.cos),
        .k2 = k2,
        .epsilon = k2 / (2 * (1 + sqrt(1 + k2)) + k2),
    };
}

// Returns the rate at which length grows with the arc, in units of b: √(1 + k² sin² σ).
static double length_rate(const Geodesic *g, SinCos sigma) {
    return sqrt(1 + g->k2 * sigma.sin * sigma.sin);
}

// Returns the mean of that rate, in metres: b A1.
static double mean_metres_per_radian(const Geodesic *g) {
    const double eps = g->epsilon;
    return POLAR_RADIUS * (1 + eps * eps * (1.0 / 4 + eps * eps / 64)) / (1 - eps);
}

// The integral I1, with the coefficients C1.
double geodesic_length(const Geodesic *g, GeodesicArc arc) {
    const double eps = g->epsilon;
    const double eps2 = eps * eps;
    const double terms[] = {eps * (-1.0 / 2 + eps2 * 3 / 16), eps2 * (-1.0 / 16 + eps2 / 32),
                            eps * eps2 * (-1.0 / 48), eps2 * eps2 * (-5.0 / 512)};
    return mean_metres_per_radian(g) * (arc.radians + series_change(g, terms, arc));
}

// Newton's method. The first guess is within 0.002 radians, so two steps are enough.
GeodesicArc geodesic_arc_of_length(const Geodesic *g, double metres) {
    assert(isfinite(metres));
    GeodesicArc arc = geodesic_arc(g, metres / mean_metres_per_radian(g));
    for (int i = 0; i < 2; i++) {
        const double shortfall = metres - geodesic_length(g, arc);
        arc = geodesic_arc(g, arc.radians + shortfall / (POLAR_RADIUS * length_rate(g, arc.end)));
    }
    return arc;
}

// On a sphere this would be b sin σ12. The integral J = I1 - I2 is expanded as one series.
double geodesic_reduced_length(const Geodesic *g, GeodesicArc arc) {
    const double eps = g->epsilon;
    const double eps2 = eps * eps;
    const double terms[] = {-eps * (1 + eps2 * 5 / 8), eps2 * (-1.0 / 4 + eps / 8), -eps * eps2 / 8,
                            0};
    const double j12 = eps * (2 + eps * (1 + eps * (3.0 / 2 + eps * 9 / 8))) * arc.radians +
                       series_change(g, terms, arc);
    const SinCos from = g->start;
    const SinCos to = arc.end;
    return POLAR_RADIUS * (length_rate(g, to) * from.cos * to.sin -
                           length_rate(g, from) * from.sin * to.cos - from.cos * to.cos * j12);
}

// Returns ω12, the change of longitude on the auxiliary sphere, from tan ω = sin α0 tan σ. Its sine
// and cosine share a positive factor.
static SinCos spherical_longitude(const Geodesic *g, GeodesicArc arc) {
    return sincos_sub((SinCos){g->node_azimuth.sin * arc.end.sin, arc.end.cos},
                      (SinCos){g->node_azimuth.sin * g->start.sin, g->start.cos});
}

// Returns ω12 - λ12, the radians by which the longitude on the ellipsoid falls behind that on the
// sphere. It is f sin α0 times the integral I3, with the coefficients A3 and C3.
static double longitude_correction(const Geodesic *g, GeodesicArc arc) {
    const double n = FLATTENING / (2 - FLATTENING); // the third flattening
    const double eps = g->epsilon;
    const double a3 = 1 - eps * ((1 - n) / 2 + eps * ((2 + n - 3 * n * n) / 8 +
                                                      eps * ((1 + 3 * n) / 16 + eps * (3.0 / 64))));
    const double terms[] = {
        eps * ((1 - n) / 4 + eps * ((1 - n * n) / 8 + eps * (3 * (1 + n) / 64))),
        eps * eps * ((2 - 3 * n + n * n) / 32 + eps * ((3 - 2 * n) / 64)),
        eps * eps * eps * ((5 - 9 * n) / 192),
        0,
    };
    return FLATTENING * g->node_azimuth.sin * a3 * (arc.radians + series_change(g, terms, arc));
}

GeodesicPoint geodesic_point(const Geodesic *g, GeodesicArc arc) {
    if (arc.end.cos == 0) { // on a meridian this is a pole, where the heading would be 0 / 0
        arc.end.cos = TINY;
    }
    const SinCos alpha0 = g->node_azimuth;
    const Vec2d direction = {alpha0.sin, alpha0.cos * arc.end.cos}; // the heading, times cos β
    const SinCos beta = {alpha0.cos * arc.end.sin, vec2d_length(direction)};
    const SinCos omega = spherical_longitude(g, arc);
    const double degrees_east =
        (atan2(omega.sin, omega.cos) - longitude_correction(g, arc)) / RADIANS_PER_DEGREE;
    return (GeodesicPoint){{longitude_wrap(g->lon + degrees_east), latitude_of_reduced(beta), beta},
                           vec2d_scale(direction, 1 / beta.cos)};
}

// At its highest point it heads due east or west, so Clairaut's relation gives cos β = |sin α0|.
double geodesic_max_latitude(const Geodesic *g) {
    return latitude_of_reduced((SinCos){g->node_azimuth.cos, fabs(g->node_azimuth.sin)});
}

GeodesicPoint geodesic_direct(const GeoPosition *start, Vec2d heading, double metres) {
    const Geodesic g = geodesic_from(start, heading);
    return geodesic_point(&g, geodesic_arc_of_length(&g, metres));
}

// The inverse problem (Karney, section 4)
//
// This is a shooting method: guess the azimuth at the start, follow that geodesic to the latitude
// of the end, and correct the azimuth by the error in longitude.
//
// Reflections and a swap of the ends first put the problem in a canonical form, which runs east
// from the end that is farther from the equator, with that end in the south. The longitude that is
// reached then grows with the azimuth, from north round to south, so the azimuth can be bracketed
// even near antipodes.

enum { MAX_NEWTON_STEPS = 20, MAX_STEPS = 200 };

#define LONGITUDE_TOLERANCE 1e-15 // radians: 6 nanometres

typedef struct {
    GeoPosition from;
    SinCos to;           // β2, the reduced latitude of the end
    double degrees_east; // λ12, from 0 to 180
    SinCos east;         // λ12 again
} CanonicalProblem;

// A geodesic from the start, as far as where it first reaches the end's latitude heading north.
typedef struct {
    Geodesic geodesic;
    GeodesicArc arc;
    Vec2d depart, arrive;
} Trial;

// For an angle that is in [0, π] but for rounding.
static double radians_up_to_pi(SinCos angle) {
    return atan2(angle.sin > 0 ? angle.sin : 0, angle.cos);
}

// Clairaut's relation gives (cos α2 cos β2)² = (cos α1 cos β1)² + cos² β2 - cos² β1. The difference
// of squares is taken from the cosines or from the sines, whichever are smaller and so cancel less.
static Trial follow_to_latitude(const CanonicalProblem *p, Vec2d heading) {
    const SinCos from = p->from.reduced;
    const SinCos to = p->to;
    const Geodesic g = geodesic_from(&p->from, heading);
    const double cos2_change = from.cos < -from.sin ? (to.cos - from.cos) * (to.cos + from.cos)
                                                    : (from.sin - to.sin) * (from.sin + to.sin);
    const double north1 = heading.y * from.cos;
    const double north2 = sqrt(max_double(north1 * north1 + cos2_change, 0));
    const SinCos end = sincos_normalize(to.sin, north2);
    return (Trial){
        .geodesic = g,
        .arc = {radians_up_to_pi(sincos_sub(end, g.start)), end},
        .depart = heading,
        .arrive = vec2d_scale((Vec2d){g.node_azimuth.sin, north2}, 1 / to.cos),
    };
}

// Returns how many radians of longitude the trial ends east of its goal.
static double longitude_error(const CanonicalProblem *p, const Trial *trial) {
    SinCos omega = spherical_longitude(&trial->geodesic, trial->arc);
    omega.sin = max_double(omega.sin, 0);
    const SinCos excess = sincos_sub(omega, p->east);
    return atan2(excess.sin, excess.cos) - longitude_correction(&trial->geodesic, trial->arc);
}

// Returns the heading of the great circle on the auxiliary sphere, with ω12 estimated from the rate
// dλ/dω = √(1 - e² cos² β) at the mean of cos β.
static Vec2d initial_heading(const CanonicalProblem *p) {
    const SinCos from = p->from.reduced;
    const SinCos to = p->to;
    const double mean_cos = (from.cos + to.cos) / 2;
    const SinCos omega = sincos_of(p->degrees_east * RADIANS_PER_DEGREE /
                                   sqrt(1 - ECCENTRICITY2 * mean_cos * mean_cos));
    // 1 - cos ω, in a form that does not cancel.
    const double versine = omega.cos > 0 ? omega.sin * omega.sin / (1 + omega.cos) : 1 - omega.cos;
    return vec2d_normalize(
        (Vec2d){to.cos * omega.sin, sincos_sub(to, from).sin + to.cos * from.sin * versine});
}

// Whether a heading is eastward, and its azimuth is strictly between two others. False for NaN.
static bool is_in_bracket(Vec2d heading, Vec2d low, Vec2d high) {
    return heading.x > 0 && vec2d_cross(heading, low) > 0 && vec2d_cross(high, heading) > 0;
}

// Newton's method on the azimuth, safeguarded by bisection. Its derivative is the reduced length.
static Trial solve_for_azimuth(const CanonicalProblem *p) {
    // From the equator, only the geodesics that leave southward remain to be tried.
    Vec2d low = p->from.reduced.sin == 0 ? (Vec2d){1, 0} : (Vec2d){TINY, 1};
    Vec2d high = {TINY, -1};
    Vec2d heading = initial_heading(p);
    for (int step = 0;; step++) {
        if (step >= MAX_NEWTON_STEPS || !is_in_bracket(heading, low, high)) {
            heading = vec2d_normalize(vec2d_add(low, high));
        }
        const Trial trial = follow_to_latitude(p, heading);
        const double error = longitude_error(p, &trial);
        if (fabs(error) < LONGITUDE_TOLERANCE || step == MAX_STEPS) {
            return trial;
        }
        if (error > 0) {
            high = heading;
        } else {
            low = heading;
        }
        // The trial passes this many metres to the right of its goal, so it is turned to the left.
        const double sideways = error * EQUATORIAL_RADIUS * p->to.cos * trial.arrive.y;
        const double turn = sideways / geodesic_reduced_length(&trial.geodesic, trial.arc);
        heading = vec2d_normalize(vec2d_mul_add(heading, vec2d_perp(heading), turn));
    }
}

static GeodesicInverse solve_canonical(const CanonicalProblem *p) {
    assert(p->from.lat <= 0 && p->degrees_east >= 0 && p->degrees_east <= 180);
    // Over a longer span than this, it is shorter to leave the equator.
    const bool is_equatorial =
        p->from.reduced.sin == 0 && p->degrees_east <= 180 * (1 - FLATTENING);
    if (is_equatorial) {
        const Vec2d due_east = {1, 0};
        const double radians = p->degrees_east * RADIANS_PER_DEGREE;
        return (GeodesicInverse){EQUATORIAL_RADIUS * radians, radians / (1 - FLATTENING), due_east,
                                 due_east};
    }
    const bool is_meridional = p->east.sin == 0 || p->from.lat == -90;
    Trial trial;
    if (is_meridional) {
        trial = follow_to_latitude(p, (Vec2d){p->east.sin, p->east.cos});
        trial.arrive = (Vec2d){0, 1};
    } else {
        trial = solve_for_azimuth(p);
    }
    return (GeodesicInverse){max_double(geodesic_length(&trial.geodesic, trial.arc), 0),
                             trial.arc.radians, trial.depart, trial.arrive};
}

static Vec2d mirror(Vec2d heading, Vec2d signs) {
    return (Vec2d){heading.x * signs.x, heading.y * signs.y};
}

// Reflects the problem into its canonical form, and the answer back. The start is at least as near
// to a pole as the end.
static GeodesicInverse solve_reflected(const GeoPosition *start, const GeoPosition *end) {
    assert(fabs(start->lat) >= fabs(end->lat));
    const double degrees = longitude_wrap(end->lon - start->lon);
    const Vec2d signs = {degrees < 0 ? -1 : 1, start->lat < 0 ? 1 : -1};
    const CanonicalProblem problem = {
        .from = {0, start->lat * signs.y, {start->reduced.sin * signs.y, start->reduced.cos}},
        .to = {end->reduced.sin * signs.y, end->reduced.cos},
        .degrees_east = fabs(degrees),
        .east = sincos_of_degrees(fabs(degrees)),
    };
    const GeodesicInverse path = solve_canonical(&problem);
    return (GeodesicInverse){path.length, path.arc, mirror(path.depart, signs),
                             mirror(path.arrive, signs)};
}

GeodesicInverse geodesic_inverse(const GeoPosition *from, const GeoPosition *to) {
    if (fabs(from->lat) >= fabs(to->lat)) {
        return solve_reflected(from, to);
    }
    const GeodesicInverse back = solve_reflected(to, from);
    return (GeodesicInverse){back.length, back.arc, vec2d_scale(back.arrive, -1),
                             vec2d_scale(back.depart, -1)};
}
