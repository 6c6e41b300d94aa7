// Records the paths of balls as timed polylines, from which the picture of any instant can be
// drawn. It serves the pictures of bounce-box, and --animate.
#ifndef CAROM_RENDER_DRAW_TRAJECTORY_LOG_H
#define CAROM_RENDER_DRAW_TRAJECTORY_LOG_H

#include "core/simulate/ball.h"
#include "render/figure/figure.h"

typedef struct {
    double time;
    Vec2d at;
    bool is_bounce;
} Waypoint;

// The path of one ball.
typedef struct {
    size_t first, count; // its range of the log's waypoints
    size_t departure;    // how many more waypoints show the way that it leaves its last event
    double radius;
    uint64_t ball; // the number of the row that it came from
} Track;

// Initialise a log with zeros.
typedef struct {
    Waypoint *waypoints;
    size_t waypoint_count, waypoint_capacity;
    Track *tracks;
    size_t track_count, track_capacity;
    double duration;   // of the longest track
    double wall_size;  // of the box or wall in the picture, which the caller sets
    bool is_truncated; // there were too many waypoints to keep
    bool failed;       // memory ran out; drawing the log passes this on to the figure
} TrajectoryLog;

// A run stops at a moment or after so many events, whichever comes first.
typedef struct {
    const Moment *until; // or NULL
    int64_t events;
} RunLimit;

// Simulates a ball up to the limit, and adds its track. One that ends at an event gets an outgoing
// leg. `number` is that of its row. If the run fails, no track is added.
bool trajectory_log_record(Scratch *s, TrajectoryLog *trajectories, const World *world,
                           const Circle *ball, uint64_t number, RunLimit limit, Error *error);

// Draws every ball where it is at this time, with its path so far, and adds a caption.
void trajectory_log_draw(const TrajectoryLog *trajectories, Figure *figure, double time);

void trajectory_log_free(TrajectoryLog *trajectories);

#endif
