// A short stretch of a slide on a circle. Time there has no closed form, so the motion is a Taylor
// series, used only as far as it is good to a double's last digits.
#ifndef CAROM_CORE_MOTION_SWING_H
#define CAROM_CORE_MOTION_SWING_H

#include "core/motion/polynomial.h"
#include "core/motion/support.h"

// Its polynomials count time in `tick`s.
typedef struct {
    double tick;
    double span; // the time for which it is good
    Polynomial distance, speed, pressure;
} Swing;

void swing_start(Swing *swing, const Body *body, const Support *support);

// When one of its polynomials has fallen to zero; infinite if that is not by `until`.
static inline double swing_time_to_zero(const Swing *swing, const Polynomial *p, double until) {
    return polynomial_first_zero(p, until / swing->tick) * swing->tick;
}

// The same for when it has gone this far.
double swing_time_to_cover(const Swing *swing, double distance, double until);

static inline double swing_value(const Swing *swing, const Polynomial *p, double time) {
    return polynomial_at(p, time / swing->tick);
}

#endif
