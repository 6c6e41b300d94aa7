#include "core/earth/seams.h"

#include <stdlib.h>

#include "base/memory.h"

// An edge of a ring, with its ends in a fixed order.
typedef struct {
    double ends[4];
    uint32_t stroke;
    bool holds_left; // going in that order
} Border;

static Point snapped(const Position *at) {
    const double shift = 0.381966; // so that no short decimal lies on the brink
    return (Point){longitude_wrap(floor(at->lon * 1e9 + shift) / 1e9),
                   floor(at->lat * 1e9 + shift) / 1e9};
}

static Border border_of(const Chart *chart, uint32_t index) {
    const Stroke *stroke = &chart->strokes[index];
    const Point a = snapped(&stroke->course.a);
    const Point b = snapped(&stroke->course.b);
    return a.x < b.x || (a.x == b.x && a.y < b.y)
               ? (Border){{a.x, a.y, b.x, b.y}, index, stroke->holds_left}
               : (Border){{b.x, b.y, a.x, a.y}, index, !stroke->holds_left};
}

static int compare_borders(const void *left, const void *right) {
    const double *a = ((const Border *)left)->ends;
    const double *b = ((const Border *)right)->ends;
    size_t i = 0;
    while (i < 3 && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

// Union-find: each region points toward the one that names its solid.
static uint32_t *solid_of(Region *regions, uint32_t region) {
    while (regions[region].solid != region) {
        region = regions[region].solid = regions[regions[region].solid].solid;
    }
    return &regions[region].solid;
}

// Returns how many borders, from this one on, have the same ends.
static size_t weld_run(Chart *chart, const Border *run, size_t most) {
    size_t count = 1;
    bool is_seam = false;
    for (; count < most && compare_borders(run, run + count) == 0; count++) {
        is_seam |= run[count].holds_left != run->holds_left;
    }
    for (size_t i = 0; is_seam && i < count; i++) {
        Stroke *stroke = &chart->strokes[run[i].stroke];
        const uint32_t solid = *solid_of(chart->regions, chart->strokes[run->stroke].region);
        stroke->is_seam = true;
        *solid_of(chart->regions, stroke->region) = solid;
    }
    return count;
}

bool seams_mark(Chart *chart) {
    Border *borders = memory_resize(NULL, chart->stroke_count, sizeof *borders);
    if (borders == NULL) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < chart->stroke_count; i++) {
        const Stroke *stroke = &chart->strokes[i];
        if (stroke->region != NO_REGION && stroke->course.way.length > 0) {
            borders[count++] = border_of(chart, i);
        }
    }
    qsort(borders, count, sizeof *borders, compare_borders);
    for (size_t i = 0; i < count;) {
        i += weld_run(chart, borders + i, count - i);
    }
    for (uint32_t i = 0; i < chart->region_count; i++) {
        chart->regions[i].solid = *solid_of(chart->regions, i);
    }
    free(borders);
    return true;
}
