#include "cli/conflicts.h"

#include "base/memory.h"
#include "terminal/terminal.h"

#include <assert.h>

// Groups of options, to be used inside an OPTION_LIST.
#define SINGLE_WALL_OPTIONS LINE_OPTIONS, OPTION_PLANE, OPTION_NORMAL, OPTION_WALL_ANGLE
#define WALL_FILE_OPTIONS OPTION_WALL_COLUMNS, OPTION_GROUP, OPTION_LABEL
#define FORMAT_OPTIONS OPTION_JSON, OPTION_EXPLAIN, OPTION_SVG, OPTION_PLOT
#define RECORD_OPTIONS                                                                             \
    OPTION_FIELDS, OPTION_SYMBOLIC, OPTION_HEADER, OPTION_NO_HEADER, OPTION_APPEND, OPTION_FILTER
#define OUTPUT_OPTIONS OPTION_FORMAT, FORMAT_OPTIONS, RECORD_OPTIONS, OPTION_PRECISION
#define ROW_OPTIONS                                                                                \
    OPTION_COLUMNS, OPTION_ALLOW_MISSING, OPTION_STRICT, OPTION_APPEND, OPTION_FILTER
#define DIALECT_OPTIONS OPTION_DECIMAL_COMMA, OPTION_DECIMAL_POINT, OPTION_NO_COMMENTS

// No option of `these` goes with a different option of `those`.
static const struct {
    OptionList these, those;
    const char *why;
} exclusions[] = {
    {OPTION_LIST(SINGLE_WALL_OPTIONS), OPTION_LIST(SINGLE_WALL_OPTIONS, WALL_PART_OPTIONS),
     "the wall is given twice"},
    {OPTION_LIST(OPTION_PAIRS), OPTION_LIST(OPTION_FROM_PREVIOUS),
     "the first needs two points in each row, and the second needs one"},
    {OPTION_LIST(OPTION_PAIRS, OPTION_FROM_PREVIOUS),
     OPTION_LIST(LINE_OPTIONS, OPTION_PLANE, WALL_PART_OPTIONS, OPTION_AS, OPTION_WALL_COLUMNS,
                 OPTION_LABEL, OPTION_EDGES, OPTION_SIGNED),
     "a distance between two points does not use a wall"},
    {OPTION_LIST(OPTION_PAIRS, OPTION_FROM_PREVIOUS), OPTION_LIST(OPTION_POINT),
     "the rows give both points (to measure to a fixed point, use --to)"},
    {OPTION_LIST(JOIN_OPTIONS), OPTION_LIST(OPTION_PAIRS, OPTION_FROM_PREVIOUS),
     "the first measures to a wall, and the second between points of the rows"},
    {OPTION_LIST(OPTION_PAIRS), OPTION_LIST(OPTION_GROUP),
     "only --from-previous joins rows into tracks"},
    {OPTION_LIST(OPTION_AS), OPTION_LIST(LINE_OPTIONS, OPTION_PLANE),
     "both say whether it is a line, a ray or a segment"},
    {OPTION_LIST(OPTION_AT), OPTION_LIST(OPTION_STEPS, OPTION_UNTIL, OPTION_EVENTS),
     "the state at one time is a single row"},
    {OPTION_LIST(OPTION_SPEED), OPTION_LIST(OPTION_HEADING), "each is calculated from the other"},
    {OPTION_LIST(OPTION_DECELERATION), OPTION_LIST(OPTION_GRAVITY, OPTION_FRICTION),
     "the first is for a ball on a level table, seen from above"},
    {OPTION_LIST(OPTION_EARTH),
     OPTION_LIST(OPTION_VELOCITY, OPTION_SWEEP, OPTION_RESTITUTION, OPTION_FRICTION,
                 OPTION_WALL_VELOCITY, OPTION_WALL_MASS, OPTION_MASS),
     "motion and bounces are not supported on the Earth"},
    {OPTION_LIST(OPTION_EARTH), OPTION_LIST(OPTION_SYMBOLIC),
     "lengths on the Earth have no exact form"},
    {OPTION_LIST(OPTION_DECIMAL_COMMA), OPTION_LIST(OPTION_DECIMAL_POINT),
     "they contradict each other"},
    {OPTION_LIST(OPTION_HEADER), OPTION_LIST(OPTION_NO_HEADER), "they contradict each other"},
    {OPTION_LIST(FORMAT_OPTIONS), OPTION_LIST(FORMAT_OPTIONS), "they ask for different output"},
    {OPTION_LIST(OPTION_ANIMATE), OPTION_LIST(OPTION_JSON, OPTION_EXPLAIN, OPTION_SVG),
     "they ask for different output"},
    {OPTION_LIST(STATUS_OPTIONS), OPTION_LIST(OUTPUT_OPTIONS), "the first prints nothing"},
};

