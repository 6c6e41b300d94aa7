// Earth-centred space, where the straight distance to a piece of wall is cheap, and bounds the
// distance over the ground.
#ifndef CAROM_CORE_EARTH_SPACE_H
#define CAROM_CORE_EARTH_SPACE_H

#include "core/earth/course.h"

enum { AXES = 3 };

typedef struct {
    double at[AXES];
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

static inline double cuboid_distance2(const Cuboid *cuboid, const Spot *spot) {
    double sum = 0;
    for (int i = 0; i < AXES; i++) {
        const double at = spot->at[i];
        const double gap = at - lesser(greater(at, cuboid->low.at[i]), cuboid->high.at[i]);
        sum += gap * gap;
    }
    return sum;
}

static inline double chord_distance2(const Chord *chord, const Spot *spot) {
    Spot offset;
    double along = 0;
    for (int i = 0; i < AXES; i++) {
        offset.at[i] = spot->at[i] - chord->start.at[i];
        along += offset.at[i] * chord->step.at[i];
    }
    const double share = lesser(greater(along * chord->per_length2, 0), 1);
    double sum = 0;
    for (int i = 0; i < AXES; i++) {
        const double gap = offset.at[i] - share * chord->step.at[i];
        sum += gap * gap;
    }
    return sum;
}

#endif
