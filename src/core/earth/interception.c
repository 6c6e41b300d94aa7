// The distance to P falls while P is ahead, so it is least at an end, or where P drops behind. On a
// sphere that happens once a turn. On the ellipsoid it can happen twice, but only if P is about a
// quarter turn from the whole geodesic, and then the search is finer.
#include "core/earth/interception.h"

#include "core/earth/geodesic.h"

enum { MOST_STEPS = 60 };

// All in radians.
#define ABREAST 1e-14         // 64 nanometres, a little more than rounding
#define NEAR_THE_AXIS 0.02    // six times the flattening
#define FINE_STEP (1.0 / 256) // a dip within this is under 0.3 mm deep

typedef struct {
    double arc;
    Fix fix;
    Way way;      // to P
    double ahead; // how far P is; on a sphere it would follow a sine wave
} Sight;

typedef struct {
    Geodesic geodesic;
    const Position *p;
    Sight best;
} Search;

static Sight sight_from(const Search *search, double arc, Fix fix) {
    const Way way = way_between(&fix.at, search->p);
    const double ahead = sin(way.arc) * point_dot(fix.heading, way.depart);
    return (Sight){arc, fix, way, fabs(ahead) < ABREAST ? 0 : ahead};
}

static Sight sight_at(const Search *search, double arc) {
    const Geodesic *g = &search->geodesic;
    return sight_from(search, arc, geodesic_fix(g, geodesic_stretch(g, arc)));
}

static void offer(Search *search, const Sight *sight) {
    if (sight->way.length < search->best.way.length) {
        search->best = *sight;
    }
}

// The secant method, kept within the bracket.
static Sight close_in(const Search *search, const Sight *before, const Sight *after) {
    double low = before->arc;
    double high = after->arc;
    Sight older = *before;
    Sight latest = *after;
    for (int i = 0; i < MOST_STEPS && latest.ahead != 0; i++) {
        const double arc =
            latest.arc - latest.ahead * (latest.arc - older.arc) / (latest.ahead - older.ahead);
        older = latest;
        latest = sight_at(search, arc > low && arc < high ? arc : (low + high) / 2);
        *(latest.ahead > 0 ? &low : &high) = latest.arc;
    }
    return latest;
}

static bool is_near_the_axis(const Sight *sight) {
    return fabs(sight->way.arc - HALF_TURN / 2) < NEAR_THE_AXIS &&
           fabs(sight->ahead) < NEAR_THE_AXIS;
}

static void search_between(Search *search, const Sight *before, const Sight *after) {
    if (after->arc - before->arc > (is_near_the_axis(before) ? FINE_STEP : HALF_TURN / 2)) {
        const Sight middle = sight_at(search, (before->arc + after->arc) / 2);
        search_between(search, before, &middle);
        search_between(search, &middle, after);
    } else if (before->ahead > 0 && after->ahead <= 0) {
        const Sight abreast = close_in(search, before, after);
        offer(search, &abreast);
    }
}

Foot intercept(const Course *course, const Position *p) {
    Search search = {geodesic_from(&course->a, course->way.depart), p, .best.way.length = INFINITY};
    const Sight first = course->extent == EXTENT_LINE
                            ? sight_at(&search, -HALF_TURN)
                            : sight_from(&search, 0, (Fix){course->a, course->way.depart});
    const Sight last =
        course->extent == EXTENT_SEGMENT
            ? sight_from(&search, course->way.arc, (Fix){course->b, course->way.arrive})
            : sight_at(&search, HALF_TURN);
    if (first.ahead <= 0) {
        offer(&search, &first);
    }
    search_between(&search, &first, &last);
    if (last.ahead > 0) {
        offer(&search, &last);
    }
    const Sight *best = &search.best;
    const Feature feature = best->arc == first.arc  ? FEATURE_START
                            : best->arc == last.arc ? FEATURE_END
                                                    : FEATURE_FACE;
    return (Foot){feature,          best->fix.at,     best->arc,       best->fix.heading,
                  best->way.length, best->way.depart, best->way.arrive};
}
