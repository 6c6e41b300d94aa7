// A Command describes a subcommand: what it reads, which fields it can report, and how it answers
// a query. A Job is one run of a command, with all that can be worked out before the first row.
// This module also has the steps that several commands share.
#ifndef CAROM_COMMANDS_JOB_COMMAND_H
#define CAROM_COMMANDS_JOB_COMMAND_H

#include "commands/job/options.h"
#include "core/collide/reflect.h"
#include "core/earth/flat_map.h"
#include "core/earth/geo_join.h"
#include "core/earth/geo_wall.h"
#include "core/query/prepared_line.h"
#include "core/simulate/ball.h"
#include "core/space/shape3.h"
#include "stream/stream.h"

#include <limits.h>
#include <stdatomic.h>

typedef enum {
    COMMAND_DISTANCE,
    COMMAND_CONTACT,
    COMMAND_REFLECT,
    COMMAND_BOUNCE_BOX,
    COMMAND_AIM,
    COMMAND_EXPLORE,
    COMMAND_COUNT
} CommandId;

// What a job has. A field applies only if the job has every flag in the field's `needs`.
typedef enum {
    HAS_WALL = 1 << 0,
    HAS_LABEL = 1 << 1,
    HAS_VELOCITY = 1 << 2,
    HAS_SWEEP = 1 << 3,
    HAS_NO_SWEEP = 1 << 4,
    HAS_ROWS = 1 << 5,
    HAS_RECOIL = 1 << 6,
    HAS_JOIN = 1 << 7,
    HAS_POINT = 1 << 8,
    HAS_Z = 1 << 9,
    HAS_NO_Z = 1 << 10,
    HAS_SIDES = 1 << 11,
    HAS_ALONG = 1 << 12, // the wall has a direction to measure along
} JobFlag;

enum { ALWAYS_IN_2D = HAS_NO_Z | HAS_SIDES | HAS_ALONG };

_Static_assert(sizeof(JobFlag) <= sizeof(unsigned), "sets of JobFlag are stored as unsigned");

// One line of a command's table of fields. With --earth the result is a different struct, so the
// field has a second getter; its name, type, needs and meaning are the same.
typedef struct {
    Field plane;
    Value (*get_on_earth)(Scratch *s, void *result); // NULL if it does not apply with --earth
} CommandField;

typedef struct Command Command;
typedef struct Picture Picture;
typedef struct TrackState TrackState;

// Once rows are being answered, the threads share the job and only read it.
typedef struct {
    const Command *command;
    const Options *options;
    unsigned flags;         // JobFlag bits
    bool explains_or_draws; // results become the working of --explain or a picture, not records

    // A field for each label, and then the command's, with the getters for the plane or the Earth.
    Field fields[MAX_LABELS + MAX_FIELDS];
    size_t field_count;

    Labels labels;
    Names label_names; // of their fields, each with a NUL at its end
    // The first row that calls for the note about a label, or NO_ROW. NULL if none can.
    _Atomic uint64_t *misleading_row;

    Wall wall;
    Shape shape;      // the wall or a fixed A and B; unused if rows give A and B
    Shape3 shape3;    // the same in 3D
    Picture *picture; // or NULL; each answer adds to it, so a job with one has a single thread

    // For distance.
    bool has_fast_path;     // rows are measured from endless lines in machine integers
    PreparedLine prepared;  // for that, if the line is fixed
    Value line_bearings[2]; // and the bearings to that line, from its right and from its left
    TrackState *track; // or NULL; each answer moves it on, so a job with one has a single thread

    // For a join.
    JoinLimits limits;
    FeatureIndex features;
    GeoFeatureIndex geo_features; // in place of that, with --earth

    // For contact and reflect.
    ContactRules rules;
    Masses masses;
    ExactVec3 normal; // from --line, --plane or --wall-angle

    // For bounce-box and aim.
    World world;
    FloatWall float_wall; // of an arena
    Moment end;           // from --at or --until
    ExactVec heading;     // from --heading, or zero

    // For --earth.
    GeoWall geo_wall;
    GeoSegment geo_line; // a fixed A and B
    FlatMap flat_map;    // for distance to a wall with planar edges
} Job;

