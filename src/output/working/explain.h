// The working behind each kind of result.
#ifndef CAROM_OUTPUT_WORKING_EXPLAIN_H
#define CAROM_OUTPUT_WORKING_EXPLAIN_H

#include "core/collide/recoil.h"
#include "core/collide/sweep.h"
#include "core/simulate/ball.h"
#include "output/working/working.h"

void explain_nearest(Working *w, const Nearest *nearest);
void explain_contact(Working *w, const Contact *contact, bool has_velocity, const Masses *masses);
void explain_sweep(Working *w, const Sweep *sweep, Surd duration, const Masses *masses);
void explain_reflection(Working *w, const Reflection *reflection, const Surface *surface,
                        const Masses *masses);

// One line of a trace. `hit` is its field of that name.
void explain_moment(Working *w, const Wall *wall, const BallState *state, Value hit);

// The working of one of a run's events.
void explain_event(Working *w, const World *world, const BallState *state,
                   const Reflection *bounce);

// Steps that several of those share: which segment of a wall, and V off a unit normal.
void explain_segment(Working *w, const char *purpose, const Wall *wall, uint32_t index);
void explain_bounce(Working *w, Vec velocity, const SurdVec *normal, const Surface *surface,
                    const Masses *masses);

void explain_gap(Working *w, const char *purpose, const Contact *contact);
void explain_no_recoil(Working *w, const Surface *surface, const Masses *masses);

// V becomes `out`. The normal may be NULL.
void explain_outcome(Working *w, Vec velocity, const SurdVec *normal, const Surface *surface,
                     const Masses *masses, const SurdVec *out);

// The end of any bounce. V would leave a wall that is held at `held`, which `formula` leads up to.
void explain_afterwards(Working *w, const char *formula, Vec velocity, const SurdVec *held,
                        const Surface *surface, const Masses *masses);

#endif
