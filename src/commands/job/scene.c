#include "commands/job/scene.h"

#include "core/number/print.h"

Extent scene_extent(const Options *options) {
    if (option_given(options, OPTION_SEGMENT) || options->as == AS_SEGMENT) {
        return EXTENT_SEGMENT;
    }
    return option_given(options, OPTION_RAY) || options->as == AS_RAY ? EXTENT_RAY : EXTENT_LINE;
}

bool scene_refuse_point_as_line(Scratch *s, const Job *job, Vec at, Error *error) {
    return error_set(error, "A and B are both %s,%s, so the %s has no direction; move one%s",
                     PRINTED(exact_to_double(s, at.x)), PRINTED(exact_to_double(s, at.y)),
                     scene_extent(job->options) == EXTENT_RAY ? "ray" : "line",
                     job->command->id == COMMAND_REFLECT ? "" : ", or take them as a segment");
}

static bool make_line(Scratch *s, const Job *job, const Query *query, Shape *shape, Error *error) {
    *shape = shape_of_edge(edge_between(s, query->a, query->b, scene_extent(job->options)));
    return !edge_is_point(&shape->edge) || shape->edge.extent == EXTENT_SEGMENT ||
           scene_refuse_point_as_line(s, job, query->a, error);
}

bool scene_prepare_shape(Scratch *s, Job *job, Error *error) {
    const Query *fixed = &job->options->query;
    if ((job->features & HAS_WALL) != 0) {
        job->shape = shape_of_wall(&job->wall);
    }
    return !query_has(fixed, INPUT_ENDS) || make_line(s, job, fixed, &job->shape, error);
}

const Shape *scene_shape(Scratch *s, const Job *job, const Query *query, Shape *own, Error *error) {
    if (job->shape.kind == SHAPE_WALL || query_has(&job->options->query, INPUT_ENDS)) {
        return &job->shape;
    }
    return make_line(s, job, query, own, error) ? own : NULL;
}

bool scene_circle(Scratch *s, const Query *query, Circle *circle, Error *error) {
    *circle = (Circle){query->p, query->r, query->v};
    return exact_sign(query->r) >= 0 ||
           error_set(error, "the radius %s is negative; give 0 or more",
                     PRINTED(exact_to_double(s, query->r)));
}

Surface scene_surface(const Options *options) {
    return (Surface){options->restitution, options->friction, options->wall_velocity};
}

Masses scene_masses(const Options *options) {
    return (Masses){options->mass, options->wall_mass};
}

Value scene_part(Scratch *s, void *result) {
    const WallEdge *at = result;
    (void)s;
    return at->edge != NO_EDGE ? value_of_count(at->wall->vertices[at->edge].part + 1)
                               : value_empty();
}

Value scene_segment(Scratch *s, void *result) {
    const WallEdge *at = result;
    (void)s;
    return at->edge != NO_EDGE ? value_of_count(wall_edge_number(at->wall, at->edge))
                               : value_empty();
}

Value scene_label(Scratch *s, void *result) {
    const WallEdge *at = result;
    const Text label =
        at->edge != NO_EDGE ? wall_label(at->wall, wall_part_of(at->wall, at->edge)) : TEXT("");
    (void)s;
    return label.length > 0 ? value_of_word(label) : value_empty();
}
