// carom distance A B P: the nearest point of a line or a wall to P, in the plane or on the Earth.
// In a join, the same fields describe each matching feature in turn.
#include "base/memory.h"
#include "commands/bearing.h"
#include "commands/commands.h"
#include "commands/earth.h"
#include "commands/job/show.h"
#include "commands/label_note.h"
#include "render/draw/draw.h"
#include "render/draw/map.h"

// Which match of a join a result is for.
typedef struct {
    Match *match; // NULL outside a join
    size_t rank;  // from 1
    uint64_t row;
} Ranked;

// The fast path or a join often gives all that is asked for, so the nearest point is found only
// when a field needs it.
typedef struct {
    WallLocation location; // of the labels
    Ranked ranked;
    const Job *job;
    const Query *query;
    bool knows_distance, knows_nearest;

    // In the plane.
    double signed_distance; // from the fast path
    const Shape *shape;     // NULL if the fast path has made it unnecessary so far
    Shape row_shape;
    FeatureView view; // of the match
    Nearest nearest;
    SurdVec3 point;

    // In 3D.
    Nearest3 nearest3;

    // On the Earth.
    const GeoPosition *position; // NULL in the plane
    GeoNearest geo_nearest;
    EarthResult earth;
} Result;

// A Result is not zeroed, since it is large and there is one for every row.
static void result_init(Result *r, const Job *job, const Query *query) {
    r->ranked.match = NULL;
    r->job = job;
    r->query = query;
    r->shape = NULL;
    r->position = NULL;
    r->knows_distance = r->knows_nearest = false;
}

static const Nearest *nearest_of(Scratch *s, Result *r) {
    assert(r->position == NULL);
    if (r->knows_nearest) {
        return &r->nearest;
    }
    if (r->ranked.match != NULL) {
        feature_view_init(&r->view, &r->job->features, r->ranked.match->feature);
        match_find_nearest(s, r->ranked.match, &r->view, r->query->p, &r->nearest);
    } else {
        if (r->shape == NULL) {
            Error unused; // it cannot fail, since the fast path declines if A is B
            r->shape = job_shape_for(s, r->job, r->query, &r->row_shape, &unused);
        }
        nearest_find(s, r->shape, r->query->p, &r->nearest);
    }
    r->knows_nearest = true;
    return &r->nearest;
}

static EarthResult *earth_of(Result *r) {
    if (!r->knows_nearest) {
        assert(r->ranked.match != NULL);
        const GeoWall *feature = &r->job->geo_features.features[r->ranked.match->feature];
        r->geo_nearest = geo_nearest_find(feature, r->position);
        r->earth = earth_result_of(r->job, r->query, &r->geo_nearest);
        r->knows_nearest = true;
    }
    return &r->earth;
}

static WallLocation location_of(Scratch *s, Result *r) {
    return r->position != NULL ? earth_of(r)->location
                               : (WallLocation){&r->job->wall, nearest_of(s, r)->edge.index};
}

// In a join a polygon is solid, so the distance may be 0 though its boundary is far.
static bool is_covered(const Ranked *ranked) {
    return ranked->match != NULL && match_is_at_zero(ranked->match);
}

static bool is_3d(const Result *r) {
    return job_has(r->job, HAS_Z);
}

static Surd distance_to_nearest(Scratch *s, Result *r) {
    return is_3d(r) ? r->nearest3.distance : nearest_distance(s, nearest_of(s, r));
}

NOT_INLINE static Value find_distance(Scratch *s, Result *r) {
    if (is_covered(&r->ranked)) {
        return value_of_surd(s, surd_of(exact_int(0)));
    }
    double distance = 0;
    if (r->ranked.match != NULL && !s->symbolic_output &&
        match_distance_fast(&r->job->wall, r->ranked.match, &r->query->p, &distance)) {
        return value_of_double(distance);
    }
    return value_of_length(s, distance_to_nearest(s, r));
}

static Value get_distance(Scratch *s, void *result) {
    Result *r = result;
    return r->knows_distance ? value_of_double(fabs(r->signed_distance)) : find_distance(s, r);
}

