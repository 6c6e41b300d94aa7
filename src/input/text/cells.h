// Walks the cells of one record: delimited text, a JSON array or a JSON object.
#ifndef CAROM_INPUT_TEXT_CELLS_H
#define CAROM_INPUT_TEXT_CELLS_H

#include "base/dialect.h"
#include "base/json.h"

typedef enum { CELL_BARE, CELL_QUOTED, CELL_NESTED } CellKind;

typedef struct {
    CellKind kind;
    Text text; // without padding or outer quotes, but with any escapes still in it
    Text key;  // in a JSON object
} Cell;

typedef enum { RECORD_DELIMITED, RECORD_ARRAY, RECORD_OBJECT } RecordShape;

typedef struct {
    RecordShape shape;
    char separator;
    bool done;
    bool ends_in_quotes;
    const char *bad_quote; // where the first one opens, in malformed delimited text
    JsonValue geometry;    // of a feature, until it has been the last cell
    Json json;             // holds the position, and the problem if there is one, for every shape
} Cells;

static inline RecordShape record_shape(const Dialect *dialect, Text record) {
    return !dialect->is_json                                ? RECORD_DELIMITED
           : record.data[0] == '{' || dialect->has_features ? RECORD_OBJECT
                                                            : RECORD_ARRAY;
}

Cells cells_of(const Dialect *dialect, Text record);

// False when no more can be read. Then cells->json.problem is set if the record is malformed.
bool cells_next(Cells *cells, Cell *cell);

// The cell in one column, from 0. False if the record is too short.
bool cells_find(const Dialect *dialect, Text record, size_t column, Cell *cell);

// The number of cells, less any empty ones at the end of delimited text.
size_t cells_width(const Dialect *dialect, Text record);

// The text that a cell or a key stands for. It is put in `spare` only if it holds escapes.
Text cell_unescape(const Dialect *dialect, Text text, Buffer *spare);

static inline Text cell_content(const Dialect *dialect, const Cell *cell, Buffer *spare) {
    return cell->kind == CELL_QUOTED ? cell_unescape(dialect, cell->text, spare) : cell->text;
}

#endif
