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

void explain_segment(Working *w, const char *purpose, const Wall *wall, uint32_t index) {
    const Vertex *vertex = &wall->vertices[index];
    const Text label = wall_label(wall, wall_part_of(wall, index));
    working_say(w, purpose, "segment %u of part %u%s%s", vertex->number, vertex->part + 1,
                label.length > 0 ? ", " : "", SHOWN(label));
}

static void explain_given(Working *w, const Nearest *nearest) {
    static const char *const extents[] = {[EXTENT_LINE] = "line through",
                                          [EXTENT_RAY] = "ray from",
                                          [EXTENT_SEGMENT] = "segment from"};
    const Edge *edge = &nearest->edge;
    if (nearest->shape->kind == SHAPE_WALL) {
        explain_segment(w, "nearest of the wall", nearest->shape->wall, edge->index);
    }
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

void explain_nearest(Working *w, const Nearest *nearest) {
    const Feature feature = nearest->projection.feature;
    const char *end = feature == FEATURE_START ? "A" : "B";
    explain_given(w, nearest);
    if (edge_is_point(&nearest->edge)) {
        working_say(w, "no direction", "A and B are one point");
    } else {
        explain_both_ways(w, nearest);
        if (feature != FEATURE_FACE) {
            working_say(w, "past the end", "the perpendicular from P falls beyond %s", end);
        }
    }
    if (feature == FEATURE_FACE) {
        working_step(w, "nearest point", "E", "A + %s * AB", FACTOR(w, nearest_t(w->s, nearest)));
    } else {
        working_step(w, "nearest point", "E", "%s", end);
    }
    working_step(w, "", "", "%s", PAIR(w, nearest_point(w->s, nearest)));
    working_say(w, "side", "P is %s", sides[nearest_side(w->s, nearest)]);
    working_step(w, "distance", "|EP|", "%s", NUMBER(w, nearest_distance(nearest)));
}
