// Shape casting in doubles: the first obstacle that a ball runs into as its centre follows a line,
// a parabola or a circle.
#ifndef CAROM_CORE_MOTION_FLOAT_CAST_H
#define CAROM_CORE_MOTION_FLOAT_CAST_H

#include "core/motion/float_wall.h"

// The curve that a centre follows from where it is. The parameter t of a parabola, which may be a
// line, is the time. That of a circle is the distance along it.
typedef struct {
    Vec2d velocity;     // of length 1 on a circle
    Vec2d acceleration; // zero on a circle
    double curvature;   // of a circle, positive if it bends to the left; else 0
} Path;

// From the start of the path to its point at t.
static inline Vec2d path_offset(const Path *path, double t) {
    if (path->curvature == 0) {
        return vec2d_scale(vec2d_mul_add(path->velocity, path->acceleration, t / 2), t);
    }
    const double half_angle = path->curvature * t / 2;
    const Vec2d chord = vec2d_mul_add(vec2d_scale(path->velocity, cos(half_angle)),
                                      vec2d_perp(path->velocity), sin(half_angle));
    return vec2d_scale(chord, 2 * sin(half_angle) / path->curvature);
}

// The derivative of that offset.
static inline Vec2d path_velocity(const Path *path, double t) {
    if (path->curvature == 0) {
        return vec2d_mul_add(path->velocity, path->acceleration, t);
    }
    const double angle = path->curvature * t;
    return vec2d_mul_add(vec2d_scale(path->velocity, cos(angle)), vec2d_perp(path->velocity),
                         sin(angle));
}

// The length of the path up to t.
double path_length(const Path *path, double t);

// The most that the path gains, up to t, in the direction of a unit vector. On a circle, t is under
// a quarter turn.
double path_rise(const Path *path, Vec2d up, double t);

// Solves height + speed t + acceleration t²/2 = 0 for the root at which the height is falling,
// without cancellation. The time is negative if that is past, and infinite if it never comes.
static inline double time_to_fall(double height, double speed, double acceleration) {
    const double impact_speed2 = speed * speed - 2 * acceleration * height;
    if (impact_speed2 < 0 || (speed >= 0 && acceleration >= 0)) {
        return INFINITY;
    }
    if (acceleration == 0 && isnormal(impact_speed2)) { // the root would be exactly -speed
        return height / -speed;
    }
    return speed < 0 ? 2 * height / (sqrt(impact_speed2) - speed)
                     : (speed + sqrt(impact_speed2)) / -acceleration;
}

// The side of a face's curve that the path was last on, up to t, by more than `tolerance`: 1 for
// the face's own side, -1 for the other, or 0 if it never was. The face is as seen from the start.
int path_last_side(const Path *path, const Obstacle *face, double t, double tolerance);

enum { SIDES_MAX_EDGES = 32 };

typedef struct {
    uint32_t edge;
    int side; // 1 for its left, and -1 for its right
} EdgeSide;

// Where a point is among the walls that it touches, which its rounded coordinates cannot say.
typedef struct {
    EdgeSide list[SIDES_MAX_EDGES];
    size_t count;
    Vec2d
        sector_direction; // leads from where the walls meet into the point's sector; of any length
} Sides;

// Returns 0 if the edge is not listed.
static inline int sides_find(const Sides *sides, uint32_t edge) {
    for (size_t i = 0; i < sides->count; i++) {
        if (sides->list[i].edge == edge) {
            return sides->list[i].side;
        }
    }
    return 0;
}

// If the ball hits something before *until, shortens that to the t of the hit, sets *struck to the
// obstacle as seen from the start, and returns true. A point also stops where it passes through a
// vertex or grazes a face, for float_junction_find to say whether that is a hit. `sides` is needed
// only for a point. `support`, which may be NULL, is what the ball slides on, and is left out. On a
// circle, *until is under a quarter turn.
bool float_cast(const Body *body, const Sides *sides, const Path *path, const Obstacle *support,
                double *until, Obstacle *struck);

// Whether, from this time on, a parabola runs into no line or ray, and stays outside the bounding
// box of the rest of the wall.
bool float_cast_is_clear_after(const Body *body, const Path *path, double time);

#endif
