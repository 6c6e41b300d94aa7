#include "core/earth/space.h"

// The least and the greatest radius of curvature.
#define TIGHTEST (POLAR_RADIUS * (1 - FLATTENING))
#define FLATTEST (EQUATORIAL_RADIUS / (1 - FLATTENING))

Spot spot_of(const Position *position) {
    const Turn lon = turn_of(position->lon * DEGREE);
    const double from_axis = EQUATORIAL_RADIUS * position->reduced.cos;
    return (Spot){from_axis * lon.cos, from_axis * lon.sin, POLAR_RADIUS * position->reduced.sin};
}

Chord chord_of(const Course *course) {
    const double length = course->way.length;
    const Spot start = spot_of(&course->a);
    const Spot step = spot_sub(spot_of(&course->b), start);
    return (Chord){start, step, length > MICROMETRE ? 1 / spot_dot(step, step) : 0,
                   course->radius + length * length / (8 * TIGHTEST) + MICROMETRE};
}

Cuboid chord_cuboid(const Chord *chord) {
    const Spot end = spot_along(chord->start, chord->step, 1);
    const Spot ones = {1, 1, 1};
    return (Cuboid){spot_along(spot_lesser(chord->start, end), ones, -chord->bulge),
                    spot_along(spot_greater(chord->start, end), ones, chord->bulge)};
}

Cuboid cuboid_join(const Cuboid *a, const Cuboid *b) {
    return (Cuboid){spot_lesser(a->low, b->low), spot_greater(a->high, b->high)};
}

double cuboid_diagonal(const Cuboid *cuboid) {
    const Spot diagonal = spot_sub(cuboid->high, cuboid->low);
    return sqrt(spot_dot(diagonal, diagonal));
}

double longest_chord(double metres) {
    return 2 * FLATTEST * sin(metres / (2 * FLATTEST));
}

double longest_rival_chord(double chord) {
    return chord < 2 * TIGHTEST ? longest_chord(2 * TIGHTEST * asin(chord / (2 * TIGHTEST)))
                                : INFINITY;
}
