// What the rows are to supply, and any columns that the user has picked for it.
#ifndef CAROM_INPUT_TABLE_COLUMNS_H
#define CAROM_INPUT_TABLE_COLUMNS_H

#include "input/query/query.h"
#include "input/table/names.h"

typedef enum { MARK_DETECT, MARK_POINT, MARK_COMMA } DecimalMark;

typedef struct {
    InputList inputs;
    Text picks[SLOT_COUNT]; // a name, or a position from 1; empty where there is no pick
    bool has_picks;
    bool picks_geometry;    // x and y have one pick, which holds a point
    bool keeps_geometry;    // a row is its geometry, of any type, and is not read as a point
    bool rows_are_features; // so the last column is the geometry
    bool on_earth;
    const char *option; // the one that picks columns, for messages
    DecimalMark mark;
    const char *also_read[2]; // the picks of --label and --group, or NULL
    bool is_wall;             // the rows make one
    bool echoes_rows;         // they will be written out again
} Wants;

// Reads "east,north", "2,3" or "r=size,vx=5". One column for P, as in "geom" or "p=geom", is a
// geometry.
bool wants_parse_picks(Wants *wants, Text list, Error *error);

// Whether the picks say where everything is without any header.
bool wants_are_positional(const Wants *wants);

// The position that a pick stands for, from 0, or NO_COLUMN if it is a name.
size_t pick_position(Text pick);

// Finds a pick among the names: as it is spelt, else in any case, else without a unit.
bool pick_find(Text pick, const Names *names, size_t *column, Error *error);

#endif
