#include "core/collide/backside_entry.h"

#include "core/index/broad_phase.h"
#include "core/number/round.h"

enum { FEW_PARTS = 8 }; // whose ends are quicker to try than to search for

// Short, and no less than the length.
static Exact at_least(Scratch *s, Surd length) {
    return surd_sign(s, length) == 0
               ? exact_int(0)
               : exact_mul(s, surd_round(s, length, 4), exact_decimal(101, -2));
}

// A centre that is a fraction is measured in a scene magnified by its denominator.
static Foot magnified_foot(Scratch *s, const Segment *segment, const SurdVec *centre) {
    const Vec a = vec_scale(s, segment->a, centre->d);
    const Vec b = vec_add(s, a, vec_scale(s, segment->ab, centre->d));
    const Segment magnified = segment_between(s, a, b, EXTENT_SEGMENT);
    Foot foot;
    segment_foot(s, &magnified, centre->a, &foot);
    return foot;
}

// In a tie an earlier face wins, but a vertex does not: an instant later it is the farther.
static bool is_nearest(Scratch *s, const Barrier *barrier, const Segment *segment,
                       const SurdVec *centre) {
    const Foot own = magnified_foot(s, segment, centre);
    const Surd distance = surd_div(s, foot_distance(&own), surd_of(centre->d));
    Search search;
    search_around(s, &search, barrier, centre, at_least(s, distance));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        const Segment other = barrier_segment(s, barrier, index);
        const Foot foot = magnified_foot(s, &other, centre);
        const int order = surd_compare(s, foot_distance2(s, &foot), foot_distance2(s, &own));
        if (order < 0 || (order == 0 && index < segment->index && foot.spot == SPOT_FACE)) {
            return false;
        }
        scratch_rewind(s, mark);
    }
    return true;
}

static void try_end(Scratch *s, const Barrier *barrier, const Course *course, uint32_t index,
                    Impact *best) {
    const Segment segment = barrier_segment(s, barrier, index);
    const Exact rate = vec_dot(s, segment.ab, course->velocity);
    const Spot end = exact_sign(rate) > 0 ? SPOT_START : SPOT_END;
    if (exact_is_zero(rate) || barrier_neighbour(barrier, index, end) != NO_SEGMENT ||
        exact_sign(vec_cross(s, segment.ab, course->velocity)) >= 0) {
        return;
    }
    const Vec to_end = vec_sub(s, segment_vertex(s, &segment, end), course->origin);
    const Surd time = surd_fraction(vec_dot(s, segment.ab, to_end), rate);
    const int order = surd_compare(s, time, best->time);
    if (surd_sign(s, time) <= 0 || order > 0 || (order == 0 && index > best->index)) {
        return;
    }
    const SurdVec centre = course_centre(s, course, time);
    if (exact_sign(magnified_foot(s, &segment, &centre).across) < 0 &&
        is_nearest(s, barrier, &segment, &centre)) {
        *best = (Impact){time, index, SPOT_FACE};
    }
}

static void try_ends_of_parts(Scratch *s, const Barrier *barrier, const Course *course,
                              Impact *best) {
    const Wall *wall = barrier->wall;
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part->kind == PART_PATH && part->count > 1) {
            try_end(s, barrier, course, part->first, best);
            try_end(s, barrier, course, part->first + part->count - 2, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
    }
}

// The end is then the nearest point, so it is within clearance + travel of where the centre is.
static void try_ends_nearby(Scratch *s, const Barrier *barrier, const Course *course,
                            Surd clearance, Impact *best) {
    const Exact speed = at_least(s, surd_root(vec_dot(s, course->velocity, course->velocity)));
    const Exact travel = exact_mul(s, speed, at_least(s, best->time));
    const SurdVec start = surd_vec_of(course->origin);
    Search search;
    search_around(s, &search, barrier, &start,
                  exact_add(s, at_least(s, clearance), exact_twice(s, travel)));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        if (barrier_neighbour(barrier, index, SPOT_START) == NO_SEGMENT ||
            barrier_neighbour(barrier, index, SPOT_END) == NO_SEGMENT) {
            try_end(s, barrier, course, index, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
    }
}

bool bypass_find(Scratch *s, const Barrier *barrier, const Course *course, Surd clearance,
                 Surd until, Impact *impact) {
    *impact = (Impact){until, NO_SEGMENT, SPOT_FACE};
    if (barrier->wall->part_count <= FEW_PARTS) {
        try_ends_of_parts(s, barrier, course, impact);
    } else {
        try_ends_nearby(s, barrier, course, clearance, impact);
    }
    return impact->index != NO_SEGMENT;
}
