#include "core/collide/sector.h"

static bool is_along(Scratch *s, Vec u, Vec v) {
    return vec_turn(s, u, v) == 0 && exact_sign(vec_dot(s, u, v)) > 0;
}

bool arm_runs_along(Scratch *s, const Fan *fan, Arm arm, Vec direction) {
    return is_along(s, arm_direction(s, fan, arm), direction);
}

// How far round from `start` a direction is, turning to `way`: 0 to 3 for not at all, less than
// half a turn, half a turn and more. If `start` itself is passed over, it is 4 for a whole turn.
static int stage_of(Scratch *s, Vec start, int way, bool passes_start, Vec direction) {
    const int turn = way * vec_turn(s, start, direction);
    return turn != 0 ? 2 - turn : !is_along(s, start, direction) ? 2 : passes_start ? 4 : 0;
}

static Arm first_arm(Scratch *s, const Fan *fan, Vec start, int way, bool passes_start) {
    const ScratchMark mark = scratch_mark(s);
    Arm best = fan->arms[0];
    for (const Arm *arm = fan->arms + 1; arm < fan->arms + fan->count; arm++) {
        const Vec own = arm_direction(s, fan, *arm);
        const Vec rival = arm_direction(s, fan, best);
        int lead = stage_of(s, start, way, passes_start, rival) -
                   stage_of(s, start, way, passes_start, own);
        lead = lead != 0 ? lead : way * vec_turn(s, own, rival);
        lead = lead != 0 ? lead
                         : (arm_cost(*arm, -way) - arm_cost(best, -way)) *
                               (fan->fronts_hide_backs ? -1 : 1);
        best = lead > 0 || (lead == 0 && arm->edge < best.edge) ? *arm : best;
        scratch_rewind(s, mark);
    }
    return best;
}

Sector sector_toward(Scratch *s, const Fan *fan, Vec direction, int side) {
    assert(fan->count > 0);
    return (Sector){first_arm(s, fan, direction, -1, side < 0),
                    first_arm(s, fan, direction, 1, side >= 0)};
}

bool sector_holds(Scratch *s, const Fan *fan, Sector sector, Vec direction) {
    const Vec right = arm_direction(s, fan, sector.right);
    const Vec left = arm_direction(s, fan, sector.left);
    const bool clears_right = vec_turn(s, right, direction) >= 0;
    const bool clears_left = vec_turn(s, left, direction) <= 0;
    return vec_turn(s, right, left) > 0 ? clears_right && clears_left : clears_right || clears_left;
}
