// The shortest way from one position to another.
#ifndef CAROM_CORE_EARTH_WAY_H
#define CAROM_CORE_EARTH_WAY_H

#include "core/earth/position.h"

typedef struct {
    double length;
    double arc;           // as on a geodesic: from 0 to a half turn
    Point depart, arrive; // the headings at its ends
} Way;

// Where several are equally short, as between antipodes, it is one of them.
Way way_between(const Position *from, const Position *to);

#endif
