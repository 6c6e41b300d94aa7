// carom bounce-box P V: a ball in a box or among walls, over time. A query is one ball, and it
// gives a row for each step, a row for each event with --events, or a single row with --at.
#include "base/memory.h"
#include "commands/commands.h"
#include "commands/job/layout.h"
#include "commands/job/show.h"
#include "core/build/wall_builder.h"
#include "core/number/elementary.h"
#include "core/number/print.h"
#include "core/simulate/measure.h"
#include "output/working/explain.h"

// One moment of a run.
typedef struct {
    WallLocation location; // of the hit that this row reports
    const Job *job;
    const Run *run;
    uint64_t ball; // the number of its input row
    BallState state;
    unsigned hits;            // the HIT_ bits that this row reports
    Surd arrival[AXIS_COUNT]; // only with MEASURE_HIT
    Value heading;            // empty until a field needs it; two may, and an arc tangent is slow
} Result;

// Names the most significant of the hits, which is the one with the highest bit.
static const char *hit_name(unsigned hits) {
    static const char *const sides[] = {"", "x", "y", "xy", "z", "xz", "yz", "xyz"};
    if (hits >= HIT_STOP) {
        return "stop";
    }
    if (hits >= HIT_LEAVE) {
        return "leave";
    }
    if (hits >= HIT_REST) {
        return "rest";
    }
    return hits >= HIT_WALL ? "wall" : sides[hits];
}

static Value get_hit(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    return r->hits != 0 ? value_of_word(text_of(hit_name(r->hits))) : value_empty();
}

static Value get_bounces(Scratch *s, void *result) {
    const Result *r = result;
    if (!r->state.counted) {
        return value_empty();
    }
    const int64_t count = exact_to_int64(s, r->state.bounces);
    return count < INT64_MAX ? value_of_count((uint64_t)count)
                             : value_of_surd(s, surd_of(r->state.bounces));
}

static Value get_ball(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    return value_of_count(r->ball);
}

static Value get_speed(Scratch *s, void *result) {
    const Result *r = result;
    return value_if_in_range(value_of_surd(s, world_length(s, &r->job->world, r->state.velocity)));
}

static Value get_heading(Scratch *s, void *result) {
    Result *r = result;
    if (r->heading.kind == VALUE_EMPTY) {
        const Surd *v = r->state.velocity;
        r->heading = value_of_angle(s, angle_from_vector(s, v[AXIS_X], v[AXIS_Y]));
    }
    return r->heading;
}

// The energy of a unit mass: |v|^2 / 2 - gravity . position.
static Value get_energy(Scratch *s, void *result) {
    const Result *r = result;
    const World *world = &r->job->world;
    const Surd *v = r->state.velocity;
    Surd work = surd_scale(s, r->state.position[AXIS_X], world->gravity.at[AXIS_X]);
    Surd speed_squared = surd_mul(s, v[AXIS_X], v[AXIS_X]);
    for (Axis axis = AXIS_Y; axis < world_axis_count(world); axis++) {
        work = surd_add(s, work, surd_scale(s, r->state.position[axis], world->gravity.at[axis]));
        speed_squared = surd_add(s, speed_squared, surd_mul(s, v[axis], v[axis]));
    }
    const Surd kinetic = surd_scale(s, speed_squared, exact_decimal(5, -1));
    return value_if_in_range(value_of_surd(s, surd_sub(s, kinetic, work)));
}

static Value get_speed_in(Scratch *s, void *result) {
    const Result *r = result;
    return value_if_in_range(value_of_surd(s, world_length(s, &r->job->world, r->arrival)));
}

static Value get_heading_in(Scratch *s, void *result) {
    const Result *r = result;
    if ((r->state.hits_now & HIT_ANY_BOUNCE) == 0) {
        return get_heading(s, result);
    }
    return value_of_angle(s, angle_from_vector(s, r->arrival[AXIS_X], r->arrival[AXIS_Y]));
}

static Value get_along(Scratch *s, void *result) {
    const Result *r = result;
    if (r->location.edge == NO_EDGE) {
        return value_empty();
    }
    return value_if_in_range(value_of_surd(s, measure_along(s, r->run, &r->state)));
}

static Value get_peak(Scratch *s, void *result) {
    const Result *r = result;
    Surd peak;
    return measure_peak(s, r->run, &r->state, &peak) ? value_if_in_range(value_of_surd(s, peak))
                                                     : value_empty();
}

static Value get_path(Scratch *s, void *result) {
    const Result *r = result;
    return value_of_surd(s, measure_path(s, r->run, &r->state));
}

