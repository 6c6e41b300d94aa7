// The working of a nearest point, a distance and a mirror image.
#include "output/working/explain.h"

static const char *const straight_sides[] = {
    [SIDE_NONE] = "on neither side",
    [SIDE_ON] = "on the wall",
    [SIDE_LEFT] = "on the left, looking from A to B with y up",
    [SIDE_RIGHT] = "on the right, looking from A to B with y up",
    [SIDE_INSIDE] = "inside a polygon",
    [SIDE_OUTSIDE] = "outside the polygon",
};

static const char *const round_sides[] = {
    [SIDE_NONE] = "on neither side",
    [SIDE_ON] = "on the wall",
    [SIDE_LEFT] = "on the left, going along the wall with y up",
    [SIDE_RIGHT] = "on the right, going along the wall with y up",
    [SIDE_INSIDE] = "inside",
    [SIDE_OUTSIDE] = "outside",
};

static const char *end_name(Feature end) {
    return end == FEATURE_START ? "A" : "B";
}

void explain_segment(Working *w, const char *purpose, const Wall *wall, uint32_t index) {
    const Vertex *vertex = &wall->vertices[index];
    const Text label = wall_label(wall, wall_part_of(wall, index));
    working_remark(w, purpose, "segment %u of part %u%s%s", wall_edge_number(wall, index),
                   vertex->part + 1, label.length > 0 ? ", " : "", ESCAPED(label));
}

// Returns AP.
static SurdVec3 explain_line_and_point(Working *w, Extent extent, SurdVec3 a, SurdVec3 ab,
                                       SurdVec3 p) {
    static const char *const extents[] = {[EXTENT_LINE] = "line through",
                                          [EXTENT_RAY] = "ray from",
                                          [EXTENT_SEGMENT] = "segment from"};
    const SurdVec3 b = surd_vec3_add(w->s, &a, &ab);
    working_step(w, extents[extent], "A", "%s", RESULT_VECTOR(w, a));
    working_step(w, "", "B", "%s", RESULT_VECTOR(w, b));
    working_step(w, "point", "P", "%s", RESULT_VECTOR(w, p));
    working_blank_line(w);
    working_difference(w, "from A to B", "AB", "B - A", b, a);
    return working_difference(w, "from A to P", "AP", "P - A", p, a);
}

LineConstruction line_construction(Scratch *s, const Nearest *nearest) {
    assert(nearest->edge.arc == NULL);
    LineConstruction c = {.ap = surd_vec_of(nearest->projection.ap),
                          .direction = surd_vec_normalize(s, nearest->edge.ab),
                          .cross =
                              surd_over_root(nearest->projection.across, nearest->edge.length2)};
    c.normal = surd_vec_perp(&c.direction);
    c.dot = surd_vec_dot(s, &c.normal, &c.ap);
    return c;
}

static void explain_line_construction(Working *w, const Nearest *nearest) {
    const LineConstruction c = line_construction(w->s, nearest);
    const SurdVec ab = surd_vec_of(nearest->edge.ab);
    working_length(w, "length of AB", "|AB|", VEC3(ab));
    working_step(w, "unit direction", "u", "AB / |AB| = %s / %s = %s", TERM_VECTOR(w, ab),
                 FACTOR(w, surd_root(nearest->edge.length2)), RESULT_VECTOR(w, c.direction));
    working_step(w, "unit normal", "n", "(-uy, ux) = %s", RESULT_VECTOR(w, c.normal));
    working_blank_line(w);
    working_dot(w, "dot product", "AP · n", "", VEC3(c.ap), VEC3(c.normal));
    working_step(w, "cross product", "u × AP", "%s × %s - %s × %s = %s",
                 FACTOR(w, surd_vec_x(&c.direction)), FACTOR(w, surd_vec_y(&c.ap)),
                 FACTOR(w, surd_vec_y(&c.direction)), FACTOR(w, surd_vec_x(&c.ap)),
                 RESULT(w, c.cross));
    working_blank_line(w);
}

// Projects P onto the line: the foot of the perpendicular is A + k AB, with k = AP · AB / |AB|².
static void explain_foot(Working *w, SurdVec3 a, SurdVec3 ab, Surd projected, Feature feature,
                         SurdVec3 nearest) {
    const Surd length2 = surd_vec3_dot(w->s, &ab, &ab);
    const Surd fraction = surd_div(w->s, projected, length2);
    working_step(w, "fraction along AB", "k", "AP · AB / |AB|² = %s / %s = %s",
                 FACTOR(w, projected), FACTOR(w, length2), RESULT(w, fraction));
    if (feature == FEATURE_FACE) {
        working_along(w, "nearest point", "E", "A + k AB", a, fraction, ab, nearest);
    } else {
        working_remark(w, "past the end", "the perpendicular from P falls beyond %s",
                       end_name(feature));
        working_step(w, "nearest point", "E", "%s = %s", end_name(feature),
                     RESULT_VECTOR(w, nearest));
    }
}

