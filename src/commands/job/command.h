// A subcommand: what it reads, what it can report, and how it answers.
#ifndef CAROM_COMMANDS_JOB_COMMAND_H
#define CAROM_COMMANDS_JOB_COMMAND_H

#include "commands/job/options.h"
#include "core/collide/recoil.h"
#include "core/earth/chart.h"
#include "core/query/prepared_line.h"
#include "core/simulate/ball.h"
#include "stream/stream.h"

typedef enum {
    COMMAND_DISTANCE,
    COMMAND_CONTACT,
    COMMAND_REFLECT,
    COMMAND_BOUNCE_BOX,
    COMMAND_EXPLORE,
    COMMAND_COUNT
} CommandId;

// What a run has, and so what a field may need.
typedef enum {
    HAS_WALL = 1 << 0,
    HAS_LABEL = 1 << 1,
    HAS_VELOCITY = 1 << 2,
    HAS_SWEEP = 1 << 3,
    HAS_NO_SWEEP = 1 << 4,
    HAS_ROWS = 1 << 5,
    HAS_RECOIL = 1 << 6,
} JobFeature;

typedef struct Command Command;
typedef struct Sketch Sketch;

// All that is worked out once for a run. Threads share it, and only read it.
typedef struct {
    const Command *command;
    const Options *options;
    unsigned features;
    bool takes_short_cuts; // for distance, from lines to rows
    bool is_shown;         // results become working or a picture, not records
    Wall wall;
    Shape shape;           // unless rows give A and B
    PreparedLine prepared; // for short cuts, if the line is fixed
    Chart chart;           // on the Earth: of the wall
    Course line;           // on the Earth: a fixed A and B
    ContactRules rules;
    Masses masses;
    World world;
    FloatWall float_wall; // for an arena
    Vec normal;           // for reflect, unless rows give it
    Moment end;           // for bounce-box: of --at or --until
    Sketch *sketch;       // the picture, or NULL; it changes, so it allows only one thread
} Job;

struct Command {
    CommandId id;
    const char *name;
    const char *summary;
    const char *examples;     // as a terminal shows them; the tests run them
    OptionSet common_options; // which help lists first
    InputList inputs;
    InputSet never_operands; // these come only from options or rows
    const Field *fields;
    size_t field_count;
    const char *(*default_fields)(const Job *job);
    // Checks what the command line gave, and fills in the job. Its wall is loaded, and not yet
    // finished.
    bool (*prepare)(Scratch *s, Job *job, Error *error);
    bool (*answer)(const Job *job, const Query *query, RecordWriter *writer, Error *error);
    // Optional: the job's short cut to this field, or NULL. Its context is the job.
    Measure (*measure_of)(const Job *job, const Field *field);
};

// The command's inputs, less those that options have given or replaced.
InputList command_open_inputs(const Command *command, const Options *options);

// Whether `distance A B`, which waits for rows, has nothing about it to show that rows are meant.
bool command_may_mean_two_points(const Command *command, const Options *options);

#define TWO_POINTS_ADVICE "for the distance between two points, put --to before the first"

#endif
