// The small pieces of GeoJSON. On failure, the Json is at the place to blame.
#ifndef CAROM_INPUT_GEOMETRY_GEOJSON_TOKENS_H
#define CAROM_INPUT_GEOMETRY_GEOJSON_TOKENS_H

#include "base/error.h"
#include "base/json.h"
#include "core/number/vec.h"

// Fails if the Json has met a problem.
bool geojson_is_well_formed(const Json *json, Error *error);

// Whether the next value is arrays with nothing in them, such as [] or [[]].
bool geojson_is_empty(Json json);

// Any numbers after x and y are passed over.
bool geojson_read_position(Scratch *s, Json *json, Vec *position, Error *error);

// Whether GeoJSON with this position, and no crs, could be in degrees.
bool geojson_fits_degrees(Scratch *s, Vec position);

#endif