static void explain_straight(Working *w, const Nearest *nearest, SurdVec3 point) {
    const Edge *edge = &nearest->edge;
    const Exact projected = exact_vec_dot(w->s, nearest->projection.ap, edge->ab);
    explain_line_and_point(w, edge->extent, VEC3(edge->a), VEC3(edge->ab), VEC3(nearest->p));
    explain_line_construction(w, nearest);
    explain_foot(w, VEC3(edge->a), VEC3(edge->ab), surd_of(projected), nearest->projection.feature,
                 point);
    working_remark(w, "side", "P is %s", straight_sides[nearest_side(w->s, nearest)]);
    if (nearest->projection.feature == FEATURE_FACE) {
        working_step(w, "distance", "|EP|", "|AP · n| = %s",
                     RESULT(w, nearest_distance(w->s, nearest)));
    }
}

// Circles and spheres. The nearest point is on the ray from the centre through P.

// Returns CP.
static SurdVec3 explain_radial(Working *w, const char *purpose, SurdVec3 centre, Surd radius,
                               SurdVec3 p) {
    working_step(w, purpose, "C", "%s", RESULT_VECTOR(w, centre));
    working_step(w, "of radius", "r", "%s", RESULT(w, radius));
    working_step(w, "point", "P", "%s", RESULT_VECTOR(w, p));
    working_blank_line(w);
    const SurdVec3 radial = working_difference(w, "from C to P", "CP", "P - C", p, centre);
    working_length(w, "length of CP", "|CP|", radial);
    working_blank_line(w);
    return radial;
}

static void explain_point_on_radial(Working *w, SurdVec3 centre, Surd radius, SurdVec3 radial,
                                    SurdVec3 nearest) {
    const Surd length = surd_vec3_length(w->s, &radial);
    if (surd_sign(w->s, length) == 0) {
        working_remark(w, "at the centre", "all points are equally near, so E is the first");
        working_step(w, "nearest point", "E", "%s", RESULT_VECTOR(w, nearest));
    } else {
        working_step(w, "nearest point", "E", "C + r CP / |CP| = %s + %s × %s / %s = %s",
                     TERM_VECTOR(w, centre), FACTOR(w, radius), TERM_VECTOR(w, radial),
                     FACTOR(w, length), RESULT_VECTOR(w, nearest));
    }
}

static void explain_radial_distance(Working *w, Surd radius, SurdVec3 radial, Surd distance) {
    working_step(w, "distance", "|EP|", "||CP| - r| = |%s - %s| = %s",
                 TERM(w, surd_vec3_length(w->s, &radial)), TERM(w, radius), RESULT(w, distance));
}

static void explain_round(Working *w, const Nearest *nearest, SurdVec3 point) {
    Scratch *s = w->s;
    const Edge *edge = &nearest->edge;
    const Feature feature = nearest->projection.feature;
    const SurdVec3 centre = VEC3(arc_unscaled_centre(edge->arc));
    const Surd radius = arc_unscaled_radius(edge->arc);
    const bool is_whole = exact_vec_is_zero(edge->ab);
    if (!is_whole) {
        working_step(w, "arc from", "A", "%s", RESULT_VECTOR(w, edge->a));
        working_step(w, edge->arc->sense > 0 ? "anticlockwise to" : "clockwise to", "B", "%s",
                     RESULT_VECTOR(w, edge_vertex(s, edge, FEATURE_END)));
    }
    const SurdVec3 radial =
        explain_radial(w, is_whole ? "circle about" : "about", centre, radius, VEC3(nearest->p));
    if (feature == FEATURE_FACE) {
        explain_point_on_radial(w, centre, radius, radial, point);
    } else {
        working_remark(w, "past the end",
                       "the ray from C through P misses the arc, and %s is nearer",
                       end_name(feature));
        working_step(w, "nearest point", "E", "%s = %s", end_name(feature),
                     RESULT_VECTOR(w, point));
    }
    working_remark(w, "side", "P is %s", round_sides[nearest_side(s, nearest)]);
    if (feature == FEATURE_FACE) {
        explain_radial_distance(w, radius, radial, nearest_distance(s, nearest));
    }
}

static void explain_length_of_ep(Working *w, SurdVec3 e, SurdVec3 p) {
    const SurdVec3 ep = working_difference(w, "from E to P", "EP", "P - E", p, e);
    working_length(w, "distance", "|EP|", ep);
}

static void explain_two_points(Working *w, SurdVec3 e, SurdVec3 p) {
    working_step(w, "from the point", "E", "%s", RESULT_VECTOR(w, e));
    working_step(w, "to the point", "P", "%s", RESULT_VECTOR(w, p));
    working_blank_line(w);
    explain_length_of_ep(w, e, p);
}

