#include "render/draw/draw.h"

void draw_point(Figure *figure, Ink ink, Point at, const char *name) {
    figure_mark(figure, ITEM_DOT, ink, at);
    figure_label(figure, ink, at, text_of(name));
}

void draw_edge(Scratch *s, Figure *figure, const Edge *edge, Ink ink) {
    const Point a = point_at(s, edge->a);
    if (edge->extent == EXTENT_SEGMENT) {
        figure_join(figure, ITEM_PATH, ink, a, point_at(s, edge_vertex(s, edge, FEATURE_END)));
    } else {
        figure_endless(figure, edge->extent == EXTENT_LINE ? ITEM_LINE : ITEM_RAY, ink, a,
                       point_of(s, surd_vec_unit(s, edge->ab)));
    }
}

static ItemKind item_of(const Part *part, bool shows_way) {
    return part->count == 1                      ? ITEM_DOT
           : part->kind == PART_SHELL            ? ITEM_SHELL
           : part->kind == PART_HOLE             ? ITEM_HOLE
           : shows_way && part->kind != PART_BOX ? ITEM_ROUTE
                                                 : ITEM_PATH;
}

static void go_along(Scratch *s, Figure *figure, const Wall *wall, uint32_t index) {
    const Point end = point_at(s, wall->vertices[index + 1].at);
    if (!wall->vertices[index].is_round) {
        figure_add(figure, end);
        return;
    }
    const Edge edge = wall_edge(s, wall, index);
    const double half = edge.arc->sense * dd_to_double(arc_angle(s, &edge)) / 2;
    figure_add_arc(figure, point_of(s, edge_middle(s, &edge)), half);
    figure_add_arc(figure, end, half);
}

void draw_wall(Scratch *s, Figure *figure, const Wall *wall, bool has_sides) {
    enum { MOST_NAMED_PARTS = 30 }; // more would bury the wall under its labels
    const Part *end = wall->parts + wall->part_count;
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < end; part++) {
        figure_mark(figure, item_of(part, has_sides && wall->part_count <= MOST_NAMED_PARTS),
                    INK_WALL, point_at(s, wall->vertices[part->first].at));
        for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
            go_along(s, figure, wall, i);
            scratch_rewind(s, mark);
        }
    }
    for (const Part *part = wall->parts; part < end && wall->part_count <= MOST_NAMED_PARTS;
         part++) {
        if (part->label_length > 0 && part->kind != PART_HOLE) {
            figure_label(figure, INK_WALL, point_at(s, wall->vertices[part->first].at),
                         wall_label(wall, part));
        }
    }
}

void draw_shape(Scratch *s, Figure *figure, const Shape *shape) {
    if (shape->kind == SHAPE_WALL) {
        draw_wall(s, figure, shape->wall, true);
        return;
    }
    const Edge *line = &shape->edge;
    draw_edge(s, figure, line, INK_WALL);
    draw_point(figure, INK_WALL, point_at(s, line->a), "A");
    draw_point(figure, INK_WALL, point_at(s, edge_vertex(s, line, FEATURE_END)), "B");
}

void draw_mirror(Scratch *s, Figure *figure, Vec normal) {
    const Point origin = {0, 0};
    const Point unit = point_of(s, surd_vec_unit(s, normal));
    figure_endless(figure, ITEM_LINE, INK_WALL, origin, point_left(unit));
    figure_endless(figure, ITEM_LINE, INK_GUIDE, origin, unit);
}
