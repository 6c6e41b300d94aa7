// The true motion of a ball along one axis of a box: parabolas from bounce to bounce. Wherever
// the times of the bounces have a closed form, any moment is reached without visiting them.
#ifndef CAROM_CORE_SIMULATE_AXIS_MOTION_H
#define CAROM_CORE_SIMULATE_AXIS_MOTION_H

#include "core/simulate/ball.h"

// The motion from the start, or from a bounce. Heights are measured from the wall that gravity
// pulls toward, here called the floor.
typedef struct {
    Surd time; // a fraction
    Exact height;
    Exact velocity;
    Exact speed2;  // kept apart from the velocity, which is a rounded root
    Exact bounces; // so far
} Leg;

typedef enum {
    RHYTHM_NONE,     // bounces are worked out one by one
    RHYTHM_PERIODIC, // no energy is lost
    RHYTHM_SLOWING,  // no gravity: each crossing takes 1/E times as long as the last
    RHYTHM_HOPPING,  // off the floor alone: each hop takes E times as long, so they end
} Rhythm;

typedef struct {
    Exact floor; // its coordinate
    int upward;  // the direction of height, 1 or -1
    Exact room;  // the height of the ceiling
    Exact pull;  // of gravity; not negative
    Exact restitution;
    int digits; // kept in roots and powers

    Leg now;
    Leg next;
    bool has_next;
    Exact first_speed2; // after the first bounce

    Rhythm rhythm;
    Leg beat[2];   // the first two legs in that rhythm
    Surd interval; // between them
    Surd rest;     // the time at which hopping ends
    bool ended;    // infinitely many hops lie behind
    bool resting;
} Shuttle;

void shuttle_start(Scratch *s, Shuttle *shuttle, const World *world, const Circle *ball, Axis axis);

// Takes every bounce up to and at this time. False if too many would have to be worked out.
bool shuttle_advance(Scratch *s, Shuttle *shuttle, Surd time);

// Whether the hopping has ended by this time, and that has not yet been noted in `resting`.
bool shuttle_is_due_to_rest(Scratch *s, const Shuttle *shuttle, Surd time);

// The time of the next bounce that is worth listing, or else of the rest. False if neither comes.
bool shuttle_next_event(Scratch *s, const Shuttle *shuttle, Surd *time, bool *is_rest);

// For a time that it has been advanced to.
void shuttle_state(Scratch *s, const Shuttle *shuttle, Surd time, Surd *position, Surd *velocity);

#define LEG_PARTS(leg)                                                                             \
    &(leg).time.a, &(leg).time.d, &(leg).height, &(leg).velocity, &(leg).speed2, &(leg).bounces
#define SHUTTLE_PARTS(shuttle)                                                                     \
    LEG_PARTS((shuttle).now), LEG_PARTS((shuttle).next), LEG_PARTS((shuttle).beat[0]),             \
        LEG_PARTS((shuttle).beat[1]), &(shuttle).first_speed2, SURD_PARTS((shuttle).interval),     \
        SURD_PARTS((shuttle).rest)

#endif
