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

// In a tie an earlier face wins, but a vertex does not: an instant later it is the farther.
static bool is_nearest_behind(Scratch *s, const Shape *shape, const Edge *edge,
                              const SurdVec *centre) {
    SurdProjection projection;
    edge_project_surd(s, edge, centre, &projection);
    const Surd depth = surd_mul(s, projection.across, surd_over_root(exact_int(-1), edge->length2));
    if (surd_sign(s, depth) <= 0) {
        return false;
    }
    const Surd own = surd_projection_distance2(s, edge, &projection);
    BroadPhase search;
    broad_phase_around(s, &search, shape, centre, at_least(s, depth));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        const Edge other = shape_edge(s, shape, index);
        edge_project_surd(s, &other, centre, &projection);
        const int order = surd_compare(s, surd_projection_distance2(s, &other, &projection), own);
        if (order < 0 ||
            (order == 0 && index < edge->index && projection.feature == FEATURE_FACE)) {
            return false;
        }
        scratch_rewind(s, mark);
    }
    return true;
}

static void try_end(Scratch *s, const Shape *shape, const Trajectory *trajectory, uint32_t index,
                    Impact *best) {
    const Edge edge = shape_edge(s, shape, index);
    const Vec velocity = trajectory->approach.velocity;
    const Exact rate = vec_dot(s, edge.ab, velocity);
    const Feature end = exact_sign(rate) > 0 ? FEATURE_START : FEATURE_END;
    if (exact_is_zero(rate) || !shape_has_free_end(shape, &edge, end) ||
        vec_turn(s, edge.ab, velocity) >= 0) {
        return;
    }
    const Vec to_end = vec_sub(s, edge_vertex(s, &edge, end), trajectory->origin);
    const Surd time = surd_fraction(vec_dot(s, edge.ab, to_end), rate);
    const int order = surd_compare(s, time, best->time);
    if (surd_sign(s, time) <= 0 || order > 0 || (order == 0 && index > best->place.edge)) {
        return;
    }
    const SurdVec centre = trajectory_centre(s, trajectory, time);
    if (is_nearest_behind(s, shape, &edge, &centre)) {
        *best = (Impact){time, place_at(index, FEATURE_FACE, 1), true};
    }
}

static void try_ends_of_parts(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                              Impact *best) {
    const Wall *wall = shape->wall;
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part->kind == PART_PATH) {
            try_end(s, shape, trajectory, part->first, best);
        }
        if (part->kind == PART_PATH && part->count > 2) {
            try_end(s, shape, trajectory, part->first + part->count - 2, best);
        }
        EXACT_KEEP(s, mark, SURD_PARTS(best->time));
    }
}

// The end is then the nearest point, so it is within clearance + travel of where the centre is.
static void try_ends_nearby(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                            Surd clearance, Impact *best) {
    const Exact speed = at_least(
        s, surd_root(vec_dot(s, trajectory->approach.velocity, trajectory->approach.velocity)));
    const Exact travel = exact_mul(s, speed, at_least(s, best->time));
    const SurdVec start = surd_vec_of(trajectory->origin);
    BroadPhase search;
    broad_phase_around(s, &search, shape, &start,
                       exact_add(s, at_least(s, clearance), exact_twice(s, travel)));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        if (wall_neighbour(shape->wall, index, FEATURE_START) == NO_EDGE ||
            wall_neighbour(shape->wall, index, FEATURE_END) == NO_EDGE) {
            try_end(s, shape, trajectory, index, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
    }
}

bool backside_entry_find(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                         Surd clearance, Surd until, Impact *impact) {
    *impact = (Impact){.time = until, .place.edge = NO_EDGE};
    if (shape->wall->part_count <= FEW_PARTS) {
        try_ends_of_parts(s, shape, trajectory, impact);
    } else {
        try_ends_nearby(s, shape, trajectory, clearance, impact);
    }
    return impact->place.edge != NO_EDGE;
}
