#include "core/number/elementary.h"

#include "core/number/round.h"

// Square roots

// The root of a decimal, if it is rational, is a decimal of about half as many digits. So rounding
// the root to that many finds it, and squaring checks it. A fraction p / q is first scaled by q².
bool exact_sqrt(Scratch *s, Exact square, Exact *root) {
    const Rational rational = exact_unbox(square);
    if (!integer_is_one(rational.denominator)) {
        const bool is_square =
            exact_sqrt(s, exact_mul(s, square, exact_square(s, rational.denominator)), root);
        *root = exact_divide(s, *root, rational.denominator);
        return is_square;
    }
    *root = exact_sign(square) > 0 ? surd_round(s, surd_root(square), exact_digits(square) / 2 + 2)
                                   : exact_int(0);
    return exact_equal(s, exact_square(s, *root), square);
}

bool surd_to_exact(Scratch *s, Surd x, Exact *value) {
    Exact root = exact_int(0);
    if (!surd_is_fraction(x) && !exact_sqrt(s, x.c, &root)) {
        return false;
    }
    *value = exact_divide(s, exact_add(s, x.a, exact_mul(s, x.b, root)), x.d);
    return true;
}

Exact surd_to_rational(Scratch *s, Surd x, int digits) {
    Exact value;
    const bool is_short = surd_to_exact(s, x, &value) && exact_digits(value) <= digits;
    return is_short ? value : surd_round(s, x, digits);
}

Exact surd_shorten(Scratch *s, Surd x, int digits) {
    const bool has_fraction = exact_is_boxed(x.a) || exact_is_boxed(x.c) || exact_is_boxed(x.d);
    return has_fraction && !surd_is_rounded(x) ? surd_to_rational(s, x, digits)
                                               : surd_round(s, x, digits);
}

// Denests a radical: looks for rational u and v such that √(a + b√c) = u + v√c. Returns false if
// there are none.
static bool denest(Scratch *s, Exact a, Exact b, Exact c, Surd *root) {
    Exact u;
    if (exact_sqrt(s, c, &u)) { // a + b√c is rational
        const bool is_square = exact_sqrt(s, exact_add(s, a, exact_mul(s, b, u)), &u);
        *root = surd_of(u);
        return is_square;
    }
    if (exact_is_zero(b) && exact_sqrt(s, exact_mul(s, a, c), &u)) { // √a = √(ac) / √c
        *root = surd_over_root(u, c);
        return true;
    }
    // Squaring gives a = u² + v²c and b = 2uv, so the norm a² - b²c is (u² - v²c)². Hence
    // u² = (a ± √norm) / 2, and the root is ±(2u² + b√c) / 2u.
    const Exact norm = exact_sub(s, exact_square(s, a), exact_mul(s, exact_square(s, b), c));
    Exact norm_root;
    if (!exact_sqrt(s, norm, &norm_root)) {
        return false;
    }
    for (int sign = 1; sign >= -1; sign -= 2) {
        const Exact u2 =
            exact_mul(s, exact_add(s, a, exact_times_sign(norm_root, sign)), exact_decimal(5, -1));
        if (exact_sign(u2) > 0 && exact_sqrt(s, u2, &u)) {
            *root = surd_abs(s, (Surd){exact_twice(s, u2), b, c, exact_twice(s, u)});
            return true;
        }
    }
    return false;
}

// √((a + b√c) / d) is √(ad + bd√c) / d.
Surd surd_sqrt(Scratch *s, Surd x, int digits) {
    Surd root;
    if (denest(s, exact_mul(s, x.a, x.d), exact_mul(s, x.b, x.d), x.c, &root)) {
        return surd_div(s, root, surd_of(x.d));
    }
    return surd_of(surd_round(s, surd_root(surd_round(s, x, digits + 1)), digits));
}

Surd surd_root_of(Scratch *s, Surd square) {
    enum { DIGITS = 40 };
    Exact root;
    if (!surd_is_fraction(square) && exact_sqrt(s, square.c, &root)) {
        square = surd_fraction(exact_add(s, square.a, exact_mul(s, square.b, root)), square.d);
    }
    if (surd_is_fraction(square)) { // √(a / d) = √(ad) / d
        return (Surd){.b = exact_int(1), .c = exact_mul(s, square.a, square.d), .d = square.d};
    }
    return surd_sqrt(s, square, DIGITS);
}

Surd surd_hypot(Scratch *s, Surd x, Surd y) {
    return surd_root_of(s, surd_add(s, surd_mul(s, x, x), surd_mul(s, y, y)));
}

Surd surd_vec3_length(Scratch *s, const SurdVec3 *v) {
    return surd_root_of(s, surd_vec3_dot(s, v, v));
}

Surd surd_divide_by_root(Scratch *s, Surd x, Exact square) {
    enum { DIGITS = 40 };
    Exact rational;
    if (exact_sqrt(s, square, &rational)) {
        return surd_div(s, x, surd_of(rational));
    }
    if (surd_to_exact(s, x, &rational)) {
        return surd_over_root(rational, square);
    }
    if (exact_equal(s, x.c, square)) {
        return surd_div(s, x, surd_root(square));
    }
    if (exact_is_zero(x.a)) { // √c / √q = √(cq) / q
        return (Surd){x.a, x.b, exact_mul(s, x.c, square), exact_mul(s, x.d, square)};
    }
    return surd_over_root(surd_round(s, x, DIGITS), square);
}

