#include "core/earth/chart_builder.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/earth/chart_index.h"
#include "core/earth/region.h"
#include "core/earth/seams.h"
#include "core/number/round.h"

static Course *add_stroke(Chart *chart, const Wall *wall, uint32_t vertex) {
    const Part *part = wall_part_of(wall, vertex);
    Stroke *stroke = &chart->strokes[chart->stroke_count++];
    *stroke = (Stroke){.vertex = vertex,
                       .part = wall->vertices[vertex].part,
                       .previous = NO_EDGE,
                       .next = NO_EDGE,
                       .region = part_is_ring(part) ? part->polygon : NO_REGION};
    return &stroke->course;
}

static bool add_circle(Scratch *s, Chart *chart, const Wall *wall, uint32_t vertex, Error *error) {
    const Arc *arc = &wall->arcs[wall->vertices[vertex].number];
    Position centre;
    return position_of(s, arc->centre, &centre, error) &&
           course_around(&centre, exact_to_double(s, arc->radius), add_stroke(chart, wall, vertex),
                         error);
}

// Two vertices can be one point here, as 180 and -180 are. The edge between them is left out. But
// if nothing is left that leaves their meridian, it was meant to go round the world.
static bool add_edges(Scratch *s, Chart *chart, const Wall *wall, const Part *part, Error *error) {
    const uint32_t first = chart->stroke_count;
    bool skips_a_turn = false;
    bool leaves_meridian = false;
    Position a;
    if (!position_of(s, wall->vertices[part->first].at, &a, error)) {
        return false;
    }
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        Position b;
        if (!position_of(s, wall->vertices[i + 1].at, &b, error) ||
            (!position_equal(&a, &b) &&
             !course_between(&a, &b, EXTENT_SEGMENT, add_stroke(chart, wall, i), error))) {
            return error_prepend(error, "segment %u: ", (unsigned)wall_edge_number(wall, i));
        }
        const double turned = exact_to_double(s, wall->vertices[i + 1].at.x) -
                              exact_to_double(s, wall->vertices[i].at.x);
        skips_a_turn |= fabs(turned) == 360;
        leaves_meridian |= a.lon != b.lon && fabs(a.lat) < 90 && fabs(b.lat) < 90;
        a = b;
    }
    if (skips_a_turn && !leaves_meridian) {
        return error_set(error, "an edge from -180 to 180 has no length; to go round the world, "
                                "put points between them");
    }
    return chart->stroke_count > first ||
           course_between(&a, &a, EXTENT_SEGMENT, add_stroke(chart, wall, part->first), error);
}

static void join_strokes(Chart *chart, uint32_t first) {
    Stroke *strokes = chart->strokes;
    const uint32_t last = chart->stroke_count - 1;
    long double length = 0;
    for (uint32_t i = first; i < last; i++) {
        length += strokes[i].course.way.length;
        strokes[i + 1].before = (double)length;
        strokes[i + 1].previous = i;
        strokes[i].next = i + 1;
    }
    if (last > first && position_equal(&strokes[first].course.a, &strokes[last].course.b)) {
        strokes[first].previous = last;
        strokes[last].next = first;
    }
}

static bool add_part(Scratch *s, Chart *chart, const Wall *wall, const Part *part, Error *error) {
    const uint32_t first = chart->stroke_count;
    if (!(wall->vertices[part->first].is_round ? add_circle(s, chart, wall, part->first, error)
                                               : add_edges(s, chart, wall, part, error))) {
        return error_prepend(error, "part %zu of the wall: ", (size_t)(part - wall->parts) + 1);
    }
    join_strokes(chart, first);
    if (part_is_ring(part)) {
        region_add_ring(chart, first, part->kind == PART_HOLE);
    }
    return true;
}

bool chart_build(Scratch *s, Chart *chart, const Wall *wall, Error *error) {
    *chart = (Chart){.strokes = memory_resize(NULL, wall->vertex_count, sizeof(Stroke)),
                     .regions = memory_resize(NULL, wall->polygon_count + 1, sizeof(Region))};
    if (chart->strokes == NULL || chart->regions == NULL) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < wall->part_count; i++) {
        if (!add_part(s, chart, wall, &wall->parts[i], error)) {
            return false;
        }
    }
    return ((!wall->is_solid || seams_mark(chart)) && chart_index_build(chart)) ||
           error_no_memory(error);
}

void chart_free(Chart *chart) {
    bvh_free(&chart->stroke_tree);
    bvh_free(&chart->region_tree);
    free(chart->cuboids);
    free(chart->chords);
    free(chart->regions);
    free(chart->strokes);
    *chart = (Chart){0};
}
