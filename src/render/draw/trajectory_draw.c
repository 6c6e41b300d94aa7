#include "base/array.h"
#include "render/draw/trajectory_log.h"
#include "terminal/screen.h"

enum { MOST_NUMBERED = 24 }; // bounces of one ball, or balls

// A run is played in real time, unless that would be too quick to see or too slow to sit through.
static const double shortest_showing = 2, longest_showing = 20;

static void label_number(Figure *figure, Ink ink, Point at, uint64_t number) {
    figure_label(figure, ink, at, text_of(BRIEF((double)number)));
}

static void draw_bounces(Figure *figure, const Waypoint *first, const Waypoint *end,
                         bool numbered) {
    size_t total = 0;
    for (const Waypoint *w = first; w < end; w++) {
        total += w->is_bounce;
    }
    for (size_t number = 0; first < end; first++) {
        if (first->is_bounce) {
            figure_mark(figure, total <= MOST_NUMBERED ? ITEM_DOT : ITEM_SPECK, INK_HIT, first->at);
            if (numbered && total <= MOST_NUMBERED) {
                label_number(figure, INK_HIT, first->at, ++number);
            }
        }
    }
}

static void draw_track(const TrajectoryLog *paths, size_t index, Figure *figure, double time) {
    static const Ink inks[] = {INK_BALL, INK_AFTER, INK_BEFORE, INK_MEASURE};
    const Ink ink = inks[index % COUNT_OF(inks)];
    const Track *track = &paths->tracks[index];
    const Waypoint *first = &paths->waypoints[track->first];
    const Waypoint *next = first + 1;
    Point now = first->at;
    figure_mark(figure, ITEM_PATH, ink, now);
    for (; next < first + track->count && next->time <= time; next++) {
        now = next->at;
        figure_add(figure, now);
    }
    if (next < first + track->count) {
        now = point_between(now, next->at, (time - next[-1].time) / (next->time - next[-1].time));
        figure_add(figure, now);
    }
    figure_circle(figure, INK_GUIDE, first->at, track->radius);
    figure_circle(figure, ink, now, track->radius);
    figure_mark(figure, ITEM_DOT, INK_WALL, first->at);
    if (paths->track_count == 1) {
        figure_label(figure, INK_WALL, first->at, TEXT("start"));
    } else if (paths->track_count <= MOST_NUMBERED) {
        label_number(figure, ink, first->at, track->ball);
    }
    draw_bounces(figure, first, next, paths->track_count == 1);
    figure_mark(figure, ITEM_DOT, ink, now);
}

void trajectory_log_draw(const TrajectoryLog *paths, Figure *figure, double time) {
    for (size_t i = 0; i < paths->track_count; i++) {
        draw_track(paths, i, figure, time);
    }
    figure->out_of_memory |= paths->failed;
    if (paths->track_count != 1) {
        buffer_printf(&figure->caption, "%zu balls, ", paths->track_count);
    }
    buffer_printf(&figure->caption, "from t = 0 to %s%s\n", BRIEF(time),
                  paths->is_cut ? "; cut short, as there is too much to draw" : "");
}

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

bool trajectory_log_play(const TrajectoryLog *paths, Figure *backdrop, Error *error) {
    Player player = {.paths = paths, .figure = backdrop, .backdrop = *backdrop};
    // Drawing the whole run once leaves bounds that hold still from the first frame.
    trajectory_log_draw(paths, backdrop, paths->duration);
    erase_balls(&player);
    return figure_check(backdrop, error) &&
           screen_run(&(Show){&player, draw_frame, react, advance, .uses_mouse = false}, error);
}
