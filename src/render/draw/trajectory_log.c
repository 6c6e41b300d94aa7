#include "render/draw/trajectory_log.h"

#include "base/memory.h"
#include "core/simulate/run.h"
#include "render/draw/draw.h"

#include <stdlib.h>

enum { MAX_WAYPOINTS = 100000, PARABOLA_SEGMENTS = 24 };

// The state of recording one ball.
typedef struct {
    Scratch *s;
    TrajectoryLog *trajectories;
    const World *world;
    Run run;
    Waypoint last;
    Vec2d velocity; // as it leaves the last waypoint
} Recorder;

static bool can_add_waypoints(TrajectoryLog *trajectories) {
    trajectories->is_truncated |= trajectories->waypoint_count >= MAX_WAYPOINTS;
    return !trajectories->is_truncated && !trajectories->failed;
}

static void add_waypoint(TrajectoryLog *trajectories, Waypoint waypoint) {
    trajectories->failed |= !ARRAY_PUSH(trajectories->waypoints, trajectories->waypoint_count,
                                        trajectories->waypoint_capacity, waypoint);
}

// Samples a flight under gravity or a deceleration. A parabola is the quadratic Bezier curve whose
// control point is where the starting velocity would lead in half the time. De Casteljau's
// algorithm evaluates it.
static void add_parabola(Recorder *r, const Waypoint *end) {
    const double duration = end->time - r->last.time;
    const Vec2d control = vec2d_mul_add(r->last.at, r->velocity, duration / 2);
    for (int i = 1; i < PARABOLA_SEGMENTS; i++) {
        const double fraction = (double)i / PARABOLA_SEGMENTS;
        const Vec2d at = vec2d_lerp(vec2d_lerp(r->last.at, control, fraction),
                                    vec2d_lerp(control, end->at, fraction), fraction);
        add_waypoint(r->trajectories, (Waypoint){r->last.time + duration * fraction, at, false});
    }
}

static void add_state(Recorder *r, const BallState *state) {
    const Waypoint next = {surd_to_double(r->s, state->time),
                           vec2d_from_axes(r->s, state->position),
                           (state->hits_now & HIT_ANY_BOUNCE) != 0};
    const bool is_sampled = run_in_doubles(&r->run) != NULL; // by add_curve
    if ((r->world->mode == RUN_EXACT && !exact_vec_is_zero(r->world->gravity.xy)) ||
        (world_decelerates(r->world) && !is_sampled)) {
        add_parabola(r, &next);
    }
    add_waypoint(r->trajectories, next);
    r->last = next;
    r->velocity = vec2d_from_axes(r->s, state->velocity);
    run_compact(r->s, &r->run);
}

// Between two events an arena's ball may fly, slide and turn, so its path is sampled. The run
// itself is already at the second event; `copy` is the run as it was at the first.
static bool add_curve(Recorder *r, Run *copy, const BallState *end, Error *error) {
    const double until =
        surd_to_double(r->s, end->time) * (1 - MIN_BOUNCE_FRACTION); // short of the event
    copy->mark = scratch_mark(r->s);
    double time = run_next_sample(r->s, copy, r->last.time);
    while (time < until && can_add_waypoints(r->trajectories)) {
        BallState state;
        if (!run_to(r->s, copy, &(Moment){surd_of(exact_from_double(r->s, time))}, &state, error)) {
            return false;
        }
        add_waypoint(r->trajectories,
                     (Waypoint){time, vec2d_from_axes(r->s, state.position), false});
        run_compact(r->s, copy);
        time = run_next_sample(r->s, copy, time);
    }
    return true;
}

// Records a run in continuous time, from event to event. If the events run out before the limit,
// the track goes on to `limit.until`. Without that it ends, except that a ball which slides round
// for ever is followed for the lap that showed this.
static bool record_events(Recorder *r, RunLimit limit, Error *error) {
    EventStatus status = EVENT_FOUND;
    Moment lap = {0};
    for (int64_t done = 0;
         done < limit.events && status == EVENT_FOUND && can_add_waypoints(r->trajectories);
         done++) {
        Run copy = r->run;
        BallState state;
        status = run_to_event(r->s, &r->run, limit.until, &state, error);
        if (status == EVENT_NONE && limit.until == NULL) {
            if (r->world->mode != RUN_ARENA || !arena_is_periodic(r->s, &r->run.arena, &lap.time)) {
                r->run = copy; // the search has taken it past its last event
                return true;
            }
            limit.until = &lap;
        }
        if (status == EVENT_FAILED ||
            (status == EVENT_NONE && !run_to(r->s, &r->run, limit.until, &state, error))) {
            return false;
        }
        if (run_in_doubles(&r->run) != NULL && !add_curve(r, &copy, &state, error)) {
            return false;
        }
        if (!r->trajectories->is_truncated) {
            add_state(r, &state);
        }
    }
    return true;
}

