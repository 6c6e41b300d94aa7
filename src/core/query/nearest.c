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
    nearest->edge = wall_edge(s, wall, index);
    edge_project(s, &nearest->edge, nearest->p, &nearest->projection);
}

static bool is_nearer(Scratch *s, const Nearest *own, const Nearest *rival) {
    const Surd distance2 = projection_distance2(s, &rival->projection);
    const int order = surd_compare(s, projection_distance2(s, &own->projection), distance2);
    return order < 0 || (order == 0 && wins_tie(s, own->shape->wall, own->edge.index,
                                                rival->edge.index, own->p, distance2));
}

NOT_INLINE static void find_in_wall(Scratch *s, const Wall *wall, Nearest *nearest) {
    const ScratchMark start = scratch_mark(s);
    BroadPhase search;
    broad_phase_nearest(s, &search, nearest->shape, nearest->p);
    measure_to(s, wall, broad_phase_next(&search), nearest);
    Nearest other;
    other.shape = nearest->shape;
    other.p = nearest->p;
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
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

void nearest_find(Scratch *s, const Shape *shape, Vec p, Nearest *nearest) {
    nearest->shape = shape;
    nearest->p = p;
    if (shape->wall != NULL) {
        find_in_wall(s, shape->wall, nearest);
    } else {
        nearest->edge = shape->line;
        edge_project(s, &shape->line, p, &nearest->projection);
    }
}

bool nearest_is_past_end(const Nearest *nearest) {
    const Feature feature = nearest->projection.feature;
    return feature != FEATURE_FACE &&
           shape_neighbour(nearest->shape, nearest->edge.index, feature) == NO_EDGE;
}

Side nearest_side(Scratch *s, const Nearest *nearest) {
    const Shape *shape = nearest->shape;
    const Projection *projection = &nearest->projection;
    if (exact_is_zero(projection->height)) {
        return SIDE_ON;
    }
    if (shape->wall != NULL && inside_any_polygon(s, shape->wall, nearest->p)) {
        return SIDE_INSIDE;
    }
    if (shape_is_ring(shape, nearest->edge.index)) {
        return SIDE_OUTSIDE;
    }
    const int side = projection->feature == FEATURE_FACE || nearest_is_past_end(nearest)
                         ? exact_sign(projection->across)
                         : shape_joint_side(s, shape, &nearest->edge, projection->feature);
    return side > 0 ? SIDE_LEFT : side < 0 ? SIDE_RIGHT : SIDE_NONE;
}

Surd nearest_distance(const Nearest *nearest) {
    return projection_distance(&nearest->projection);
}

Surd nearest_signed_distance(Scratch *s, const Nearest *nearest) {
    const Side side = nearest_side(s, nearest);
    const Surd distance = nearest_distance(nearest);
    return side == SIDE_RIGHT || side == SIDE_INSIDE ? surd_negate(distance) : distance;
}

Surd nearest_t(Scratch *s, const Nearest *nearest) {
    const Edge *edge = &nearest->edge;
    if (nearest->projection.feature != FEATURE_FACE) {
        return surd_of(exact_int(nearest->projection.feature == FEATURE_END));
    }
    return surd_fraction(vec_dot(s, edge->ab, nearest->projection.ap), edge->length2);
}

SurdVec nearest_point(Scratch *s, const Nearest *nearest) {
    return surd_vec_along(s, nearest->edge.a, nearest->edge.ab, nearest_t(s, nearest));
}

double nearest_along(Scratch *s, const Nearest *nearest) {
    const Wall *wall = nearest->shape->wall;
    const Surd along = surd_mul(s, surd_root(nearest->edge.length2), nearest_t(s, nearest));
    return (wall != NULL ? wall->lengths[nearest->edge.index] : 0) + surd_to_double(s, along);
}
