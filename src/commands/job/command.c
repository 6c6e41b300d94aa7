#include "commands/job/command.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/build/wall_builder.h"
#include "core/number/print.h"

InputList command_open_inputs(const Command *command, const Options *options) {
    InputList inputs = command->inputs;
    InputSet settled = options->query.given;
    if (command->id == COMMAND_REFLECT && option_given(options, OPTION_POINT)) {
        inputs = (InputList){{INPUT_ENDS}, 1, INPUT_BIT(INPUT_ENDS)}; // the mirror
    }
    inputs.is_3d = options->is_3d;
    if (options_have_wall(options)) {
        settled |= INPUT_BIT(INPUT_ENDS);
    }
    if (options_any_given(options, OPTION_LIST(OPTION_LINE, OPTION_PLANE, OPTION_WALL_ANGLE))) {
        settled |= INPUT_BIT(INPUT_NORMAL);
    }
    if (option_given(options, OPTION_EARTH)) { // nothing moves there
        settled |= INPUT_BIT(INPUT_VELOCITY);
    }
    if (option_given(options, OPTION_SWEEP)) {
        inputs.required |= INPUT_BIT(INPUT_VELOCITY);
    }
    return input_list_without(&inputs, settled);
}

bool command_may_mean_two_points(const Command *command, const Options *options) {
    const OptionList says_nothing_of_rows =
        OPTION_LIST(OPTION_EARTH, OPTION_FORMAT, OPTION_JSON, OPTION_FIELDS, OPTION_PRECISION,
                    OPTION_EXPLAIN, OPTION_SVG, OPTION_PLOT);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (option_given(options, id) && !option_list_contains(says_nothing_of_rows, id)) {
            return false;
        }
    }
    return command->id == COMMAND_DISTANCE && options->query.given == INPUT_BIT(INPUT_ENDS) &&
           strcmp(options->file, "-") == 0;
}

bool job_refuse_degenerate_line(Scratch *s, const Job *job, ExactVec3 at, Error *error) {
    error_set(error, "A and B are both %s,%s", PRINTED(exact_to_double(s, at.xy.x)),
              PRINTED(exact_to_double(s, at.xy.y)));
    if (job->options->is_3d) {
        error_append(error, ",%s", PRINTED(exact_to_double(s, at.z)));
    }
    return error_append(error, ", so the %s has no direction; move one%s",
                        options_extent(job->options) == EXTENT_RAY ? "ray" : "line",
                        job->command->id == COMMAND_REFLECT ? "" : ", or take them as a segment");
}

static bool make_line(Scratch *s, const Job *job, const Query *query, Shape *shape, Error *error) {
    *shape = shape_of_edge(edge_between(s, query->a, query->b, options_extent(job->options)));
    if (edge_is_point(&shape->edge) && shape->edge.extent != EXTENT_SEGMENT) {
        return job_refuse_degenerate_line(s, job, query->space.a, error);
    }
    return true;
}

static bool make_line3(Scratch *s, const Job *job, const Query *query, Shape3 *shape,
                       Error *error) {
    *shape = shape3_between(s, query->space.a, query->space.b, options_extent(job->options));
    return !exact_is_zero(shape->length2) || shape->extent == EXTENT_SEGMENT ||
           job_refuse_degenerate_line(s, job, query->space.a, error);
}

static bool prepare_shape3(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    if (option_given(options, OPTION_PLANE)) {
        job->shape3 = shape3_plane(s, options->equation.normal, options->equation.constant);
    } else if (options_have_wall(options)) {
        const WallSource *ball = &options->walls.sources[0];
        job->shape3 = shape3_sphere(exact_vec3(ball->centre, ball->z), ball->radius);
    } else if (query_has(&options->query, INPUT_ENDS)) {
        return make_line3(s, job, &options->query, &job->shape3, error);
    }
    return true;
}

bool job_prepare_shape(Scratch *s, Job *job, Error *error) {
    const Query *fixed = &job->options->query;
    if (job->options->is_3d) {
        return prepare_shape3(s, job, error);
    }
    if (query_has(fixed, INPUT_ENDS)) {
        return make_line(s, job, fixed, &job->shape, error);
    }
    if (job_has(job, HAS_WALL)) {
        job->shape = shape_of_wall(&job->wall);
    }
    return true;
}

const Shape *job_shape_for(Scratch *s, const Job *job, const Query *query, Shape *row_shape,
                           Error *error) {
    if (job->shape.kind == SHAPE_WALL || query_has(&job->options->query, INPUT_ENDS)) {
        return &job->shape;
    }
    return make_line(s, job, query, row_shape, error) ? row_shape : NULL;
}

const Shape3 *job_shape3_for(Scratch *s, const Job *job, const Query *query, Shape3 *row_shape,
                             Error *error) {
    if (!input_is_required(&job->options->missing, INPUT_ENDS)) {
        return &job->shape3;
    }
    return make_line3(s, job, query, row_shape, error) ? row_shape : NULL;
}

void job_prepare_bounce(Job *job) {
    const Options *options = job->options;
    job->rules.surface = (Surface){options->restitution, options->friction,
                                   options->wall_velocity.xy, options->wall_velocity.z};
    job->masses = (Masses){options->mass, options->wall_mass};
}

static bool add_box_to_wall(Scratch *s, Job *job, Error *error) {
    const ExactVec low = job->world.origin.xy;
    const ExactVec high = exact_vec_add(s, low, job->world.size.xy);
    const ExactVec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return wall_add_part(s, &job->wall, PART_BOX, corners, COUNT_OF(corners), error);
}

bool job_prepare_world(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    job->world.origin = options->origin;
    job->world.size = options->box;
    job->world.wall = &job->float_wall;
    job->world.gravity = options->gravity;
    job->world.restitution = options->restitution;
    if (exact_compare(s, options->restitution, exact_int(1)) > 0) {
        return error_set(error, "--restitution %s would speed the ball up for ever; give 0 to 1",
                         PRINTED(exact_to_double(s, options->restitution)));
    }
    if (!job->world.has_box && option_given(options, OPTION_ORIGIN)) {
        return error_set(error, "--origin applies only to a box; add --box, or leave it out");
    }
    return job->world.mode != RUN_ARENA || !job->world.has_box || add_box_to_wall(s, job, error);
}

bool circle_from_query(Scratch *s, const Query *query, Circle *circle, Error *error) {
    *circle = (Circle){query->p, query->r, query->v};
    return wall_check_size(s, "radius", query->r, error);
}

Value location_get_part(Scratch *s, void *result) {
    const WallLocation *at = result;
    (void)s;
    return at->edge != NO_EDGE ? value_of_count(at->wall->vertices[at->edge].part + 1)
                               : value_empty();
}

Value location_get_segment(Scratch *s, void *result) {
    const WallLocation *at = result;
    (void)s;
    return at->edge != NO_EDGE ? value_of_count(wall_edge_number(at->wall, at->edge))
                               : value_empty();
}

Value location_get_label(Scratch *s, void *result) {
    (void)s;
    return location_get_label_at(result, 0);
}

Value location_get_label_at(void *result, size_t index) {
    const WallLocation *at = result;
    if (at->edge == NO_EDGE) {
        return value_empty();
    }
    const Text label = wall_label_at(at->wall, wall_part_of(at->wall, at->edge), index);
    return label.length > 0 ? value_of_word(label) : value_empty();
}
