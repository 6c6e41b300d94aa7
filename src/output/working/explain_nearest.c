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

static const char *end_name(const Nearest *nearest) {
    return nearest->projection.feature == FEATURE_START ? "A" : "B";
}

void explain_segment(Working *w, const char *purpose, const Wall *wall, uint32_t index) {
    const Vertex *vertex = &wall->vertices[index];
    const Text label = wall_label(wall, wall_part_of(wall, index));
    working_remark(w, purpose, "segment %u of part %u%s%s", wall_edge_number(wall, index),
                   vertex->part + 1, label.length > 0 ? ", " : "", ESCAPED(label));
}

static void explain_line_and_point(Working *w, const Nearest *nearest) {
    static const char *const extents[] = {[EXTENT_LINE] = "line through",
                                          [EXTENT_RAY] = "ray from",
                                          [EXTENT_SEGMENT] = "segment from"};
    const Edge *edge = &nearest->edge;
    const SurdVec a = surd_vec_of(edge->a);
    const SurdVec b = surd_vec_of(edge_vertex(w->s, edge, FEATURE_END));
    const SurdVec p = surd_vec_of(nearest->p);
    working_step(w, extents[edge->extent], "A", "%s", RESULT_PAIR(w, a));
    working_step(w, "", "B", "%s", RESULT_PAIR(w, b));
    working_step(w, "point", "P", "%s", RESULT_PAIR(w, p));
    working_blank_line(w);
    working_difference(w, "from A to B", "AB", "B - A", &b, &a);
    working_difference(w, "from A to P", "AP", "P - A", &p, &a);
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
    working_length(w, "length of AB", "|AB|", &ab);
    working_step(w, "unit direction", "u", "AB / |AB| = %s / %s = %s", TERM_PAIR(w, ab),
                 FACTOR(w, surd_root(nearest->edge.length2)), RESULT_PAIR(w, c.direction));
    working_step(w, "unit normal", "n", "(-uy, ux) = %s", RESULT_PAIR(w, c.normal));
    working_blank_line(w);
    working_dot(w, "dot product", "AP · n", "", &c.ap, &c.normal);
    working_step(w, "cross product", "u × AP", "%s × %s - %s × %s = %s",
                 FACTOR(w, surd_vec_x(&c.direction)), FACTOR(w, surd_vec_y(&c.ap)),
                 FACTOR(w, surd_vec_y(&c.direction)), FACTOR(w, surd_vec_x(&c.ap)),
                 RESULT(w, c.cross));
    working_blank_line(w);
}

// Projects P onto the line: the foot of the perpendicular is A + k AB, with k = AP · AB / |AB|².
static void explain_straight(Working *w, const Nearest *nearest) {
    const Edge *edge = &nearest->edge;
    explain_line_and_point(w, nearest);
    const Exact projected = exact_vec_dot(w->s, nearest->projection.ap, edge->ab);
    const Surd fraction = surd_fraction(projected, edge->length2);
    const SurdVec ab = surd_vec_of(edge->ab);
    const SurdVec foot = nearest_point(w->s, nearest);
    explain_line_construction(w, nearest);
    working_step(w, "share of AB", "k", "AP · AB / |AB|² = %s / %s = %s",
                 FACTOR(w, surd_of(projected)), FACTOR(w, surd_of(edge->length2)),
                 RESULT(w, fraction));
    if (nearest->projection.feature == FEATURE_FACE) {
        working_along(w, "nearest point", "E", "A + k AB", edge->a, fraction, &ab, &foot);
    } else {
        working_remark(w, "past the end", "the perpendicular from P falls beyond %s",
                       end_name(nearest));
    }
}

