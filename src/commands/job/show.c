#include "commands/job/show.h"

#include "base/console.h"
#include "output/working/explain.h"
#include "render/draw/draw.h"
#include "render/figure/svg.h"
#include "terminal/terminal.h"

#include <inttypes.h>

// Rows may bring their own A and B. Only this many of those lines are drawn.
enum { MAX_ROW_LINES = 200 };

static void draw_box(Scratch *s, Figure *figure, const World *world) {
    const Vec2d low = vec2d_from_exact(s, world->origin);
    const Vec2d high = vec2d_from_exact(s, exact_vec_add(s, world->origin, world->size));
    figure_add_segment(figure, ITEM_PATH, COLOUR_WALL, low, (Vec2d){high.x, low.y});
    figure_line_to(figure, high);
    figure_line_to(figure, (Vec2d){low.x, high.y});
    figure_line_to(figure, low);
}

static Bounds window_of(Scratch *s, const Options *options) {
    return bounds_around(vec2d_from_exact(s, options->view[0]),
                         vec2d_from_exact(s, options->view[1]));
}

bool picture_check_view(Scratch *s, const Options *options, Error *error) {
    if (!option_given(options, OPTION_VIEW)) {
        return true;
    }
    const Bounds window = window_of(s, options);
    const Vec2d size = vec2d_sub(window.high, window.low);
    const double magnitude = max_double(vec2d_max_norm(window.low), vec2d_max_norm(window.high));
    if (magnitude > 1e300) {
        return error_set(error, "--view reaches beyond 1e300, too far to draw; bring it in");
    }
    if (min_double(size.x, size.y) <= max_double(magnitude * 1e-12, 1e-300)) {
        return error_set(error, "--view has next to no width or height; give two opposite "
                                "corners, such as 0,0 10,5");
    }
    return true;
}

// Whether the picture's axes are those of velocities, in which a wall has only a direction.
static bool draws_velocities(const Job *job) {
    return job->command->id == COMMAND_REFLECT;
}

// A line that was given as an equation has no A and B to frame. This brings into the picture the
// stretch of it that is nearest to P.
static void frame_equation(Scratch *s, Figure *figure, const Job *job, ExactVec p) {
    Nearest nearest;
    nearest_find(s, &job->shape, p, &nearest);
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, &nearest));
    const double distance = surd_to_double(s, nearest_distance(s, &nearest));
    figure_include(figure, bounds_inflate((Bounds){foot, foot}, 0.6 * distance));
}

// Names the latest item after an equation. A line through the origin may stand in for the real one.
static void label_equation(Figure *figure, const Equation *equation, bool is_through_origin) {
    if (equation->text.length > 0) {
        const bool is_moved = is_through_origin && !exact_is_zero(equation->constant);
        Buffer label = {0};
        buffer_add_string(&label, is_moved ? "parallel to " : "");
        buffer_add(&label, equation->text);
        figure_add_part_label(figure, figure->item_count - 1, buffer_text(&label));
        figure->out_of_memory |= label.failed;
        buffer_free(&label);
    }
}

void picture_begin(Scratch *s, Picture *picture, const Job *job) {
    Figure *figure = &picture->figure;
    const Query *fixed = &job->options->query;
    const ExactVec normal = query_has(fixed, INPUT_NORMAL) ? fixed->n : job->normal;
    const Equation *equation = &job->options->equation;
    figure->has_window = option_given(job->options, OPTION_VIEW);
    figure->window = window_of(s, job->options);
    figure->y_down = option_given(job->options, OPTION_Y_DOWN);
    if (job_has(job, HAS_WALL)) {
        draw_wall(s, figure, &job->wall, job->command->id != COMMAND_BOUNCE_BOX);
    } else if (job->command->id == COMMAND_BOUNCE_BOX) {
        draw_box(s, figure, &job->world);
    } else if (draws_velocities(job)) {
        if (!exact_vec_is_zero(normal)) {
            draw_mirror(s, figure, normal);
            label_equation(figure, equation, true);
        }
    } else if (equation->text.length > 0) {
        draw_edge(s, figure, &job->shape.edge, COLOUR_WALL);
        label_equation(figure, equation, false);
        if (query_has(fixed, INPUT_POINT)) {
            frame_equation(s, figure, job, fixed->p);
        }
    } else if (query_has(fixed, INPUT_ENDS)) {
        draw_shape(s, figure, &job->shape);
    }
    picture->paths.wall_size = figure_size(figure);
}

