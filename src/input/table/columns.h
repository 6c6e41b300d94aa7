// The names of a table's columns, the units that those names may state, and the user's selection
// of columns with an option such as --columns. header_match.h matches them to inputs.
#ifndef CAROM_INPUT_TABLE_COLUMNS_H
#define CAROM_INPUT_TABLE_COLUMNS_H

#include "base/error.h"
#include "base/text.h"
#include "input/query/query.h"
#include "input/text/cells.h"

#define NO_COLUMN SIZE_MAX

// Throughout this folder, `spellings` is a space-separated list of words that match in any case.
#define LONGITUDE_NAMES "lon lng long longitude"
#define LATITUDE_NAMES "lat latitude"
#define GEOMETRY_NAMES "geometry geom the_geom wkt"

// A unit of length, or of length per time. Each member identifies a unit, or is zero for none.
// Units are only compared, never converted.
typedef struct {
    int length;
    int time;
} Unit;

// Reads a unit such as "mm", "(m/s)" or "[px]". Returns false if the text is not one.
bool unit_parse(Text text, Unit *unit);

// Returns the symbol, such as "mm", for a Unit's length, which must not be zero.
Text unit_length_symbol(int length);

// Whether the text could be the unit of any column: a length, speed or time, or words in brackets.
bool unit_is_plausible(Text text);

// Returns a name without its padding or any unit at its end: "x" for "x_m" or "x (mm)".
Text name_stem(Text name, Unit *unit);

// If the name ends in the given "N/S" or "E/W", as "Latitude N/S" and "lat (N/S)" do, removes that
// and returns true.
bool name_strip_hemispheres(Text *name, const char *hemispheres);

// The text on either side of one word of a name: "stop_" and "" for the "lon" of "stop_lon".
typedef struct {
    Text prefix, suffix;
} Affixes;

// Finds the first word of a name that is one of the spellings, or returns false. Words end at
// punctuation and before a capital, as in stop_lon, "X coord" and posX.
bool name_find_word(Text name, const char *spellings, Affixes *affixes);

static inline bool name_has_word(Text name, const char *spellings) {
    return name_find_word(name, spellings, &(Affixes){0});
}

// The names of a table's columns. Start from zeros.
typedef struct {
    Buffer bytes;
    size_t *ends; // where each name stops in `bytes`
    size_t count, capacity;
    bool failed; // memory ran out
} Names;

void names_add(Names *names, Text name);
void names_free(Names *names);

// Replaces the names with the cells of a record, or the keys of a JSON object.
void names_read(Names *names, const Dialect *dialect, Text record);

// The same for a header. If spaces are the separator, a unit in brackets belongs to the name before
// it, so that "x [m] y [m]" has two names.
void names_read_header(Names *names, const Dialect *dialect, Text header);

// The index must be below names->count.
static inline Text names_get(const Names *names, size_t index) {
    const size_t start = index > 0 ? names->ends[index - 1] : 0;
    return (Text){buffer_text(&names->bytes).data + start, names->ends[index] - start};
}

// Returns a name without its padding, or empty text if there is no such column.
Text names_get_trimmed(const Names *names, size_t index);

// Returns the first column whose stem is one of the spellings, or NO_COLUMN.
size_t names_find(const Names *names, const char *spellings);

// Whether there are an r, a g and a b, in which case r means red and not radius.
bool names_have_colour(const Names *names);

// Appends "a, b, c" to a message. A long list is cut short.
void names_describe(const Names *names, Error *error);

// Puts "column NAME: " before a message, or the position if the column has no name. Returns false.
bool names_prepend_column(const Names *names, size_t column, Error *error);

// A selector is how the user refers to a column: by its name, or by its position from 1.

// Returns the column, from 0, of a selector that is a position, or NO_COLUMN for a name.
size_t selector_position(Text selector);

// Finds the selected column. A name is matched exactly if possible, then in any case, and then
// without the column's unit, N/S or E/W. Fails if there is no match, or two equally good ones. A
// position is not checked against the number of names.
bool selector_find(Text selector, const Names *names, size_t *column, Error *error);

typedef enum { MARK_DETECT, MARK_POINT, MARK_COMMA } DecimalMark;

// What a command needs from the rows of a table, and which columns the user has selected for it.
typedef struct {
    InputList inputs;
    Text selectors[SLOT_COUNT]; // empty for a slot whose column is not selected
    bool has_selection;
    bool selects_geometry;  // P's slots share one selector, whose column holds a point
    bool keeps_geometry;    // a row's geometry, of any type, is kept as text and not read as P
    bool rows_are_features; // they are GeoJSON features, so the last column is the geometry
    bool infers_no_pair;    // the first row did without a pair such as stop_lon and stop_lat
    bool is_pair;           // A and B are two points, named as P could be, and not a line
    bool may_be_points;     // rows that name P and none of the inputs supply P instead
    bool on_earth;
    const char *option; // the name of the option that selects columns, for messages
    DecimalMark mark;
    const char *also_read[2]; // the selectors of --label and --group, or NULL
    bool is_wall;             // the rows make a wall
    bool echoes_rows;         // they will be written out again
} ColumnRequest;

// Returns the request that stands in for one that `may_be_points`.
ColumnRequest column_request_for_points(const ColumnRequest *request);

// Reads a selection such as "east,north", "2,3" or "r=size,vx=5". A single column for P, as in
// "geom" or "p=geom", is a geometry. The selectors point into `list`.
bool column_request_parse(ColumnRequest *request, Text list, Error *error);

// Whether every selector is a position and every required slot has one, so that no header is
// needed.
bool column_request_is_positional(const ColumnRequest *request);

#endif
