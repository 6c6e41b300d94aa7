#include "core/query/nearest.h"

#include "core/index/broad_phase.h"
#include "core/number/round.h"
#include "core/query/inside.h"

static bool holds(Scratch *s, const Wall *wall, uint32_t index, Vec p) {
    const Part *part = wall_part_of(wall, index);
    return part_is_ring(part) && inside_polygon(s, wall, part->polygon, p);
}

static bool wins_tie(Scratch *s, const Wall *wall, uint32_t index, uint32_t rival, Vec p,
                     Surd distance2) {
    if (wall_part_of(wall, index) != wall_part_of(wall, rival) && !exact_is_zero(distance2.a)) {
        const bool own = holds(s, wall, index, p);
        if (own != holds(s, wall, rival, p)) {
            return own;
        }
    }
    return index < rival;
}

static void measure_to(Scratch *s, const Wall *wall, uint32_t index, Nearest *nearest) {
    nearest->segment = wall_segment(s, wall, index);
    segment_foot(s, &nearest->segment, nearest->p, &nearest->foot);
}

static bool is_nearer(Scratch *s, const Nearest *own, const Nearest *rival) {
    const Surd distance2 = foot_distance2(s, &rival->foot);
    const int order = surd_compare(s, foot_distance2(s, &own->foot), distance2);
    return order < 0 || (order == 0 && wins_tie(s, own->barrier->wall, own->segment.index,
                                                rival->segment.index, own->p, distance2));
}

NOT_INLINE static void find_in_wall(Scratch *s, const Wall *wall, Nearest *nearest) {
    const ScratchMark start = scratch_mark(s);
    Search search;
    search_nearest(s, &search, nearest->barrier, nearest->p);
    measure_to(s, wall, search_next(&search), nearest);
    Nearest other;
    other.barrier = nearest->barrier;
    other.p = nearest->p;
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        const ScratchMark mark = scratch_mark(s);
        measure_to(s, wall, index, &other);
        const bool has_long_numbers = scratch_mark(s).used > start.used;
        if (!is_nearer(s, &other, nearest)) {
            scratch_rewind(s, mark);
        } else if (has_long_numbers) {
            // Freeing the loser's limbs frees the winner's too, so it is measured afresh.
            scratch_rewind(s, start);
            measure_to(s, wall, index, nearest);
        } else {
            scratch_rewind(s, start);
            *nearest = other;
        }
    }
}

void nearest_find(Scratch *s, const Barrier *barrier, Vec p, Nearest *nearest) {
    nearest->barrier = barrier;
    nearest->p = p;
    if (barrier->wall != NULL) {
        find_in_wall(s, barrier->wall, nearest);
    } else {
        nearest->segment = barrier->line;
        segment_foot(s, &barrier->line, p, &nearest->foot);
    }
}

bool nearest_is_past_end(const Nearest *nearest) {
    const Spot spot = nearest->foot.spot;
    return spot != SPOT_FACE &&
           barrier_neighbour(nearest->barrier, nearest->segment.index, spot) == NO_SEGMENT;
}

Side nearest_side(Scratch *s, const Nearest *nearest) {
    const Barrier *barrier = nearest->barrier;
    const Foot *foot = &nearest->foot;
    if (exact_is_zero(foot->height)) {
        return SIDE_ON;
    }
    if (barrier->wall != NULL && inside_any_polygon(s, barrier->wall, nearest->p)) {
        return SIDE_INSIDE;
    }
    if (barrier_is_ring(barrier, nearest->segment.index)) {
        return SIDE_OUTSIDE;
    }
    const int side = foot->spot == SPOT_FACE || nearest_is_past_end(nearest)
                         ? exact_sign(foot->across)
                         : barrier_joint_side(s, barrier, &nearest->segment, foot->spot);
    return side > 0 ? SIDE_LEFT : side < 0 ? SIDE_RIGHT : SIDE_NONE;
}

Surd nearest_distance(const Nearest *nearest) {
    return foot_distance(&nearest->foot);
}

Surd nearest_signed_distance(Scratch *s, const Nearest *nearest) {
    const Side side = nearest_side(s, nearest);
    const Surd distance = nearest_distance(nearest);
    return side == SIDE_RIGHT || side == SIDE_INSIDE ? surd_negate(distance) : distance;
}

Surd nearest_t(Scratch *s, const Nearest *nearest) {
    const Segment *segment = &nearest->segment;
    if (nearest->foot.spot != SPOT_FACE) {
        return surd_of(exact_int(nearest->foot.spot == SPOT_END));
    }
    return surd_fraction(vec_dot(s, segment->ab, nearest->foot.ap), segment->length2);
}

SurdVec nearest_point(Scratch *s, const Nearest *nearest) {
    return surd_vec_along(s, nearest->segment.a, nearest->segment.ab, nearest_t(s, nearest));
}

double nearest_along(Scratch *s, const Nearest *nearest) {
    const Wall *wall = nearest->barrier->wall;
    const Surd along = surd_mul(s, surd_root(nearest->segment.length2), nearest_t(s, nearest));
    return (wall != NULL ? wall->lengths[nearest->segment.index] : 0) + surd_to_double(s, along);
}
