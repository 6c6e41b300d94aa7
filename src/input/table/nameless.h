// The last stage of the search for a header, when no line has named the inputs.
#ifndef CAROM_INPUT_TABLE_NAMELESS_H
#define CAROM_INPUT_TABLE_NAMELESS_H

#include "input/table/detector.h"

// Takes a comment or the line above the data for the header, if either fits. Fails if the input has
// lines, but neither a row nor a header.
bool nameless_settle(Detector *d);

#endif
