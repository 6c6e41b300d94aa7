#include "geometry/distance.h"

#include "geometry/inside.h"
#include "geometry/search.h"
#include "number/round.h"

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

static Surd distance2_to(Scratch *s, const Wall *wall, uint32_t index, Vec p) {
    const Segment segment = wall_segment(s, wall, index);
    Foot foot;
    segment_foot(s, &segment, p, &foot);
    return foot_distance2(s, &foot);
}

static uint32_t nearest_segment(Scratch *s, const Barrier *barrier, Vec p) {
    const Wall *wall = barrier->wall;
    const ScratchMark mark = scratch_mark(s);
    Search search;
    search_nearest(s, &search, barrier, p);
    uint32_t best = search_next(&search);
    uint32_t index = search_next(&search);
    if (index == NO_SEGMENT) {
        return best;
    }
    Surd least = distance2_to(s, wall, best, p);
    for (; index != NO_SEGMENT; index = search_next(&search)) {
        const Surd distance2 = distance2_to(s, wall, index, p);
        const int order = surd_compare(s, distance2, least);
        if (order < 0 || (order == 0 && wins_tie(s, wall, index, best, p, least))) {
            best = index;
            least = distance2;
        }
        EXACT_KEEP(s, mark, SURD_PARTS(least));
    }
    scratch_rewind(s, mark);
    return best;
}

void nearest_find(Scratch *s, const Barrier *barrier, Vec p, Nearest *nearest) {
    nearest->barrier = barrier;
    nearest->p = p;
    nearest->segment = barrier->wall != NULL
                           ? wall_segment(s, barrier->wall, nearest_segment(s, barrier, p))
                           : barrier->line;
    segment_foot(s, &nearest->segment, p, &nearest->foot);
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
