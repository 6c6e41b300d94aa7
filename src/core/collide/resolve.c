#include "core/collide/resolve.h"

#include "core/collide/resolve_long.h"

// Each exact bounce lengthens the velocity, so past either limit it is rounded.
enum { MOST_EXACT_BOUNCES = 64, MOST_EXACT_LIMBS = SCRATCH_LIMBS / 256 };

typedef enum {
    PINCH_NONE,
    PINCH_SETTLED,
    PINCH_RESTLESS, // the bounces never die down, and an earlier place will always cut in
    PINCH_ENDLESS,  // they never die down, and nothing cuts in
} Pinch;

static bool is_still(Scratch *s, const SurdVec *v) {
    return surd_sign(s, surd_vec_x(v)) == 0 && surd_sign(s, surd_vec_y(v)) == 0;
}

static bool are_parallel(Scratch *s, const SurdVec *u, const SurdVec *v, int sense) {
    const SurdVec left = surd_vec_left(u);
    return surd_sign(s, surd_vec_dot(s, &left, v)) == 0 &&
           surd_sign(s, surd_vec_dot(s, u, v)) == sense;
}

// What is left of a velocity that bounces for ever between a place and its opposite, with E < 1.
// The normal speeds add up to 1 / (1 - E) times the first, so friction acts as in one bounce of
// that size.
static SurdVec slide_between(Scratch *s, const Surface *surface, const SurdVec *velocity,
                             const SurdVec *normal) {
    Components parts = components_of(s, velocity, normal);
    parts.normal =
        surd_div(s, parts.normal, surd_of(exact_sub(s, exact_int(1), surface->restitution)));
    parts = components_bounce(s, parts, surface);
    parts.normal = surd_of(exact_int(0));
    return components_join(s, parts, normal);
}

// The velocity has left place `from` and moves into place `to`. If those two keep it for ever,
// replaces it with what survives. Its direction at each of them changes one way only, so an earlier
// place cuts in just if it would in the limit.
static Pinch settle_pinch(Scratch *s, const Touch *touch, const Surface *surface, uint32_t from,
                          uint32_t to, SurdVec *velocity) {
    SurdVec from_normal;
    SurdVec to_normal;
    if (from == NO_EDGE || !touch_place(s, touch, from, &from_normal) ||
        !touch_place(s, touch, to, &to_normal) || !are_parallel(s, &from_normal, &to_normal, -1)) {
        return PINCH_NONE;
    }
    const int gain = exact_compare(s, surface->restitution, exact_int(1));
    const SurdVec slide = gain < 0 ? slide_between(s, surface, velocity, &to_normal) : *velocity;
    if (gain < 0 && !is_still(s, &slide)) {
        if (touch_first_met(s, touch, &slide) < (from > to ? from : to)) {
            return PINCH_NONE;
        }
    } else if ((gain != 0 || !exact_is_zero(surface->friction)) &&
               (touch_first_met(s, touch, &from_normal) != to ||
                touch_first_met(s, touch, &to_normal) != from)) {
        return gain < 0 ? PINCH_NONE : PINCH_RESTLESS;
    }
    *velocity = slide;
    return gain < 0 ? PINCH_SETTLED : PINCH_ENDLESS;
}

// Off this place, unless a pinch has dealt with it. False if the bouncing is seen to be endless.
static bool take_bounce(Scratch *s, Rally *rally, uint32_t index, const SurdVec *normal,
                        Pinch pinch, bool is_exact, SurdVec *velocity) {
    if (pinch == PINCH_SETTLED || pinch == PINCH_ENDLESS) {
        rally->count = 0;
        return pinch == PINCH_SETTLED;
    }
    if (is_exact) {
        *velocity = reflect(s, velocity, normal, rally->surface);
        return true;
    }
    return pinch != PINCH_RESTLESS && rally_bounce(s, rally, index, velocity);
}

// Goes on from the first bounce, which was off place `last`. False if that never ends.
static bool bounce_on(Scratch *s, Rally *rally, uint32_t last, SurdVec *velocity) {
    const Touch *touch = rally->touch;
    const ScratchMark mark = scratch_mark(s);
    SurdVec landmark = surd_vec_of((Vec){0});
    bool is_exact = true;
    for (int count = 1; !s->exhausted; count++) {
        const bool is_long = scratch_mark(s).used - mark.used > MOST_EXACT_LIMBS;
        const uint32_t index = touch_first_met(s, touch, velocity);
        SurdVec normal;
        if (index == NO_EDGE || !touch_place(s, touch, index, &normal)) {
            *velocity = is_exact ? *velocity : rally_finish(s, rally, velocity);
            return true;
        }
        if (is_exact && (count == MOST_EXACT_BOUNCES || is_long)) {
            is_exact = false;
            if (touch_is_caged(s, touch, &normal)) {
                return false;
            }
        }
        const Pinch pinch = settle_pinch(s, touch, rally->surface, last, index, velocity);
        last = pinch == PINCH_SETTLED ? NO_EDGE : index;
        // Speed has no say in what comes next, so a direction that comes back does so for ever.
        if (!take_bounce(s, rally, index, &normal, pinch, is_exact, velocity) ||
            are_parallel(s, &landmark, velocity, 1)) {
            return false;
        }
        landmark = (count & (count - 1)) == 0 ? *velocity : landmark;
        EXACT_KEEP(s, mark, SURD_VEC_PARTS(*velocity), SURD_VEC_PARTS(landmark));
    }
    return false;
}

static SurdVec bounce_once_each(Scratch *s, const Rally *rally) {
    const ScratchMark mark = scratch_mark(s);
    SurdVec velocity = *rally->arrival;
    SurdVec normal;
    uint32_t index = touch_first_met(s, rally->touch, &velocity);
    while (index != NO_EDGE && !s->exhausted && touch_place(s, rally->touch, index, &normal)) {
        velocity = reflect(s, &velocity, &normal, rally->surface);
        EXACT_KEEP(s, mark, SURD_VEC_PARTS(velocity));
        index = touch_next_met(s, rally->touch, index + 1, &velocity, rally->arrival);
    }
    return velocity;
}

bool rebound(Scratch *s, const Touch *touch, const Surface *surface, SurdVec *velocity) {
    const Surface at_rest = {.restitution = surface->restitution, .friction = surface->friction};
    const SurdVec arrival = surd_vec_offset(s, velocity, vec_negate(surface->velocity));
    const uint32_t first = touch_first_met(s, touch, &arrival);
    SurdVec normal;
    if (first == NO_EDGE || !touch_place(s, touch, first, &normal)) {
        return false;
    }
    Rally rally = {.touch = touch, .surface = &at_rest, .arrival = &arrival};
    const ScratchMark mark = scratch_mark(s);
    SurdVec relative = reflect(s, &arrival, &normal, &at_rest);
    if (!bounce_on(s, &rally, first, &relative)) {
        scratch_rewind(s, mark);
        const bool dies_down = exact_compare(s, surface->restitution, exact_int(1)) < 0;
        relative = dies_down ? surd_vec_of((Vec){0}) : bounce_once_each(s, &rally);
    }
    *velocity = surd_vec_offset(s, &relative, surface->velocity);
    return true;
}
