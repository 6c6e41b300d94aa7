#include "cli/dimension.h"

#include "core/number/round.h"
#include "input/query/operands.h"

#define ONLY_2D_OPTIONS                                                                            \
    OPTION_WALL, OPTION_CIRCLE, OPTION_WALL_ANGLE, OPTION_NEAREST, OPTION_WITHIN, OPTION_EARTH

// Whether the first operand that holds numbers holds three.
static bool starts_with_triple(Scratch *s, Words words) {
    size_t count = 0;
    for (; words.next < words.end && count == 0; words.next++) {
        count = operand_count_numbers(s, text_of(*words.next));
    }
    return count == 3;
}

// In `contact --to 0,0 3,4,12`, the three numbers are a centre and a radius.
static bool may_join_radius(const Command *command, const Options *options) {
    const InputList operands =
        input_list_without(&command->inputs, command->never_operands | options->query.given);
    const bool has_2d_line = option_given(options, OPTION_LINE) && !options->has_equation_operand;
    const bool is_2d = options->first_2d != OPTION_NONE || has_2d_line ||
                       options_any_given(options, OPTION_LIST(ONLY_2D_OPTIONS));
    return is_2d && input_list_without(&operands, INPUT_BIT(INPUT_RADIUS)).count < operands.count;
}

static bool refuse_in_3d(const char *what, const char *remedy, Error *error) {
    return error_set(error, "%s 2D only, and this query is 3D; %s, or leave z out", what, remedy);
}

static bool check_2d_only(const Command *command, const Options *options, Error *error) {
    const OptionId option = options_first_given(options, OPTION_LIST(ONLY_2D_OPTIONS));
    const size_t shapes = options->walls.count + option_given(options, OPTION_PLANE);
    const bool is_run = command->id == COMMAND_BOUNCE_BOX;
    Error what;
    if (command->answer_in_3d == NULL) {
        error_set(&what, "%s is", command->name);
        return refuse_in_3d(what.message,
                            command->id == COMMAND_AIM
                                ? "give each point as its horizontal distance and its height"
                                : "use another command",
                            error);
    }
    if (is_run && (shapes > 0 || !exact_is_zero(options->friction))) {
        return refuse_in_3d(shapes > 0 ? "a run among walls is" : "friction in a run is",
                            "run the ball in a plain --box", error);
    }
    if (option != OPTION_NONE) {
        const char *remedy = "leave that out";
        if (option == OPTION_WALL || option == OPTION_CIRCLE) {
            remedy = "give one line, --plane or --sphere";
        } else if (option == OPTION_WALL_ANGLE) {
            remedy = "give --normal or --plane";
        }
        error_set(&what, "--%s is", option_table[option].name);
        return refuse_in_3d(what.message, remedy, error);
    }
    if (shapes > 1) {
        return refuse_in_3d("a wall of several shapes is", "give one at a time", error);
    }
    if (format_is_picture(options->format) ||
        options_any_given(options, OPTION_LIST(OPTION_SVG, OPTION_PLOT, OPTION_ANIMATE))) {
        return refuse_in_3d("pictures are", "ask for numbers or --explain", error);
    }
    return true;
}

static bool check_points_agree(const Options *options, Error *error) {
    if (options->first_2d == OPTION_NONE) {
        return true;
    }
    error_set(error, "--%s has no z, but ", option_table[options->first_2d].name);
    if (options->first_3d != OPTION_NONE) {
        error_append(error, "--%s is 3D", option_table[options->first_3d].name);
    } else {
        error_append(error, "the query is 3D");
    }
    return error_append(error, "; give every point an x and a y, or every point a z too");
}

// Makes the equation that of the plane or line through its first point with this normal.
static void set_normal(Scratch *s, Equation *equation, ExactVec3 normal) {
    equation->normal = normal;
    equation->constant = exact_negate(exact_vec3_dot(s, normal, equation->points[0]));
}

static double length_of(Scratch *s, ExactVec3 v) {
    return surd_to_double(s, exact_vec3_length(s, v));
}

