#include "core/collide/backside_entry.h"

#include "core/index/broad_phase.h"
#include "core/number/round.h"
#include "core/number/square_root.h"
#include "core/query/nearest.h"

enum {
    FEW_PARTS = 8,   // whose ends are quicker to try than to search for
    MANY_EDGES = 32, // for one stride
    TICK_DIGITS = 15,
    SHORTEST_STRIDE = 4,
    LEAST_STRIDE_SHARE = 1024, // of the way so far
    BOUND_DIGITS = 8,
};

// Short, and no less than the length.
static Exact at_least(Scratch *s, Surd length) {
    return surd_sign(s, length) == 0
               ? exact_int(0)
               : exact_mul(s, surd_round(s, length, BOUND_DIGITS), exact_decimal(1000001, -6));
}

static Surd distance2_to(Scratch *s, const Edge *edge, const SurdProjection *projection,
                         Feature feature, const SurdVec *centre) {
    if (feature == FEATURE_FACE) {
        return edge_face_distance2(s, edge, projection);
    }
    const SurdVec way = surd_vec_offset(s, centre, vec_negate(edge_vertex(s, edge, feature)));
    return surd_vec_dot(s, &way, &way);
}

// In a tie an earlier face wins, but a vertex does not: an instant later it is the farther.
static bool is_nearest(Scratch *s, const Shape *shape, const Edge *edge, Feature end,
                       const SurdVec *centre) {
    const Surd own = distance2_to(s, edge, NULL, end, centre);
    BroadPhase search;
    broad_phase_around(s, &search, shape, centre, at_least(s, surd_sqrt(s, own, BOUND_DIGITS)));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        const Edge other = shape_edge(s, shape, index);
        SurdProjection projection;
        edge_project_surd(s, &other, centre, &projection);
        for (Feature feature = FEATURE_START; feature < FEATURES; feature++) {
            const int order =
                projection.is_nearest[feature]
                    ? surd_compare(s, distance2_to(s, &other, &projection, feature, centre), own)
                    : 1;
            if (order < 0 || (order == 0 && index < edge->index && feature == FEATURE_FACE)) {
                return false;
            }
        }
        scratch_rewind(s, mark);
    }
    return true;
}

static void try_end(Scratch *s, const Shape *shape, const Trajectory *trajectory, uint32_t index,
                    Feature end, Impact *best) {
    if (wall_neighbour(shape->wall, index, end) != NO_EDGE) {
        return;
    }
    const Edge edge = shape_edge(s, shape, index);
    const Vec velocity = trajectory->approach.velocity;
    const Vec inward = edge_inward(s, &edge, end);
    const Vec front = vec_times_sign(vec_left(inward), end == FEATURE_START ? 1 : -1);
    const Exact rate = vec_dot(s, inward, velocity);
    if (exact_sign(rate) <= 0 || !edge_has_vertex(&edge, end) ||
        exact_sign(vec_dot(s, front, velocity)) >= 0) {
        return;
    }
    const Vec from_end = vec_sub(s, trajectory->origin, edge_vertex(s, &edge, end));
    const Surd time = surd_fraction(exact_negate(vec_dot(s, inward, from_end)), rate);
    const int order = surd_compare(s, time, best->time);
    if (surd_sign(s, time) <= 0 || order > 0 || (order == 0 && index > best->place.edge)) {
        return;
    }
    const SurdVec way = surd_vec_along(s, from_end, velocity, time);
    const SurdVec centre = trajectory_centre(s, trajectory, time);
    if (surd_vec_lean(s, &way, front) < 0 && is_nearest(s, shape, &edge, end, &centre)) {
        *best = (Impact){time, place_at(index, FEATURE_FACE, 1), true};
    }
}

static void try_ends_of_parts(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                              Impact *best) {
    const Wall *wall = shape->wall;
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part->kind == PART_PATH && part->count > 1) {
            try_end(s, shape, trajectory, part->first, FEATURE_START, best);
            try_end(s, shape, trajectory, part->first + part->count - 2, FEATURE_END, best);
        }
        EXACT_KEEP(s, mark, SURD_PARTS(best->time));
    }
}

static bool has_many(BroadPhase search) {
    size_t count = 0;
    while (count <= MANY_EDGES && broad_phase_next(&search) != NO_EDGE) {
        count++;
    }
    return count > MANY_EDGES;
}

static Vec centre_at(Scratch *s, const Trajectory *trajectory, Exact time) {
    return vec_add(s, trajectory->origin, vec_scale(s, trajectory->approach.velocity, time));
}

// An end that is the nearest point at some time has overtaken the one that was nearest before, and
// stays ahead of it. So it is in this search about a later centre.
static void search_overtakers(Scratch *s, BroadPhase *search, const Shape *shape,
                              const SurdVec *leader, Vec later) {
    const SurdVec way = surd_vec_offset(s, leader, vec_negate(later));
    const SurdVec centre = surd_vec_of(later);
    broad_phase_around(s, search, shape, &centre,
                       at_least(s, surd_sqrt(s, surd_vec_dot(s, &way, &way), BOUND_DIGITS)));
}

// The flight is taken in strides of whole ticks, each as long as leaves few edges to try. Where
// even a short one leaves many, the rest is taken at once.
static void try_ends_nearby(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                            Impact *best) {
    const Exact tick = exact_shift(at_least(s, best->time), -TICK_DIGITS);
    const ScratchMark mark = scratch_mark(s);
    const int64_t whole = (int64_t)limb_powers_of_ten[TICK_DIGITS];
    int64_t stride = whole / 2;
    for (int64_t ticks = 0;
         !s->exhausted &&
         surd_compare_exact(s, best->time, exact_mul(s, tick, exact_int(ticks))) > 0;
         ticks += stride) {
        Nearest nearest;
        nearest_find(s, shape, centre_at(s, trajectory, exact_mul(s, tick, exact_int(ticks))),
                     &nearest);
        const SurdVec leader = nearest_point(s, &nearest);
        BroadPhase search;
        bool is_thicket = false;
        for (stride *= 2;; stride = is_thicket ? whole : stride / 4) {
            search_overtakers(
                s, &search, shape, &leader,
                centre_at(s, trajectory,
                          exact_mul(s, tick,
                                    exact_int(ticks + stride < whole ? ticks + stride : whole))));
            if (is_thicket || !has_many(search)) {
                break;
            }
            is_thicket = stride <= SHORTEST_STRIDE + ticks / LEAST_STRIDE_SHARE;
        }
        for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
            try_end(s, shape, trajectory, index, FEATURE_START, best);
            try_end(s, shape, trajectory, index, FEATURE_END, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
        EXACT_KEEP(s, mark, SURD_PARTS(best->time));
    }
}

bool backside_entry_find(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd until,
                         Impact *impact) {
    *impact = (Impact){.time = until, .place.edge = NO_EDGE};
    if (shape->wall->part_count <= FEW_PARTS) {
        try_ends_of_parts(s, shape, trajectory, impact);
    } else if (shape->wall->part_count > shape->wall->index->closed_parts.count) {
        try_ends_nearby(s, shape, trajectory, impact);
    }
    return impact->place.edge != NO_EDGE;
}
