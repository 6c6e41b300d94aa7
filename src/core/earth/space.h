// Earth-centred space, where the straight distance to a piece of wall is cheap, and bounds the
// distance over the ground.
#ifndef CAROM_CORE_EARTH_SPACE_H
#define CAROM_CORE_EARTH_SPACE_H

#include "core/earth/course.h"

typedef struct {
    double x, y, z;
} Spot;

typedef struct {
    Spot low, high;
} Cuboid;

// A course is within `bulge` of its chord.
typedef struct {
    Spot start, step;
    double per_length2; // zero for a point
    double bulge;
} Chord;

Spot spot_of(const Position *position);
Chord chord_of(const Course *course);
Cuboid chord_cuboid(const Chord *chord);
Cuboid cuboid_join(const Cuboid *a, const Cuboid *b);
double cuboid_diagonal(const Cuboid *cuboid);

// No two points that are this far apart over the ground have a longer chord.
double longest_chord(double metres);

// The same, for the most that the ends of this chord could be apart over the ground.
double longest_rival_chord(double chord);

static inline Spot spot_along(Spot from, Spot step, double amount) {
    return (Spot){from.x + step.x * amount, from.y + step.y * amount, from.z + step.z * amount};
}

static inline Spot spot_sub(Spot a, Spot b) {
    return (Spot){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double spot_dot(Spot a, Spot b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Spot spot_lesser(Spot a, Spot b) {
    return (Spot){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline Spot spot_greater(Spot a, Spot b) {
    return (Spot){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline double cuboid_distance2(const Cuboid *cuboid, const Spot *spot) {
    const Spot gap = spot_sub(*spot, spot_lesser(spot_greater(*spot, cuboid->low), cuboid->high));
    return spot_dot(gap, gap);
}

static inline double chord_distance2(const Chord *chord, const Spot *spot) {
    const Spot offset = spot_sub(*spot, chord->start);
    const double share =
        positive_part(lesser(spot_dot(offset, chord->step) * chord->per_length2, 1));
    const Spot gap = spot_along(offset, chord->step, -share);
    return spot_dot(gap, gap);
}

#endif
