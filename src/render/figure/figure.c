#include "render/figure/figure.h"

#include "base/memory.h"
#include "core/number/print.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_LABEL_BYTES = 40 };

static const double max_coordinate = 1e300; // so that margins and differences do not overflow

// The item that is being built, or NULL once memory has run out.
static FigureItem *latest_item(Figure *figure) {
    assert(figure->item_count > 0 || figure->out_of_memory);
    return figure->out_of_memory ? NULL : &figure->items[figure->item_count - 1];
}

static bool is_in_range(Vec2d p) {
    return fabs(p.x) <= max_coordinate && fabs(p.y) <= max_coordinate; // false for NaN
}

void figure_include(Figure *figure, Bounds area) {
    figure->bounds = figure->has_bounds ? bounds_union(figure->bounds, area) : area;
    figure->has_bounds = true;
    figure->out_of_range |= !is_in_range(area.low) || !is_in_range(area.high);
}

static void extend_bounds(Figure *figure, Vec2d p) {
    figure_include(figure, (Bounds){p, p});
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->bounds = bounds_union(item->bounds, (Bounds){p, p});
    }
}

static void store_point(Figure *figure, Vec2d point, double arc_angle) {
    FigureItem *item = latest_item(figure);
    size_t angle_count = figure->point_count;
    if (item == NULL ||
        !ARRAY_PUSH(figure->arc_angles, angle_count, figure->arc_angle_capacity, arc_angle) ||
        !ARRAY_PUSH(figure->points, figure->point_count, figure->point_capacity, point)) {
        figure->out_of_memory = true;
        return;
    }
    item->count++;
}

static void store_text(Figure *figure, Text text) {
    const size_t start = figure->texts.length;
    while (text.length > 0 && figure->texts.length - start < MAX_LABEL_BYTES &&
           !figure->texts.failed) {
        char bytes[ESCAPE_MAX_BYTES];
        const size_t length = escape_next(&text, bytes);
        buffer_add(&figure->texts, (Text){bytes, length});
    }
    buffer_add_string(&figure->texts, text.length > 0 ? "..." : "");
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->text_start = start;
        item->text_length = figure->texts.length - start;
    }
}

