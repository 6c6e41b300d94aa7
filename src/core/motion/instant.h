// What happens to a ball between two legs: it bounces, or its bounces are summed; then it flies,
// slides or is held. The events follow from how that differs from before.
#ifndef CAROM_CORE_MOTION_INSTANT_H
#define CAROM_CORE_MOTION_INSTANT_H

#include "core/motion/event.h"
#include "core/motion/leg.h"

enum { MOST_EVENTS_AT_ONCE = 3 };

// What a ball carries from one instant to the next, besides its body.
typedef struct {
    bool is_lying;
    double first_bounce; // the hardest since it last lay still, while a rest is to come; else 0
    double last_bounce;  // the latest of them
    double settling;     // the time that its summed bounces still take
    int stalls;          // instants in a row at which it has got nowhere
} Gait;

typedef struct {
    Event all[MOST_EVENTS_AT_ONCE];
    size_t count;
} Events;

// Takes a body at the end of this leg, and replaces the leg with the next.
bool instant_take(Scratch *s, Body *body, Gait *gait, Leg *leg, Events *events, Error *error);

#endif
