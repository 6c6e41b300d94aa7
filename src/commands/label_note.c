#include "commands/label_note.h"

#include "base/console.h"
#include "core/query/point_in_polygon.h"

#include <inttypes.h>
#include <stdio.h>

bool label_may_mislead(const Job *job, const Printer *printer) {
    bool prints_label = false;
    for (size_t i = 0; i < printer->field_count; i++) {
        prints_label |= (printer->fields[i]->needs & HAS_LABEL) != 0;
    }
    return prints_label && !printer->is_silent && !job_has(job, HAS_JOIN) &&
           job->wall.polygon_count > 0 && job->wall.feature_count > 1;
}

static bool is_before_first_found(const Job *job, const RecordWriter *writer) {
    return writer->ordinal < atomic_load_explicit(job->misleading_row, memory_order_relaxed);
}

// The lowest number is kept, so the note does not depend on which thread gets there first.
static void record_row(const Job *job, const RecordWriter *writer) {
    uint64_t first = atomic_load(job->misleading_row);
    while (writer->ordinal < first &&
           !atomic_compare_exchange_weak(job->misleading_row, &first, writer->ordinal)) {
    }
}

static bool is_of_other_feature(void *location, uint32_t polygon) {
    const WallLocation *at = location;
    const Wall *wall = at->wall;
    return wall_part_of(wall, wall->polygons[polygon].first)->feature !=
           wall_part_of(wall, at->edge)->feature;
}

void label_check_in_plane(const Job *job, const Nearest *nearest, const RecordWriter *writer) {
    if (!is_before_first_found(job, writer)) {
        return;
    }
    WallLocation at = {&job->wall, nearest->edge.index};
    const Part *part = wall_part_of(at.wall, at.edge);
    const SurdVec p = surd_vec_of(nearest->p);
    ContainingPolygons found;
    containing_polygons_begin(writer->scratch, &found, at.wall, &p,
                              part_is_ring(part) ? part->polygon : NO_POLYGON);
    while (containing_polygons_next(writer->scratch, &found)) {
        if (found.location == LOCATION_INSIDE && is_of_other_feature(&at, found.polygon)) {
            record_row(job, writer);
        }
    }
}

// A point on a shared border counts as inside one of the two polygons, so it is left out.
void label_check_on_earth(const Job *job, const GeoNearest *nearest, const RecordWriter *writer) {
    WallLocation at = {&job->wall, nearest->edge->vertex};
    if (is_before_first_found(job, writer) && !geo_nearest_is_on(nearest) &&
        geo_wall_visit_containing(nearest->wall, &nearest->p, is_of_other_feature, &at)) {
        record_row(job, writer);
    }
}

void label_note(const Job *job) {
    const uint64_t row = job->misleading_row != NULL ? atomic_load(job->misleading_row) : NO_ROW;
    char point[32] = "P";
    if (row == NO_ROW) {
        return;
    }
    if (job_has(job, HAS_ROWS)) {
        snprintf(point, sizeof point, "row %" PRIu64, row);
    }
    console_note("the label is that of the nearest boundary, but %s is inside a different polygon; "
                 "to find all the polygons that contain a point, use distance --within 0",
                 point);
}
