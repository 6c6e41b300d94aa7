// Matches the names in a CSV header, or the keys of a JSON object, to a command's inputs. The
// result is a Binding, which says which column holds which number.
#ifndef CAROM_INPUT_TABLE_HEADER_MATCH_H
#define CAROM_INPUT_TABLE_HEADER_MATCH_H

#include "input/query/coordinate.h"
#include "input/table/columns.h"

// A column, counted from 0, and the slot of the Query that it is read into.
typedef struct {
    size_t column;
    Slot slot;
} ColumnLink;

// A column such as N/S, which gives the sign of a coordinate.
typedef struct {
    size_t column;
    GeoAxis axis; // unknown if there is no such column
} HemisphereLink;

typedef struct {
    ColumnLink links[SLOT_COUNT]; // sorted by column, so that a row is read in one pass
    size_t count;
    InputSet inputs;
    bool has_geometry; // P's slots are linked to one column, which holds a point
    int length_unit;   // the one that the columns state, as in a Unit
    bool is_inferred;  // P, or each of A and B, is in columns such as stop_lon and stop_lat
    bool has_hemispheres;
    HemisphereLink hemispheres[SLOT_Y + 1]; // by slot
} Binding;

typedef enum {
    BIND_OK,
    BIND_NOTHING,  // none of the names is of any use
    BIND_PARTIAL,  // some that are needed are absent
    BIND_CONFLICT, // there are two candidates, the units differ, or r is a colour
} BindStatus;

// Binds each input to the columns that the user selected for it, or else to those with one of its
// usual names. Unless the status is BIND_OK, the error says what is wrong and how to mend it, and
// the binding holds the inputs that did match.
BindStatus header_match(const ColumnRequest *request, const Names *names, Binding *binding,
                        Error *error);

// Binds rows that have no header: to the selected positions, or else to the required inputs in
// order. Fails if the selection leaves a needed column without a position.
bool binding_from_positions(const ColumnRequest *request, Binding *binding, Error *error);

// Returns the column of the geometry, or NO_COLUMN.
size_t binding_geometry(const Binding *binding);

// Returns the same binding, but with P read from the geometry in a column.
Binding binding_with_geometry(const Binding *binding, size_t column);

// Records the unit of length, given the unit of each link. Fails if two of them differ. On the
// Earth it records nothing, and fails unless they are degrees, or metres for a radius.
bool binding_set_units(Binding *binding, const ColumnRequest *request, const Unit units[],
                       const Names *names, Error *error);

#endif
