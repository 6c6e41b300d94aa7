#include "commands/job/show.h"

#include "base/console.h"
#include "output/working/explain.h"
#include "render/draw/draw.h"
#include "render/draw/map.h"
#include "render/figure/svg.h"
#include "terminal/terminal.h"

#include <inttypes.h>

static const Colour state_colours[] = {[CONTACT_CLEAR] = COLOUR_BALL,
                                       [CONTACT_TOUCH] = COLOUR_MEASURE,
                                       [CONTACT_OVERLAP] = COLOUR_HIT};

static void draw_box(Scratch *s, Figure *figure, const World *world) {
    const Vec2d low = vec2d_from_exact(s, world->origin);
    const Vec2d high = vec2d_from_exact(s, exact_vec_add(s, world->origin, world->size));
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
    return job->command->id == COMMAND_REFLECT && job_has(job, HAS_VELOCITY);
}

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
            frame_line(s, figure, &job->shape, fixed->p, 0.6);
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
    scatter_draw(&picture->scatter, figure);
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
    if (picture->tracks > 0) {
        buffer_printf(&figure->caption, "%" PRIu64 " track%s, of total length %s%s\n",
                      picture->tracks, picture->tracks == 1 ? "" : "s",
                      SHORT_NUMBER(picture->track_length), map_unit(figure));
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
        const Sample *first = &picture->scatter.samples[0];
        const bool is_pair = first->link == LINK_PAIR;
        figure_add_label(figure, COLOUR_BALL, map_wrap(figure, first->at),
                         is_pair ? TEXT("A") : TEXT("P"));
        if (is_pair) {
            figure_add_label(figure, COLOUR_BALL, map_wrap(figure, first->to), TEXT("B"));
        }
        scatter_draw(&picture->scatter, figure);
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
    const Equation *equation = &job->options->equation;
    Working w = working_start(writer, options_decimals(job->options));
    w.is_3d = job->options->is_3d;
    w.has_masses = options_any_given(job->options, OPTION_LIST(OPTION_MASS, OPTION_WALL_MASS));
    w.equation =
        equation->text.length > 0 || option_given(job->options, OPTION_PLANE) ? equation : NULL;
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
        frame_line(s, figure, &job->shape, p, 0.6);
    }
    if (!figure->has_window || sample.link == LINK_NEAREST ||
        bounds_overlap(figure->window, sample_bounds(&sample, figure))) {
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
    Sample sample = {link.from, 0,       COLOUR_LOWEST,    link.distance,
                     link.kind, link.to, .name = link.name};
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

// Adds a result on the Earth. That of a lone query is linked to its nearest point.
static bool add_geo_sample(const Job *job, const GeoNearest *nearest, Sample sample,
                           RecordWriter *writer, Error *error) {
    Picture *picture = job->picture;
    assert(picture != NULL);
    sample.at = geo_degrees(&nearest->p);
    if (!job_has(job, HAS_ROWS)) {
        sample.link = LINK_NEAREST;
        sample.to = geo_degrees(&nearest->foot.at);
        sample.value = (double)to_micrometres(nearest->foot.distance) / 1e6;
        buffer_printf(&picture->figure.caption, " m, to E = (%.8g, %.8g)\n",
                      round(sample.to.x * 1e5) / 1e5 + 0.0, round(sample.to.y * 1e5) / 1e5 + 0.0);
    } else if (!job_has(job, HAS_WALL) && !query_has(&job->options->query, INPUT_ENDS) &&
               picture->row_lines++ < MAX_ROW_LINES) {
        picture->geo_row_lines[picture->row_lines - 1] = nearest->edge->segment;
    }
    return add_sample(job, sample, writer, error);
}

bool show_geo_nearest(const Job *job, const GeoNearest *nearest, Side side, RecordWriter *writer,
                      Error *error) {
    const bool is_signed = option_given(job->options, OPTION_SIGNED);
    const int sign = is_signed && side_is_negative(side) ? -1 : 1;
    const double value = (double)to_micrometres(sign * nearest->foot.distance) / 1e6;
    const char *measure = job->picture->scatter.measure =
        is_signed ? "signed distance" : "distance";
    if (!job_has(job, HAS_ROWS)) {
        buffer_printf(&job->picture->figure.caption, "%s %s", measure, SHORT_NUMBER(value));
    }
    return add_geo_sample(job, nearest, (Sample){.colour = COLOUR_LOWEST, .value = value}, writer,
                          error);
}

bool show_geo_contact(const Job *job, const GeoContact *contact, double radius, ContactState state,
                      RecordWriter *writer, Error *error) {
    if (!job_has(job, HAS_ROWS)) {
        const double gap = (double)to_micrometres(contact->signed_distance) / 1e6 - radius;
        buffer_printf(&job->picture->figure.caption, "%s: gap %s", contact_state_name(state),
                      SHORT_NUMBER(gap));
    }
    return add_geo_sample(job, &contact->nearest,
                          (Sample){.radius = radius, .colour = state_colours[state]}, writer,
                          error);
}

bool show_image(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_nearest(&w, nearest);
        explain_image(&w, VEC3(nearest->p), VEC3(nearest_point(s, nearest)));
        return working_end(&w, error);
    }
    if (!job_has(job, HAS_ROWS)) {
        draw_image_diagram(s, &job->picture->figure, nearest);
        return scratch_check(s, error);
    }
    draw_row_line(s, job, nearest->shape);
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

bool show_nearest3(const Job *job, const Nearest3 *nearest, RecordWriter *writer, Error *error) {
    Working w = start_working(job, writer);
    explain_nearest3(&w, nearest);
    if (job->command->id == COMMAND_REFLECT) {
        explain_image(&w, VEC3(nearest->p), nearest3_point(w.s, nearest));
    } else if (option_given(job->options, OPTION_SIGNED)) {
        working_step(&w, "signed distance", "d", "%s",
                     RESULT(&w, nearest3_signed_distance(nearest)));
    }
    return working_end(&w, error);
}

bool show_contact3(const Job *job, const Contact3 *contact, bool has_velocity, RecordWriter *writer,
                   Error *error) {
    Working w = start_working(job, writer);
    if (job_has(job, HAS_SWEEP)) {
        explain_sweep3(&w, contact, job->options->sweep, &job->masses);
    } else {
        explain_contact3(&w, contact, has_velocity, &job->masses);
    }
    return working_end(&w, error);
}

bool show_way(const Job *job, const Way *way, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture != NULL) {
        const Link link = {way->kind, vec2d_from_exact(s, way->from.xy),
                           vec2d_from_exact(s, way->to.xy), surd_to_double(s, way->length)};
        return show_link(job, link, writer, error);
    }
    const SurdVec3 a = VEC3(way->from);
    const SurdVec3 b = VEC3(way->to);
    Working w = start_working(job, writer);
    if (way->kind == LINK_TRACK_START) {
        working_step(&w, "start of a track", "A", "%s", RESULT_VECTOR(&w, a));
        return working_end(&w, error);
    }
    working_step(&w, "from the point", "A", "%s", RESULT_VECTOR(&w, a));
    working_step(&w, "to the point", "B", "%s", RESULT_VECTOR(&w, b));
    working_blank_line(&w);
    const SurdVec3 ab = working_difference(&w, "from A to B", "AB", "B - A", b, a);
    working_length(&w, "distance", "|AB|", ab);
    const Angle bearing = way->bearing;
    if (!w.is_3d && !isnan(bearing.degrees)) {
        const Exact degrees = bearing.is_exact ? exact_int((int64_t)bearing.degrees)
                                               : exact_from_double(s, bearing.degrees);
        working_step(&w, "bearing", "θ", "atan2(%s, %s) = %s° clockwise from the y axis",
                     TERM(&w, surd_vec_x(&ab.xy)), TERM(&w, surd_vec_y(&ab.xy)),
                     RESULT(&w, surd_of(degrees)));
    }
    if (way->kind == LINK_TRACK) {
        working_step(&w, "along the track", "s", "%s + %s = %s", TERM(&w, way->before),
                     TERM(&w, way->length), RESULT(&w, way->along));
    }
    return working_end(&w, error);
}

