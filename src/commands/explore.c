// carom explore [A B P [R [V]]]: the user's gestures move the scene.
#include "commands/explore.h"

#include <unistd.h>

#include "commands/commands.h"
#include "commands/explorer.h"
#include "commands/job/scene.h"
#include "core/number/print.h"
#include "render/draw/draw.h"
#include "terminal/screen.h"

// A decimal in steps of the power of ten below `fineness`, so that moved numbers stay short.
static Exact snap(double value, double fineness) {
    const double most_steps = 1e15;
    const double step = fmax(fmax(fineness, fabs(value) / most_steps), 1e-300);
    const double exponent = floor(log10(step));
    return isfinite(value) && isfinite(step)
               ? exact_decimal(llround(value / pow(10, exponent)), (int)exponent)
               : exact_int(0);
}

// How much of the handle's value a dot on the screen is worth.
static double dot_worth(const Explorer *explorer, Handle handle) {
    return explorer->layout.view.dot / (handle == HANDLE_V ? explorer->arrow_time : 1);
}

// A key moves by the first round amount that is at least a dot.
static Exact nudge(Scratch *s, Exact value, int direction, double dot) {
    const double power = pow(10, floor(log10(dot)));
    const double step = power * (dot <= 2 * power ? 2 : dot <= 5 * power ? 5 : 10);
    return direction == 0 ? value : snap(exact_to_double(s, value) + direction * step, dot);
}

static void move_by_key(Explorer *explorer, int right, int up) {
    Vec *at = &explorer->handles[explorer->chosen];
    const double dot = dot_worth(explorer, explorer->chosen);
    at->x = nudge(explorer->s, at->x, right, dot);
    at->y = nudge(explorer->s, at->y, explorer->y_down ? -up : up, dot);
}

static void resize_circle(Explorer *explorer, int direction) {
    const Exact radius = nudge(explorer->s, explorer->radius, direction, explorer->layout.view.dot);
    explorer->radius = exact_sign(radius) > 0 ? radius : exact_int(0);
}

static Point pointer_of(const Explorer *explorer, const Gesture *gesture) {
    const PlotLayout *layout = &explorer->layout;
    const double column = fmin(fmax(gesture->column - layout->gutter, 0), layout->view.columns - 1);
    const double row = fmin(fmax(gesture->row, 0), layout->view.rows - 1);
    return view_scene(&layout->view,
                      (Point){(column + 0.5) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT});
}

static Point place_of(const Explorer *explorer, Handle handle) {
    const Point value = point_at(explorer->s, explorer->handles[handle]);
    return handle == HANDLE_V
               ? point_along(place_of(explorer, HANDLE_P), value, explorer->arrow_time)
               : value;
}

// Of handles in one place, the chosen one stays chosen.
static void pick_up(Explorer *explorer, Point pointer) {
    const Handle before = explorer->chosen;
    double least = INFINITY;
    for (Handle handle = HANDLE_A; handle < HANDLE_COUNT; handle++) {
        const Point at = place_of(explorer, handle);
        const double distance = hypot(at.x - pointer.x, at.y - pointer.y);
        if (distance < least || (distance == least && handle == before)) {
            least = distance;
            explorer->chosen = handle;
        }
    }
}

static void drag_to(Explorer *explorer, Point pointer) {
    const double dot = dot_worth(explorer, explorer->chosen);
    if (explorer->chosen == HANDLE_V) {
        const Point p = place_of(explorer, HANDLE_P);
        pointer = (Point){(pointer.x - p.x) / explorer->arrow_time,
                          (pointer.y - p.y) / explorer->arrow_time};
    }
    explorer->handles[explorer->chosen] = (Vec){snap(pointer.x, dot), snap(pointer.y, dot)};
}

static void press_key(Explorer *explorer, char key) {
    for (Handle handle = HANDLE_A; handle < HANDLE_COUNT; handle++) {
        explorer->chosen = key == to_lower(HANDLE_NAMES[handle]) ? handle : explorer->chosen;
    }
    if (key == '\t') {
        explorer->chosen = (explorer->chosen + 1) % HANDLE_COUNT;
    } else if (key == '+' || key == '=' || key == '-') {
        resize_circle(explorer, key == '-' ? -1 : 1);
    } else if (key == 'z') {
        explorer->shows_construction = !explorer->shows_construction;
    } else if (key == 'f') {
        explorer->is_fitted = false;
    } else {
        move_by_key(explorer, (key == 'l') - (key == 'h'), (key == 'k') - (key == 'j'));
    }
}