static void begin_item(Figure *figure, ItemKind kind, Colour colour) {
    const FigureItem item = {kind, colour, figure->point_count,
                             .bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    figure->out_of_memory |=
        !ARRAY_PUSH(figure->items, figure->item_count, figure->item_capacity, item);
}

void figure_line_to(Figure *figure, Vec2d point) {
    store_point(figure, point, 0);
    extend_bounds(figure, point);
}

// A chord that spans the angle t has length 2 r sin(t / 2), and leaves the tangent at its start by
// t / 2. So the chord to the point is the whole chord, scaled by the ratio of those sines and
// rotated by the difference of those half angles. This needs no centre, which is far away when the
// arc is nearly straight.
Vec2d point_on_arc(Vec2d from, Vec2d to, double angle, double fraction) {
    const Vec2d chord = vec2d_sub(to, from);
    const double scale = angle != 0 ? sin(fraction * angle / 2) / sin(angle / 2) : fraction;
    const double rotation = (fraction - 1) * angle / 2;
    return vec2d_mul_add(vec2d_mul_add(from, chord, scale * cos(rotation)), vec2d_perp(chord),
                         scale * sin(rotation));
}

// The arc is stored as two halves. SVG finds an arc's centre from its ends and its radius, and that
// is ill-conditioned near half a circle.
void figure_arc_to(Figure *figure, Vec2d point, double angle) {
    enum { SAMPLES = 16 };
    const Vec2d from = figure->out_of_memory ? point : figure->points[figure->point_count - 1];
    store_point(figure, point_on_arc(from, point, angle, 0.5), angle / 2);
    store_point(figure, point, angle / 2);
    for (int i = 1; i <= SAMPLES; i++) {
        extend_bounds(figure, point_on_arc(from, point, angle, (double)i / SAMPLES));
    }
}

void figure_add_item(Figure *figure, ItemKind kind, Colour colour, Vec2d at) {
    begin_item(figure, kind, colour);
    figure_line_to(figure, at);
}

void figure_add_segment(Figure *figure, ItemKind kind, Colour colour, Vec2d from, Vec2d to) {
    figure_add_item(figure, kind, colour, from);
    figure_line_to(figure, to);
}

void figure_add_line(Figure *figure, ItemKind kind, Colour colour, Vec2d from,
                     Vec2d unit_direction) {
    assert(kind == ITEM_LINE || kind == ITEM_RAY);
    begin_item(figure, kind, colour);
    store_point(figure, from, 0);
    store_point(figure, unit_direction, 0);
    figure->out_of_range |= !is_in_range(from);
}

void figure_add_circle(Figure *figure, Colour colour, Vec2d centre, double radius) {
    if (radius <= 0) {
        return;
    }
    figure_add_item(figure, ITEM_CIRCLE, colour, centre);
    extend_bounds(figure, vec2d_mul_add(centre, (Vec2d){1, 1}, radius));
    extend_bounds(figure, vec2d_mul_add(centre, (Vec2d){1, 1}, -radius));
    FigureItem *item = latest_item(figure);
    if (item != NULL) {
        item->radius = radius;
    }
}

void figure_add_label(Figure *figure, Colour colour, Vec2d near, Text text) {
    figure_add_item(figure, ITEM_LABEL, colour, near);
    store_text(figure, text);
}

void figure_add_part_label(Figure *figure, size_t item, Text text) {
    assert(item < figure->item_count || figure->out_of_memory);
    begin_item(figure, ITEM_PART_LABEL, COLOUR_WALL);
    store_text(figure, text);
    if (!figure->out_of_memory) {
        latest_item(figure)->named = item;
    }
}

void figure_add_legend(Figure *figure, Colour colour, const char *meaning) {
    begin_item(figure, ITEM_LEGEND, colour);
    store_text(figure, text_of(meaning));
}

double figure_size(const Figure *figure) {
    const Bounds *bounds = figure->has_window ? &figure->window : &figure->bounds;
    return fmax(bounds->high.x - bounds->low.x, bounds->high.y - bounds->low.y);
}

void figure_focus(Figure *figure, Bounds action) {
    const double max_ratio = 8; // of the scene's size to the action's
    const double size = vec2d_max_norm(vec2d_sub(action.high, action.low));
    figure_include(figure, action);
    if (size > 0 && figure_size(figure) > max_ratio * size) {
        figure->bounds = bounds_inflate(action, size / 2);
    }
}

bool figure_check(const Figure *figure, Error *error) {
    if (figure->out_of_memory || figure->texts.failed || figure->caption.failed) {
        return error_no_memory(error);
    }
    if (figure->out_of_range) {
        return error_set(error,
                         "the scene reaches beyond 1e300, too far to draw; rescale the inputs");
    }
    return true;
}

void figure_free(Figure *figure) {
    free(figure->items);
    free(figure->points);
    free(figure->arc_angles);
    buffer_free(&figure->texts);
    buffer_free(&figure->caption);
    *figure = (Figure){0};
}

ShortNumber short_number(double value) {
    ShortNumber text;
    const double order = fabs(value) >= 1000 && fabs(value) < 1e15 ? floor(log10(fabs(value))) : 2;
    snprintf(text.string, sizeof text.string, "%.*e", (int)order + 2, value);
    const double rounded = strtod(text.string, NULL);
    if (isfinite(rounded)) {
        snprintf(text.string, sizeof text.string, "%.31s", PRINTED(rounded));
    }
    return text;
}

// Scatter plots

enum {
    MAX_SAMPLES = 100000,
    MAX_ANNOTATED = 12, // more links than this get no lengths, and more tracks no arrowheads
    BANDS = COLOUR_HIGHEST - COLOUR_LOWEST + 1,
    SIGNED_BANDS = COLOUR_LEAST_POSITIVE - COLOUR_MOST_NEGATIVE // on each side of zero
};

typedef struct {
    double low, high;
} Range;

static void scatter_halve(Scatter *scatter) {
    scatter->count = (scatter->count + 1) / 2;
    for (size_t i = 0; i < scatter->count; i++) {
        scatter->samples[i] = scatter->samples[2 * i];
    }
    scatter->halvings++;
}

// Decimation: each time the store fills, every other sample is dropped and the stride doubles, so
// those that are kept stay evenly spaced through the input.
void scatter_add(Scatter *scatter, Sample sample) {
    scatter->matches += sample.link == LINK_MATCH;
    scatter->misses += sample.link == LINK_NO_MATCH;
    scatter->starts += sample.link == LINK_TRACK_START;
    if (scatter->offered++ % (UINT64_C(1) << scatter->halvings) != 0) {
        return;
    }
    if (scatter->count == MAX_SAMPLES) { // which is even, so this sample is one to keep
        scatter_halve(scatter);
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

// Equal intervals of a round width, each with its colour. If any value is negative, the scale is
// the diverging one, with a break at zero.
typedef struct {
    double step;
    double first; // the low end of the first band, in steps
    int count;
    Colour colour; // of the first band
} ColourScale;

// The scale has no bands if the range needs more than there are colours.
static ColourScale scale_with_step(Range range, double step) {
    const double first = floor(range.low / step);
    const double end = fmax(ceil(range.high / step), first + 1);
    const bool fits =
        range.low < 0 ? first >= -SIGNED_BANDS && end <= SIGNED_BANDS : end - first <= BANDS;
    if (!fits) {
        return (ColourScale){0};
    }
    const Colour colour =
        range.low < 0 ? (Colour)(COLOUR_LEAST_POSITIVE + (int)first) : COLOUR_LOWEST;
    return (ColourScale){step, first, (int)(end - first), colour};
}

// Takes the smallest round step that fits. The scale has no bands if the values are too close
// together to tell apart.
static ColourScale choose_scale(Range range) {
    static const double digits[] = {1, 2, 2.5, 3, 5, 10, 20};
    const double spread =
        (range.low < 0 ? fmax(-range.low, range.high) : range.high - range.low) / BANDS;
    ColourScale scale = {0};
    const bool has_spread = isnormal(spread) && spread > 1e-14 * range.high;
    for (size_t i = 0; has_spread && i < COUNT_OF(digits) && scale.count == 0; i++) {
        scale = scale_with_step(range, digits[i] * pow(10, floor(log10(spread))));
    }
    return scale;
}

static Colour sample_colour(const Sample *sample, const ColourScale *scale) {
    if (sample->colour != COLOUR_LOWEST || scale->count == 0) {
        return sample->colour;
    }
    const double band = floor(sample->value / scale->step) - scale->first;
    return (Colour)((int)scale->colour + (int)fmax(fmin(band, scale->count - 1), 0));
}

static void add_scale_legend(Figure *figure, const ColourScale *scale) {
    for (int band = 0; band < scale->count; band++) {
        char meaning[80]; // adding 0.0 below turns -0 into 0
        snprintf(meaning, sizeof meaning, "%.15g to %.15g",
                 (scale->first + band) * scale->step + 0.0,
                 (scale->first + band + 1) * scale->step + 0.0);
        figure_add_legend(figure, (Colour)((int)scale->colour + band), meaning);
    }
}

Colour path_colour(uint64_t index) {
    static const Colour colours[] = {COLOUR_BALL, COLOUR_AFTER, COLOUR_BEFORE, COLOUR_MEASURE};
    return colours[index % COUNT_OF(colours)];
}

// Draws the track that starts at this sample, and returns the last sample of it.
static const Sample *draw_track(const Scatter *scatter, const Sample *first, Figure *figure) {
    const Sample *end = scatter->samples + scatter->count;
    const bool is_among_few = scatter->starts <= MAX_ANNOTATED;
    const Sample *sample = first;
    figure_add_item(figure, is_among_few ? ITEM_DIRECTED_PATH : ITEM_PATH, first->colour,
                    first->at);
    for (; sample < end && sample->track == first->track; sample++) {
        figure_line_to(figure, sample->to);
    }
    const bool is_marked = is_among_few && first->link == LINK_TRACK_START;
    figure_add_item(figure, is_marked ? ITEM_DOT : ITEM_SMALL_DOT, first->colour, first->at);
    return sample - 1;
}

// Draws one of a few links, with its length. A point inside a feature is at distance 0 from it, so
// its link to the boundary is only a guide.
static void draw_annotated_link(const Sample *sample, Figure *figure) {
    if (sample->link != LINK_NO_MATCH) {
        const Colour colour = sample->value > 0 ? COLOUR_MEASURE : COLOUR_GUIDE;
        const bool is_arrow = sample->link == LINK_PAIR && sample->value > 0;
        figure_add_segment(figure, is_arrow ? ITEM_ARROW : ITEM_PATH, colour, sample->at,
                           sample->to);
        if (!is_arrow) {
            figure_add_item(figure, ITEM_DOT, COLOUR_MEASURE, sample->to);
        }
        figure_add_label(figure, colour, vec2d_lerp(sample->at, sample->to, 0.5),
                         text_of(SHORT_NUMBER(sample->value)));
    }
    figure_add_item(figure, ITEM_DOT, sample->link == LINK_NO_MATCH ? sample->colour : COLOUR_BALL,
                    sample->at);
}

static void caption_count(Figure *figure, uint64_t count, const char *one, const char *many) {
    buffer_printf(&figure->caption, "%" PRIu64 " %s", count, count == 1 ? one : many);
}

void scatter_draw(const Scatter *scatter, Figure *figure) {
    const Range range = range_of(scatter);
    const bool has_few_links = scatter->count > 0 && scatter->count <= MAX_ANNOTATED &&
                               scatter->samples[0].link != LINK_NONE;
    const ColourScale scale = has_few_links ? (ColourScale){0} : choose_scale(range);
    for (size_t i = 0; i < scatter->count; i++) {
        const Sample *sample = &scatter->samples[i];
        const Colour colour = sample_colour(sample, &scale);
        if (sample->track > 0) {
            i += (size_t)(draw_track(scatter, sample, figure) - sample);
        } else if (has_few_links) {
            draw_annotated_link(sample, figure);
        } else {
            if (sample->link != LINK_NONE && sample->value > 0) {
                figure_add_segment(figure, ITEM_PATH, colour, sample->at, sample->to);
            }
            figure_add_circle(figure, colour, sample->at, sample->radius);
            figure_add_item(figure, ITEM_SMALL_DOT, colour, sample->at);
        }
    }
    figure->out_of_memory |= scatter->failed;
    if (scatter->misses > 0) {
        figure_add_legend(figure, COLOUR_HIT, "no match");
    }
    if (scatter->matches + scatter->misses > 0) {
        caption_count(figure, scatter->matches, "match", "matches");
    } else {
        caption_count(figure, scatter->offered, "row", "rows");
    }
    buffer_add_string(&figure->caption, figure->has_window ? " in view" : "");
    if (scatter->halvings > 0) {
        buffer_printf(&figure->caption, ", thinned to one in %" PRIu64,
                      UINT64_C(1) << scatter->halvings);
    }
    if (scatter->measure != NULL && range.low <= range.high) {
        buffer_printf(&figure->caption, ": %s from %s to %s", scatter->measure,
                      SHORT_NUMBER(range.low), SHORT_NUMBER(range.high));
        add_scale_legend(figure, &scale);
    }
    buffer_add_char(&figure->caption, '\n');
}

void scatter_free(Scatter *scatter) {
    free(scatter->samples);
    *scatter = (Scatter){0};
}
