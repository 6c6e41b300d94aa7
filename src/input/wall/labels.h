// The columns or properties that --label picks. Its value is a list, A,B,C, unless the wall has a
// column or a property whose name is the whole of it, commas and all.
#ifndef CAROM_INPUT_WALL_LABELS_H
#define CAROM_INPUT_WALL_LABELS_H

#include "base/error.h"
#include "base/text.h"

enum { MAX_LABELS = 32 };

// All zeros means that there are none.
typedef struct {
    const char *selectors[MAX_LABELS];
    size_t count;
    const char *value;         // as it was typed
    bool may_be_one_name;      // it has commas, and the wall has yet to show what they mean
    bool is_found[MAX_LABELS]; // among the properties of some GeoJSON feature
    Buffer pieces;             // holds the selectors of a list
} Labels;

// Splits the value of --label, which must outlive the labels. They must be freed even on failure.
bool labels_parse(Labels *labels, const char *value, Error *error);
void labels_free(Labels *labels);

// Settles whether the value is one name. The first row or feature that can tell does so.
void labels_settle(Labels *labels, bool is_one_name);

#endif
