// Shows results in place of their records: as the working of --explain, or in a picture. A job has
// one picture, which is a detailed drawing of a single query or a scatter plot of many rows.
#ifndef CAROM_COMMANDS_JOB_SHOW_H
#define CAROM_COMMANDS_JOB_SHOW_H

#include "commands/job/command.h"
#include "core/aim/aim.h"
#include "core/collide/sweep.h"
#include "core/earth/geo_contact.h"
#include "core/space/contact3.h"
#include "render/draw/scatter.h"
#include "render/draw/trajectory_log.h"

// Rows may bring their own A and B. Only this many of those lines are drawn.
enum { MAX_ROW_LINES = 200 };

// Starts as all zeros.
struct Picture {
    Figure figure;
    Scatter scatter;                   // a sample for each row
    TrajectoryLog paths;               // for bounce-box
    uint64_t aimed_rows, aimed_points; // for aim
    uint64_t row_lines;                // how many rows have come with their own A and B
    uint64_t tracks;                   // so far
    uint64_t stretches;  // of tracks; a new one starts where a track comes back into --view
    double track_length; // of all of them
    GeoSegment geo_row_lines[MAX_ROW_LINES]; // kept until the middle of the map is known
};

// A match of a join, a pair, or a step of a track. With --earth it is in degrees and metres.
typedef struct {
    LinkKind kind;
    Vec2d from, to;
    double distance;
    Text name; // of a feature that holds the point, which has no link to show it
} Link;

// The way from one point to another, but not on the Earth: a pair, or a step of a track.
typedef struct {
    LinkKind kind;
    ExactVec3 from, to;
    Surd length;
    Surd before, along; // the length of the track up to this step, and up to its end
    Angle bearing;      // only for the working
} Way;

// Fails if --view was given, and is too thin or too far out to draw.
bool picture_check_view(Scratch *s, const Options *options, Error *error);

// Draws what the command line fixed: the wall, the line or the box.
void picture_begin(Scratch *s, Picture *picture, const Job *job);

// Finishes the picture and writes it to standard output. With --animate, it is played first.
bool picture_write(Picture *picture, const Job *job, Error *error);

void picture_free(Picture *picture);

// Each of these adds a result to the job's picture, or writes its working if the job has none.
bool show_nearest(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error);
bool show_aim(const Job *job, const Aim *aim, RecordWriter *writer, Error *error);
bool show_way(const Job *job, const Way *way, RecordWriter *writer, Error *error);
bool show_image(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error);
bool show_contact(const Job *job, const Contact *contact, bool has_velocity, RecordWriter *writer,
                  Error *error);
bool show_sweep(const Job *job, const Sweep *sweep, RecordWriter *writer, Error *error);
bool show_reflection(const Job *job, ExactVec3 in, ExactVec3 normal, const SurdVec3 *out,
                     RecordWriter *writer, Error *error);

// In 3D there is only the working. The first goes on to the mirror image for reflect, and the
// second to the sweep if the job has one.
bool show_nearest3(const Job *job, const Nearest3 *nearest, RecordWriter *writer, Error *error);
bool show_contact3(const Job *job, const Contact3 *contact, bool has_velocity, RecordWriter *writer,
                   Error *error);

// Writes the working of a join's match, whose `nearest` is of its feature alone. For a query with
// no match, that is NULL and the rank is 0.
bool show_match(const Job *job, const Nearest *nearest, size_t rank, RecordWriter *writer,
                Error *error);

// Adds a link to the job's picture, which it must have.
bool show_link(const Job *job, Link link, RecordWriter *writer, Error *error);
bool show_geo_nearest(const Job *job, const GeoNearest *nearest, Side side, RecordWriter *writer,
                      Error *error);
bool show_geo_contact(const Job *job, const GeoContact *contact, double radius, ContactState state,
                      RecordWriter *writer, Error *error);

#endif
