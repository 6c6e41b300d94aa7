// Any wall that lies on the Earth has its vertices on it, and is as far from a point as the nearest
// of its strokes.
#include "fuzz.h"

#include "core/earth/chart_builder.h"
#include "core/earth/earth_side.h"
#include "core/earth/room.h"
#include "input/wall/wkt.h"

static void check_chart(const Chart *chart) {
    const Position *vertex = &chart->strokes[chart->stroke_count / 2].course.b;
    const Survey at_vertex = survey_nearest(chart, vertex);
    require(at_vertex.foot.distance < 1e-3);
    earth_side(&at_vertex);

    Position p;
    Error error;
    require(position_at((Point){vertex->lat * 2, vertex->lon / 2}, &p, &error));
    double least = INFINITY;
    for (uint32_t i = 0; i < chart->stroke_count; i++) {
        least = lesser(least, course_foot(&chart->strokes[i].course, &p).distance);
    }
    require(fabs(survey_nearest(chart, &p).foot.distance - least) < 1e-3);
    const Clearance clearance = clearance_find(chart, &p, true);
    require(isfinite(clearance.height));
    room_find(&clearance, 1000, &p);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Scratch s = fresh_scratch();
    Wall wall = {.is_solid = true};
    Chart chart = {0};
    Error error;
    if (wkt_read(&s, &wall, (Text){(const char *)data, size}, &(Reading){.on_earth = true},
                 &error) &&
        wall.vertex_count > 0 && chart_build(&s, &chart, &wall, &error)) {
        check_chart(&chart);
    }
    chart_free(&chart);
    wall_free(&wall);
    return 0;
}
