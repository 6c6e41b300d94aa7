// A ball among any walls.
//
// Its state stays exact for as long as its digits stay few. When they must be rounded, the bounce
// is taken a hair early, at a point that is exactly on the path so far, and the new velocity is
// rounded away from the wall. So the path is unbroken, each piece of it has been swept exactly,
// and the ball cannot leave.
#ifndef CAROM_CORE_SIMULATE_ARENA_H
#define CAROM_CORE_SIMULATE_ARENA_H

#include "core/collide/junction.h"
#include "core/collide/time_of_impact.h"
#include "core/simulate/ball.h"

typedef struct {
    Surd time; // on the trajectory's clock
    SurdVec normal;
    uint32_t index;
    int walls;
} ArenaBounce;

typedef struct {
    const World *world;
    Shape shape;
    const Part *box; // or NULL
    int scene_order; // the power of ten of the scene's size

    Trajectory trajectory;
    Exact epoch; // the time at which the trajectory's clock reads zero
    SlidingSide side;
    bool berthed; // it has yet to leave the wall that it started on
    Berth berth;

    bool has_next;
    ArenaBounce next;
    int64_t bounces;
    bool resting;
} Arena;

bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error);
bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error);
EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error);
void arena_keep(Scratch *s, ScratchMark mark, Arena *arena);

#endif
