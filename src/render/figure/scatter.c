#include "render/figure/scatter.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"

enum {
    BANDS = INK_HIGHEST - INK_LOWEST + 1,
    SIGNED_BANDS = INK_LEAST_POSITIVE - INK_MOST_NEGATIVE
};

typedef struct {
    double low, high;
} Range;

static void halve(Scatter *scatter) {
    scatter->count = (scatter->count + 1) / 2;
    for (size_t i = 0; i < scatter->count; i++) {
        scatter->samples[i] = scatter->samples[2 * i];
    }
    scatter->halvings++;
}

void scatter_add(Scatter *scatter, Sample sample) {
    if (scatter->offered++ % (UINT64_C(1) << scatter->halvings) != 0) {
        return;
    }
    if (scatter->count == MOST_SAMPLES) { // which is even, so this sample is one to keep
        halve(scatter);
    }
    scatter->failed |= !ARRAY_PUSH(scatter->samples, scatter->count, scatter->capacity, sample);
}

static Range range_of(const Scatter *scatter) {
    Range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < scatter->count; i++) {
        range.low = fmin(range.low, scatter->samples[i].value);
        range.high = fmax(range.high, scatter->samples[i].value);
    }
    return range;
}

// Bands of one round width. With any value below zero, zero is a break, and the hue changes there.
typedef struct {
    double step;
    double first; // in steps
    int count;
    Ink ink; // of the first
} Scale;

static Scale scale_with(Range range, double step) {
    const double first = floor(range.low / step);
    const double end = fmax(ceil(range.high / step), first + 1);
    const bool fits =
        range.low < 0 ? first >= -SIGNED_BANDS && end <= SIGNED_BANDS : end - first <= BANDS;
    return !fits ? (Scale){0}
                 : (Scale){step, first, (int)(end - first),
                           range.low < 0 ? (Ink)(INK_LEAST_POSITIVE + (int)first) : INK_LOWEST};
}

// It has no bands if the values are too near each other to tell apart.
static Scale scale_of(Range range) {
    static const double digits[] = {1, 2, 2.5, 3, 5, 10, 20};
    const double spread =
        (range.low < 0 ? fmax(-range.low, range.high) : range.high - range.low) / BANDS;
    Scale scale = {0};
    for (size_t i = 0; i < COUNT_OF(digits) && scale.count == 0 && isnormal(spread) &&
                       spread > 1e-14 * range.high;
         i++) {
        scale = scale_with(range, digits[i] * pow(10, floor(log10(spread))));
    }
    return scale;
}

static Ink ink_of(const Sample *sample, const Scale *scale) {
    if (sample->ink != INK_LOWEST || scale->count == 0) {
        return sample->ink;
    }
    const double band = floor(sample->value / scale->step) - scale->first;
    return (Ink)((int)scale->ink + (int)fmax(fmin(band, scale->count - 1), 0));
}

static void add_keys(Figure *figure, const Scale *scale) {
    for (int band = 0; band < scale->count; band++) {
        char meaning[80];
        snprintf(meaning, sizeof meaning, "%.15g to %.15g",
                 (scale->first + band) * scale->step + 0.0,
                 (scale->first + band + 1) * scale->step + 0.0);
        figure_key(figure, (Ink)((int)scale->ink + band), meaning);
    }
}

void scatter_draw(const Scatter *scatter, Figure *figure) {
    const Range range = range_of(scatter);
    const Scale scale = scale_of(range);
    for (const Sample *sample = scatter->samples;
         sample != NULL && sample < scatter->samples + scatter->count; sample++) {
        figure_circle(figure, ink_of(sample, &scale), sample->at, sample->radius);
        figure_mark(figure, ITEM_SPECK, ink_of(sample, &scale), sample->at);
    }
    figure->out_of_memory |= scatter->failed;
    buffer_printf(&figure->caption, "%" PRIu64 " row%s%s", scatter->offered,
                  scatter->offered == 1 ? "" : "s", figure->has_window ? " in view" : "");
    if (scatter->halvings > 0) {
        buffer_printf(&figure->caption, ", thinned to one in %" PRIu64,
                      UINT64_C(1) << scatter->halvings);
    }
    if (scatter->measure != NULL && range.low <= range.high) {
        buffer_printf(&figure->caption, ": %s from %s to %s", scatter->measure, BRIEF(range.low),
                      BRIEF(range.high));
        add_keys(figure, &scale);
    }
    buffer_add_char(&figure->caption, '\n');
}

void scatter_free(Scatter *scatter) {
    free(scatter->samples);
    *scatter = (Scatter){0};
}