#define NO_ROW UINT64_MAX

_Static_assert(INPUT_COUNT <= sizeof(InputSet) * CHAR_BIT, "an InputSet has a bit for each input");

struct Command {
    CommandId id;
    const char *name;
    const char *summary;
    const char *examples;      // as a terminal shows them; the tests run them
    OptionList common_options; // those that help lists first, or NULL
    InputList inputs;
    InputSet never_operands; // inputs that come only from options or rows
    const CommandField *fields;
    size_t field_count;

    // Returns the fields to print without --fields, separated by commas. Any that do not apply to
    // the job are skipped.
    const char *(*default_fields)(const Job *job);

    // Checks what the command line gave, and fills in the job. The job's wall is loaded but not yet
    // finished, so parts may be added. With --earth, earth_prepare is called in its place. It is
    // NULL if there is no wall or line to prepare.
    bool (*prepare)(Scratch *s, Job *job, Error *error);

    // These answer one query and write its records. They are called on many threads at once. A
    // command that does not take --earth, or a z, has NULL for that.
    bool (*answer)(const Job *job, const Query *query, RecordWriter *writer, Error *error);
    bool (*answer_on_earth)(const Job *job, const Query *query, RecordWriter *writer, Error *error);
    bool (*answer_in_3d)(const Job *job, const Query *query, RecordWriter *writer, Error *error);

    // Optional. Returns a fast path that computes this field alone, with the job as its context, or
    // NULL if there is none.
    MeasureFn (*fast_path_for)(const Job *job, const Field *field);
};

// Returns the command's inputs, less those that options have given or replaced.
InputList command_open_inputs(const Command *command, const Options *options);

// Whether this is `distance A B` with nothing to show that rows are meant. The user then probably
// wants the distance between two points, and messages add TWO_POINTS_ADVICE.
bool command_may_mean_two_points(const Command *command, const Options *options);

#define TWO_POINTS_ADVICE "for the distance between two points, put --to before the first"

static inline bool job_has(const Job *job, JobFlag flag) {
    return (job->flags & flag) != 0;
}

// Sets the job's shape from its wall or a fixed A and B, if it has either. Fails if A and B are one
// point and are meant as a line or a ray.
bool job_prepare_shape(Scratch *s, Job *job, Error *error);

// Returns the job's shape, or else one that is made in *row_shape from the query's A and B. Returns
// NULL if those fail in the same way.
const Shape *job_shape_for(Scratch *s, const Job *job, const Query *query, Shape *row_shape,
                           Error *error);

// The same in 3D.
const Shape3 *job_shape3_for(Scratch *s, const Job *job, const Query *query, Shape3 *row_shape,
                             Error *error);

// Always fails, saying that A and B are both at this point.
bool job_refuse_degenerate_line(Scratch *s, const Job *job, ExactVec3 at, Error *error);

// Sets the job's surface and masses from its options.
void job_prepare_bounce(Job *job);

// Completes the job's world, whose `mode` and `has_box` are set, with the box, gravity and
// restitution. In an arena, the box becomes one more part of the wall.
bool job_prepare_world(Scratch *s, Job *job, Error *error);

// Makes a circle of the query's P, R and V. Fails if the radius is negative.
bool circle_from_query(Scratch *s, const Query *query, Circle *circle, Error *error);

static inline Ball ball_of_query(const Query *query) {
    return (Ball){query->space.p, query->r, query->space.v};
}

// Where on a wall something happened.
typedef struct {
    const Wall *wall;
    uint32_t edge; // or NO_EDGE, which leaves the fields empty
} WallLocation;

// The getters of the fields part, segment and label, for a result that starts with a WallLocation.
Value location_get_part(Scratch *s, void *result);
Value location_get_segment(Scratch *s, void *result);
Value location_get_label(Scratch *s, void *result);
Value location_get_label_at(void *result, size_t index);

#endif
