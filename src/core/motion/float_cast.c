// The broad phase walks the BVH front to back, with a slab test that also serves parabolas. The
// narrow phase cuts the path at the extrema of its gap to an obstacle, so that the gap is monotonic
// on each piece, and solves for the touch on the first piece that sinks in.
//
// To count as a hit, the path has to go on to a depth of a slop or two, so rounding alone never
// hits a flat joint or the far side of a slot. The time of the hit is still that of the touch.
#include "core/motion/float_cast.h"

#include "core/motion/polynomial.h"

#include <float.h>

// Depths, in slops. That of a face is the greater, so a path that slips past its end has already
// hit the vertex there.
enum {
    VERTEX_DEPTH = 1,
    FACE_DEPTH = 2,
    START_DEPTH = 6, // a path that starts no deeper than this starts on the obstacle
};

enum { MAX_EXTREMA = 3, MAX_ITERATIONS = 400 };

// Lists in order the t before `until` at which the gap to an obstacle has an extremum. The gap's
// derivative has the sign of (normal + curvature × offset) · velocity. That is a cubic on a
// parabola, and a sinusoid on a circle, with at most one root in a quarter turn.
static size_t path_extrema(const Path *path, const Obstacle *obstacle, double until,
                           double extrema[MAX_EXTREMA]) {
    const Vec2d v = path->velocity;
    const Vec2d a = path->acceleration;
    if (path->curvature != 0) {
        const double ahead = vec2d_dot(obstacle->normal, v);
        const double aside = vec2d_cross(v, obstacle->normal);
        const double k = path->curvature;
        extrema[0] = atan(-k * ahead / (k * aside + obstacle->curvature)) / k;
        return extrema[0] > 0 && extrema[0] < until;
    }
    Polynomial rate;
    rate.terms[0] = vec2d_dot(obstacle->normal, v);
    rate.terms[1] = vec2d_dot(obstacle->normal, a) + obstacle->curvature * vec2d_dot(v, v);
    rate.terms[2] = obstacle->curvature * vec2d_dot(v, a) * 1.5;
    rate.terms[3] = obstacle->curvature * vec2d_dot(a, a) / 2;
    rate.degree = rate.terms[3] != 0 ? 3 : 1;
    return polynomial_roots(&rate, until, extrema);
}

// The t at which the gap has shrunk to this level, which it passes once between `from` and `until`.
// Each step solves the gap's Taylor polynomial of degree 2 (Cauchy's method), so a graze converges
// as fast as a square hit. Bisection keeps the steps within the bracket.
static double path_time_at_gap(const Path *path, const Obstacle *obstacle, double level,
                               double from, double until) {
    double t = from;
    for (int i = 0; i < MAX_ITERATIONS && until - from > 0x1p-52 * until; i++) {
        const Vec2d offset = path_offset(path, t);
        const Vec2d velocity = path_velocity(path, t);
        const Obstacle there = obstacle_after(obstacle, offset);
        const double height = there.gap - level;
        if (i > 0 && fabs(height) <= 0x1p-52 * vec2d_max_norm(offset)) {
            break;
        }
        if (height > 0 || i == 0) {
            from = t;
        } else {
            until = t;
        }
        const Vec2d acceleration =
            vec2d_mul_add(path->acceleration, vec2d_perp(velocity), path->curvature);
        const double along = vec2d_cross(there.normal, velocity);
        const double step =
            time_to_fall(height, vec2d_dot(there.normal, velocity),
                         vec2d_dot(there.normal, acceleration) + there.curvature * along * along);
        t += step;
        const bool is_step_exact = there.curvature == 0 && path->curvature == 0;
        const bool is_on_bracket = t == from || t == until;
        if (t >= from && t <= until &&
            (is_step_exact || (is_on_bracket && fabs(step) <= 0x1p-30 * t))) {
            break;
        }
        if (!(t > from && t < until)) {
            t = (from + until) / 2;
        }
    }
    return t;
}

int path_last_side(const Path *path, const Obstacle *face, double t, double tolerance) {
    // The gap is monotonic between these times, so it is at its largest at one of them.
    double times[MAX_EXTREMA + 2] = {0};
    const size_t count = path_extrema(path, face, t, times + 1) + 2;
    times[count - 1] = t;
    for (size_t i = count; i > 0; i--) {
        const double gap = obstacle_after(face, path_offset(path, times[i - 1])).gap;
        if (fabs(gap) > tolerance) {
            return gap > 0 ? 1 : -1;
        }
    }
    return 0;
}

