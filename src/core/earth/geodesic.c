#include "core/earth/geodesic.h"

enum { TERMS = 4 };

// The sum of terms[i] * sin(2 (i + 1) arc), by Clenshaw's recurrence.
static double sum_sines(const double terms[TERMS], Turn arc) {
    const double twice_cos = 2 * (arc.cos - arc.sin) * (arc.cos + arc.sin);
    double sum = 0;
    double later = 0;
    for (int i = TERMS - 1; i >= 0; i--) {
        const double next = terms[i] + twice_cos * sum - later;
        later = sum;
        sum = next;
    }
    return 2 * arc.sin * arc.cos * sum;
}

static double ripple(const Geodesic *g, const double terms[TERMS], Stretch stretch) {
    return sum_sines(terms, stretch.end) - sum_sines(terms, g->start);
}

Geodesic geodesic_from(const Position *start, Point heading) {
    const Turn latitude = start->reduced;
    const Turn node = {heading.x * latitude.cos,
                       point_length((Point){heading.y, heading.x * latitude.sin})};
    const double k2 = ECCENTRICITY2 / (1 - ECCENTRICITY2) * node.cos * node.cos;
    const bool is_equator = node.cos == 0;
    return (Geodesic){start->lon, node,
                      is_equator ? (Turn){0, 1}
                                 : turn_toward(latitude.sin, heading.y * latitude.cos),
                      k2, k2 / (2 * (1 + sqrt(1 + k2)) + k2)};
}

static double metres_a_radian(const Geodesic *g) {
    const double e = g->small;
    return POLAR_RADIUS * (1 + e * e * (1.0 / 4 + e * e / 64)) / (1 - e);
}

double geodesic_length(const Geodesic *g, Stretch stretch) {
    const double e = g->small;
    const double e2 = e * e;
    const double terms[] = {e * (-1.0 / 2 + e2 * 3 / 16), e2 * (-1.0 / 16 + e2 / 32),
                            e * e2 * (-1.0 / 48), e2 * e2 * (-5.0 / 512)};
    return metres_a_radian(g) * (stretch.arc + ripple(g, terms, stretch));
}

static double local_scale(const Geodesic *g, Turn arc) {
    return sqrt(1 + g->k2 * arc.sin * arc.sin);
}

// Newton's method. The first guess is within 0.002 radians, so two steps are enough.
Stretch geodesic_stretch_of_length(const Geodesic *g, double metres) {
    Stretch stretch = geodesic_stretch(g, metres / metres_a_radian(g));
    for (int i = 0; i < 2; i++) {
        const double rest = metres - geodesic_length(g, stretch);
        stretch =
            geodesic_stretch(g, stretch.arc + rest / (POLAR_RADIUS * local_scale(g, stretch.end)));
    }
    return stretch;
}

double geodesic_spread(const Geodesic *g, Stretch stretch) {
    const double e = g->small;
    const double e2 = e * e;
    const double terms[] = {-e * (1 + e2 * 5 / 8), e2 * (-1.0 / 4 + e / 8), -e * e2 / 8, 0};
    const double integral =
        e * (2 + e * (1 + e * (3.0 / 2 + e * 9 / 8))) * stretch.arc + ripple(g, terms, stretch);
    const Turn from = g->start;
    const Turn to = stretch.end;
    return POLAR_RADIUS * (local_scale(g, to) * from.cos * to.sin -
                           local_scale(g, from) * from.sin * to.cos - from.cos * to.cos * integral);
}

double geodesic_lag(const Geodesic *g, Stretch stretch) {
    const double n = FLATTENING / (2 - FLATTENING);
    const double e = g->small;
    const double mean =
        1 -
        e * ((1 - n) / 2 + e * ((2 + n - 3 * n * n) / 8 + e * ((1 + 3 * n) / 16 + e * (3.0 / 64))));
    const double terms[] = {
        e * ((1 - n) / 4 + e * ((1 - n * n) / 8 + e * (3 * (1 + n) / 64))),
        e * e * ((2 - 3 * n + n * n) / 32 + e * ((3 - 2 * n) / 64)),
        e * e * e * ((5 - 9 * n) / 192),
        0,
    };
    return FLATTENING * g->node.sin * mean * (stretch.arc + ripple(g, terms, stretch));
}

Turn geodesic_sweep(const Geodesic *g, Stretch stretch) {
    return turn_sub((Turn){g->node.sin * stretch.end.sin, stretch.end.cos},
                    (Turn){g->node.sin * g->start.sin, g->start.cos});
}

static double latitude_of(Turn reduced) {
    return atan2(reduced.sin, (1 - FLATTENING) * reduced.cos) / DEGREE;
}

Fix geodesic_fix(const Geodesic *g, Stretch stretch) {
    stretch.end.cos = stretch.end.cos != 0 ? stretch.end.cos : BESIDE_POLE;
    const Point course = {g->node.sin, g->node.cos * stretch.end.cos};
    const Turn reduced = {g->node.cos * stretch.end.sin, point_length(course)};
    const Turn sweep = geodesic_sweep(g, stretch);
    const double east = (atan2(sweep.sin, sweep.cos) - geodesic_lag(g, stretch)) / DEGREE;
    return (Fix){{longitude_wrap(g->lon + east), latitude_of(reduced), reduced},
                 point_scale(course, 1 / reduced.cos)};
}

Fix geodesic_walk(const Position *start, Point heading, double metres) {
    const Geodesic g = geodesic_from(start, heading);
    return geodesic_fix(&g, geodesic_stretch_of_length(&g, metres));
}

double geodesic_summit(const Geodesic *g) {
    return latitude_of((Turn){g->node.cos, fabs(g->node.sin)});
}
