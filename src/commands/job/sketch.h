// The one picture that all the answers of a job add up to.
#ifndef CAROM_COMMANDS_JOB_SKETCH_H
#define CAROM_COMMANDS_JOB_SKETCH_H

#include "commands/job/command.h"
#include "render/draw/trajectory_log.h"
#include "render/figure/scatter.h"

struct Sketch {
    Figure figure;
    Scatter scatter; // a sample for each row
    TrajectoryLog paths;
    uint64_t own_lines; // how many rows have come with their own A and B
};

bool sketch_check_view(Scratch *s, const Options *options, Error *error);

// Draws what the command line fixed: the wall, the line or the box.
void sketch_begin(Scratch *s, Sketch *sketch, const Job *job);

// Draws a row's own line, if it has one and there are not too many.
void sketch_add_shape(Scratch *s, Sketch *sketch, const Job *job, const Shape *shape);

// Writes the picture to standard output, after playing it if that was asked for.
bool sketch_publish(Sketch *sketch, const Job *job, Error *error);

void sketch_free(Sketch *sketch);

#endif
