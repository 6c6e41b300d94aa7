// How far round an arc a point is.
#include "core/shape/arc.h"

#include "core/number/powers.h"
#include "core/number/round.h"

static const long double whole_turn = 6.28318530717958647692528676655900577L;

enum { SMALL_ANGLE_LOG2 = -40 }; // below this an angle is its own tangent

static long double in_units_of(DoubleDouble value, int exponent) {
    return ldexpl((long double)value.high + value.low, value.exponent - exponent);
}

static DoubleDouble dd_from_long_double(long double value) {
    return (DoubleDouble){(double)value, (double)(value - (double)value), 0};
}

DoubleDouble arc_angle_to(Scratch *s, const Edge *edge, Vec radial) {
    const Vec start = arc_radial(s, edge->arc, edge->a);
    const DoubleDouble y =
        dd_from_exact(exact_times_sign(vec_cross(s, start, radial), edge->arc->sense));
    const DoubleDouble x = dd_from_exact(vec_dot(s, start, radial));
    if (y.high > 0 && x.high > 0 && dd_log2(y) - dd_log2(x) < SMALL_ANGLE_LOG2) {
        return dd_div(y, x);
    }
    const int unit =
        x.high == 0 || (y.high != 0 && dd_log2(y) > dd_log2(x)) ? dd_log2(y) : dd_log2(x);
    const long double angle = atan2l(fabsl(in_units_of(y, unit)), in_units_of(x, unit));
    return dd_from_long_double(y.high < 0 ? whole_turn - angle : angle);
}

DoubleDouble arc_angle(Scratch *s, const Edge *edge) {
    return vec_is_zero(edge->ab)
               ? dd_from_long_double(whole_turn)
               : arc_angle_to(s, edge, arc_radial(s, edge->arc, edge_vertex(s, edge, FEATURE_END)));
}

static DoubleDouble angle_of(Scratch *s, const Edge *edge, const Projection *projection) {
    return arc_angle_to(s, edge, arc_radial(s, edge->arc, vec_add(s, edge->a, projection->ap)));
}

static DoubleDouble times_radius(Scratch *s, const Arc *arc, DoubleDouble angle) {
    return dd_mul(angle, surd_estimate(s, arc_true_radius(arc)));
}

static Surd surd_from_dd(Scratch *s, DoubleDouble value) {
    enum { DIGITS = 24 };
    return surd_of(exact_near(s, value, DIGITS));
}

Surd arc_share(Scratch *s, const Edge *edge, const Projection *projection) {
    return surd_from_dd(s, dd_div(angle_of(s, edge, projection), arc_angle(s, edge)));
}

Surd arc_along(Scratch *s, const Edge *edge, const Projection *projection) {
    return surd_from_dd(s, times_radius(s, edge->arc, angle_of(s, edge, projection)));
}

DoubleDouble arc_length(Scratch *s, const Edge *edge) {
    return times_radius(s, edge->arc, arc_angle(s, edge));
}

// 0 for up to half a turn, 1 for more, and 2 for a whole one.
static int half_turns(Scratch *s, int sense, Vec from, Vec to) {
    const int turn = sense * vec_turn(s, from, to);
    return turn != 0 ? turn < 0 : exact_sign(vec_dot(s, from, to)) < 0 ? 0 : 2;
}

bool arc_comes_sooner(Scratch *s, const Edge *edge, Vec from, Vec p, Vec q) {
    const Arc *arc = edge->arc;
    const Vec start = arc_radial(s, arc, from);
    const Vec own = arc_radial(s, arc, p);
    const Vec other = arc_radial(s, arc, q);
    const int lead =
        half_turns(s, arc->sense, start, other) - half_turns(s, arc->sense, start, own);
    return lead != 0 ? lead > 0 : arc->sense * vec_turn(s, own, other) > 0;
}
