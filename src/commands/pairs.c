#include "commands/pairs.h"

#include "base/memory.h"
#include "commands/bearing.h"
#include "commands/earth.h"
#include "commands/job/show.h"
#include "render/draw/map.h"

#include <stdlib.h>

// The fields

typedef struct {
    const Job *job;
    Displacement step;        // in the plane
    GeodesicInverse geodesic; // on the Earth
    DoubleDouble along;       // in a track
} Result;

static Value get_distance(Scratch *s, void *result) {
    const Result *r = result;
    return value_of_surd(s, r->step.length);
}

static Angle result_bearing(Scratch *s, const Result *r) {
    const SurdVec change = surd_vec_of(exact_vec_sub(s, r->step.to.xy, r->step.from.xy));
    return bearing_of(s, r->job, &change);
}

static Value get_bearing(Scratch *s, void *result) {
    return value_of_angle(s, result_bearing(s, result));
}

static Value get_along(Scratch *s, void *result) {
    const Result *r = result;
    return s->symbolic_output ? value_of_surd(s, r->step.along)
                              : value_of_double(dd_to_double(r->along));
}

static Value earth_get_length(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    return earth_value_of_metres(r->geodesic.length);
}

static Value earth_get_bearing(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    return bearing_on_earth(r->job, r->geodesic.depart, r->geodesic.length);
}

// A track may be longer than 2^63 micrometres, so it is rounded as a double.
static Value earth_get_along(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    return earth_value_rounded(dd_to_double(r->along), 1e6);
}

// A pair has all but the last. Help describes them from the table of distance.
static const CommandField fields[] = {
    {{"distance", FIELD_NUMBER, 0, get_distance}, earth_get_length},
    {{"bearing", FIELD_NUMBER, HAS_NO_Z, get_bearing}, earth_get_bearing},
    {{"along", FIELD_NUMBER, 0, get_along}, earth_get_along},
};

static const char *default_fields(const Job *job) {
    (void)job;
    return "distance";
}

static Displacement displacement_of(Scratch *s, LinkKind kind, ExactVec3 from, ExactVec3 to) {
    return (Displacement){kind, from, to, exact_vec3_length(s, exact_vec3_sub(s, to, from))};
}

static bool write_result(Result *r, RecordWriter *writer, Error *error) {
    if (!r->job->explains_or_draws) {
        return record_write(writer, r, true, error);
    }
    r->step.bearing = result_bearing(writer->scratch, r);
    return show_displacement(r->job, &r->step, writer, error);
}

static bool write_result_on_earth(Result *r, LinkKind kind, const GeoPosition *from,
                                  const GeoPosition *to, RecordWriter *writer, Error *error) {
    if (r->job->picture == NULL) {
        return record_write(writer, r, true, error);
    }
    const Sample link = {geo_degrees(from), r->geodesic.length, kind, geo_degrees(to)};
    return show_link(r->job, link, writer, error);
}

// Pairs

static bool answer_pair(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Result r = {job, displacement_of(writer->scratch, LINK_PAIR, query->space.a, query->space.b)};
    return write_result(&r, writer, error);
}

static bool answer_pair_on_earth(const Job *job, const Query *query, RecordWriter *writer,
                                 Error *error) {
    GeoPosition from;
    GeoPosition to;
    if (!geo_position_of_exact(writer->scratch, query->a, &from, error) ||
        !geo_position_of_exact(writer->scratch, query->b, &to, error)) {
        return false;
    }
    Result r; // not zeroed, since it is large and this runs for every row
    r.job = job;
    r.geodesic = geodesic_inverse(&from, &to);
    return write_result_on_earth(&r, LINK_PAIR, &from, &to, writer, error);
}

const Command pairs_command = {
    .id = COMMAND_DISTANCE,
    .name = "distance --pairs",
    .inputs = {{INPUT_ENDS}, 1, INPUT_BIT(INPUT_ENDS)},
    .fields = fields,
    .field_count = COUNT_OF(fields) - 1,
    .default_fields = default_fields,
    .answer = answer_pair,
    .answer_in_3d = answer_pair,
    .answer_on_earth = answer_pair_on_earth,
};

// Tracks
//
// Each row starts from the last good one, so a track is answered in order on one thread, and moves
// on only when a row's record has been written. Its length is summed from unrounded steps in
// double-double arithmetic, whose error after 10^10 rows is still far below that of a double.

enum {
    MAX_ALONG_DIGITS = 100,    // of an exact total, since denominators can grow without bound
    ROUNDED_ALONG_DIGITS = 25, // of a total that has no exact form
};

struct TrackState {
    bool has_point;
    ExactVec3 point;      // the last good one
    GeoPosition position; // or on the Earth
    DoubleDouble along;
    Surd exact_along; // with symbolic output; it is marked as rounded once it has no exact form
    Scratch store;    // holds the long numbers of `point` and `exact_along`
    PickedColumn group_column;
    Buffer group; // the last good row's cell in that column
    Buffer spare;
};

bool track_open(Job *job, const Table *table, Error *error) {
    TrackState *track = job->track = memory_resize(NULL, 1, sizeof *track);
    if (track == NULL) {
        return error_no_memory(error);
    }
    *track = (TrackState){
        .store = scratch_over(memory_resize(NULL, SCRATCH_LIMBS, sizeof(Limb)), SCRATCH_LIMBS),
        .group_column = {"--group", job->options->group, NO_COLUMN}};
    if (track->store.limbs == NULL) {
        return error_no_memory(error);
    }
    return job->options->group == NULL ||
           row_check_picked_column(table, &track->group_column, error);
}

