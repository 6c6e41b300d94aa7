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
    double value; // the length of a link, or else what the plot measures; NaN if it has none
    LinkKind link;
    Vec2d to;          // the other end of the link
    double radius;     // in metres on a map
    Colour colour;     // unless the plot has a measure and the sample has a value
    size_t rank;       // of a match among those of its point, from 1
    Text name;         // of a feature that holds the point, which has no link to show it
    uint64_t polyline; // set by scatter_add; neighbours with the same number, from 1, are joined up
} Sample;

// It keeps a bounded number of samples. Initialise it with zeros.
typedef struct {
    Sample *samples;
    size_t count, capacity;
    uint64_t offered;                 // samples in view, including those that were not kept
    uint64_t matches, misses, starts; // how many of those have each of these links
    uint64_t tracks;                  // in view or not
    double track_length;              // of all of them
    uint64_t polyline;   // a new one starts with each track, and where it leaves the view
    unsigned halvings;   // one sample in 2^halvings is kept
    const char *measure; // what the values are, if colours depend on them
    bool failed;         // memory ran out
} Scatter;

// A sample that lies wholly outside the figure's window is left out.
void scatter_add(Scatter *scatter, Sample sample, const Figure *figure);

// Chooses the middle of a map. That is the middle of the scene, if the scene fits in half of the
// world. Otherwise it is 0, or 180 if the samples do fit and come near the antimeridian.
double scatter_central_meridian(const Scatter *scatter, const GeoWall *wall);

// Adds the samples to a figure, with a caption, and a legend if there is a measure. The points of
// a lone query are named P, or A and B.
void scatter_draw(const Scatter *scatter, Figure *figure, bool is_lone_query);
void scatter_free(Scatter *scatter);

#endif