// Draws the scatter plot of the rows, with its legend.
static void draw_rows(Picture *picture, const Job *job) {
    Figure *figure = &picture->figure;
    scatter_draw(&picture->scatter, figure);
    if (draws_velocities(job)) {
        buffer_add_string(&figure->caption, "each dot is a velocity after its bounce\n");
    } else if (job_has(job, HAS_SWEEP)) {
        figure_add_legend(figure, COLOUR_BALL, "miss, at its end");
        figure_add_legend(figure, COLOUR_HIT, "hit, at that instant");
    } else if (job->command->id == COMMAND_CONTACT) {
        figure_add_legend(figure, COLOUR_BALL, "clear");
        figure_add_legend(figure, COLOUR_MEASURE, "touch");
        figure_add_legend(figure, COLOUR_HIT, "overlap");
    }
    if (picture->tracks > 0) {
        buffer_printf(&figure->caption, "%" PRIu64 " track%s, of total length %s\n",
                      picture->tracks, picture->tracks == 1 ? "" : "s",
                      SHORT_NUMBER(picture->track_length));
    }
    if (picture->row_lines > MAX_ROW_LINES) {
        buffer_printf(&figure->caption, "only the first %d lines are drawn\n", MAX_ROW_LINES);
    }
}

// Draws the matches of a single query, and frames them.
static void draw_matches(Picture *picture) {
    const Scatter *scatter = &picture->scatter;
    const Vec2d p = scatter->samples[0].at;
    Bounds action = {p, p};
    for (size_t i = 0; i < scatter->count; i++) {
        action = bounds_union(action, bounds_around(p, scatter->samples[i].to));
    }
    figure_focus(&picture->figure, action);
    figure_add_label(&picture->figure, COLOUR_BALL, p, TEXT("P"));
    scatter_draw(scatter, &picture->figure);
}

bool picture_write(Picture *picture, const Job *job, Error *error) {
    Figure *figure = &picture->figure;
    if (option_given(job->options, OPTION_ANIMATE) &&
        !animation_play(&picture->paths, figure, error)) {
        return false;
    }
    if (job->command->id == COMMAND_BOUNCE_BOX) {
        trajectory_log_draw(&picture->paths, figure, picture->paths.duration);
    } else if (job_has(job, HAS_ROWS)) {
        draw_rows(picture, job);
    } else if (picture->scatter.count > 0) {
        draw_matches(picture);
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

// Draws the line of a row that has its own.
static void draw_row_line(Scratch *s, const Job *job, const Shape *shape) {
    if (shape != &job->shape && job->picture->row_lines++ < MAX_ROW_LINES) {
        const Vec2d a = vec2d_from_exact(s, shape->edge.a);
        draw_edge(s, &job->picture->figure, &shape->edge, COLOUR_WALL);
        figure_include(&job->picture->figure, (Bounds){a, a});
    }
}

// With rows, the working of each starts with a heading that gives its number.
static Working start_working(const Job *job, RecordWriter *writer) {
    const Working w = working_start(writer, options_decimals(job->options));
    if (job_has(job, HAS_ROWS)) {
        buffer_printf(&writer->out, "%s--- row %" PRIu64 "\n", writer->ordinal > 1 ? "\n" : "",
                      writer->ordinal);
    }
    return w;
}

// Adds a row's sample to the scatter plot, unless it lies wholly outside --view.
static bool add_sample(const Job *job, Sample sample, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (!scratch_check(s, error)) {
        return false;
    }
    Figure *figure = &job->picture->figure;
    const bool is_first = job->picture->scatter.offered == 0;
    if (is_first && job->options->equation.text.length > 0 && !draws_velocities(job) &&
        isfinite(sample.at.x + sample.at.y)) {
        const ExactVec p = {exact_from_double(s, sample.at.x), exact_from_double(s, sample.at.y)};
        frame_equation(s, figure, job, p);
    }
    const Bounds extent =
        bounds_around(sample.at, sample.link != LINK_NONE ? sample.to : sample.at);
    if (!figure->has_window ||
        bounds_overlap(figure->window, bounds_inflate(extent, sample.radius))) {
        scatter_add(&job->picture->scatter, sample);
    } else {
        job->picture->stretches++;
    }
    writer->records++;
    return true;
}

bool show_link(const Job *job, Link link, RecordWriter *writer, Error *error) {
    Picture *picture = job->picture;
    assert(picture != NULL && link.kind != LINK_NONE);
    Sample sample = {link.from, 0, COLOUR_LOWEST, link.distance, link.kind, link.to};
    if (link.kind == LINK_NO_MATCH) {
        sample.colour = COLOUR_HIT;
        sample.value = NAN;
    } else if (link.kind == LINK_TRACK_START || link.kind == LINK_TRACK) {
        picture->tracks += link.kind == LINK_TRACK_START;
        picture->track_length += link.distance;
        picture->stretches += link.kind == LINK_TRACK_START;
        sample.track = picture->stretches;
        sample.colour = path_colour(picture->tracks - 1);
    } else {
        picture->scatter.measure = "distance";
    }
    return add_sample(job, sample, writer, error);
}

bool show_image(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    assert(job->picture != NULL);
    if (!job_has(job, HAS_ROWS)) {
        draw_image_diagram(s, &job->picture->figure, nearest);
        return scratch_check(s, error);
    }
    const Link link = {LINK_PAIR, vec2d_from_exact(s, nearest->p), image_position(s, nearest),
                       2 * surd_to_double(s, nearest_distance(s, nearest))};
    return show_link(job, link, writer, error);
}

bool show_nearest(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    const bool is_signed = option_given(job->options, OPTION_SIGNED);
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_nearest(&w, nearest);
        if (is_signed) {
            working_step(&w, "signed distance", "d", "%s",
                         RESULT(&w, nearest_signed_distance(s, nearest)));
        }
        return working_end(&w, error);
    }
    if (!job_has(job, HAS_ROWS)) {
        draw_nearest_diagram(s, &job->picture->figure, nearest, is_signed);
        return scratch_check(s, error);
    }
    const Surd value =
        is_signed ? nearest_signed_distance(s, nearest) : nearest_distance(s, nearest);
    job->picture->scatter.measure = is_signed ? "signed distance" : "distance";
    draw_row_line(s, job, nearest->shape);
    return add_sample(
        job, (Sample){vec2d_from_exact(s, nearest->p), 0, COLOUR_LOWEST, surd_to_double(s, value)},
        writer, error);
}

bool show_way(const Job *job, const Way *way, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture != NULL) {
        const Link link = {way->kind, vec2d_from_exact(s, way->from), vec2d_from_exact(s, way->to),
                           surd_to_double(s, way->length)};
        return show_link(job, link, writer, error);
    }
    const SurdVec a = surd_vec_of(way->from);
    const SurdVec b = surd_vec_of(way->to);
    const SurdVec ab = surd_vec_sub_exact(s, &b, way->from);
    Working w = start_working(job, writer);
    if (way->kind == LINK_TRACK_START) {
        working_step(&w, "start of a track", "A", "%s", RESULT_PAIR(&w, a));
        return working_end(&w, error);
    }
    working_step(&w, "from the point", "A", "%s", RESULT_PAIR(&w, a));
    working_step(&w, "to the point", "B", "%s", RESULT_PAIR(&w, b));
    working_blank_line(&w);
    working_difference(&w, "from A to B", "AB", "B - A", &b, &a);
    working_length(&w, "distance", "|AB|", &ab);
    if (way->kind == LINK_TRACK) {
        working_step(&w, "along the track", "s", "%s", RESULT(&w, way->along));
    }
    return working_end(&w, error);
}

