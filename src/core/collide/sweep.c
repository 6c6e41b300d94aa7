#include "core/collide/sweep.h"

#include "core/collide/backside_entry.h"
#include "core/collide/resolve.h"

// A circle that starts behind the wall is in contact however deep it is.
static bool starts_moving_deeper(Scratch *s, Sweep *sweep, const Contact *start) {
    if (!contact_is_behind(start) ||
        exact_sign(vec_dot(s, start->foot.outward, sweep->course.velocity)) >= 0) {
        return false;
    }
    sweep->impact = (Impact){sweep->course.from, start->nearest.segment.index, start->foot.spot};
    sweep->normal = surd_vec_of(start->foot.outward);
    return true;
}

// Whether it gets behind the wall round a free end, before any hit. A lone segment needs no such
// search, as impact_find counts all that lies behind it.
static bool slips_behind(Scratch *s, Sweep *sweep, const Contact *start) {
    Impact bypass;
    if (sweep->barrier->wall == NULL ||
        !bypass_find(s, sweep->barrier, &sweep->course, nearest_distance(&start->nearest),
                     sweep->impact.time, &bypass) ||
        (sweep->hit && surd_compare(s, bypass.time, sweep->impact.time) == 0)) {
        return false;
    }
    sweep->impact = bypass;
    sweep->normal = impact_normal(s, sweep->barrier, &sweep->course, &bypass);
    return true;
}

// Follows a ball of radius 0 past the joints that it only grazes or slides by.
static bool point_hits_wall(Scratch *s, Sweep *sweep, const Surd *duration) {
    Course course = sweep->course;
    Impact *impact = &sweep->impact;
    SlidingSide side = 0;
    const ScratchMark mark = scratch_mark(s);
    while (!s->exhausted && impact_find(s, sweep->barrier, &course, duration, impact)) {
        const Arrival arrival = {course_centre(s, &course, impact->time), course.velocity,
                                 course.one_sided, surd_sign(s, impact->time) == 0};
        sweep->meeting = junction_meet(s, sweep->barrier, &arrival, &side);
        if (sweep->meeting.count > 0 || impact->spot != SPOT_FACE) {
            return true;
        }
        course.from = impact->time;
        course.resumed = true;
        EXACT_KEEP(s, mark, SURD_PARTS(course.from));
    }
    return false;
}

// Names the first segment of the meeting that the ball moves into as the one that is hit.
static void hit_meeting(Scratch *s, Sweep *sweep) {
    const Meeting *meeting = &sweep->meeting;
    const int first = exact_is_zero(vec_dot(s, meeting->normal[0], sweep->course.velocity)) ? 1 : 0;
    const Segment segment = barrier_segment(s, sweep->barrier, meeting->index[first]);
    sweep->impact.index = segment.index;
    sweep->impact.spot = segment_is_point(&segment) ? SPOT_START : SPOT_FACE;
    sweep->normal = surd_vec_of(meeting->normal[first]);
}

static void find_hit(Scratch *s, Sweep *sweep, Surd duration) {
    const Barrier *barrier = sweep->barrier;
    sweep->hit = barrier->wall != NULL && exact_is_zero(sweep->course.radius)
                     ? point_hits_wall(s, sweep, &duration)
                     : impact_find(s, barrier, &sweep->course, &duration, &sweep->impact);
    if (!sweep->hit) {
        sweep->impact.time = duration;
    } else if (sweep->meeting.count > 0) {
        hit_meeting(s, sweep);
    } else {
        sweep->normal = impact_normal(s, barrier, &sweep->course, &sweep->impact);
    }
}

void sweep_find(Scratch *s, const Barrier *barrier, const Circle *circle, const ContactRules *rules,
                Surd duration, Sweep *sweep) {
    const Exact radius = exact_add(s, circle->radius, rules->tolerance);
    sweep->barrier = barrier;
    sweep->circle = circle;
    sweep->rules = rules;
    sweep->course = (Course){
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
    contact_find(s, barrier, circle, rules, &start);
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
    if (sweep->barrier->wall != NULL && !sweep->from_behind) {
        const Touch touch = {
            .barrier = sweep->barrier,
            .centre = course_centre(s, &sweep->course, sweep->impact.time),
            .reach = sweep->course.radius,
            .one_sided = sweep->course.one_sided,
            .approach = sweep->course.velocity,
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
        return surd_vec_scale(s, &sweep->normal, surd_fraction(exact_int(1), sweep->course.radius));
    }
    return surd_vec_unit(s, sweep->normal.a);
}

SurdVec sweep_point(Scratch *s, const Sweep *sweep) {
    const Impact *impact = &sweep->impact;
    const Segment segment = barrier_segment(s, sweep->barrier, impact->index);
    const SurdVec start = surd_vec_along(s, segment_vertex(s, &segment, impact->spot),
                                         sweep->rules->surface.velocity, impact->time);
    if (impact->spot != SPOT_FACE) {
        return start;
    }
    const SurdVec offset = surd_vec_along(s, vec_sub(s, sweep->course.origin, segment.a),
                                          sweep->course.velocity, impact->time);
    const Surd t = surd_div(s, surd_vec_dot_vec(s, &offset, segment.ab), surd_of(segment.length2));
    const SurdVec step = surd_vec_along(s, (Vec){0}, segment.ab, t);
    return surd_vec_add(s, &start, &step);
}
