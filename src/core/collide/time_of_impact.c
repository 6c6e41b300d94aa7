#include "core/collide/time_of_impact.h"

#include "core/collide/first_touch.h"
#include "core/index/broad_phase.h"
#include "core/number/square_root.h"

// A face that is struck in flight needs no manifold if no other edge or solid is near. Its twins
// would add nothing: one bounce clears them all.
static bool is_plainly_alone(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                             const Impact *touch) {
    if (!touch->is_alone || shape->wall->is_solid) {
        return false;
    }
    const SurdVec centre = trajectory_centre(s, trajectory, touch->time);
    return broad_phase_is_alone(s, shape, &centre, trajectory->approach.radius, touch->place.edge);
}

// If it is not stopped at this time, takes the trajectory on to there.
static bool is_stopped(Scratch *s, const Shape *shape, Trajectory *trajectory, Impact *impact) {
    if (surd_compare(s, impact->time, trajectory->from) > 0) {
        trajectory->approach.history = HISTORY_TRACKED;
        impact->is_alone = is_plainly_alone(s, shape, trajectory, impact);
        if (impact->is_alone) {
            return true;
        }
    }
    Approach passing = trajectory->approach;
    const SurdVec centre = trajectory_centre(s, trajectory, impact->time);
    const Manifold manifold = manifold_find(s, shape, &centre, &passing);
    const uint32_t first = manifold_first_stop(s, &manifold);
    if (first != NO_PLACE) {
        impact->place = manifold.places[first];
        impact->is_alone = manifold.count == 1;
        return true;
    }
    passing.history = HISTORY_TRACKED;
    trajectory->approach = passing;
    trajectory->from = impact->time;
    return false;
}

bool time_of_impact(Scratch *s, const Shape *shape, Trajectory *trajectory, const Surd *until,
                    Impact *impact) {
    if (vec_is_zero(trajectory->approach.velocity)) {
        return false;
    }
    const ScratchMark mark = scratch_mark(s);
    while (!s->exhausted && first_touch(s, shape, trajectory, until, impact)) {
        if (is_stopped(s, shape, trajectory, impact)) {
            return true;
        }
        EXACT_KEEP(s, mark, SURD_PARTS(trajectory->from));
    }
    return false;
}

Manifold impact_manifold(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                         const Impact *impact) {
    Approach approach = trajectory->approach;
    const SurdVec centre = trajectory_centre(s, trajectory, impact->time);
    return impact->is_alone ? manifold_of(s, shape, &centre, approach.velocity, impact->place)
                            : manifold_find(s, shape, &centre, &approach);
}

SurdVec impact_normal(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                      const Impact *impact) {
    const SurdVec centre = trajectory_centre(s, trajectory, impact->time);
    const SurdVec normal =
        place_normal(s, shape, impact->place, &centre, trajectory->approach.velocity);
    if (!surd_vec_has_root(&normal)) {
        return surd_vec_unit(s, normal.a);
    }
    // The circle is only just touching, so but for an arc the length is a fraction.
    const Surd length = surd_sqrt(s, surd_vec_dot(s, &normal, &normal), ARC_DIGITS);
    return surd_vec_scale(s, &normal, surd_div(s, surd_of(exact_int(1)), length));
}
