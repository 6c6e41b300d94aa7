#include "core/simulate/box.h"

void box_start(Scratch *s, Box *box, const World *world, const Circle *ball) {
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        axis_motion_start(s, &box->axes[axis], world, ball, axis);
    }
}

static void note_hit(BallState *state, unsigned hit, bool is_now) {
    state->hits |= hit;
    state->hits_now |= is_now ? hit : 0;
}

// With `may_rest` false, a rest that is due is left for a state of its own.
static bool move(Scratch *s, Box *box, Surd time, bool may_rest, BallState *state, Error *error) {
    *state = (BallState){.time = time, .counted = true};
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        AxisMotion *motion = &box->axes[axis];
        const Exact before = motion->now.bounces;
        if (!axis_motion_advance(s, motion, time)) {
            return refuse_too_many_bounces(error);
        }
        if (!exact_equal(s, motion->now.bounces, before)) {
            note_hit(state, 1U << axis, surd_compare(s, motion->now.time, time) == 0);
        }
        if (may_rest && axis_motion_is_due_to_rest(s, motion, time)) {
            motion->resting = true;
            note_hit(state, HIT_REST, surd_compare(s, motion->rest, time) == 0);
        }
        axis_motion_state(s, motion, time, &state->position[axis], &state->velocity[axis]);
        state->counted &= !motion->ended && !motion->resting;
        state->bounces = exact_add(s, state->bounces, motion->now.bounces);
    }
    return true;
}

bool box_to(Scratch *s, Box *box, Surd time, BallState *state, Error *error) {
    return move(s, box, time, true, state, error);
}

EventStatus box_to_event(Scratch *s, Box *box, const Moment *until, BallState *state,
                         Error *error) {
    bool found = false;
    bool is_rest = false;
    Surd first = {0};
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        Surd time;
        bool rests = false;
        if (axis_motion_next_event(s, &box->axes[axis], &time, &rests)) {
            // At one instant, a bounce is listed before a rest.
            const int order = found ? surd_compare(s, time, first) : -1;
            if (order < 0 || (order == 0 && !rests)) {
                first = time;
                is_rest = rests;
            }
            found = true;
        }
    }
    if (!found || (until != NULL && surd_compare(s, first, until->time) > 0)) {
        return EVENT_NONE;
    }
    return move(s, box, first, is_rest, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

void box_keep(Scratch *s, ScratchMark mark, Box *box) {
    EXACT_KEEP(s, mark, AXIS_MOTION_PARTS(box->axes[AXIS_X]), AXIS_MOTION_PARTS(box->axes[AXIS_Y]));
}