// A stepped run's ball is only ever where its steps put it, so each step is a waypoint. With no
// time limit, a copy of the run looks ahead to the next event, so that the track ends at the last.
static bool record_steps(Recorder *r, RunLimit limit, Error *error) {
    int64_t last_step = limit.until != NULL ? limit.until->step : 0;
    BallState state;
    for (int64_t step = r->run.stepped.axes[AXIS_X].now.step + 1;
         limit.events > 0 && can_add_waypoints(r->trajectories); step++) {
        if (step > last_step && limit.until == NULL) {
            Run copy = r->run; // its numbers are valid until the next run_compact, which is enough
            const EventStatus status = run_to_event(r->s, &copy, NULL, &state, error);
            if (status != EVENT_FOUND) {
                return status == EVENT_NONE;
            }
            last_step = copy.stepped.axes[AXIS_X].now.step;
        }
        if (step > last_step) {
            break;
        }
        if (!run_to_step(r->s, &r->run, step, &state, error)) {
            return false;
        }
        limit.events -= state.hits_now != 0;
        add_state(r, &state);
    }
    return true;
}

static bool record(Recorder *r, RunLimit limit, Error *error) {
    return r->world->mode == RUN_STEPPED ? record_steps(r, limit, error)
                                         : record_events(r, limit, error);
}

// The latest moment of the run that is not after this time.
static Moment moment_at(Recorder *r, double time) {
    const Surd exact = surd_of(exact_from_double(r->s, time));
    return (Moment){exact,
                    exact_to_int64(r->s, surd_floor(r->s, surd_div(r->s, exact, r->world->dt)))};
}

// Follows the ball on from its last event, for most of the size of the scene, and stops well
// short of the next bounce and of `until`. Nobody asked for this part of the run, so an error in it
// only cuts it short.
static void record_departure(Recorder *r, size_t first, const Moment *until) {
    const double share_of_scene = 0.7;
    const double share_of_leg = 0.75;
    const TrajectoryLog *log = r->trajectories;
    Bounds track = {r->last.at, r->last.at};
    for (size_t i = first; i < log->waypoint_count; i++) {
        track = bounds_union(track, bounds_around(r->last.at, log->waypoints[i].at));
    }
    const double size = fmax(log->wall_size, bounds_size(track));
    const double length = size > 0 ? share_of_scene * size : 1;
    const Vec2d gravity = vec2d_from_exact(r->s, r->world->gravity.xy);
    const double speed = hypot(r->velocity.x, r->velocity.y);
    const double fall_speed = sqrt(2 * length) * sqrt(hypot(gravity.x, gravity.y));
    const double start = r->last.time;
    double end = start + 2 * length / (speed + hypot(speed, fall_speed));
    if (until != NULL) {
        end = fmin(end, surd_to_double(r->s, until->time));
    }
    if (!isfinite(end) || end - start <= DRIFT_FRACTION * start) {
        return;
    }
    Moment moment = moment_at(r, end);
    Run copy = r->run;
    BallState next;
    Error ignored;
    while (run_to_event(r->s, &copy, &moment, &next, &ignored) == EVENT_FOUND) {
        if ((next.hits_now & HIT_ANY_BOUNCE) != 0) {
            end = surd_to_double(r->s, next.time);
            break;
        }
    }
    if (end - start > DRIFT_FRACTION * start) {
        moment = moment_at(r, start + share_of_leg * (end - start));
        record(r, (RunLimit){&moment, INT64_MAX}, &ignored);
    }
}

static bool check_duration(double time, Error *error) {
    if (!isfinite(time)) {
        return error_set(error,
                         "the run lasts beyond t = 1.8e308, too long to draw; end it sooner");
    }
    return true;
}