static void react(void *context, const Gesture *gesture) {
    Explorer *explorer = context;
    switch (gesture->kind) {
    case GESTURE_KEY:
        press_key(explorer, to_lower(gesture->key));
        break;
    case GESTURE_ARROW:
        move_by_key(explorer, gesture->right, gesture->up);
        break;
    case GESTURE_PRESS:
        pick_up(explorer, pointer_of(explorer, gesture));
        break;
    case GESTURE_DRAG:
        drag_to(explorer, pointer_of(explorer, gesture));
        break;
    case GESTURE_WHEEL:
        resize_circle(explorer, gesture->up);
        break;
    case GESTURE_NONE:
        break;
    }
}

static Vec vec_of(int x, int y) {
    return (Vec){exact_int(x), exact_int(y)};
}

static Explorer explorer_for(Scratch *s, const Options *options) {
    const Query *given = &options->query;
    const bool has_ends = query_has(given, INPUT_ENDS);
    const bool has_point = query_has(given, INPUT_POINT);
    const bool is_default = !has_ends && !has_point;
    return (Explorer){
        .s = s,
        .handles = {has_ends ? given->a : vec_of(400, 320), has_ends ? given->b : vec_of(240, 80),
                    has_point ? given->p : vec_of(480, 80), given->v},
        .radius = is_default && !query_has(given, INPUT_RADIUS) ? exact_int(50) : given->r,
        .extent = scene_extent(options),
        .y_down = is_default || option_given(options, OPTION_Y_DOWN),
        .chosen = HANDLE_P,
    };
}

static void add_operand(Scratch *s, Buffer *out, Vec v) {
    buffer_printf(out, " %s,%s", PRINTED(exact_to_double(s, v.x)),
                  PRINTED(exact_to_double(s, v.y)));
}

static bool print_last_scene(const Explorer *explorer, Error *error) {
    static const char *const options[] = {
        [EXTENT_LINE] = "", [EXTENT_RAY] = " --ray", [EXTENT_SEGMENT] = " --segment"};
    Scratch *s = explorer->s;
    const Vec *handles = explorer->handles;
    const bool is_point = vec_equal(s, handles[HANDLE_A], handles[HANDLE_B]);
    Buffer out = {0};
    buffer_printf(&out, "carom contact%s", options[is_point ? EXTENT_SEGMENT : explorer->extent]);
    for (Handle handle = HANDLE_A; handle <= HANDLE_P; handle++) {
        add_operand(s, &out, handles[handle]);
    }
    buffer_printf(&out, " %s", PRINTED(exact_to_double(s, explorer->radius)));
    if (!vec_is_zero(handles[HANDLE_V])) {
        add_operand(s, &out, handles[HANDLE_V]);
    }
    buffer_add_char(&out, '\n');
    const bool ok = console_flush(&out, error);
    buffer_free(&out);
    return ok;
}

static bool check_terminal(Error *error) {
    return (isatty(STDIN_FILENO) && display_is_interactive()) ||
           error_set(error, "explore needs a terminal for its input and output; for a still "
                            "picture, use 'carom contact A B P R --plot'");
}

ExitStatus explore_run(Scratch *s, const Options *options) {
    Explorer explorer = explorer_for(s, options);
    const Show show = {&explorer, explorer_draw, react, .uses_mouse = true};
    Circle circle;
    Error error;
    const bool ok = scene_circle(s, &options->query, &circle, &error) && check_terminal(&error) &&
                    screen_run(&show, &error) && print_last_scene(&explorer, &error);
    return ok ? EXIT_DONE : console_fail(&error);
}

const Command explore_command = {
    .id = COMMAND_EXPLORE,
    .name = "explore",
    .summary = "drag the points in the terminal",
    .examples = "",
    .inputs = {{INPUT_ENDS, INPUT_POINT, INPUT_RADIUS, INPUT_VELOCITY}, 4, 0},
};
