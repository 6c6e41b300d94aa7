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
static Projection magnified_projection(Scratch *s, const Edge *edge, const SurdVec *centre) {
    const Vec a = vec_scale(s, edge->a, centre->d);
    const Vec b = vec_add(s, a, vec_scale(s, edge->ab, centre->d));
    const Edge magnified = edge_between(s, a, b, EXTENT_SEGMENT);
    Projection projection;
    edge_project(s, &magnified, centre->a, &projection);
    return projection;
}

// In a tie an earlier face wins, but a vertex does not: an instant later it is the farther.
static bool is_nearest(Scratch *s, const Shape *shape, const Edge *edge, const SurdVec *centre) {
    const Projection own = magnified_projection(s, edge, centre);
    const Surd distance = surd_div(s, projection_distance(&own), surd_of(centre->d));
    BroadPhase search;
    broad_phase_around(s, &search, shape, centre, at_least(s, distance));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        const Edge other = shape_edge(s, shape, index);
        const Projection projection = magnified_projection(s, &other, centre);
        const int order =
            surd_compare(s, projection_distance2(s, &projection), projection_distance2(s, &own));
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
    const Exact rate = vec_dot(s, edge.ab, trajectory->velocity);
    const Feature end = exact_sign(rate) > 0 ? FEATURE_START : FEATURE_END;
    if (exact_is_zero(rate) || shape_neighbour(shape, index, end) != NO_EDGE ||
        exact_sign(vec_cross(s, edge.ab, trajectory->velocity)) >= 0) {
        return;
    }
    const Vec to_end = vec_sub(s, edge_vertex(s, &edge, end), trajectory->origin);
    const Surd time = surd_fraction(vec_dot(s, edge.ab, to_end), rate);
    const int order = surd_compare(s, time, best->time);
    if (surd_sign(s, time) <= 0 || order > 0 || (order == 0 && index > best->index)) {
        return;
    }
    const SurdVec centre = trajectory_centre(s, trajectory, time);
    if (exact_sign(magnified_projection(s, &edge, &centre).across) < 0 &&
        is_nearest(s, shape, &edge, &centre)) {
        *best = (Impact){time, index, FEATURE_FACE};
    }
}

static void try_ends_of_parts(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                              Impact *best) {
    const Wall *wall = shape->wall;
    const ScratchMark mark = scratch_mark(s);
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (part->kind == PART_PATH && part->count > 1) {
            try_end(s, shape, trajectory, part->first, best);
            try_end(s, shape, trajectory, part->first + part->count - 2, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
    }
}

// The end is then the nearest point, so it is within clearance + travel of where the centre is.
static void try_ends_nearby(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                            Surd clearance, Impact *best) {
    const Exact speed =
        at_least(s, surd_root(vec_dot(s, trajectory->velocity, trajectory->velocity)));
    const Exact travel = exact_mul(s, speed, at_least(s, best->time));
    const SurdVec start = surd_vec_of(trajectory->origin);
    BroadPhase search;
    broad_phase_around(s, &search, shape, &start,
                       exact_add(s, at_least(s, clearance), exact_twice(s, travel)));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        if (shape_neighbour(shape, index, FEATURE_START) == NO_EDGE ||
            shape_neighbour(shape, index, FEATURE_END) == NO_EDGE) {
            try_end(s, shape, trajectory, index, best);
            EXACT_KEEP(s, mark, SURD_PARTS(best->time));
        }
    }
}

bool backside_entry_find(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                         Surd clearance, Surd until, Impact *impact) {
    *impact = (Impact){until, NO_EDGE, FEATURE_FACE};
    if (shape->wall->part_count <= FEW_PARTS) {
        try_ends_of_parts(s, shape, trajectory, impact);
    } else {
        try_ends_nearby(s, shape, trajectory, clearance, impact);
    }
    return impact->index != NO_EDGE;
}