static Value get_signed_distance(Scratch *s, void *result) {
    Result *r = result;
    if (r->knows_distance) {
        return value_of_double(r->signed_distance);
    }
    return value_of_length(s, is_3d(r) ? nearest3_signed_distance(&r->nearest3)
                                       : nearest_signed_distance(s, nearest_of(s, r)));
}

static Value get_side(Scratch *s, void *result) {
    Result *r = result;
    const Side side = is_3d(r) ? r->nearest3.side : nearest_side(s, nearest_of(s, r));
    const bool is_on = s->input_error > 0 && surd_is_input_error(s, distance_to_nearest(s, r));
    return value_of_word(text_of(side_name(is_on ? SIDE_ON : side)));
}

static const SurdVec3 *get_nearest(Scratch *s, void *result) {
    Result *r = result;
    r->point =
        is_3d(r) ? nearest3_point(s, &r->nearest3) : VEC3(nearest_point(s, nearest_of(s, r)));
    return &r->point;
}

static Value get_t(Scratch *s, void *result) {
    Result *r = result;
    return value_of_surd(s, is_3d(r) ? nearest3_fraction(&r->nearest3)
                                     : nearest_fraction(s, nearest_of(s, r)));
}

static Value get_along(Scratch *s, void *result) {
    Result *r = result;
    return value_of_surd(s, is_3d(r) ? nearest3_along(&r->nearest3)
                                     : nearest_along(s, nearest_of(s, r)));
}

static Value get_part(Scratch *s, void *result) {
    WallLocation at = location_of(s, result);
    return location_get_part(s, &at);
}

static Value get_segment(Scratch *s, void *result) {
    WallLocation at = location_of(s, result);
    return location_get_segment(s, &at);
}

static Value get_bearing(Scratch *s, void *result) {
    Result *r = result;
    if (is_covered(&r->ranked)) {
        return value_empty();
    }
    if (r->knows_distance && r->signed_distance != 0 &&
        query_has(&r->job->options->query, INPUT_ENDS)) {
        return r->job->line_bearings[r->signed_distance > 0];
    }
    const Projection *projection = &nearest_of(s, r)->projection;
    if (exact_is_zero(projection->height)) {
        return value_empty();
    }
    const SurdVec inward = surd_vec_of(exact_vec_negate(projection->outward));
    return value_of_angle(s, bearing_of(s, r->job, &inward));
}

static Value get_feature(Scratch *s, void *result) {
    (void)s;
    return value_of_count(((const Result *)result)->ranked.match->feature + 1);
}

static Value get_rank(Scratch *s, void *result) {
    (void)s;
    return value_of_count(((const Result *)result)->ranked.rank);
}

static Value get_row(Scratch *s, void *result) {
    (void)s;
    return value_of_count(((const Result *)result)->ranked.row);
}

// On the Earth

static Value earth_get_solid_distance(Scratch *s, void *result) {
    const Match *match = ((const Result *)result)->ranked.match;
    return match != NULL ? value_of_double(match->low / 1e6)
                         : earth_get_distance(s, earth_of(result));
}

static Value earth_get_signed_distance(Scratch *s, void *result) {
    const EarthResult *r = earth_of(result);
    const int sign = side_is_negative(earth_side(s, r)) ? -1 : 1;
    return earth_value_of_metres(r->nearest->foot.distance * sign);
}

static Value earth_get_side(Scratch *s, void *result) {
    return value_of_word(text_of(side_name(earth_side(s, earth_of(result)))));
}

static Value earth_get_longitude(Scratch *s, void *result) {
    return earth_get_nearest_x(s, earth_of(result));
}

static Value earth_get_latitude(Scratch *s, void *result) {
    return earth_get_nearest_y(s, earth_of(result));
}

static Value earth_get_t(Scratch *s, void *result) {
    (void)s;
    return earth_value_rounded(geo_nearest_fraction(earth_of(result)->nearest), EARTH_RATIO_SCALE);
}

