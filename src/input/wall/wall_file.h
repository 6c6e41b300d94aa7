// Reads a wall from WKT, GeoJSON or rows of points, whichever it turns out to be.
#ifndef CAROM_INPUT_WALL_WALL_FILE_H
#define CAROM_INPUT_WALL_WALL_FILE_H

#include "input/wall/wall_rows.h"

// `argument` is a file name, "-", or WKT itself. Adds parts to the wall, but does not finish it.
bool wall_load(Scratch *s, Wall *wall, const char *argument, const WallRequest *request,
               Error *error);
bool wall_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request, Error *error);

// Fails if what should be rows is WKT. Takes none of the input.
bool wall_refuse_as_rows(Reader *reader, Error *error);

#endif
