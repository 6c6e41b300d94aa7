// GeoJSON: any geometry, feature or collection, alone, in a sequence or in an array.
#ifndef CAROM_INPUT_WALL_GEOJSON_H
#define CAROM_INPUT_WALL_GEOJSON_H

#include "core/build/wall_builder.h"

// Whether a text that starts like this is GeoJSON rather than JSON rows. Where rows are expected,
// it takes both a GeoJSON type and a member for its geometry to say so.
bool geojson_starts(Text start, bool expects_rows);

// `label` is the property that names each part, or NULL. On failure, *place is where in the text,
// or NULL if it is nowhere in particular.
bool geojson_read(Scratch *s, Wall *wall, Text text, const char *label, const char **place,
                  Error *error);

#endif
