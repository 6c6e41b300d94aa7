#include "core/collide/resolve_long.h"

#include "base/array.h"
#include "core/number/round.h"

enum {
    SPARE_DIGITS = 40,
    MOST_DIGITS = 1000,
    // Speeds beyond these powers of ten are not followed: no double is near.
    LEAST_ORDER = -400,
    FARTHEST_ORDER = 2000,
    MOST_WORK = 400000000, // in digits squared, for each bounce that is not skipped
};

// Where the normal and the tangential unit go. Here a Vec holds the Components of a velocity.
typedef struct {
    Vec normal, tangential;
} LinearMap;

// Bounces that come round again and again. The normal is that of the last.
typedef struct {
    Bouncing *bouncing;
    const Bounce *bounces;
    int length;
    const SurdVec *normal;
} Pattern;

// Longer numbers can make a narrower wedge, or pass nearer to a jam, and either costs digits.
static int digits_needed(Scratch *s, const Bouncing *bouncing, const SurdVec *normal) {
    const Surd width = surd_vec_dot(s, normal, normal);
    const int given = exact_digits(width.a) + exact_digits(width.c) +
                      exact_digits(surd_vec_dot(s, bouncing->arrival, bouncing->arrival).a) +
                      exact_digits(exact_add(s, exact_int(1), bouncing->surface->restitution)) +
                      exact_digits(exact_add(s, exact_int(1), bouncing->surface->friction));
    return SPARE_DIGITS + 3 * given < MOST_DIGITS ? SPARE_DIGITS + 3 * given : MOST_DIGITS;
}

static Vec round_parts(Scratch *s, Components parts, int digits) {
    return (Vec){surd_round(s, parts.normal, digits), surd_round(s, parts.tangential, digits)};
}

static SurdVec join_parts(Scratch *s, Vec parts, const SurdVec *normal) {
    return components_join(s, (Components){surd_of(parts.x), surd_of(parts.y)}, normal);
}

static int order_of_speed(Scratch *s, const SurdVec *velocity) {
    const Surd speed2 = surd_vec_dot(s, velocity, velocity);
    return surd_sign(s, speed2) > 0 ? surd_order(s, speed2) / 2 : 0;
}

static bool is_out_of_range(Scratch *s, const Bouncing *bouncing, const SurdVec *velocity) {
    const bool can_gain = exact_compare(s, bouncing->surface->restitution, exact_int(1)) > 0;
    const int order = order_of_speed(s, velocity);
    return order < (can_gain ? -FARTHEST_ORDER : LEAST_ORDER) || order > FARTHEST_ORDER;
}

static int slip_of(Scratch *s, const Surface *surface, Components out) {
    return exact_is_zero(surface->friction) ? 1 : surd_sign(s, out.tangential);
}

// Whether a velocity with these parts goes on to make the bounces of the pattern.
static bool follows(Scratch *s, const Pattern *pattern, Vec parts) {
    const Bouncing *bouncing = pattern->bouncing;
    const ScratchMark mark = scratch_mark(s);
    SurdVec velocity = join_parts(s, parts, pattern->normal);
    bool agrees = true;
    for (int i = 0; agrees && i < pattern->length; i++) {
        const Bounce bounce = pattern->bounces[i];
        agrees = manifold_first_met(s, bouncing->manifold, &velocity) == bounce.index;
        if (agrees) {
            const SurdVec normal = manifold_normal(s, bouncing->manifold, bounce.index);
            const Components out =
                components_bounce(s, components_of(s, &velocity, &normal), bouncing->surface);
            agrees = slip_of(s, bouncing->surface, out) == bounce.slip;
            velocity = i + 1 < pattern->length ? components_join(s, out, &normal) : velocity;
            EXACT_KEEP(s, mark, SURD_VEC_PARTS(velocity));
        }
    }
    scratch_rewind(s, mark);
    return agrees && !s->exhausted;
}

// Makes the bounces of the pattern, whether or not these parts would lead to them.
static Vec force_through(Scratch *s, const Pattern *pattern, Vec parts) {
    const Bouncing *bouncing = pattern->bouncing;
    const Exact restitution = bouncing->surface->restitution;
    const Exact grip =
        exact_mul(s, bouncing->surface->friction, exact_add(s, exact_int(1), restitution));
    SurdVec normal = *pattern->normal;
    const ScratchMark mark = scratch_mark(s);
    for (int i = 0; i < pattern->length; i++) {
        const Bounce bounce = pattern->bounces[i];
        const SurdVec velocity = join_parts(s, parts, &normal);
        normal = manifold_normal(s, bouncing->manifold, bounce.index);
        const Components in = components_of(s, &velocity, &normal);
        const Surd drag = surd_scale(s, in.normal, exact_mul(s, grip, exact_int(bounce.slip)));
        const Components out = {
            surd_scale(s, in.normal, exact_negate(restitution)),
            bounce.slip != 0 ? surd_add(s, in.tangential, drag) : surd_of(exact_int(0)),
        };
        parts = round_parts(s, out, bouncing->digits);
        EXACT_KEEP(s, mark, VEC_PARTS(parts), SURD_VEC_PARTS(normal));
    }
    return parts;
}

static Vec map_apply(Scratch *s, const LinearMap *map, Vec parts, int digits) {
    const ScratchMark mark = scratch_mark(s);
    const Vec sum =
        vec_add(s, vec_scale(s, map->normal, parts.x), vec_scale(s, map->tangential, parts.y));
    Vec cut = {exact_power(s, sum.x, 1, digits), exact_power(s, sum.y, 1, digits)};
    EXACT_KEEP(s, mark, VEC_PARTS(cut));
    return cut;
}