static const char *name_of(OptionId id) {
    assert(id < OPTION_COUNT);
    return option_table[id].name;
}

// An option as a message names it. An operand that is an equation counts as --line or --plane, but
// the user typed neither. The Error serves only as a string.
static Error name_as_typed(const Options *options, OptionId id) {
    Error name;
    if (options->has_equation_operand && (id == OPTION_LINE || id == OPTION_PLANE)) {
        error_set(&name, "an equation");
    } else {
        error_set(&name, "--%s", name_of(id));
    }
    return name;
}

static bool check_command(const Command *command, const Options *options, Error *error) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (option_given(options, id) && !option_applies(&option_table[id], command)) {
            error_set(error, "--%s does not apply to %s; it is for", name_of(id), command->name);
            const char *separator = " ";
            for (size_t i = 0; i < COMMAND_COUNT; i++) {
                if (option_applies(&option_table[id], commands[i])) {
                    error_append(error, "%s%s", separator, commands[i]->name);
                    separator = ", ";
                }
            }
            if (id == OPTION_FRICTION && command->id == COMMAND_AIM) {
                error_append(error, ". For a ball that slows down, use --deceleration");
            }
            if ((id == OPTION_SPEED || id == OPTION_HEADING) &&
                input_list_only(&command->inputs, INPUT_VELOCITY).count > 0) {
                error_append(error, ". Write a velocity as SPEED@DEGREES, such as 18@35");
            }
            return false;
        }
    }
    return true;
}

// The parser keeps each --line, --segment and --ray both as A and B and as a part of the wall,
// since it does not know the command. This settles which they are.
static bool assign_lines(const Command *command, Options *options, Error *error) {
    static const OptionId ids[] = {
        [EXTENT_LINE] = OPTION_LINE, [EXTENT_RAY] = OPTION_RAY, [EXTENT_SEGMENT] = OPTION_SEGMENT};
    const bool are_walls = option_applies(&option_table[OPTION_WALL], command) &&
                           !input_is_required(&command->inputs, INPUT_ENDS);
    bool is_seen[COUNT_OF(ids)] = {false};
    for (size_t i = 0; i < options->walls.count; i++) {
        const WallSource *source = &options->walls.sources[i];
        if (source->kind != WALL_FROM_LINE) {
            continue;
        }
        if (are_walls) {
            options->has_line_walls = true;
            options->equation = (Equation){0};
            options->given[ids[source->extent]] = false;
            options->query.given &= ~INPUT_BIT(INPUT_ENDS);
        } else if (is_seen[source->extent]) {
            error_set(error, "two %ss are given; keep one", name_of(ids[source->extent]));
            if (command->id == COMMAND_DISTANCE && source->extent == EXTENT_LINE) {
                error_append(error, ". For the distance between parallel lines, give one of them "
                                    "and a point of the other");
            }
            return false;
        }
        is_seen[source->extent] = true;
    }
    return true;
}

// To a command that has a target, --to gives that and not a part of the wall.
static bool assign_target(const Command *command, Options *options, Error *error) {
    if (!input_is_required(&command->inputs, INPUT_TARGET)) {
        return true;
    }
    WallList *walls = &options->walls;
    size_t kept = 0;
    for (size_t i = 0; i < walls->count; i++) {
        if (walls->sources[i].kind != WALL_FROM_POINT) {
            walls->sources[kept++] = walls->sources[i];
        } else if (query_has(&options->query, INPUT_TARGET)) {
            return error_set(error, "--to is given twice; keep one, or give the targets as rows");
        } else {
            options->query.q = walls->sources[i].centre;
            options->query.given |= INPUT_BIT(INPUT_TARGET);
        }
    }
    walls->count = kept;
    options->given[OPTION_TO] = false;
    return true;
}

static bool check_exclusions(const Options *options, Error *error) {
    for (size_t i = 0; i < COUNT_OF(exclusions); i++) {
        const OptionId first = options_first_given(options, exclusions[i].these);
        if (first == OPTION_NONE) {
            continue;
        }
        for (OptionId id = 0; id < OPTION_COUNT; id++) {
            if (id != first && option_given(options, id) &&
                option_list_contains(exclusions[i].those, id)) {
                return error_set(error, "%s and %s do not go together: %s; keep one",
                                 name_as_typed(options, first).message,
                                 name_as_typed(options, id).message, exclusions[i].why);
            }
        }
    }
    return true;
}

