// How a circle's centre stands to a chart.
#ifndef CAROM_CORE_EARTH_CLEARANCE_H
#define CAROM_CORE_EARTH_CLEARANCE_H

#include "core/earth/survey.h"

typedef struct {
    Survey survey;
    bool one_sided;
    double height; // the distance, negative behind the wall
    Point normal;  // at the centre, away from the wall or toward its front; zero on a lone point
} Clearance;

// With one_sided, a chart of a wall must have been built from one that `is_solid`.
Clearance clearance_find(const Chart *chart, const Position *centre, bool one_sided);

#endif
