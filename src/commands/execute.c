#include "commands/execute.h"

#include "base/memory.h"
#include "commands/commands.h"
#include "commands/earth.h"
#include "commands/job/layout.h"
#include "commands/job/show.h"
#include "commands/label_note.h"
#include "commands/pairs.h"
#include "core/earth/geo_wall.h"
#include "input/table/table_open.h"
#include "input/wall/wall_file.h"
#include "stream/stream.h"

#include <assert.h>
#include <stdlib.h>

const Command *const commands[COMMAND_COUNT] = {
    [COMMAND_DISTANCE] = &distance_command, [COMMAND_CONTACT] = &contact_command,
    [COMMAND_REFLECT] = &reflect_command,   [COMMAND_BOUNCE_BOX] = &bounce_box_command,
    [COMMAND_AIM] = &aim_command,           [COMMAND_EXPLORE] = &explore_command,
};

// A job with its input and output. command_execute frees all of it.
typedef struct {
    Job job;
    Reader reader;
    Table table;
    Printer printer;
    int wall_unit;                   // the unit of length that the wall's header states, or 0
    CollectionCheck crs;             // holds the first system that an input declares
    _Atomic uint64_t misleading_row; // the job points here
} Pipeline;

static DecimalMark decimal_mark(const Options *options) {
    if (option_given(options, OPTION_DECIMAL_COMMA)) {
        return MARK_COMMA;
    }
    return option_given(options, OPTION_DECIMAL_POINT) ? MARK_POINT : MARK_DETECT;
}

// The JobFlag bits of a job whose queries have these inputs.
static unsigned flags_of(const Options *options, InputSet inputs) {
    const bool moves =
        (inputs & INPUT_BIT(INPUT_VELOCITY)) != 0 && !option_given(options, OPTION_EARTH);
    const unsigned in_2d = ALWAYS_IN_2D | (options_have_wall(options) ? HAS_WALL : 0);
    const unsigned in_3d = HAS_Z | (options_have_sides(options) ? HAS_SIDES : HAS_ALONG);
    return (options->is_3d ? in_3d : in_2d) |
           (option_given(options, OPTION_LABEL) ? HAS_LABEL : 0) |
           (options_any_given(options, OPTION_LIST(JOIN_OPTIONS)) ? HAS_JOIN : 0) |
           (option_given(options, OPTION_SWEEP) ? HAS_SWEEP : HAS_NO_SWEEP) |
           (option_given(options, OPTION_WALL_MASS) ? HAS_RECOIL : 0) |
           ((inputs & INPUT_BIT(INPUT_POINT)) != 0 ? HAS_POINT : 0) |
           (options_need_rows(options) ? HAS_ROWS : 0) | (moves ? HAS_VELOCITY : 0);
}

// Returns the name of an option that was given and that only affects a bounce, or NULL.
static const char *given_bounce_option(const Options *options) {
    if (option_given(options, OPTION_RESTITUTION)) {
        return "--restitution";
    }
    if (option_given(options, OPTION_FRICTION)) {
        return "--friction";
    }
    if (option_given(options, OPTION_WALL_MASS)) {
        return "--wall-mass";
    }
    if (option_given(options, OPTION_MASS)) {
        return "--mass";
    }
    return option_given(options, OPTION_WALL_VELOCITY) ? "--wall-velocity" : NULL;
}

static bool load_wall(Scratch *s, Pipeline *pipeline, Error *error) {
    static const WallForm forms[] = {
        [AS_PATH] = FORM_PATH,     [AS_LOOP] = FORM_LOOP,         [AS_POLYGON] = FORM_POLYGON,
        [AS_POINTS] = FORM_POINTS, [AS_SEGMENTS] = FORM_SEGMENTS, [AS_CIRCLES] = FORM_CIRCLES,
        [AS_BOXES] = FORM_BOXES};
    const Options *options = pipeline->job.options;
    const WallRequest request = {forms[options->as],
                                 options->wall_columns,
                                 options->group,
                                 options->label != NULL ? &pipeline->job.labels : NULL,
                                 decimal_mark(options),
                                 option_given(options, OPTION_NO_COMMENTS),
                                 option_given(options, OPTION_EARTH),
                                 &pipeline->crs.first};
    return wall_list_load(s, &pipeline->job.wall, &options->walls, &request, &pipeline->wall_unit,
                          error);
}