// The options that describe the file of a wall need a --wall, but --group also splits a track.
static bool check_wall_file(const Options *options, Error *error) {
    if (options_any_given(options, OPTION_LIST(OPTION_WALL, OPTION_FROM_PREVIOUS))) {
        return true;
    }
    const OptionId part = options_first_given(options, OPTION_LIST(WALL_PART_OPTIONS));
    OptionId unused = options_first_given(options, OPTION_LIST(OPTION_AS, WALL_FILE_OPTIONS));
    if (part != OPTION_NONE && unused != OPTION_NONE) {
        return error_set(
            error, "--%s describes the file of a --wall, and does not apply to --%s; leave it out",
            name_of(unused), name_of(part));
    }
    unused = options_first_given(options, OPTION_LIST(WALL_FILE_OPTIONS));
    if (unused != OPTION_NONE) {
        return error_set(error, "--%s describes a wall; add --wall, or leave it out",
                         name_of(unused));
    }
    return true;
}

static bool check_join(const Options *options, Error *error) {
    const OptionId join = options_first_given(options, OPTION_LIST(JOIN_OPTIONS));
    if (join != OPTION_NONE && !options_have_wall(options)) {
        return error_set(error,
                         "--%s selects features of a wall; give them with --wall, --to or "
                         "--circle, and a segment as -w 'LINESTRING(0 0, 4 3)'",
                         name_of(join));
    }
    return true;
}

// --as describes the rows of a wall if there is a --wall, and A and B if there is none.
static bool check_as(const Command *command, const Options *options, Error *error) {
    if (!option_given(options, OPTION_AS)) {
        return true;
    }
    if (options->as == AS_BOXES && option_given(options, OPTION_EARTH)) {
        return error_set(error, "the shape of a box is ambiguous on the Earth; give its outline as "
                                "a polygon, or leave --earth out");
    }
    const bool has_wall = option_given(options, OPTION_WALL);
    const bool is_for_wall = options->as >= AS_PATH;
    if (has_wall && !is_for_wall) {
        return error_set(
            error, "with --wall, --as says what shape its rows describe; choose " WALL_FORM_NAMES);
    }
    if (!has_wall && is_for_wall) {
        return error_set(error,
                         "this --as describes the rows of a wall; add --wall, or leave it out");
    }
    if (!has_wall && !input_is_required(&command->inputs, INPUT_ENDS)) {
        return error_set(
            error, "this --as describes the operands A and B, which %s does not take; leave it out",
            command->name);
    }
    return true;
}

// A line that is straight on the map ends at the poles, or winds round the Earth for ever.
static bool check_edges(const Options *options, Error *error) {
    if (option_given(options, OPTION_EDGES) && !option_given(options, OPTION_EARTH)) {
        return error_set(error, "--edges applies only on the Earth; add --earth, or leave it out");
    }
    if (options->edges == EDGES_PLANAR && !options_have_wall(options) &&
        options_extent(options) != EXTENT_SEGMENT) {
        return error_set(error, "--edges planar does not apply to a line or a ray; use --segment "
                                "or --as segment, or leave --edges out");
    }
    return true;
}

static bool check_equation(const Options *options, Error *error) {
    if (!exact_vec3_is_zero(options->equation.normal) && option_given(options, OPTION_EARTH)) {
        return error_set(error, "an equation or a normal does not define a line on the Earth; give "
                                "two points of the line, or leave --earth out");
    }
    return true;
}

static bool check_mirror(const Command *command, const Options *options, Error *error) {
    if (command->id != COMMAND_REFLECT || !option_given(options, OPTION_POINT)) {
        return true;
    }
    if (option_given(options, OPTION_VELOCITY)) {
        return error_set(error, "reflect takes a point or a velocity, not both; keep one, or see "
                                "whether a ball at P bounces with carom contact");
    }
    const OptionId direction =
        options_first_given(options, OPTION_LIST(OPTION_NORMAL, OPTION_WALL_ANGLE));
    if (direction != OPTION_NONE) {
        return error_set(error,
                         "--%s does not say where the mirror is; give it with --line or --plane, "
                         "or as --to Q --normal N",
                         name_of(direction));
    }
    return true;
}

