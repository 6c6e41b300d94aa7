// What the three ways of running a ball share: its world, and its state at one moment.
#ifndef CAROM_CORE_SIMULATE_BALL_H
#define CAROM_CORE_SIMULATE_BALL_H

#include "base/error.h"
#include "core/collide/contact.h"

enum {
    MAX_STEPS_BETWEEN_ROWS = 1000000000,
    MAX_BOUNCES_BETWEEN_ROWS = 10000000, // of those that are worked out one by one
};

typedef enum { AXIS_X, AXIS_Y, AXIS_COUNT } Axis;

typedef enum { RUN_STEPPED, RUN_EXACT, RUN_ARENA } RunMode;

typedef struct {
    RunMode mode;
    bool has_box;
    Vec origin, size;
    const Wall *wall; // for RUN_ARENA; the box, if there is one, is its last part
    Vec gravity;
    Exact restitution;
    Surd dt;      // a fraction
    Surd horizon; // the last time that will be asked for, or zero if that is not known
} World;

// A set of these says what the ball has met.
typedef enum { HIT_X = 1 << AXIS_X, HIT_Y = 1 << AXIS_Y, HIT_WALL = 4, HIT_REST = 8 } Hit;

typedef struct {
    Surd time;    // a fraction
    int64_t step; // the same in steps of dt, which only a stepped run needs
} Moment;

typedef struct {
    Surd time;
    Surd position[AXIS_COUNT];
    Surd velocity[AXIS_COUNT];
    unsigned hits;     // since the state before
    unsigned hits_now; // at this very instant
    uint32_t edge;     // of the latest HIT_WALL
    bool counted;      // false once the ball has come to rest, after bounces beyond counting
    Exact bounces;
} BallState;

typedef enum { EVENT_FOUND, EVENT_NONE, EVENT_FAILED } EventStatus;

// The range that a ball's centre has along one axis of the box.
typedef struct {
    Exact low, high;
} Span;

static inline Exact vec_on(Vec v, Axis axis) {
    return axis == AXIS_X ? v.x : v.y;
}

static inline Span span_of(Scratch *s, const World *world, Exact radius, Axis axis) {
    const Exact origin = vec_on(world->origin, axis);
    return (Span){exact_add(s, origin, radius),
                  exact_sub(s, exact_add(s, origin, vec_on(world->size, axis)), radius)};
}

ALWAYS_INLINE Surd world_time_at(Scratch *s, const World *world, int64_t step) {
    return (Surd){.a = exact_mul(s, world->dt.a, exact_int(step)), .d = world->dt.d};
}

static inline bool too_many_bounces(Error *error) {
    return error_set(error, "more than 10 million bounces lie between two rows; ask for an earlier "
                            "time, or for rows in between with --dt and --until");
}

#endif
