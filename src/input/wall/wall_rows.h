// Reads a wall from the rows of a table. Each row is either a vertex, joined to the one before, or
// a whole part. One bad row fails the whole wall, because a wall with a gap gives wrong answers.
#ifndef CAROM_INPUT_WALL_WALL_ROWS_H
#define CAROM_INPUT_WALL_WALL_ROWS_H

#include "core/build/wall_builder.h"
#include "input/geometry/crs.h"
#include "input/table/columns.h"
#include "input/text/reader.h"
#include "input/wall/labels.h"

// What the rows stand for, as --as gives it.
typedef enum {
    FORM_UNSPECIFIED, // there is no --as, so each row must hold a geometry in WKT or GeoJSON
    FORM_PATH,
    FORM_LOOP,
    FORM_POLYGON,
    FORM_POINTS,
    FORM_SEGMENTS,
    FORM_CIRCLES,
    FORM_BOXES,
} WallForm;

// For messages, after "--as".
#define WALL_FORM_NAMES "path, loop, polygon or points, or else segments, circles or boxes"

// What says how to read a wall. Each pointer is NULL if its option was not given.
typedef struct {
    WallForm form;
    const char *columns; // --wall-columns
    const char *group;   // --group: the column whose change starts a new part
    Labels *labels;      // --label: the columns or properties that name each part
    DecimalMark mark;
    bool no_comments;
    bool on_earth;
    FirstCrs *first_crs; // of the run; each text is checked against it, and may set it
} WallRequest;

// Adds the parts that the rows make. *length_unit gets the unit that the table states, as in a
// Unit, or 0.
bool wall_rows_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                    int *length_unit, Error *error);

#endif