static Value earth_get_along(Scratch *s, void *result) {
    const GeoNearest *nearest = earth_of(result)->nearest;
    const GeoEdge *edge = nearest->edge;
    (void)s;
    return earth_value_of_metres(edge->before + geo_segment_along(&edge->segment, &nearest->foot));
}

static Value earth_get_bearing(Scratch *s, void *result) {
    Result *r = result;
    (void)s;
    if (is_covered(&r->ranked)) {
        return value_empty();
    }
    const GeoFoot *foot = &earth_of(r)->nearest->foot;
    return bearing_on_earth(r->job, (Vec2d){-foot->away.x, -foot->away.y}, foot->distance);
}

static const CommandField fields[] = {
    {{"distance", FIELD_NUMBER, 0, get_distance,
      "the distance from P to the nearest point of the wall"},
     earth_get_solid_distance},
    {{"signed_distance", FIELD_NUMBER, HAS_SIDES, get_signed_distance,
      "negative on the right of A to B (y up), or inside"},
     earth_get_signed_distance},
    {{"side", FIELD_WORD, HAS_SIDES, get_side,
      "left, right, inside, outside, front, back, on, none"},
     earth_get_side},
    {{"nearest_x", FIELD_NUMBER, 0, NULL, "x of the nearest point", AXIS_X, get_nearest},
     earth_get_longitude},
    {{"nearest_y", FIELD_NUMBER, 0, NULL, "y of the nearest point", AXIS_Y, get_nearest},
     earth_get_latitude},
    {{"nearest_z", FIELD_NUMBER, HAS_Z, NULL, "z of the nearest point", AXIS_Z, get_nearest}},
    {{"t", FIELD_NUMBER, HAS_ALONG, get_t, "its position on the segment: 0 at A, 1 at B"},
     earth_get_t},
    {{"along", FIELD_NUMBER, HAS_ALONG, get_along, "its distance along the wall from the start"},
     earth_get_along},
    {{"part", FIELD_COUNT, HAS_WALL, get_part, "the path, ring or point, from 1"}, get_part},
    {{"segment", FIELD_COUNT, HAS_WALL, get_segment, "the segment of that part, from 1"},
     get_segment},
    {{"label", FIELD_WORD, HAS_LABEL, location_get_label, "the name of that part"},
     location_get_label},
    {{"bearing", FIELD_NUMBER, HAS_NO_Z, get_bearing,
      "to the nearest point, degrees clockwise from north"},
     earth_get_bearing},
    {{"feature", FIELD_COUNT, HAS_JOIN, get_feature, "the match's number"}, get_feature},
    {{"rank", FIELD_COUNT, HAS_JOIN, get_rank, "1 for the nearest"}, get_rank},
    {{"row", FIELD_COUNT, HAS_JOIN | HAS_ROWS, get_row, "input row, from 1", .is_row_number = true},
     get_row},
};

static const char *default_fields(const Job *job) {
    const bool is_signed = option_given(job->options, OPTION_SIGNED);
    if (!job_has(job, HAS_JOIN)) {
        return is_signed ? "signed_distance" : "distance";
    }
    static const char *const lists[2][2][2] = {
        {{"distance,feature", "distance,feature,row"}, {"distance,label", "distance,label,row"}},
        {{"signed_distance,feature", "signed_distance,feature,row"},
         {"signed_distance,label", "signed_distance,label,row"}}};
    const bool has_row = job_has(job, HAS_ROWS) && !option_given(job->options, OPTION_APPEND);
    return lists[is_signed][job_has(job, HAS_LABEL)][has_row];
}

static bool prepare(Scratch *s, Job *job, Error *error) {
    if (!job_prepare_shape(s, job, error)) {
        return false;
    }
    const Options *options = job->options;
    const bool is_flat = options->is_3d
                             ? option_given(options, OPTION_PLANE)
                             : !job_has(job, HAS_WALL) && options_extent(options) == EXTENT_LINE;
    job->has_fast_path = job_has(job, HAS_ROWS) && is_flat && !s->symbolic_output;
    if (job->has_fast_path && options->is_3d) {
        prepared_plane_init(s, job->shape3.direction, job->shape3.constant, &job->prepared);
    } else if (job->has_fast_path && query_has(&options->query, INPUT_ENDS)) {
        prepared_line_init(s, &job->shape.edge, &job->prepared);
        const SurdVec left = surd_vec_of(exact_vec_perp(job->shape.edge.ab));
        const SurdVec right = surd_vec_times_sign(&left, -1);
        job->line_bearings[0] = value_of_angle(s, bearing_of(s, job, &left));
        job->line_bearings[1] = value_of_angle(s, bearing_of(s, job, &right));
    }
    return true;
}