// The length of a parabola that is flown for a time t. Its velocity has a component w across the
// acceleration, and one along it that grows from u0 >= 0 to u1. With v for the speed, the integral
// is the change in (u v + w² ln(u + v)) / 2a, rearranged here so that nothing cancels.
static double length_past_apex(double w, double u0, double u1, double t) {
    const double v0 = hypot(w, u0);
    const double v1 = hypot(w, u1);
    if (w <= NOISE_FRACTION * v1) {
        return t * (v0 + v1) / 2;
    }
    const double slope = (u0 + u1) / (v0 + v1);
    const double growth = (u1 - u0) / (u0 + v0) * (1 + slope);
    const double mean_log = growth > 0 ? log1p(growth) / growth : 1;
    return t / 2 * (v1 + u0 * slope + w / (u0 + v0) * w * (1 + slope) * mean_log);
}

double path_length(const Path *path, double t) {
    if (path->curvature != 0) {
        return t;
    }
    const double a = hypot(path->acceleration.x, path->acceleration.y);
    if (a == 0) {
        return t * hypot(path->velocity.x, path->velocity.y);
    }
    const Vec2d down = {path->acceleration.x / a, path->acceleration.y / a};
    const double w = fabs(vec2d_cross(path->velocity, down));
    const double u0 = vec2d_dot(path->velocity, down);
    const double u1 = u0 + a * t;
    if (u0 >= 0) {
        return length_past_apex(w, u0, u1, t);
    }
    if (u1 <= 0) {
        return length_past_apex(w, -u1, -u0, t);
    }
    return length_past_apex(w, 0, -u0, -u0 / a) + length_past_apex(w, 0, u1, u1 / a);
}

double path_rise(const Path *path, Vec2d up, double t) {
    const Obstacle level = {.normal = up};
    double extrema[MAX_EXTREMA];
    double rise = max_double(vec2d_dot(path_offset(path, t), up), 0);
    for (size_t i = path_extrema(path, &level, t, extrema); i > 0; i--) {
        rise = max_double(rise, vec2d_dot(path_offset(path, extrema[i - 1]), up));
    }
    return rise;
}

// A range of t. It is empty if `enter` is after `exit`.
typedef struct {
    double enter, exit;
} Interval;

static inline bool interval_is_empty(Interval interval) {
    return !(interval.enter <= interval.exit);
}

// A ball on a path, prepared for many tests against bounding boxes.
typedef struct {
    const Path *path;
    Vec2d start;
    double reach; // of the ball around its centre
    bool is_straight;
    Vec2d inverse_velocity; // 1 over each component
    Bounds bounds;          // of the ball: at the start of a parabola, or all along a circle
} SweptBounds;

static inline double inverse_speed(double speed) {
    return copysign(1 / max_double(fabs(speed), DBL_MIN), speed);
}

// `until` matters only to a circle, which stays within its sagitta of its chord.
static inline SweptBounds swept_bounds_of(const Body *body, const Path *path, double until) {
    const Vec2d start = body->position;
    const double reach = body->radius + body_touch_gap(body);
    SweptBounds swept = {path,
                         start,
                         reach,
                         path->curvature == 0 && vec2d_max_norm(path->acceleration) == 0,
                         {inverse_speed(path->velocity.x), inverse_speed(path->velocity.y)},
                         bounds_inflate((Bounds){start, start}, reach)};
    if (path->curvature != 0) {
        const Bounds chord = bounds_around(start, vec2d_add(start, path_offset(path, until)));
        swept.bounds = bounds_inflate(chord, reach + fabs(path->curvature) * until * until / 8);
    }
    return swept;
}

// The slab test on one axis: clips the interval to when a line has moved from `low` to `high`.
ALWAYS_INLINE Interval clip_line(Interval interval, double low, double high, double inverse) {
    return (Interval){max_double(interval.enter, min_double(low * inverse, high * inverse)),
                      min_double(interval.exit, max_double(low * inverse, high * inverse))};
}

