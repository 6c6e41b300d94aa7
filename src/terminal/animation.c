#include "terminal/animation.h"

#include "terminal/screen.h"

// A run is played in real time, unless that would be too quick to see or too slow to sit through.
static const double shortest_showing = 2, longest_showing = 20;

typedef struct {
    const TrajectoryLog *paths;
    Figure *figure;
    Figure backdrop; // how full the figure is without the balls
    double share;    // of the run that has been played
    bool is_paused;
} Player;

static void erase_balls(Player *player) {
    Figure *figure = player->figure;
    figure->item_count = player->backdrop.item_count;
    figure->point_count = player->backdrop.point_count;
    figure->texts.length = player->backdrop.texts.length;
    figure->caption.length = 0;
}

static bool draw_frame(void *context, const Display *display, Buffer *lines, Error *error) {
    Player *player = context;
    trajectory_log_draw(player->paths, player->figure, player->share * player->paths->duration);
    buffer_printf(&player->figure->caption, "space: %s   r: restart   q: quit\n",
                  player->is_paused ? "play" : "pause");
    const bool ok = figure_check(player->figure, error);
    if (ok) {
        plot_render(lines, player->figure, display);
    }
    erase_balls(player);
    return ok;
}

static void react(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->key == ' ') {
        player->is_paused = !player->is_paused;
    } else if (to_lower(gesture->key) == 'r') {
        player->share = 0;
    }
}

static bool advance(void *context, double seconds) {
    Player *player = context;
    const double showing = fmin(fmax(player->paths->duration, shortest_showing), longest_showing);
    player->share += player->is_paused ? 0 : seconds / showing;
    return player->share < 1;
}

bool animation_play(const TrajectoryLog *paths, Figure *backdrop, Error *error) {
    Player player = {.paths = paths, .figure = backdrop, .backdrop = *backdrop};
    // Drawing the whole run once leaves bounds that hold still from the first frame.
    trajectory_log_draw(paths, backdrop, paths->duration);
    erase_balls(&player);
    return figure_check(backdrop, error) &&
           screen_run(&(Show){&player, draw_frame, react, advance, .uses_mouse = false}, error);
}
