// How far a point is from a round face.
#include "core/shape/arc.h"

#include "core/number/round.h"

// (√N - √q)² = N + q - 2√(Nq).
Surd arc_distance2(Scratch *s, const Arc *arc, Surd radial2) {
    assert(surd_is_fraction(radial2));
    const Exact radius2 = exact_mul(s, arc->radius2, radial2.d);
    return (Surd){exact_add(s, radial2.a, radius2), exact_int(-2), exact_mul(s, radial2.a, radius2),
                  exact_mul(s, radial2.d, exact_square(s, arc->scale))};
}

Surd arc_face_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection) {
    return arc_distance2(s, edge->arc, projection->measure);
}

bool arc_face_is_within(Scratch *s, const Edge *edge, const SurdProjection *projection,
                        Exact reach) {
    const int outward = projection->side == edge->arc->sense ? -1 : 1;
    const Surd rim = arc_radius_plus(s, edge->arc, exact_times_sign(reach, outward));
    return surd_sign(s, rim) <= 0 ||
           outward * surd_compare(s, projection->measure, surd_mul(s, rim, rim)) <= 0;
}

// With two roots, each difference goes through its conjugate, so that nothing cancels once they are
// rounded.
Surd arc_excess(Scratch *s, const Projection *projection, Exact length) {
    const Arc *arc = projection->arc;
    const int sign = exact_sign(projection->height);
    if (!exact_is_zero(arc->radius)) {
        const Exact way =
            exact_int((int64_t)sign * exact_compare(s, projection->radial2, arc->radius2));
        const Surd distance = {exact_negate(arc->radius), exact_int(1), projection->radial2,
                               arc->scale};
        return surd_sub_exact(s, surd_scale(s, distance, way), length);
    }
    const Exact sum = exact_add(s, surd_round(s, surd_root(projection->radial2), ARC_DIGITS),
                                surd_round(s, surd_root(arc->radius2), ARC_DIGITS));
    const Surd distance = surd_fraction(projection->height, exact_mul(s, sum, arc->scale));
    if (sign * exact_sign(length) <= 0) {
        return surd_sub_exact(s, distance, length);
    }
    const Surd distance2 = arc_distance2(s, arc, surd_of(projection->radial2));
    return surd_div(s, surd_sub_exact(s, distance2, exact_square(s, length)),
                    surd_add_exact(s, distance, length));
}