// The same for a parabola, from first entering the slab to last leaving it. It may be outside in
// between.
ALWAYS_INLINE Interval clip_parabola(Interval interval, double low, double high, double speed,
                                     double acceleration) {
    if (acceleration == 0) {
        return clip_line(interval, low, high, inverse_speed(speed));
    }
    if (acceleration > 0) { // mirror the axis, so that the parabola falls
        const double mirrored_high = -low;
        low = -high;
        high = mirrored_high;
        speed = -speed;
        acceleration = -acceleration;
    }
    const double enter = high < 0 ? time_to_fall(-high, speed, acceleration) : 0;
    const double exit = time_to_fall(-low, speed, acceleration);
    return (Interval){max_double(interval.enter, enter),
                      exit < INFINITY ? min_double(interval.exit, exit) : -1};
}

NOT_INLINE static Interval curve_overlap(const SweptBounds *swept, const Bounds *bounds,
                                         double until) {
    const Path *path = swept->path;
    if (path->curvature != 0) {
        return (Interval){0, bounds_overlap(*bounds, swept->bounds) ? until : -1};
    }
    const Vec2d low = vec2d_sub(bounds->low, swept->bounds.high);
    const Vec2d high = vec2d_sub(bounds->high, swept->bounds.low);
    const Interval in_x =
        clip_parabola((Interval){0, until}, low.x, high.x, path->velocity.x, path->acceleration.x);
    if (interval_is_empty(in_x)) {
        return in_x;
    }
    return clip_parabola(in_x, low.y, high.y, path->velocity.y, path->acceleration.y);
}

// When the ball can be touching a bounding box.
ALWAYS_INLINE Interval box_overlap(const SweptBounds *swept, const Bounds *bounds, double until) {
    if (!swept->is_straight) {
        return curve_overlap(swept, bounds, until);
    }
    const Vec2d low = vec2d_sub(bounds->low, swept->bounds.high);
    const Vec2d high = vec2d_sub(bounds->high, swept->bounds.low);
    const Interval in_x = clip_line((Interval){0, until}, low.x, high.x, swept->inverse_velocity.x);
    return clip_line(in_x, low.y, high.y, swept->inverse_velocity.y);
}

// When it can be running into a point. On a line, that is over at the closest approach.
ALWAYS_INLINE Interval point_overlap(const SweptBounds *swept, Vec2d point, double until) {
    if (!swept->is_straight) {
        return curve_overlap(swept, &(Bounds){point, point}, until);
    }
    const Vec2d velocity = swept->path->velocity;
    const Vec2d to_point = vec2d_sub(point, swept->start);
    const double speed2 = vec2d_dot(velocity, velocity);
    const double aside = vec2d_cross(velocity, to_point);
    const double ahead = vec2d_dot(velocity, to_point);
    const double discriminant = swept->reach * swept->reach * speed2 - aside * aside;
    if (discriminant < 0 || ahead < 0) {
        return (Interval){0, -1};
    }
    return (Interval){(ahead - sqrt(discriminant)) / speed2, min_double(ahead / speed2, until)};
}

typedef struct {
    const Body *body;
    const Sides *sides;
    const Path *path;
    const Obstacle *support;
    double slop;
    SweptBounds swept;
    double until; // the t of the earliest hit so far
    Obstacle *struck;
    bool is_hit;
} Cast;

ALWAYS_INLINE double end_margin_at(const Cast *cast, const Obstacle *obstacle, double t) {
    const Vec2d centre = vec2d_add(cast->body->position, path_offset(cast->path, t));
    return obstacle_end_margin(cast->body, obstacle, centre);
}

// Whether a touch at t is a new one, and not the one that the path starts from.
static bool is_new_touch(const Cast *cast, const Obstacle *obstacle, double t) {
    const Vec2d velocity = cast->path->velocity;
    return obstacle->gap != 0 ||
           vec2d_dot(obstacle->normal, velocity) > TANGENT_FRACTION * vec2d_max_norm(velocity) ||
           vec2d_max_norm(path_offset(cast->path, t)) > cast->slop;
}

// Returns whether this is the earliest hit so far.
static bool record_hit(Cast *cast, const Obstacle *obstacle, double t) {
    if (t >= cast->until || (cast->support != NULL && obstacle_is_same(obstacle, cast->support))) {
        return false;
    }
    cast->until = t;
    *cast->struck = *obstacle;
    cast->is_hit = true;
    return true;
}

// A ball with a radius

