// A wall as it lies on the Earth. Once built it never changes, so threads can share it.
#ifndef CAROM_CORE_EARTH_CHART_H
#define CAROM_CORE_EARTH_CHART_H

#include "core/earth/course.h"
#include "core/earth/space.h"
#include "core/index/bvh.h"
#include "core/shape/wall.h"

#define NO_REGION UINT32_MAX

// A course, and its place in the wall.
typedef struct {
    Course course;
    double before;           // the length of its part up to its start
    uint32_t vertex;         // of the wall, that it starts at
    uint32_t part;           // of the wall
    uint32_t previous, next; // the strokes that join it, or NO_EDGE
    uint32_t region;         // that it bounds, or NO_REGION
    bool holds_left;         // the region is on its left
    bool is_seam;
} Stroke;

// A polygon or a disc.
typedef struct {
    Bounds bounds;  // in degrees, as for a stroke
    uint32_t first; // of its strokes
    uint32_t solid; // the same for all the regions that seams join
    bool holds_north_pole;
} Region;

typedef struct {
    Stroke *strokes;
    uint32_t stroke_count;
    Region *regions;
    uint32_t region_count;
    // Bounds in degrees go east from the west end, so they may reach past 180.
    Bvh stroke_tree, region_tree;
    Cuboid *cuboids; // in space, by branch of the stroke tree
    Chord *chords;   // in the order of its items
} Chart;

// A chart with no index and nothing to free, which lasts as long as *stroke.
static inline Chart chart_of_course(const Course *course, Stroke *stroke) {
    *stroke = (Stroke){*course, .previous = NO_EDGE, .next = NO_EDGE, .region = NO_REGION};
    return (Chart){.strokes = stroke, .stroke_count = 1};
}

#endif