static bool try_leap(Scratch *s, const Pattern *pattern, const LinearMap *map, size_t doublings,
                     Vec *parts) {
    const Vec ahead = map_apply(s, map, *parts, pattern->bouncing->digits);
    const bool lands = follows(s, pattern, ahead);
    *parts = lands ? ahead : *parts;
    // A count past 2^100 need only be large, and finite.
    pattern->bouncing->total +=
        lands ? ldexp(pattern->length, (int)fmin((double)doublings, 100)) : 0;
    return lands;
}

static bool has_run_away(Scratch *s, const Pattern *pattern, Vec parts) {
    const ScratchMark mark = scratch_mark(s);
    const SurdVec velocity = join_parts(s, parts, pattern->normal);
    const bool is_out = is_out_of_range(s, pattern->bouncing, &velocity);
    scratch_rewind(s, mark);
    return is_out;
}

// Whether repeats draw the velocity toward a direction that still follows the pattern. That is the
// map's leading eigenvector: what is left of the parts once the other is taken out.
static bool is_trapped(Scratch *s, const Pattern *pattern, const LinearMap *map, Vec parts) {
    const int digits = pattern->bouncing->digits;
    const Exact mean =
        exact_mul(s, exact_add(s, map->normal.x, map->tangential.y), exact_decimal(5, -1));
    const Exact spread2 =
        exact_sub(s, exact_square(s, mean), vec_cross(s, map->normal, map->tangential));
    if (exact_sign(mean) <= 0 || exact_sign(spread2) < 0) {
        return false;
    }
    const Surd lesser_eigenvalue = {mean, exact_int(-1), spread2, exact_int(1)};
    const SurdVec limit =
        surd_vec_along(s, map_apply(s, map, parts, digits), vec_negate(parts), lesser_eigenvalue);
    const Components leading = {surd_vec_x(&limit), surd_vec_y(&limit)};
    return follows(s, pattern, round_parts(s, leading, digits));
}

// The directions that follow a pattern form one arc, and a pattern of even length turns them one
// way. So if a leap lands in the arc, so does every repeat that it skips. Leaps double until one
// overshoots, and then halve.
static bool skip_repeats(Scratch *s, const Pattern *pattern, Vec *parts) {
    const int digits = pattern->bouncing->digits;
    const size_t most_doublings = 2 * (size_t)digits; // each can double the rounding error too
    const size_t map_limbs = sizeof(LinearMap) / sizeof(Limb);
    Limb *ladder = scratch_take(s, most_doublings * map_limbs);
    if (ladder == NULL) {
        return false;
    }
    LinearMap map = {force_through(s, pattern, (Vec){exact_int(1), exact_int(0)}),
                     force_through(s, pattern, (Vec){exact_int(0), exact_int(1)})};
    if (is_trapped(s, pattern, &map, *parts)) {
        return false;
    }
    size_t height = 0;
    while (try_leap(s, pattern, &map, height, parts)) {
        s->exhausted |= height == most_doublings;
        if (s->exhausted || has_run_away(s, pattern, *parts)) {
            return false;
        }
        memcpy(ladder + map_limbs * height++, &map, sizeof map);
        map = (LinearMap){map_apply(s, &map, map.normal, digits),
                          map_apply(s, &map, map.tangential, digits)};
    }
    const ScratchMark mark = scratch_mark(s);
    while (height > 0) {
        memcpy(&map, ladder + map_limbs * --height, sizeof map);
        try_leap(s, pattern, &map, height, parts);
        EXACT_KEEP(s, mark, VEC_PARTS(*parts));
    }
    return true;
}

static void remember(Bouncing *bouncing, Bounce bounce) {
    if (bouncing->count == (int)COUNT_OF(bouncing->bounces)) {
        memmove(bouncing->bounces, bouncing->bounces + 1, sizeof bouncing->bounces - sizeof bounce);
        bouncing->count--;
    }
    bouncing->bounces[bouncing->count++] = bounce;
}

// The longest, since a short pattern can be a passing part of a long one.
static int repeated_length(const Bouncing *bouncing) {
    const Bounce *end = bouncing->bounces + bouncing->count;
    int length = bouncing->count / 4 * 2;
    while (length > 0 &&
           memcmp(end - length, end - length - length, (size_t)length * sizeof *end) != 0) {
        length -= 2;
    }
    return length;
}

bool resolve_long_bounce(Scratch *s, Bouncing *bouncing, uint32_t index, SurdVec *velocity) {
    const SurdVec normal = manifold_normal(s, bouncing->manifold, index);
    const int digits = digits_needed(s, bouncing, &normal);
    bouncing->digits = digits > bouncing->digits ? digits : bouncing->digits;
    bouncing->work += bouncing->digits * bouncing->digits;
    s->exhausted |= bouncing->work > MOST_WORK;
    const Components out =
        components_bounce(s, components_of(s, velocity, &normal), bouncing->surface);
    remember(bouncing, (Bounce){index, slip_of(s, bouncing->surface, out)});
    Vec parts = round_parts(s, out, bouncing->digits);

    const int length = repeated_length(bouncing);
    const Pattern pattern = {bouncing, bouncing->bounces + bouncing->count - length, length,
                             &normal};
    if (length > 0 && follows(s, &pattern, parts) && !skip_repeats(s, &pattern, &parts)) {
        return false;
    }
    *velocity = join_parts(s, parts, &normal);
    return !is_out_of_range(s, bouncing, velocity);
}

SurdVec resolve_long_finish(Scratch *s, const Bouncing *bouncing, const SurdVec *velocity) {
    const int exponent = order_of_speed(s, velocity) - bouncing->digits / 2;
    const SurdVec rounded = surd_vec_of(surd_vec_round_to(s, velocity, exponent));
    return manifold_first_met(s, bouncing->manifold, &rounded) == NO_PLACE ? rounded : *velocity;
}