// Between `from` and `until` the gap shrinks from `top` to beyond the depth. The hit is at the
// touch if that is new and plainly within the ends of the face. Otherwise it is where the path has
// sunk to the depth, unless that is beyond the ends.
static bool cast_descent(Cast *cast, const Obstacle *obstacle, double top, double depth,
                         double from, double until) {
    const double touch = top > 0 ? path_time_at_gap(cast->path, obstacle, 0, from, until) : from;
    if (touch >= cast->until) {
        return false;
    }
    if (is_new_touch(cast, obstacle, touch) && end_margin_at(cast, obstacle, touch) > cast->slop) {
        return record_hit(cast, obstacle, touch);
    }
    const double sunk = path_time_at_gap(cast->path, obstacle, -depth, from, until);
    return end_margin_at(cast, obstacle, sunk) >= 0 && record_hit(cast, obstacle, sunk);
}

static void cast_each_descent(Cast *cast, const Obstacle *obstacle, double depth, double until) {
    double times[MAX_EXTREMA + 1];
    const size_t count = path_extrema(cast->path, obstacle, until, times);
    times[count] = until;
    double from = 0;
    double top = obstacle->gap;
    for (size_t i = 0; i <= count; i++) {
        const double bottom = obstacle_after(obstacle, path_offset(cast->path, times[i])).gap;
        const bool sinks_in = top > -depth && bottom <= -depth;
        if (sinks_in && cast_descent(cast, obstacle, top, depth, from, times[i])) {
            return;
        }
        from = times[i];
        top = bottom;
    }
}

// Rounding leaves a ball slightly in or out of what it touches.
ALWAYS_INLINE bool starts_on(const Cast *cast, const Obstacle *obstacle) {
    const Body *body = cast->body;
    if (obstacle->gap > cast->slop) {
        return false;
    }
    return obstacle->gap > -START_DEPTH * cast->slop ||
           (obstacle->gap > -body->radius &&
            obstacle_end_margin(body, obstacle, body->position) >= 0);
}

// Where a parabola crosses the obstacle's tangent line has a closed form. That settles a hit on a
// flat obstacle, and rules out most convex ones, which lie wholly behind their tangents.
ALWAYS_INLINE void cast_obstacle(Cast *cast, Obstacle *obstacle, double until) {
    const double depth = (obstacle_is_face(obstacle) ? FACE_DEPTH : VERTEX_DEPTH) * cast->slop;
    if (starts_on(cast, obstacle)) {
        obstacle->gap = 0;
    }
    const bool is_flat = obstacle->curvature == 0;
    const bool is_behind_tangent = is_flat || (obstacle->curvature > 0 && obstacle->gap >= 0);
    if (cast->path->curvature == 0 && is_behind_tangent) {
        const double speed = vec2d_dot(obstacle->normal, cast->path->velocity);
        const double acceleration = vec2d_dot(obstacle->normal, cast->path->acceleration);
        const double sunk = time_to_fall(obstacle->gap + depth, speed, acceleration);
        if (sunk < 0 || sunk > until) {
            return;
        }
        if (is_flat && obstacle->gap > 0) {
            const double touch = time_to_fall(obstacle->gap, speed, acceleration);
            if (end_margin_at(cast, obstacle, touch) > cast->slop) {
                record_hit(cast, obstacle, touch);
            } else if (end_margin_at(cast, obstacle, sunk) >= 0) {
                record_hit(cast, obstacle, sunk);
            }
            return;
        }
    }
    cast_each_descent(cast, obstacle, depth, until);
}

ALWAYS_INLINE void cast_face(Cast *cast, uint32_t index, int side, double until) {
    Obstacle face;
    obstacle_set_face(&face, cast->body, index, side);
    // Only a curve can bring the ball round to the far side of a flat face.
    if (face.gap >= -cast->body->radius || face.curvature != 0 || !cast->swept.is_straight) {
        cast_obstacle(cast, &face, until);
    }
}

// A point

// Whether the path has left its start by the last of these times. A touch before then is one that
// the instant at the start has dealt with.
static bool has_moved(const Cast *cast, const double *times, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (vec2d_max_norm(path_offset(cast->path, times[i])) > 2 * GRAZE_SLOPS * cast->slop) {
            return true;
        }
    }
    return false;
}

