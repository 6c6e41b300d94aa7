#include "core/motion/float_phase.h"

// Rounding grows with the distance travelled, and the tolerances with the scene. So a phase is cut
// after this many times the scene's size, which lets the scene grow before the ball goes on.
static const double max_scenes = 4;

enum { SERIES_DEGREE = POLYNOMIAL_MAX_DEGREE - 1 };

// In units of the time scale. It keeps the turn of one step well under a quarter.
static const double max_series_step = 0.5;

// One coefficient of the Cauchy product of two series.
static double product_term(const double *a, const double *b, int degree) {
    double sum = 0;
    for (int i = 0; i <= degree; i++) {
        sum += a[i] * b[degree - i];
    }
    return sum;
}

// The step at which the last two terms have shrunk to the rounding of the first two.
static double accurate_step(const double *speed) {
    const double rounding = 0x1p-52 * (fabs(speed[0]) + fabs(speed[1]) * max_series_step);
    const double tail =
        fabs(speed[SERIES_DEGREE]) + fabs(speed[SERIES_DEGREE - 1]) / max_series_step;
    return min_double(max_series_step, pow(rounding / tail, 1.0 / SERIES_DEGREE));
}

// Gravity has a component `along` the slide and one `out` along the normal, and both turn with the
// ball. For the speed v and the curvature k:
//
//     along′ = -k v out     out′ = k v along     v′ = along - friction × N     N = -out - k v²
//
// Each equation gives the next coefficient of its series from the earlier ones of the others.
// Returns the time for which the series are good to a double's last digits.
static double arc_slide_start(ArcSlide *slide, const Body *body, const Support *support) {
    const double k = support->obstacle.curvature;
    const double stiffness = 1 + body->friction;
    double *speed = slide->speed.terms;
    double *normal_force = slide->normal_force.terms;
    double along[SERIES_DEGREE + 1] = {vec2d_dot(body->gravity, support->direction)};
    double out[SERIES_DEGREE + 1] = {vec2d_dot(body->gravity, support->obstacle.normal)};
    speed[0] = vec2d_length(body->velocity);
    slide->time_scale = 1 / (fabs(k) * speed[0] * stiffness +
                             sqrt(fabs(k) * vec2d_length(body->gravity)) * stiffness);
    for (int i = 0; i < SERIES_DEGREE; i++) {
        const double step = slide->time_scale / (i + 1);
        normal_force[i] = -out[i] - k * product_term(speed, speed, i);
        speed[i + 1] = (along[i] - body->friction * normal_force[i]) * step;
        along[i + 1] = -k * product_term(speed, out, i) * step;
        out[i + 1] = k * product_term(speed, along, i) * step;
    }
    slide->distance.terms[0] = 0;
    for (int i = 0; i <= SERIES_DEGREE; i++) {
        slide->distance.terms[i + 1] = speed[i] * slide->time_scale / (i + 1);
    }
    slide->distance.degree = SERIES_DEGREE + 1;
    slide->speed.degree = SERIES_DEGREE;
    slide->normal_force.degree = SERIES_DEGREE - 1;
    return accurate_step(speed) * slide->time_scale;
}

static double arc_slide_value(const ArcSlide *slide, const Polynomial *p, double time) {
    return polynomial_at(p, time / slide->time_scale);
}

// When a polynomial of the slide has fallen to zero; infinite if that is not by `until`.
static double arc_slide_time_to_zero(const ArcSlide *slide, const Polynomial *p, double until) {
    return polynomial_first_zero(p, until / slide->time_scale) * slide->time_scale;
}

// The same for when the ball has gone this far.
static double arc_slide_time_to_travel(const ArcSlide *slide, double distance, double until) {
    Polynomial remaining = {slide->distance.degree, {distance}};
    for (int i = 1; i <= remaining.degree; i++) {
        remaining.terms[i] = -slide->distance.terms[i];
    }
    if (arc_slide_value(slide, &remaining, until) <= 0) {
        return arc_slide_time_to_zero(slide, &remaining, until);
    }
    return INFINITY;
}

static void end_parabola(Phase *phase, const Body *body, const Sides *sides,
                         const Obstacle *support) {
    const Path *path = &phase->path;
    const bool may_be_endless = phase->duration == INFINITY;
    const double time_to_cut =
        time_to_fall(max_scenes * body->scene, -vec2d_max_norm(path->velocity),
                     -vec2d_max_norm(path->acceleration));
    phase_end_by(phase, time_to_cut, PHASE_END_NONE);
    if (float_cast(body, sides, path, support, &phase->duration, &phase->struck)) {
        phase->end = PHASE_END_IMPACT;
    } else if (may_be_endless && float_cast_is_clear_after(body, path, phase->duration)) {
        phase->duration = INFINITY;
    }
}