static const CommandField fields[] = {
    {{"t", FIELD_NUMBER, 0, NULL, "the time", offsetof(Result, state.time)}},
    {{"x", FIELD_NUMBER, 0, NULL, "x of the centre", offsetof(Result, state.position[AXIS_X])}},
    {{"y", FIELD_NUMBER, 0, NULL, "y of the centre", offsetof(Result, state.position[AXIS_Y])}},
    {{"z", FIELD_NUMBER, HAS_Z, NULL, "z of the centre", offsetof(Result, state.position[AXIS_Z])}},
    {{"vx", FIELD_NUMBER, 0, NULL, "x of the velocity", offsetof(Result, state.velocity[AXIS_X])}},
    {{"vy", FIELD_NUMBER, 0, NULL, "y of the velocity", offsetof(Result, state.velocity[AXIS_Y])}},
    {{"vz", FIELD_NUMBER, HAS_Z, NULL, "z of the velocity",
      offsetof(Result, state.velocity[AXIS_Z])}},
    {{"hit", FIELD_WORD, 0, get_hit, "the axes hit (as xy), or wall, rest, leave or stop"}},
    {{"bounces", FIELD_COUNT, 0, get_bounces,
      "the number so far; nan if there were infinitely many"}},
    {{"part", FIELD_COUNT, HAS_WALL, location_get_part, "the number of the part that was hit"}},
    {{"segment", FIELD_COUNT, HAS_WALL, location_get_segment, "the segment of that part, from 1"}},
    {{"label", FIELD_WORD, HAS_LABEL, location_get_label, "the name of that part"}},
    {{"ball", FIELD_COUNT, HAS_ROWS, get_ball, "the ball's input row, counting from 1"}},
    {{"speed", FIELD_NUMBER, 0, get_speed, "the magnitude of the velocity"}},
    {{"heading", FIELD_NUMBER, HAS_NO_Z, get_heading, "its direction, in degrees from +x"}},
    {{"energy", FIELD_NUMBER, 0, get_energy,
      "energy per unit mass: speed^2/2 - gravity . position"}},
    {{"in_vx", FIELD_NUMBER, 0, NULL, "x of the velocity just before the event",
      offsetof(Result, arrival[AXIS_X]), .measures = MEASURE_HIT}},
    {{"in_vy", FIELD_NUMBER, 0, NULL, "y of that velocity", offsetof(Result, arrival[AXIS_Y]),
      .measures = MEASURE_HIT}},
    {{"in_vz", FIELD_NUMBER, HAS_Z, NULL, "z of that velocity", offsetof(Result, arrival[AXIS_Z]),
      .measures = MEASURE_HIT}},
    {{"speed_in", FIELD_NUMBER, 0, get_speed_in, "the speed just before the event",
      .measures = MEASURE_HIT}},
    {{"heading_in", FIELD_NUMBER, HAS_NO_Z, get_heading_in, "its direction, in degrees from +x",
      .measures = MEASURE_HIT}},
    {{"along", FIELD_NUMBER, HAS_WALL, get_along, "the event's distance along the wall",
      .measures = MEASURE_HIT}},
    {{"peak", FIELD_NUMBER, 0, get_peak, "the greatest height so far, against gravity",
      .measures = MEASURE_PEAK}},
    {{"path", FIELD_NUMBER, 0, get_path, "the distance travelled so far", .is_by_name_only = true,
      .measures = MEASURE_PATH}},
};

static const char *default_fields(const Job *job) {
    (void)job;
    return "t,x,y,z,vx,vy,vz,hit,ball";
}

// Sets the job's end from --at or --until, and tells the world the last time that will be asked
// for.
static bool prepare_end(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const bool is_at = option_given(options, OPTION_AT);
    if (!is_at && !option_given(options, OPTION_UNTIL)) {
        const int64_t steps = option_given(options, OPTION_EVENTS) ? 0 : options->steps;
        job->world.horizon = world_time_at(s, &job->world, steps);
        return true;
    }
    const Surd time = is_at ? options->at : options->until;
    const Surd steps = surd_div(s, time, options->dt);
    const Exact whole_steps = surd_floor(s, steps);
    job->end = (Moment){time, exact_to_int64(s, whole_steps)};
    job->world.horizon = time;
    if (is_at && job->world.mode == RUN_STEPPED && surd_compare_exact(s, steps, whole_steps) != 0) {
        return error_set(
            error, "--at %s falls between two steps of --dt %s; give a multiple, or add --exact",
            PRINTED(surd_to_double(s, time)), PRINTED(surd_to_double(s, options->dt)));
    }
    return true;
}

