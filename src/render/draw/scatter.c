#include "render/draw/scatter.h"

#include "base/memory.h"
#include "render/draw/draw.h"
#include "render/draw/map.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_SAMPLES = 100000,
    MAX_LENGTHS = 6, // more links than this have colours in place of lengths
    MAX_MARKED = 12, // more links or tracks than this have small dots, and no arrowheads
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

// The area that a sample covers, which on a map is a generous estimate. A geodesic that spans d
// degrees of longitude bulges by less than d² / 360 degrees, and a degree of latitude is over 100
// km.
static Bounds sample_bounds(const Sample *sample, const Figure *figure) {
    const Vec2d to = sample->link != LINK_NONE ? sample->to : sample->at;
    const Bounds ends = bounds_around(map_wrap(figure, sample->at), map_wrap(figure, to));
    if (!figure->is_map) {
        return bounds_inflate(ends, sample->radius);
    }
    const double span = ends.high.x - ends.low.x;
    const double radius = sample->radius / 1e5 / cos(sample->at.y * RADIANS_PER_DEGREE);
    return bounds_inflate(ends, span * span / 360 + radius);
}

// Decimation: each time the store fills, every other sample is dropped and the stride doubles, so
// those that are kept stay evenly spaced through the input.
void scatter_add(Scatter *scatter, Sample sample, const Figure *figure) {
    if (sample.link == LINK_TRACK_START || sample.link == LINK_TRACK) {
        scatter->tracks += sample.link == LINK_TRACK_START;
        scatter->polyline += sample.link == LINK_TRACK_START;
        scatter->track_length += sample.value;
        sample.polyline = scatter->polyline;
        sample.colour = path_colour(scatter->tracks - 1);
    }
    if (figure->has_window && sample.link != LINK_NEAREST &&
        !bounds_overlap(figure->window, sample_bounds(&sample, figure))) {
        scatter->polyline++;
        return;
    }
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
    if (scale->count == 0) {
        return COLOUR_LOWEST;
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

// Extends the latest item along a sample's link, and returns the point at this fraction of it.
static Vec2d follow_link(Figure *figure, const Sample *sample, double fraction) {
    if (figure->is_map) {
        return map_follow_link(figure, sample->at, sample->to, fraction);
    }
    figure_line_to(figure, sample->at);
    figure_line_to(figure, sample->to);
    return vec2d_lerp(sample->at, sample->to, fraction);
}

static void draw_marker(Figure *figure, ItemKind kind, Colour colour, const Sample *sample) {
    if (figure->is_map) {
        map_draw_circle(figure, colour, sample->at, sample->radius);
    } else {
        figure_add_circle(figure, colour, sample->at, sample->radius);
    }
    figure_add_item(figure, kind, colour, map_wrap(figure, sample->at));
}

// Draws one of a few links, with its length. Matches fan out from one point, so their lengths go
// nearer to the far ends.
static void draw_annotated_link(const Sample *sample, Figure *figure) {
    const bool is_arrow = sample->link == LINK_PAIR && sample->value > 0;
    const bool is_in_km = figure->is_map && sample->value >= 10000;
    char length[48];
    snprintf(length, sizeof length, "%s%s", SHORT_NUMBER(sample->value / (is_in_km ? 1000 : 1)),
             is_in_km ? " km" : map_unit(figure));
    figure_begin_item(figure, is_arrow ? ITEM_ARROW : ITEM_PATH, COLOUR_MEASURE);
    const Vec2d near = follow_link(figure, sample, sample->link == LINK_MATCH ? 0.7 : 0.5);
    // The path's own end is used, since a pole is the whole top or bottom of a map.
    const Vec2d end = figure->out_of_memory ? near : figure->points[figure->point_count - 1];
    if (sample->name.length == 0 && (sample->value != 0 || sample->rank <= 1)) {
        figure_add_label(figure, COLOUR_MEASURE, near, text_of(length));
    }
    if (sample->link == LINK_NEAREST) {
        draw_point(figure, COLOUR_MEASURE, end, "E");
    } else if (!is_arrow) {
        figure_add_item(figure, ITEM_DOT, COLOUR_MEASURE, end);
    }
    draw_marker(figure, ITEM_DOT, sample->colour == COLOUR_HIT ? COLOUR_HIT : COLOUR_BALL, sample);
}

// Gives the point of the sample `first` a single label: its letter, if it has one, and the names of
// the features that hold it, from the samples up to `end`.
static void label_point(Figure *figure, const char *letter, const Sample *first,
                        const Sample *end) {
    Buffer text = {0};
    buffer_add_string(&text, letter);
    const char *separator = text.length > 0 ? " in " : "";
    for (const Sample *match = first; match < end && (match == first || match->rank > 1); match++) {
        if (match->name.length > 0) {
            buffer_add_string(&text, separator);
            buffer_add(&text, match->name);
            separator = ", ";
        }
    }
    if (text.length > 0) {
        figure_add_label(figure, COLOUR_BALL, map_wrap(figure, first->at), buffer_text(&text));
    }
    figure->out_of_memory |= text.failed;
    buffer_free(&text);
}

static void label_points(const Scatter *scatter, Figure *figure, bool is_lone_query) {
    const Sample *first = scatter->samples;
    const Sample *end = first + (scatter->count <= MAX_LENGTHS ? scatter->count : 0);
    if (!is_lone_query) {
        for (const Sample *sample = first; sample < end; sample++) {
            if (sample->rank == 1) {
                label_point(figure, "", sample, end);
            }
        }
    } else if (first->link == LINK_PAIR) {
        label_point(figure, "A", first, end);
        figure_add_label(figure, COLOUR_BALL, map_wrap(figure, first->to), TEXT("B"));
    } else {
        label_point(figure, "P", first, end);
    }
}

static void draw_sample(const Scatter *scatter, const Sample *sample, Colour colour,
                        Figure *figure) {
    if (sample->polyline > 0) {
        const bool is_among_few = scatter->starts <= MAX_MARKED;
        if (sample == scatter->samples || sample->polyline != sample[-1].polyline) {
            if (sample->link == LINK_TRACK_START) {
                draw_marker(figure, is_among_few ? ITEM_DOT : ITEM_SMALL_DOT, COLOUR_BALL, sample);
            }
            figure_begin_item(figure, is_among_few ? ITEM_DIRECTED_PATH : ITEM_PATH, colour);
        }
        follow_link(figure, sample, 0);
        return;
    }
    if (sample->link != LINK_NONE && sample->value > 0) {
        figure_begin_item(figure, ITEM_PATH, colour);
        follow_link(figure, sample, 0);
    }
    const bool is_among_few = sample->link != LINK_NONE && scatter->count <= MAX_MARKED;
    draw_marker(figure, is_among_few ? ITEM_DOT : ITEM_SMALL_DOT, colour, sample);
}

// Frames the samples rather than the wall, if they are small beside it.
static void focus_on_samples(Figure *figure, size_t first_item) {
    Bounds action = figure->items[first_item].bounds;
    for (size_t i = first_item; i < figure->item_count; i++) {
        action = bounds_union(action, figure->items[i].bounds);
    }
    figure_focus(figure, action);
}

static void caption_count(Figure *figure, uint64_t count, const char *one, const char *many) {
    buffer_printf(&figure->caption, "%" PRIu64 " %s", count, count == 1 ? one : many);
}

static void add_caption(const Scatter *scatter, Figure *figure, Range range,
                        const ColourScale *scale) {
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
        buffer_printf(&figure->caption, ": %s ", scatter->measure);
        if (range.low < range.high) {
            buffer_printf(&figure->caption, "from %s to ", SHORT_NUMBER(range.low));
        }
        buffer_printf(&figure->caption, "%s%s", SHORT_NUMBER(range.high), map_unit(figure));
        add_scale_legend(figure, scale);
    }
    buffer_add_char(&figure->caption, '\n');
    if (scatter->tracks > 0) {
        caption_count(figure, scatter->tracks, "track", "tracks");
        buffer_printf(&figure->caption, ", of total length %s%s\n",
                      SHORT_NUMBER(scatter->track_length), map_unit(figure));
    }
}

void scatter_draw(const Scatter *scatter, Figure *figure, bool is_lone_query) {
    const Range range = range_of(scatter);
    const LinkKind kind = scatter->count > 0 ? scatter->samples[0].link : LINK_NONE;
    const bool has_links = kind != LINK_NONE;
    const bool has_few_links = has_links && scatter->count <= MAX_LENGTHS;
    const ColourScale scale = has_few_links ? (ColourScale){0} : choose_scale(range);
    if (has_links) {
        label_points(scatter, figure, is_lone_query);
    }
    const size_t first_item = figure->item_count;
    for (size_t i = 0; i < scatter->count; i++) {
        const Sample *sample = &scatter->samples[i];
        if (has_few_links && sample->polyline == 0 && sample->link != LINK_NO_MATCH) {
            draw_annotated_link(sample, figure);
        } else {
            const bool is_measured = scatter->measure != NULL && !isnan(sample->value);
            draw_sample(scatter, sample,
                        is_measured ? sample_colour(sample, &scale) : sample->colour, figure);
        }
    }
    figure->out_of_memory |= scatter->failed;
    if (has_links && figure->item_count > first_item) {
        focus_on_samples(figure, first_item);
    }
    if (kind != LINK_NEAREST) {
        add_caption(scatter, figure, range, &scale);
    }
}

// Extends two ranges of longitude: x is from -180 to 180, and y is from 0 to 360.
static void include_longitude(Bounds *ranges, double longitude) {
    const Vec2d both = {remainder(longitude, 360), 180 + remainder(longitude - 180, 360)};
    *ranges = bounds_union(*ranges, (Bounds){both, both});
}

double scatter_central_meridian(const Scatter *scatter, const GeoWall *wall) {
    Bounds ranges = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < scatter->count; i++) {
        const Sample *sample = &scatter->samples[i];
        include_longitude(&ranges, sample->at.x);
        include_longitude(&ranges, sample->link != LINK_NONE ? sample->to.x : sample->at.x);
    }
    const bool is_pacific =
        ranges.high.y - ranges.low.y <= 180 && ranges.low.y < 200 && ranges.high.y > 160;
    for (uint32_t i = 0; i < wall->edge_count; i++) {
        include_longitude(&ranges, wall->edges[i].segment.a.lon);
        include_longitude(&ranges, wall->edges[i].segment.b.lon);
    }
    const Vec2d width = vec2d_sub(ranges.high, ranges.low);
    const Vec2d middle = vec2d_lerp(ranges.low, ranges.high, 0.5);
    if (fabs(width.x) <= 180 || fabs(width.y) <= 180) {
        return width.x <= 180 ? middle.x : middle.y;
    }
    return is_pacific ? 180 : 0;
}

void scatter_free(Scatter *scatter) {
    free(scatter->samples);
    *scatter = (Scatter){0};
}
