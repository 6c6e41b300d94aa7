#include "geometry/segment.h"

Spot segment_spot(Scratch *s, const Segment *segment, Surd along) {
    if (segment_is_point(segment) || (segment->extent != EXTENT_LINE && surd_sign(s, along) < 0)) {
        return SPOT_START;
    }
    const bool past_end = segment->extent == EXTENT_SEGMENT &&
                          surd_sign(s, surd_less(s, along, segment->length2)) > 0;
    return past_end ? SPOT_END : SPOT_FACE;
}

void segment_foot(Scratch *s, const Segment *segment, Vec p, Foot *foot) {
    const Vec ap = vec_sub(s, p, segment->a);
    const Exact across = vec_cross(s, segment->ab, ap);
    foot->ap = ap;
    foot->across = across;
    foot->spot = segment->extent == EXTENT_LINE
                     ? SPOT_FACE
                     : segment_spot(s, segment, surd_of(vec_dot(s, segment->ab, ap)));
    if (foot->spot == SPOT_FACE) {
        const int side = exact_sign(across) | 1; // on the face counts as left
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
