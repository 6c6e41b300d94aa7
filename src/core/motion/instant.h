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
    double hardest_bounce; // since it last lay still, while a rest is to come; else 0
    double last_bounce;    // the latest; 0 once it has come to rest
    double settling;       // the time that its summed bounces still take
} Gait;

static inline bool gait_is_bouncing(const Gait *gait) {
    return gait->hardest_bounce > 0;
}

typedef struct {
    Event all[MOST_EVENTS_AT_ONCE];
    size_t count;
    bool has_changed;      // a bounce, listed or summed, has put the ball on a new course
    Point arrival, normal; // of a listed one
} Events;

// Takes a body at the end of this leg, and replaces the leg with the next.
bool instant_take(Scratch *s, Body *body, Gait *gait, Leg *leg, Events *events, Error *error);

#endif
