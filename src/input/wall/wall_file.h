// Reads a wall from WKT, GeoJSON or rows of points, whichever it turns out to be.
#ifndef CAROM_INPUT_WALL_WALL_FILE_H
#define CAROM_INPUT_WALL_WALL_FILE_H

#include "core/shape/wall.h"
#include "input/table/columns.h"
#include "input/text/reader.h"

// What rows of points make.
typedef enum { FORM_UNSAID, FORM_PATH, FORM_LOOP, FORM_POLYGON, FORM_POINTS } WallForm;

// The strings are NULL where they were not given.
typedef struct {
    WallForm form;
    const char *columns;
    const char *group;
    const char *label;
    DecimalMark mark;
    int *length_unit; // if not NULL, gets the one that rows of points state
} WallRequest;

// `argument` is a file name, "-", or WKT itself. Adds parts to the wall, but does not finish it.
bool wall_load(Scratch *s, Wall *wall, const char *argument, const WallRequest *request,
               Error *error);
bool wall_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request, Error *error);

#endif
