#include "core/earth/geo_segment.h"

#include "core/number/print.h"

#include <assert.h>

// Planar edges

GeoPosition planar_edge_point(const PlanarEdge *edge, double t) {
    assert(t >= 0 && t <= 1);
    // Measuring from the nearer end makes both ends exact, and keeps the latitude between theirs.
    const Vec2d step = vec2d_sub(edge->b, edge->a);
    return geo_position_at(t < 0.5 ? vec2d_mul_add(edge->a, step, t)
                                   : vec2d_mul_add(edge->b, step, t - 1));
}

// Returns the metres east and north for each unit of t, where the reduced latitude is β. A radian
// of longitude is a cos β metres long, and a radian of latitude is the meridian's radius of
// curvature, a (1 - e² cos² β)^(3/2) / (1 - f).
static Vec2d planar_edge_velocity(const PlanarEdge *edge, double cos_reduced) {
    const double w2 = 1 - ECCENTRICITY2 * cos_reduced * cos_reduced;
    const double scale = EQUATORIAL_RADIUS * RADIANS_PER_DEGREE;
    return (Vec2d){(edge->b.x - edge->a.x) * scale * cos_reduced,
                   (edge->b.y - edge->a.y) * scale * w2 * sqrt(w2) / (1 - FLATTENING)};
}

static double planar_edge_speed(const PlanarEdge *edge, double t) {
    const double cos_lat = cos((edge->a.y + (edge->b.y - edge->a.y) * t) * RADIANS_PER_DEGREE);
    const double cos_reduced = cos_lat / sqrt(1 - ECCENTRICITY2 * (1 - cos_lat * cos_lat));
    return vec2d_length(planar_edge_velocity(edge, cos_reduced));
}

// Three-point Gauss-Legendre quadrature of the speed. On panels of this many radians, its error is
// under a micrometre.
#define PANEL_SPAN 0.03

// Returns the metres along the edge from its start to t.
static double planar_edge_length(const PlanarEdge *edge, double t) {
    assert(t >= 0 && t <= 1);
    const Vec2d span = planar_edge_span(edge);
    const int panels = 1 + (int)((span.x + span.y) * t / PANEL_SPAN);
    const double width = t / panels;
    const double offset = width * sqrt(0.15);
    double sum = 0;
    for (int i = 0; i < panels; i++) {
        const double middle = width * (i + 0.5);
        sum += 8 * planar_edge_speed(edge, middle) + 5 * (planar_edge_speed(edge, middle - offset) +
                                                          planar_edge_speed(edge, middle + offset));
    }
    return sum * width / 18;
}

// The nearest point on an edge: the interception problem
//
// Travel along the geodesic, and let θ be the angle between your heading and the shortest path to
// P. The distance to P changes by -cos θ for each metre, so it falls while P is ahead and rises
// while P is behind. The nearest point is therefore an end, or a point where P passes from ahead to
// behind. We sample the geodesic to bracket every such change of sign, refine each by the secant
// method, and keep the nearest. Every sample solves one inverse problem.
//
// The function whose root is sought is sin σ cos θ, where σ is the arc to P. On a sphere that is
// the dot product of P with the tangent. It follows a sine wave along the great circle, so it is
// smooth even if P is on the geodesic, and samples a quarter turn apart miss no root. On the
// ellipsoid a turn can hold two minima, but only if P is near a pole of the great circle, about a
// quarter turn from all of it. There the samples are taken closer together.
//
// A planar edge is searched in the same way, with its parameter t in place of the arc. It bends, so
// it has its own rule for how close the samples must be: see may_hide_roots.

enum { MAX_SECANT_STEPS = 60 };

// All in radians.
#define ROOT_TOLERANCE 1e-14          // 64 nanometres, a little more than the rounding error
#define POLE_MARGIN 0.02              // six times the flattening
#define FINE_STEP (1.0 / 256)         // a minimum that hides within this is under 0.3 mm deep
#define FINE_PLANAR_STEP (1.0 / 1024) // and the same, in longitude plus latitude

// A point of the edge, and how P lies from there.
typedef struct {
    double arc; // from the start of the geodesic, or the t of a planar edge
    GeodesicPoint point;
    GeodesicInverse to_p;
    double ahead; // sin σ cos θ times the speed: positive if P is ahead, 0 within the tolerance
} Sample;

typedef struct {
    const GeoSegment *segment;
    Geodesic geodesic; // unless the segment is planar
    const GeoPosition *p;
    Sample nearest; // so far
} Interception;

static Sample sample_of(const Interception *search, double arc, GeodesicPoint point) {
    const GeodesicInverse to_p = geodesic_inverse(&point.at, search->p);
    const double ahead = sin(to_p.arc) * vec2d_dot(point.heading, to_p.depart);
    return (Sample){arc, point, to_p, fabs(ahead) < ROOT_TOLERANCE ? 0 : ahead};
}