// Equations

// The names in the general equation of a line, and of a plane.
typedef struct {
    const char *shape, *form, *normal, *squares, *point, *constant;
} EquationNames;

static const EquationNames *equation_names(const Working *w) {
    static const EquationNames names[] = {
        {"line", "ax + by + c", "(a, b)", "a² + b²", "(x, y)", "c"},
        {"plane", "ax + by + cz + d", "(a, b, c)", "a² + b² + c²", "(x, y, z)", "d"}};
    return &names[w->is_3d];
}

// A plane that was given by points has its normal from a cross product, or from --normal.
static void explain_plane_through_points(Working *w) {
    const Equation *equation = w->equation;
    const SurdVec3 a = VEC3(equation->points[0]);
    working_step(w, "plane through", "A", "%s", RESULT_VECTOR(w, a));
    if (equation->point_count == 3) {
        working_step(w, "", "B", "%s", RESULT_VECTOR(w, equation->points[1]));
        working_step(w, "", "C", "%s", RESULT_VECTOR(w, equation->points[2]));
        working_difference(w, "from A to B", "AB", "B - A", VEC3(equation->points[1]), a);
        working_difference(w, "from A to C", "AC", "C - A", VEC3(equation->points[2]), a);
    }
    working_step(w, "normal", "n", "%s%s", equation->point_count == 3 ? "AB × AC = " : "",
                 RESULT_VECTOR(w, equation->normal));
    working_step(w, "constant", "d", "-n · A = %s", EXACT_RESULT(w, equation->constant));
}

void explain_coefficients(Working *w) {
    const Equation *equation = w->equation;
    const EquationNames *names = equation_names(w);
    const Exact *n = equation->normal.at;
    const Exact terms[] = {n[AXIS_X], n[AXIS_Y], n[AXIS_Z], equation->constant};
    if (equation->point_count > 0) {
        explain_plane_through_points(w);
    } else {
        working_remark(w, names->shape, "%s", ESCAPED(equation->text));
    }
    working_remark(
        w, w->is_3d ? "ax + by + cz + d = 0" : "as ax + by + c = 0", "%s = 0",
        working_format_sum(w, terms, (const char *const[]){"x", "y", "z", ""}, 4).string);
    working_remark(w, "", "a = %s, b = %s, %s%s%s%s = %s", EXACT_TERM(w, n[AXIS_X]),
                   EXACT_TERM(w, n[AXIS_Y]), w->is_3d ? "c = " : "",
                   w->is_3d ? EXACT_TERM(w, n[AXIS_Z]) : "", w->is_3d ? ", " : "", names->constant,
                   EXACT_TERM(w, equation->constant));
}

// The formulas for a line ax + by + c = 0, with the coefficients that were typed. (a, b) is a
// normal of the line, and a step of k times that changes ax + by + c by k (a² + b²). Those for a
// plane have one more term.
static void explain_equation(Working *w, SurdVec3 p, Surd distance, SurdVec3 foot) {
    static const char *const sides[] = {"the right-hand side is greater at P", NULL,
                                        "the left-hand side is greater at P"};
    Scratch *s = w->s;
    const Equation *equation = w->equation;
    const EquationNames *names = equation_names(w);
    const SurdVec3 normal = VEC3(equation->normal);
    const Surd constant = surd_of(equation->constant);
    const Surd value =
        surd_without_input_error(s, surd_add(s, surd_vec3_dot(s, &normal, &p), constant));
    const int side = surd_sign(s, value);
    const Exact length2 = exact_vec3_dot(s, equation->normal, equation->normal);
    const Surd multiple = surd_div(s, value, surd_of(length2));
    explain_coefficients(w);
    working_step(w, "point", "P", "%s = %s", names->point, RESULT_VECTOR(w, p));
    working_blank_line(w);
    working_step(w, "value at P", "f(P)", "%s = %s + %s = %s", names->form,
                 working_format_products(w, normal, p).string, FACTOR(w, constant),
                 RESULT(w, value));
    if (side == 0) {
        working_remark(w, "side", "P is on the %s", names->shape);
    } else {
        const char *face = side > 0 ? ": the front" : ": the back";
        working_remark(w, "side", "%s%s", sides[1 + side], w->is_3d ? face : "");
    }
    working_step(w, "distance", "|EP|", "|%s| / √(%s) = |%s| / √(%s) = %s / %s = %s", names->form,
                 names->squares, TERM(w, value), working_format_squares(w, normal).string,
                 FACTOR(w, surd_abs(s, value)), FACTOR(w, surd_root(length2)),
                 RESULT(w, side != 0 ? distance : value));
    working_blank_line(w);
    working_remark(w, "perpendicular", "it runs from P along %s, and its foot is E", names->normal);
    working_step(w, "", "k", "f(P) / (%s) = %s / %s = %s", names->squares, FACTOR(w, value),
                 EXACT_FACTOR(w, length2), RESULT(w, multiple));
    working_step(w, "nearest point", "E", "P - k %s = %s - %s × %s = %s", names->normal,
                 TERM_VECTOR(w, p), FACTOR(w, multiple), TERM_VECTOR(w, normal),
                 RESULT_VECTOR(w, foot));
}

