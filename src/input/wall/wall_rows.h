// A wall from rows of points. One bad row refuses it all: a wall with a gap gives wrong answers.
#ifndef CAROM_INPUT_WALL_WALL_ROWS_H
#define CAROM_INPUT_WALL_WALL_ROWS_H

#include "input/wall/wall_file.h"

bool wall_rows_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                    Error *error);

#endif
