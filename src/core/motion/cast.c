#include "core/motion/cast.h"

#include "core/motion/window.h"

// A face goes deeper, so a path that slips past its end has already hit the vertex there.
enum { VERTEX_GRAINS = 1, FACE_GRAINS = 2, SUNK_GRAINS = 6 };

typedef struct {
    const Body *body;
    const Path *path;
    const Obstacle *support;
    double grain;
    Swath swath;
    double until;
    Obstacle *struck;
    bool is_hit;
} Cast;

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

// Whether the hit is at the touch. If not, it is where the path has sunk to the depth, unless that
// is off the end of a face.
static bool hits_at_touch(const Cast *c, const Obstacle *obstacle, double touch) {
    return is_return(c, obstacle, touch) && cover_at(c, obstacle, touch) > c->grain;
}

static bool take_hit(Cast *c, const Obstacle *obstacle, double t) {
    if (t >= c->until || (c->support != NULL && obstacles_are_one(obstacle, c->support))) {
        return false;
    }
    c->until = t;
    *c->struck = *obstacle;
    return c->is_hit = true;
}

// Between the two times the gap shrinks from `top` to beyond the depth.
static bool try_descent(Cast *c, const Obstacle *obstacle, double top, double depth, double from,
                        double until) {
    const double touch = top > 0 ? path_time_at_gap(c->path, obstacle, 0, from, until) : from;
    if (touch >= c->until || hits_at_touch(c, obstacle, touch)) {
        return take_hit(c, obstacle, touch);
    }
    const double sunk = path_time_at_gap(c->path, obstacle, -depth, from, until);
    return cover_at(c, obstacle, sunk) >= 0 && take_hit(c, obstacle, sunk);
}

// Rounding leaves a ball a hair in or out of what it touches.
static bool starts_on(const Cast *c, const Obstacle *obstacle) {
    return obstacle->gap <= c->grain && (obstacle->gap > -SUNK_GRAINS * c->grain ||
                                         (obstacle->gap > -c->body->radius &&
                                          obstacle_cover(c->body, obstacle, c->body->at) >= 0));
}

static void try_each_descent(Cast *c, const Obstacle *obstacle, double depth, double until) {
    double times[MOST_EXTREMA + 1];
    const size_t turns = path_extrema(c->path, obstacle, until, times);
    times[turns] = until;
    double from = 0;
    double top = obstacle->gap;
    for (size_t i = 0; i <= turns; i++) {
        const double bottom = obstacle_after(obstacle, path_offset(c->path, times[i])).gap;
        if (top > -depth && bottom <= -depth &&
            try_descent(c, obstacle, top, depth, from, times[i])) {
            return;
        }
        from = times[i];
        top = bottom;
    }
}

// A parabola meets the obstacle's tangent in closed form. That settles a plain hit on a flat one,
// and rules out most that bulge.
ALWAYS_INLINE void try_obstacle(Cast *c, Obstacle *obstacle, double until) {
    const double depth = (obstacle_is_face(obstacle) ? FACE_GRAINS : VERTEX_GRAINS) * c->grain;
    obstacle->gap = starts_on(c, obstacle) ? 0 : obstacle->gap;
    if (c->path->curvature == 0 &&
        (obstacle->bend == 0 || (obstacle->bend > 0 && obstacle->gap >= 0))) {
        const double speed = point_dot(obstacle->normal, c->path->velocity);
        const double pull = point_dot(obstacle->normal, c->path->pull);
        const double sunk = time_to_fall(obstacle->gap + depth, speed, pull);
        if (sunk < 0 || sunk > until) {
            return;
        }
        if (obstacle->bend == 0 && obstacle->gap > 0) {
            const double touch = time_to_fall(obstacle->gap, speed, pull);
            const bool is_square = cover_at(c, obstacle, touch) > c->grain;
            if (is_square || cover_at(c, obstacle, sunk) >= 0) {
                take_hit(c, obstacle, is_square ? touch : sunk);
            }
            return;
        }
    }
    try_each_descent(c, obstacle, depth, until);
}

// Only a curve can bring the ball round to the far side of a flat face.
ALWAYS_INLINE void try_face(Cast *c, uint32_t index, int side, double until) {
    Obstacle face;
    obstacle_set_face(&face, c->body, index, side);
    if (face.gap >= -c->body->radius || face.bend != 0 || !c->swath.is_straight) {
        try_obstacle(c, &face, until);
    }
}

static void try_edge(Cast *c, uint32_t index) {
    const FloatEdge *edge = &c->body->wall->edges[index];
    const Window whole = window_of_bounds(&c->swath, &edge->bounds, c->until);
    if (!window_is_open(whole)) {
        return;
    }
    if (edge->face != FACE_NONE) {
        try_face(c, index, 1, whole.exit);
        try_face(c, index, -1, whole.exit);
    }
    for (int end = 0; end < 2; end++) {
        if (edge->owns_vertex[end]) {
            const Window window = window_of_point(&c->swath, edge->ends[end], c->until);
            if (window_is_open(window)) {
                Obstacle vertex = obstacle_of_vertex(c->body, index, end);
                try_obstacle(c, &vertex, window.exit);
            }
        }
    }
}

typedef struct {
    Branch branch;
    double enter;
} Fork;

// Takes the nearer half of a branch, so that its hit can rule out the other, which waits. False if
// neither is in the way.
ALWAYS_INLINE bool descend(const Cast *c, Branch *branch, Fork *waiting, size_t *count) {
    const Bounds *halves = &c->body->wall->tree.bounds[(size_t)branch->number * 2];
    const Window low = window_of_bounds(&c->swath, &halves[0], c->until);
    const Window high = window_of_bounds(&c->swath, &halves[1], c->until);
    const bool is_low_first =
        window_is_open(low) && (!window_is_open(high) || low.enter <= high.enter);
    if (window_is_open(low) && window_is_open(high)) {
        waiting[(*count)++] = (Fork){is_low_first ? branch_high(*branch) : branch_low(*branch),
                                     greater(low.enter, high.enter)};
    }
    *branch = is_low_first ? branch_low(*branch) : branch_high(*branch);
    return is_low_first || window_is_open(high);
}

static void try_all(Cast *c) {
    const Bvh *tree = &c->body->wall->tree;
    Fork waiting[BVH_MAX_DEPTH];
    waiting[0] = (Fork){bvh_root(tree), 0};
    for (size_t count = 1; count > 0;) {
        Branch branch = waiting[--count].branch;
        bool is_open = waiting[count].enter <= c->until;
        while (is_open && !branch_is_leaf(branch)) {
            is_open = descend(c, &branch, waiting, &count);
        }
        for (uint32_t i = 0; is_open && i < branch.count; i++) {
            try_edge(c, tree->items[branch.first + i]);
        }
    }
}

static double reach_of(const Body *body) {
    return body->radius + body_touch_gap(body);
}

bool cast(const Body *body, const Path *path, const Obstacle *support, double *until,
          Obstacle *struck) {
    Cast c = {
        body,   path,   support, body_grain(body), swath_of(path, body->at, reach_of(body), *until),
        *until, struck, false};
    try_all(&c);
    *until = c.until;
    return c.is_hit;
}

bool cast_is_clear_after(const Body *body, const Path *path, double time) {
    const Swath swath = swath_of(path, body->at, reach_of(body), INFINITY);
    const Window window = window_of_bounds(&swath, &body->wall->tree.bounds[1], INFINITY);
    return !window_is_open(window) || window.exit < time;
}
