// One launch from P toward Q, and the forward run that confirms it.
#ifndef CAROM_CORE_AIM_SHOT_H
#define CAROM_CORE_AIM_SHOT_H

#include "core/simulate/run.h"

typedef struct {
    const World *world; // it keeps no measures, and does not decelerate
    ExactVec from, to;
    Exact radius;
    Exact speed;        // or 0 to leave it open
    ExactVec heading;   // a direction of any length, or zero; only with gravity and no speed
    Exact deceleration; // only without gravity
    int bounces;        // likewise
} AimRequest;

// The velocity is offset / √offset_time2. Speeds and times are kept as squares, since their roots
// may not be surds.
typedef struct {
    const AimRequest *request;
    SurdVec offset;    // from P to the point that the ball is aimed straight at
    Surd offset_time2; // the time to cover the offset at the launch speed
    Surd speed2, time2;
    Exact least_speed2; // without gravity: what the ball needs, so as not to stop short
} Shot;

// The square of one component of the velocity, given that component of the offset.
static inline Surd shot_component2(Scratch *s, const Shot *shot, Surd offset) {
    return surd_div(s, surd_mul(s, offset, offset), shot->offset_time2);
}

// The forward run of a shot. Without gravity the path does not depend on the speed, so the ball is
// launched with the offset as its velocity. That is rational, and takes it to Q at t = 1.
typedef struct {
    Run run;
    Exact arrival;
    BallState state;    // at the latest event
    EventStatus status; // of the latest search for one
    Error error;        // if that failed
} Replay;

void replay_start(Scratch *s, Replay *replay, const Shot *shot);

// Moves to the next event of a confirmed shot, and returns false if there is none before the
// arrival. It frees the scratch that was taken since the start.
bool replay_next(Scratch *s, Replay *replay);

typedef enum { SHOT_ARRIVES, SHOT_IS_BLOCKED, SHOT_STRAYS, SHOT_FAILS } Outcome;

// Runs a shot forward. `route` lists the edges that it should bounce off, or is NULL if any faces
// will do. If the shot is blocked, *obstacle is the edge in its way, or NO_EDGE for the box.
Outcome shot_confirm(Scratch *s, const Shot *shot, const uint32_t *route, uint32_t *obstacle,
                     Error *error);

// Follows a direction through the request's bounces. If the ball then heads exactly for Q, this
// scales the offset to reach the image of Q.
Outcome shot_extend(Scratch *s, const AimRequest *request, ExactVec *offset, Error *error);

#endif
