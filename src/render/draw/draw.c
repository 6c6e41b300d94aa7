#include "render/draw/draw.h"

#include "base/memory.h"
#include "core/collide/push_out.h"
#include "render/draw/map.h"

#include <stdio.h>

// The sizes of marks, as fractions of the figure's size.
static const double right_angle_size = 0.035;
static const double name_offset = 0.05;
static const double normal_length = 0.33;
static const double angle_mark_radius = 0.13;

// In radians.
static const double min_angle = 0.02; // a smaller angle is not marked
static const double min_angle_for_inner_label = 0.6;

// Unlike vec2d_length, this does not overflow: a figure's coordinates may reach 1e300.
static double length_of(Vec2d v) {
    return hypot(v.x, v.y);
}

static Vec2d direction_of(Vec2d v) {
    const double length = length_of(v);
    return (Vec2d){v.x / length, v.y / length};
}

// Marks and annotations

// Draws the small square at the foot of a perpendicular that ends at `top`, if there is space.
static void draw_right_angle(Figure *figure, Vec2d foot, Vec2d top) {
    const Vec2d rise = vec2d_sub(top, foot);
    const double height = length_of(rise);
    const double side = right_angle_size * figure_size(figure);
    if (height > side) {
        const Vec2d up = vec2d_scale(direction_of(rise), min_double(side, height / 2));
        const Vec2d aside = vec2d_add(foot, vec2d_perp(up));
        figure_add_segment(figure, ITEM_PATH, COLOUR_MEASURE, aside, vec2d_add(aside, up));
        figure_line_to(figure, vec2d_add(foot, up));
    }
}

// Names one end of a segment, just beyond it, so that the names of a short one are not swapped.
static void draw_end_name(Figure *figure, Colour colour, Vec2d end, Vec2d other, const char *name) {
    const Vec2d outward = vec2d_sub(end, other);
    Vec2d at = end;
    if (vec2d_max_norm(outward) > 0) {
        at = vec2d_mul_add(end, direction_of(outward), name_offset * figure_size(figure));
    }
    figure_add_label(figure, colour, at, text_of(name));
}

static void draw_normal(Figure *figure, Vec2d from, Vec2d normal) {
    const Vec2d tip = vec2d_mul_add(from, normal, normal_length * figure_size(figure));
    figure_add_segment(figure, ITEM_ARROW, COLOUR_GUIDE, from, tip);
    figure_add_label(figure, COLOUR_GUIDE, tip, TEXT("N"));
}

// Marks the angle between `direction` and the nearer half of the normal's line, with its degrees.
static void draw_angle(Figure *figure, Colour colour, Vec2d at, Vec2d normal, Vec2d direction,
                       double radius) {
    if (vec2d_max_norm(direction) == 0) {
        return;
    }
    const Vec2d end = direction_of(direction);
    const Vec2d start = vec2d_scale(normal, vec2d_dot(normal, end) < 0 ? -1 : 1);
    const double angle = atan2(vec2d_cross(start, end), vec2d_dot(start, end));
    if (fabs(angle) > min_angle) {
        char text[32];
        snprintf(text, sizeof text, "%.3g°", fabs(angle) * 180 / M_PI);
        figure_add_item(figure, ITEM_PATH, colour, vec2d_mul_add(at, start, radius));
        figure_arc_to(figure, vec2d_mul_add(at, end, radius), angle);
        const Vec2d outside = vec2d_mul_add(end, vec2d_perp(end), copysign(0.5, angle));
        const Vec2d label_direction =
            fabs(angle) > min_angle_for_inner_label ? vec2d_add(start, end) : outside;
        figure_add_label(figure, colour,
                         vec2d_mul_add(at, direction_of(label_direction), 1.4 * radius),
                         text_of(text));
    }
}

// Draws the unit normal at a bounce, and the angles that the velocities make with it. Their
// marks grow up to twofold to keep `clearance` from the bounce.
static void draw_angles(Figure *figure, Vec2d at, Vec2d normal, Vec2d in, Vec2d out,
                        double clearance) {
    const double usual = angle_mark_radius * figure_size(figure);
    const double radius = fmin(fmax(usual, clearance), 2 * usual);
    draw_normal(figure, at, normal);
    draw_angle(figure, COLOUR_BEFORE, at, normal, vec2d_scale(in, -1), radius);
    draw_angle(figure, COLOUR_AFTER, at, normal, out, 1.15 * radius);
}

