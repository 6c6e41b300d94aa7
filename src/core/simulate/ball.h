// What the three ways of running a ball share: its world, and its state at one moment.
#ifndef CAROM_CORE_SIMULATE_BALL_H
#define CAROM_CORE_SIMULATE_BALL_H

#include "core/collide/contact.h"
#include "core/motion/event.h"
#include "core/motion/float_wall.h"
#include "core/number/elementary.h"

enum { MAX_STEPS_BETWEEN_ROWS = 1000000000 };

_Static_assert(HIT_X == 1 << AXIS_X && HIT_Y == 1 << AXIS_Y && HIT_Z == 1 << AXIS_Z,
               "an axis is the bit of its hit");

typedef enum {
    RUN_STEPPED, // in a box, in the steps of a game loop
    RUN_EXACT,   // in a box, on the true path
    RUN_ARENA,   // among any walls, or with friction
} RunMode;

// What a run keeps track of beyond the ball's state, as bits of a set.
typedef enum {
    MEASURE_HIT = 1 << 0,  // the velocity before a bounce, and where it was
    MEASURE_PEAK = 1 << 1, // only with gravity
    MEASURE_PATH = 1 << 2,
} Measure;

typedef struct {
    RunMode mode;
    bool has_box;
    ExactVec3 origin, size;
    const FloatWall *wall; // for RUN_ARENA; the box, if there is one, is its last part
    ExactVec3 gravity;
    Exact restitution;
    Exact friction;        // only in an arena
    Exact deceleration;    // along the path; not in a stepped run, nor with gravity or friction
    Surd dt;               // a fraction
    Surd horizon;          // the last time that will be asked for, or zero if that is not known
    unsigned measures;     // a set of Measure
    bool is_peak_optional; // one that would take long to find is left unknown, and is no error
    bool is_3d;            // never in an arena
} World;

typedef struct {
    Surd time;    // a fraction
    int64_t step; // the same in steps of dt, which only a stepped run needs
} Moment;

typedef struct {
    Surd time;
    Surd position[AXIS_COUNT]; // z is set only in a 3D world
    Surd velocity[AXIS_COUNT];
    unsigned hits;     // the set of Hit since the state before
    unsigned hits_now; // at this very instant
    uint32_t edge;     // in an arena: of the latest hit that is not on the box
    bool counted;      // false once the ball has come to rest, after infinitely many bounces
    Exact bounces;
} BallState;

// The range that a ball's centre has along one axis of the box.
typedef struct {
    Exact low, high;
} AxisRange;

static inline Exact exact_vec_component(ExactVec v, Axis axis) {
    return axis == AXIS_X ? v.x : v.y;
}

static inline AxisRange world_axis_range(Scratch *s, const World *world, Exact radius, Axis axis) {
    const Exact origin = world->origin.at[axis];
    return (AxisRange){exact_add(s, origin, radius),
                       exact_sub(s, exact_add(s, origin, world->size.at[axis]), radius)};
}

static inline Axis world_axis_count(const World *world) {
    return world->is_3d ? AXIS_COUNT : AXIS_COUNT_2D;
}

// A state's position or velocity as a vector, whose z is 0 in the plane.
static inline SurdVec3 world_vector(Scratch *s, const World *world, const Surd v[AXIS_COUNT]) {
    return (SurdVec3){surd_vec_from_xy(s, v[AXIS_X], v[AXIS_Y]),
                      world->is_3d ? v[AXIS_Z] : surd_of(exact_int(0))};
}

static inline Surd world_length(Scratch *s, const World *world, const Surd v[AXIS_COUNT]) {
    if (!world->is_3d) {
        return surd_hypot(s, v[AXIS_X], v[AXIS_Y]);
    }
    const SurdVec3 vector = surd_vec3_from(s, v);
    return surd_vec3_length(s, &vector);
}

static inline bool world_has_gravity(const World *world) {
    return !exact_vec3_is_zero(world->gravity);
}

static inline bool world_decelerates(const World *world) {
    return !exact_is_zero(world->deceleration);
}

static inline bool world_is_elastic(Scratch *s, const World *world) {
    return exact_equal(s, world->restitution, exact_int(1));
}

ALWAYS_INLINE Surd world_time_at(Scratch *s, const World *world, int64_t step) {
    return (Surd){.a = exact_mul(s, world->dt.a, exact_int(step)), .d = world->dt.d};
}

#endif
