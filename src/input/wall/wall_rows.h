// A wall from rows. One bad row refuses it all: a wall with a gap gives wrong answers.
#ifndef CAROM_INPUT_WALL_WALL_ROWS_H
#define CAROM_INPUT_WALL_WALL_ROWS_H

#include "input/table/columns.h"
#include "input/text/reader.h"
#include "input/wall/wall_form.h"

// The strings are NULL where they were not given.
typedef struct {
    WallForm form;
    const char *columns;
    const char *group;
    const char *label;
    DecimalMark mark;
    bool no_comments;
    bool on_earth;
} WallRequest;

// *length_unit gets the one that the rows state, as in a Unit.
bool wall_rows_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                    int *length_unit, Error *error);

#endif