Colour path_colour(uint64_t index) {
    static const Colour colours[] = {COLOUR_BALL, COLOUR_AFTER, COLOUR_BEFORE, COLOUR_MEASURE};
    return colours[index % COUNT_OF(colours)];
}

void draw_point(Figure *figure, Colour colour, Vec2d at, const char *name) {
    figure_add_item(figure, ITEM_DOT, colour, at);
    figure_add_label(figure, colour, at, text_of(name));
}

// Walls

void draw_edge(Scratch *s, Figure *figure, const Edge *edge, Colour colour) {
    const Vec2d a = vec2d_from_exact(s, edge->a);
    if (edge->extent == EXTENT_SEGMENT) {
        figure_add_segment(figure, ITEM_PATH, colour, a,
                           vec2d_from_exact(s, edge_vertex(s, edge, FEATURE_END)));
    } else {
        figure_add_line(figure, edge->extent == EXTENT_LINE ? ITEM_LINE : ITEM_RAY, colour, a,
                        vec2d_from_surd(s, surd_vec_normalize(s, edge->ab)));
    }
}

static ItemKind item_kind_for(const Part *part, bool shows_direction) {
    if (part->count == 1) {
        return ITEM_DOT;
    }
    if (part->kind == PART_SHELL) {
        return ITEM_SHELL;
    }
    if (part->kind == PART_HOLE) {
        return ITEM_HOLE;
    }
    return shows_direction && part->kind != PART_BOX ? ITEM_DIRECTED_PATH : ITEM_PATH;
}

// A round edge may be a whole circle, so it is drawn as two arcs that meet at its midpoint.
static void extend_along_edge(Scratch *s, Figure *figure, const Wall *wall, uint32_t index) {
    const Vec2d end = vec2d_from_exact(s, wall->vertices[index + 1].at);
    if (!wall->vertices[index].is_round) {
        figure_line_to(figure, end);
        return;
    }
    const Edge edge = wall_edge(s, wall, index);
    const double half = edge.arc->sense * dd_to_double(arc_angle(s, &edge)) / 2;
    figure_arc_to(figure, vec2d_from_surd(s, edge_midpoint(s, &edge)), half);
    figure_arc_to(figure, end, half);
}

static void begin_part(Figure *figure, const Wall *wall, const Part *part, bool has_sides) {
    enum { MAX_DIRECTED_PARTS = 30 }; // more would bury the wall under its arrowheads
    if (part->kind != PART_HOLE) {
        figure_add_part_label(figure, wall_label(wall, part));
    }
    figure_begin_item(figure,
                      item_kind_for(part, has_sides && wall->part_count <= MAX_DIRECTED_PARTS),
                      COLOUR_WALL);
}

void draw_wall(Scratch *s, Figure *figure, const Wall *wall, bool has_sides) {
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (wall->vertices[part->first].endless_ends > 0) {
            continue;
        }
        begin_part(figure, wall, part, has_sides);
        figure_line_to(figure, vec2d_from_exact(s, wall->vertices[part->first].at));
        for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
            extend_along_edge(s, figure, wall, i);
            scratch_rewind(s, mark);
        }
    }
}

void draw_geo_wall(Figure *figure, const Wall *wall, const GeoWall *geo_wall) {
    for (uint32_t i = 0; i < geo_wall->edge_count; i++) {
        const GeoEdge *edge = &geo_wall->edges[i];
        if (i == 0 || edge->part != edge[-1].part) {
            begin_part(figure, wall, &wall->parts[edge->part], true);
        }
        map_follow(figure, &edge->segment);
    }
}

void draw_geo_line(Figure *figure, const GeoSegment *line, bool names_ends) {
    const Vec2d a = map_wrap(figure, geo_degrees(&line->a));
    const Vec2d b = map_wrap(figure, geo_degrees(&line->b));
    figure_include(figure, bounds_around(a, b));
    const Bounds framed = figure->bounds;
    figure_begin_item(figure, ITEM_PATH, COLOUR_WALL);
    map_follow(figure, line);
    if (line->extent != EXTENT_SEGMENT) { // as in the plane, it just runs out of the picture
        figure->bounds = framed;
    }
    if (names_ends) {
        draw_point(figure, COLOUR_WALL, a, "A");
        draw_point(figure, COLOUR_WALL, b, "B");
    }
}

