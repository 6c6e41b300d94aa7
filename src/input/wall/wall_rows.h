// A wall from rows of points. One bad row refuses it all: a wall with a gap gives wrong answers.
#ifndef CAROM_INPUT_WALL_WALL_ROWS_H
#define CAROM_INPUT_WALL_WALL_ROWS_H

#include "core/build/wall_builder.h"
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
    bool no_comments;
    int *length_unit; // if not NULL, gets the one that rows of points state
} WallRequest;

bool wall_rows_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                    Error *error);

#endif
