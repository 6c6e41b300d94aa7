#include "commands/job/show.h"

#include <inttypes.h>

#include "commands/job/sketch.h"
#include "output/working/explain.h"
#include "render/draw/draw.h"

static bool is_alone(const Job *job) {
    return (job->features & HAS_ROWS) == 0;
}

// With rows, it has a heading that says which.
static Working start_working(const Job *job, RecordWriter *writer) {
    const Working w = working_start(writer, options_decimals(job->options));
    if (!is_alone(job)) {
        buffer_printf(&writer->out, "%s--- row %" PRIu64 "\n", writer->ordinal > 1 ? "\n" : "",
                      writer->ordinal);
    }
    return w;
}

static bool add_sample(const Job *job, Sample sample, RecordWriter *writer, Error *error) {
    if (!scratch_check(writer->scratch, error)) {
        return false;
    }
    const Figure *figure = &job->sketch->figure;
    if (!figure->has_window ||
        bounds_overlap(figure->window, bounds_pad((Bounds){sample.at, sample.at}, sample.radius))) {
        scatter_add(&job->sketch->scatter, sample);
    }
    writer->records++;
    return true;
}

bool show_nearest(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    const bool is_signed = option_given(job->options, OPTION_SIGNED);
    if (job->sketch == NULL) {
        Working w = start_working(job, writer);
        explain_nearest(&w, nearest);
        if (is_signed) {
            working_step(&w, "signed distance", "d", "%s",
                         RESULT(&w, nearest_signed_distance(s, nearest)));
        }
        return working_end(&w, error);
    }
    if (is_alone(job)) {
        depict_nearest(s, &job->sketch->figure, nearest, is_signed);
        return scratch_check(s, error);
    }
    const Surd value =
        is_signed ? nearest_signed_distance(s, nearest) : nearest_distance(s, nearest);
    job->sketch->scatter.measure = is_signed ? "signed distance" : "distance";
    sketch_add_shape(s, job->sketch, job, nearest->shape);
    return add_sample(job,
                      (Sample){point_at(s, nearest->p), 0, INK_LOWEST, surd_to_double(s, value)},
                      writer, error);
}

bool show_contact(const Job *job, const Contact *contact, bool has_velocity, RecordWriter *writer,
                  Error *error) {
    static const Ink inks[] = {
        [CONTACT_CLEAR] = INK_BALL, [CONTACT_TOUCH] = INK_MEASURE, [CONTACT_OVERLAP] = INK_HIT};
    Scratch *s = writer->scratch;
    if (job->sketch == NULL) {
        Working w = start_working(job, writer);
        explain_contact(&w, contact, has_velocity, &job->masses);
        return working_end(&w, error);
    }
    if (is_alone(job)) {
        depict_contact(s, &job->sketch->figure, contact, &job->masses);
        return scratch_check(s, error);
    }
    const Sample sample = {point_at(s, contact->circle->centre),
                           exact_to_double(s, contact->circle->radius), inks[contact->state], 0};
    sketch_add_shape(s, job->sketch, job, contact->nearest.shape);
    return add_sample(job, sample, writer, error);
}

bool show_sweep(const Job *job, const Sweep *sweep, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    if (job->sketch == NULL) {
        Working w = start_working(job, writer);
        explain_sweep(&w, sweep, job->options->sweep, &job->masses);
        return working_end(&w, error);
    }
    if (is_alone(job)) {
        depict_sweep(s, &job->sketch->figure, sweep, &job->masses);
        return scratch_check(s, error);
    }
    const Sample sample = {point_of(s, sweep_centre(s, sweep)),
                           exact_to_double(s, sweep->circle->radius),
                           sweep->hit ? INK_HIT : INK_BALL, 0};
    sketch_add_shape(s, job->sketch, job, sweep->shape);
    return add_sample(job, sample, writer, error);
}

bool show_reflection(const Job *job, const Reflection *reflection, RecordWriter *writer,
                     Error *error) {
    Scratch *s = writer->scratch;
    if (job->sketch == NULL) {
        Working w = start_working(job, writer);
        explain_reflection(&w, reflection, &job->rules.surface, &job->masses);
        return working_end(&w, error);
    }
    if (is_alone(job)) {
        depict_reflection(s, &job->sketch->figure, reflection, &job->rules.surface, &job->masses);
        return scratch_check(s, error);
    }
    const double angle = angle_from_normal(s, &reflection->out, &reflection->normal).degrees;
    job->sketch->scatter.measure = "degrees off the normal";
    return add_sample(job, (Sample){point_of(s, reflection->out), 0, INK_LOWEST, angle}, writer,
                      error);
}