void draw_shape(Scratch *s, Figure *figure, const Shape *shape) {
    if (shape->kind == SHAPE_WALL) {
        draw_wall(s, figure, shape->wall, true);
        return;
    }
    const Edge *line = &shape->edge;
    draw_edge(s, figure, line, COLOUR_WALL);
    draw_point(figure, COLOUR_WALL, vec2d_from_exact(s, line->a), "A");
    draw_point(figure, COLOUR_WALL, vec2d_from_exact(s, edge_vertex(s, line, FEATURE_END)), "B");
}

void draw_mirror(Scratch *s, Figure *figure, ExactVec normal) {
    const Vec2d origin = {0, 0};
    const Vec2d unit = vec2d_from_surd(s, surd_vec_normalize(s, normal));
    figure_add_line(figure, ITEM_LINE, COLOUR_WALL, origin, vec2d_perp(unit));
    figure_add_line(figure, ITEM_LINE, COLOUR_GUIDE, origin, unit);
    figure_include(figure, (Bounds){origin, origin});
}

// Velocities

// The velocities of a bounce. Those of a wall that does not recoil are zero here, and not shown.
typedef struct {
    Vec2d in, out, wall_in, wall_out;
    bool recoils;
} Velocities;

// `off_immovable` is the velocity with which the ball would leave a wall that does not recoil.
static Velocities velocities_of(Scratch *s, ExactVec in, const SurdVec *off_immovable,
                                const Surface *surface, const Masses *masses) {
    const SurdVec3 out = VEC3(*off_immovable);
    const Recoil after = recoil_velocities(s, masses, exact_vec3(in, exact_int(0)), &out, surface);
    Velocities v = {vec2d_from_exact(s, in), vec2d_from_surd(s, after.ball.xy),
                    .recoils = masses_recoil(masses)};
    if (v.recoils) {
        v.wall_in = vec2d_from_exact(s, surface->velocity);
        v.wall_out = vec2d_from_surd(s, after.wall.xy);
    }
    return v;
}

// The ideal arrow is 0.45 of the scene. A time near 1 becomes 1, so that arrows are to scale if
// they can be. Any other is rounded down to 1, 2 or 5 times a power of ten.
double arrow_time(double size, double speed) {
    const double ideal = 0.45 * size / speed;
    if (!isnormal(ideal) || (ideal > 0.3 && ideal < 3)) {
        return 1;
    }
    const double power = pow(10, floor(log10(ideal)));
    if (ideal >= 5 * power) {
        return 5 * power;
    }
    return ideal >= 2 * power ? 2 * power : power;
}

static void draw_arrow(Figure *figure, Colour colour, Vec2d from, Vec2d velocity, double time,
                       const char *name) {
    if (length_of(velocity) > 0) {
        const Vec2d tip = vec2d_mul_add(from, velocity, time);
        figure_add_segment(figure, ITEM_ARROW, colour, from, tip);
        figure_add_label(figure, colour, tip, text_of(name));
    }
}

// Draws the incoming velocity as an arrow that ends at the bounce. Its name is a little way along,
// since the tail may be at P.
static void draw_arrival(Figure *figure, Vec2d at, Vec2d velocity, double time) {
    if (length_of(velocity) > 0) {
        const Vec2d tail = vec2d_mul_add(at, velocity, -time);
        figure_add_segment(figure, ITEM_ARROW, COLOUR_BEFORE, tail, at);
        figure_add_label(figure, COLOUR_BEFORE, vec2d_lerp(tail, at, 0.25), TEXT("V"));
    }
}

// A component that is negligible beside the other is the error of a rounded angle, and shows as 0.
static void caption_velocity(Figure *figure, const char *name, Vec2d v) {
    const double noise = 1e-15 * vec2d_max_norm(v);
    buffer_printf(&figure->caption, "%s = (%s, %s)", name,
                  SHORT_NUMBER(fabs(v.x) < noise ? 0 : v.x),
                  SHORT_NUMBER(fabs(v.y) < noise ? 0 : v.y));
}

