#include "core/collide/resolve.h"

#include "core/collide/resolve_long.h"
#include "core/number/round.h"

// Each exact bounce lengthens the velocity, so past either limit it is rounded.
enum { MOST_EXACT_BOUNCES = 64, MOST_EXACT_LIMBS = SCRATCH_LIMBS / 256 };

typedef enum {
    PINCH_NONE,
    PINCH_SETTLED,
    PINCH_RESTLESS, // the bounces never die down, and an earlier place will always cut in
    PINCH_ENDLESS,  // they never die down, and nothing cuts in
} Pinch;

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
static Pinch settle_pinch(Scratch *s, const Manifold *manifold, const Surface *surface,
                          uint32_t from, uint32_t to, SurdVec *velocity) {
    if (from == NO_PLACE) {
        return PINCH_NONE;
    }
    const SurdVec from_normal = manifold_normal(s, manifold, from);
    const SurdVec to_normal = manifold_normal(s, manifold, to);
    if (!are_parallel(s, &from_normal, &to_normal, -1)) {
        return PINCH_NONE;
    }
    const int gain = exact_compare(s, surface->restitution, exact_int(1));
    const SurdVec slide = gain < 0 ? slide_between(s, surface, velocity, &to_normal) : *velocity;
    if (gain < 0 && !surd_vec_is_zero(s, &slide)) {
        if (manifold_first_met(s, manifold, &slide) < (from > to ? from : to)) {
            return PINCH_NONE;
        }
    } else if ((gain != 0 || !exact_is_zero(surface->friction)) &&
               (manifold_first_met(s, manifold, &from_normal) != to ||
                manifold_first_met(s, manifold, &to_normal) != from)) {
        return gain < 0 ? PINCH_NONE : PINCH_RESTLESS;
    }
    *velocity = slide;
    return gain < 0 ? PINCH_SETTLED : PINCH_ENDLESS;
}

// A heading is turned clockwise just enough to clear each place. If that brings it round into one
// that it had cleared, no heading clears them all.
static bool is_caged(Scratch *s, const Manifold *manifold) {
    const ScratchMark mark = scratch_mark(s);
    SurdVec heading;
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (i == 0 || manifold_lean(s, manifold, i, &heading) < 0) {
            const SurdVec normal = manifold_normal(s, manifold, i);
            heading = surd_vec_left(&normal);
            EXACT_KEEP(s, mark, SURD_VEC_PARTS(heading));
        }
    }
    return manifold_first_met(s, manifold, &heading) != NO_PLACE;
}

static void strike(Scratch *s, Bouncing *bouncing, uint32_t index, SurdVec *velocity) {
    const SurdVec normal = manifold_normal(s, bouncing->manifold, index);
    *velocity = reflect(s, velocity, &normal, bouncing->surface);
}

// Off this place, unless a pinch has dealt with it. False if the bouncing is seen to be endless.
static bool take_bounce(Scratch *s, Bouncing *bouncing, uint32_t index, Pinch pinch, bool is_exact,
                        SurdVec *velocity) {
    bouncing->manifold->places[index].is_struck = true;
    bouncing->total++;
    if (pinch == PINCH_SETTLED || pinch == PINCH_ENDLESS) {
        bouncing->count = 0;
        bouncing->total = INFINITY;
        return pinch == PINCH_SETTLED;
    }
    if (is_exact) {
        strike(s, bouncing, index, velocity);
        return true;
    }
    return pinch != PINCH_RESTLESS && resolve_long_bounce(s, bouncing, index, velocity);
}

// Then it pays to look for a cage at once. Only with E = 0 could the bouncing end in one.
static bool is_crowded(const Bouncing *bouncing) {
    enum { MANY_PLACES = 64 };
    return bouncing->manifold->count > MANY_PLACES &&
           !exact_is_zero(bouncing->surface->restitution);
}

