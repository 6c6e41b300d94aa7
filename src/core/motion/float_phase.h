// A phase is a stretch of a ball's motion under one law: a flight, a slide on a line or a circle,
// or standing still. Planning one finds when and why it ends.
#ifndef CAROM_CORE_MOTION_FLOAT_PHASE_H
#define CAROM_CORE_MOTION_FLOAT_PHASE_H

#include "core/motion/float_cast.h"
#include "core/motion/float_contact.h"
#include "core/motion/polynomial.h"

// A short stretch of a slide on a circle. That is a pendulum with friction, which has no closed
// form, so it is integrated by the Taylor series method.
typedef struct {
    double time_scale; // the polynomials count time in this unit
    Polynomial distance, speed, normal_force;
} ArcSlide;

typedef enum {
    PHASE_END_NONE,       // nothing happens there
    PHASE_END_IMPACT,     // the ball runs into something
    PHASE_END_HALT,       // a slide has run out of speed
    PHASE_END_SEPARATION, // the support's normal force has fallen to zero
    PHASE_END_JOINT,      // the support ends
} PhaseEnd;

typedef struct {
    Support support;
    Path path;
    ArcSlide arc_slide; // if the path is a circle
    double duration;    // infinite if it never ends
    PhaseEnd end;
    Obstacle struck; // for PHASE_END_IMPACT, as seen from the start
} Phase;

// Plans the phase that starts from the body, with the support that is already set in it.
void phase_plan(Phase *phase, const Body *body, const Sides *sides);

// Ends the phase at this time, unless it ends sooner.
static inline void phase_end_by(Phase *phase, double time, PhaseEnd end) {
    if (time < phase->duration) {
        phase->duration = time;
        phase->end = end;
    }
}

// Moves the body from the start of the phase to this time in it, and returns the path's parameter
// then.
double phase_advance(const Phase *phase, double time, Body *body);

// Whether a flight lands again without rising high enough to count as leaving the wall.
bool phase_is_tiny_hop(const Phase *phase, const Body *body);

#endif
