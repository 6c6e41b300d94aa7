// A header whose only name for P is that of a geometry. A title may have such a word in it too, so
// the line counts as a header only once a row below it has a geometry in that column.
#ifndef CAROM_INPUT_TABLE_GEOMETRY_HEADER_H
#define CAROM_INPUT_TABLE_GEOMETRY_HEADER_H

#include "input/table/detector.h"

// Remembers the line, which is about to be held, if it could be such a header.
void geometry_header_offer(Detector *d, Text line);

// Adopts the header if this line is a row of it. With no line, if it ends the input.
bool geometry_header_adopt(Detector *d, const Text *line);

#endif
