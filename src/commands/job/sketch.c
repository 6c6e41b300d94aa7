#include "commands/job/sketch.h"

#include "base/console.h"
#include "render/draw/draw.h"
#include "render/figure/svg.h"
#include "terminal/animation.h"
#include "terminal/display.h"

enum { MOST_OWN_LINES = 200 };

static void draw_box(Scratch *s, Figure *figure, const World *world) {
    const Point low = point_at(s, world->origin);
    const Point high = point_at(s, vec_add(s, world->origin, world->size));
    figure_join(figure, ITEM_PATH, INK_WALL, low, (Point){high.x, low.y});
    figure_add(figure, high);
    figure_add(figure, (Point){low.x, high.y});
    figure_add(figure, low);
}

static Bounds window_of(Scratch *s, const Options *options) {
    return bounds_around(point_at(s, options->view[0]), point_at(s, options->view[1]));
}

bool sketch_check_view(Scratch *s, const Options *options, Error *error) {
    const Bounds window = window_of(s, options);
    const Point size = point_sub(window.high, window.low);
    const double reach = greater(point_extent(window.low), point_extent(window.high));
    return !option_given(options, OPTION_VIEW) ||
           (lesser(size.x, size.y) > greater(reach * 1e-12, 1e-300) && reach <= 1e300) ||
           error_set(error, reach > 1e300
                                ? "--view reaches beyond 1e300, too far to draw; bring it in"
                                : "--view has next to no width or height; give two opposite "
                                  "corners, such as 0,0 10,5");
}

void sketch_begin(Scratch *s, Sketch *sketch, const Job *job) {
    Figure *figure = &sketch->figure;
    const Query *fixed = &job->options->query;
    const Vec normal = query_has(fixed, INPUT_NORMAL) ? fixed->n : job->normal;
    figure->has_window = option_given(job->options, OPTION_VIEW);
    figure->window = window_of(s, job->options);
    figure->y_down = option_given(job->options, OPTION_Y_DOWN);
    if ((job->features & HAS_WALL) != 0) {
        draw_wall(s, figure, &job->wall, job->command->id != COMMAND_BOUNCE_BOX);
    } else if (job->command->id == COMMAND_BOUNCE_BOX) {
        draw_box(s, figure, &job->world);
    } else if (job->command->id != COMMAND_REFLECT && query_has(fixed, INPUT_ENDS)) {
        draw_shape(s, figure, &job->shape);
    } else if ((job->features & HAS_ROWS) != 0 && !vec_is_zero(normal)) {
        draw_mirror(s, figure, normal);
    }
}

void sketch_add_shape(Scratch *s, Sketch *sketch, const Job *job, const Shape *shape) {
    if (shape != &job->shape && sketch->own_lines++ < MOST_OWN_LINES) {
        draw_edge(s, &sketch->figure, &shape->edge, INK_WALL);
    }
}

static void draw_rows(Sketch *sketch, const Job *job) {
    Figure *figure = &sketch->figure;
    scatter_draw(&sketch->scatter, figure);
    if (job->command->id == COMMAND_REFLECT) {
        buffer_add_string(&figure->caption, "each dot is a velocity after its bounce\n");
    } else if ((job->features & HAS_SWEEP) != 0) {
        figure_key(figure, INK_BALL, "miss, at its end");
        figure_key(figure, INK_HIT, "hit, at that instant");
    } else if (job->command->id == COMMAND_CONTACT) {
        figure_key(figure, INK_BALL, "clear");
        figure_key(figure, INK_MEASURE, "touch");
        figure_key(figure, INK_HIT, "overlap");
    }
    if (sketch->own_lines > MOST_OWN_LINES) {
        buffer_printf(&figure->caption, "only the first %d lines are drawn\n", MOST_OWN_LINES);
    }
}

bool sketch_publish(Sketch *sketch, const Job *job, Error *error) {
    Figure *figure = &sketch->figure;
    if (option_given(job->options, OPTION_ANIMATE) &&
        !animation_play(&sketch->paths, figure, error)) {
        return false;
    }
    if (job->command->id == COMMAND_BOUNCE_BOX) {
        trajectory_log_draw(&sketch->paths, figure, sketch->paths.duration);
    } else if ((job->features & HAS_ROWS) != 0) {
        draw_rows(sketch, job);
    }
    if (!figure_check(figure, error)) {
        return false;
    }
    Buffer out = {0};
    if (job->options->format == FORMAT_SVG) {
        svg_render(&out, figure);
    } else {
        Display display = display_detect();
        display.rows--; // leaves a line for the prompt
        plot_render(&out, figure, &display);
    }
    const bool ok = console_flush(&out, error);
    buffer_free(&out);
    return ok;
}

void sketch_free(Sketch *sketch) {
    figure_free(&sketch->figure);
    scatter_free(&sketch->scatter);
    trajectory_log_free(&sketch->paths);
}