// The nearest point of a circle is on the ray from its centre through P.
static void explain_round(Working *w, const Nearest *nearest) {
    Scratch *s = w->s;
    const Edge *edge = &nearest->edge;
    const Arc *arc = edge->arc;
    const SurdVec radial = {.a = arc_radial(s, arc, nearest->p), .d = arc->scale};
    const SurdVec centre = arc_unscaled_centre(arc);
    const SurdVec p = surd_vec_of(nearest->p);
    if (!exact_vec_is_zero(edge->ab)) {
        working_step(w, "arc from", "A", "%s", RESULT_PAIR(w, surd_vec_of(edge->a)));
        working_step(w, arc->sense > 0 ? "anticlockwise to" : "clockwise to", "B", "%s",
                     RESULT_PAIR(w, surd_vec_of(edge_vertex(s, edge, FEATURE_END))));
    }
    working_step(w, exact_vec_is_zero(edge->ab) ? "circle about" : "about", "C", "%s",
                 RESULT_PAIR(w, centre));
    working_step(w, "of radius", "r", "%s", RESULT(w, arc_unscaled_radius(arc)));
    working_step(w, "point", "P", "%s", RESULT_PAIR(w, surd_vec_of(nearest->p)));
    working_blank_line(w);
    working_difference(w, "from C to P", "CP", "P - C", &p, &centre);
    working_length(w, "length of CP", "|CP|", &radial);
    working_blank_line(w);
    if (nearest->projection.feature != FEATURE_FACE) {
        working_remark(w, "past the end",
                       "the ray from C through P misses the arc, and %s is nearer",
                       end_name(nearest));
    } else if (exact_vec_is_zero(radial.a)) {
        working_remark(w, "at the centre", "every point is as near, so E is the first");
        working_step(w, "nearest point", "E", "%s", RESULT_PAIR(w, nearest_point(s, nearest)));
    } else {
        working_step(w, "nearest point", "E", "C + r CP / |CP| = %s + %s × %s / %s = %s",
                     TERM_PAIR(w, centre), FACTOR(w, arc_unscaled_radius(arc)),
                     TERM_PAIR(w, radial), FACTOR(w, surd_vec_length(s, &radial)),
                     RESULT_PAIR(w, nearest_point(s, nearest)));
    }
}

static void explain_distance(Working *w, const Nearest *nearest) {
    Scratch *s = w->s;
    const Arc *arc = nearest->edge.arc;
    const Surd distance = nearest_distance(s, nearest);
    if (nearest->projection.feature != FEATURE_FACE) {
        const ExactVec end = edge_vertex(s, &nearest->edge, nearest->projection.feature);
        const SurdVec offset = surd_vec_of(exact_vec_sub(s, nearest->p, end));
        working_length(w, "distance", "|EP|", &offset);
    } else if (arc == NULL) {
        working_step(w, "distance", "|EP|", "|AP · n| = %s", RESULT(w, distance));
    } else {
        const SurdVec radial = {.a = arc_radial(s, arc, nearest->p), .d = arc->scale};
        working_step(w, "distance", "|EP|", "||CP| - r| = |%s - %s| = %s",
                     TERM(w, surd_vec_length(s, &radial)), TERM(w, arc_unscaled_radius(arc)),
                     RESULT(w, distance));
    }
}

static void explain_two_points(Working *w, const Nearest *nearest) {
    const SurdVec e = surd_vec_of(nearest->edge.a);
    const SurdVec p = surd_vec_of(nearest->p);
    working_step(w, "from the point", "E", "%s", RESULT_PAIR(w, e));
    working_step(w, "to the point", "P", "%s", RESULT_PAIR(w, p));
    working_blank_line(w);
    working_difference(w, "from E to P", "EP", "P - E", &p, &e);
    explain_distance(w, nearest);
}

void explain_coefficients(Working *w) {
    const Equation *equation = w->equation;
    const Exact terms[] = {equation->normal.x, equation->normal.y, equation->constant};
    working_remark(w, "line", "%s", ESCAPED(equation->text));
    working_remark(w, "as ax + by + c = 0", "%s = 0",
                   working_format_sum(w, terms, (const char *const[]){"x", "y", ""}, 3).string);
    working_remark(w, "", "a = %s, b = %s, c = %s", TERM(w, surd_of(terms[0])),
                   TERM(w, surd_of(terms[1])), TERM(w, surd_of(terms[2])));
}

