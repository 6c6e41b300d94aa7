// --explain: the steps that lead to each kind of result.
//
// The steps follow the textbook method, with unit vectors and one reflection at a time. The core
// takes other routes, so the intermediate values are computed again here from its result. Each
// function appends to a Working that the caller has started.
#ifndef CAROM_OUTPUT_WORKING_EXPLAIN_H
#define CAROM_OUTPUT_WORKING_EXPLAIN_H

#include "core/aim/aim.h"
#include "core/collide/reflect.h"
#include "core/collide/sweep.h"
#include "core/query/nearest.h"
#include "core/simulate/run.h"
#include "core/space/contact3.h"
#include "output/working/working.h"

// The signed distance from P to the line AB, found in two ways that agree.
typedef struct {
    SurdVec ap;
    SurdVec direction, normal; // of length 1; the normal is on the left
    Surd dot, cross;           // AP · normal, and direction × AP
} LineConstruction;

// The nearest edge must be straight, and not a point.
LineConstruction line_construction(Scratch *s, const Nearest *nearest);

// Explains the nearest point, the side and the distance.
void explain_nearest(Working *w, const Nearest *nearest);
void explain_nearest3(Working *w, const Nearest3 *nearest);

// Explains a match of a join, whose `nearest` is of its feature alone. Ranks are from 1.
void explain_match(Working *w, const Wall *wall, const Nearest *nearest, size_t rank);

// Explains the distance from A to B, and in the plane the bearing.
void explain_displacement(Working *w, SurdVec3 a, SurdVec3 b, Angle bearing);

// Explains P's mirror image, once the foot of its perpendicular has been explained.
void explain_image(Working *w, SurdVec3 p, SurdVec3 foot);

// Explains the distance, the verdict and the push out, and then the bounce if there is a velocity.
void explain_contact(Working *w, const Contact *contact, bool has_velocity, const Masses *masses);
void explain_contact3(Working *w, const Contact3 *contact, bool has_velocity, const Masses *masses);

// Explains the time of impact and the bounce, or why there is none within `duration`.
void explain_sweep(Working *w, const Sweep *sweep, Surd duration, const Masses *masses);
void explain_sweep3(Working *w, const Contact3 *start, Surd duration, const Masses *masses);

// Explains the bounce, and the angles in and out.
void explain_reflection(Working *w, ExactVec3 velocity, ExactVec3 normal, const SurdVec3 *out,
                        const Surface *surface, const Masses *masses);

// Writes the state of a run's ball as one line. `hit` is the value of the field of that name.
void explain_trace_line(Working *w, const Wall *wall, const BallState *state, Value hit);

// Explains how a run gets from `last_row`, or from its start if that is NULL, to its next row. That
// is at `until`, or else is the next event by then; `until` may be NULL only for an event. A copy
// of the run is advanced, so that --explain does not change the rows.
void explain_run(Working *w, const Run *run, const BallState *last_row, const Moment *until,
                 bool is_to_event);

// Explains each shot, or why there is none.
void explain_aim(Working *w, const Aim *aim);

// Says why there is no shot. The remedy follows the last semicolon.
Error describe_miss(Scratch *s, const Aim *aim);

// Steps that several of those share

// Returns an angle as a number to print. It must not be NaN.
static inline Surd surd_of_degrees(Scratch *s, Angle angle) {
    return surd_of(angle.is_exact ? exact_int((int64_t)angle.degrees)
                                  : exact_from_double(s, angle.degrees));
}

// Names an edge of a wall.
void explain_segment(Working *w, const char *purpose, const Wall *wall, uint32_t index);

// Puts the working's equation, which it must have, in the form ax + by + c = 0, or
// ax + by + cz + d = 0.
void explain_coefficients(Working *w);

// Explains one bounce. The steps use the unit normal.
void explain_bounce(Working *w, ExactVec3 velocity, const SurdVec3 *normal, Surd normal_length,
                    const Surface *surface, const Masses *masses);

// Gives the ball's velocity off an immovable wall, with no steps, and then explains any recoil.
void explain_outcome(Working *w, ExactVec3 velocity, const SurdVec3 *off_immovable,
                     const Surface *surface, const Masses *masses);

// Explains the flights and slides that take a run from its present state to `to`, with no event
// between. `to` is NULL if they never end, and `event` is NULL unless `to` is an event. A
// rounded time in `to` is made exact if the equations give it so.
void explain_phases(Working *w, Run run, const BallState *from, BallState *to,
                    const TracedEvent *event);

// Explains how a ball that moves in a straight line first touches this place on an edge at `time`.
void explain_approach(Working *w, const Circle *ball, const Edge *edge, ContactPoint point,
                      Surd time);

#endif
