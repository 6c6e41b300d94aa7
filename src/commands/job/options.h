// The parsed command line: which options were given, their values, and the inputs that operands
// fixed. cli/ fills it in, and the commands only read it.
#ifndef CAROM_COMMANDS_JOB_OPTIONS_H
#define CAROM_COMMANDS_JOB_OPTIONS_H

#include "core/earth/geo_wall.h"
#include "core/number/print.h"
#include "core/number/surd.h"
#include "core/shape/edge.h"
#include "input/query/expression.h"
#include "input/query/query.h"
#include "input/wall/wall_file.h"

#include <assert.h>

// In the order in which help lists them.
typedef enum {
    OPTION_LINE,
    OPTION_SEGMENT,
    OPTION_RAY,
    OPTION_AS,
    OPTION_POINT,
    OPTION_RADIUS,
    OPTION_VELOCITY,
    OPTION_NORMAL,
    OPTION_WALL_ANGLE,
    OPTION_WALL,
    OPTION_CIRCLE,
    OPTION_TO,
    OPTION_WALL_COLUMNS,
    OPTION_GROUP,
    OPTION_LABEL,
    OPTION_3D,
    OPTION_PLANE,
    OPTION_SPHERE,
    OPTION_NEAREST,
    OPTION_WITHIN,
    OPTION_PAIRS,
    OPTION_FROM_PREVIOUS,
    OPTION_EARTH,
    OPTION_EDGES,
    OPTION_SIGNED,
    OPTION_TOLERANCE,
    OPTION_SWEEP,
    OPTION_RESTITUTION,
    OPTION_FRICTION,
    OPTION_WALL_VELOCITY,
    OPTION_WALL_MASS,
    OPTION_MASS,
    OPTION_BOX,
    OPTION_ORIGIN,
    OPTION_GRAVITY,
    OPTION_DECELERATION,
    OPTION_SPEED,
    OPTION_HEADING,
    OPTION_BOUNCES,
    OPTION_DT,
    OPTION_STEPS,
    OPTION_UNTIL,
    OPTION_AT,
    OPTION_EVENTS,
    OPTION_EXACT,
    OPTION_COLUMNS,
    OPTION_DECIMAL_COMMA,
    OPTION_DECIMAL_POINT,
    OPTION_NO_COMMENTS,
    OPTION_ALLOW_MISSING,
    OPTION_STRICT,
    OPTION_JOBS,
    OPTION_FORMAT,
    OPTION_JSON,
    OPTION_FIELDS,
    OPTION_PRECISION,
    OPTION_SYMBOLIC,
    OPTION_HEADER,
    OPTION_NO_HEADER,
    OPTION_APPEND,
    OPTION_FILTER,
    OPTION_QUIET,
    OPTION_ALL,
    OPTION_INVERT,
    OPTION_EXPLAIN,
    OPTION_SVG,
    OPTION_PLOT,
    OPTION_ANIMATE,
    OPTION_VIEW,
    OPTION_Y_DOWN,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
    OPTION_NONE = OPTION_COUNT
} OptionId;

// A set of options is written as a list, in any order, that ends with OPTION_NONE.
typedef const OptionId *OptionList;

#define OPTION_LIST(...) ((const OptionId[]){__VA_ARGS__, OPTION_NONE})

// Each of these adds parts to the one wall, so they may be repeated and mixed.
#define WALL_PART_OPTIONS OPTION_WALL, OPTION_CIRCLE, OPTION_TO, OPTION_SPHERE

// These give A and B. To a command that has walls and no A and B, they too are parts of the wall.
#define LINE_OPTIONS OPTION_LINE, OPTION_SEGMENT, OPTION_RAY

// Either of these makes a join.
#define JOIN_OPTIONS OPTION_NEAREST, OPTION_WITHIN

// With one of these, the exit status is the only answer.
#define STATUS_OPTIONS OPTION_QUIET, OPTION_ALL

