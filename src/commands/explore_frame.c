#include "commands/explorer.h"
#include "commands/job/scene.h"
#include "output/working/construction.h"
#include "render/draw/draw.h"

static void say_pair(Figure *figure, const char *name, Point pair) {
    buffer_printf(&figure->caption, "%s %s,%s  ", name, BRIEF(pair.x), BRIEF(pair.y));
}

static void say_number(Scratch *s, Figure *figure, const char *name, Surd number) {
    buffer_printf(&figure->caption, "%s %s  ", name, BRIEF(surd_to_double(s, number)));
}

static void end_line(Figure *figure) {
    figure->caption.length = text_trim(buffer_text(&figure->caption)).length;
    buffer_add_char(&figure->caption, '\n');
}

static void say_inputs(const Explorer *explorer, Figure *figure) {
    for (Handle handle = HANDLE_A; handle < HANDLE_COUNT; handle++) {
        const char plain[] = {HANDLE_NAMES[handle], '\0'};
        const char chosen[] = {'[', HANDLE_NAMES[handle], ']', '\0'};
        const Point at = point_at(explorer->s, explorer->handles[handle]);
        buffer_printf(&figure->caption, "%s %s,%s  ", handle == explorer->chosen ? chosen : plain,
                      PRINTED(at.x), PRINTED(at.y));
    }
    say_number(explorer->s, figure, "R", surd_of(explorer->radius));
    end_line(figure);
}

static void say_results(Scratch *s, Figure *figure, const Contact *contact) {
    SurdVec out;
    say_number(s, figure, "distance", nearest_distance(s, &contact->nearest));
    say_number(s, figure, "gap", contact->gap);
    buffer_printf(&figure->caption, "%s  ", contact_state_name(contact->state));
    if (contact_bounce(s, contact, &out)) {
        say_pair(figure, "bounces to V'", point_of(s, out));
    }
    end_line(figure);
}

// AP is the hypotenuse of two right triangles, with their corners at D and E.
static void draw_construction(Scratch *s, Figure *figure, Edge line, Vec p) {
    line.extent = EXTENT_LINE;
    const Shape endless = shape_of_edge(line);
    Nearest nearest;
    nearest_find(s, &endless, p, &nearest);
    const Construction c = construction_of(s, &nearest);
    const Point a = point_at(s, line.a);
    const Point e = point_of(s, nearest_point(s, &nearest));
    const Point d = point_along(a, point_of(s, c.normal), surd_to_double(s, c.dot));
    draw_edge(s, figure, &line, INK_GUIDE);
    figure_endless(figure, ITEM_LINE, INK_GUIDE, a, point_of(s, c.normal));
    figure_join(figure, ITEM_PATH, INK_GUIDE, d, point_at(s, p));
    figure_join(figure, ITEM_PATH, INK_GUIDE, e, point_at(s, p));
    figure_join(figure, ITEM_PATH, INK_MEASURE, a, d);
    figure_join(figure, ITEM_PATH, INK_BALL, a, point_at(s, p));
    draw_point(figure, INK_MEASURE, d, "D");
    draw_point(figure, INK_MEASURE, e, "E");
    say_number(s, figure, "AD = AP . normal =", c.dot);
    say_number(s, figure, "  EP = direction x AP =", c.cross);
}

static void draw_scene(const Explorer *explorer, Figure *figure) {
    Scratch *s = explorer->s;
    const Vec *handles = explorer->handles;
    const Circle circle = {handles[HANDLE_P], explorer->radius, handles[HANDLE_V]};
    const ContactRules rules = {.surface.restitution = exact_int(1)};
    Shape shape =
        shape_of_edge(edge_between(s, handles[HANDLE_A], handles[HANDLE_B], explorer->extent));
    const bool is_point = edge_is_point(&shape.edge);
    shape.edge.extent = is_point ? EXTENT_SEGMENT : explorer->extent;
    Contact contact;
    contact_find(s, &shape, &circle, &rules, &contact);
    say_inputs(explorer, figure);
    say_results(s, figure, &contact);
    draw_shape(s, figure, &shape);
    draw_contact(s, figure, &contact, explorer->arrow_time);
    if (is_point) {
        buffer_add_string(&figure->caption, "A = B, so there is no line: this is to that point");
    } else if (explorer->shows_construction) {
        draw_construction(s, figure, shape.edge, circle.centre);
    } else {
        buffer_add_string(&figure->caption, explorer->y_down ? "y points down" : "y points up");
    }
    end_line(figure);
    buffer_add_string(&figure->caption, "drag, or a b p v: pick  arrows: move  + -: R  "
                                        "z: construction  f: fit  q: quit\n");
}

// The arrows are scaled to the scene without them, and the frame to the scene with them.
static bool fit(Explorer *explorer, Error *error) {
    const Point velocity = point_at(explorer->s, explorer->handles[HANDLE_V]);
    const double speed = hypot(velocity.x, velocity.y);
    Figure figure = {0};
    explorer->arrow_time = 0;
    draw_scene(explorer, &figure);
    explorer->arrow_time = arrow_time(figure_size(&figure), speed > 0 ? speed : 10);
    draw_scene(explorer, &figure);
    explorer->bounds = figure.bounds;
    explorer->is_fitted = figure_check(&figure, error);
    figure_free(&figure);
    return explorer->is_fitted;
}

bool explorer_draw(void *context, const Display *display, Buffer *lines, Error *error) {
    Explorer *explorer = context;
    const ScratchMark mark = scratch_mark(explorer->s);
    Figure figure = {.y_down = explorer->y_down};
    bool ok = explorer->is_fitted || fit(explorer, error);
    draw_scene(explorer, &figure);
    figure.bounds = explorer->bounds;
    ok = ok && figure_check(&figure, error);
    if (ok) {
        explorer->layout = plot_render(lines, &figure, display);
    }
    figure_free(&figure);
    scratch_rewind(explorer->s, mark);
    return ok;
}