// Angles

static const long double radians_per_degree = 3.14159265358979323846264338327950288L / 180;

// Returns whether the slope is that of 0, 45, 60 or 30 degrees, either way. By Niven's theorem, no
// other slope with a rational square belongs to a whole number of degrees.
static bool is_whole_angle(Scratch *s, Surd slope) {
    const Surd square = surd_mul(s, slope, slope);
    return !surd_is_rounded(slope) &&
           (surd_sign(s, square) == 0 || surd_compare_exact(s, square, exact_int(1)) == 0 ||
            surd_compare_exact(s, square, exact_int(3)) == 0 ||
            surd_compare_exact(s, surd_scale(s, square, exact_int(3)), exact_int(1)) == 0);
}

Angle angle_from_vector(Scratch *s, Surd x, Surd y) {
    const int x_sign = surd_sign(s, x);
    if (x_sign == 0) {
        const int y_sign = surd_sign(s, y);
        return (Angle){y_sign == 0 ? NAN : 90.0 * y_sign, !surd_is_rounded(x)};
    }
    const bool shares_denominator = surd_is_fraction(x) && exact_is_inline(x.d) &&
                                    exact_is_inline(y.d) && exact_equal(s, x.d, y.d);
    const Surd slope = shares_denominator
                           ? (Surd){exact_times_sign(y.a, x_sign), exact_times_sign(y.b, x_sign),
                                    y.c, exact_abs(x.a)}
                           : surd_div(s, y, x);
    const DoubleDouble estimate = surd_estimate(s, slope);
    long double angle = atanl(dd_to_long_double(estimate, 0)) / radians_per_degree;
    if (x_sign < 0) {
        angle += estimate.high > 0 ? -180 : 180;
    }
    const double degrees = (double)angle;
    const bool is_exact = s->symbolic_output && is_whole_angle(s, slope);
    if (degrees == -180) {
        return (Angle){180, is_exact};
    }
    return (Angle){is_exact ? round(degrees) : degrees, is_exact};
}

// Returns a decimal that is always marked as rounded.
static Exact from_long_double(Scratch *s, long double value) {
    return exact_mark_rounded(s, exact_from_dd(s, dd_from_long_double(value), ROUND_TRIP_DIGITS));
}

// Returns (cos, sin) of an angle from 0 to 45 degrees. At 30 the sine is exactly a half, and at 45
// it is exactly equal to the cosine.
static ExactVec direction_in_octant(Scratch *s, Exact degrees) {
    if (exact_is_zero(degrees)) {
        return (ExactVec){exact_int(1), exact_int(0)};
    }
    const long double angle = dd_to_long_double(dd_from_exact(degrees), 0) * radians_per_degree;
    const Exact cosine = from_long_double(s, cosl(angle));
    if (exact_equal(s, degrees, exact_int(30))) {
        return (ExactVec){cosine, exact_decimal(5, -1)};
    }
    if (exact_equal(s, degrees, exact_int(45))) {
        return (ExactVec){cosine, cosine};
    }
    return (ExactVec){cosine, from_long_double(s, sinl(angle))};
}

// Range reduction: the nearest number of quarter turns is subtracted exactly, so a huge angle is as
// accurate as a small one. The result is then rotated by that number modulo 4.
ExactVec exact_vec_from_degrees(Scratch *s, Exact degrees) {
    const Exact quarters =
        surd_floor(s, surd_fraction(exact_add(s, degrees, exact_int(45)), exact_int(90)));
    const Exact turns = surd_floor(s, surd_fraction(quarters, exact_int(4)));
    const Exact rest = exact_sub(s, degrees, exact_mul(s, quarters, exact_int(90)));
    ExactVec direction = direction_in_octant(s, exact_abs(rest));
    direction.y = exact_times_sign(direction.y, exact_sign_or_one(rest));
    const Exact quadrant = exact_sub(s, quarters, exact_mul(s, turns, exact_int(4)));
    for (int64_t i = exact_to_int64(s, quadrant); i > 0 && !s->exhausted; i--) {
        direction = exact_vec_perp(direction);
    }
    return direction;
}

ExactVec direction_at_angle(Scratch *s, Exact degrees) {
    const ExactVec v = exact_vec_from_degrees(s, degrees);
    return exact_equal(s, exact_abs(v.x), exact_abs(v.y))
               ? (ExactVec){exact_int(exact_sign(v.x)), exact_int(exact_sign(v.y))}
               : v;
}

Exact exact_radians_to_degrees(Scratch *s, Exact radians) {
    const Exact digits[] = {exact_decimal(572957795130823208, -16),
                            exact_decimal(767981548141051703, -34),
                            exact_decimal(324054724665643215, -52)}; // of 180 / π
    return exact_mul(s, radians, exact_add(s, digits[0], exact_add(s, digits[1], digits[2])));
}
