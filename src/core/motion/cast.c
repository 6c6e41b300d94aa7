#include "core/motion/cast.h"

// A face goes deeper, so a path that slips past its end has already hit the vertex there.
enum { VERTEX_GRAINS = 1, FACE_GRAINS = 2, SUNK_GRAINS = 6 };

typedef struct {
    const Body *body;
    const Path *path;
    const Obstacle *support;
    double grain;
    double reach; // of the ball around its centre
    Bounds hull;  // of a circle's path
    double until;
    Obstacle struck;
    bool is_hit;
} Cast;

// The times between which the ball can be touching a rectangle.
typedef struct {
    double enter, exit;
} Window;

// The range is measured from the start.
static inline Window narrow(Window window, double low, double high, double speed, double pull) {
    double enter = 0;
    double exit = 0;
    if (pull > 0 || (pull == 0 && speed > 0)) {
        const double mirrored = -high;
        high = -low;
        low = mirrored;
        speed = -speed;
        pull = -pull;
    }
    if (pull != 0) {
        enter = high < 0 ? time_to_fall(-high, speed, pull) : 0;
        exit = time_to_fall(-low, speed, pull);
        exit = exit == INFINITY ? -1 : exit;
    } else if (speed != 0) {
        enter = high / speed;
        exit = low / speed;
    } else {
        exit = low <= 0 && high >= 0 ? INFINITY : -1;
    }
    return (Window){greater(window.enter, enter), lesser(window.exit, exit)};
}

static inline Window window_of(const Cast *c, Bounds bounds) {
    const Point at = c->body->at;
    const Path *path = c->path;
    bounds = bounds_pad(bounds, c->reach);
    if (path->turn != 0) {
        return (Window){0, bounds_overlap(bounds, c->hull) ? c->until : -1};
    }
    const Window across = narrow((Window){0, c->until}, bounds.low.x - at.x, bounds.high.x - at.x,
                                 path->velocity.x, path->pull.x);
    return narrow(across, bounds.low.y - at.y, bounds.high.y - at.y, path->velocity.y,
                  path->pull.y);
}

static inline bool is_open(Window window) {
    return window.enter <= window.exit;
}

static double cover_at(const Cast *c, const Obstacle *obstacle, double t) {
    return obstacle_cover(c->body, obstacle, point_add(c->body->at, path_offset(c->path, t)));
}

// Whether a touch at this time is a new one, and not the one that the path starts from.
static bool is_return(const Cast *c, const Obstacle *obstacle, double t) {
    const Point velocity = c->path->velocity;
    return obstacle->gap != 0 ||
           point_dot(obstacle->normal, velocity) > LEVEL_SHARE * point_extent(velocity) ||
           point_extent(path_offset(c->path, t)) > c->grain;
}

// Between the two times the gap shrinks from `top` to beyond the depth. Infinite if that happens
// off the end of a face.
static double time_of_hit(const Cast *c, const Obstacle *obstacle, double top, double depth,
                          double from, double until) {
    const double touch = top > 0 ? path_time_at_gap(c->path, obstacle, 0, from, until) : from;
    if (is_return(c, obstacle, touch) && cover_at(c, obstacle, touch) > c->grain) {
        return touch;
    }
    const double sunk = path_time_at_gap(c->path, obstacle, -depth, from, until);
    return cover_at(c, obstacle, sunk) >= 0 ? sunk : INFINITY;
}

// Rounding leaves a ball a hair in or out of what it touches.
static bool starts_on(const Cast *c, const Obstacle *obstacle) {
    return obstacle->gap <= c->grain && (obstacle->gap > -SUNK_GRAINS * c->grain ||
                                         (obstacle->gap > -c->body->radius &&
                                          obstacle_cover(c->body, obstacle, c->body->at) >= 0));
}

static void try_obstacle(Cast *c, Obstacle obstacle, double until) {
    if (c->support != NULL && obstacles_are_one(&obstacle, c->support)) {
        return;
    }
    const double depth = (obstacle_is_face(&obstacle) ? FACE_GRAINS : VERTEX_GRAINS) * c->grain;
    obstacle.gap = starts_on(c, &obstacle) ? 0 : obstacle.gap;
    double times[MOST_PATH_TURNS + 1];
    const size_t turns = path_turns(c->path, &obstacle, until, times);
    times[turns] = until;
    double from = 0;
    double top = obstacle.gap;
    for (size_t i = 0; i <= turns; i++) {
        const double bottom = obstacle_after(&obstacle, path_offset(c->path, times[i])).gap;
        const double t = top > -depth && bottom <= -depth
                             ? time_of_hit(c, &obstacle, top, depth, from, times[i])
                             : INFINITY;
        if (t < c->until) {
            c->until = t;
            c->struck = obstacle;
            c->is_hit = true;
            return;
        }
        from = times[i];
        top = bottom;
    }
}

static void try_edge(Cast *c, uint32_t index) {
    const FloatEdge *edge = &c->body->wall->edges[index];
    const Window whole = window_of(c, edge->bounds);
    if (!is_open(whole)) {
        return;
    }
    if (edge->face != FACE_NONE) {
        const Obstacle face = obstacle_of_face(c->body, index);
        try_obstacle(c, face, whole.exit);
        try_obstacle(c, obstacle_back(c->body, &face), whole.exit);
    }
    for (int end = 0; end < 2; end++) {
        if (edge->owns_vertex[end]) {
            const Window window = window_of(c, (Bounds){edge->ends[end], edge->ends[end]});
            if (is_open(window)) {
                try_obstacle(c, obstacle_of_vertex(c->body, index, end), window.exit);
            }
        }
    }
}

// The nearer branch goes first, so that its hit can rule out the other.
static void try_branch(Cast *c, Branch branch) {
    const Bvh *tree = &c->body->wall->tree;
    if (branch_is_leaf(branch)) {
        for (uint32_t i = 0; i < branch.count; i++) {
            try_edge(c, tree->items[branch.first + i]);
        }
        return;
    }
    const Branch halves[] = {branch_low(branch), branch_high(branch)};
    const Window windows[] = {window_of(c, tree->bounds[halves[0].number]),
                              window_of(c, tree->bounds[halves[1].number])};
    const int first = windows[1].enter < windows[0].enter;
    for (int i = 0; i < 2; i++) {
        if (is_open(windows[i ^ first]) && windows[i ^ first].enter <= c->until) {
            try_branch(c, halves[i ^ first]);
        }
    }
}

static Cast cast_of(const Body *body, const Path *path, const Obstacle *support, double until) {
    const double grain = body_grain(body);
    return (Cast){body, path, support, grain, body->radius + TOUCH_GRAINS * grain, .until = until};
}

bool cast_is_clear_after(const Body *body, const Path *path, double time) {
    const Cast c = cast_of(body, path, NULL, INFINITY);
    const Window window = window_of(&c, body->wall->tree.bounds[1]);
    return !is_open(window) || window.exit < time;
}

bool cast(const Body *body, const Path *path, const Obstacle *support, double *until,
          Obstacle *struck) {
    Cast c = cast_of(body, path, support, *until);
    if (path->turn != 0) {
        const Bounds chord =
            bounds_around(body->at, point_add(body->at, path_offset(path, *until)));
        c.hull = bounds_pad(chord, fabs(path->turn) * *until * *until / 8);
    }
    try_branch(&c, bvh_root(&body->wall->tree));
    *until = c.until;
    *struck = c.struck;
    return c.is_hit;
}