// Between `from` and `until` the point goes from the front of a face, where its gap is `top`, to
// behind it. Returns whether that is within the ends of the face, and so a hit. The face runs on a
// little past its ends, so that no path slips through a joint.
static bool cast_crossing(Cast *cast, const Obstacle *face, double top, double from, double until) {
    const double depth = GRAZE_SLOPS * cast->slop;
    double t = top > 0 ? path_time_at_gap(cast->path, face, 0, from, until) : from;
    if (!is_new_touch(cast, face, t) || end_margin_at(cast, face, t) < -depth) {
        t = path_time_at_gap(cast->path, face, -depth, from, until);
        if (end_margin_at(cast, face, t) <= 0) {
            return false;
        }
    }
    record_hit(cast, face, t);
    return true;
}

// Follows the point's side of a face's curve from one extremum of the gap to the next. The side
// changes if the path crosses the curve beyond the ends of the face. It is unknown, or 0, while the
// point is on the curve and no instant has given it a side.
NOT_INLINE static void follow_side(Cast *cast, const Obstacle *start, int side, double until) {
    Obstacle face = *start;
    const double depth = GRAZE_SLOPS * cast->slop;
    double times[MAX_EXTREMA + 1];
    const size_t count = path_extrema(cast->path, &face, until, times);
    times[count] = until;
    double from = 0;
    double top = face.gap;
    // A point that lifts off the only face that it touches is in no cusp, however slowly it does
    // so.
    const bool is_lifting_off = cast->sides->count == 1 && face.gap == 0;
    for (size_t i = 0; i <= count && from < cast->until; i++) {
        const double gap = obstacle_after(&face, path_offset(cast->path, times[i])).gap;
        if (gap <= -depth) {
            if (side != 0 && cast_crossing(cast, &face, top, from, times[i])) {
                return;
            }
            face = obstacle_other_side(face);
        } else if (gap <= depth && gap <= top && i < count && side != 0 &&
                   !(is_lifting_off && top <= depth) && end_margin_at(cast, &face, times[i]) >= 0 &&
                   has_moved(cast, times, i + 1)) {
            record_hit(cast, &face, times[i]); // a graze, which may be the end of a cusp
            return;
        }
        if (fabs(gap) >= depth) {
            side = face.contact.side;
        }
        from = times[i];
        top = gap <= -depth ? -gap : gap;
    }
}

ALWAYS_INLINE void cast_point_at_face(Cast *cast, uint32_t index, double until) {
    const double depth = GRAZE_SLOPS * cast->slop;
    Obstacle face;
    obstacle_set_face(&face, cast->body, index, 1);
    int side = face.gap > 0 ? 1 : -1;
    if (fabs(face.gap) <= body_touch_gap(cast->body)) {
        const int known = sides_find(cast->sides, index);
        if (known != 0 || fabs(face.gap) <= depth) {
            side = known;
        }
    }
    if (side < 0) {
        obstacle_set_face(&face, cast->body, index, -1);
    }
    if (face.gap <= cast->slop) {
        face.gap = 0;
    }
    if (cast->path->curvature == 0 && face.curvature >= 0 && side != 0) {
        const double speed = vec2d_dot(face.normal, cast->path->velocity);
        const double acceleration = vec2d_dot(face.normal, cast->path->acceleration);
        if (face.curvature == 0 && acceleration <= 0) {
            // A parabola that bends toward a flat face crosses it once, and cannot graze it.
            const double touch = time_to_fall(face.gap, speed, acceleration);
            if (touch > until) {
                return;
            }
            if (face.gap > 0 && end_margin_at(cast, &face, touch) >= -depth) {
                record_hit(cast, &face, touch);
                return;
            }
        } else if (face.gap > depth) {
            // One that stays in front of the tangent line misses a face that is not concave.
            const double reached = time_to_fall(face.gap - depth, speed, acceleration);
            if (reached < 0 || reached > until) {
                return;
            }
        }
    }
    follow_side(cast, &face, side, until);
}

// The point stops at its closest approach to a vertex, if that is well within the touch gap.
NOT_INLINE static void cast_point_at_vertex(Cast *cast, const Obstacle *vertex, double until) {
    const Path *path = cast->path;
    const double reach = body_touch_gap(cast->body) / 2;
    double times[MAX_EXTREMA + 1];
    size_t count = 0;
    // If the point only just gets there, the closest approach is a triple root, which rounding can
    // move far. The apex of the parabola is the same time, and is well conditioned.
    const double acceleration2 = vec2d_dot(path->acceleration, path->acceleration);
    if (acceleration2 > 0) {
        times[0] = -vec2d_dot(path->velocity, path->acceleration) / acceleration2;
        count = times[0] > 0 && obstacle_after(vertex, path_offset(path, times[0])).gap <= reach;
    }
    if (count == 0) {
        count = path_extrema(path, vertex, until, times);
    }
    for (size_t i = 0; i < count; i++) {
        const double gap = obstacle_after(vertex, path_offset(path, times[i])).gap;
        if (gap <= reach && has_moved(cast, times, i + 1)) {
            record_hit(cast, vertex, times[i]);
            return;
        }
    }
}

