// Polynomials in doubles, and their roots. A root is bracketed first, so none is lost in a graze.
#ifndef CAROM_CORE_MOTION_POLYNOMIAL_H
#define CAROM_CORE_MOTION_POLYNOMIAL_H

#include <stddef.h>

enum { MOST_DEGREE = 17 };

typedef struct {
    int degree;
    double terms[MOST_DEGREE + 1]; // from the constant up
} Polynomial;

double polynomial_at(const Polynomial *p, double x);

// Where it changes sign between 0 and `until`, in order. Returns the count, at most its degree.
size_t polynomial_roots(const Polynomial *p, double until, double *roots);

// The first x up to `until` at which it has fallen to zero, or else infinity. It is positive just
// after 0, and turns at most once on the way.
double polynomial_first_zero(const Polynomial *p, double until);

#endif
