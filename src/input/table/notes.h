// Notes on what a table holds that is not used, or is used and perhaps should not be. Each kind is
// said once a run, whichever input brings it first.
#ifndef CAROM_INPUT_TABLE_NOTES_H
#define CAROM_INPUT_TABLE_NOTES_H

#include "input/table/row_parser.h"

// Of a z beside x and y, and of longitude and latitude. `names` are those that were bound.
void notes_on_columns(const Reader *reader, const Wants *wants, const Names *names,
                      const Binding *binding);

// Of a radius, or a width and a height, in the rows of a wall.
void notes_on_sizes(const Reader *reader, const Names *names, const Binding *binding);

// The first comment of the batch that is below the header and would read as a good row, or NULL.
const Record *notes_find_skipped_row(Scratch *s, RowParser *parser, const Batch *batch);

// May be called on any thread, and only the first call says anything.
void notes_on_skipped_row(const Reader *reader, uint64_t line);

// Keeps *total_line the line of the latest row if that is named Total, and otherwise zero.
void notes_track_total(const Table *table, const Batch *batch, uint64_t *total_line);

// For the end of the input. Says nothing for line zero.
void notes_on_total(const Reader *reader, uint64_t total_line);

#endif
