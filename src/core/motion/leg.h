// A stretch of motion under one law: a flight, a slide on a line or a circle, or standing still.
#ifndef CAROM_CORE_MOTION_LEG_H
#define CAROM_CORE_MOTION_LEG_H

#include "core/motion/path.h"
#include "core/motion/swing.h"

typedef enum {
    LEG_CUT,     // nothing happens there
    LEG_HIT,     // it runs into something
    LEG_HALT,    // a slide has run out of speed
    LEG_RELEASE, // its support no longer presses on it
    LEG_JOINT,   // its support ends
} LegEnd;

typedef struct {
    Support support;
    Path path;
    Swing swing;     // if the path is a circle
    double duration; // infinite if it never ends
    LegEnd end;
    Obstacle struck; // for LEG_HIT
} Leg;

void leg_plan(Leg *leg, const Body *body, const Support *support);

static inline void leg_end_by(Leg *leg, double time, LegEnd end) {
    if (time < leg->duration) {
        leg->duration = time;
        leg->end = end;
    }
}

// Takes the body from the leg's start to this time in it.
void leg_move(const Leg *leg, double time, Body *body);

// Whether a flight lands again without ever being seen to leave the wall.
bool leg_is_gentle_hop(const Leg *leg, const Body *body);

#endif
