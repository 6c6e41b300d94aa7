// Notes on columns that are not used, or not as their names suggest.
#ifndef CAROM_INPUT_TABLE_COLUMN_NOTES_H
#define CAROM_INPUT_TABLE_COLUMN_NOTES_H

#include "input/table/table.h"

// Of a z beside x and y, of longitude and latitude, and of sizes in the rows of a wall. `names` are
// those that were bound.
void notes_on_columns(const Reader *reader, const Wants *wants, const Names *names,
                      const Binding *binding);

#endif