// Loads the wall, lets the command prepare, and only then finishes the wall, since the command may
// add to it.
static bool prepare_job(Scratch *s, Pipeline *pipeline, Error *error) {
    Job *job = &pipeline->job;
    if (job->command->prepare == NULL) {
        return true;
    }
    if (job_has(job, HAS_WALL) && !load_wall(s, pipeline, error)) {
        return false;
    }
    job->wall.is_solid =
        job->command->id == COMMAND_CONTACT && option_given(job->options, OPTION_SIGNED);
    if (option_given(job->options, OPTION_EARTH)) {
        return earth_prepare(s, job, error);
    }
    if (!job->command->prepare(s, job, error)) {
        return false;
    }
    if (job->wall.vertex_count > 0 && !wall_finish(s, &job->wall, error)) {
        return false;
    }
    if (job->world.mode == RUN_ARENA && !float_wall_build(s, &job->float_wall, &job->wall)) {
        return error_no_memory(error);
    }
    return true;
}

static void warn_of_mixed_units(const Pipeline *pipeline) {
    const int row_unit = pipeline->table.length_unit;
    const int wall_unit = pipeline->wall_unit;
    if (wall_unit != 0 && row_unit != 0 && wall_unit != row_unit) {
        console_note("%s: warning: the rows are in %s and the wall is in %s, and neither is "
                     "converted; convert one of them first",
                     pipeline->reader.source.name.string, ESCAPED(unit_length_symbol(row_unit)),
                     ESCAPED(unit_length_symbol(wall_unit)));
    }
}

static bool index_features(Job *job) {
    if (!option_given(job->options, OPTION_EARTH)) {
        return feature_index_build(&job->features, &job->wall);
    }
    FlatMap *map = &job->flat_map;
    return geo_feature_index_build(&job->geo_features, &job->geo_wall, &job->wall) &&
           (map->wall.vertex_count == 0 || feature_index_build(&map->features, &map->wall));
}

// A radius such as sqrt(2) was rounded, to 30 digits or more. It is widened by far more than that
// error, so that a feature at the distance that was meant is within it.
static Exact radius_of(Scratch *s, Exact typed) {
    return exact_is_rounded(typed) ? exact_add(s, typed, exact_mul(s, typed, exact_decimal(1, -25)))
                                   : typed;
}

// Indexes the features of the job's wall, which must be ready for queries.
static bool join_prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const size_t features = job->wall.feature_count;
    const bool is_limited =
        option_given(options, OPTION_NEAREST) && (uint64_t)options->nearest < features;
    job->limits = (JoinLimits){is_limited ? (size_t)options->nearest : features,
                               option_given(options, OPTION_WITHIN), radius_of(s, options->within)};
    job->limits.micrometres = geo_join_reach(s, &job->limits);
    return index_features(job) || error_no_memory(error);
}

// Whether a row may have so many records that a batch of the usual size would be too large to wait
// for its turn.
static bool join_may_be_long(const Job *job) {
    enum { FEW_MATCHES = 4 }; // records for each row, which a usual batch has room for
    const JoinLimits *limits = &job->limits;
    return limits->max_count > FEW_MATCHES &&
           !(limits->has_radius && exact_is_zero(limits->radius));
}

// Reads up to the first row, and narrows the job's flags to the inputs that the rows turn out to
// have.
static bool open_rows(Scratch *s, Pipeline *pipeline, Error *error) {
    Job *job = &pipeline->job;
    const Options *options = job->options;
    Reader *reader = &pipeline->reader;
    Table *table = &pipeline->table;
    ColumnRequest request = {.inputs = options->missing,
                             .option = "--columns",
                             .mark = decimal_mark(options),
                             .is_pair = option_given(options, OPTION_PAIRS),
                             .may_be_points = job->command->id == COMMAND_REFLECT &&
                                              query_has(&options->query, INPUT_ENDS),
                             .on_earth = option_given(options, OPTION_EARTH),
                             .echoes_rows = option_given(options, OPTION_APPEND) ||
                                            option_given(options, OPTION_FILTER)};
    reader->framer.no_comments = option_given(options, OPTION_NO_COMMENTS);
    if ((options->columns != NULL &&
         !column_request_parse(&request, text_of(options->columns), error)) ||
        !source_open(&reader->source, options->file, error) ||
        (!request.has_selection && !wall_refuse_as_rows(reader, error))) {
        return false;
    }
    if (!table_open(s, table, reader, &request, error)) {
        return pairs_suggest(job, table, error);
    }
    if (!row_check_first_crs(s, table, reader, &pipeline->crs, error)) {
        return false;
    }
    if (option_given(options, OPTION_FROM_PREVIOUS) && !track_open(job, table, error)) {
        return false;
    }
    warn_of_mixed_units(pipeline);
    if (table->has_header || table->has_rows) {
        job->flags = flags_of(options, options->query.given | table->inputs);
        return true;
    }
    if (command_may_mean_two_points(job->command, options)) {
        console_note("there are no rows to measure from the line A B; " TWO_POINTS_ADVICE);
    }
    // An empty input rules nothing out, so optional inputs are kept if an option may need them.
    if (options->fields == NULL && given_bounce_option(options) == NULL) {
        job->flags = flags_of(options, options->query.given | options->missing.required);
    }
    return true;
}