void track_free(TrackState *track) {
    if (track != NULL) {
        free(track->store.limbs);
        buffer_free(&track->group);
        buffer_free(&track->spare);
        free(track);
    }
}

// Finds the row's group, and whether the row goes on from the last good one.
static bool find_group(TrackState *track, const RecordWriter *writer, Text *group, bool *continues,
                       Error *error) {
    *group = TEXT("");
    if (track->group_column.selector != NULL &&
        !row_find_cell(&writer->parser, writer->row, &track->group_column, &track->spare, group,
                       error)) {
        return false;
    }
    *continues = track->has_point && text_equal(*group, buffer_text(&track->group));
    return !(track->spare.failed || track->group.failed) || error_no_memory(error);
}

static void track_advance(TrackState *track, Text group, DoubleDouble along) {
    track->has_point = true;
    track->along = along;
    track->group.length = 0;
    buffer_add(&track->group, group);
}

// Adds a step √c to a total a + b√c', if the sum is a short surd. That needs √c to be rational, or
// b to be 0, or √(cc') to be rational, since then √c = √(cc') / √c'.
static bool add_exactly(Scratch *s, Surd total, Surd step, Surd *sum) {
    Exact root;
    if (surd_is_rounded(total) || surd_is_rounded(step)) {
        return false;
    }
    if (exact_sqrt(s, step.c, &root)) {
        *sum = surd_add_exact(s, total, root);
    } else if (surd_is_fraction(total)) {
        *sum = (Surd){total.a, step.b, step.c, total.d};
    } else if (exact_sqrt(s, exact_mul(s, step.c, total.c), &root)) {
        *sum = total;
        sum->b = exact_add(s, total.b, exact_divide(s, root, total.c));
    } else {
        return false;
    }
    return exact_digits(sum->a) <= MAX_ALONG_DIGITS && exact_digits(sum->b) <= MAX_ALONG_DIGITS;
}

static Surd copy_surd(Scratch *to, Surd x) {
    return (Surd){exact_copy(to, x.a), exact_copy(to, x.b), exact_copy(to, x.c),
                  exact_copy(to, x.d)};
}

static bool answer_track(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    TrackState *track = job->track;
    Text group;
    bool continues = false;
    if (!find_group(track, writer, &group, &continues, error)) {
        return false;
    }
    const ExactVec3 p = query->space.p;
    Result r = {job, displacement_of(s, continues ? LINK_TRACK : LINK_TRACK_START,
                                     continues ? track->point : p, p)};
    r.step.before = r.step.along = surd_of(exact_int(0));
    if (continues) {
        r.step.before = copy_surd(s, track->exact_along); // the store is about to be overwritten
        r.along = dd_add(track->along, surd_estimate(s, r.step.length));
    }
    if (s->symbolic_output && !add_exactly(s, r.step.before, r.step.length, &r.step.along)) {
        r.step.along = surd_of_rounded(s, exact_from_dd(s, r.along, ROUNDED_ALONG_DIGITS));
    }
    if (!write_result(&r, writer, error)) {
        return false;
    }
    track_advance(track, group, r.along);
    Scratch *store = &track->store;
    scratch_recover(store, (ScratchMark){0});
    track->point = (ExactVec3){.xy = {exact_copy(store, p.xy.x), exact_copy(store, p.xy.y)},
                               .z = exact_copy(store, p.z)};
    track->exact_along = copy_surd(store, r.step.along);
    return true;
}

static bool answer_track_on_earth(const Job *job, const Query *query, RecordWriter *writer,
                                  Error *error) {
    TrackState *track = job->track;
    GeoPosition to;
    Text group;
    bool continues = false;
    if (!geo_position_of_exact(writer->scratch, query->p, &to, error) ||
        !find_group(track, writer, &group, &continues, error)) {
        return false;
    }
    Result r = {job};
    if (continues) {
        r.geodesic = geodesic_inverse(&track->position, &to);
        r.along = dd_add(track->along, (DoubleDouble){r.geodesic.length});
    }
    if (!write_result_on_earth(&r, continues ? LINK_TRACK : LINK_TRACK_START,
                               continues ? &track->position : &to, &to, writer, error)) {
        return false;
    }
    track_advance(track, group, r.along);
    track->position = to;
    return true;
}

const Command track_command = {
    .id = COMMAND_DISTANCE,
    .name = "distance --from-previous",
    .inputs = {{INPUT_POINT}, 1, INPUT_BIT(INPUT_POINT)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .answer = answer_track,
    .answer_in_3d = answer_track,
    .answer_on_earth = answer_track_on_earth,
};

// Advice

bool pairs_suggest(const Job *job, const Table *table, Error *error) {
    ColumnRequest other = table->request;
    if (job->command->id != COMMAND_DISTANCE || job_has(job, HAS_WALL) ||
        job->options->query.given != 0 || other.has_selection || table->names.count == 0) {
        return false;
    }
    other.is_pair = !other.is_pair;
    other.inputs = other.is_pair ? pairs_command.inputs : track_command.inputs;
    other.inputs.is_3d = job->options->is_3d;
    Binding binding;
    Error ignored;
    if (header_match(&other, &table->names, &binding, &ignored) != BIND_OK) {
        return false;
    }
    if (!other.is_pair) {
        return error_append(error, "; or, to measure from each row's point to the next, put "
                                   "--from-previous in place of --pairs");
    }
    return error_append(error, "; or, to measure between the two points of each row, %s",
                        job->command == &track_command ? "put --pairs in place of --from-previous"
                                                       : "add --pairs");
}