// Walls and friction need an arena. Without them the box is solved exactly on request, and is
// otherwise stepped as a game loop would step it.
static RunMode choose_mode(const Job *job) {
    const Options *options = job->options;
    if (job_has(job, HAS_WALL) || !exact_is_zero(options->friction)) {
        return RUN_ARENA;
    }
    const bool is_exact =
        options_any_given(options, OPTION_LIST(OPTION_EXACT, OPTION_FRICTION, OPTION_DECELERATION));
    return is_exact ? RUN_EXACT : RUN_STEPPED;
}

// Tells the world what its runs must keep track of for the fields that will be printed.
static bool choose_measures(Job *job, Error *error) {
    Printer printer;
    unsigned measures = 0;
    if (!layout_choose_fields(job, &printer, error)) {
        return false;
    }
    for (size_t i = 0; i < printer.field_count; i++) {
        measures |= printer.fields[i]->measures;
    }
    if (!world_has_gravity(&job->world)) {
        measures &= ~(unsigned)MEASURE_PEAK;
    }
    job->world.measures = job->explains_or_draws ? 0 : measures;
    job->world.is_peak_optional = job->options->fields == NULL;
    return true;
}

static bool prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    job->world = (World){
        .mode = choose_mode(job),
        .has_box = !job_has(job, HAS_WALL) || option_given(options, OPTION_BOX),
        .is_3d = job_has(job, HAS_Z),
        .friction = options->friction,
        .deceleration = options->deceleration,
        .dt = options->dt,
    };
    return job_prepare_world(s, job, error) && prepare_end(s, job, error) &&
           choose_measures(job, error);
}

// Writes the working that leads to the next row. `last_row` is NULL before the first.
NOT_INLINE static bool explain_events(const Job *job, const Run *run, const BallState *last_row,
                                      const Moment *until, RecordWriter *writer, Error *error) {
    Working w = working_start(writer, options_decimals(job->options));
    w.is_3d = job->world.is_3d;
    explain_run(&w, run, last_row, until, option_given(job->options, OPTION_EVENTS));
    return working_end(&w, error);
}

NOT_INLINE static bool explain_row(Result *r, RecordWriter *writer, Error *error) {
    Working w = working_start(writer, options_decimals(r->job->options));
    w.is_3d = r->job->world.is_3d;
    explain_trace_line(&w, &r->job->wall, &r->state, get_hit(writer->scratch, r));
    return working_end(&w, error);
}

NOT_INLINE static void set_arrival(Scratch *s, Result *r) {
    if ((r->state.hits_now & HIT_ANY_BOUNCE) == 0) { // most rows, so they skip building a vector
        memcpy(r->arrival, r->state.velocity, sizeof r->arrival);
        return;
    }
    const SurdVec3 arrival = run_arrival(s, r->run, &r->state);
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        r->arrival[axis] = surd_vec3_at(&arrival, axis);
    }
}

static inline bool write_row(Result *r, RecordWriter *writer, Error *error) {
    r->heading.kind = VALUE_EMPTY;
    if ((r->job->world.measures & MEASURE_HIT) != 0) {
        set_arrival(writer->scratch, r);
    }
    r->location.edge = r->hits >= HIT_WALL ? r->state.edge : NO_EDGE;
    return r->job->explains_or_draws ? explain_row(r, writer, error)
                                     : record_write(writer, r, true, error);
}

// --until lifts the default limit on rows, but not one that --steps sets.
static int64_t max_rows(const Options *options) {
    if (option_given(options, OPTION_UNTIL) && !option_given(options, OPTION_STEPS)) {
        return INT64_MAX;
    }
    return options->steps;
}

static bool explain_next_row(const Result *r, const Run *run, const Moment *until, int64_t step,
                             RecordWriter *writer, Error *error) {
    const Job *job = r->job;
    const BallState *last_row = step > 1 ? &r->state : NULL;
    if (option_given(job->options, OPTION_EVENTS)) {
        return explain_events(job, run, last_row, until, writer, error);
    }
    const Moment next = {world_time_at(writer->scratch, &job->world, step), step};
    if (until != NULL && step > until->step) {
        return true;
    }
    return explain_events(job, run, last_row, &next, writer, error);
}

