#include "core/number/angle.h"

#include "core/number/round.h"

static const long double degree = 3.14159265358979323846264338327950288L / 180;

// Only these slopes, squared, belong to a whole number of degrees and have a rational square.
static bool is_whole_angle(Scratch *s, Surd slope) {
    const Surd square = surd_mul(s, slope, slope);
    return !surd_is_rounded(slope) &&
           (surd_sign(s, square) == 0 || surd_compare_exact(s, square, exact_int(1)) == 0 ||
            surd_compare_exact(s, square, exact_int(3)) == 0 ||
            surd_compare_exact(s, surd_scale(s, square, exact_int(3)), exact_int(1)) == 0);
}

Angle angle_of(Scratch *s, Surd x, Surd y) {
    const int across = surd_sign(s, x);
    if (across == 0) {
        return (Angle){surd_sign(s, y) == 0 ? NAN : 90.0 * surd_sign(s, y), !surd_is_rounded(x)};
    }
    const Surd slope = surd_div(s, y, x);
    const DoubleDouble rise = surd_estimate(s, slope);
    const long double acute =
        atanl(ldexpl((long double)rise.high + rise.low, rise.exponent)) / degree;
    const double angle = (double)(across > 0 ? acute : rise.high > 0 ? acute - 180 : acute + 180);
    const bool is_exact = s->shows_forms && is_whole_angle(s, slope);
    return (Angle){angle == -180 ? 180 : is_exact ? round(angle) : angle, is_exact};
}

static Exact rounded(Scratch *s, long double value) {
    const double high = (double)value;
    return exact_mark_rounded(
        s, exact_near(s, (DoubleDouble){high, (double)(value - high), 0}, ROUND_TRIP_DIGITS));
}

// For an angle from 0 to 45 degrees.
static Vec direction_in_octant(Scratch *s, Exact degrees) {
    if (exact_is_zero(degrees)) {
        return (Vec){exact_int(1), exact_int(0)};
    }
    const DoubleDouble size = dd_from_exact(degrees);
    const long double angle = ldexpl((long double)size.high + size.low, size.exponent) * degree;
    const Exact cosine = rounded(s, cosl(angle));
    const Exact sine = exact_equal(s, degrees, exact_int(30))   ? exact_decimal(5, -1)
                       : exact_equal(s, degrees, exact_int(45)) ? cosine
                                                                : rounded(s, sinl(angle));
    return (Vec){cosine, sine};
}

// Whole quarter turns come off exactly, so a huge angle is as good as a small one.
Vec direction_at(Scratch *s, Exact degrees) {
    const Exact quarters =
        surd_floor(s, surd_fraction(exact_add(s, degrees, exact_int(45)), exact_int(90)));
    const Exact turns = surd_floor(s, surd_fraction(quarters, exact_int(4)));
    const Exact rest = exact_sub(s, degrees, exact_mul(s, quarters, exact_int(90)));
    Vec direction = direction_in_octant(s, exact_abs(rest));
    direction.y = exact_times_sign(direction.y, exact_sign_or_one(rest));
    for (int64_t i = exact_to_int64(s, exact_sub(s, quarters, exact_mul(s, turns, exact_int(4))));
         i > 0 && !s->exhausted; i--) {
        direction = vec_left(direction);
    }
    return direction;
}

Exact degrees_of_radians(Scratch *s, Exact radians) {
    const Exact digits[] = {exact_decimal(572957795130823208, -16),
                            exact_decimal(767981548141051703, -34),
                            exact_decimal(324054724665643215, -52)}; // of 180 / π
    return exact_mul(s, radians, exact_add(s, digits[0], exact_add(s, digits[1], digits[2])));
}
