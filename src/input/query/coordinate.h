// Reads a longitude or a latitude as people write it: with a hemisphere letter before or after it,
// as in 49.07N or W122.32, or in degrees, minutes and seconds, as in 51°28′12″N.
//
// A plain number is not a coordinate in this sense, and no coordinate has an exponent. So 1E5 is
// only ever a number, and 1E is only ever one degree east.
#ifndef CAROM_INPUT_QUERY_COORDINATE_H
#define CAROM_INPUT_QUERY_COORDINATE_H

#include "base/error.h"
#include "input/query/query.h"

// For the end of a message about a coordinate where only a number can be read.
#define COORDINATE_NEEDS_EARTH "; if it is a longitude or a latitude, add --earth"

typedef enum { GEO_AXIS_UNKNOWN, GEO_AXIS_LONGITUDE, GEO_AXIS_LATITUDE } GeoAxis;

typedef struct {
    Exact degrees; // negative to the south and west
    GeoAxis axis;  // as its letter says, if it has one
} Coordinate;

static inline const char *geo_axis_name(GeoAxis axis) {
    return axis == GEO_AXIS_LATITUDE ? "latitude" : "longitude";
}

// The slot must be that of a position.
static inline GeoAxis geo_axis_of_slot(Slot slot) {
    return slot_axis(slot) == AXIS_X ? GEO_AXIS_LONGITUDE : GEO_AXIS_LATITUDE;
}

// Returns the length of the coordinate that the text starts with, or zero if there is none. It may
// have blanks in it, and a mistake such as 75 minutes. Its decimal mark is a point.
size_t coordinate_length(Text text);

// Whether the whole text is one coordinate, with either decimal mark.
bool coordinate_matches(Text text);

// Reads the whole text as one coordinate, exactly. A point is always a decimal mark, and
// `allow_comma` makes a comma one too. The error for any other text lists the forms.
bool coordinate_read(Scratch *s, Text text, bool allow_comma, Coordinate *coordinate, Error *error);

// Reads a hemisphere that is written alone, as a letter or a word. Returns false unless it is one
// of the two on that axis.
bool hemisphere_read(Text text, GeoAxis axis, bool *is_negative);

// Swaps the two values if their axes say that the latitude came first. Fails if both are on one
// axis.
bool coordinates_order(Exact values[2], GeoAxis first, GeoAxis second, Error *error);

#endif
