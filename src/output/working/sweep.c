#include "core/collide/sweep.h"

#include "output/working/explain.h"

static Surd explain_reach(Working *w, const Sweep *sweep) {
    const Surd reach = surd_of(sweep->trajectory.approach.radius);
    const bool has_tolerance = !exact_is_zero(sweep->rules->tolerance);
    if (has_tolerance) {
        working_step(w, "tolerance", "T", "%s", RESULT(w, surd_of(sweep->rules->tolerance)));
    }
    working_step(w, "the ball's reach", "D", "%s = %s", has_tolerance ? "max(R + T, 0)" : "R",
                 RESULT(w, reach));
    return reach;
}

// The gap to a flat face closes at a steady rate.
static void solve_for_face(Working *w, const Sweep *sweep, const Edge *edge,
                           const SurdVec *normal) {
    Scratch *s = w->s;
    const SurdVec velocity = surd_vec_of(sweep->trajectory.approach.velocity);
    const SurdVec from_wall = surd_vec_of(vec_sub(s, sweep->circle->centre, edge->a));
    working_step(w, "a point of it", "Q", "%s", PAIR(w, surd_vec_of(edge->a)));
    working_step(w, "its normal", "N", "%s", PAIR(w, *normal));
    const Surd reach = explain_reach(w, sweep);
    working_say(w, "it touches when", "(P + t U - Q) · N = D");
    working_dot(w, "height at first", "h", "(P - Q) · N", &from_wall, normal);
    working_dot(w, "rate of climb", "c", "U · N", &velocity, normal);
    working_step(w, "first at time", "t", "(D - h) / c = (%s - %s) / %s = %s", TERM(w, reach),
                 FACTOR(w, surd_vec_dot(s, &from_wall, normal)),
                 FACTOR(w, surd_vec_dot(s, &velocity, normal)), RESULT(w, sweep->impact.time));
}

// The distance to a vertex, or to a circle's centre, gives a quadratic. From inside, the root that
// counts is the later.
static void solve_for_centre(Working *w, const Sweep *sweep, const SurdVec *centre, Surd distance,
                             bool is_inside) {
    Scratch *s = w->s;
    const SurdVec velocity = surd_vec_of(sweep->trajectory.approach.velocity);
    const SurdVec back = surd_vec_times_sign(centre, -1);
    const SurdVec radial = surd_vec_offset(s, &back, sweep->circle->centre);
    const Surd a = surd_vec_dot(s, &velocity, &velocity);
    const Surd b = surd_vec_dot(s, &velocity, &radial);
    const Surd radial2 = surd_vec_dot(s, &radial, &radial);
    const Surd c = surd_sub(s, radial2, surd_mul(s, distance, distance));
    const char *sign = is_inside ? "+" : "-";
    working_say(w, "it touches when", "|P + t U - Q| = D, that is, a t² + 2 b t + c = 0");
    working_dot(w, "", "a", "U · U", &velocity, &velocity);
    working_dot(w, "", "b", "U · (P - Q)", &velocity, &radial);
    working_step(w, "", "c", "|P - Q|² - D² = %s - %s² = %s", TERM(w, radial2), FACTOR(w, distance),
                 RESULT(w, c));
    working_step(w, "first at time", "t", "(-b %s √(b² - a c)) / a = (%s %s √%s) / %s = %s", sign,
                 TERM(w, surd_negate(b)), sign,
                 FACTOR(w, surd_sub(s, surd_mul(s, b, b), surd_mul(s, a, c))), FACTOR(w, a),
                 RESULT(w, sweep->impact.time));
}

static void solve_for_arc(Working *w, const Sweep *sweep, const Arc *arc) {
    const SurdVec centre = {.a = arc->centre, .d = arc->scale};
    const Exact reach = sweep->trajectory.approach.radius;
    const bool is_inside = sweep->impact.place.side != -arc->sense;
    const Surd distance =
        surd_add_exact(w->s, arc_true_radius(arc), exact_times_sign(reach, is_inside ? -1 : 1));
    working_step(w, "the wall's centre", "Q", "%s", PAIR(w, centre));
    working_step(w, "between centres", "D", "%s %s %s = %s", TERM(w, arc_true_radius(arc)),
                 is_inside ? "-" : "+", TERM(w, surd_of(reach)), RESULT(w, distance));
    solve_for_centre(w, sweep, &centre, distance, is_inside);
}

