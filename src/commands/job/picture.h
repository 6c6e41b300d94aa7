// A job's one picture, which is a detailed drawing of a single query or a scatter plot of many
// rows.
#ifndef CAROM_COMMANDS_JOB_PICTURE_H
#define CAROM_COMMANDS_JOB_PICTURE_H

#include "commands/job/command.h"
#include "render/draw/scatter.h"
#include "render/draw/trajectory_log.h"

// Rows may bring their own A and B. Only this many of those lines are drawn.
enum { MAX_ROW_LINES = 200 };

// Starts as all zeros.
struct Picture {
    Figure figure;
    Scatter scatter;                         // a sample for each row
    TrajectoryLog paths;                     // for bounce-box
    uint64_t aimed_rows, aimed_points;       // for aim
    uint64_t row_lines;                      // how many rows have come with their own A and B
    GeoSegment geo_row_lines[MAX_ROW_LINES]; // kept until the middle of the map is known
};

// Fails if --view was given, and is too thin or too far out to draw.
bool picture_check_view(Scratch *s, const Options *options, Error *error);

// Draws what the command line fixed: the wall, the line or the box.
void picture_begin(Scratch *s, Picture *picture, const Job *job);

// Finishes the picture and writes it to standard output. With --animate, it is played first.
bool picture_write(Picture *picture, const Job *job, Error *error);

void picture_free(Picture *picture);

// Draws the line of a row, if it has its own.
void picture_add_line(Scratch *s, const Job *job, const Shape *shape);

// Adds a row's sample to the scatter plot, and counts it as a record.
bool picture_add_sample(const Job *job, Sample sample, RecordWriter *writer, Error *error);

#endif
