#include "core/collide/push_out.h"
#include "render/draw/draw.h"

static double length_of(Point v) {
    return hypot(v.x, v.y);
}

double arrow_time(double size, double speed) {
    const double ideal = 0.45 * size / speed;
    if (!isnormal(ideal) || (ideal > 0.3 && ideal < 3)) {
        return 1;
    }
    const double power = pow(10, floor(log10(ideal)));
    return power * (ideal >= 5 * power ? 5 : ideal >= 2 * power ? 2 : 1);
}

static void draw_arrow(Figure *figure, Ink ink, Point from, Point velocity, double time,
                       const char *name) {
    if (length_of(velocity) > 0) {
        const Point tip = point_along(from, velocity, time);
        figure_join(figure, ITEM_ARROW, ink, from, tip);
        figure_label(figure, ink, tip, text_of(name));
    }
}

static void caption_velocity(Figure *figure, const char *name, Point velocity) {
    buffer_printf(&figure->caption, "%s = (%s, %s)", name, BRIEF(velocity.x), BRIEF(velocity.y));
}

static void caption_arrows(Figure *figure, Point in, Point out, double time) {
    caption_velocity(figure, "V", in);
    caption_velocity(figure, ", V'", out);
    if (time != 1) {
        buffer_printf(&figure->caption, ", drawn %s times as long", BRIEF(time));
    }
    buffer_add_char(&figure->caption, '\n');
}

void draw_nearest(Scratch *s, Figure *figure, const Nearest *nearest) {
    const Point p = point_at(s, nearest->p);
    const Point foot = point_of(s, nearest_point(s, nearest));
    figure_join(figure, ITEM_PATH, INK_MEASURE, foot, p);
    figure_mark(figure, ITEM_DOT, INK_MEASURE, foot);
    draw_point(figure, INK_BALL, p, "P");
    figure_label(figure, INK_MEASURE, point_between(foot, p, 0.5),
                 text_of(BRIEF(surd_to_double(s, nearest_distance(s, nearest)))));
}

static void caption_place(Figure *figure, const Shape *shape, uint32_t index) {
    if (shape->kind == SHAPE_WALL && index != NO_EDGE) {
        const Vertex *vertex = &shape->wall->vertices[index];
        buffer_printf(&figure->caption, " on segment %u of part %u",
                      wall_edge_number(shape->wall, index), vertex->part + 1);
    }
    buffer_add_char(&figure->caption, '\n');
}

void depict_nearest(Scratch *s, Figure *figure, const Nearest *nearest, bool is_signed) {
    const Point foot = point_of(s, nearest_point(s, nearest));
    const Surd distance =
        is_signed ? nearest_signed_distance(s, nearest) : nearest_distance(s, nearest);
    draw_nearest(s, figure, nearest);
    buffer_printf(&figure->caption, "%sdistance %s, to (%s, %s)", is_signed ? "signed " : "",
                  BRIEF(surd_to_double(s, distance)), BRIEF(foot.x), BRIEF(foot.y));
    caption_place(figure, nearest->shape, nearest->edge.index);
}

static void draw_circle(Scratch *s, Figure *figure, const Contact *contact) {
    const Circle *circle = contact->circle;
    const double radius = exact_to_double(s, circle->radius);
    SurdVec pushed;
    if (surd_sign(s, contact->gap) < 0 && push_out(s, contact, &pushed) != PUSH_NO_ROOM) {
        figure_circle(figure, INK_GUIDE, point_of(s, pushed), radius);
    }
    figure_circle(figure, contact->state == CONTACT_CLEAR ? INK_BALL : INK_HIT,
                  point_at(s, circle->centre), radius);
    draw_nearest(s, figure, &contact->nearest);
}