// The choices of --format, in the order of the option table.
typedef enum {
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_EXPLAIN,
    FORMAT_SVG,
    FORMAT_PLOT
} Format;

// The choices of --as, in the order of the option table. The first three say how to take A and B,
// and the rest what the rows of a wall make.
typedef enum {
    AS_LINE,
    AS_RAY,
    AS_SEGMENT,
    AS_PATH,
    AS_LOOP,
    AS_POLYGON,
    AS_POINTS,
    AS_SEGMENTS,
    AS_CIRCLES,
    AS_BOXES
} AsChoice;

// An option that takes no value has no member but its entry in `given`.
typedef struct {
    bool given[OPTION_COUNT];
    bool is_3d;
    bool has_equation_operand;
    bool has_line_walls;   // --line, --segment or --ray gave parts of the wall, and not A and B
    bool wants_short_help; // it was -h, and not --help

    Query query;       // the inputs from options and operands
    InputList missing; // those that rows are to supply; none if there are no rows
    const char *file;  // of those rows

    OptionId first_2d, first_3d; // the first option with points of each kind, or OPTION_NONE

    Equation equation; // of the plane, or of the line through A and B if it was given as one
    AsChoice as;
    EdgeKind edges;
    Exact wall_angle;
    WallList walls;
    const char *wall_columns, *group, *label;
    int64_t nearest;
    Exact within;

    Exact tolerance, restitution, friction;
    ExactVec3 wall_velocity;
    Exact mass, wall_mass;
    Surd sweep;

    ExactVec3 box, origin, gravity;
    Exact deceleration, speed, heading;
    int64_t bounces;
    Surd dt, until, at;
    int64_t steps;

    const char *columns;
    int64_t jobs;

    Format format;
    const char *fields;
    int64_t precision;
    ExactVec3 view[2];
} Options;

static inline bool option_list_contains(OptionList list, OptionId id) {
    while (*list != OPTION_NONE && *list != id) {
        list++;
    }
    return *list != OPTION_NONE;
}

static inline bool option_given(const Options *options, OptionId id) {
    assert(id < OPTION_COUNT);
    return options->given[id];
}

// Of the listed options that were given, returns the one with the lowest id, or OPTION_NONE.
static inline OptionId options_first_given(const Options *options, OptionList list) {
    OptionId first = OPTION_NONE;
    for (; *list != OPTION_NONE; list++) {
        if (*list < first && option_given(options, *list)) {
            first = *list;
        }
    }
    return first;
}

static inline bool options_any_given(const Options *options, OptionList list) {
    return options_first_given(options, list) != OPTION_NONE;
}

static inline bool options_have_wall(const Options *options) {
    return options->has_line_walls || options_any_given(options, OPTION_LIST(WALL_PART_OPTIONS));
}

// Whether the wall has sides, as far as its fields and --signed go. In 3D, a line has no left or
// right.
static inline bool options_have_sides(const Options *options) {
    return !options->is_3d || option_given(options, OPTION_PLANE) || options_have_wall(options);
}

static inline bool options_need_rows(const Options *options) {
    return options->missing.count > 0;
}

// Returns the decimals of --precision, or PRINT_SHORTEST.
static inline int options_decimals(const Options *options) {
    return option_given(options, OPTION_PRECISION) ? (int)options->precision : PRINT_SHORTEST;
}

// Whether A and B make a line, a ray or a segment.
static inline Extent options_extent(const Options *options) {
    if (option_given(options, OPTION_SEGMENT) || options->as == AS_SEGMENT) {
        return EXTENT_SEGMENT;
    }
    return option_given(options, OPTION_RAY) || options->as == AS_RAY ? EXTENT_RAY : EXTENT_LINE;
}

static inline bool format_is_picture(Format format) {
    return format == FORMAT_SVG || format == FORMAT_PLOT;
}

static inline bool format_has_records(Format format) {
    return format != FORMAT_EXPLAIN && !format_is_picture(format);
}

#endif