static void plan_straight_slide(Phase *phase, const Body *body, const Sides *sides,
                                const Support *support) {
    const Obstacle *obstacle = &support->obstacle;
    const double speed = vec2d_length(body->velocity);
    double acceleration = vec2d_dot(body->gravity, support->direction) -
                          body->friction * max_double(obstacle_normal_force(body, obstacle), 0);
    const double to_end = obstacle_distance_to_end(body, obstacle, support->direction);
    const bool has_end = to_end < INFINITY;
    // Where friction just balances gravity, rounding must not stop an endless slide.
    if (!has_end && fabs(acceleration) <= NOISE_FRACTION * vec2d_max_norm(body->gravity)) {
        acceleration = 0;
    }
    phase->path = (Path){vec2d_scale(support->direction, speed),
                         vec2d_scale(support->direction, acceleration)};
    if (acceleration < 0) {
        phase_end_by(phase, speed / -acceleration, PHASE_END_HALT);
    }
    // A point that halts within rounding of the end has not gone over it.
    const bool halts_by_end =
        body_is_point(body) && acceleration < 0 &&
        speed * speed / (2 * -acceleration) <= to_end + body_touch_gap(body) / 2;
    if (has_end && !halts_by_end) {
        phase_end_by(phase, time_to_fall(to_end, -speed, -acceleration), PHASE_END_JOINT);
    }
    end_parabola(phase, body, sides, obstacle);
}

static void end_arc_slide_after(Phase *phase, double distance, PhaseEnd end) {
    phase_end_by(phase, arc_slide_time_to_travel(&phase->arc_slide, distance, phase->duration),
                 end);
}

static void plan_arc_slide(Phase *phase, const Body *body, const Sides *sides,
                           const Support *support) {
    const Obstacle *obstacle = &support->obstacle;
    const ArcSlide *slide = &phase->arc_slide;
    const double normal_side = copysign(1, vec2d_cross(support->direction, obstacle->normal));
    phase->path = (Path){support->direction, .curvature = -obstacle->curvature * normal_side};
    phase->duration = arc_slide_start(&phase->arc_slide, body, support);
    phase_end_by(phase, arc_slide_time_to_zero(slide, &slide->speed, phase->duration),
                 PHASE_END_HALT);
    phase_end_by(phase, arc_slide_time_to_zero(slide, &slide->normal_force, phase->duration),
                 PHASE_END_SEPARATION);
    end_arc_slide_after(phase, obstacle_distance_to_end(body, obstacle, support->direction),
                        PHASE_END_JOINT);
    end_arc_slide_after(phase, max_scenes * body->scene, PHASE_END_NONE);
    double distance = arc_slide_value(slide, &slide->distance, phase->duration);
    if (float_cast(body, sides, &phase->path, obstacle, &distance, &phase->struck)) {
        end_arc_slide_after(phase, distance, PHASE_END_IMPACT);
    }
}

void phase_plan(Phase *phase, const Body *body, const Sides *sides) {
    const Support *support = &phase->support;
    assert(support->mode != MODE_SLIDING || support->obstacle.contact.edge != NO_EDGE);
    phase->duration = INFINITY;
    phase->end = PHASE_END_NONE;
    if (support->mode == MODE_STUCK) {
        phase->path = (Path){0};
    } else if (support->mode == MODE_FLYING) {
        phase->path = (Path){body->velocity, body->gravity};
        end_parabola(phase, body, sides, NULL);
    } else if (support->obstacle.curvature == 0) {
        plan_straight_slide(phase, body, sides, support);
    } else {
        plan_arc_slide(phase, body, sides, support);
    }
}

double phase_advance(const Phase *phase, double time, Body *body) {
    assert(time >= 0);
    const ArcSlide *slide = &phase->arc_slide;
    double t = time; // the path's parameter
    double rate = 1; // and its derivative
    if (phase->path.curvature != 0) {
        t = arc_slide_value(slide, &slide->distance, time);
        rate = arc_slide_value(slide, &slide->speed, time);
    }
    if (phase->end == PHASE_END_HALT && time == phase->duration) {
        rate = 0;
    }
    body->position = vec2d_add(body->position, path_offset(&phase->path, t));
    body->velocity = vec2d_scale(path_velocity(&phase->path, t), rate);
    return t;
}

bool phase_is_tiny_hop(const Phase *phase, const Body *body) {
    assert(phase->support.mode == MODE_FLYING);
    const double max_gap = MIN_HOP_FRACTION * body->scene;
    if (phase->end != PHASE_END_IMPACT || fabs(phase->struck.gap) > max_gap) {
        return false;
    }
    const Vec2d halfway = path_offset(&phase->path, phase->duration / 2);
    return fabs(obstacle_after(&phase->struck, halfway).gap) <= max_gap;
}
