// A run backwards: the launches that take a ball from P to Q. Under gravity they are the roots of a
// quadratic, and without it they aim at the mirror images of Q. Wherever there are walls, a launch
// counts only if the forward run confirms it.
#ifndef CAROM_CORE_AIM_AIM_H
#define CAROM_CORE_AIM_AIM_H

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

// Why there is no shot.
typedef enum {
    MISS_NO_ROOM,    // the ball does not fit at Q
    MISS_SAME_POINT, // Q is P
    MISS_TOO_SLOW,
    MISS_HEADING,
    MISS_BLOCKED,
    MISS_NO_IMAGE, // no shot has that many bounces
} Miss;

// A shot without gravity, as it is stored.
typedef struct SCRATCH_ITEM {
    ExactVec offset;    // from P to the image of Q
    Vec2d rounded;      // the same
    double time, angle; // to sort by
} ImageShot;

// All the shots of one request, soonest first. It lives in the scratch.
typedef struct {
    const AimRequest *request;
    size_t count;
    Surd times2[2];    // under gravity: the square of each one's time
    bool has_blocked;  // and whether a wall is in the way of a root
    ImageShot *images; // without gravity

    // These tell of a count of 0.
    Miss miss;
    Surd least_speed2; // for MISS_TOO_SLOW, and always under gravity
    uint32_t obstacle; // for MISS_BLOCKED: an edge, or NO_EDGE for the box
} Aim;

// One launch. Its velocity is offset / √coasting_time2. Speeds and times are kept as squares, since
// their roots may not be surds.
typedef struct {
    const AimRequest *request;
    SurdVec offset;      // from P to the point that it is aimed straight at
    Surd coasting_time2; // to get to that point, if nothing changed its velocity
    Surd speed2, time2;
} Shot;

// Fails if the ball does not fit at P, or if the shots are too many to find.
bool aim_solve(Scratch *s, const AimRequest *request, Aim *aim, Error *error);

Shot aim_shot(Scratch *s, const Aim *aim, size_t index);

// Returns √square. It is exact if it is a surd, and is otherwise good to 40 digits.
Surd aim_root(Scratch *s, Surd square);

// The square of a component of the velocity, which has the sign of the same one of the offset.
Surd shot_component2(Scratch *s, const Shot *shot, Surd offset);

Surd shot_path(Scratch *s, const Shot *shot);

// The greatest height on the way, against gravity and from the origin. There must be gravity.
Surd shot_peak(Scratch *s, const Shot *shot);

// The forward run of a shot. Without gravity the path does not depend on the speed, so the ball is
// launched with the offset as its velocity. That is rational, and takes it to Q at t = 1.
typedef struct {
    Run run;
    Moment arrival;
    BallState state; // at the latest event
    bool has_arrived;
} Replay;

void replay_start(Scratch *s, Replay *replay, const Shot *shot);

// Moves to the next event, and returns false if there is none before the arrival. It frees the
// scratch that was taken since the start.
bool replay_next(Scratch *s, Replay *replay);

#endif
