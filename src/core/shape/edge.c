#include "core/shape/edge.h"

// Takes the signs of ab · ap and of ab · ap - ab · ab.
static inline Spot spot_between(const Segment *segment, int past_start, int past_end) {
    if (segment_is_point(segment) || (segment->extent != EXTENT_LINE && past_start < 0)) {
        return SPOT_START;
    }
    return segment->extent == EXTENT_SEGMENT && past_end > 0 ? SPOT_END : SPOT_FACE;
}

Spot segment_spot(Scratch *s, const Segment *segment, Surd along) {
    const bool has_end = segment->extent == EXTENT_SEGMENT;
    return spot_between(segment, segment->extent != EXTENT_LINE ? surd_sign(s, along) : 0,
                        has_end ? surd_sign(s, surd_less(s, along, segment->length2)) : 0);
}

void segment_foot(Scratch *s, const Segment *segment, Vec p, Foot *foot) {
    const Vec ap = vec_sub(s, p, segment->a);
    const Exact across = vec_cross(s, segment->ab, ap);
    foot->ap = ap;
    foot->across = across;
    foot->spot = SPOT_FACE;
    if (segment->extent != EXTENT_LINE) {
        const Exact along = vec_dot(s, segment->ab, ap);
        foot->spot =
            spot_between(segment, exact_sign(along), exact_compare(s, along, segment->length2));
    }
    if (foot->spot == SPOT_FACE) {
        const int side = exact_sign_or_one(across); // on the face counts as left
        foot->outward.x = exact_times_sign(segment->ab.y, -side);
        foot->outward.y = exact_times_sign(segment->ab.x, side);
        foot->outward2 = segment->length2;
        foot->height = exact_times_sign(across, side);
    } else {
        foot->outward = foot->spot == SPOT_END ? vec_sub(s, ap, segment->ab) : ap;
        foot->outward2 = vec_dot(s, foot->outward, foot->outward);
        foot->height = foot->outward2;
    }
}

Surd foot_distance2(Scratch *s, const Foot *foot) {
    if (foot->spot != SPOT_FACE) {
        return surd_of(foot->outward2);
    }
    return surd_fraction(exact_square(s, foot->height), foot->outward2);
}

void foot_flip(Foot *foot) {
    foot->outward = vec_negate(foot->outward);
    foot->height = exact_negate(foot->height);
}