// Returns the velocity afterwards.
static Point draw_bounce(Scratch *s, Figure *figure, const Contact *contact, double time) {
    const Point p = point_at(s, contact->circle->centre);
    SurdVec out;
    draw_arrow(figure, INK_BEFORE, p, point_at(s, contact->circle->velocity), time, "V");
    if (contact_bounce(s, contact, &out)) {
        draw_arrow(figure, INK_AFTER, p, point_of(s, out), time, "V'");
    }
    return point_of(s, out);
}

void draw_contact(Scratch *s, Figure *figure, const Contact *contact, double time) {
    draw_circle(s, figure, contact);
    draw_bounce(s, figure, contact, time);
}

void depict_contact(Scratch *s, Figure *figure, const Contact *contact) {
    const Point velocity = point_at(s, contact->circle->velocity);
    draw_circle(s, figure, contact);
    buffer_printf(&figure->caption, "%s: gap %s", contact_state_name(contact->state),
                  BRIEF(surd_to_double(s, contact->gap)));
    caption_place(figure, contact->nearest.shape, contact->nearest.edge.index);
    if (length_of(velocity) > 0) {
        const double time = arrow_time(figure_size(figure), length_of(velocity));
        caption_arrows(figure, velocity, draw_bounce(s, figure, contact, time), time);
    }
}

void depict_sweep(Scratch *s, Figure *figure, const Sweep *sweep) {
    const Point start = point_at(s, sweep->circle->centre);
    const Point end = point_of(s, sweep_centre(s, sweep));
    const double radius = exact_to_double(s, sweep->circle->radius);
    figure_circle(figure, INK_BALL, start, radius);
    figure_circle(figure, sweep->hit ? INK_HIT : INK_GUIDE, end, radius);
    figure_join(figure, ITEM_ARROW, INK_BEFORE, start, end);
    draw_point(figure, INK_BALL, start, "P");
    buffer_printf(&figure->caption, "%s t = %s", sweep->hit ? "hit at" : "miss: no hit by",
                  BRIEF(surd_to_double(s, sweep->impact.time)));
    caption_place(figure, sweep->shape, sweep->hit ? sweep->impact.place.edge : NO_EDGE);
    if (sweep->hit) {
        const Point out = point_of(s, sweep_velocity(s, sweep));
        const double time = arrow_time(figure_size(figure), length_of(out));
        draw_point(figure, INK_HIT, point_of(s, sweep_point(s, sweep)), "hit");
        draw_arrow(figure, INK_AFTER, end, out, time, "V'");
        caption_arrows(figure, point_at(s, sweep->circle->velocity), out, time);
    }
    if (!vec_is_zero(sweep->rules->surface.velocity)) {
        buffer_add_string(&figure->caption, "the wall is drawn where it starts\n");
    }
}

void depict_reflection(Scratch *s, Figure *figure, const Reflection *reflection) {
    const Point origin = {0, 0};
    const Point in = point_of(s, reflection->in);
    const Point out = point_of(s, reflection->out);
    const Point tail = point_along(origin, in, -1);
    const Point normal = point_of(s, surd_vec_unit(s, reflection->normal.a));
    const double angle_in = angle_from_normal(s, &reflection->in, &reflection->normal);
    const double angle_out = angle_from_normal(s, &reflection->out, &reflection->normal);
    draw_mirror(s, figure, reflection->normal.a);
    if (length_of(in) > 0) {
        figure_join(figure, ITEM_ARROW, INK_BEFORE, tail, origin);
        figure_label(figure, INK_BEFORE, tail, TEXT("V"));
    }
    draw_arrow(figure, INK_AFTER, origin, out, 1, "V'");
    figure_label(figure, INK_WALL, point_along(origin, normal, 0.7 * length_of(in)), TEXT("N"));
    caption_arrows(figure, in, out, 1);
    if (!isnan(angle_in) && !isnan(angle_out)) {
        buffer_printf(&figure->caption, "degrees from the normal: %s in, %s out\n", BRIEF(angle_in),
                      BRIEF(angle_out));
    }
}
