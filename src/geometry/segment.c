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
    foot->ap = vec_sub(s, p, segment->a);
    foot->across = vec_cross(s, segment->ab, foot->ap);
    foot->spot = segment->extent == EXTENT_LINE
                     ? SPOT_FACE
                     : segment_spot(s, segment, surd_of(vec_dot(s, segment->ab, foot->ap)));
    if (foot->spot == SPOT_FACE) {
        const Vec left = vec_left(segment->ab);
        foot->outward = exact_sign(foot->across) < 0 ? vec_negate(left) : left;
        foot->outward2 = segment->length2;
        foot->height = exact_abs(foot->across);
    } else {
        foot->outward = foot->spot == SPOT_END ? vec_sub(s, foot->ap, segment->ab) : foot->ap;
        foot->outward2 = vec_dot(s, foot->outward, foot->outward);
        foot->height = foot->outward2;
    }
}

Surd foot_distance(const Foot *foot) {
    if (exact_is_zero(foot->height)) {
        return surd_of(exact_int(0));
    }
    return surd_over_root(foot->height, foot->outward2);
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
