// carom reflect V N: the velocity after a bounce off a wall with normal N.
// carom reflect --point P A B: the mirror image of a point in a line or a plane.
#include "base/memory.h"
#include "commands/commands.h"
#include "commands/job/bounce_fields.h"
#include "commands/job/show.h"

typedef struct {
    BounceResult bounce;
    const ExactVec3 *normal;
    SurdVec3 out; // the velocity afterwards, or the image of a point
} Result;

static const SurdVec3 *get_out(Scratch *s, void *result) {
    (void)s;
    return &((const Result *)result)->out;
}

static Value get_speed_in(Scratch *s, void *result) {
    const ExactVec3 in = *((const Result *)result)->bounce.velocity_in;
    return value_of_surd(s, exact_vec3_length(s, in));
}

static Value get_speed_out(Scratch *s, void *result) {
    const Result *r = result;
    const bool is_3d = job_has(r->bounce.job, HAS_Z);
    return value_of_surd(s, is_3d ? surd_vec3_length(s, &r->out) : surd_vec_length(s, &r->out.xy));
}

static Value angle_of(Scratch *s, const Result *r, SurdVec3 velocity) {
    const SurdVec3 n = VEC3(*r->normal);
    return value_of_angle(s, angle_from_normal(s, job_has(r->bounce.job, HAS_Z)
                                                      ? components_of3(s, &velocity, &n)
                                                      : components_of(s, &velocity.xy, &n.xy)));
}

static Value get_angle_in(Scratch *s, void *result) {
    const Result *r = result;
    return angle_of(s, r, VEC3(*r->bounce.velocity_in));
}

static Value get_angle_out(Scratch *s, void *result) {
    const Result *r = result;
    return angle_of(s, r, r->out);
}

static const CommandField fields[] = {
    {{"out_vx", FIELD_NUMBER, HAS_VELOCITY, NULL, "x of the velocity afterwards", AXIS_X, get_out}},
    {{"out_vy", FIELD_NUMBER, HAS_VELOCITY, NULL, "y of that velocity", AXIS_Y, get_out}},
    {{"out_vz", FIELD_NUMBER, HAS_VELOCITY | HAS_Z, NULL, "z of that velocity", AXIS_Z, get_out}},
    {{"speed_in", FIELD_NUMBER, HAS_VELOCITY, get_speed_in, "the speed before"}},
    {{"speed_out", FIELD_NUMBER, HAS_VELOCITY, get_speed_out, "the speed afterwards"}},
    {{"angle_in", FIELD_NUMBER, HAS_VELOCITY, get_angle_in,
      "the angle of incidence, 0 to 90 degrees"}},
    {{"angle_out", FIELD_NUMBER, HAS_VELOCITY, get_angle_out,
      "the angle of reflection, from the normal"}},
    {{"out_wall_vx", FIELD_NUMBER, HAS_RECOIL, NULL, "x of the wall's new velocity", AXIS_X,
      bounce_get_wall_velocity}},
    {{"out_wall_vy", FIELD_NUMBER, HAS_RECOIL, NULL, "y of that velocity", AXIS_Y,
      bounce_get_wall_velocity}},
    {{"out_wall_vz", FIELD_NUMBER, HAS_RECOIL | HAS_Z, NULL, "z of that velocity", AXIS_Z,
      bounce_get_wall_velocity}},
    {{"heading_out", FIELD_NUMBER, HAS_VELOCITY | HAS_NO_Z, bounce_get_heading_out,
      "the new direction, in degrees from +x"}},
    MOMENTUM_FIELDS(HAS_VELOCITY),
    {{"image_x", FIELD_NUMBER, HAS_POINT, NULL, "x of the mirror image", AXIS_X, get_out}},
    {{"image_y", FIELD_NUMBER, HAS_POINT, NULL, "y of the mirror image", AXIS_Y, get_out}},
    {{"image_z", FIELD_NUMBER, HAS_POINT | HAS_Z, NULL, "z of the mirror image", AXIS_Z, get_out}},
};

static const char *default_fields(const Job *job) {
    return job_has(job, HAS_VELOCITY) ? "out_vx,out_vy,out_vz,out_wall_vx,out_wall_vy,out_wall_vz"
                                      : "image_x,image_y,image_z";
}

static bool refuse_zero_normal(const Job *job, Error *error) {
    if (option_given(job->options, OPTION_LINE)) {
        return error_set(error, "in 3D a line has no unique normal for a bounce; give --plane, or "
                                "a --point to mirror in the line");
    }
    const char *z = job->options->is_3d ? ",0" : "";
    return error_set(error,
                     "the normal N is 0,0%s and has no direction; give one at right "
                     "angles to the wall, such as 0,1%s for a floor",
                     z, z);
}