bool trajectory_log_record(Scratch *s, TrajectoryLog *trajectories, const World *world,
                           const Circle *ball, uint64_t number, RunLimit limit, Error *error) {
    const size_t first = trajectories->waypoint_count;
    const double radius = exact_to_double(s, ball->radius);
    Recorder r = {s, trajectories, world, .last.at = vec2d_from_exact(s, ball->centre),
                  .velocity = vec2d_from_exact(s, ball->velocity)};
    if (!run_start(s, &r.run, world, ball, error)) {
        return false;
    }
    if (!can_add_waypoints(trajectories)) {
        return true;
    }
    add_waypoint(trajectories, r.last);
    if (!record(&r, limit, error) || !scratch_check(s, error) ||
        !check_duration(r.last.time, error)) {
        trajectories->waypoint_count = first;
        return false;
    }
    Track track = {first, trajectories->waypoint_count - first, 0, radius, number};
    trajectories->duration = fmax(trajectories->duration, r.last.time);
    if (can_add_waypoints(trajectories)) {
        record_departure(&r, first, limit.until);
        track.departure = trajectories->waypoint_count - first - track.count;
    }
    trajectories->failed =
        trajectories->failed || !ARRAY_PUSH(trajectories->tracks, trajectories->track_count,
                                            trajectories->track_capacity, track);
    return scratch_check(s, error);
}

void trajectory_log_free(TrajectoryLog *trajectories) {
    free(trajectories->waypoints);
    free(trajectories->tracks);
    *trajectories = (TrajectoryLog){0};
}

enum { MAX_NUMBERED = 24 }; // more balls, or more bounces of one ball, are not numbered

static void label_number(Figure *figure, Colour colour, Vec2d at, uint64_t number) {
    figure_add_label(figure, colour, at, text_of(SHORT_NUMBER((double)number)));
}

static void draw_bounces(Figure *figure, const Waypoint *first, const Waypoint *end,
                         bool numbered) {
    size_t total = 0;
    for (const Waypoint *w = first; w < end; w++) {
        total += w->is_bounce;
    }
    for (size_t number = 0; first < end; first++) {
        if (first->is_bounce) {
            figure_add_item(figure, total <= MAX_NUMBERED ? ITEM_DOT : ITEM_SMALL_DOT, COLOUR_HIT,
                            first->at);
            if (numbered && total <= MAX_NUMBERED) {
                label_number(figure, COLOUR_HIT, first->at, ++number);
            }
        }
    }
}

// Draws the outgoing leg, from the last event, as a path that ends in an arrowhead.
static void draw_departure(Figure *figure, Colour colour, const Waypoint *event, size_t count) {
    while (count > 0 && vec2d_max_norm(vec2d_sub(event[count].at, event[count - 1].at)) == 0) {
        count--; // the ball is standing still
    }
    if (count > 0) {
        figure_add_item(figure, ITEM_ARROW, colour, event->at);
        for (size_t i = 1; i <= count; i++) {
            figure_line_to(figure, event[i].at);
        }
    }
}

static void draw_track(const TrajectoryLog *trajectories, size_t index, Figure *figure,
                       double time) {
    const Colour colour = path_colour(index);
    const Track *track = &trajectories->tracks[index];
    const Waypoint *first = &trajectories->waypoints[track->first];
    const Waypoint *next = first + 1;
    Vec2d now = first->at;
    figure_add_item(figure,
                    trajectories->track_count <= MAX_NUMBERED ? ITEM_DIRECTED_PATH : ITEM_PATH,
                    colour, now);
    for (; next < first + track->count && next->time <= time; next++) {
        now = next->at;
        figure_line_to(figure, now);
    }
    if (next < first + track->count) { // the ball is between two waypoints
        now = vec2d_lerp(now, next->at, (time - next[-1].time) / (next->time - next[-1].time));
        figure_line_to(figure, now);
    } else {
        draw_departure(figure, colour, next - 1, track->departure);
    }
    figure_add_circle(figure, COLOUR_GUIDE, first->at, track->radius);
    figure_add_circle(figure, colour, now, track->radius);
    figure_add_item(figure, ITEM_DOT, COLOUR_WALL, first->at);
    if (trajectories->track_count == 1) {
        figure_add_label(figure, COLOUR_WALL, first->at, TEXT("start"));
    } else if (trajectories->track_count <= MAX_NUMBERED) {
        label_number(figure, colour, first->at, track->ball);
    }
    figure_add_item(figure, ITEM_DOT, colour, now); // under the bounce, if it ends at one
    draw_bounces(figure, first, next, trajectories->track_count == 1);
}

void trajectory_log_draw(const TrajectoryLog *trajectories, Figure *figure, double time) {
    for (size_t i = 0; i < trajectories->track_count; i++) {
        draw_track(trajectories, i, figure, time);
    }
    figure->out_of_memory |= trajectories->failed;
    if (trajectories->track_count != 1) {
        buffer_printf(&figure->caption, "%zu balls, ", trajectories->track_count);
    }
    buffer_printf(&figure->caption, "from t = 0 to %s%s\n", SHORT_NUMBER(time),
                  trajectories->is_truncated ? "; cut short, as there is too much to draw" : "");
}