// Scaling by the speed keeps the function smooth next to a pole, where the heading turns sharply.
static Sample planar_sample(const Interception *search, double t) {
    const PlanarEdge edge = geo_segment_planar_edge(search->segment);
    const GeoPosition at = planar_edge_point(&edge, t);
    const Vec2d velocity = planar_edge_velocity(&edge, at.reduced.cos);
    const double speed = vec2d_length(velocity);
    Sample sample = sample_of(search, t, (GeodesicPoint){at, vec2d_scale(velocity, 1 / speed)});
    sample.ahead *= speed / EQUATORIAL_RADIUS;
    return sample;
}

static Sample sample_at(const Interception *search, double arc) {
    if (search->segment->is_planar) {
        return planar_sample(search, arc);
    }
    const Geodesic *g = &search->geodesic;
    return sample_of(search, arc, geodesic_point(g, geodesic_arc(g, arc)));
}

static void keep_if_nearer(Interception *search, const Sample *sample) {
    if (sample->to_p.length < search->nearest.to_p.length) {
        search->nearest = *sample;
    }
}

// The secant method. A step that would leave the bracket is replaced by bisection.
static Sample find_root(const Interception *search, const Sample *before, const Sample *after) {
    assert(before->arc <= after->arc);
    double low = before->arc;
    double high = after->arc;
    Sample previous = *before;
    Sample latest = *after;
    for (int i = 0; i < MAX_SECANT_STEPS && latest.ahead != 0; i++) {
        const double arc = latest.arc - latest.ahead * (latest.arc - previous.arc) /
                                            (latest.ahead - previous.ahead);
        const bool is_in_bracket = arc > low && arc < high;
        previous = latest;
        latest = sample_at(search, is_in_bracket ? arc : (low + high) / 2);
        if (latest.ahead > 0) {
            low = latest.arc;
        } else {
            high = latest.arc;
        }
    }
    return latest;
}

// Whether P is near a pole of the geodesic's great circle: a quarter turn away, and to one side.
static bool is_near_pole(const Sample *sample) {
    return fabs(sample->to_p.arc - M_PI / 2) < POLE_MARGIN && fabs(sample->ahead) < POLE_MARGIN;
}

// Returns whether there may be more roots between two samples than their signs show.
//
// For a planar edge c(t) on the unit sphere the function is P · c', so |c'''| bounds its second
// derivative. Over a step h it then stays within |c'''| h² / 8 of its chord, and is monotonic if it
// changes by more than |c'''| h². The bound is doubled to allow for the ellipsoid.
static bool may_hide_roots(const GeoSegment *segment, const Sample *before, const Sample *after) {
    const double step = after->arc - before->arc;
    if (!segment->is_planar) {
        return step > (is_near_pole(before) ? FINE_STEP : M_PI / 2);
    }
    const PlanarEdge edge = geo_segment_planar_edge(segment);
    const Vec2d span = planar_edge_span(&edge);
    const double sum = span.x + span.y;
    const double third_derivative = span.x * span.x * span.x * geo_segment_max_cos(segment) +
                                    span.y * (3 * span.x * sum + span.y * span.y);
    const double bend = 2 * third_derivative * step * step;
    const bool has_no_root = before->ahead * after->ahead > 0 &&
                             min_double(fabs(before->ahead), fabs(after->ahead)) > bend / 8;
    const bool is_monotonic = fabs(after->ahead - before->ahead) > bend;
    return !has_no_root && !is_monotonic && sum * step > FINE_PLANAR_STEP;
}

// Halves the interval until it is short enough, and tries the minimum in each piece that has one.
static void search_between(Interception *search, const Sample *before, const Sample *after) {
    if (may_hide_roots(search->segment, before, after)) {
        const Sample middle = sample_at(search, (before->arc + after->arc) / 2);
        search_between(search, before, &middle);
        search_between(search, &middle, after);
    } else if (before->ahead > 0 && after->ahead <= 0) {
        const Sample root = find_root(search, before, after);
        keep_if_nearer(search, &root);
    }
}

static Sample first_sample(const Interception *search) {
    const GeoSegment *segment = search->segment;
    if (segment->is_planar) {
        return planar_sample(search, 0);
    }
    return segment->extent == EXTENT_LINE
               ? sample_at(search, -M_PI)
               : sample_of(search, 0, (GeodesicPoint){segment->a, segment->path.depart});
}

static Sample last_sample(const Interception *search) {
    const GeoSegment *segment = search->segment;
    if (segment->is_planar) {
        return planar_sample(search, 1);
    }
    const GeodesicPoint end = {segment->b, segment->path.arrive};
    return segment->extent == EXTENT_SEGMENT ? sample_of(search, segment->path.arc, end)
                                             : sample_at(search, M_PI);
}