bool show_aim(const Job *job, const Aim *aim, RecordWriter *writer, Error *error) {
    Picture *picture = job->picture;
    if (picture == NULL) {
        Working w = start_working(job, writer);
        explain_aim(&w, aim);
        return working_end(&w, error);
    }
    picture->aimed_rows++;
    draw_aim(writer->scratch, &picture->figure, aim, job_has(job, HAS_ROWS) ? writer->ordinal : 0,
             &picture->aimed_points);
    writer->records++;
    return scratch_check(writer->scratch, error);
}

bool show_match(const Job *job, const Nearest *nearest, size_t rank, RecordWriter *writer,
                Error *error) {
    Working w = rank > 1 ? working_start(writer, options_decimals(job->options))
                         : start_working(job, writer);
    if (nearest == NULL) {
        working_remark(&w, "no match", "no feature is within %s",
                       TERM(&w, surd_of(job->options->within)));
        return working_end(&w, error);
    }
    if (rank > 1) {
        working_blank_line(&w);
    }
    working_remark(&w, "match", "rank %zu is feature %u", rank,
                   (unsigned)wall_part_of(&job->wall, nearest->edge.index)->feature + 1);
    explain_nearest(&w, nearest);
    if (nearest_side(w.s, nearest) == SIDE_INSIDE) {
        working_step(&w, "the feature is solid", "d", "0");
    }
    if (option_given(job->options, OPTION_SIGNED)) {
        working_step(&w, "signed distance", "d", "%s",
                     RESULT(&w, nearest_signed_distance(w.s, nearest)));
    }
    return working_end(&w, error);
}

bool show_contact(const Job *job, const Contact *contact, bool has_velocity, RecordWriter *writer,
                  Error *error) {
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

bool show_reflection(const Job *job, ExactVec3 in, ExactVec3 normal, const SurdVec3 *out,
                     RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture == NULL) {
        Working w = start_working(job, writer);
        explain_reflection(&w, in, normal, out, &job->rules.surface, &job->masses);
        return working_end(&w, error);
    }
    const Reflection *reflection =
        &(Reflection){surd_vec_of(in.xy), surd_vec_of(normal.xy), out->xy};
    if (!job_has(job, HAS_ROWS)) {
        draw_reflection_diagram(s, &job->picture->figure, reflection, &job->rules.surface,
                                &job->masses);
        return scratch_check(s, error);
    }
    const double angle =
        angle_from_normal(s, components_of(s, &reflection->out, &reflection->normal)).degrees;
    job->picture->scatter.measure = "degrees off the normal";
    return add_sample(job, (Sample){vec2d_from_surd(s, reflection->out), 0, COLOUR_LOWEST, angle},
                      writer, error);
}
