#include "commands/earth.h"

#include "base/console.h"
#include "core/build/wall_builder.h"
#include "core/earth/flat_map.h"
#include "core/earth/geo_wall.h"

static bool make_line(Scratch *s, const Job *job, const Query *query, GeoSegment *line,
                      Error *error) {
    const Extent extent = options_extent(job->options);
    const PlanarEdge written = {degrees_of_exact(s, query->a), degrees_of_exact(s, query->b)};
    GeoPosition a;
    GeoPosition b;
    if (!geo_position_of(written.a, &a, error) || !geo_position_of(written.b, &b, error)) {
        return false;
    }
    if (job->options->edges == EDGES_PLANAR) {
        assert(extent == EXTENT_SEGMENT);
        *line = geo_segment_planar(&a, &b, &written);
        return true;
    }
    if (!geo_segment_between(&a, &b, extent, line, error)) {
        return false;
    }
    if (extent != EXTENT_SEGMENT && geo_position_equal(&a, &b)) {
        return job_refuse_degenerate_line(s, job, query->space.a, error);
    }
    return true;
}

static void note_ambiguous_edge(const Wall *wall, uint32_t vertex) {
    console_note("warning: part %u of the wall: segment %u is taken as the shortest path on the "
                 "Earth, which is far from its straight line on a map; add --edges planar to read "
                 "it as GeoJSON and most GIS files mean it, or --edges geodesic to keep this",
                 (unsigned)wall->vertices[vertex].part + 1,
                 (unsigned)wall_edge_number(wall, vertex));
}

static bool prepare_wall(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const bool is_planar = options->edges == EDGES_PLANAR;
    Wall *wall = &job->wall;
    // Finishing a solid wall marks the seams that it has on the flat map.
    if (is_planar && wall->is_solid && !wall_finish(s, wall, error)) {
        return false;
    }
    if (!geo_wall_build(s, &job->geo_wall, wall, options->edges, error)) {
        return false;
    }
    if (!option_given(options, OPTION_EDGES) && job->geo_wall.ambiguous_vertex != NO_EDGE) {
        note_ambiguous_edge(wall, job->geo_wall.ambiguous_vertex);
    }
    const bool needs_map = is_planar && job->command->id == COMMAND_DISTANCE;
    return !needs_map || flat_map_build(s, &job->flat_map, wall, error);
}

bool earth_prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const Query *fixed = &options->query;
    GeoPosition p;
    if (query_has(fixed, INPUT_POINT) && !geo_position_of_exact(s, fixed->p, &p, error)) {
        return false;
    }
    if (query_has(fixed, INPUT_ENDS)) {
        return make_line(s, job, fixed, &job->geo_line, error);
    }
    return !job_has(job, HAS_WALL) || prepare_wall(s, job, error);
}

bool earth_query_init(Scratch *s, const Job *job, const Query *query, EarthQuery *earth,
                      Error *error) {
    if (job_has(job, HAS_WALL)) {
        earth->wall = job->geo_wall;
    } else {
        GeoSegment line = job->geo_line;
        const bool row_has_line = !query_has(&job->options->query, INPUT_ENDS);
        if (row_has_line && !make_line(s, job, query, &line, error)) {
            return false;
        }
        earth->wall = geo_wall_of_segment(&line, &earth->edge);
    }
    return geo_position_of_exact(s, query->p, &earth->p, error);
}

Side earth_side(Scratch *s, const EarthResult *result) {
    const Job *job = result->job;
    const Query *query = result->query;
    if (job->options->edges == EDGES_GEODESIC) {
        return geo_nearest_side(result->nearest);
    }
    if (job_has(job, HAS_JOIN)) {
        const uint32_t feature = job->wall.parts[result->nearest->edge->part].feature;
        return flat_map_feature_side(s, &job->flat_map, feature, query->p, result->nearest);
    }
    return job_has(job, HAS_WALL) ? flat_map_side(s, &job->flat_map, query->p, result->nearest)
                                  : flat_segment_side(s, query->a, query->b, query->p);
}

Value earth_value_of_metres(double metres) {
    return value_of_double(round_to_micrometre(metres));
}

Value earth_value_rounded(double number, double scale) {
    return value_of_double(round(number * scale) / scale + 0.0);
}

Value earth_get_distance(Scratch *s, void *result) {
    const EarthResult *r = result;
    (void)s;
    return earth_value_of_metres(r->nearest->foot.distance);
}

Value earth_get_nearest_x(Scratch *s, void *result) {
    const EarthResult *r = result;
    (void)s;
    return earth_value_rounded(r->nearest->foot.at.lon, EARTH_DEGREE_SCALE);
}

Value earth_get_nearest_y(Scratch *s, void *result) {
    const EarthResult *r = result;
    (void)s;
    return earth_value_rounded(r->nearest->foot.at.lat, EARTH_DEGREE_SCALE);
}
