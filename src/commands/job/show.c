#include "commands/job/show.h"

#include "output/working/explain.h"
#include "render/draw/draw.h"
#include "render/draw/map.h"

#include <inttypes.h>

static const Colour state_colours[] = {[CONTACT_CLEAR] = COLOUR_BALL,
                                       [CONTACT_TOUCH] = COLOUR_MEASURE,
                                       [CONTACT_OVERLAP] = COLOUR_HIT};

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

bool show_link(const Job *job, Sample link, RecordWriter *writer, Error *error) {
    assert(job->picture != NULL && link.link != LINK_NONE);
    if (link.link == LINK_NO_MATCH) {
        link.colour = COLOUR_HIT;
        link.value = NAN;
    } else if (link.link == LINK_MATCH || link.link == LINK_PAIR) {
        job->picture->scatter.measure = "distance";
    }
    return picture_add_sample(job, link, writer, error);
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
        sample.value = round_to_micrometre(nearest->foot.distance);
        buffer_printf(&picture->figure.caption, " m, to E = (%.8g, %.8g)\n",
                      round(sample.to.x * 1e5) / 1e5 + 0.0, round(sample.to.y * 1e5) / 1e5 + 0.0);
    } else if (!job_has(job, HAS_WALL) && !query_has(&job->options->query, INPUT_ENDS) &&
               picture->row_lines++ < MAX_ROW_LINES) {
        picture->geo_row_lines[picture->row_lines - 1] = nearest->edge->segment;
    }
    return picture_add_sample(job, sample, writer, error);
}

bool show_geo_nearest(const Job *job, const GeoNearest *nearest, Side side, RecordWriter *writer,
                      Error *error) {
    const bool is_signed = option_given(job->options, OPTION_SIGNED);
    const int sign = is_signed && side_is_negative(side) ? -1 : 1;
    const double value = round_to_micrometre(sign * nearest->foot.distance);
    const char *measure = job->picture->scatter.measure =
        is_signed ? "signed distance" : "distance";
    if (!job_has(job, HAS_ROWS)) {
        buffer_printf(&job->picture->figure.caption, "%s %s", measure, SHORT_NUMBER(value));
    }
    return add_geo_sample(job, nearest, (Sample){.value = value}, writer, error);
}

bool show_geo_contact(const Job *job, const GeoContact *contact, double radius, ContactState state,
                      RecordWriter *writer, Error *error) {
    if (!job_has(job, HAS_ROWS)) {
        const double gap = round_to_micrometre(contact->signed_distance) - radius;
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
    picture_add_line(s, job, nearest->shape);
    const Sample link = {vec2d_from_exact(s, nearest->p),
                         2 * surd_to_double(s, nearest_distance(s, nearest)), LINK_PAIR,
                         image_position(s, nearest)};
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
    picture_add_line(s, job, nearest->shape);
    return picture_add_sample(
        job, (Sample){vec2d_from_exact(s, nearest->p), surd_to_double(s, value)}, writer, error);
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

bool show_displacement(const Job *job, const Displacement *step, RecordWriter *writer,
                       Error *error) {
    Scratch *s = writer->scratch;
    if (job->picture != NULL) {
        const Sample link = {vec2d_from_exact(s, step->from.xy), surd_to_double(s, step->length),
                             step->kind, vec2d_from_exact(s, step->to.xy)};
        return show_link(job, link, writer, error);
    }
    Working w = start_working(job, writer);
    const SurdVec3 from = VEC3(step->from);
    if (step->kind == LINK_TRACK_START) {
        working_step(&w, "start of a track", "A", "%s", RESULT_VECTOR(&w, from));
    } else {
        explain_displacement(&w, from, VEC3(step->to), step->bearing);
    }
    if (step->kind == LINK_TRACK) {
        working_step(&w, "along the track", "s", "%s + %s = %s", TERM(&w, step->before),
                     TERM(&w, step->length), RESULT(&w, step->along));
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
    explain_match(&w, &job->wall, nearest, rank);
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
                           .radius = exact_to_double(s, contact->circle->radius),
                           .colour = state_colours[contact->state]};
    picture_add_line(s, job, contact->nearest.shape);
    return picture_add_sample(job, sample, writer, error);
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
                           .radius = exact_to_double(s, sweep->circle->radius),
                           .colour = sweep->hit ? COLOUR_HIT : COLOUR_BALL};
    picture_add_line(s, job, sweep->shape);
    return picture_add_sample(job, sample, writer, error);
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
    return picture_add_sample(
        job, (Sample){vec2d_from_surd(s, reflection->out), angle, .colour = COLOUR_LOWEST}, writer,
        error);
}