static void caption_arrows(Figure *figure, const Velocities *v, double time) {
    caption_velocity(figure, "V", v->in);
    caption_velocity(figure, ", V'", v->out);
    if (v->recoils) {
        caption_velocity(figure, "\nW", v->wall_in);
        caption_velocity(figure, ", W'", v->wall_out);
    }
    if (time != 1) {
        buffer_printf(&figure->caption, "\narrows are drawn %s times as long", SHORT_NUMBER(time));
    }
    buffer_add_char(&figure->caption, '\n');
}

// Results

static void draw_nearest(Scratch *s, Figure *figure, const Nearest *nearest) {
    const Vec2d p = vec2d_from_exact(s, nearest->p);
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, nearest));
    figure_add_segment(figure, ITEM_PATH, COLOUR_MEASURE, foot, p);
    figure_add_item(figure, ITEM_DOT, COLOUR_MEASURE, foot);
    if (nearest->projection.feature == FEATURE_FACE) {
        draw_right_angle(figure, foot, p);
    }
    figure_add_item(figure, ITEM_DOT, COLOUR_BALL, p);
    draw_end_name(figure, COLOUR_BALL, p, foot, "P");
    figure_add_label(figure, COLOUR_MEASURE, vec2d_lerp(foot, p, 0.5),
                     text_of(SHORT_NUMBER(surd_to_double(s, nearest_distance(s, nearest)))));
}

// Ends a line of the caption, naming the segment if the shape is a wall.
static void caption_segment(Figure *figure, const Shape *shape, uint32_t index) {
    if (shape->kind == SHAPE_WALL && index != NO_EDGE) {
        const Vertex *vertex = &shape->wall->vertices[index];
        buffer_printf(&figure->caption, " on segment %u of part %u",
                      wall_edge_number(shape->wall, index), vertex->part + 1);
    }
    buffer_add_char(&figure->caption, '\n');
}

void draw_nearest_diagram(Scratch *s, Figure *figure, const Nearest *nearest, bool is_signed) {
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, nearest));
    const Surd distance =
        is_signed ? nearest_signed_distance(s, nearest) : nearest_distance(s, nearest);
    draw_nearest(s, figure, nearest);
    draw_end_name(figure, COLOUR_MEASURE, foot, vec2d_from_exact(s, nearest->p), "E");
    buffer_printf(&figure->caption, "%sdistance %s, to E = (%s, %s)", is_signed ? "signed " : "",
                  SHORT_NUMBER(surd_to_double(s, distance)), SHORT_NUMBER(foot.x),
                  SHORT_NUMBER(foot.y));
    caption_segment(figure, nearest->shape, nearest->edge.index);
}

// Draws the stroke across the middle of a segment that marks it as equal to another.
static void draw_hatch_mark(Figure *figure, Vec2d from, Vec2d to) {
    const Vec2d along = vec2d_sub(to, from);
    const double length = right_angle_size * figure_size(figure);
    if (length_of(along) > 2.5 * length) {
        const Vec2d middle = vec2d_lerp(from, to, 0.5);
        const Vec2d half = vec2d_scale(vec2d_perp(direction_of(along)), length / 2);
        figure_add_segment(figure, ITEM_PATH, COLOUR_MEASURE, vec2d_sub(middle, half),
                           vec2d_add(middle, half));
    }
}

Vec2d image_position(Scratch *s, const Nearest *nearest) {
    const SurdVec3 p = VEC3(surd_vec_of(nearest->p));
    return vec2d_from_surd(s, mirror_image(s, p, VEC3(nearest_point(s, nearest))).xy);
}

void draw_image_diagram(Scratch *s, Figure *figure, const Nearest *nearest) {
    const Vec2d p = vec2d_from_exact(s, nearest->p);
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, nearest));
    const Vec2d image = image_position(s, nearest);
    figure_add_segment(figure, ITEM_PATH, COLOUR_MEASURE, foot, image);
    figure_add_item(figure, ITEM_DOT, COLOUR_AFTER, image);
    draw_nearest(s, figure, nearest);
    draw_hatch_mark(figure, foot, p);
    draw_hatch_mark(figure, foot, image);
    draw_end_name(figure, COLOUR_AFTER, image, p, "P'");
    figure_add_label(figure, COLOUR_MEASURE, foot, TEXT("E"));
    buffer_printf(&figure->caption, "image P' = (%s, %s), foot E = (%s, %s)\n",
                  SHORT_NUMBER(image.x), SHORT_NUMBER(image.y), SHORT_NUMBER(foot.x),
                  SHORT_NUMBER(foot.y));
}

