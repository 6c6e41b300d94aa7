#include "core/earth/space.h"

// The least and the greatest radius of curvature.
#define TIGHTEST (POLAR_RADIUS * (1 - FLATTENING))
#define FLATTEST (EQUATORIAL_RADIUS / (1 - FLATTENING))

Spot spot_of(const Position *position) {
    const Turn lon = turn_of(position->lon * DEGREE);
    const double from_axis = EQUATORIAL_RADIUS * position->reduced.cos;
    return (Spot){{from_axis * lon.cos, from_axis * lon.sin, POLAR_RADIUS * position->reduced.sin}};
}

Chord chord_of(const Course *course) {
    const double length = course->way.length;
    Chord chord = {spot_of(&course->a), spot_of(&course->b), 0,
                   course->radius + length * length / (8 * TIGHTEST) + MICROMETRE};
    double length2 = 0;
    for (int i = 0; i < AXES; i++) {
        chord.step.at[i] -= chord.start.at[i];
        length2 += chord.step.at[i] * chord.step.at[i];
    }
    chord.per_length2 = length > MICROMETRE ? 1 / length2 : 0;
    return chord;
}

Cuboid chord_cuboid(const Chord *chord) {
    Cuboid cuboid;
    for (int i = 0; i < AXES; i++) {
        cuboid.low.at[i] = chord->start.at[i] + lesser(chord->step.at[i], 0) - chord->bulge;
        cuboid.high.at[i] = chord->start.at[i] + greater(chord->step.at[i], 0) + chord->bulge;
    }
    return cuboid;
}

Cuboid cuboid_join(const Cuboid *a, const Cuboid *b) {
    Cuboid cuboid;
    for (int i = 0; i < AXES; i++) {
        cuboid.low.at[i] = lesser(a->low.at[i], b->low.at[i]);
        cuboid.high.at[i] = greater(a->high.at[i], b->high.at[i]);
    }
    return cuboid;
}

double cuboid_diagonal(const Cuboid *cuboid) {
    return sqrt(cuboid_distance2(&(Cuboid){cuboid->low, cuboid->low}, &cuboid->high));
}

double longest_chord(double metres) {
    return 2 * FLATTEST * sin(metres / (2 * FLATTEST));
}

double longest_rival_chord(double chord) {
    return chord < 2 * TIGHTEST ? longest_chord(2 * TIGHTEST * asin(chord / (2 * TIGHTEST)))
                                : INFINITY;
}