// The broad phase

// A slide ends at the ends of its support anyway.
static bool is_end_of_support(const Cast *cast, Vec2d vertex) {
    if (cast->support == NULL) {
        return false;
    }
    const FloatEdge *edge = &cast->body->wall->edges[cast->support->contact.edge];
    return edge->face != FACE_CIRCLE && (vec2d_max_norm(vec2d_sub(edge->ends[0], vertex)) == 0 ||
                                         vec2d_max_norm(vec2d_sub(edge->ends[1], vertex)) == 0);
}

// The ball can be touching the edge only up to `until`.
ALWAYS_INLINE void cast_edge(Cast *cast, uint32_t index, double until, bool is_point) {
    const FloatEdge *edge = &cast->body->wall->edges[index];
    if (edge->face != FACE_NONE && !is_point) {
        cast_face(cast, index, 1, until);
        cast_face(cast, index, -1, until);
    } else if (edge->face != FACE_NONE &&
               (cast->support == NULL || cast->support->contact.edge != index)) {
        cast_point_at_face(cast, index, until);
    }
    for (int end = 0; end < 2; end++) {
        if (!edge->owns_vertex[end]) {
            continue;
        }
        const Interval near_vertex = point_overlap(&cast->swept, edge->ends[end], cast->until);
        if (interval_is_empty(near_vertex)) {
            continue;
        }
        Obstacle vertex = obstacle_of_vertex(cast->body, index, end);
        if (!is_point) {
            cast_obstacle(cast, &vertex, near_vertex.exit);
        } else if (!is_end_of_support(cast, edge->ends[end])) {
            cast_point_at_vertex(cast, &vertex, cast->until);
        }
    }
}

typedef struct {
    BvhNode node;
    double enter;
} PendingNode;

// Moves *node to its nearer child and pushes the other, so that a hit in the first can rule out the
// second. Returns false if the path meets neither.
ALWAYS_INLINE bool descend(const Cast *cast, BvhNode *node, PendingNode *stack, size_t *count) {
    const Bounds *children = &cast->body->wall->tree.bounds[(size_t)node->number * 2];
    const Interval left = box_overlap(&cast->swept, &children[0], cast->until);
    const Interval right = box_overlap(&cast->swept, &children[1], cast->until);
    const bool meets_left = !interval_is_empty(left);
    const bool meets_right = !interval_is_empty(right);
    const bool is_left_first = meets_left && (!meets_right || left.enter <= right.enter);
    if (meets_left && meets_right) {
        assert(*count < BVH_MAX_DEPTH);
        stack[(*count)++] =
            (PendingNode){is_left_first ? bvh_right_child(*node) : bvh_left_child(*node),
                          max_double(left.enter, right.enter)};
    }
    *node = is_left_first ? bvh_left_child(*node) : bvh_right_child(*node);
    return is_left_first || meets_right;
}

// It is compiled twice, so that neither a point nor a ball pays for the other's tests.
ALWAYS_INLINE void cast_through_tree(Cast *cast, bool is_point) {
    const Bvh *tree = &cast->body->wall->tree;
    PendingNode stack[BVH_MAX_DEPTH];
    stack[0] = (PendingNode){bvh_root(tree), 0};
    for (size_t count = 1; count > 0;) {
        BvhNode node = stack[--count].node;
        bool is_met = stack[count].enter <= cast->until;
        while (is_met && !bvh_is_leaf(node)) {
            is_met = descend(cast, &node, stack, &count);
        }
        for (uint32_t i = 0; is_met && i < node.count; i++) {
            const uint32_t index = tree->items[node.first + i];
            const Interval near_edge =
                box_overlap(&cast->swept, &cast->body->wall->edges[index].bounds, cast->until);
            if (!interval_is_empty(near_edge)) {
                cast_edge(cast, index, near_edge.exit, is_point);
            }
        }
    }
}