// Any shape

void explain_nearest(Working *w, const Nearest *nearest) {
    const SurdVec3 p = VEC3(nearest->p);
    const SurdVec3 point = VEC3(nearest_point(w->s, nearest));
    if (w->equation != NULL && nearest->shape->kind == SHAPE_EDGE) {
        explain_equation(w, p, nearest_distance(w->s, nearest), point);
        return;
    }
    if (nearest->shape->kind == SHAPE_WALL && nearest->shape->wall->vertex_count > 1) {
        explain_segment(w, "nearest segment", nearest->shape->wall, nearest->edge.index);
    }
    if (edge_is_point(&nearest->edge)) {
        explain_two_points(w, VEC3(nearest->edge.a), p);
        return;
    }
    if (nearest->edge.arc != NULL) {
        explain_round(w, nearest, point);
    } else {
        explain_straight(w, nearest, point);
    }
    if (nearest->projection.feature != FEATURE_FACE) {
        working_length(w, "distance", "|EP|", surd_vec3_sub(w->s, &p, &point));
    }
}

void explain_nearest3(Working *w, const Nearest3 *nearest) {
    Scratch *s = w->s;
    const Shape3 *shape = nearest->shape;
    const SurdVec3 p = VEC3(nearest->p);
    const SurdVec3 origin = VEC3(shape->origin);
    const SurdVec3 foot = nearest3_point(s, nearest);
    if (shape->kind == SHAPE3_PLANE) {
        explain_equation(w, p, nearest->distance, foot);
    } else if (shape->kind == SHAPE3_SPHERE) {
        const Surd radius = surd_of(shape->radius);
        const SurdVec3 radial = explain_radial(w, "sphere about", origin, radius, p);
        explain_point_on_radial(w, origin, radius, radial, foot);
        working_remark(w, "side", "P is %s", round_sides[nearest->side]);
        explain_radial_distance(w, radius, radial, nearest->distance);
    } else if (exact_is_zero(shape->length2)) {
        explain_two_points(w, origin, p);
    } else {
        const SurdVec3 ab = VEC3(shape->direction);
        const SurdVec3 ap = explain_line_and_point(w, shape->extent, origin, ab, p);
        working_blank_line(w);
        const Surd projected = working_dot(w, "dot product", "AP · AB", "", ap, ab);
        explain_foot(w, origin, ab, projected, nearest->feature, foot);
        explain_length_of_ep(w, foot, p);
    }
}

void explain_image(Working *w, SurdVec3 p, SurdVec3 foot) {
    working_blank_line(w);
    working_remark(w, "mirror", "the foot E is halfway from P to its image");
    working_step(w, "image", "P'", "2 E - P = 2 × %s - %s = %s", TERM_VECTOR(w, foot),
                 TERM_VECTOR(w, p), RESULT_VECTOR(w, mirror_image(w->s, p, foot)));
}

void explain_match(Working *w, const Wall *wall, const Nearest *nearest, size_t rank) {
    if (rank > 1) {
        working_blank_line(w);
    }
    working_remark(w, "match", "rank %zu is feature %u", rank,
                   (unsigned)wall_part_of(wall, nearest->edge.index)->feature + 1);
    explain_nearest(w, nearest);
    if (nearest_side(w->s, nearest) == SIDE_INSIDE) {
        working_step(w, "inside the feature", "d", "0");
    }
}

void explain_displacement(Working *w, SurdVec3 a, SurdVec3 b, Angle bearing) {
    working_step(w, "from the point", "A", "%s", RESULT_VECTOR(w, a));
    working_step(w, "to the point", "B", "%s", RESULT_VECTOR(w, b));
    working_blank_line(w);
    const SurdVec3 ab = working_difference(w, "from A to B", "AB", "B - A", b, a);
    working_length(w, "distance", "|AB|", ab);
    if (!w->is_3d && !isnan(bearing.degrees)) {
        working_step(w, "bearing", "θ", "atan2(%s, %s) = %s° clockwise from the y axis",
                     TERM(w, surd_vec_x(&ab.xy)), TERM(w, surd_vec_y(&ab.xy)),
                     RESULT(w, surd_of_degrees(w->s, bearing)));
    }
}
