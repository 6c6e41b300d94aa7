#include "base/array.h"
#include "render/draw/trajectory_log.h"

enum { MOST_NUMBERED = 24 }; // bounces of one ball, or balls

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
    figure_mark(figure, paths->track_count <= MOST_NUMBERED ? ITEM_ROUTE : ITEM_PATH, ink, now);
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
