// The walls that a command line gives, and how they become the parts of one.
#ifndef CAROM_INPUT_WALL_WALL_LIST_H
#define CAROM_INPUT_WALL_WALL_LIST_H

#include "input/wall/wall_rows.h"

typedef struct {
    Vec centre;           // or the point
    Exact radius;         // not negative
    const char *argument; // a file name, "-", or WKT itself
    enum { WALL_FROM_TEXT, WALL_FROM_POINT, WALL_FROM_CIRCLE } kind;
} WallSource;

// Start from all zeros.
typedef struct {
    WallSource *sources;
    size_t count, capacity;
} WallList;

bool wall_list_add(WallList *list, WallSource source, Error *error);
void wall_list_free(WallList *list);

// Adds the parts in order, but does not finish the wall. Each piece of the request applies to the
// sources that have a use for it, and is an error if none has. *length_unit gets the
// first that any rows state.
bool wall_list_load(Scratch *s, Wall *wall, const WallList *list, const WallRequest *request,
                    int *length_unit, Error *error);

#endif
