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

// Strokes that come round again and again. The normal is that of the last.
typedef struct {
    const Rally *rally;
    const Stroke *strokes;
    int length;
    const SurdVec *normal;
} Pattern;

static int digits_in(Exact a) {
    Limb spare = 0;
    return (int)bignum_bits(exact_bignum(a, &spare)) / 3;
}

// Longer numbers can make a narrower wedge, or pass nearer to a jam, and either costs digits.
static int digits_needed(Scratch *s, const Rally *rally, const SurdVec *normal) {
    const Surd width = surd_vec_dot(s, normal, normal);
    const int given = digits_in(width.a) + digits_in(width.c) +
                      digits_in(surd_vec_dot(s, rally->arrival, rally->arrival).a) +
                      digits_in(exact_add(s, exact_int(1), rally->surface->restitution)) +
                      digits_in(exact_add(s, exact_int(1), rally->surface->friction));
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

static bool is_out_of_range(Scratch *s, const Rally *rally, const SurdVec *velocity) {
    const bool can_gain = exact_compare(s, rally->surface->restitution, exact_int(1)) > 0;
    const int order = order_of_speed(s, velocity);
    return order < (can_gain ? -FARTHEST_ORDER : LEAST_ORDER) || order > FARTHEST_ORDER;
}

static int slip_of(Scratch *s, const Surface *surface, Components out) {
    return exact_is_zero(surface->friction) ? 1 : surd_sign(s, out.tangential);
}

// Whether a velocity with these parts goes on to make the strokes of the pattern.
static bool follows(Scratch *s, const Pattern *pattern, Vec parts) {
    const Rally *rally = pattern->rally;
    const ScratchMark mark = scratch_mark(s);
    SurdVec velocity = join_parts(s, parts, pattern->normal);
    bool agrees = true;
    for (int i = 0; agrees && i < pattern->length; i++) {
        const Stroke stroke = pattern->strokes[i];
        SurdVec normal;
        agrees = touch_first_met(s, rally->touch, &velocity) == stroke.index &&
                 touch_place(s, rally->touch, stroke.index, &normal);
        if (agrees) {
            const Components out =
                components_bounce(s, components_of(s, &velocity, &normal), rally->surface);
            agrees = slip_of(s, rally->surface, out) == stroke.slip;
            velocity = i + 1 < pattern->length ? components_join(s, out, &normal) : velocity;
            EXACT_KEEP(s, mark, SURD_VEC_PARTS(velocity));
        }
    }
    scratch_rewind(s, mark);
    return agrees && !s->exhausted;
}

// Makes the strokes of the pattern, whether or not these parts would lead to them.
static Vec force_through(Scratch *s, const Pattern *pattern, Vec parts) {
    const Rally *rally = pattern->rally;
    const Exact restitution = rally->surface->restitution;
    const Exact grip =
        exact_mul(s, rally->surface->friction, exact_add(s, exact_int(1), restitution));
    SurdVec normal = *pattern->normal;
    const ScratchMark mark = scratch_mark(s);
    for (int i = 0; i < pattern->length; i++) {
        const Stroke stroke = pattern->strokes[i];
        const SurdVec velocity = join_parts(s, parts, &normal);
        touch_place(s, rally->touch, stroke.index, &normal);
        const Components in = components_of(s, &velocity, &normal);
        const Surd drag = surd_scale(s, in.normal, exact_mul(s, grip, exact_int(stroke.slip)));
        const Components out = {
            surd_scale(s, in.normal, exact_negate(restitution)),
            stroke.slip != 0 ? surd_add(s, in.tangential, drag) : surd_of(exact_int(0)),
        };
        parts = round_parts(s, out, rally->digits);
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

static bool try_leap(Scratch *s, const Pattern *pattern, const LinearMap *map, Vec *parts) {
    const Vec ahead = map_apply(s, map, *parts, pattern->rally->digits);
    const bool lands = follows(s, pattern, ahead);
    *parts = lands ? ahead : *parts;
    return lands;
}

static bool has_run_away(Scratch *s, const Pattern *pattern, Vec parts) {
    const ScratchMark mark = scratch_mark(s);
    const SurdVec velocity = join_parts(s, parts, pattern->normal);
    const bool is_out = is_out_of_range(s, pattern->rally, &velocity);
    scratch_rewind(s, mark);
    return is_out;
}

// Whether repeats draw the velocity toward a direction that still follows the pattern. That is the
// map's leading eigenvector: what is left of the parts once the other is taken out.
static bool is_trapped(Scratch *s, const Pattern *pattern, const LinearMap *map, Vec parts) {
    const int digits = pattern->rally->digits;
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
    const int digits = pattern->rally->digits;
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
    while (try_leap(s, pattern, &map, parts)) {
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
        try_leap(s, pattern, &map, parts);
        EXACT_KEEP(s, mark, VEC_PARTS(*parts));
    }
    return true;
}

static void remember(Rally *rally, Stroke stroke) {
    if (rally->count == (int)COUNT_OF(rally->strokes)) {
        memmove(rally->strokes, rally->strokes + 1, sizeof rally->strokes - sizeof stroke);
        rally->count--;
    }
    rally->strokes[rally->count++] = stroke;
}

// The longest, since a short pattern can be a passing part of a long one.
static int repeated_length(const Rally *rally) {
    const Stroke *end = rally->strokes + rally->count;
    int length = rally->count / 4 * 2;
    while (length > 0 &&
           memcmp(end - length, end - length - length, (size_t)length * sizeof *end) != 0) {
        length -= 2;
    }
    return length;
}

bool rally_bounce(Scratch *s, Rally *rally, uint32_t index, SurdVec *velocity) {
    SurdVec normal;
    touch_place(s, rally->touch, index, &normal);
    const int digits = digits_needed(s, rally, &normal);
    rally->digits = digits > rally->digits ? digits : rally->digits;
    rally->work += rally->digits * rally->digits;
    s->exhausted |= rally->work > MOST_WORK;
    const Components out =
        components_bounce(s, components_of(s, velocity, &normal), rally->surface);
    remember(rally, (Stroke){index, slip_of(s, rally->surface, out)});
    Vec parts = round_parts(s, out, rally->digits);

    const int length = repeated_length(rally);
    const Pattern pattern = {rally, rally->strokes + rally->count - length, length, &normal};
    if (length > 0 && follows(s, &pattern, parts) && !skip_repeats(s, &pattern, &parts)) {
        return false;
    }
    *velocity = join_parts(s, parts, &normal);
    return !is_out_of_range(s, rally, velocity);
}

SurdVec rally_finish(Scratch *s, const Rally *rally, const SurdVec *velocity) {
    const int exponent = order_of_speed(s, velocity) - rally->digits / 2;
    return surd_vec_of((Vec){surd_round_to(s, surd_vec_x(velocity), exponent),
                             surd_round_to(s, surd_vec_y(velocity), exponent)});
}