NOT_INLINE static void cast_endless_edges(Cast *cast) {
    const FloatWall *wall = cast->body->wall;
    for (uint32_t i = 0; i < wall->endless_count; i++) {
        cast_edge(cast, wall->tree.items[wall->tree.count + i], cast->until,
                  body_is_point(cast->body));
    }
}

bool float_cast(const Body *body, const Sides *sides, const Path *path, const Obstacle *support,
                double *until, Obstacle *struck) {
    Cast cast = {body,    sides,           path,
                 support, body_slop(body), swept_bounds_of(body, path, *until),
                 *until,  struck,          false};
    if (body_is_point(body)) {
        cast_through_tree(&cast, true);
    } else {
        cast_through_tree(&cast, false);
    }
    if (body->wall->endless_count > 0) {
        cast_endless_edges(&cast);
    }
    *until = cast.until;
    return cast.is_hit;
}

// Flying clear

// The component of a velocity or an acceleration along a unit vector, or 0 if it is no more than
// this fraction of the whole.
static double component_over(Vec2d motion, Vec2d direction, double fraction) {
    const double component = vec2d_dot(motion, direction);
    return fabs(component) > fraction * vec2d_max_norm(motion) ? component : 0;
}

// Whether a height, which is measured in this direction, is positive all along a parabola.
static bool stays_positive(const Path *path, Vec2d direction, double height) {
    const double speed = component_over(path->velocity, direction, NOISE_FRACTION);
    const double acceleration = component_over(path->acceleration, direction, NOISE_FRACTION);
    return height > 0 && time_to_fall(height, speed, acceleration) == INFINITY;
}

// A ball never meets a line or a ray if it stays to one side of it, stays behind its start, or runs
// along it for ever.
static bool is_clear_of_endless_edge(const Body *body, const Path *path, uint32_t index) {
    Obstacle face;
    obstacle_set_face(&face, body, index, 1);
    if (face.gap < -body->radius) {
        obstacle_set_face(&face, body, index, -1);
    }
    const double touch_gap = body_touch_gap(body);
    const double past_start = obstacle_end_margin(body, &face, body->position);
    const Vec2d forward = obstacle_forward(&face);
    if (stays_positive(path, vec2d_scale(forward, -1), -past_start - body->radius - touch_gap)) {
        return true;
    }
    if (face.gap > touch_gap) {
        return stays_positive(path, face.normal, face.gap - touch_gap);
    }
    return component_over(path->velocity, face.normal, TANGENT_FRACTION) == 0 &&
           component_over(path->acceleration, face.normal, TANGENT_FRACTION) == 0 &&
           (past_start == INFINITY || stays_positive(path, forward, past_start));
}

NOT_INLINE static bool is_clear_of_endless_edges(const Body *body, const Path *path, double time) {
    const FloatWall *wall = body->wall;
    const Path rest = {path_velocity(path, time), path->acceleration};
    Body later = *body;
    later.position = vec2d_add(body->position, path_offset(path, time));
    later.scene = max_double(body->scene, vec2d_max_norm(later.position));
    for (uint32_t i = 0; i < wall->endless_count; i++) {
        if (!is_clear_of_endless_edge(&later, &rest, wall->tree.items[wall->tree.count + i])) {
            return false;
        }
    }
    return true;
}

bool float_cast_is_clear_after(const Body *body, const Path *path, double time) {
    assert(path->curvature == 0);
    if (body->wall->endless_count > 0 && !is_clear_of_endless_edges(body, path, time)) {
        return false;
    }
    if (body->wall->tree.count == 0) {
        return true;
    }
    const Bounds *whole = &body->wall->tree.bounds[1];
    // A point that only touches the bounding box may still hit a vertex, within the tolerance that
    // it will have by then.
    Body later = *body;
    if (body_is_point(body)) {
        const double far = max_double(vec2d_max_norm(whole->low), vec2d_max_norm(whole->high));
        const double speed = vec2d_max_norm(path->velocity);
        const double acceleration = vec2d_max_norm(path->acceleration);
        const double rise = acceleration > 0 ? speed * speed / acceleration : 0;
        later.scene = max_double(body->scene, far > 0 ? far : rise);
    }
    const SweptBounds swept = swept_bounds_of(&later, path, INFINITY);
    const Interval near_wall = box_overlap(&swept, whole, INFINITY);
    return interval_is_empty(near_wall) || near_wall.exit < time;
}