// Writes a row for each step or event, until the run ends or a limit is reached.
static bool write_rows(Run *run, Result *r, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    const Options *options = r->job->options;
    const Moment *until = option_given(options, OPTION_UNTIL) ? &r->job->end : NULL;
    const int64_t row_limit = max_rows(options);
    const bool has_totals = measure_needs_moves(run->world);
    Run before;
    for (int64_t done = 0; done < row_limit; done++) {
        EventStatus status = EVENT_NONE;
        if (r->job->explains_or_draws &&
            !explain_next_row(r, run, until, done + 1, writer, error)) {
            return false;
        }
        run_compact(s, run); // only now, since the working starts from the last row
        if (has_totals) {
            before = *run;
        }
        if (option_given(options, OPTION_EVENTS)) {
            status = run_to_event(s, run, until, &r->state, error);
            r->hits = r->state.hits_now;
        } else if (until == NULL || done < until->step) {
            status = run_to_step(s, run, done + 1, &r->state, error) ? EVENT_FOUND : EVENT_FAILED;
            r->hits = r->state.hits;
        }
        if (status != EVENT_FOUND) {
            return status == EVENT_NONE && scratch_check(writer->scratch, error);
        }
        if ((has_totals && !measure_move(s, run, &before, &r->state, error)) ||
            !write_row(r, writer, error)) {
            return false;
        }
    }
    return true;
}

// Where a picture of the run ends, which is where its rows would. The result may point at *last.
static RunLimit picture_limit(Scratch *s, const Job *job, Moment *last) {
    const Options *options = job->options;
    const bool has_until = option_given(options, OPTION_UNTIL);
    const int64_t rows = max_rows(options);
    if (option_given(options, OPTION_AT)) {
        return (RunLimit){&job->end, INT64_MAX};
    }
    if (option_given(options, OPTION_EVENTS)) {
        return (RunLimit){has_until ? &job->end : NULL, rows};
    }
    if (has_until && job->end.step <= rows) {
        return (RunLimit){&job->end, INT64_MAX};
    }
    *last = (Moment){world_time_at(s, &job->world, rows), rows};
    return (RunLimit){last, INT64_MAX};
}

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Circle circle;
    Run run;
    Result r = {.location.wall = &job->wall, .job = job, .run = &run, .ball = writer->ordinal};
    if (!circle_from_query(s, query, &circle, error)) {
        return false;
    }
    if (job->picture != NULL) {
        Moment last;
        return trajectory_log_record(s, &job->picture->paths, &job->world, &circle, r.ball,
                                     picture_limit(s, job, &last), error);
    }
    const Ball ball = ball_of_query(query);
    if (!run_start_ball(s, &run, &job->world, &ball, error)) {
        return false;
    }
    if (!option_given(job->options, OPTION_AT)) {
        return write_rows(&run, &r, writer, error);
    }
    if (job->explains_or_draws && !explain_events(job, &run, NULL, &job->end, writer, error)) {
        return false;
    }
    const bool has_totals = measure_needs_moves(&job->world);
    Run before;
    if (has_totals) {
        before = run;
    }
    if (!run_to(s, &run, &job->end, &r.state, error) ||
        (has_totals && !measure_move(s, &run, &before, &r.state, error))) {
        return false;
    }
    r.hits = r.state.hits_now;
    return write_row(&r, writer, error);
}

const Command bounce_box_command = {
    .id = COMMAND_BOUNCE_BOX,
    .name = "bounce-box",
    .summary = "a ball in a box or among any walls, over time",
    .examples = "$ carom bounce-box 8,3 1.5,1 --steps 2\n"
                "1 9.5 4 1.5 1 -\n"
                "2 10 5 -1.5 1 x\n"
                "$ carom bounce-box 2,3 1.5,1 --exact --at 1000000000000001\n"
                "1000000000000001 3.5 4 1.5 1 -\n"
                "$ carom bounce-box y=0 0,0 20@30 --gravity 0,-10 --events -n 1 -f t,peak\n"
                "2 5\n",
    .common_options = OPTION_LIST(OPTION_RADIUS, OPTION_LINE, OPTION_WALL, OPTION_RESTITUTION,
                                  OPTION_BOX, OPTION_GRAVITY, OPTION_STEPS, OPTION_AT,
                                  OPTION_EVENTS, OPTION_EXACT, OPTION_FIELDS, OPTION_PLOT),
    .inputs = {{INPUT_POINT, INPUT_VELOCITY, INPUT_RADIUS},
               3,
               INPUT_BIT(INPUT_POINT) | INPUT_BIT(INPUT_VELOCITY)},
    .never_operands = INPUT_BIT(INPUT_RADIUS),
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
    .answer_in_3d = answer,
};
