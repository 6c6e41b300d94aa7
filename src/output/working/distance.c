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
    working_step(w, extents[edge->extent], "A", "%s", PAIR(w, surd_vec_of(edge->a)));
    working_step(w, "", "B", "%s", PAIR(w, surd_vec_of(edge_vertex(w->s, edge, FEATURE_END))));
    working_step(w, "point", "P", "%s", PAIR(w, surd_vec_of(nearest->p)));
    working_pause(w);
    working_step(w, "from A to B", "AB", "%s", PAIR(w, surd_vec_of(edge->ab)));
    working_step(w, "from A to P", "AP", "%s", PAIR(w, surd_vec_of(nearest->projection.ap)));
}

static void explain_both_ways(Working *w, const Nearest *nearest) {
    const Construction c = construction_of(w->s, nearest);
    const Surd x = surd_vec_x(&c.ap);
    const Surd y = surd_vec_y(&c.ap);
    working_step(w, "length of AB", "|AB|", "%s", NUMBER(w, surd_root(nearest->edge.length2)));
    working_step(w, "unit direction", "u", "AB / |AB| = %s", PAIR(w, c.direction));
    working_step(w, "unit normal", "n", "(-uy, ux) = %s", PAIR(w, c.normal));
    working_pause(w);
    working_step(w, "dot product", "AP . n", "%s * %s + %s * %s", FACTOR(w, x),
                 FACTOR(w, surd_vec_x(&c.normal)), FACTOR(w, y), FACTOR(w, surd_vec_y(&c.normal)));
    working_step(w, "", "", "%s", NUMBER(w, c.dot));
    working_step(w, "cross product", "u x AP", "%s * %s - %s * %s",
                 FACTOR(w, surd_vec_x(&c.direction)), FACTOR(w, y),
                 FACTOR(w, surd_vec_y(&c.direction)), FACTOR(w, x));
    working_step(w, "", "", "%s", NUMBER(w, c.cross));
    working_pause(w);
}

static void explain_straight(Working *w, const Nearest *nearest) {
    const Feature feature = nearest->projection.feature;
    explain_given(w, nearest);
    if (edge_is_point(&nearest->edge)) {
        working_say(w, "no direction", "A and B are one point");
    } else {
        explain_both_ways(w, nearest);
        if (feature != FEATURE_FACE) {
            working_say(w, "past the end", "the perpendicular from P falls beyond %s",
                        end_name(nearest));
        }
    }
    if (feature == FEATURE_FACE) {
        working_step(w, "nearest point", "E", "A + %s * AB", FACTOR(w, nearest_t(w->s, nearest)));
    }
}

static void explain_round(Working *w, const Nearest *nearest) {
    Scratch *s = w->s;
    const Edge *edge = &nearest->edge;
    const Arc *arc = edge->arc;
    const SurdVec radial = {.a = arc_radial(s, arc, nearest->p), .d = arc->scale};
    if (!vec_is_zero(edge->ab)) {
        working_step(w, "arc from", "A", "%s", PAIR(w, surd_vec_of(edge->a)));
        working_step(w, arc->sense > 0 ? "anticlockwise to" : "clockwise to", "B", "%s",
                     PAIR(w, surd_vec_of(edge_vertex(s, edge, FEATURE_END))));
    }
    working_step(w, vec_is_zero(edge->ab) ? "circle about" : "about", "C", "%s",
                 PAIR(w, ((SurdVec){.a = arc->centre, .d = arc->scale})));
    working_step(w, "of radius", "r", "%s", NUMBER(w, arc_true_radius(arc)));
    working_step(w, "point", "P", "%s", PAIR(w, surd_vec_of(nearest->p)));
    working_pause(w);
    working_step(w, "from C to P", "CP", "%s", PAIR(w, radial));
    working_step(w, "length of CP", "|CP|", "%s", NUMBER(w, surd_vec_length(s, &radial)));
    working_pause(w);
    if (nearest->projection.feature != FEATURE_FACE) {
        working_say(w, "past the end", "the ray from C through P misses the arc, and %s is nearer",
                    end_name(nearest));
    } else if (vec_is_zero(radial.a)) {
        working_say(w, "at the centre", "every point is as near, so E is the first");
        working_step(w, "nearest point", "E", "the start");
    } else {
        working_step(w, "nearest point", "E", "C + r * CP / |CP|");
    }
}

void explain_nearest(Working *w, const Nearest *nearest) {
    const bool is_round = nearest->edge.arc != NULL;
    const bool is_face = nearest->projection.feature == FEATURE_FACE;
    if (nearest->shape->kind == SHAPE_WALL) {
        explain_segment(w, "nearest of the wall", nearest->shape->wall, nearest->edge.index);
    }
    (is_round ? explain_round : explain_straight)(w, nearest);
    if (!is_face) {
        working_step(w, "nearest point", "E", "%s", end_name(nearest));
    }
    working_step(w, "", "", "%s", PAIR(w, nearest_point(w->s, nearest)));
    working_say(w, "side", "P is %s",
                (is_round ? round_sides : sides)[nearest_side(w->s, nearest)]);
    working_step(w, "distance", "|EP|", "%s%s", is_round && is_face ? "abs(|CP| - r) = " : "",
                 NUMBER(w, nearest_distance(w->s, nearest)));
}
