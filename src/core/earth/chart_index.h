// Builds a chart's trees. The strokes are sorted once, by their degrees, and each branch is then
// bounded twice: in degrees to find what a meridian crosses, and in space to find what is near.
#ifndef CAROM_CORE_EARTH_CHART_INDEX_H
#define CAROM_CORE_EARTH_CHART_INDEX_H

#include "core/earth/chart.h"

// False when out of memory.
bool chart_index_build(Chart *chart);

#endif