static bool apply_format_shorthands(Options *options, Error *error) {
    static const struct {
        OptionId id;
        Format format;
    } shorthands[] = {{OPTION_JSON, FORMAT_JSON},
                      {OPTION_EXPLAIN, FORMAT_EXPLAIN},
                      {OPTION_SVG, FORMAT_SVG},
                      {OPTION_PLOT, FORMAT_PLOT},
                      {OPTION_ANIMATE, FORMAT_PLOT}};
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        if (!option_given(options, shorthands[i].id)) {
            continue;
        }
        if (option_given(options, OPTION_FORMAT) && options->format != shorthands[i].format) {
            return error_set(error, "--%s and --format ask for different output; keep one",
                             name_of(shorthands[i].id));
        }
        options->format = shorthands[i].format;
    }
    return true;
}

// --explain and pictures have no records to shape. The working is only for the plane.
static bool check_without_records(const Options *options, Error *error) {
    if (format_has_records(options->format)) {
        return true;
    }
    const bool is_picture = format_is_picture(options->format);
    const OptionId unused =
        options_first_given(options, is_picture ? OPTION_LIST(RECORD_OPTIONS, OPTION_PRECISION)
                                                : OPTION_LIST(RECORD_OPTIONS));
    if (unused != OPTION_NONE) {
        return error_set(error,
                         "--%s is for rows of results, and does not apply to %s; leave it out",
                         name_of(unused), is_picture ? "a picture" : "--explain");
    }
    if (!is_picture && option_given(options, OPTION_EARTH)) {
        return error_set(error, "--explain is not available with --earth; leave one out");
    }
    return true;
}

static bool check_picture_options(const Command *command, const Options *options, Error *error) {
    const bool is_picture = format_is_picture(options->format);
    if (option_given(options, OPTION_VIEW) && !is_picture) {
        return error_set(error,
                         "--view applies only to a picture; add --svg or --plot, or leave it out");
    }
    if (option_given(options, OPTION_Y_DOWN) && !is_picture && command->id != COMMAND_EXPLORE) {
        const bool rules_out_picture =
            options_any_given(options, OPTION_LIST(OUTPUT_OPTIONS, STATUS_OPTIONS));
        return error_set(
            error,
            "--y-down only flips a picture: no number changes when y points down, though what "
            "carom calls left looks like right on screen; %sleave it out",
            rules_out_picture ? "" : "add --svg or --plot, or ");
    }
    if (option_given(options, OPTION_ANIMATE) && !display_is_interactive()) {
        return error_set(
            error,
            "--animate needs a terminal to play in; use --plot or --svg for a still picture");
    }
    return true;
}

static bool check_record_options(const Options *options, Error *error) {
    const OptionId header =
        options_first_given(options, OPTION_LIST(OPTION_HEADER, OPTION_NO_HEADER));
    if (options->format == FORMAT_JSON && header != OPTION_NONE) {
        return error_set(error, "--%s does not apply to JSON, which has no header; leave it out",
                         name_of(header));
    }
    const OptionId for_results =
        options_first_given(options, OPTION_LIST(OPTION_FIELDS, OPTION_PRECISION, OPTION_SYMBOLIC));
    if (option_given(options, OPTION_FILTER) && !option_given(options, OPTION_APPEND) &&
        for_results != OPTION_NONE) {
        return error_set(
            error, "--filter prints only the input rows, so --%s does not apply; add --append",
            name_of(for_results));
    }
    if (option_given(options, OPTION_INVERT) &&
        !options_any_given(options, OPTION_LIST(OPTION_FILTER, STATUS_OPTIONS))) {
        return error_set(
            error, "--invert applies only with --filter, -q or --all; add one, or leave it out");
    }
    return true;
}

bool conflicts_check_options(const Command *command, Options *options, Error *error) {
    return check_command(command, options, error) && assign_lines(command, options, error) &&
           assign_target(command, options, error) && check_exclusions(options, error) &&
           check_join(options, error) && check_wall_file(options, error) &&
           check_as(command, options, error) && check_edges(options, error) &&
           check_equation(options, error) && check_mirror(command, options, error) &&
           apply_format_shorthands(options, error) && check_without_records(options, error) &&
           check_picture_options(command, options, error) && check_record_options(options, error);
}

bool conflicts_check_rows(const Options *options, Error *error) {
    // The options of a dialect also apply to the rows of a --wall.
    const OptionList need_rows =
        option_given(options, OPTION_WALL)
            ? OPTION_LIST(ROW_OPTIONS)
            : OPTION_LIST(ROW_OPTIONS, DIALECT_OPTIONS, OPTION_FROM_PREVIOUS);
    const OptionId unused = options_first_given(options, need_rows);
    if (unused != OPTION_NONE && !options_need_rows(options)) {
        return error_set(
            error,
            "--%s applies to rows, and none are read, since no input is missing; leave it out",
            name_of(unused));
    }
    return true;
}
