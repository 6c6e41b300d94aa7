// A run backwards: the launches that take a ball from P to Q. Under gravity they are the roots of a
// quadratic, and without it they aim at the mirror images of Q. Wherever there are walls, a launch
// counts only if the forward run confirms it.
#ifndef CAROM_CORE_AIM_AIM_H
#define CAROM_CORE_AIM_AIM_H

#include "core/aim/shot.h"

// Why there is no shot.
typedef enum {
    MISS_OUTSIDE_BOX, // the ball at Q would be
    MISS_OVERLAP,     // the ball at Q would overlap a wall
    MISS_SAME_POINT,  // Q is P
    MISS_TOO_SLOW,
    MISS_HEADING,
    MISS_BLOCKED,  // with no bounces
    MISS_NO_IMAGE, // no shot has that many bounces
} Miss;

// A solution of the equation under gravity.
typedef struct {
    Surd time2;
    bool is_blocked;
    uint32_t obstacle; // an edge, or NO_EDGE for the box
} Root;

// A shot without gravity, as it is stored.
typedef struct SCRATCH_ITEM {
    ExactVec offset; // from P to the image of Q
    Vec2d rounded;   // the same
    double time;
} ImageShot;

// All the shots of one request, soonest first. It lives in the scratch.
typedef struct {
    const AimRequest *request;
    ExactVec d; // Q - P
    size_t count;
    ImageShot *images; // without gravity
    Miss miss;         // if the count is 0
    Surd least_speed2; // for MISS_TOO_SLOW, and always under gravity

    // The working under gravity. Without gravity, roots[0] is the direct shot.
    Exact b, discriminant; // with a speed S, where b = S² + D · g
    Exact aside, across;   // with no speed: heading × D and heading × g
    Root roots[2];
    size_t root_count;
} Aim;

// Fails if the ball does not fit at P, or if the shots are too many to find.
bool aim_solve(Scratch *s, const AimRequest *request, Aim *aim, Error *error);

void aim_shot(Scratch *s, const Aim *aim, size_t index, Shot *shot);

// Looks briefly for a bank shot that would reach Q but for a wall, and returns whether it found
// one. The obstacle is as in a Root.
bool aim_find_obstacle(Scratch *s, const AimRequest *request, uint32_t *obstacle);

Surd shot_path(Scratch *s, const Shot *shot);

// The greatest height on the way, against gravity and from the origin. There must be gravity.
Surd shot_peak(Scratch *s, const Shot *shot);

#endif
