// What the rows of a wall make: points that are joined up, or each a whole part.
#ifndef CAROM_INPUT_WALL_WALL_FORM_H
#define CAROM_INPUT_WALL_WALL_FORM_H

#include "core/build/wall_builder.h"
#include "input/query/query.h"

typedef enum {
    FORM_UNSAID,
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

static inline bool wall_form_joins_rows(WallForm form) {
    return form == FORM_PATH || form == FORM_LOOP || form == FORM_POLYGON;
}

// What each row has to supply.
InputList wall_form_inputs(WallForm form);

// Adds the part that a row stands for, in a form that does not join rows.
bool wall_form_add_part(Scratch *s, Wall *wall, WallForm form, const Query *row, Error *error);

#endif
