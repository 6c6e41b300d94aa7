// Shows results in place of their records: as the working of --explain, or in a picture.
#ifndef CAROM_COMMANDS_JOB_SHOW_H
#define CAROM_COMMANDS_JOB_SHOW_H

#include "commands/job/picture.h"
#include "core/aim/aim.h"
#include "core/collide/sweep.h"
#include "core/earth/geo_contact.h"
#include "core/space/contact3.h"

// From one point to another, but not on the Earth: a pair, or a step of a track.
typedef struct {
    LinkKind kind;
    ExactVec3 from, to;
    Surd length;
    Surd before, along; // the length of the track up to this step, and up to its end
    Angle bearing;      // only for the working
} Displacement;

// Each of these adds a result to the job's picture, or writes its working if the job has none.
bool show_nearest(const Job *job, const Nearest *nearest, RecordWriter *writer, Error *error);
bool show_aim(const Job *job, const Aim *aim, RecordWriter *writer, Error *error);
bool show_displacement(const Job *job, const Displacement *step, RecordWriter *writer,
                       Error *error);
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

// These add to the job's picture, which it must have. A link is a match of a join, a pair, or a
// step of a track. With --earth it is in degrees and metres.
bool show_link(const Job *job, Sample link, RecordWriter *writer, Error *error);
bool show_geo_nearest(const Job *job, const GeoNearest *nearest, Side side, RecordWriter *writer,
                      Error *error);
bool show_geo_contact(const Job *job, const GeoContact *contact, double radius, ContactState state,
                      RecordWriter *writer, Error *error);

#endif
