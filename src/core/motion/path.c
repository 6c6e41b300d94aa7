#include "core/motion/path.h"

#include "core/motion/polynomial.h"

enum { MOST_ITERATIONS = 400 };

static size_t circle_extremum(const Path *path, const Obstacle *obstacle, double until,
                              double *turn) {
    const double ahead = point_dot(obstacle->normal, path->velocity);
    const double aside = point_cross(path->velocity, obstacle->normal);
    *turn = atan(-path->curvature * ahead / (path->curvature * aside + obstacle->bend)) /
            path->curvature;
    return *turn > 0 && *turn < until;
}

// The gap changes as (normal + bend * offset) · velocity does.
size_t path_extrema(const Path *path, const Obstacle *obstacle, double until,
                    double turns[MOST_EXTREMA]) {
    if (path->curvature != 0) {
        return circle_extremum(path, obstacle, until, turns);
    }
    const Point v = path->velocity;
    const Point a = path->pull;
    Polynomial rate;
    rate.terms[0] = point_dot(obstacle->normal, v);
    rate.terms[1] = point_dot(obstacle->normal, a) + obstacle->bend * point_dot(v, v);
    rate.terms[2] = obstacle->bend * point_dot(v, a) * 1.5;
    rate.terms[3] = obstacle->bend * point_dot(a, a) / 2;
    rate.degree = rate.terms[3] != 0 ? 3 : 1;
    return polynomial_roots(&rate, until, turns);
}

// Each step solves the parabola that fits the gap there, so a graze is as quick as a square hit.
double path_time_at_gap(const Path *path, const Obstacle *obstacle, double level, double from,
                        double until) {
    double t = from;
    for (int i = 0; i < MOST_ITERATIONS && until - from > 0x1p-52 * until; i++) {
        const Point offset = path_offset(path, t);
        const Point velocity = path_velocity(path, t);
        const Obstacle there = obstacle_after(obstacle, offset);
        const double height = there.gap - level;
        if (i > 0 && fabs(height) <= 0x1p-52 * point_extent(offset)) {
            break;
        }
        *(height > 0 || i == 0 ? &from : &until) = t;
        const Point pull = point_along(path->pull, point_left(velocity), path->curvature);
        const double along = point_cross(there.normal, velocity);
        t += time_to_fall(height, point_dot(there.normal, velocity),
                          point_dot(there.normal, pull) + there.bend * along * along);
        if (!(t >= from && t <= until)) {
            t = (from + until) / 2;
        } else if (t == from || t == until || (there.bend == 0 && path->curvature == 0)) {
            break;
        }
    }
    return t;
}