// The fast path, for rows and an endless line or a plane. It returns false to leave the row to
// exact arithmetic.
static bool measure_signed(const void *context, const Query *query, double *distance) {
    const Job *job = context;
    if (job_has(job, HAS_Z)) {
        return prepared_plane_distance(&job->prepared, &query->space.p, distance);
    }
    return query_has(&job->options->query, INPUT_ENDS)
               ? prepared_line_distance(&job->prepared, &query->p, distance)
               : line_distance_fast(&query->a, &query->b, &query->p, distance);
}

static bool measure_unsigned(const void *context, const Query *query, double *distance) {
    if (!measure_signed(context, query, distance)) {
        return false;
    }
    *distance = fabs(*distance);
    return true;
}

static MeasureFn fast_path_for(const Job *job, const Field *field) {
    if (!job->has_fast_path) {
        return NULL;
    }
    if (field->get == get_distance) {
        return measure_unsigned;
    }
    return field->get == get_signed_distance ? measure_signed : NULL;
}

// Joins

// Returns the start of a feature, from which a match takes its labels. It is a binary search, since
// the parts are in the order of their features.
static WallLocation feature_start(const Wall *wall, uint32_t feature) {
    const Part *first = wall->parts;
    for (size_t count = wall->part_count; count > 1; count -= count / 2) {
        first += first[count / 2 - 1].feature < feature ? count / 2 : 0;
    }
    assert(first->feature == feature);
    return (WallLocation){wall, first->first};
}

// Shows a match in the working or the picture.
static bool show_ranked(Result *r, RecordWriter *writer, Error *error) {
    const Job *job = r->job;
    Scratch *s = writer->scratch;
    const Match *match = r->ranked.match;
    if (job->picture == NULL) {
        return show_match(job, match != NULL ? nearest_of(s, r) : NULL, r->ranked.rank, writer,
                          error);
    }
    const Vec2d p = vec2d_from_exact(s, r->query->p);
    Sample link = {p, 0, match != NULL ? LINK_MATCH : LINK_NO_MATCH, p, .rank = r->ranked.rank};
    if (match == NULL || is_covered(&r->ranked)) {
        if (match != NULL && job_has(job, HAS_LABEL)) {
            link.name = wall_label(&job->wall, wall_part_of(&job->wall, r->location.edge));
        }
    } else if (r->position != NULL) {
        const GeoFoot *foot = &earth_of(r)->nearest->foot;
        link.to = geo_degrees(&foot->at);
        link.value = foot->distance;
    } else {
        link.to = vec2d_from_surd(s, nearest_point(s, nearest_of(s, r)));
        link.value = surd_to_double(s, distance_to_nearest(s, r));
    }
    return show_link(job, link, writer, error);
}

// Writes a record for each match, or one empty record if there is none.
static bool write_matches(Result *r, Matches matches, RecordWriter *writer, Error *error) {
    const Job *job = r->job;
    const ScratchMark mark = scratch_mark(writer->scratch);
    bool ok = scratch_check(writer->scratch, error);
    if (ok && matches.count == 0) {
        r->ranked.rank = 0;
        return job->explains_or_draws ? show_ranked(r, writer, error)
                                      : record_write(writer, NULL, true, error);
    }
    for (size_t i = 0; ok && i < matches.count; i++) {
        r->ranked = (Ranked){&matches.items[i], i + 1, writer->ordinal};
        r->knows_nearest = false;
        if (job_has(job, HAS_LABEL)) {
            r->location = feature_start(&job->wall, matches.items[i].feature);
        }
        ok = job->explains_or_draws ? show_ranked(r, writer, error)
                                    : record_write(writer, r, true, error);
        scratch_rewind(writer->scratch, mark);
    }
    return ok;
}

