// carom aim P Q: the launches that take a ball from P to Q. A query gives a record for each.
#include "core/aim/aim.h"
#include "base/memory.h"
#include "commands/commands.h"
#include "commands/job/show.h"
#include "core/aim/images.h"
#include "output/working/explain.h"

#include <inttypes.h>

typedef struct {
    WallLocation location; // of the first bounce
    const Job *job;
    uint64_t row;
    Shot shot;
    SurdVec3 hit; // set by get_hit, as is the location
} Result;

static Value value_of_root(Scratch *s, Surd square, int sign) {
    if (s->symbolic_output) {
        return value_of_surd(s, surd_scale(s, surd_root_of(s, square), exact_int(sign)));
    }
    const DoubleDouble estimate = surd_estimate(s, square);
    return value_of_double(estimate.high > 0 ? sign * dd_to_double(dd_sqrt(estimate)) : 0);
}

// A heading that was given is repeated, since its direction may have been rounded.
static Value get_heading(Scratch *s, void *result) {
    const Result *r = result;
    const Options *options = r->job->options;
    if (option_given(options, OPTION_HEADING) && surd_sign(s, r->shot.speed2) > 0) {
        const Exact short_by = exact_sub(s, exact_int(180), options->heading);
        const Exact turns = surd_floor(s, surd_fraction(short_by, exact_int(360)));
        return value_of_surd(
            s, surd_of(exact_add(s, options->heading, exact_mul(s, turns, exact_int(360)))));
    }
    const SurdVec *offset = &r->shot.offset;
    return value_of_angle(s, angle_from_vector(s, surd_vec_x(offset), surd_vec_y(offset)));
}

static Value get_speed(Scratch *s, void *result) {
    const Shot *shot = &((const Result *)result)->shot;
    const Exact given = shot->request->speed;
    return exact_is_zero(given) ? value_of_root(s, shot->speed2, 1)
                                : value_of_surd(s, surd_of(given));
}

static Value get_time(Scratch *s, void *result) {
    return value_of_root(s, ((const Result *)result)->shot.time2, 1);
}

static Value value_of_component(Scratch *s, const Shot *shot, Surd offset) {
    return value_of_root(s, shot_component2(s, shot, offset), surd_sign(s, offset));
}

static Value get_vx(Scratch *s, void *result) {
    const Shot *shot = &((const Result *)result)->shot;
    return value_of_component(s, shot, surd_vec_x(&shot->offset));
}

static Value get_vy(Scratch *s, void *result) {
    const Shot *shot = &((const Result *)result)->shot;
    return value_of_component(s, shot, surd_vec_y(&shot->offset));
}

static Value get_path(Scratch *s, void *result) {
    return value_of_surd(s, shot_path(s, &((const Result *)result)->shot));
}

static Value get_peak(Scratch *s, void *result) {
    const Result *r = result;
    return world_has_gravity(&r->job->world) ? value_of_surd(s, shot_peak(s, &r->shot))
                                             : value_empty();
}

// The shot is run forward to its first bounce only for the fields that need it.
static const SurdVec3 *get_hit(Scratch *s, void *result) {
    Result *r = result;
    if (r->shot.request->bounces == 0) {
        return NULL;
    }
    Replay replay;
    replay_start(s, &replay, &r->shot);
    if (!replay_next(s, &replay)) {
        assert(s->exhausted);
        return NULL;
    }
    r->hit = world_vector(s, &r->job->world, replay.state.position);
    r->location.edge = replay.state.hits >= HIT_WALL ? replay.state.edge : NO_EDGE;
    return &r->hit;
}

static void *with_location(Scratch *s, void *result) {
    get_hit(s, result);
    return result;
}

static Value get_part(Scratch *s, void *result) {
    return location_get_part(s, with_location(s, result));
}

static Value get_segment(Scratch *s, void *result) {
    return location_get_segment(s, with_location(s, result));
}

static Value get_label(Scratch *s, void *result) {
    return location_get_label(s, with_location(s, result));
}

static Value get_row(Scratch *s, void *result) {
    (void)s;
    return value_of_count(((const Result *)result)->row);
}

static const CommandField fields[] = {
    {{"heading", FIELD_NUMBER, 0, get_heading, "the launch angle, in degrees from +x"}},
    {{"speed", FIELD_NUMBER, 0, get_speed, "its speed"}},
    {{"time", FIELD_NUMBER, 0, get_time, "when the ball is at Q"}},
    {{"vx", FIELD_NUMBER, 0, get_vx, "x of the launch's velocity"}},
    {{"vy", FIELD_NUMBER, 0, get_vy, "y of that velocity"}},
    {{"path", FIELD_NUMBER, 0, get_path, "the distance travelled to Q"}},
    {{"peak", FIELD_NUMBER, 0, get_peak, "the greatest height on the way, against gravity"}},
    {{"hit_x", FIELD_NUMBER, 0, NULL, "x of the centre at the first bounce", 0, get_hit}},
    {{"hit_y", FIELD_NUMBER, 0, NULL, "y of the centre then", 1, get_hit}},
    {{"part", FIELD_COUNT, HAS_WALL, get_part, "the path or ring hit first, from 1"}},
    {{"segment", FIELD_COUNT, HAS_WALL, get_segment, "the segment of that part, from 1"}},
    {{"label", FIELD_WORD, HAS_LABEL, get_label, "the name of that part"}},
    {{"row", FIELD_COUNT, HAS_ROWS, get_row, "input row, from 1", .is_row_number = true}},
};

