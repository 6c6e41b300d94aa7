#include "commands/job/picture.h"

#include "base/console.h"
#include "render/draw/draw.h"
#include "render/draw/map.h"
#include "render/figure/svg.h"
#include "terminal/terminal.h"

static void draw_box(Scratch *s, Figure *figure, const World *world) {
    const Vec2d low = vec2d_from_exact(s, world->origin.xy);
    const Vec2d high = vec2d_from_exact(s, exact_vec_add(s, world->origin.xy, world->size.xy));
    figure_add_segment(figure, ITEM_PATH, COLOUR_WALL, low, (Vec2d){high.x, low.y});
    figure_line_to(figure, high);
    figure_line_to(figure, (Vec2d){low.x, high.y});
    figure_line_to(figure, low);
}

static Bounds window_of(Scratch *s, const Options *options) {
    return bounds_around(vec2d_from_exact(s, options->view[0].xy),
                         vec2d_from_exact(s, options->view[1].xy));
}

bool picture_check_view(Scratch *s, const Options *options, Error *error) {
    if (!option_given(options, OPTION_VIEW)) {
        return true;
    }
    const Bounds window = window_of(s, options);
    const Vec2d size = vec2d_sub(window.high, window.low);
    const double magnitude = max_double(vec2d_max_norm(window.low), vec2d_max_norm(window.high));
    if (magnitude > 1e300) {
        return error_set(error, "--view extends beyond 1e300, too far to draw; make it smaller");
    }
    if (min_double(size.x, size.y) <= max_double(magnitude * 1e-12, 1e-300)) {
        return error_set(error, "--view is too narrow or too short to draw; give two opposite "
                                "corners, such as 0,0 10,5");
    }
    return true;
}

// Whether the picture's axes are those of velocities, in which a wall has only a direction.
static bool draws_velocities(const Job *job) {
    return job->command->id == COMMAND_REFLECT && job_has(job, HAS_VELOCITY);
}

static const double line_margin = 0.6; // for a lone line, so that its far side shows too

// An endless line has no bounds. This brings into the picture its nearest point to P, with a margin
// that is a share of that distance.
static void frame_line(Scratch *s, Figure *figure, const Shape *line, ExactVec p, double share) {
    Nearest nearest;
    nearest_find(s, line, p, &nearest);
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, &nearest));
    const double distance = surd_to_double(s, nearest_distance(s, &nearest));
    figure_include(figure, bounds_inflate((Bounds){foot, foot}, share * distance));
}

// draw_wall leaves out an arena's lines and rays, as only the command line has their equations.
static void draw_endless_walls(Scratch *s, Figure *figure, const Options *options) {
    for (size_t i = 0; i < options->walls.count; i++) {
        const WallSource *source = &options->walls.sources[i];
        if (source->kind == WALL_FROM_LINE && source->extent != EXTENT_SEGMENT) {
            const Shape line = shape_of_edge(edge_between(s, source->a, source->b, source->extent));
            figure_add_part_label(figure, source->equation);
            draw_edge(s, figure, &line.edge, COLOUR_WALL);
            if (query_has(&options->query, INPUT_POINT)) {
                frame_line(s, figure, &line, options->query.p, 0);
            }
        }
    }
}

// Among velocities, a line through the origin stands in for the real one.
static void label_mirror(Figure *figure, const Equation *equation) {
    Buffer label = {0};
    if (equation->text.length > 0) {
        buffer_add_string(&label, exact_is_zero(equation->constant) ? "" : "parallel to ");
        buffer_add(&label, equation->text);
    }
    figure_add_part_label(figure, buffer_text(&label));
    figure->out_of_memory |= label.failed;
    buffer_free(&label);
}

// Whether the command line gave a line A B. Those of --pairs are two points, and need no preparing.
static bool has_fixed_line(const Job *job) {
    return query_has(&job->options->query, INPUT_ENDS) && job->command->prepare != NULL;
}

void picture_begin(Scratch *s, Picture *picture, const Job *job) {
    Figure *figure = &picture->figure;
    const Query *fixed = &job->options->query;
    const ExactVec normal = query_has(fixed, INPUT_NORMAL) ? fixed->n : job->normal.xy;
    const Equation *equation = &job->options->equation;
    figure->has_window = option_given(job->options, OPTION_VIEW);
    figure->window = window_of(s, job->options);
    figure->y_down = option_given(job->options, OPTION_Y_DOWN);
    figure->is_map = option_given(job->options, OPTION_EARTH);
    if (figure->is_map) { // its walls wait for draw_map
        figure->central_meridian = (figure->window.low.x + figure->window.high.x) / 2;
    } else if (job_has(job, HAS_WALL)) {
        draw_wall(s, figure, &job->wall, job->world.mode != RUN_ARENA);
        draw_endless_walls(s, figure, job->options);
    } else if (job->world.has_box) {
        draw_box(s, figure, &job->world);
    } else if (draws_velocities(job)) {
        if (!exact_vec_is_zero(normal)) {
            label_mirror(figure, equation);
            draw_mirror(s, figure, normal);
        }
    } else if (equation->text.length > 0) {
        figure_add_part_label(figure, equation->text);
        draw_edge(s, figure, &job->shape.edge, COLOUR_WALL);
        if (query_has(fixed, INPUT_POINT)) {
            frame_line(s, figure, &job->shape, fixed->p, line_margin);
        }
    } else if (has_fixed_line(job)) {
        draw_shape(s, figure, &job->shape);
    }
    picture->paths.wall_size = figure_size(figure);
}

