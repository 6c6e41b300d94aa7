// Loads the wall that a command line describes. Its sources are points, circles, lines and
// texts, and a text is WKT, GeoJSON or rows, whichever its first bytes show it to be.
#ifndef CAROM_INPUT_WALL_WALL_FILE_H
#define CAROM_INPUT_WALL_WALL_FILE_H

#include "input/wall/wall_rows.h"

typedef struct {
    ExactVec centre;      // of a circle, or the point
    Exact z;              // of that, in three dimensions
    Exact radius;         // of a circle or a sphere; not negative
    const char *argument; // of a text: a file name, "-", or the geometry itself
    enum { WALL_FROM_TEXT, WALL_FROM_POINT, WALL_FROM_CIRCLE, WALL_FROM_LINE } kind;
    ExactVec a, b; // of a line, ray or segment
    Extent extent;
    Text equation; // as it was typed, or empty if the line was given by its points
} WallSource;

// The sources in the order that they were given. Start from all zeros.
typedef struct {
    WallSource *sources;
    size_t count, capacity;
} WallList;

bool wall_list_add(WallList *list, WallSource source, Error *error);
void wall_list_free(WallList *list);

// Adds at least one part to the wall for each source, in order, but does not finish the wall. Each
// option in the request applies to the sources that have a use for it, and is an error if none has.
// *length_unit gets the first unit that any rows state, or 0.
bool wall_list_load(Scratch *s, Wall *wall, const WallList *list, const WallRequest *request,
                    int *length_unit, Error *error);

// Fails if an input that should be rows of queries is WKT. Consumes none of it.
bool wall_refuse_as_rows(Reader *reader, Error *error);

#endif