static bool prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    job_prepare_bounce(job);
    if (!job_prepare_shape(s, job, error)) {
        return false;
    }
    if (option_given(options, OPTION_PLANE)) {
        job->normal = options->equation.normal;
    } else if (option_given(options, OPTION_WALL_ANGLE)) {
        job->normal.xy = normal_at_angle(s, options->wall_angle);
    } else {
        job->normal.xy = exact_vec_perp(job->shape.edge.ab);
    }
    if (query_has(&options->query, INPUT_NORMAL) && exact_vec3_is_zero(options->query.space.n)) {
        return refuse_zero_normal(job, error);
    }
    return true;
}

static bool write_image(const Query *query, SurdVec3 foot, RecordWriter *writer, Error *error) {
    Result result = {.out = mirror_image(writer->scratch, VEC3(query->space.p), foot)};
    return record_write(writer, &result, true, error);
}

static bool answer_image(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Shape row_shape;
    const Shape *mirror = job_shape_for(s, job, query, &row_shape, error);
    if (mirror == NULL) {
        return false;
    }
    Nearest nearest;
    nearest_find(s, mirror, query->p, &nearest);
    return job->explains_or_draws
               ? show_image(job, &nearest, writer, error)
               : write_image(query, VEC3(nearest_point(s, &nearest)), writer, error);
}

static bool answer_image3(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Shape3 row_shape;
    const Shape3 *mirror = job_shape3_for(s, job, query, &row_shape, error);
    if (mirror == NULL) {
        return false;
    }
    const Nearest3 nearest = nearest3_find(s, mirror, query->space.p);
    return job->explains_or_draws ? show_nearest3(job, &nearest, writer, error)
                                  : write_image(query, nearest3_point(s, &nearest), writer, error);
}

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    const Surface *surface = &job->rules.surface;
    const bool is_3d = job_has(job, HAS_Z);
    if (query_has(query, INPUT_POINT)) {
        return (is_3d ? answer_image3 : answer_image)(job, query, writer, error);
    }
    Result r;
    r.bounce.job = job;
    r.bounce.velocity_in = &query->space.v;
    r.bounce.get_velocity = get_out;
    r.normal = query_has(query, INPUT_NORMAL) ? &query->space.n : &job->normal;
    if (exact_vec3_is_zero(*r.normal)) {
        return refuse_zero_normal(job, error);
    }
    if (is_3d) {
        const SurdVec3 n = VEC3(*r.normal);
        r.out = reflect3(s, query->space.v, &n, surface);
    } else {
        const SurdVec in = surd_vec_of(query->v);
        const SurdVec n = surd_vec_of(r.normal->xy);
        r.out.xy = reflect(s, &in, &n, surface);
        r.out.z = surd_of(exact_int(0));
    }
    if (masses_recoil(&job->masses)) {
        recoil_apply(s, &job->masses, &query->space.v, surface, &r.out, &r.bounce.wall_velocity);
    }
    return job->explains_or_draws
               ? show_reflection(job, query->space.v, *r.normal, &r.out, writer, error)
               : record_write(writer, &r, true, error);
}

const Command reflect_command = {
    .id = COMMAND_REFLECT,
    .name = "reflect",
    .summary = "velocity V after hitting a wall with normal N",
    .examples = "$ carom reflect 2,-3 0,1\n"
                "2 3\n"
                "$ carom reflect 2,-3 --wall-angle 45 -e 0.5\n"
                "-1.75 0.75\n"
                "$ carom reflect 3,0 1,0 --mass 1 --wall-mass 2 -f out_vx,out_wall_vx,impulse\n"
                "-1 2 4\n"
                "$ carom reflect --point 3,8 x+3y=7\n"
                "-1 -4\n",
    .common_options = OPTION_LIST(OPTION_POINT, OPTION_WALL_ANGLE, OPTION_RESTITUTION,
                                  OPTION_FRICTION, OPTION_WALL_VELOCITY, OPTION_WALL_MASS,
                                  OPTION_MASS, OPTION_FIELDS, OPTION_PRECISION, OPTION_EXPLAIN),
    .inputs = {{INPUT_VELOCITY, INPUT_NORMAL},
               2,
               INPUT_BIT(INPUT_VELOCITY) | INPUT_BIT(INPUT_NORMAL)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
    .answer_in_3d = answer,
};
