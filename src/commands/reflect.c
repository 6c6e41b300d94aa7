// carom reflect V N: the velocity after a bounce off a wall with normal N.
// carom reflect --point P A B: the mirror image of a point in a line.
#include "base/memory.h"
#include "commands/commands.h"
#include "commands/job/bounce_fields.h"
#include "commands/job/show.h"

typedef struct {
    BounceResult bounce;
    Reflection reflection;
    SurdVec image; // in place of those, for a point
} Result;

static const Reflection *reflection_of(const void *result) {
    return &((const Result *)result)->reflection;
}

static const SurdVec *get_velocity(Scratch *s, void *result) {
    (void)s;
    return &reflection_of(result)->out;
}

static Value get_out_vx(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_surd(s, surd_vec_x(&r->out));
}

static Value get_out_vy(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_surd(s, surd_vec_y(&r->out));
}

static Value get_speed_in(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_surd(s, surd_vec_length(s, &r->in));
}

static Value get_speed_out(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_surd(s, surd_vec_length(s, &r->out));
}

static Value get_angle_in(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_angle(s, angle_from_normal(s, &r->in, &r->normal));
}

static Value get_angle_out(Scratch *s, void *result) {
    const Reflection *r = reflection_of(result);
    return value_of_angle(s, angle_from_normal(s, &r->out, &r->normal));
}

static const SurdVec *get_image(Scratch *s, void *result) {
    (void)s;
    return &((const Result *)result)->image;
}

static const CommandField fields[] = {
    {{"out_vx", FIELD_NUMBER, HAS_VELOCITY, get_out_vx, "x of the velocity afterwards"}},
    {{"out_vy", FIELD_NUMBER, HAS_VELOCITY, get_out_vy, "y of that velocity"}},
    {{"speed_in", FIELD_NUMBER, HAS_VELOCITY, get_speed_in, "the speed before"}},
    {{"speed_out", FIELD_NUMBER, HAS_VELOCITY, get_speed_out, "the speed afterwards"}},
    {{"angle_in", FIELD_NUMBER, HAS_VELOCITY, get_angle_in,
      "degrees from the normal before, 0 to 90"}},
    {{"angle_out", FIELD_NUMBER, HAS_VELOCITY, get_angle_out, "the same afterwards"}},
    {{"out_wall_vx", FIELD_NUMBER, HAS_RECOIL, NULL, "x of the wall's new velocity", 0,
      bounce_get_wall_velocity}},
    {{"out_wall_vy", FIELD_NUMBER, HAS_RECOIL, NULL, "y of that velocity", 1,
      bounce_get_wall_velocity}},
    {{"heading_out", FIELD_NUMBER, HAS_VELOCITY, bounce_get_heading_out,
      "degrees from the x axis afterwards"}},
    MOMENTUM_FIELDS(HAS_VELOCITY),
    {{"image_x", FIELD_NUMBER, HAS_POINT, NULL, "x of the mirror image", 0, get_image}},
    {{"image_y", FIELD_NUMBER, HAS_POINT, NULL, "y of the mirror image", 1, get_image}},
};

static const char *default_fields(const Job *job) {
    if (!job_has(job, HAS_VELOCITY)) {
        return "image_x,image_y";
    }
    return job_has(job, HAS_RECOIL) ? "out_vx,out_vy,out_wall_vx,out_wall_vy" : "out_vx,out_vy";
}

static bool check_normal(ExactVec normal, Error *error) {
    if (exact_vec_is_zero(normal)) {
        return error_set(error, "the normal N is 0,0 and has no direction; give one at right "
                                "angles to the wall, such as 0,1 for a floor");
    }
    return true;
}

static bool prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    job_prepare_bounce(job);
    if (!job_prepare_shape(s, job, error)) {
        return false;
    }
    job->normal = option_given(options, OPTION_WALL_ANGLE) ? normal_at_angle(s, options->wall_angle)
                                                           : exact_vec_perp(job->shape.edge.ab);
    return !query_has(&options->query, INPUT_NORMAL) || check_normal(options->query.n, error);
}

// The image is as far beyond the foot of the perpendicular as P is before it.
static bool answer_image(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Shape row_shape;
    const Shape *mirror = job_shape_for(s, job, query, &row_shape, error);
    if (mirror == NULL) {
        return false;
    }
    Nearest nearest;
    nearest_find(s, mirror, query->p, &nearest);
    if (job->explains_or_draws) {
        return show_image(job, &nearest, writer, error);
    }
    const SurdVec foot = nearest_point(s, &nearest);
    const SurdVec twice = surd_vec_add(s, &foot, &foot);
    Result result = {.image = surd_vec_sub_exact(s, &twice, query->p)};
    return record_write(writer, &result, true, error);
}

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    if (query_has(query, INPUT_POINT)) {
        return answer_image(job, query, writer, error);
    }
    Scratch *s = writer->scratch;
    Result result;
    result.bounce.job = job;
    result.bounce.velocity_in = &query->v;
    result.bounce.get_velocity = get_velocity;
    Reflection *r = &result.reflection;
    r->in = surd_vec_of(query->v);
    r->normal = surd_vec_of(query_has(query, INPUT_NORMAL) ? query->n : job->normal);
    if (!check_normal(r->normal.a, error)) {
        return false;
    }
    r->out = reflect(s, &r->in, &r->normal, &job->rules.surface);
    if (masses_recoil(&job->masses)) {
        const Recoil after =
            recoil_velocities(s, &job->masses, query->v, &r->out, &job->rules.surface);
        r->out = after.ball;
        result.bounce.wall_velocity = after.wall;
    }
    if (job->explains_or_draws) {
        return show_reflection(job, r, writer, error);
    }
    return record_write(writer, &result, true, error);
}

const Command reflect_command = {
    .id = COMMAND_REFLECT,
    .name = "reflect",
    .summary = "velocity V after hitting a wall with normal N",
    .examples = "$ carom reflect 2,-3 0,1\n"
                "2 3\n"
                "$ carom reflect 2,-3 --wall-angle 45\n"
                "-3 2\n"
                "$ carom reflect 2,-3 0,1 -e 0.5 --friction 0.2\n"
                "1.1 1.5\n"
                "$ carom reflect --point 3,8 x+3y=7\n"
                "-1 -4\n",
    .common_options = OPTION_LIST(OPTION_WALL_ANGLE, OPTION_RESTITUTION, OPTION_FRICTION,
                                  OPTION_JSON, OPTION_FIELDS, OPTION_PRECISION, OPTION_EXPLAIN),
    .inputs = {{INPUT_VELOCITY, INPUT_NORMAL},
               2,
               INPUT_BIT(INPUT_VELOCITY) | INPUT_BIT(INPUT_NORMAL)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
};
