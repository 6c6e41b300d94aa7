// A scatter plot of any number of results, each a dot that may have a circle or a link.
#ifndef CAROM_RENDER_DRAW_SCATTER_H
#define CAROM_RENDER_DRAW_SCATTER_H

#include "core/earth/geo_wall.h"
#include "render/figure/figure.h"

// What a sample shows besides its dot.
typedef enum {
    LINK_NONE,
    LINK_NEAREST,     // a line to the nearest point E, for a lone query that has its own caption
    LINK_MATCH,       // a line to the nearest point of a feature
    LINK_NO_MATCH,    // nothing, for a query that matched no feature
    LINK_PAIR,        // an arrow to a second point
    LINK_TRACK_START, // nothing, for the first point of a track
    LINK_TRACK,       // a step along the latest track
} LinkKind;

// One result in a scatter plot: a dot, within a circle if it has a radius.
typedef struct {
    Vec2d at;
    double radius; // in metres on a map
    Colour colour; // COLOUR_LOWEST asks for a colour that depends on the value
    double value;  // or NaN if it has none
    LinkKind link;
    Vec2d to;       // the other end of the link
    uint64_t track; // from 1; neighbouring samples with the same number are joined up
    Text name;      // shown in place of the length, if it is not empty
} Sample;

// It keeps a bounded number of samples. Initialise it with zeros.
typedef struct {
    Sample *samples;
    size_t count, capacity;
    uint64_t offered;                 // samples, including those that were not kept
    uint64_t matches, misses, starts; // how many of those have each of these links
    unsigned halvings;                // one sample in 2^halvings is kept
    const char *measure;              // what the values are, if colours depend on them
    bool failed;                      // memory ran out
} Scatter;

// The colour of one of several paths, which differs from its neighbours'.
Colour path_colour(uint64_t index);

// The area that a sample covers. On a map it is a generous estimate.
Bounds sample_bounds(const Sample *sample, const Figure *figure);

void scatter_add(Scatter *scatter, Sample sample);

// Chooses the middle of a map. That is the middle of the scene, if the scene fits in half of the
// world. Otherwise it is 0, or 180 if the samples do fit and come near the antimeridian.
double scatter_central_meridian(const Scatter *scatter, const GeoWall *wall);

// Adds the samples to a figure, with a caption, and a legend if there is a measure.
void scatter_draw(const Scatter *scatter, Figure *figure);
void scatter_free(Scatter *scatter);

#endif
