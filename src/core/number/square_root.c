#include "core/number/square_root.h"

#include "core/number/round.h"
#include "core/number/whole.h"

bool exact_sqrt(Scratch *s, Exact square, Exact *root) {
    const Ratio ratio = exact_unbox(square);
    if (!whole_is_one(ratio.bottom)) {
        const bool is_square =
            exact_sqrt(s, exact_mul(s, square, exact_square(s, ratio.bottom)), root);
        *root = exact_divide(s, *root, ratio.bottom);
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

Exact surd_shorten(Scratch *s, Surd x, int digits) {
    Exact value;
    const bool has_ratio = exact_is_boxed(x.a) || exact_is_boxed(x.c) || exact_is_boxed(x.d);
    return has_ratio && !surd_is_rounded(x) && surd_to_exact(s, x, &value) &&
                   exact_digits(value) <= digits
               ? value
               : surd_round(s, x, digits);
}

// If a + b√c = (u + v√c)², then a² - b²c = (u² - v²c)², which gives u², and b = 2uv.
static bool denest(Scratch *s, Exact a, Exact b, Exact c, Surd *root) {
    Exact u;
    if (exact_sqrt(s, c, &u)) {
        const bool is_square = exact_sqrt(s, exact_add(s, a, exact_mul(s, b, u)), &u);
        *root = surd_of(u);
        return is_square;
    }
    if (exact_is_zero(b) && exact_sqrt(s, exact_mul(s, a, c), &u)) {
        *root = surd_over_root(u, c);
        return true;
    }
    Exact spread;
    const bool has_spread = exact_sqrt(
        s, exact_sub(s, exact_square(s, a), exact_mul(s, exact_square(s, b), c)), &spread);
    for (int way = 1; has_spread && way >= -1; way -= 2) {
        const Exact u2 =
            exact_mul(s, exact_add(s, a, exact_times_sign(spread, way)), exact_decimal(5, -1));
        if (exact_sign(u2) > 0 && exact_sqrt(s, u2, &u)) {
            *root = (Surd){exact_twice(s, u2), b, c, exact_twice(s, u)};
            *root = surd_sign(s, *root) < 0 ? surd_negate(*root) : *root;
            return true;
        }
    }
    return false;
}

Surd surd_sqrt(Scratch *s, Surd x, int digits) {
    Surd root;
    if (denest(s, exact_mul(s, x.a, x.d), exact_mul(s, x.b, x.d), x.c, &root)) {
        return surd_div(s, root, surd_of(x.d));
    }
    return surd_of(surd_round(s, surd_root(surd_round(s, x, digits + 1)), digits));
}

Surd surd_hypot(Scratch *s, Surd x, Surd y) {
    enum { DIGITS = 40 };
    Surd square = surd_add(s, surd_mul(s, x, x), surd_mul(s, y, y));
    Exact root;
    if (!surd_is_fraction(square) && exact_sqrt(s, square.c, &root)) {
        square = surd_fraction(exact_add(s, square.a, exact_mul(s, square.b, root)), square.d);
    }
    return surd_is_fraction(square)
               ? (Surd){.b = exact_int(1), .c = exact_mul(s, square.a, square.d), .d = square.d}
               : surd_sqrt(s, square, DIGITS);
}