static GeoFoot nearest_on_edge(const GeoSegment *segment, const GeoPosition *p) {
    Interception search = {segment, .p = p, .nearest.to_p.length = INFINITY};
    if (!segment->is_planar) {
        search.geodesic = geodesic_from(&segment->a, segment->path.depart);
    }
    const Sample first = first_sample(&search);
    const Sample last = last_sample(&search);
    if (first.ahead <= 0) {
        keep_if_nearer(&search, &first);
    }
    search_between(&search, &first, &last);
    if (last.ahead > 0) {
        keep_if_nearer(&search, &last);
    }
    const Sample *best = &search.nearest;
    assert(isfinite(best->to_p.length)); // if neither end is a minimum, the sign changes between
    Feature feature = FEATURE_FACE;
    if (best->arc == first.arc) {
        feature = FEATURE_START;
    } else if (best->arc == last.arc) {
        feature = FEATURE_END;
    }
    return (GeoFoot){.feature = feature,
                     .at = best->point.at,
                     .arc = best->arc,
                     .heading = best->point.heading,
                     .distance = best->to_p.length,
                     .toward = best->to_p.depart,
                     .away = best->to_p.arrive};
}

// Circles

// In metres. Up to this length, every geodesic is the shortest path between its ends.
enum { MAX_CIRCLE_RADIUS = 19970000 };

// Geodesics from the centre meet the circle at right angles (Gauss's lemma), so the nearest point
// is on the one that passes through P. From the centre itself, the circle's start is taken.
static GeoFoot nearest_on_circle(const GeoSegment *circle, const GeoPosition *p) {
    GeodesicInverse radial = geodesic_inverse(&circle->a, p);
    if (radial.length == 0) {
        radial.depart = radial.arrive = (Vec2d){1, 0};
    }
    const GeodesicPoint rim = geodesic_direct(&circle->a, radial.depart, circle->radius);
    const double outward = radial.length < circle->radius ? -1 : 1;
    const double angle = atan2(radial.depart.y, radial.depart.x);
    return (GeoFoot){.feature = FEATURE_FACE,
                     .at = rim.at,
                     .arc = angle < 0 ? angle + 2 * M_PI : angle,
                     .heading = vec2d_perp(rim.heading),
                     .distance = fabs(radial.length - circle->radius),
                     .toward = vec2d_scale(rim.heading, outward),
                     .away = vec2d_scale(radial.arrive, outward)};
}

// Returns the length of the circle from its start to this many radians round.
//
// That is the integral, over the azimuth α, of the reduced length of the radius. The reduced length
// is even in α and so smooth that a few terms in cos kα hold it. A discrete cosine transform of
// samples gives their coefficients, and each term is integrated exactly.
static double circle_arc_length(const GeoSegment *circle, double radians) {
    enum { HARMONICS = 10 };
    assert(radians >= 0 && radians <= 2 * M_PI);
    // The integrals of 1 and of each 2 cos kα. Azimuths run clockwise from north, so α goes from
    // π/2 - radians to π/2.
    double integrals[HARMONICS] = {radians};
    for (int k = 1; k < HARMONICS; k++) {
        integrals[k] = 2 * (sin(k * M_PI / 2) - sin(k * (M_PI / 2 - radians))) / k;
    }
    double length = 0;
    for (int i = 0; i < HARMONICS; i++) {
        const SinCos alpha = sincos_of(M_PI * (i + 0.5) / HARMONICS);
        const Geodesic g = geodesic_from(&circle->a, (Vec2d){alpha.sin, alpha.cos});
        const double m12 = geodesic_reduced_length(&g, geodesic_arc_of_length(&g, circle->radius));
        SinCos k_alpha = {0, 1};
        for (int k = 0; k < HARMONICS; k++, k_alpha = sincos_add(k_alpha, alpha)) {
            length += m12 * k_alpha.cos * integrals[k] / HARMONICS;
        }
    }
    return length;
}

// Segments of every kind

// Only ends at opposite latitudes can have two shortest geodesics. Turning the ellipsoid over to
// swap those ends maps a geodesic to one with its two headings swapped, so a unique one arrives
// with the heading that it left with. From pole to pole, every meridian is as short.
static bool is_path_ambiguous(const GeoSegment *segment) {
    const GeoPosition *a = &segment->a;
    const GeoPosition *b = &segment->b;
    return a->lat == -b->lat && !geo_position_equal(a, b) &&
           (fabs(a->lat) == 90 || segment->path.depart.y * segment->path.arrive.y < 0);
}