static const char *default_fields(const Job *job) {
    (void)job;
    return "heading,speed,time";
}

static bool check_bounces(Scratch *s, const Job *job, Error *error) {
    const int64_t bounces = job->options->bounces;
    if (bounces == 0) {
        return true;
    }
    if (world_has_gravity(&job->world)) {
        return error_set(error,
                         "a shot under gravity cannot bounce; leave out --bounces or --gravity");
    }
    if (!job->world.has_box && !job_has(job, HAS_WALL)) {
        return error_set(error, "there is nothing to bounce off; add --box, --line or --wall");
    }
    const char *reason;
    const int limit = images_max_bounces(s, &job->world, &job->wall, &reason);
    return bounces <= limit || error_set(error, "--bounces %" PRId64 " is over the limit of %d %s",
                                         bounces, limit, reason);
}

// Only an arena can tell a graze from a hit when the launch has been rounded.
static bool prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const bool has_box = option_given(options, OPTION_BOX);
    const bool has_gravity = !exact_vec_is_zero(options->gravity.xy);
    const bool is_arena = job_has(job, HAS_WALL) || (has_box && has_gravity);
    if (option_given(options, OPTION_HEADING) && !has_gravity) {
        return error_set(error, "--heading asks for the speed under gravity; give a --gravity that "
                                "is not zero, such as 0,-9.8, or leave out --heading");
    }
    job->world = (World){.mode = is_arena ? RUN_ARENA : RUN_EXACT, .has_box = has_box};
    job->heading = option_given(options, OPTION_HEADING) ? direction_at_angle(s, options->heading)
                                                         : (ExactVec){0};
    return job_prepare_world(s, job, error) && check_bounces(s, job, error);
}

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    const Options *options = job->options;
    Circle ball;
    if (!circle_from_query(s, query, &ball, error)) {
        return false;
    }
    const AimRequest request = {&job->world,           ball.centre,          query->q,
                                ball.radius,           options->speed,       job->heading,
                                options->deceleration, (int)options->bounces};
    Aim aim;
    if (!aim_solve(s, &request, &aim, error) ||
        (job->explains_or_draws && !show_aim(job, &aim, writer, error))) {
        return false;
    }
    if (aim.count == 0 && !job_has(job, HAS_ROWS)) {
        console_note("%s", describe_miss(s, &aim).message);
        writer->missed = true;
        return true;
    }
    if (aim.count == 0 && !job->explains_or_draws) {
        return record_write(writer, NULL, true, error);
    }
    for (size_t i = 0; i < aim.count && !job->explains_or_draws; i++) {
        const ScratchMark mark = scratch_mark(s);
        Result result; // An initialiser would clear it all, which slows every row.
        result.location = (WallLocation){&job->wall, NO_EDGE};
        result.job = job;
        result.row = writer->ordinal;
        aim_shot(s, &aim, i, &result.shot);
        if (!record_write(writer, &result, true, error)) {
            return false;
        }
        scratch_rewind(s, mark);
    }
    return true;
}

const Command aim_command = {
    .id = COMMAND_AIM,
    .name = "aim",
    .summary = "the launches that take a ball from P to Q",
    .examples = "$ carom aim 0,0 30,0 --gravity 0,-9.8 --speed 20 -p 2\n"
                "23.65 20.00 1.64\n"
                "66.35 20.00 3.74\n"
                "$ carom aim 1,2 5,3 --line y=0 --bounces 1 -f hit_x,hit_y\n"
                "2.6 0\n"
                "$ carom aim 0,0 3,4 --deceleration 0.4 -f speed,time\n"
                "2 5\n",
    .common_options =
        OPTION_LIST(OPTION_GRAVITY, OPTION_SPEED, OPTION_HEADING, OPTION_BOUNCES, OPTION_BOX,
                    OPTION_WALL, OPTION_RADIUS, OPTION_DECELERATION, OPTION_EXPLAIN, OPTION_PLOT),
    .inputs = {{INPUT_POINT, INPUT_TARGET, INPUT_RADIUS},
               3,
               INPUT_BIT(INPUT_POINT) | INPUT_BIT(INPUT_TARGET)},
    .never_operands = INPUT_BIT(INPUT_RADIUS),
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
};
