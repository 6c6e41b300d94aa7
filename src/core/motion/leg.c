#include "core/motion/leg.h"

#include "core/motion/cast.h"

// Rounding grows with the way gone, so a longer leg is cut, and the scene grows first.
static const double most_scenes = 4;

static void end_parabola(Leg *leg, const Body *body, const Obstacle *support) {
    leg_end_by(leg,
               time_to_fall(most_scenes * body->scene, -point_extent(leg->path.velocity),
                            -point_extent(leg->path.pull)),
               LEG_CUT);
    if (cast(body, &leg->path, support, &leg->duration, &leg->struck)) {
        leg->end = LEG_HIT;
    } else if (support == NULL && cast_is_clear_after(body, &leg->path, leg->duration)) {
        leg->duration = INFINITY;
    }
}

static void plan_straight_slide(Leg *leg, const Body *body, const Support *support) {
    const double speed = point_length(body->velocity);
    const double pull = point_dot(body->gravity, support->heading) -
                        body->friction * greater(obstacle_pressure(body, &support->obstacle), 0);
    const double run = obstacle_run(body, &support->obstacle, support->heading);
    leg->path = (Path){point_scale(support->heading, speed), point_scale(support->heading, pull)};
    leg_end_by(leg, pull < 0 ? speed / -pull : INFINITY, LEG_HALT);
    leg_end_by(leg, time_to_fall(run, -speed, -pull), LEG_JOINT);
    end_parabola(leg, body, &support->obstacle);
}

static void plan_round_slide(Leg *leg, const Body *body, const Support *support) {
    const Obstacle *obstacle = &support->obstacle;
    const Swing *swing = &leg->swing;
    const double run = obstacle_run(body, obstacle, support->heading);
    swing_start(&leg->swing, body, support);
    leg->path = (Path){support->heading,
                       .curvature = -obstacle->bend *
                                    copysign(1, point_cross(support->heading, obstacle->normal))};
    leg->duration = swing->span;
    leg_end_by(leg, swing_time_to_zero(swing, &swing->speed, leg->duration), LEG_HALT);
    leg_end_by(leg, swing_time_to_zero(swing, &swing->pressure, leg->duration), LEG_RELEASE);
    leg_end_by(leg, swing_time_to_cover(swing, run, leg->duration), LEG_JOINT);
    leg_end_by(leg, swing_time_to_cover(swing, most_scenes * body->scene, leg->duration), LEG_CUT);
    double distance = swing_value(swing, &swing->distance, leg->duration);
    if (cast(body, &leg->path, obstacle, &distance, &leg->struck)) {
        leg_end_by(leg, swing_time_to_cover(swing, distance, leg->duration), LEG_HIT);
    }
}

void leg_plan(Leg *leg, const Body *body, const Support *support) {
    leg->support = *support;
    leg->duration = INFINITY;
    leg->end = LEG_CUT;
    if (support->stance == STANCE_HELD) {
        leg->path = (Path){0};
    } else if (support->stance == STANCE_FLYING) {
        leg->path = (Path){body->velocity, body->gravity};
        end_parabola(leg, body, NULL);
    } else if (support->obstacle.bend == 0) {
        plan_straight_slide(leg, body, support);
    } else {
        plan_round_slide(leg, body, support);
    }
}

void leg_move(const Leg *leg, double time, Body *body) {
    const Swing *swing = &leg->swing;
    const bool is_round = leg->path.curvature != 0;
    const double progress = is_round ? swing_value(swing, &swing->distance, time) : time;
    const double rate = leg->end == LEG_HALT && time == leg->duration ? 0
                        : is_round ? swing_value(swing, &swing->speed, time)
                                   : 1;
    body->at = point_add(body->at, path_offset(&leg->path, progress));
    body->velocity = point_scale(path_velocity(&leg->path, progress), rate);
}

bool leg_is_gentle_hop(const Leg *leg, const Body *body) {
    const double most = GENTLE_SHARE * body->scene;
    return leg->end == LEG_HIT && leg->struck.gap <= most &&
           obstacle_after(&leg->struck, path_offset(&leg->path, leg->duration / 2)).gap <= most;
}
