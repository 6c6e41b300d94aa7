#include "render/figure/scatter.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"

enum { BANDS = INK_HIGHEST - INK_LOWEST + 1 };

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

static Ink ink_of(const Sample *sample, Range range) {
    const double share = (sample->value - range.low) / (range.high - range.low);
    if (sample->ink != INK_LOWEST || !(share > 0)) {
        return sample->ink;
    }
    return (Ink)(INK_LOWEST + (int)fmin(share * BANDS, BANDS - 1));
}

static void add_keys(Figure *figure, Range range) {
    const double width = (range.high - range.low) / BANDS;
    for (int band = 0; band < (width > 0 ? BANDS : 1); band++) {
        char meaning[2 * sizeof(Brief)];
        snprintf(meaning, sizeof meaning, "%s%s", width > 0 ? "from " : "",
                 BRIEF(range.low + band * width));
        figure_key(figure, (Ink)(INK_LOWEST + band), meaning);
    }
}

void scatter_draw(const Scatter *scatter, Figure *figure) {
    const Range range = range_of(scatter);
    for (const Sample *sample = scatter->samples;
         sample != NULL && sample < scatter->samples + scatter->count; sample++) {
        figure_circle(figure, ink_of(sample, range), sample->at, sample->radius);
        figure_mark(figure, ITEM_SPECK, ink_of(sample, range), sample->at);
    }
    figure->out_of_memory |= scatter->failed;
    buffer_printf(&figure->caption, "%" PRIu64 " row%s", scatter->offered,
                  scatter->offered == 1 ? "" : "s");
    if (scatter->halvings > 0) {
        buffer_printf(&figure->caption, ", thinned to one in %" PRIu64,
                      UINT64_C(1) << scatter->halvings);
    }
    if (scatter->measure != NULL && range.low <= range.high) {
        buffer_printf(&figure->caption, ": %s from %s to %s", scatter->measure, BRIEF(range.low),
                      BRIEF(range.high));
        add_keys(figure, range);
    }
    buffer_add_char(&figure->caption, '\n');
}

void scatter_free(Scatter *scatter) {
    free(scatter->samples);
    *scatter = (Scatter){0};
}