// A circle that is in contact already may be stopped later, where no equation of one edge says.
static bool is_just_touching(Scratch *s, const Sweep *sweep) {
    const SurdVec centre = sweep_centre(s, sweep);
    const SurdVec hit = sweep_point(s, sweep);
    const SurdVec back = surd_vec_times_sign(&hit, -1);
    const SurdVec way = surd_vec_add(s, &centre, &back);
    const Exact reach = sweep->trajectory.approach.radius;
    return surd_is_rounded(surd_vec_x(&way)) || surd_is_rounded(surd_vec_y(&way)) ||
           surd_compare_exact(s, surd_vec_dot(s, &way, &way), exact_square(s, reach)) == 0;
}

static void explain_time(Working *w, const Sweep *sweep) {
    Scratch *s = w->s;
    const Place place = sweep->impact.place;
    const Edge edge = shape_edge(s, sweep->shape, place.edge);
    const SurdVec normal = sweep_normal(s, sweep);
    if (sweep->shape->kind == SHAPE_WALL) {
        explain_segment(w, "first with", sweep->shape->wall, place.edge);
    }
    if (surd_sign(s, sweep->impact.time) == 0 || place.side == 0 || !is_just_touching(s, sweep) ||
        surd_vec_lean(s, &normal, sweep->trajectory.approach.velocity) == 0) {
        working_step(w, "first at time", "t", "%s", RESULT(w, sweep->impact.time));
    } else if (place.feature != FEATURE_FACE) {
        const SurdVec vertex = surd_vec_of(edge_vertex(s, &edge, place.feature));
        working_step(w, "the corner or end", "Q", "%s", PAIR(w, vertex));
        solve_for_centre(w, sweep, &vertex, explain_reach(w, sweep), false);
    } else if (edge.arc != NULL) {
        solve_for_arc(w, sweep, edge.arc);
    } else {
        const SurdVec unit = surd_vec_unit(s, vec_times_sign(vec_left(edge.ab), place.side));
        solve_for_face(w, sweep, &edge, &unit);
    }
}

static void explain_centre(Working *w, const char *purpose, const char *formula,
                           const Sweep *sweep) {
    const SurdVec velocity = surd_vec_of(sweep->circle->velocity);
    const SurdVec centre = sweep_centre(w->s, sweep);
    working_along(w, purpose, "P'", formula, sweep->circle->centre, sweep->impact.time, &velocity,
                  &centre);
}

static void explain_miss(Working *w, const Sweep *sweep, const Masses *masses) {
    enum { EVER_ORDER = 300 };
    Sweep later;
    sweep_find(w->s, sweep->shape, sweep->circle, sweep->rules,
               surd_of(exact_decimal(1, EVER_ORDER)), &later);
    if (later.hit) {
        explain_time(w, &later);
    }
    working_say(w, "verdict", "miss: %s",
                later.hit ? "t is later than DT" : "it is never both in contact and moving in");
    explain_centre(w, "centre at DT", "P + DT V", sweep);
    explain_no_recoil(w, &sweep->rules->surface, masses);
}

void explain_sweep(Working *w, const Sweep *sweep, Surd duration, const Masses *masses) {
    const Circle *circle = sweep->circle;
    const SurdVec velocity = surd_vec_of(circle->velocity);
    const SurdVec wall_velocity = surd_vec_of(sweep->rules->surface.velocity);
    Contact start;
    contact_find(w->s, sweep->shape, circle, sweep->rules, &start);
    explain_nearest(w, &start.nearest);
    explain_gap(w, "gap at the start", &start);
    working_pause(w);
    working_step(w, "velocity", "V", "%s", PAIR(w, velocity));
    working_step(w, "for a time", "DT", "%s", RESULT(w, duration));
    if (vec_is_zero(wall_velocity.a)) {
        working_step(w, "as the wall sees", "U", "V");
    } else {
        working_difference(w, "as the wall sees", "U", "V - W", &velocity, &wall_velocity);
    }
    if (!sweep->hit) {
        explain_miss(w, sweep, masses);
        return;
    }
    const SurdVec normal = sweep_normal(w->s, sweep);
    const SurdVec out = sweep_velocity(w->s, sweep);
    explain_time(w, sweep);
    working_say(w, "verdict", "hit: it is in contact and moving in by DT");
    working_pause(w);
    explain_centre(w, "centre then", "P + t V", sweep);
    working_step(w, "point hit", "H", "%s", PAIR(w, sweep_point(w->s, sweep)));
    working_step(w, "out of the wall", "N", "%s", PAIR(w, normal));
    explain_outcome(w, circle->velocity, &normal, &sweep->rules->surface, masses, &out);
}
