// Lays a wall on the Earth: x and y become degrees, and the radius of a circle becomes metres.
#ifndef CAROM_CORE_EARTH_CHART_BUILDER_H
#define CAROM_CORE_EARTH_CHART_BUILDER_H

#include "core/earth/chart.h"

// The wall need not be finished, and its only round edges are circles. The chart must be freed even
// on failure.
bool chart_build(Scratch *s, Chart *chart, const Wall *wall, Error *error);
void chart_free(Chart *chart);

#endif
