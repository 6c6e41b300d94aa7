// The state of the search for a header, and the steps that its stages share.
#ifndef CAROM_INPUT_TABLE_DETECTOR_H
#define CAROM_INPUT_TABLE_DETECTOR_H

#include "input/table/table.h"

typedef struct {
    size_t held; // which of the held lines, from 1; zero if there is none
    Dialect dialect;
    size_t column, width;
} GeometryHeader;

// Lines that are neither a header nor plainly data wait in the reader's `held`: a header that
// follows makes them titles, and data that follows makes them bad rows.
typedef struct {
    Scratch *s;
    Table *table;
    Reader *reader;
    Error *error;
    Batch comment;                  // the latest that could be a header
    Names names;                    // working space
    GeometryHeader geometry_header; // the latest line that could be one
} Detector;

bool detector_blame(const Detector *d, uint64_t line);

Dialect detector_dialect_for(const Detector *d, Text line);

// Whether the line names the inputs, rightly or ambiguously, and with which separator.
bool detector_names_inputs(Detector *d, Text line, Dialect *dialect);

void detector_count_titles(Detector *d, size_t count, uint64_t first_line);

// `names` is the part of the line that holds them. The first `titles` held lines are dropped.
void detector_adopt_header(Detector *d, const Dialect *dialect, Text line, Text names,
                           uint64_t number, size_t titles);

// Takes the first `count` held lines away.
void detector_drop_held(Detector *d, size_t count);

Text comment_body(Text line);

bool detector_is_data(const Detector *d, Text line);

#endif
