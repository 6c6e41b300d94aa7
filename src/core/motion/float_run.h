// A ball's run in doubles, as an event-driven simulation. Phases of smooth motion alternate with
// instants at which contacts are solved. There is no time step, so the course of a run does not
// depend on which times are asked for.
#ifndef CAROM_CORE_MOTION_FLOAT_RUN_H
#define CAROM_CORE_MOTION_FLOAT_RUN_H

#include "core/motion/event.h"
#include "core/motion/float_junction.h"
#include "core/motion/float_phase.h"

// The exact state from which a run in doubles takes over.
typedef struct {
    Surd time;
    SurdVec centre, velocity;
    SurdVec impulse; // the change of velocity in a bounce that it has just had, or zero
    Exact radius;
    ExactVec gravity;
    Surface surface;
    Perturbation perturbation; // says where a centre that is exactly on the wall belongs
    bool has_odometer;
} Launch;

// The time, by compensated summation, so that millions of phases add up without drift. Phases count
// time in units of 2^time_exponent.
typedef struct {
    int time_exponent;
    DoubleDouble epoch;
    bool has_deadline;
    DoubleDouble deadline;
    double elapsed[2], allowed[2]; // since the epoch, and from it to the deadline: high and low
} Clock;

// What a ball carries from one instant to the next, besides its body. Bounces are measured by their
// approach speeds.
typedef struct {
    bool is_supported;
    double hardest_bounce; // since its last rest, while another rest is to come; else 0
    double last_bounce;    // 0 once it has come to rest
    double settling_time;  // that its summed bounces still take
} BounceHistory;

// The state of Brent's cycle detection, which finds that a slide has come round again with no event
// on the way, as in a bowl. It starts as all zeros.
typedef struct {
    uint64_t checkpoints; // halts and joints, so far
    Obstacle obstacle;    // the saved one was on this, and was met going this way
    PhaseEnd end;
    bool is_leftward;
    double elapsed; // since the saved one
    double period;  // zero until it is found
    double length;  // travelled since the saved one, or in one period; only with an odometer
} Cycle;

enum { MAX_EVENTS_AT_ONCE = 3 }; // a bounce, a rest and a stop

// What happened at one instant.
typedef struct {
    Event list[MAX_EVENTS_AT_ONCE];
    size_t count;
    int work;                // the bounces that were worked out one by one
    bool has_changed_course; // by a bounce, listed or summed
    Vec2d arrival, normal;   // of a listed bounce
    uint32_t edge;           // that its first reflection was off
} Events;

// The guard, which checks that the closed parts around the ball never change.
typedef struct {
    bool has_enclosure;
    uint64_t enclosure; // as body_enclosure first gave it
    bool has_probe;
    Vec2d
        probe; // the latest point beside the path that is off the walls, for a ball that is on one
} Guard;

// The totals of a run up to the start of its phase, in the body's units.
typedef struct {
    bool is_on; // nothing else is kept unless it is
    DoubleDouble path;
    double peak; // the greatest height against gravity
} FloatOdometer;

// The first instant at which the ball did anything but fly on.
typedef struct {
    bool has_happened;
    DoubleDouble time;
    uint32_t edge; // that it bounced off, or NO_EDGE
} FirstContact;

typedef struct {
    Body body;   // at the start of the phase
    Clock clock; // likewise
    Sides sides; // likewise, for a point
    Phase phase;
    BounceHistory history;
    Guard guard;
    Cycle cycle;
    FloatOdometer odometer;
    FirstContact first_contact;
    int length_exponent; // the body's unit of length is 2 to this power
    double skipped_periods;
    Events events;   // of the latest instant
    size_t reported; // how many of those have been returned
    int64_t work;    // since the deadline was set: the phases, and the bounces of long instants
} FloatRun;

// Fails if the sizes do not fit doubles, or the ball is wedged from the start.
bool float_run_start(Scratch *s, FloatRun *run, const FloatWall *wall, const Launch *launch,
                     Error *error);

// Sets the time that is not to be passed, or none for NULL. The limit on work starts afresh.
void float_run_set_deadline(FloatRun *run, const DoubleDouble *deadline);

// Goes on to the next event, if one comes by the deadline.
EventStatus float_run_next(Scratch *s, FloatRun *run, Event *event, Error *error);

// The time of the latest instant.
DoubleDouble float_run_time(const FloatRun *run);

// Two times that are this near, in the body's units, cannot be told apart.
double float_run_time_tolerance(const FloatRun *run);

// Whether the latest instant cannot be told from the deadline.
bool float_run_is_at_deadline(const FloatRun *run);

// It assumes that no event is left before the deadline.
Body float_run_body_at_deadline(const FloatRun *run);

// The odometer at the latest instant, or with `is_at_deadline` as float_run_body_at_deadline would
// have it.
FloatOdometer float_run_odometer(const FloatRun *run, bool is_at_deadline);

// Fails if this body, which is the run's at some time of the present phase, has got through a wall.
bool float_run_check(const FloatRun *run, const Body *body, Error *error);

// For a picture: a later time up to which the path is nearly straight and its speed nearly even.
// `time` is within the present phase.
double float_run_next_sample(const FloatRun *run, double time);

#endif
