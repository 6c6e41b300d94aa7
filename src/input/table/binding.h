// Which column holds which number.
#ifndef CAROM_INPUT_TABLE_BINDING_H
#define CAROM_INPUT_TABLE_BINDING_H

#include "input/table/columns.h"

typedef struct {
    size_t column;
    Slot slot;
} Link;

typedef struct {
    Link links[SLOT_COUNT]; // from left to right
    size_t count;
    InputSet inputs;
    bool has_geometry; // x and y are linked to one column, which holds a point
    int length_unit;   // that the columns state, as in a Unit
} Binding;

typedef enum {
    BIND_OK,
    BIND_NOTHING,  // none of the names is of any use
    BIND_PARTIAL,  // some that are needed are absent
    BIND_CONFLICT, // there are two candidates, the units differ, or r is a colour
} BindStatus;

// Unless the status is BIND_OK, the error lists the columns and shows how to pick them.
BindStatus binding_from_names(const Wants *wants, const Names *names, Binding *binding,
                              Error *error);

// For rows without a header: the picked positions, or else the required inputs in order.
bool binding_from_positions(const Wants *wants, Binding *binding, Error *error);

// The column of the geometry, or NO_COLUMN.
size_t binding_geometry(const Binding *binding);

// Notes the unit of length, and fails if two linked columns differ in their units, or on the Earth
// from degrees and metres. `names` are the header's.
bool binding_take_units(const Wants *wants, Binding *binding, const Unit units[],
                        const Names *names, Error *error);

#endif
