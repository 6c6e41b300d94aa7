#include "core/collide/sweep.h"

#include "core/collide/backside_entry.h"
#include "core/collide/resolve.h"

// A circle that starts behind the wall is in contact however deep it is.
static bool starts_moving_deeper(Scratch *s, Sweep *sweep, const Contact *start) {
    if (!contact_is_behind(start) ||
        exact_sign(vec_dot(s, start->projection.outward, sweep->trajectory.velocity)) >= 0) {
        return false;
    }
    sweep->impact =
        (Impact){sweep->trajectory.from, start->nearest.edge.index, start->projection.feature};
    sweep->normal = surd_vec_of(start->projection.outward);
    return true;
}

// Whether it gets behind the wall round a free end, before any hit. A lone edge needs no such
// search, as time_of_impact counts all that lies behind it.
static bool slips_behind(Scratch *s, Sweep *sweep, const Contact *start) {
    Impact bypass;
    if (sweep->shape->wall == NULL ||
        !backside_entry_find(s, sweep->shape, &sweep->trajectory, nearest_distance(&start->nearest),
                             sweep->impact.time, &bypass) ||
        (sweep->hit && surd_compare(s, bypass.time, sweep->impact.time) == 0)) {
        return false;
    }
    sweep->impact = bypass;
    sweep->normal = impact_normal(s, sweep->shape, &sweep->trajectory, &bypass);
    return true;
}

// Follows a ball of radius 0 past the joints that it only grazes or slides by.
static bool point_hits_wall(Scratch *s, Sweep *sweep, const Surd *duration) {
    Trajectory trajectory = sweep->trajectory;
    Impact *impact = &sweep->impact;
    SlidingSide side = 0;
    const ScratchMark mark = scratch_mark(s);
    while (!s->exhausted && time_of_impact(s, sweep->shape, &trajectory, duration, impact)) {
        const Arrival arrival = {trajectory_centre(s, &trajectory, impact->time),
                                 trajectory.velocity, trajectory.one_sided,
                                 surd_sign(s, impact->time) == 0};
        sweep->meeting = junction_meet(s, sweep->shape, &arrival, &side);
        if (sweep->meeting.count > 0 || impact->feature != FEATURE_FACE) {
            return true;
        }
        trajectory.from = impact->time;
        trajectory.resumed = true;
        EXACT_KEEP(s, mark, SURD_PARTS(trajectory.from));
    }
    return false;
}

// Names the first edge of the meeting that the ball moves into as the one that is hit.
static void hit_meeting(Scratch *s, Sweep *sweep) {
    const Meeting *meeting = &sweep->meeting;
    const int first =
        exact_is_zero(vec_dot(s, meeting->normal[0], sweep->trajectory.velocity)) ? 1 : 0;
    const Edge edge = shape_edge(s, sweep->shape, meeting->index[first]);
    sweep->impact.index = edge.index;
    sweep->impact.feature = edge_is_point(&edge) ? FEATURE_START : FEATURE_FACE;
    sweep->normal = surd_vec_of(meeting->normal[first]);
}

static void find_hit(Scratch *s, Sweep *sweep, Surd duration) {
    const Shape *shape = sweep->shape;
    sweep->hit = shape->wall != NULL && exact_is_zero(sweep->trajectory.radius)
                     ? point_hits_wall(s, sweep, &duration)
                     : time_of_impact(s, shape, &sweep->trajectory, &duration, &sweep->impact);
    if (!sweep->hit) {
        sweep->impact.time = duration;
    } else if (sweep->meeting.count > 0) {
        hit_meeting(s, sweep);
    } else {
        sweep->normal = impact_normal(s, shape, &sweep->trajectory, &sweep->impact);
    }
}

void sweep_find(Scratch *s, const Shape *shape, const Circle *circle, const ContactRules *rules,
                Surd duration, Sweep *sweep) {
    const Exact radius = exact_add(s, circle->radius, rules->tolerance);
    sweep->shape = shape;
    sweep->circle = circle;
    sweep->rules = rules;
    sweep->trajectory = (Trajectory){
        .origin = circle->centre,
        .velocity = vec_sub(s, circle->velocity, rules->surface.velocity),
        .radius = exact_sign(radius) > 0 ? radius : exact_int(0),
        .from = surd_of(exact_int(0)),
        .one_sided = rules->one_sided,
    };
    sweep->meeting.count = 0;
    sweep->from_behind = false;
    if (!rules->one_sided) {
        find_hit(s, sweep, duration);
        return;
    }
    Contact start;
    contact_find(s, shape, circle, rules, &start);
    sweep->from_behind = starts_moving_deeper(s, sweep, &start);
    if (!sweep->from_behind) {
        find_hit(s, sweep, duration);
        sweep->from_behind = slips_behind(s, sweep, &start);
    }
    sweep->hit = sweep->from_behind || sweep->hit;
}

SurdVec sweep_centre(Scratch *s, const Sweep *sweep) {
    return surd_vec_along(s, sweep->circle->centre, sweep->circle->velocity, sweep->impact.time);
}

SurdVec sweep_velocity(Scratch *s, const Sweep *sweep) {
    const Surface *surface = &sweep->rules->surface;
    SurdVec velocity = surd_vec_of(sweep->circle->velocity);
    if (!sweep->hit) {
        return velocity;
    }
    if (sweep->shape->wall != NULL && !sweep->from_behind) {
        const Touch touch = {
            .shape = sweep->shape,
            .centre = trajectory_centre(s, &sweep->trajectory, sweep->impact.time),
            .reach = sweep->trajectory.radius,
            .one_sided = sweep->trajectory.one_sided,
            .approach = sweep->trajectory.velocity,
            .meeting = sweep->meeting.count > 0 ? &sweep->meeting : NULL,
        };
        if (rebound(s, &touch, surface, &velocity)) {
            return velocity;
        }
    }
    return reflect(s, &velocity, &sweep->normal, surface);
}

SurdVec sweep_normal(Scratch *s, const Sweep *sweep) {
    if (surd_vec_has_root(&sweep->normal)) {
        return surd_vec_scale(s, &sweep->normal,
                              surd_fraction(exact_int(1), sweep->trajectory.radius));
    }
    return surd_vec_unit(s, sweep->normal.a);
}

SurdVec sweep_point(Scratch *s, const Sweep *sweep) {
    const Impact *impact = &sweep->impact;
    const Edge edge = shape_edge(s, sweep->shape, impact->index);
    const SurdVec start = surd_vec_along(s, edge_vertex(s, &edge, impact->feature),
                                         sweep->rules->surface.velocity, impact->time);
    if (impact->feature != FEATURE_FACE) {
        return start;
    }
    const SurdVec offset = surd_vec_along(s, vec_sub(s, sweep->trajectory.origin, edge.a),
                                          sweep->trajectory.velocity, impact->time);
    const Surd t = surd_div(s, surd_vec_dot_vec(s, &offset, edge.ab), surd_of(edge.length2));
    const SurdVec step = surd_vec_along(s, (Vec){0}, edge.ab, t);
    return surd_vec_add(s, &start, &step);
}
