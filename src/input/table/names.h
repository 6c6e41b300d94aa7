// The names of a table's columns.
#ifndef CAROM_INPUT_TABLE_NAMES_H
#define CAROM_INPUT_TABLE_NAMES_H

#include "base/error.h"
#include "input/table/unit.h"
#include "input/text/cells.h"

typedef struct {
    Buffer bytes;
    size_t *ends; // where each name stops in `bytes`
    size_t count, capacity;
    bool failed; // out of memory
} Names;

void names_add(Names *names, Text name);
void names_free(Names *names);

// Replaces the names with the cells of a record, or the keys of an object.
void names_read(Names *names, const Dialect *dialect, Text record);

// Likewise, but among spaces a unit in brackets belongs to the name before it, as in "x [m] y [m]".
void names_read_header(Names *names, const Dialect *dialect, Text header);

static inline Text names_get(const Names *names, size_t index) {
    const size_t start = index > 0 ? names->ends[index - 1] : 0;
    return (Text){buffer_text(&names->bytes).data + start, names->ends[index] - start};
}

#define NO_COLUMN SIZE_MAX

// The first name whose stem is one of these space-separated spellings, or NO_COLUMN.
size_t names_find(const Names *names, const char *spellings);

// Whether there are an r, a g and a b, which makes the r red and no radius.
bool names_have_colour(const Names *names);

// Adds "a, b, c" to a message, or as many as are worth reading.
void names_describe(const Names *names, Error *error);

#endif
