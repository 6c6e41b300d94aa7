// What lies inside a ring: its smaller side. A point is judged by the edges that cross its meridian
// north of it, and by whether the region holds the North Pole.
#ifndef CAROM_CORE_EARTH_REGION_H
#define CAROM_CORE_EARTH_REGION_H

#include "core/earth/chart.h"

// In degrees, going east from its west end.
Bounds course_bounds(const Course *course);

// Takes the chart's latest strokes, from `first` on, as a new region or as a hole in the latest.
void region_add_ring(Chart *chart, uint32_t first, bool is_hole);

// A point on an outline counts for one side of it, and the same side for all that share the edge.
bool region_holds(const Chart *chart, uint32_t region, const Position *p);

// Returns true to stop.
typedef bool (*RegionVisitor)(void *context, uint32_t region);

// Visits each region that holds P. True if it was stopped.
bool region_visit_holders(const Chart *chart, const Position *p, RegionVisitor visit,
                          void *context);

#endif
