#include "core/shape/edge.h"

// Takes the signs of ab · ap and of ab · ap - ab · ab.
static inline Feature feature_between(const Edge *edge, int past_start, int past_end) {
    if (edge_is_point(edge) || (edge->extent != EXTENT_LINE && past_start < 0)) {
        return FEATURE_START;
    }
    return edge->extent == EXTENT_SEGMENT && past_end > 0 ? FEATURE_END : FEATURE_FACE;
}

void edge_project(Scratch *s, const Edge *edge, Vec p, Projection *projection) {
    const Vec ap = vec_sub(s, p, edge->a);
    const Exact across = vec_cross(s, edge->ab, ap);
    projection->ap = ap;
    projection->across = across;
    projection->feature = FEATURE_FACE;
    if (edge->extent != EXTENT_LINE) {
        const Exact along = vec_dot(s, edge->ab, ap);
        projection->feature =
            feature_between(edge, exact_sign(along), exact_compare(s, along, edge->length2));
    }
    if (projection->feature == FEATURE_FACE) {
        const int side = exact_sign_or_one(across); // on the face counts as left
        projection->outward.x = exact_times_sign(edge->ab.y, -side);
        projection->outward.y = exact_times_sign(edge->ab.x, side);
        projection->outward2 = edge->length2;
        projection->height = exact_times_sign(across, side);
    } else {
        projection->outward = projection->feature == FEATURE_END ? vec_sub(s, ap, edge->ab) : ap;
        projection->outward2 = vec_dot(s, projection->outward, projection->outward);
        projection->height = projection->outward2;
    }
}

Surd projection_distance2(Scratch *s, const Projection *projection) {
    if (projection->feature != FEATURE_FACE) {
        return surd_of(projection->outward2);
    }
    return surd_fraction(exact_square(s, projection->height), projection->outward2);
}

void edge_project_surd(Scratch *s, const Edge *edge, const SurdVec *p, SurdProjection *projection) {
    projection->ap = surd_vec_offset(s, p, vec_negate(edge->a));
    projection->across = surd_vec_dot_vec(s, &projection->ap, vec_left(edge->ab));
    const Surd along = surd_vec_dot_vec(s, &projection->ap, edge->ab);
    const int past_start = edge->extent != EXTENT_LINE ? surd_sign(s, along) : 1;
    const int past_end =
        edge->extent == EXTENT_SEGMENT ? surd_compare_exact(s, along, edge->length2) : -1;
    projection->feature = feature_between(edge, past_start, past_end);
    projection->runs_back = past_start > 0;
    projection->runs_on = past_end < 0;
}

Surd surd_projection_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection) {
    if (projection->feature == FEATURE_FACE) {
        const Surd across2 = surd_mul(s, projection->across, projection->across);
        return surd_div(s, across2, surd_of(edge->length2));
    }
    const SurdVec offset = projection->feature == FEATURE_END
                               ? surd_vec_offset(s, &projection->ap, vec_negate(edge->ab))
                               : projection->ap;
    return surd_vec_dot(s, &offset, &offset);
}