// Answers

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Result r;
    result_init(&r, job, query);
    if (job_has(job, HAS_JOIN)) {
        return write_matches(&r, join_find(s, &job->features, &job->limits, query->p), writer,
                             error);
    }
    r.knows_distance = job->has_fast_path && measure_signed(job, query, &r.signed_distance);
    if (!r.knows_distance) {
        r.shape = job_shape_for(s, job, query, &r.row_shape, error);
        if (r.shape == NULL) {
            return false;
        }
    }
    if (job->explains_or_draws) {
        return show_nearest(job, nearest_of(s, &r), writer, error);
    }
    if (job_has(job, HAS_LABEL)) {
        r.location = location_of(s, &r);
        if (job->misleading_row != NULL) {
            label_check_in_plane(job, &r.nearest, writer);
        }
    }
    return record_write(writer, &r, true, error);
}

static bool answer_on_earth(const Job *job, const Query *query, RecordWriter *writer,
                            Error *error) {
    Scratch *s = writer->scratch;
    EarthQuery earth;
    if (!earth_query_init(s, job, query, &earth, error)) {
        return false;
    }
    Result r;
    result_init(&r, job, query);
    r.position = &earth.p;
    if (job_has(job, HAS_JOIN)) {
        return write_matches(&r, geo_join_find(s, &job->geo_features, &job->limits, &earth.p),
                             writer, error);
    }
    r.geo_nearest = geo_nearest_find(&earth.wall, &earth.p);
    r.earth = earth_result_of(job, query, &r.geo_nearest);
    r.location = r.earth.location;
    r.knows_nearest = true;
    if (job->explains_or_draws) {
        return show_geo_nearest(job, &r.geo_nearest, earth_side(s, &r.earth), writer, error);
    }
    if (job->misleading_row != NULL) {
        label_check_on_earth(job, &r.geo_nearest, writer);
    }
    return record_write(writer, &r, true, error);
}

static bool answer_in_3d(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Shape3 row_shape;
    const Shape3 *shape = job_shape3_for(writer->scratch, job, query, &row_shape, error);
    if (shape == NULL) {
        return false;
    }
    Result r;
    result_init(&r, job, query);
    r.knows_distance = job->has_fast_path && measure_signed(job, query, &r.signed_distance);
    r.nearest3 = nearest3_find(writer->scratch, shape, query->space.p);
    return job->explains_or_draws ? show_nearest3(job, &r.nearest3, writer, error)
                                  : record_write(writer, &r, true, error);
}

const Command distance_command = {
    .id = COMMAND_DISTANCE,
    .name = "distance",
    .summary = "how far is point P from the line through A and B?",
    .examples = "$ carom distance 0,0 4,3 1,2\n"
                "1\n"
                "$ carom distance '3x - 4y = 26' 3,-5 -f distance,nearest_x,nearest_y\n"
                "0.6 2.64 -4.52\n"
                "$ carom distance --earth --to 51.47N,0.45W 40.64N,73.78W -p 0\n"
                "5555409\n"
                "$ printf 'id,x,y\\na,3,4\\n' | carom distance --to 0,0 --append\n"
                "id,x,y,distance\n"
                "a,3,4,5\n",
    .common_options = OPTION_LIST(OPTION_SEGMENT, OPTION_WALL, OPTION_TO, OPTION_NEAREST,
                                  OPTION_WITHIN, OPTION_LABEL, OPTION_PAIRS, OPTION_EARTH,
                                  OPTION_FIELDS, OPTION_APPEND, OPTION_EXPLAIN),
    .inputs = {{INPUT_ENDS, INPUT_POINT}, 2, INPUT_BIT(INPUT_ENDS) | INPUT_BIT(INPUT_POINT)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
    .answer_on_earth = answer_on_earth,
    .answer_in_3d = answer_in_3d,
    .fast_path_for = fast_path_for,
};