static bool check_bounce_options(const Job *job, Error *error) {
    const char *option = given_bounce_option(job->options);
    if (option != NULL && !job_has(job, HAS_VELOCITY) && job->command->id != COMMAND_AIM) {
        return error_set(error,
                         "%s applies to a bounce, which needs a velocity; give V, --velocity or "
                         "columns vx and vy",
                         option);
    }
    return true;
}

static bool pipeline_open(Scratch *s, Pipeline *pipeline, Error *error) {
    Job *job = &pipeline->job;
    Printer *printer = &pipeline->printer;
    const Options *options = job->options;
    const Table *table = options_need_rows(options) ? &pipeline->table : NULL;

    // Mistakes on the command line are reported before any input is waited for. So the fields are
    // first chosen as if the rows had every input, and again when the wall and their header
    // have been read.
    job->flags = flags_of(options, table != NULL ? ~0U : options->query.given);
    if ((options->label != NULL && !labels_parse(&job->labels, options->label, error)) ||
        !layout_list_fields(job, error) || !layout_choose_fields(job, printer, error) ||
        !picture_check_view(s, options, error) || !prepare_job(s, pipeline, error) ||
        (job_has(job, HAS_JOIN) && !join_prepare(s, job, error))) {
        return false;
    }
    if (table != NULL && !open_rows(s, pipeline, error)) {
        return false;
    }
    return check_bounce_options(job, error) && layout_list_fields(job, error) &&
           layout_choose_fields(job, printer, error) &&
           layout_choose_style(options, table, printer, error) &&
           printer_prepare(printer, table, pipeline->reader.source.has_utf8_bom, error);
}

static bool answer_in_plane(const void *context, const Query *query, RecordWriter *writer,
                            Error *error) {
    const Job *job = context;
    return job->command->answer(job, query, writer, error);
}

static bool answer_on_earth(const void *context, const Query *query, RecordWriter *writer,
                            Error *error) {
    const Job *job = context;
    return job->command->answer_on_earth(job, query, writer, error);
}

static bool answer_in_3d(const void *context, const Query *query, RecordWriter *writer,
                         Error *error) {
    const Job *job = context;
    return job->command->answer_in_3d(job, query, writer, error);
}

static AnswerFn choose_answer(const Options *options) {
    if (options->is_3d) {
        return answer_in_3d;
    }
    return option_given(options, OPTION_EARTH) ? answer_on_earth : answer_in_plane;
}

static MeasureFn choose_fast_path(const Job *job, const Printer *printer) {
    if (job->command->fast_path_for == NULL || job->explains_or_draws ||
        !record_is_one_number(printer)) {
        return NULL;
    }
    return job->command->fast_path_for(job, printer->fields[0]);
}

static ExitStatus stream_answers(Scratch *s, Pipeline *pipeline) {
    const Job *job = &pipeline->job;
    const Options *options = job->options;
    const StreamConfig config = {
        .printer = &pipeline->printer,
        .reader = options_need_rows(options) ? &pipeline->reader : NULL,
        .fixed = options->query,
        .first_crs = pipeline->crs.first,
        .collection_crs = &pipeline->crs.first,
        .answer = choose_answer(options),
        .measure = choose_fast_path(job, &pipeline->printer),
        .context = job,
        .thread_count = job->picture != NULL || job->track != NULL ? 1 : (size_t)options->jobs,
        .has_slow_rows =
            job->world.mode == RUN_ARENA || options->bounces > 0 || join_may_be_long(job),
        .is_strict = option_given(options, OPTION_STRICT),
        .allows_missing = option_given(options, OPTION_ALLOW_MISSING),
    };
    const StreamResult result = stream_run(s, &config);
    if (result.failed) {
        return EXIT_ERROR;
    }
    if ((option_given(options, OPTION_ALL) || job->command->id == COMMAND_AIM) && result.missed) {
        return EXIT_NO_CONTACT;
    }
    const bool needs_match = options_any_given(options, OPTION_LIST(STATUS_OPTIONS));
    return needs_match && !result.matched ? EXIT_NO_CONTACT : EXIT_DONE;
}

