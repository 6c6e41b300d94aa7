// A motion's time, to about 30 digits, so that millions of legs add up without drift. Legs count in
// units of 2^tempo.
#ifndef CAROM_CORE_MOTION_CLOCK_H
#define CAROM_CORE_MOTION_CLOCK_H

#include "base/point.h"
#include "core/number/double_double.h"

typedef struct {
    int tempo;
    DoubleDouble epoch;
    bool has_deadline;
    DoubleDouble deadline;
    double elapsed[2], allowed[2]; // since the epoch, and from it to the deadline: high and low
} Clock;

static inline DoubleDouble clock_now(const Clock *clock) {
    return dd_add(clock->epoch, (DoubleDouble){clock->elapsed[0], clock->elapsed[1], clock->tempo});
}

// Makes the present the epoch. `deadline` may be NULL for none.
static inline void clock_set(Clock *clock, int tempo, const DoubleDouble *deadline) {
    *clock = (Clock){tempo, clock_now(clock), deadline != NULL,
                     deadline != NULL ? *deadline : (DoubleDouble){0}, .allowed = {INFINITY}};
    if (clock->has_deadline) {
        const DoubleDouble left = dd_add(clock->deadline, dd_negate(clock->epoch));
        clock->allowed[0] = scaled_double(left, -tempo);
        clock->allowed[1] =
            isfinite(clock->allowed[0]) ? ldexp(left.low, left.exponent - tempo) : 0;
    }
}

static inline void clock_pass(Clock *clock, double duration) {
    const DoubleDouble sum =
        dd_from_sum(greater(clock->elapsed[0], duration), lesser(clock->elapsed[0], duration), 0);
    const DoubleDouble all = dd_from_sum(sum.high, sum.low + clock->elapsed[1], 0);
    clock->elapsed[0] = all.high;
    clock->elapsed[1] = all.low;
}

static inline double clock_time_left(const Clock *clock) {
    return (clock->allowed[0] - clock->elapsed[0]) + (clock->allowed[1] - clock->elapsed[1]);
}

#endif
