#include "core/motion/polynomial.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>

enum { MOST_ITERATIONS = 400 };

double polynomial_at(const Polynomial *p, double x) {
    double value = 0;
    for (int i = p->degree; i >= 0; i--) {
        value = value * x + p->terms[i];
    }
    return value;
}

static double slope_at(const Polynomial *p, double x) {
    double slope = 0;
    for (int i = p->degree; i > 0; i--) {
        slope = slope * x + i * p->terms[i];
    }
    return slope;
}

static void differentiate(const Polynomial *p, Polynomial *slope) {
    assert(p->degree > 0);
    slope->degree = p->degree - 1;
    for (int i = 1; i <= p->degree; i++) {
        slope->terms[i - 1] = i * p->terms[i];
    }
}

// Newton's method, which halves the bracket whenever it would step outside.
static double root_between(const Polynomial *p, double low, double high, bool rises) {
    double x = low;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        const double value = polynomial_at(p, x);
        *(i == 0 || (value < 0) == rises ? &low : &high) = x;
        const double newton = x - value / slope_at(p, x);
        if (i > 0 && fabs(newton - x) <= 0x1p-51 * x) {
            return x;
        }
        x = newton > low && newton < high ? newton : (low + high) / 2;
        if (high - low <= 0x1p-51 * high) {
            break;
        }
    }
    return x;
}

static size_t keep_within(double root, double until, double *roots) {
    *roots = root;
    return root > 0 && root < until;
}

// Neither root subtracts, and a zero leading term sends one to infinity.
static size_t quadratic_roots(const double terms[3], double until, double *roots) {
    const double discriminant = terms[1] * terms[1] - 4 * terms[2] * terms[0];
    if (discriminant <= 0) {
        return 0;
    }
    const double q = -(terms[1] + copysign(sqrt(discriminant), terms[1])) / 2;
    const size_t count = keep_within(terms[0] / q, until, roots);
    return count + keep_within(q / terms[2], until, roots + count);
}

size_t polynomial_roots(const Polynomial *p, double until, double *roots) {
    if (p->degree <= 2) {
        return p->degree == 1 ? keep_within(-p->terms[0] / p->terms[1], until, roots)
                              : quadratic_roots(p->terms, until, roots);
    }
    Polynomial slope;
    double turns[MOST_DEGREE + 1];
    differentiate(p, &slope);
    const size_t turn_count = polynomial_roots(&slope, until, turns);
    turns[turn_count] = until;
    size_t count = 0;
    double from = 0;
    double before = p->terms[0];
    for (size_t i = 0; i <= turn_count; i++) {
        const double after = polynomial_at(p, turns[i]);
        if (before < 0 ? after > 0 : before > 0 && after < 0) {
            roots[count++] = root_between(p, from, turns[i], after > 0);
        }
        from = turns[i];
        before = after;
    }
    return count;
}

double polynomial_first_zero(const Polynomial *p, double until) {
    if (p->terms[1] < 0 && slope_at(p, until) > 0) {
        Polynomial slope;
        differentiate(p, &slope);
        until = root_between(&slope, 0, until, true);
    }
    return polynomial_at(p, until) <= 0 ? root_between(p, 0, until, false) : INFINITY;
}
