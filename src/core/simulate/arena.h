// A ball among any walls: a loop of time_of_impact, manifold and resolve. rounding.h says how its
// state is kept short, and the ball inside.
#ifndef CAROM_CORE_SIMULATE_ARENA_H
#define CAROM_CORE_SIMULATE_ARENA_H

#include "core/collide/time_of_impact.h"
#include "core/simulate/ball.h"

typedef struct {
    const World *world;
    Shape shape;
    int scene_order; // the power of ten of the scene's size

    Trajectory trajectory; // it starts at a fraction, as the ball overlaps nothing
    Exact epoch;           // the time at which the trajectory's clock reads zero
    bool is_blurred;       // its state has been rounded, so it can miss a corner by a hair
    bool has_next;
    Impact next;
    int64_t bounces; // or COUNTLESS
} Arena;

// Fails if the ball overlaps the wall. The others are as in run.h.
bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error);
bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error);
EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error);
void arena_keep(Scratch *s, ScratchMark mark, Arena *arena);

#endif
