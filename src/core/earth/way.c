// Mirrors and a swap turn every problem into one that runs east, from the end that is farther from
// the equator, which lies south. There the longitude that is reached grows with the azimuth, from
// north round to south, so the azimuth can be bracketed even near antipodes.
#include "core/earth/way.h"

#include "core/earth/geodesic.h"

enum { MOST_NEWTON_STEPS = 20, MOST_STEPS = 200 };

#define CLOSE_ENOUGH 1e-15 // radians of longitude: 6 nanometres

typedef struct {
    Position from;
    Turn to;        // its reduced latitude
    double degrees; // of longitude between them, from 0 to 180
    Turn east;      // the same
} Problem;

// A geodesic from the start, as far as where it first reaches the goal's latitude northward.
typedef struct {
    Geodesic geodesic;
    Stretch stretch;
    Point depart, arrive;
} Shot;

static double half_turn_at_most(Turn turn) {
    return atan2(turn.sin > 0 ? turn.sin : 0, turn.cos);
}

static Shot shoot(const Problem *p, Point heading) {
    const Turn from = p->from.reduced;
    const Turn to = p->to;
    const Geodesic g = geodesic_from(&p->from, heading);
    const double widening = from.cos < -from.sin ? (to.cos - from.cos) * (to.cos + from.cos)
                                                 : (from.sin - to.sin) * (from.sin + to.sin);
    const double rise = heading.y * from.cos;
    const double north = sqrt(greater(rise * rise + widening, 0));
    const Turn end = turn_toward(to.sin, north);
    return (Shot){g,
                  {half_turn_at_most(turn_sub(end, g.start)), end},
                  heading,
                  point_scale((Point){g.node.sin, north}, 1 / to.cos)};
}

// In radians of longitude, past the goal.
static double overshoot(const Problem *p, const Shot *shot) {
    Turn sweep = geodesic_sweep(&shot->geodesic, shot->stretch);
    sweep.sin = greater(sweep.sin, 0);
    const Turn past = turn_sub(sweep, p->east);
    return atan2(past.sin, past.cos) - geodesic_lag(&shot->geodesic, shot->stretch);
}

// Along a great circle, on the sphere that fits best at the mean latitude.
static Point first_guess(const Problem *p) {
    const Turn from = p->from.reduced;
    const Turn to = p->to;
    const double mean_cos = (from.cos + to.cos) / 2;
    const Turn east = turn_of(p->degrees * DEGREE / sqrt(1 - ECCENTRICITY2 * mean_cos * mean_cos));
    const double versine = east.cos > 0 ? east.sin * east.sin / (1 + east.cos) : 1 - east.cos;
    return point_unit(
        (Point){to.cos * east.sin, turn_sub(to, from).sin + to.cos * from.sin * versine});
}

static bool lies_between(Point heading, Point short_of, Point past) {
    return heading.x > 0 && point_cross(heading, short_of) > 0 && point_cross(past, heading) > 0;
}

static Shot aim(const Problem *p) {
    // From the equator, only the ways south of it are left.
    Point short_of = p->from.reduced.sin == 0 ? (Point){1, 0} : (Point){BESIDE_POLE, 1};
    Point past = {BESIDE_POLE, -1};
    Point heading = first_guess(p);
    for (int step = 0;; step++) {
        if (step >= MOST_NEWTON_STEPS || !lies_between(heading, short_of, past)) {
            heading = point_unit(point_add(short_of, past));
        }
        const Shot shot = shoot(p, heading);
        const double miss = overshoot(p, &shot);
        if (fabs(miss) < CLOSE_ENOUGH || step == MOST_STEPS) {
            return shot;
        }
        *(miss > 0 ? &past : &short_of) = heading;
        const double sideways = miss * EQUATORIAL_RADIUS * p->to.cos * shot.arrive.y;
        heading = point_unit(point_along(heading, point_left(heading),
                                         sideways / geodesic_spread(&shot.geodesic, shot.stretch)));
    }
}

static Way solve(const Problem *p) {
    const Point due_east = {1, 0};
    if (p->from.reduced.sin == 0 && p->degrees <= 180 * (1 - FLATTENING)) {
        const double radians = p->degrees * DEGREE;
        return (Way){EQUATORIAL_RADIUS * radians, radians / (1 - FLATTENING), due_east, due_east};
    }
    Shot shot;
    if (p->east.sin == 0 || p->from.lat == -90) { // along a meridian
        shot = shoot(p, (Point){p->east.sin, p->east.cos});
        shot.arrive = (Point){0, 1};
    } else {
        shot = aim(p);
    }
    return (Way){greater(geodesic_length(&shot.geodesic, shot.stretch), 0), shot.stretch.arc,
                 shot.depart, shot.arrive};
}

static Point mirror(Point heading, Point signs) {
    return (Point){heading.x * signs.x, heading.y * signs.y};
}

static Way way_from_higher(const Position *from, const Position *to) {
    const double degrees = longitude_wrap(to->lon - from->lon);
    const Point signs = {degrees < 0 ? -1 : 1, from->lat < 0 ? 1 : -1};
    const Problem problem = {
        {0, from->lat * signs.y, {from->reduced.sin * signs.y, from->reduced.cos}},
        {to->reduced.sin * signs.y, to->reduced.cos},
        fabs(degrees),
        turn_of_degrees(fabs(degrees))};
    const Way way = solve(&problem);
    return (Way){way.length, way.arc, mirror(way.depart, signs), mirror(way.arrive, signs)};
}

Way way_between(const Position *from, const Position *to) {
    if (fabs(from->lat) >= fabs(to->lat)) {
        return way_from_higher(from, to);
    }
    const Way back = way_from_higher(to, from); // NOLINT(readability-suspicious-call-argument)
    return (Way){back.length, back.arc, point_scale(back.arrive, -1), point_scale(back.depart, -1)};
}