// Draws the circle, its distance from the wall and, if it overlaps, its pushed-out position.
static void draw_circle(Scratch *s, Figure *figure, const Contact *contact) {
    const Circle *circle = contact->circle;
    const double radius = exact_to_double(s, circle->radius);
    SurdVec pushed;
    if (surd_sign(s, contact->gap) < 0 && push_out(s, contact, &pushed) != PUSH_FAILED) {
        figure_add_circle(figure, COLOUR_GUIDE, vec2d_from_surd(s, pushed), radius);
    }
    figure_add_circle(figure, contact->state == CONTACT_CLEAR ? COLOUR_BALL : COLOUR_HIT,
                      vec2d_from_exact(s, circle->centre), radius);
    draw_nearest(s, figure, &contact->nearest);
}

static void draw_bounce(Scratch *s, Figure *figure, const Contact *contact, const Velocities *v,
                        bool bounced, double time) {
    const Vec2d p = vec2d_from_exact(s, contact->circle->centre);
    const Vec2d foot = vec2d_from_surd(s, nearest_point(s, &contact->nearest));
    draw_arrow(figure, COLOUR_BEFORE, foot, v->wall_in, time, "W");
    if (bounced) {
        draw_arrow(figure, COLOUR_AFTER, p, v->out, time, "V'");
        draw_arrow(figure, COLOUR_AFTER, foot, v->wall_out, time, "W'");
    }
}

static bool find_bounce(Scratch *s, const Contact *contact, const Masses *masses, Velocities *v) {
    SurdVec off_immovable;
    const bool bounced = contact_bounce(s, contact, &off_immovable);
    *v = velocities_of(s, contact->circle->velocity, &off_immovable, &contact->rules->surface,
                       masses);
    return bounced;
}

void draw_contact(Scratch *s, Figure *figure, const Contact *contact, double time) {
    Velocities v;
    const bool bounced = find_bounce(s, contact, &(Masses){0}, &v);
    draw_circle(s, figure, contact);
    draw_arrow(figure, COLOUR_BEFORE, vec2d_from_exact(s, contact->circle->centre), v.in, time,
               "V");
    draw_bounce(s, figure, contact, &v, bounced, time);
}

// Frames a ball's path to `end`, with the nearest point of the wall.
static void focus_on_ball(Scratch *s, Figure *figure, const Circle *circle, Vec2d end,
                          Vec2d on_wall) {
    const Bounds path = bounds_around(vec2d_from_exact(s, circle->centre), end);
    figure_focus(figure, bounds_union(bounds_inflate(path, exact_to_double(s, circle->radius)),
                                      (Bounds){on_wall, on_wall}));
}

void draw_contact_diagram(Scratch *s, Figure *figure, const Contact *contact,
                          const Masses *masses) {
    Velocities v;
    const bool bounced = find_bounce(s, contact, masses, &v);
    const Vec2d p = vec2d_from_exact(s, contact->circle->centre);
    const double speed = fmax(length_of(v.in), length_of(v.wall_in));
    focus_on_ball(s, figure, contact->circle, p,
                  vec2d_from_surd(s, nearest_point(s, &contact->nearest)));
    draw_circle(s, figure, contact);
    buffer_printf(&figure->caption, "%s: gap %s", contact_state_name(contact->state),
                  SHORT_NUMBER(surd_to_double(s, contact->gap)));
    caption_segment(figure, contact->nearest.shape, contact->nearest.edge.index);
    if (speed > 0 || bounced) {
        const double time = arrow_time(figure_size(figure), speed > 0 ? speed : length_of(v.out));
        if (bounced) {
            draw_arrival(figure, p, v.in, time);
        } else {
            draw_arrow(figure, COLOUR_BEFORE, p, v.in, time, "V");
        }
        draw_bounce(s, figure, contact, &v, bounced, time);
        caption_arrows(figure, &v, time);
    }
    if (contact->state != CONTACT_CLEAR && contact_has_normal(contact)) {
        const Vec2d none = {0, 0};
        draw_angles(figure, p, vec2d_from_surd(s, contact_normal(s, contact)),
                    bounced ? v.in : none, bounced ? v.out : none, 0);
    }
}

