// Reads a wall from WKT, GeoJSON or rows, whichever it turns out to be.
#ifndef CAROM_INPUT_WALL_WALL_FILE_H
#define CAROM_INPUT_WALL_WALL_FILE_H

#include "input/wall/geojson.h"
#include "input/wall/wall_rows.h"

typedef enum { WALL_ROWS, WALL_WKT, WALL_GEOJSON } WallFormat;

// What a wall turned out to be, and so which of the request it had a use for.
typedef struct {
    WallFormat format;
    Shown name;
    int length_unit;   // that rows state, as in a Unit
    LabelSearch label; // in GeoJSON
} WallReport;

// `argument` is a file name, "-", or WKT itself, which messages call `option`. Adds at least one
// part to the wall, but does not finish it.
bool wall_load(Scratch *s, Wall *wall, const char *argument, const char *option,
               const WallRequest *request, WallReport *report, Error *error);

// Fails if what should be rows is WKT. Takes none of the input.
bool wall_refuse_as_rows(Reader *reader, Error *error);

#endif
