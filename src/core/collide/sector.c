#include "core/collide/sector.h"

Heading arm_heading(Scratch *s, const Fan *fan, Arm arm) {
    const Edge edge = shape_edge(s, fan->shape, arm.edge);
    const SurdVec tangent = edge_tangent(s, &edge, fan->point);
    const Surd curvature = edge_curvature(&edge);
    return (Heading){surd_vec_times_sign(&tangent, arm.sense),
                     arm.sense > 0 ? curvature : surd_negate(curvature)};
}

static int agreement(Scratch *s, const Heading *u, const Heading *v) {
    return surd_sign(s, surd_vec_dot(s, &u->direction, &v->direction));
}

// 1 if v is less than half a turn to the left of u, -1 if to the right, and 0 if they are in line.
static int turn_between(Scratch *s, const Heading *u, const Heading *v) {
    const int turn = surd_vec_turn(s, &u->direction, &v->direction);
    return turn != 0 ? turn : agreement(s, u, v) * surd_compare(s, v->curvature, u->curvature);
}

bool arm_runs_along(Scratch *s, const Fan *fan, Arm arm, const Heading *heading) {
    const Heading own = arm_heading(s, fan, arm);
    return turn_between(s, &own, heading) == 0 && agreement(s, &own, heading) > 0;
}

// How far round from `start` a heading is, turning to `way`: 0 to 3 for not at all, less than half
// a turn, half a turn and more. If `start` itself is passed over, it is 4 for a whole turn.
static int stage_of(Scratch *s, const Heading *start, int way, bool passes_start,
                    const Heading *heading) {
    const int turn = way * turn_between(s, start, heading);
    return turn != 0 ? 2 - turn : agreement(s, start, heading) < 0 ? 2 : passes_start ? 4 : 0;
}

static Arm first_arm(Scratch *s, const Fan *fan, const Heading *start, int way, bool passes_start) {
    const ScratchMark mark = scratch_mark(s);
    Arm best = fan->arms[0];
    for (const Arm *arm = fan->arms + 1; arm < fan->arms + fan->count; arm++) {
        const Heading own = arm_heading(s, fan, *arm);
        const Heading rival = arm_heading(s, fan, best);
        int lead = stage_of(s, start, way, passes_start, &rival) -
                   stage_of(s, start, way, passes_start, &own);
        lead = lead != 0 ? lead : way * turn_between(s, &own, &rival);
        lead = lead != 0 ? lead
                         : (arm_cost(*arm, -way) - arm_cost(best, -way)) *
                               (fan->fronts_hide_backs ? -1 : 1);
        best = lead > 0 || (lead == 0 && arm->edge < best.edge) ? *arm : best;
        scratch_rewind(s, mark);
    }
    return best;
}

Sector sector_toward(Scratch *s, const Fan *fan, const Heading *heading, int side) {
    assert(fan->count > 0);
    return (Sector){first_arm(s, fan, heading, -1, side < 0),
                    first_arm(s, fan, heading, 1, side >= 0)};
}

bool sector_holds(Scratch *s, const Fan *fan, Sector sector, const Heading *heading) {
    const Heading right = arm_heading(s, fan, sector.right);
    const Heading left = arm_heading(s, fan, sector.left);
    const bool clears_right = turn_between(s, &right, heading) >= 0;
    const bool clears_left = turn_between(s, &left, heading) <= 0;
    return turn_between(s, &right, &left) > 0 ? clears_right && clears_left
                                              : clears_right || clears_left;
}