// The formulas for a line ax + by + c = 0, with the coefficients that were typed. (a, b) is a
// normal of the line, and a step of k times that changes ax + by + c by k (a² + b²).
static void explain_equation(Working *w, const Nearest *nearest) {
    static const char *const sides[] = {"the right-hand side is the greater at P",
                                        "P is on the line",
                                        "the left-hand side is the greater at P"};
    Scratch *s = w->s;
    const Equation *equation = w->equation;
    const SurdVec normal = surd_vec_of(equation->normal);
    const SurdVec p = surd_vec_of(nearest->p);
    const Surd a = surd_vec_x(&normal);
    const Surd b = surd_vec_y(&normal);
    const Surd c = surd_of(equation->constant);
    const Surd value = surd_add(s, surd_vec_dot(s, &normal, &p), c);
    const Exact length2 = exact_vec_dot(s, equation->normal, equation->normal);
    const Surd multiple = surd_div(s, value, surd_of(length2));
    explain_coefficients(w);
    working_step(w, "point", "P", "(x, y) = %s", RESULT_PAIR(w, p));
    working_blank_line(w);
    working_step(w, "value at P", "f(P)", "ax + by + c = %s × %s + %s × %s + %s = %s", FACTOR(w, a),
                 FACTOR(w, surd_vec_x(&p)), FACTOR(w, b), FACTOR(w, surd_vec_y(&p)), FACTOR(w, c),
                 RESULT(w, value));
    working_remark(w, "side", "%s", sides[1 + surd_sign(s, value)]);
    working_step(w, "distance", "|EP|",
                 "|ax + by + c| / √(a² + b²) = |%s| / √(%s² + %s²) = %s / %s = %s", TERM(w, value),
                 FACTOR(w, a), FACTOR(w, b), FACTOR(w, surd_abs(s, value)),
                 FACTOR(w, surd_root(length2)), RESULT(w, nearest_distance(s, nearest)));
    working_blank_line(w);
    working_remark(w, "perpendicular", "it runs from P along (a, b), and its foot is E");
    working_step(w, "", "k", "f(P) / (a² + b²) = %s / %s = %s", FACTOR(w, value),
                 FACTOR(w, surd_of(length2)), RESULT(w, multiple));
    working_step(w, "nearest point", "E", "P - k (a, b) = %s - %s × %s = %s", TERM_PAIR(w, p),
                 FACTOR(w, multiple), TERM_PAIR(w, normal),
                 RESULT_PAIR(w, nearest_point(s, nearest)));
}

void explain_nearest(Working *w, const Nearest *nearest) {
    if (w->equation != NULL && nearest->shape->kind == SHAPE_EDGE) {
        explain_equation(w, nearest);
        return;
    }
    const bool is_round = nearest->edge.arc != NULL;
    if (nearest->shape->kind == SHAPE_WALL && nearest->shape->wall->vertex_count > 1) {
        explain_segment(w, "nearest of the wall", nearest->shape->wall, nearest->edge.index);
    }
    if (edge_is_point(&nearest->edge)) {
        explain_two_points(w, nearest);
        return;
    }
    if (is_round) {
        explain_round(w, nearest);
    } else {
        explain_straight(w, nearest);
    }
    if (nearest->projection.feature != FEATURE_FACE) {
        working_step(w, "nearest point", "E", "%s = %s", end_name(nearest),
                     RESULT_PAIR(w, nearest_point(w->s, nearest)));
    }
    working_remark(w, "side", "P is %s",
                   (is_round ? round_sides : straight_sides)[nearest_side(w->s, nearest)]);
    explain_distance(w, nearest);
}

void explain_image(Working *w, const Nearest *nearest) {
    const SurdVec p = surd_vec_of(nearest->p);
    const SurdVec foot = nearest_point(w->s, nearest);
    const SurdVec twice = surd_vec_add(w->s, &foot, &foot);
    explain_nearest(w, nearest);
    working_blank_line(w);
    working_remark(w, "mirror", "the foot E is halfway from P to its image");
    working_step(w, "image", "P'", "2 E - P = 2 × %s - %s = %s", TERM_PAIR(w, foot),
                 TERM_PAIR(w, p), RESULT_PAIR(w, surd_vec_sub(w->s, &twice, &p)));
}
