// A GeoJSON feature as a row: its cells are its properties, and then its geometry.
#ifndef CAROM_INPUT_TEXT_FEATURE_H
#define CAROM_INPUT_TEXT_FEATURE_H

#include "base/json.h"

typedef struct {
    Text properties; // as it stands in the record, be it null; with no data if there is no such key
    JsonValue geometry;
} FeatureParts;

// Returns what is wrong if the record is not a feature, and otherwise NULL.
const char *feature_split(Text record, FeatureParts *parts);

// The value of a member of an object, of which the text need only be the start, or the tail from
// a ']' on. Empty if it is not there.
Text feature_member(Text object, Text key);

static inline bool feature_has_type(Text object, Text type) {
    return text_equal(feature_member(object, TEXT("type")), type);
}

// Whether the text starts with a feature that says so, and has a geometry, be it null.
static inline bool feature_starts(Text object) {
    return feature_has_type(object, TEXT("Feature")) &&
           feature_member(object, TEXT("geometry")).length > 0;
}

#endif