bool show_contact(const Job *job, const Contact *contact, bool has_velocity, RecordWriter *writer,
                  Error *error) {
    static const Colour state_colours[] = {[CONTACT_CLEAR] = COLOUR_BALL,
                                           [CONTACT_TOUCH] = COLOUR_MEASURE,
                                           [CONTACT_OVERLAP] = COLOUR_HIT};
    Scratch *s = writer->scratch;
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_contact(&w, contact, has_velocity, &job->masses);
        return working_end(&w, error);
    }
    if (!job_has(job, HAS_ROWS)) {
        draw_contact_diagram(s, &job->picture->figure, contact, &job->masses);
        return scratch_check(s, error);
    }
    const Sample sample = {vec2d_from_exact(s, contact->circle->centre),
                           exact_to_double(s, contact->circle->radius),
                           state_colours[contact->state], 0};
    draw_row_line(s, job, contact->nearest.shape);
    return add_sample(job, sample, writer, error);
}

bool show_sweep(const Job *job, const Sweep *sweep, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_sweep(&w, sweep, job->options->sweep, &job->masses);
        return working_end(&w, error);
    }
    if (!job_has(job, HAS_ROWS)) {
        draw_sweep_diagram(s, &job->picture->figure, sweep, &job->masses);
        return scratch_check(s, error);
    }
    const Sample sample = {vec2d_from_surd(s, sweep_centre(s, sweep)),
                           exact_to_double(s, sweep->circle->radius),
                           sweep->hit ? COLOUR_HIT : COLOUR_BALL, 0};
    draw_row_line(s, job, sweep->shape);
    return add_sample(job, sample, writer, error);
}

bool show_reflection(const Job *job, const Reflection *reflection, RecordWriter *writer,
                     Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_reflection(&w, reflection, &job->rules.surface, &job->masses);
        return working_end(&w, error);
    }
    if (!job_has(job, HAS_ROWS)) {
        draw_reflection_diagram(s, &job->picture->figure, reflection, &job->rules.surface,
                                &job->masses);
        return scratch_check(s, error);
    }
    const double angle = angle_from_normal(s, &reflection->out, &reflection->normal).degrees;
    job->picture->scatter.measure = "degrees off the normal";
    return add_sample(job, (Sample){vec2d_from_surd(s, reflection->out), 0, COLOUR_LOWEST, angle},
                      writer, error);
}
