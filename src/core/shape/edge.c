#include "core/shape/edge.h"

Surd edge_curvature(const Edge *edge) {
    const Arc *arc = edge->arc;
    return arc != NULL ? surd_over_root(exact_times_sign(arc->scale, arc->sense), arc->radius2)
                       : surd_of(exact_int(0));
}

int edge_joint_side(Scratch *s, const Edge *edge, Feature end, const Edge *other) {
    const Vec joint = edge_vertex(s, edge, end);
    const Vec own = edge_tangent_at(s, edge, joint);
    const Vec next = edge_tangent_at(s, other, joint);
    const int turn = vec_turn(s, own, next);
    if (turn == 0 && exact_sign(vec_dot(s, own, next)) < 0) { // a cusp, which the curves open
        return surd_compare(s, edge_curvature(edge), surd_negate(edge_curvature(other)));
    }
    return end == FEATURE_END ? -turn : turn;
}

int edge_shares_curve(Scratch *s, const Edge *edge, const Edge *other) {
    const Arc *own = edge->arc;
    const Arc *arc = other->arc;
    if (own == NULL && arc == NULL) {
        const bool is_in_line = vec_turn(s, edge->ab, other->ab) == 0 &&
                                vec_turn(s, edge->ab, vec_sub(s, other->a, edge->a)) == 0;
        return is_in_line ? exact_sign(vec_dot(s, edge->ab, other->ab)) : 0;
    }
    if (own == NULL || arc == NULL ||
        !vec_equal(s, vec_scale(s, own->centre, arc->scale),
                   vec_scale(s, arc->centre, own->scale))) {
        return 0;
    }
    const Vec radial = arc_radial(s, own, other->a);
    return exact_equal(s, vec_dot(s, radial, radial), own->radius2) ? own->sense * arc->sense : 0;
}

bool edge_passes_through(Scratch *s, const Edge *edge, const SurdProjection *projection) {
    return edge_is_point(edge) ? surd_vec_is_zero(s, &projection->offset)
                               : projection->side == 0 && projection->is_nearest[FEATURE_FACE];
}

Surd projection_distance2(Scratch *s, const Projection *projection) {
    if (projection->arc != NULL) {
        return arc_distance2(s, projection->arc, surd_of(projection->radial2));
    }
    if (projection->feature != FEATURE_FACE) {
        return surd_of(projection->outward2);
    }
    return surd_fraction(exact_square(s, projection->height), projection->outward2);
}

SurdVec projection_push(Scratch *s, const Projection *projection, Vec p, Exact distance) {
    if (projection->arc != NULL) {
        return arc_push(s, projection, p, distance);
    }
    // The way still to go, over |outward|, is (distance * √N - height) / N, with N = outward2.
    const Surd amount = {exact_negate(projection->height), distance, projection->outward2,
                         projection->outward2};
    return surd_vec_along(s, p, projection->outward, amount);
}

// An arc of up to half a circle keeps within chord² / 4 radius of its chord. A longer one leaves
// out only points of its circle that are within a chord of its ends.
Hull edge_hull(Scratch *s, const Edge *edge) {
    const Arc *arc = edge->arc;
    const Vec b = edge_vertex(s, edge, FEATURE_END);
    Hull hull = {{surd_vec_of(edge->a), surd_vec_of(b)}};
    if (arc == NULL) {
        return hull;
    }
    const DoubleDouble radius = surd_estimate(s, arc_true_radius(arc));
    if (exact_sign(vec_dot(s, edge_tangent_at(s, edge, edge->a), edge->ab)) >= 0 &&
        !vec_is_zero(edge->ab)) {
        hull.slack =
            dd_div(dd_from_exact(exact_mul(s, edge->length2, exact_decimal(25, -2))), radius);
        return hull;
    }
    const SurdVec centre = {.a = arc->centre, .d = arc->scale};
    return (Hull){{centre, centre}, radius, surd_estimate(s, surd_root(edge->length2))};
}