// After bad rows the good ones are still drawn, unless there are none or --strict stopped the run.
static ExitStatus draw_answers(Scratch *s, Pipeline *pipeline) {
    Job *job = &pipeline->job;
    Picture picture = {0};
    Error error;
    job->picture = &picture;
    picture_begin(s, &picture, job);
    ExitStatus status = stream_answers(s, pipeline);
    const bool has_good_rows =
        options_need_rows(job->options) && !option_given(job->options, OPTION_STRICT) &&
        picture.scatter.offered + picture.paths.track_count + picture.aimed_rows > 0;
    if ((status == EXIT_DONE || has_good_rows) && !picture_write(&picture, job, &error)) {
        status = console_fail(&error);
    }
    picture_free(&picture);
    job->picture = NULL;
    return status;
}

// The default step of 1 suits a game's frames, and is far too long for gravity in seconds.
static void warn_of_default_step(const Job *job) {
    const Options *options = job->options;
    if (option_given(options, OPTION_GRAVITY) && !exact_vec3_is_zero(options->gravity) &&
        !option_given(options, OPTION_DT) && job->world.mode == RUN_STEPPED) {
        console_note("--gravity is applied in time steps of 1 here; set the step with --dt, such "
                     "as --dt 1/60, or add --exact for continuous motion");
    }
}

static ExitStatus pipeline_run(Scratch *s, Pipeline *pipeline) {
    Job *job = &pipeline->job;

    // A circle may touch every edge of a wall at once, and its manifold lists the contact points in
    // the scratch, as a join lists its matches. So a large wall gets a larger scratch, if there is
    // memory for one.
    const size_t max_list = job->command->id == COMMAND_CONTACT
                                ? FEATURES * job->wall.vertex_count
                                : MATCH_LIMBS * job->limits.max_count;
    const bool is_large = max_list > SCRATCH_LIMBS / 2;
    const size_t limbs = SCRATCH_LIMBS + max_list;
    Scratch large = scratch_over(is_large ? memory_resize(NULL, limbs, sizeof(Limb)) : NULL, limbs);
    if (large.limbs != NULL) {
        scratch_inherit(&large, s);
        s = &large;
    }

    atomic_init(&pipeline->misleading_row, NO_ROW);
    if (label_may_mislead(job, &pipeline->printer)) {
        job->misleading_row = &pipeline->misleading_row;
    }
    warn_of_default_step(job);
    const ExitStatus status = format_is_picture(job->options->format) ? draw_answers(s, pipeline)
                                                                      : stream_answers(s, pipeline);
    label_note(job);
    free(large.limbs);
    return status;
}

ExitStatus command_execute(Scratch *s, const Command *command, const Options *options) {
    assert(command->answer != NULL);
    assert(command->answer_on_earth != NULL || !option_given(options, OPTION_EARTH));
    Pipeline pipeline = {.job = {.command = command,
                                 .options = options,
                                 .explains_or_draws = !format_has_records(options->format)},
                         .reader = reader_over(source_over(TEXT(""), "", 0))};
    Error error;
    s->symbolic_output =
        option_given(options, OPTION_SYMBOLIC) || options->format == FORMAT_EXPLAIN;
    const ExitStatus status =
        pipeline_open(s, &pipeline, &error) ? pipeline_run(s, &pipeline) : console_fail(&error);
    printer_free(&pipeline.printer);
    track_free(pipeline.job.track);
    table_free(&pipeline.table);
    reader_close(&pipeline.reader);
    float_wall_free(&pipeline.job.float_wall);
    labels_free(&pipeline.job.labels);
    names_free(&pipeline.job.label_names);
    feature_index_free(&pipeline.job.features);
    geo_feature_index_free(&pipeline.job.geo_features);
    flat_map_free(&pipeline.job.flat_map);
    geo_wall_free(&pipeline.job.geo_wall);
    wall_free(&pipeline.job.wall);
    return status;
}
