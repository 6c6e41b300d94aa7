// Reads GeoJSON into a wall: any geometry, feature or collection, alone, in a sequence or in an
// array.
#ifndef CAROM_INPUT_WALL_GEOJSON_H
#define CAROM_INPUT_WALL_GEOJSON_H

#include "input/geometry/geometry_text.h"
#include "input/wall/labels.h"

// The search for the properties that label each feature's parts. The absence of one is no failure
// here, because another of the walls may have it; the caller decides.
typedef struct {
    Labels *labels; // set by the caller; NULL if none are wanted
    Error absence;  // about the first label that no feature has had so far; or empty
} LabelSearch;

// Whether a text that starts like this is GeoJSON rather than rows in JSON. Either a GeoJSON type
// or a member that holds geometry says so, but where rows are expected it takes both.
bool geojson_starts(Text start, bool expects_rows);

// Adds a part to the wall for each point, line and ring that is not empty.
bool geojson_read(Scratch *s, Wall *wall, Text text, LabelSearch *label, GeometryContext *context,
                  Error *error);

#endif
