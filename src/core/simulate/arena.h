// A ball among any walls. It is a `billiard` for as long as that stays exact, and a `motion` in
// doubles from then on, or from the start if there is gravity.
#ifndef CAROM_CORE_SIMULATE_ARENA_H
#define CAROM_CORE_SIMULATE_ARENA_H

#include "core/motion/motion.h"
#include "core/simulate/ball.h"
#include "core/simulate/billiard.h"

typedef struct {
    const World *world;
    bool is_exact;
    Billiard billiard;
    bool owes_stop; // the billiard has come to a stand, and that is not yet told
    uint32_t last_edge;
    Motion motion;
    int64_t bounces; // or COUNTLESS
} Arena;

// Fails if the ball overlaps the wall. The others are as in run.h.
bool arena_start(Scratch *s, Arena *arena, const World *world, const Circle *ball, Error *error);
bool arena_to(Scratch *s, Arena *arena, Surd time, BallState *state, Error *error);
EventStatus arena_to_event(Scratch *s, Arena *arena, const Moment *until, BallState *state,
                           Error *error);
void arena_keep(Scratch *s, ScratchMark mark, Arena *arena);

// Whether the ball has been found to slide round for ever, and by when.
bool arena_has_lapped(Scratch *s, const Arena *arena, Surd *time);

// A later time up to which the path is all but straight, for a picture. The ball is at `time`.
double arena_next_sample(Scratch *s, const Arena *arena, double time);

#endif
