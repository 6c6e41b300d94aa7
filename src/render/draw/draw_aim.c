// The picture of aim: the path of each shot, and the image of Q that a bank shot is aimed at.
#include "render/draw/draw.h"

#include <stdio.h>

enum { PARABOLA_SEGMENTS = 48, MAX_NAMED_SHOTS = 6, MAX_MARKED_BOUNCES = 24, MAX_POINTS = 100000 };

static const Colour shot_colours[MAX_NAMED_SHOTS] = {COLOUR_BALL,    COLOUR_AFTER, COLOUR_BEFORE,
                                                     COLOUR_MEASURE, COLOUR_HIT,   COLOUR_LOWEST};

// With the flight's time as the unit, the ball is at P + offset t + (Q - P - offset) t².
static void draw_parabola(Figure *figure, Vec2d from, Vec2d aimed_at, Vec2d to) {
    for (int i = 1; i < PARABOLA_SEGMENTS; i++) {
        const double t = (double)i / PARABOLA_SEGMENTS;
        figure_line_to(
            figure, vec2d_mul_add(vec2d_lerp(from, aimed_at, t), vec2d_sub(to, aimed_at), t * t));
    }
}

// Unless `images` is NULL, this also draws the image of Q, and extends those bounds to it.
static void draw_shot(Scratch *s, Figure *figure, const Shot *shot, Colour colour, Bounds *images,
                      bool is_marked) {
    const AimRequest *request = shot->request;
    const Vec2d from = vec2d_from_exact(s, request->from);
    const Vec2d to = vec2d_from_exact(s, request->to);
    const Vec2d aimed_at = vec2d_from_surd(s, surd_vec_offset(s, &shot->offset, request->from));
    figure_add_item(figure, is_marked ? ITEM_DIRECTED_PATH : ITEM_PATH, colour, from);
    const size_t first = figure->point_count;
    if (world_has_gravity(request->world)) {
        draw_parabola(figure, from, aimed_at, to);
    } else if (request->bounces > 0) {
        Replay replay;
        replay_start(s, &replay, shot);
        while (replay_next(s, &replay)) {
            figure_line_to(figure, vec2d_from_axes(s, replay.state.position));
        }
    }
    const size_t end = request->bounces > 0 ? figure->point_count : first;
    figure_line_to(figure, to);
    for (size_t i = first; i < end && is_marked; i++) {
        figure_add_circle(figure, COLOUR_GUIDE, figure->points[i],
                          exact_to_double(s, request->radius));
        figure_add_item(figure, ITEM_SMALL_DOT, colour, figure->points[i]);
    }
    if (images != NULL && first < end) {
        const Bounds scene = figure->bounds;
        figure_add_segment(figure, ITEM_PATH, COLOUR_GUIDE, figure->points[first], aimed_at);
        figure_add_item(figure, ITEM_DOT, colour, aimed_at);
        if (is_marked) {
            figure_add_label(figure, colour, aimed_at, TEXT("Q'"));
        }
        figure->bounds = scene;
        *images = bounds_union(*images, (Bounds){aimed_at, aimed_at});
    }
}

// The view takes in the images only if that leaves the paths large enough to read.
static void include_images(Figure *figure, Bounds images) {
    const double max_ratio = 3;
    const Bounds all = bounds_union(figure->bounds, images);
    if (figure->has_window || bounds_size(all) <= max_ratio * figure_size(figure)) {
        figure_include(figure, images);
    } else {
        buffer_add_string(&figure->caption,
                          "dashed lines lead to the images of Q; a wider --view shows them all\n");
    }
}

static void add_legend(Scratch *s, Figure *figure, const Shot *shot, Colour colour) {
    const Angle angle = angle_from_vector(s, surd_vec_x(&shot->offset), surd_vec_y(&shot->offset));
    const double speed = surd_to_double(s, surd_root_of(s, shot->speed2));
    char text[3 * sizeof(ShortNumber)] = "dropped from rest";
    if (!isnan(angle.degrees)) {
        snprintf(text, sizeof text, "heading %s, speed %s", SHORT_NUMBER(angle.degrees),
                 SHORT_NUMBER(speed));
    }
    figure_add_legend(figure, colour, text);
}

// Draws the ball at P or at Q. `name` may be NULL.
static void draw_ball(Figure *figure, Colour colour, Vec2d at, double radius, const char *name) {
    figure_add_circle(figure, colour, at, radius);
    if (name != NULL) {
        draw_point(figure, colour, at, name);
    } else {
        figure_add_item(figure, ITEM_SMALL_DOT, colour, at);
    }
}

void draw_aim(Scratch *s, Figure *figure, const Aim *aim, uint64_t row, uint64_t *point_count) {
    const AimRequest *request = aim->request;
    const bool is_alone = row == 0;
    const bool is_marked = is_alone && aim->count * (size_t)request->bounces <= MAX_MARKED_BOUNCES;
    if (*point_count >= MAX_POINTS) {
        return;
    }
    const size_t first = figure->point_count;
    const size_t end = first + MAX_POINTS - *point_count;
    const Vec2d from = vec2d_from_exact(s, request->from);
    Bounds images = {from, from};
    for (size_t i = 0; i < aim->count && figure->point_count < end; i++) {
        const ScratchMark mark = scratch_mark(s);
        Shot shot;
        aim_shot(s, aim, i, &shot);
        const Colour colour = is_alone ? shot_colours[i % MAX_NAMED_SHOTS] : path_colour(row - 1);
        draw_shot(s, figure, &shot, colour, is_alone ? &images : NULL, is_marked);
        if (is_alone && aim->count <= MAX_NAMED_SHOTS) {
            add_legend(s, figure, &shot, colour);
        }
        scratch_rewind(s, mark);
    }
    const double radius = exact_to_double(s, request->radius);
    draw_ball(figure, COLOUR_WALL, from, radius, is_alone ? "P" : NULL);
    draw_ball(figure, aim->count > 0 ? COLOUR_WALL : COLOUR_HIT, vec2d_from_exact(s, request->to),
              radius, is_alone ? "Q" : NULL);
    include_images(figure, images);
    *point_count += figure->point_count - first;
    if (*point_count >= MAX_POINTS) {
        buffer_add_string(&figure->caption, "cut short, as there is too much to draw\n");
    }
}