bool geo_segment_between(const GeoPosition *a, const GeoPosition *b, Extent extent,
                         GeoSegment *segment, Error *error) {
    *segment = (GeoSegment){*a, *b, geodesic_inverse(a, b), .extent = extent};
    if (is_path_ambiguous(segment)) {
        error_set(error, "%s,%s and ", PRINTED(a->lon), PRINTED(a->lat));
        return error_append(error,
                            "%s,%s are antipodal, or nearly so, and have no unique shortest path; "
                            "put a point between them",
                            PRINTED(b->lon), PRINTED(b->lat));
    }
    return true;
}

GeoSegment geo_segment_planar(const GeoPosition *a, const GeoPosition *b, const PlanarEdge *edge) {
    GeoSegment segment = {*a,
                          *b,
                          .extent = EXTENT_SEGMENT,
                          .is_planar = true,
                          .a_lon = edge->a.x,
                          .b_lon = edge->b.x};
    const PlanarEdge own = geo_segment_planar_edge(&segment);
    segment.path.length = planar_edge_is_polar(&own) ? 0 : planar_edge_length(&own, 1);
    if (segment.path.length > 0) {
        segment.path.depart = vec2d_normalize(planar_edge_velocity(&own, a->reduced.cos));
        segment.path.arrive = vec2d_normalize(planar_edge_velocity(&own, b->reduced.cos));
    }
    return segment;
}

// On the unit sphere, a planar edge accelerates sideways by at most
// |sin φ Δλ| hypot(cos φ Δλ, 2 Δφ), and strays by an eighth of that, or more as its ends near
// antipodes. That bound, with 2% more for the ellipsoid, settles nearly every edge. The rest are
// sampled.
bool geo_segment_strays(const GeoSegment *geodesic, const PlanarEdge *edge, double metres) {
    enum { SAMPLES = 32 };
    const Vec2d span = planar_edge_span(edge);
    const double max_sin = max_double(fabs(geodesic->a.reduced.sin), fabs(geodesic->b.reduced.sin));
    const Vec2d rates = {geo_segment_max_cos(geodesic) * span.x, 2 * span.y};
    const double acceleration = 1.02 * EQUATORIAL_RADIUS * max_sin * span.x * vec2d_length(rates);
    const double arc = geodesic->path.arc;
    if (acceleration <= metres * max_double(8 - arc * arc, 0)) {
        return false;
    }
    for (int i = 1; i < SAMPLES; i++) {
        const GeoPosition p = planar_edge_point(edge, (double)i / SAMPLES);
        if (geo_segment_nearest(geodesic, &p).distance > metres) {
            return true;
        }
    }
    return false;
}

bool geo_segment_circle(const GeoPosition *centre, double radius, GeoSegment *segment,
                        Error *error) {
    *segment = (GeoSegment){*centre, *centre, .radius = radius, .extent = EXTENT_SEGMENT};
    return radius <= MAX_CIRCLE_RADIUS ||
           error_set(error,
                     "a circle of radius %s m does not fit on the Earth; give at most %d metres",
                     PRINTED(radius), MAX_CIRCLE_RADIUS);
}

GeoFoot geo_segment_nearest(const GeoSegment *segment, const GeoPosition *p) {
    if (geo_segment_is_circle(segment)) {
        return nearest_on_circle(segment, p);
    }
    // A planar edge that goes once round the Earth ends where it starts.
    const bool is_point = segment->is_planar ? segment->path.length == 0
                                             : geo_position_equal(&segment->a, &segment->b);
    if (!is_point) {
        return nearest_on_edge(segment, p);
    }
    const GeodesicInverse to_p = geodesic_inverse(&segment->a, p);
    return (GeoFoot){.feature = FEATURE_START,
                     .at = segment->a,
                     .distance = to_p.length,
                     .toward = to_p.depart,
                     .away = to_p.arrive};
}

double geo_segment_along(const GeoSegment *segment, const GeoFoot *foot) {
    if (geo_segment_is_circle(segment)) {
        return circle_arc_length(segment, foot->arc);
    }
    if (foot->arc == 0) {
        return 0;
    }
    if (segment->is_planar) {
        const PlanarEdge edge = geo_segment_planar_edge(segment);
        return planar_edge_length(&edge, foot->arc);
    }
    if (foot->arc == segment->path.arc) {
        return segment->path.length;
    }
    const Geodesic g = geodesic_from(&segment->a, segment->path.depart);
    return geodesic_length(&g, geodesic_arc(&g, foot->arc));
}

double geo_segment_fraction(const GeoSegment *segment, const GeoFoot *foot) {
    if (segment->is_planar) {
        return foot->arc;
    }
    const double length = geo_segment_is_circle(segment) ? circle_arc_length(segment, 2 * M_PI)
                                                         : segment->path.length;
    return length > 0 ? geo_segment_along(segment, foot) / length : 0;
}