// Draws the walls of a map, once the results have said where its middle is.
static void draw_map(Picture *picture, const Job *job) {
    Figure *figure = &picture->figure;
    const bool has_line = has_fixed_line(job);
    GeoEdge edge;
    const GeoWall wall = has_line ? geo_wall_of_segment(&job->geo_line, &edge) : job->geo_wall;
    if (!figure->has_window) {
        figure->central_meridian = scatter_central_meridian(&picture->scatter, &wall);
    }
    if (has_line) {
        draw_geo_line(figure, &job->geo_line, true);
    } else {
        draw_geo_wall(figure, &job->wall, &wall);
    }
    for (size_t i = 0; i < picture->row_lines && i < MAX_ROW_LINES; i++) {
        draw_geo_line(figure, &picture->geo_row_lines[i], false);
    }
}

// Draws the scatter plot of the rows, with its legend.
static void draw_rows(Picture *picture, const Job *job) {
    Figure *figure = &picture->figure;
    scatter_draw(&picture->scatter, figure, false);
    if (draws_velocities(job)) {
        buffer_add_string(&figure->caption, "each dot is a velocity after its bounce\n");
    } else if (job->command->id == COMMAND_REFLECT) {
        buffer_add_string(&figure->caption, "each link is from a point to its image\n");
    } else if (job_has(job, HAS_SWEEP)) {
        figure_add_legend(figure, COLOUR_BALL, "miss, at its end");
        figure_add_legend(figure, COLOUR_HIT, "hit, at that instant");
    } else if (job->command->id == COMMAND_CONTACT) {
        figure_add_legend(figure, COLOUR_BALL, "clear");
        figure_add_legend(figure, COLOUR_MEASURE, "touch");
        figure_add_legend(figure, COLOUR_HIT, "overlap");
    }
    if (picture->row_lines > MAX_ROW_LINES) {
        buffer_printf(&figure->caption, "only the first %d lines are drawn\n", MAX_ROW_LINES);
    }
}

bool picture_write(Picture *picture, const Job *job, Error *error) {
    Figure *figure = &picture->figure;
    if (option_given(job->options, OPTION_ANIMATE) &&
        !animation_play(&picture->paths, figure, error)) {
        return false;
    }
    if (figure->is_map) {
        draw_map(picture, job);
    }
    if (job->command->id == COMMAND_BOUNCE_BOX) {
        trajectory_log_draw(&picture->paths, figure, picture->paths.duration);
    } else if (job_has(job, HAS_ROWS) && job->command->id != COMMAND_AIM) {
        draw_rows(picture, job);
    } else if (picture->scatter.count > 0) {
        scatter_draw(&picture->scatter, figure, true);
    }
    if (!figure_check(figure, error)) {
        return false;
    }
    Buffer out = {0};
    if (job->options->format == FORMAT_SVG) {
        svg_render(&out, figure);
    } else {
        Display display = display_detect();
        display.rows--; // leaves a line for the prompt
        plot_render(&out, figure, &display);
    }
    const bool ok = console_flush(&out, error);
    buffer_free(&out);
    return ok;
}

void picture_free(Picture *picture) {
    figure_free(&picture->figure);
    scatter_free(&picture->scatter);
    trajectory_log_free(&picture->paths);
}

void picture_add_line(Scratch *s, const Job *job, const Shape *shape) {
    if (shape != &job->shape && job->picture->row_lines++ < MAX_ROW_LINES) {
        const Vec2d a = vec2d_from_exact(s, shape->edge.a);
        draw_edge(s, &job->picture->figure, &shape->edge, COLOUR_WALL);
        figure_include(&job->picture->figure, (Bounds){a, a});
    }
}

bool picture_add_sample(const Job *job, Sample sample, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (!scratch_check(s, error)) {
        return false;
    }
    Figure *figure = &job->picture->figure;
    const bool is_first = job->picture->scatter.offered == 0;
    if (is_first && job->options->equation.text.length > 0 && !draws_velocities(job) &&
        isfinite(sample.at.x + sample.at.y)) {
        const ExactVec p = {exact_from_double(s, sample.at.x), exact_from_double(s, sample.at.y)};
        frame_line(s, figure, &job->shape, p, line_margin);
    }
    scatter_add(&job->picture->scatter, sample, figure);
    writer->records++;
    return true;
}
