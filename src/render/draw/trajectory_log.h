// The paths of balls over time, from which a figure of any instant can be drawn.
#ifndef CAROM_RENDER_DRAW_TRAJECTORY_LOG_H
#define CAROM_RENDER_DRAW_TRAJECTORY_LOG_H

#include "commands/job/command.h"
#include "render/figure/figure.h"

typedef struct {
    double time;
    Point at;
    bool is_bounce;
} Waypoint;

// One ball's stretch of the waypoints.
typedef struct {
    size_t first, count;
    double radius;
    uint64_t ball; // which row it came from
} Track;

typedef struct {
    Waypoint *waypoints;
    size_t waypoint_count, waypoint_capacity;
    Track *tracks;
    size_t track_count, track_capacity;
    double duration;
    bool is_cut; // there were too many waypoints to keep
    bool failed;
} TrajectoryLog;

// Runs a ball to the time of its last row.
bool trajectory_log_record(TrajectoryLog *paths, const Job *job, const Circle *ball,
                           const RecordWriter *writer, Error *error);

// Draws every ball where it is at this time, and its path so far.
void trajectory_log_draw(const TrajectoryLog *paths, Figure *figure, double time);

// Plays it on the terminal, over a figure of the walls.
bool trajectory_log_play(const TrajectoryLog *paths, Figure *backdrop, Error *error);

void trajectory_log_free(TrajectoryLog *paths);

#endif