// Points that had to be rounded are in one line if the cross product of their differences is no
// more than that rounding could make it.
static bool are_collinear(Scratch *s, const ExactVec3 points[3], ExactVec3 cross) {
    double size = 0;
    double spread = 0;
    bool is_rounded = false;
    for (size_t i = 0; i < 3; i++) {
        size = fmax(size, length_of(s, points[i]));
        spread = fmax(spread, length_of(s, exact_vec3_sub(s, points[i], points[0])));
        is_rounded |= exact_vec3_is_rounded(points[i]);
    }
    return exact_vec3_is_zero(cross) ||
           (is_rounded && length_of(s, cross) / spread < INPUT_ERROR_FRACTION * size);
}

static bool plane_from_points(Scratch *s, Equation *equation, Error *error) {
    const ExactVec3 *points = equation->points;
    equation->point_count = 3;
    set_normal(s, equation,
               exact_vec3_cross(s, exact_vec3_sub(s, points[1], points[0]),
                                exact_vec3_sub(s, points[2], points[0])));
    return !are_collinear(s, points, equation->normal) ||
           error_set(error,
                     "--plane: A, B and C are collinear, so they do not define a plane; move one");
}

// --to Q --normal N is a plane, or in two dimensions the line with A at Q and N on its left.
static bool wall_from_normal(Scratch *s, Options *options, Error *error) {
    Query *query = &options->query;
    if (options->walls.count > 1 || option_given(options, OPTION_PLANE)) {
        return error_set(error,
                         "--normal goes with one --to and no other wall; leave the rest out");
    }
    if (exact_vec3_is_zero(query->space.n)) {
        return error_set(error, "--normal is zero and has no direction; give one at right angles "
                                "to the wall");
    }
    const WallSource *through = &options->walls.sources[0];
    options->equation =
        (Equation){.points = {exact_vec3(through->centre, through->z)}, .point_count = 1};
    set_normal(s, &options->equation, query->space.n);
    query->a = through->centre;
    query->b = exact_vec_sub(s, query->a, exact_vec_perp(query->n));
    query->given = (query->given | INPUT_BIT(INPUT_ENDS)) & ~INPUT_BIT(INPUT_NORMAL);
    options->walls.count = 0;
    options->given[OPTION_TO] = options->given[OPTION_NORMAL] = false;
    options->given[options->is_3d ? OPTION_PLANE : OPTION_LINE] = true;
    return true;
}

// reflect takes a normal alone, and the other commands a point alone.
static bool settle_normal(Scratch *s, const Command *command, Options *options, Error *error) {
    if (!option_applies(&option_table[OPTION_NORMAL], command)) {
        return true;
    }
    const bool has_point = option_given(options, OPTION_TO);
    const bool has_normal = option_given(options, OPTION_NORMAL);
    if (has_point && has_normal) {
        return wall_from_normal(s, options, error);
    }
    if (command->id == COMMAND_REFLECT && has_point) {
        return error_set(error, "--to does not give the direction of the mirror; add --normal N");
    }
    return command->id == COMMAND_REFLECT || !has_normal ||
           error_set(error,
                     "--normal does not say where the wall is; add --to Q for a point on it");
}

// In three dimensions an equation is that of a plane, even if it has no z.
static bool settle_plane(Scratch *s, Options *options, Error *error) {
    Equation *equation = &options->equation;
    if (equation->text.length > 0 && option_given(options, OPTION_LINE)) {
        if (!options->has_equation_operand) {
            return error_set(error, "--line: in 3D an equation is a plane; give it with --plane, "
                                    "or give two points of the line");
        }
        options->walls.count = 0;
        options->given[OPTION_LINE] = false;
        options->given[OPTION_PLANE] = true;
    }
    const bool has_points = option_given(options, OPTION_PLANE) && equation->text.length == 0;
    return !has_points || plane_from_points(s, equation, error);
}

bool dimension_settle(Scratch *s, const Command *command, Words words, Options *options,
                      Error *error) {
    options->is_3d = options->first_3d != OPTION_NONE ||
                     options_any_given(options, OPTION_LIST(OPTION_3D, OPTION_PLANE)) ||
                     (starts_with_triple(s, words) && !may_join_radius(command, options));
    if (options->is_3d &&
        !(check_2d_only(command, options, error) && check_points_agree(options, error) &&
          settle_plane(s, options, error))) {
        return false;
    }
    if (!settle_normal(s, command, options, error)) {
        return false;
    }
    if (options->is_3d && option_given(options, OPTION_SIGNED) && !options_have_sides(options)) {
        return error_set(error, "in 3D a line has no sides; leave --signed out");
    }
    return true;
}