// False if the bouncing never ends.
static bool bounce_on(Scratch *s, Bouncing *bouncing, SurdVec *velocity) {
    const Manifold *manifold = bouncing->manifold;
    const ScratchMark mark = scratch_mark(s);
    SurdVec landmark = surd_vec_zero();
    bool is_exact = true;
    uint32_t last = NO_PLACE;
    for (int count = 0; !s->exhausted; count++) {
        const bool is_long = scratch_mark(s).used - mark.used > MOST_EXACT_LIMBS;
        const uint32_t index = manifold_first_met(s, manifold, velocity);
        if (index == NO_PLACE) {
            *velocity = is_exact ? *velocity : resolve_long_finish(s, bouncing, velocity);
            return true;
        }
        const bool starts_rounding = is_exact && (count == MOST_EXACT_BOUNCES || is_long);
        if ((starts_rounding || (count == 0 && is_crowded(bouncing))) && is_caged(s, manifold)) {
            return false;
        }
        is_exact &= !starts_rounding;
        const Pinch pinch = settle_pinch(s, manifold, bouncing->surface, last, index, velocity);
        last = pinch == PINCH_SETTLED ? NO_PLACE : index;
        if (!take_bounce(s, bouncing, index, pinch, is_exact, velocity)) {
            return false;
        }
        if (manifold->count == 1) { // a bounce never leaves it moving into the same place
            return true;
        }
        // Speed has no say in what comes next, so a direction that comes back does so for ever.
        if (count > 1 && are_parallel(s, &landmark, velocity, 1)) {
            return false;
        }
        landmark = (count & (count - 1)) == 0 ? *velocity : landmark;
        EXACT_KEEP(s, mark, SURD_VEC_PARTS(*velocity), SURD_VEC_PARTS(landmark));
    }
    return false;
}

static SurdVec shortened(Scratch *s, const SurdVec *velocity) {
    enum { DIGITS = 50 };
    const int order = surd_order(s, surd_vec_dot(s, velocity, velocity)) / 2;
    return surd_vec_of(surd_vec_round_to(s, velocity, order - DIGITS));
}

static SurdVec bounce_once_each(Scratch *s, Bouncing *bouncing) {
    const Manifold *manifold = bouncing->manifold;
    const ScratchMark mark = scratch_mark(s);
    SurdVec velocity = *bouncing->arrival;
    size_t strikes = 0;
    for (uint32_t i = 0; i < manifold->count && !s->exhausted; i++) {
        if (manifold_lean(s, manifold, i, &velocity) < 0 &&
            manifold_lean(s, manifold, i, bouncing->arrival) < 0) {
            strike(s, bouncing, i, &velocity);
            if (++strikes > MOST_EXACT_BOUNCES && !surd_vec_is_zero(s, &velocity)) {
                velocity = shortened(s, &velocity);
            }
            EXACT_KEEP(s, mark, SURD_VEC_PARTS(velocity));
        }
    }
    return velocity;
}

Resolution resolve(Scratch *s, Manifold *manifold, Vec velocity, const Surface *surface) {
    const Surface at_rest = {.restitution = surface->restitution, .friction = surface->friction};
    const SurdVec arrival = surd_vec_of(vec_sub(s, velocity, surface->velocity));
    Bouncing bouncing = {.manifold = manifold, .surface = &at_rest, .arrival = &arrival};
    const ScratchMark mark = scratch_mark(s);
    SurdVec relative = arrival;
    if (!bounce_on(s, &bouncing, &relative)) {
        scratch_rewind(s, mark);
        const bool dies_down = exact_compare(s, surface->restitution, exact_int(1)) < 0;
        relative = dies_down ? surd_vec_zero() : bounce_once_each(s, &bouncing);
        bouncing.total = INFINITY;
    }
    return (Resolution){surd_vec_offset(s, &relative, surface->velocity),
                        bouncing.total < 0x1p53 ? (int64_t)bouncing.total : COUNTLESS,
                        isinf(bouncing.total)};
}
