#include "output/working/construction.h"
#include "output/working/explain.h"

static const char *const sides[] = {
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
    working_say(w, purpose, "segment %u of part %u%s%s", wall_edge_number(wall, index),
                vertex->part + 1, label.length > 0 ? ", " : "", SHOWN(label));
}

static void explain_given(Working *w, const Nearest *nearest) {
    static const char *const extents[] = {[EXTENT_LINE] = "line through",
                                          [EXTENT_RAY] = "ray from",
                                          [EXTENT_SEGMENT] = "segment from"};
    const Edge *edge = &nearest->edge;
    const SurdVec a = surd_vec_of(edge->a);
    const SurdVec b = surd_vec_of(edge_vertex(w->s, edge, FEATURE_END));
    const SurdVec p = surd_vec_of(nearest->p);
    working_step(w, extents[edge->extent], "A", "%s", PAIR(w, a));
    working_step(w, "", "B", "%s", PAIR(w, b));
    working_step(w, "point", "P", "%s", PAIR(w, p));
    working_pause(w);
    working_difference(w, "from A to B", "AB", "B - A", &b, &a);
    working_difference(w, "from A to P", "AP", "P - A", &p, &a);
}

static void explain_both_ways(Working *w, const Nearest *nearest) {
    const Construction c = construction_of(w->s, nearest);
    const SurdVec ab = surd_vec_of(nearest->edge.ab);
    working_length(w, "length of AB", "|AB|", &ab);
    working_step(w, "unit direction", "u", "AB / |AB| = %s / %s = %s", TERM_PAIR(w, ab),
                 FACTOR(w, surd_root(nearest->edge.length2)), PAIR(w, c.direction));
    working_step(w, "unit normal", "n", "(-uy, ux) = %s", PAIR(w, c.normal));
    working_pause(w);
    working_dot(w, "dot product", "AP · n", "", &c.ap, &c.normal);
    working_step(w, "cross product", "u × AP", "%s × %s - %s × %s = %s",
                 FACTOR(w, surd_vec_x(&c.direction)), FACTOR(w, surd_vec_y(&c.ap)),
                 FACTOR(w, surd_vec_y(&c.direction)), FACTOR(w, surd_vec_x(&c.ap)),
                 RESULT(w, c.cross));
    working_pause(w);
}

static void explain_straight(Working *w, const Nearest *nearest) {
    const Edge *edge = &nearest->edge;
    explain_given(w, nearest);
    const Exact ahead = vec_dot(w->s, nearest->projection.ap, edge->ab);
    const Surd share = surd_fraction(ahead, edge->length2);
    const SurdVec ab = surd_vec_of(edge->ab);
    const SurdVec foot = nearest_point(w->s, nearest);
    explain_both_ways(w, nearest);
    working_step(w, "share of AB", "k", "AP · AB / |AB|² = %s / %s = %s", FACTOR(w, surd_of(ahead)),
                 FACTOR(w, surd_of(edge->length2)), RESULT(w, share));
    if (nearest->projection.feature == FEATURE_FACE) {
        working_along(w, "nearest point", "E", "A + k AB", edge->a, share, &ab, &foot);
    } else {
        working_say(w, "past the end", "the perpendicular from P falls beyond %s",
                    end_name(nearest));
    }
}

static void explain_round(Working *w, const Nearest *nearest) {
    Scratch *s = w->s;
    const Edge *edge = &nearest->edge;
    const Arc *arc = edge->arc;
    const SurdVec radial = {.a = arc_radial(s, arc, nearest->p), .d = arc->scale};
    const SurdVec centre = {.a = arc->centre, .d = arc->scale};
    const SurdVec p = surd_vec_of(nearest->p);
    if (!vec_is_zero(edge->ab)) {
        working_step(w, "arc from", "A", "%s", PAIR(w, surd_vec_of(edge->a)));
        working_step(w, arc->sense > 0 ? "anticlockwise to" : "clockwise to", "B", "%s",
                     PAIR(w, surd_vec_of(edge_vertex(s, edge, FEATURE_END))));
    }
    working_step(w, vec_is_zero(edge->ab) ? "circle about" : "about", "C", "%s", PAIR(w, centre));
    working_step(w, "of radius", "r", "%s", RESULT(w, arc_true_radius(arc)));
    working_step(w, "point", "P", "%s", PAIR(w, surd_vec_of(nearest->p)));
    working_pause(w);
    working_difference(w, "from C to P", "CP", "P - C", &p, &centre);
    working_length(w, "length of CP", "|CP|", &radial);
    working_pause(w);
    if (nearest->projection.feature != FEATURE_FACE) {
        working_say(w, "past the end", "the ray from C through P misses the arc, and %s is nearer",
                    end_name(nearest));
    } else if (vec_is_zero(radial.a)) {
        working_say(w, "at the centre", "every point is as near, so E is the first");
        working_step(w, "nearest point", "E", "%s", PAIR(w, nearest_point(s, nearest)));
    } else {
        working_step(w, "nearest point", "E", "C + r CP / |CP| = %s + %s × %s / %s = %s",
                     TERM_PAIR(w, centre), FACTOR(w, arc_true_radius(arc)), TERM_PAIR(w, radial),
                     FACTOR(w, surd_vec_length(s, &radial)), PAIR(w, nearest_point(s, nearest)));
    }
}

static void explain_distance(Working *w, const Nearest *nearest) {
    Scratch *s = w->s;
    const Arc *arc = nearest->edge.arc;
    const Surd distance = nearest_distance(s, nearest);
    if (nearest->projection.feature != FEATURE_FACE) {
        const Vec end = edge_vertex(s, &nearest->edge, nearest->projection.feature);
        const SurdVec way = surd_vec_of(vec_sub(s, nearest->p, end));
        working_length(w, "distance", "|EP|", &way);
    } else if (arc == NULL) {
        working_step(w, "distance", "|EP|", "|AP · n| = %s", RESULT(w, distance));
    } else {
        const SurdVec radial = {.a = arc_radial(s, arc, nearest->p), .d = arc->scale};
        working_step(w, "distance", "|EP|", "||CP| - r| = |%s - %s| = %s",
                     TERM(w, surd_vec_length(s, &radial)), TERM(w, arc_true_radius(arc)),
                     RESULT(w, distance));
    }
}

static void explain_two_points(Working *w, const Nearest *nearest) {
    const SurdVec e = surd_vec_of(nearest->edge.a);
    const SurdVec p = surd_vec_of(nearest->p);
    working_step(w, "from the point", "E", "%s", PAIR(w, e));
    working_step(w, "to the point", "P", "%s", PAIR(w, p));
    working_pause(w);
    working_difference(w, "from E to P", "EP", "P - E", &p, &e);
    explain_distance(w, nearest);
}

void explain_nearest(Working *w, const Nearest *nearest) {
    const bool is_round = nearest->edge.arc != NULL;
    if (nearest->shape->kind == SHAPE_WALL && nearest->shape->wall->vertex_count > 1) {
        explain_segment(w, "nearest of the wall", nearest->shape->wall, nearest->edge.index);
    }
    if (edge_is_point(&nearest->edge)) {
        explain_two_points(w, nearest);
        return;
    }
    (is_round ? explain_round : explain_straight)(w, nearest);
    if (nearest->projection.feature != FEATURE_FACE) {
        working_step(w, "nearest point", "E", "%s = %s", end_name(nearest),
                     PAIR(w, nearest_point(w->s, nearest)));
    }
    working_say(w, "side", "P is %s",
                (is_round ? round_sides : sides)[nearest_side(w->s, nearest)]);
    explain_distance(w, nearest);
}
