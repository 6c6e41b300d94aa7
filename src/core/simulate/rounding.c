#include "core/simulate/rounding.h"

#include "core/number/round.h"

enum {
    STATE_DIGITS = 24,  // of a velocity, and of a position in the scene, that survive rounding
    MOST_DIGITS = 4000, // more than the narrowest wedge needs
};

int speed_order(Scratch *s, Vec velocity) {
    return surd_order(s, surd_root(vec_dot(s, velocity, velocity)));
}

// Rounds up or down as `lean` is signed. A component far below the speed keeps fewer digits.
static Exact round_component(Scratch *s, Surd value, int speed, int digits, Surd lean,
                             bool *is_exact) {
    if (surd_sign(s, value) == 0) {
        return exact_int(0);
    }
    const int order = surd_order(s, value);
    const int exponent = (order > speed - digits ? order : speed - digits) - digits;
    const Exact near = surd_round_to(s, value, exponent);
    const int shortfall = surd_compare_exact(s, value, near);
    *is_exact &= shortfall == 0;
    return shortfall == surd_sign(s, lean) ? exact_add(s, near, exact_decimal(shortfall, exponent))
                                           : near;
}

// The place that the velocity runs along, or else the last that it has struck.
static uint32_t closest_place(Scratch *s, const Manifold *manifold, const SurdVec *velocity,
                              bool *runs_along) {
    uint32_t closest = 0;
    *runs_along = false;
    for (uint32_t i = 0; i < manifold->count && !*runs_along; i++) {
        *runs_along = manifold_lean(s, manifold, i, velocity) == 0;
        closest = *runs_along || manifold->places[i].is_struck ? i : closest;
    }
    return closest;
}

// Between two opposed places there is no room to lean, so the velocity stays exactly along them.
static Vec round_along(Scratch *s, const SurdVec *velocity, Vec tangent) {
    const Surd share =
        surd_div(s, surd_vec_dot_vec(s, velocity, tangent), surd_of(vec_dot(s, tangent, tangent)));
    return vec_scale(s, tangent, surd_round(s, share, STATE_DIGITS));
}

bool round_velocity(Scratch *s, const Manifold *manifold, const SurdVec *velocity, Vec *rounded) {
    bool runs_along = false;
    const SurdVec normal =
        manifold_normal(s, manifold, closest_place(s, manifold, velocity, &runs_along));
    const int speed = speed_order(s, manifold->velocity);
    // Only two opposed vertices can defeat this, and a ball with a radius then bounces again at
    // once. The narrower the way out between two places, the more digits it takes to stay within
    // it.
    for (int digits = STATE_DIGITS;; digits *= 2) {
        bool is_exact = true;
        *rounded = (Vec){
            round_component(s, surd_vec_x(velocity), speed, digits, surd_vec_x(&normal), &is_exact),
            round_component(s, surd_vec_y(velocity), speed, digits, surd_vec_y(&normal),
                            &is_exact)};
        const SurdVec result = surd_vec_of(*rounded);
        if (is_exact || manifold->count == 1 || digits > MOST_DIGITS ||
            manifold_first_met(s, manifold, &result) == NO_PLACE) {
            return is_exact;
        }
        if (runs_along && !surd_vec_has_root(&normal)) {
            *rounded = round_along(s, velocity, vec_left(normal.a));
            return false;
        }
    }
}

static bool is_short_decimal(Scratch *s, Surd value, int scene_order, Exact *decimal) {
    *decimal = surd_round_to(s, value, scene_order - 2 * STATE_DIGITS);
    return surd_compare_exact(s, value, *decimal) == 0;
}

// The point of a bounce is seldom a decimal, but where the new trajectory, run backward, would have
// been at time zero often is: for a level wall it is a mirror image.
bool turn_exactly(Scratch *s, Trajectory *trajectory, Surd time, Vec velocity, int scene_order) {
    const Vec change = vec_sub(s, trajectory->approach.velocity, velocity);
    const SurdVec image = surd_vec_along(s, trajectory->origin, change, time);
    Vec origin;
    if (!is_short_decimal(s, surd_vec_x(&image), scene_order, &origin.x) ||
        !is_short_decimal(s, surd_vec_y(&image), scene_order, &origin.y)) {
        return false;
    }
    trajectory->from = surd_fraction(vec_dot(s, vec_sub(s, origin, trajectory->origin), change),
                                     vec_dot(s, change, change));
    trajectory->origin = origin;
    return true;
}

// A point has to be clear of the wall at both ends.
Exact time_just_before(Scratch *s, const Trajectory *trajectory, Surd time, int scene_order) {
    assert(surd_compare(s, time, trajectory->from) > 0 || s->exhausted);
    const bool is_point = exact_is_zero(trajectory->approach.radius);
    int exponent = scene_order - STATE_DIGITS - speed_order(s, trajectory->approach.velocity);
    for (;; exponent -= STATE_DIGITS) {
        Exact before = surd_floor_to(s, time, exponent);
        if (is_point && surd_compare_exact(s, time, before) == 0) {
            before = exact_sub(s, before, exact_decimal(1, exponent));
        }
        const int lead = surd_compare(s, surd_of(before), trajectory->from);
        if (lead > 0 || (lead == 0 && !is_point) || s->exhausted) {
            return before;
        }
    }
}