// All the arrows are for one time. If that can be the time of the hit, V is the ball's own path.
static void draw_hit(Scratch *s, Figure *figure, const Sweep *sweep, const Masses *masses) {
    const SurdVec off_immovable = sweep_velocity(s, sweep);
    const Velocities v =
        velocities_of(s, sweep->circle->velocity, &off_immovable, &sweep->rules->surface, masses);
    const Vec2d hit = vec2d_from_surd(s, sweep_point(s, sweep));
    const Vec2d centre = vec2d_from_surd(s, sweep_centre(s, sweep));
    const double speed = fmax(length_of(v.in), fmax(length_of(v.out), length_of(v.wall_out)));
    const double size = figure_size(figure);
    double time = surd_to_double(s, sweep->impact.time);
    if (!(speed * time >= 0.25 * size && speed * time <= 1.5 * size)) {
        time = arrow_time(1.7 * size, speed); // long enough to clear both circles
        figure_add_segment(figure, ITEM_PATH, COLOUR_GUIDE,
                           vec2d_from_exact(s, sweep->circle->centre), centre);
    }
    draw_point(figure, COLOUR_HIT, hit, "hit");
    draw_arrival(figure, centre, v.in, time);
    draw_arrow(figure, COLOUR_AFTER, centre, v.out, time, "V'");
    draw_arrow(figure, COLOUR_AFTER, hit, v.wall_out, time, "W'");
    draw_angles(figure, centre, vec2d_from_surd(s, sweep_normal(s, sweep)), v.in, v.out,
                2 * exact_to_double(s, sweep->circle->radius));
    caption_arrows(figure, &v, time);
}

void draw_sweep_diagram(Scratch *s, Figure *figure, const Sweep *sweep, const Masses *masses) {
    const Vec2d start = vec2d_from_exact(s, sweep->circle->centre);
    const Vec2d end = vec2d_from_surd(s, sweep_centre(s, sweep));
    const double radius = exact_to_double(s, sweep->circle->radius);
    Nearest nearest;
    nearest_find(s, sweep->shape, sweep->circle->centre, &nearest);
    focus_on_ball(s, figure, sweep->circle, end, vec2d_from_surd(s, nearest_point(s, &nearest)));
    figure_add_circle(figure, COLOUR_BALL, start, radius);
    figure_add_circle(figure, sweep->hit ? COLOUR_HIT : COLOUR_GUIDE, end, radius);
    draw_point(figure, COLOUR_BALL, start, "P");
    buffer_printf(&figure->caption, "%s t = %s", sweep->hit ? "hit at" : "miss: no hit by",
                  SHORT_NUMBER(surd_to_double(s, sweep->impact.time)));
    caption_segment(figure, sweep->shape, sweep->hit ? sweep->impact.point.edge : NO_EDGE);
    if (sweep->hit) {
        draw_hit(s, figure, sweep, masses);
    } else {
        figure_add_segment(figure, ITEM_ARROW, COLOUR_BEFORE, start, end);
    }
    if (!exact_vec_is_zero(sweep->rules->surface.velocity)) {
        buffer_add_string(&figure->caption, "the wall is drawn where it starts\n");
    }
}

void draw_reflection_diagram(Scratch *s, Figure *figure, const Reflection *reflection,
                             const Surface *surface, const Masses *masses) {
    const Vec2d origin = {0, 0};
    const SurdVec off_immovable = reflect(s, &reflection->in, &reflection->normal, surface);
    const Velocities v = velocities_of(s, reflection->in.a, &off_immovable, surface, masses);
    const Vec2d normal = vec2d_from_surd(s, surd_vec_normalize(s, reflection->normal.a));
    const double angle_in =
        angle_from_normal(s, components_of(s, &reflection->in, &reflection->normal)).degrees;
    const double angle_out =
        angle_from_normal(s, components_of(s, &reflection->out, &reflection->normal)).degrees;
    draw_arrival(figure, origin, v.in, 1);
    draw_arrow(figure, COLOUR_AFTER, origin, v.out, 1, "V'");
    draw_arrow(figure, COLOUR_AFTER, origin, v.wall_out, 1, "W'");
    draw_angles(figure, origin, normal, v.in, v.out, 0);
    caption_arrows(figure, &v, 1);
    if (!isnan(angle_in) && !isnan(angle_out)) {
        buffer_printf(&figure->caption, "degrees from the normal: %s in, %s out\n",
                      SHORT_NUMBER(angle_in), SHORT_NUMBER(angle_out));
    }
}
