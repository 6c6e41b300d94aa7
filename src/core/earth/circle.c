#include "core/earth/circle.h"

#include "core/earth/geodesic.h"

enum { HARMONICS = 10 };

Foot circle_foot(const Course *circle, const Position *p) {
    Way way = way_between(&circle->a, p);
    if (way.length == 0) {
        way.depart = way.arrive = (Point){1, 0};
    }
    const Fix rim = geodesic_walk(&circle->a, way.depart, circle->radius);
    const double outward = way.length < circle->radius ? -1 : 1;
    const double angle = atan2(way.depart.y, way.depart.x);
    return (Foot){FEATURE_FACE,
                  rim.at,
                  angle < 0 ? angle + 2 * HALF_TURN : angle,
                  point_left(rim.heading),
                  fabs(way.length - circle->radius),
                  point_scale(rim.heading, outward),
                  point_scale(way.arrive, outward)};
}

// The rim gains length at the rate of the spread, which varies so smoothly with the azimuth that a
// few cosines hold it. They are fitted to samples, and integrated.
double circle_along(const Course *circle, double radians) {
    double weights[HARMONICS] = {radians};
    for (int k = 1; k < HARMONICS; k++) { // azimuths run the other way, and from north
        weights[k] = 2 * (sin(k * HALF_TURN / 2) - sin(k * (HALF_TURN / 2 - radians))) / k;
    }
    double length = 0;
    for (int i = 0; i < HARMONICS; i++) {
        const Turn azimuth = turn_of(HALF_TURN * (i + 0.5) / HARMONICS);
        const Geodesic g = geodesic_from(&circle->a, (Point){azimuth.sin, azimuth.cos});
        const double spread = geodesic_spread(&g, geodesic_stretch_of_length(&g, circle->radius));
        Turn multiple = {0, 1};
        for (int k = 0; k < HARMONICS; k++, multiple = turn_add(multiple, azimuth)) {
            length += spread * multiple.cos * weights[k] / HARMONICS;
        }
    }
    return length;
}
