// Speeds come from the conservation of energy, v² = u² + 2gh, so a squared speed needs no root. The
// speed itself is a rounded root, to enough digits that the error stays far below what is printed.
#include "core/simulate/box_run.h"

#include "core/number/elementary.h"
#include "core/number/round.h"

enum {
    BASE_DIGITS = 40,
    POWER_DIGITS = 19,    // lost in raising to a power that fits 63 bits
    ESTIMATE_DIGITS = 28, // kept from a DoubleDouble
    // A ball barely reaches the ceiling if its speed squared there is under 2^-GRAZE_BITS of 2gh.
    // Estimates would cancel there, so it is left to exact numbers.
    GRAZE_BITS = 20,
    // Hops that are slower than the first bounce by this power of ten are not listed as events.
    MIN_EVENT_SPEED_ORDER = -9,
    MANY_BOUNCES = 1000, // taken one by one, before faster ways are tried
};

static const double max_series_index = 4e18; // within an int64_t

// These list the numbers that change during a run, for EXACT_KEEP.
#define AXIS_PHASE_PARTS(p)                                                                        \
    &(p).time.a, &(p).time.d, &(p).height, &(p).velocity, &(p).speed2, &(p).bounces
#define AXIS_MOTION_PARTS(m)                                                                       \
    AXIS_PHASE_PARTS((m).now), AXIS_PHASE_PARTS((m).next), AXIS_PHASE_PARTS((m).series_start[0]),  \
        AXIS_PHASE_PARTS((m).series_start[1]), &(m).first_speed2, SURD_PARTS((m).interval),        \
        SURD_PARTS((m).rest_time)

// One bounce at a time

// What falling through this height adds to the speed squared.
static Exact speed2_gain(Scratch *s, const AxisMotion *motion, Exact height) {
    return exact_twice(s, exact_mul(s, motion->gravity, height));
}

// The speed squared at the ceiling. It is negative if the ball has too little energy to get there.
static Exact ceiling_speed2(Scratch *s, const AxisMotion *motion, const AxisPhase *phase) {
    const Exact climb = exact_sub(s, motion->ceiling, phase->height);
    return exact_sub(s, phase->speed2, speed2_gain(s, motion, climb));
}

static Exact floor_speed2(Scratch *s, const AxisMotion *motion, const AxisPhase *phase) {
    return exact_add(s, phase->speed2, speed2_gain(s, motion, phase->height));
}

static bool reaches_ceiling(Scratch *s, const AxisMotion *motion, const AxisPhase *phase) {
    return exact_sign(phase->velocity) > 0 && exact_sign(ceiling_speed2(s, motion, phase)) > 0;
}

static bool is_elastic(Scratch *s, const AxisMotion *motion) {
    return exact_equal(s, motion->restitution, exact_int(1));
}

// Finds the phase after this one, with its time counted from this one's start. Returns false if the
// ball is still, so that there is none.
static bool find_next_phase(Scratch *s, const AxisMotion *motion, const AxisPhase *phase,
                            AxisPhase *next) {
    const bool up = reaches_ceiling(s, motion, phase);
    const Exact speed2 = up ? ceiling_speed2(s, motion, phase) : floor_speed2(s, motion, phase);
    if (exact_is_zero(speed2)) {
        return false;
    }
    const Exact start_speed = exact_abs(phase->velocity);
    const Exact speed = exact_is_zero(motion->gravity)
                            ? start_speed
                            : surd_shorten(s, surd_root(speed2), motion->digits);
    const Exact speeds = exact_add(s, start_speed, speed);
    const Exact distance = up ? exact_sub(s, motion->ceiling, phase->height) : phase->height;
    const bool turns_in_air = !up && exact_sign(phase->velocity) > 0;
    const Exact rebound = exact_mul(s, speed, motion->restitution);
    *next = (AxisPhase){
        // With speeds u and v at the two ends, a phase that rises and falls takes (u + v) / g, and
        // any other takes its distance over its mean speed. Neither subtracts, so neither cancels.
        .time = turns_in_air ? surd_fraction(speeds, motion->gravity)
                             : surd_fraction(exact_twice(s, distance), speeds),
        .height = up ? motion->ceiling : exact_int(0),
        .velocity = up ? exact_negate(rebound) : rebound,
        .speed2 = exact_mul(s, speed2, exact_square(s, motion->restitution)),
        .bounces = exact_add(s, phase->bounces, exact_int(1)),
    };
    return true;
}

// Bounces in closed form

static Surd one_minus(Scratch *s, Surd x) {
    return surd_sub(s, surd_of(exact_int(1)), x);
}

// Takes E^n, and returns the ratio of an interval in a geometric series to the one n before it.
static Surd interval_ratio(const AxisMotion *motion, Exact decay) {
    return motion->series == SERIES_HOPPING ? surd_of(decay) : surd_fraction(exact_int(1), decay);
}

static Surd one_minus_ratio(Scratch *s, const AxisMotion *motion) {
    return one_minus(s, interval_ratio(motion, motion->restitution));
}

// The phase that begins n = `index` bounces after the first of the series. Its speed is E^n times
// the first's, and with a ratio r between intervals, it starts (1 - r^n) / (1 - r) first intervals
// later. Even and odd phases may start from opposite walls.
static AxisPhase series_phase(Scratch *s, const AxisMotion *motion, Exact index) {
    assert(motion->series != SERIES_NONE);
    const AxisPhase *first = &motion->series_start[0];
    const Exact pairs = surd_floor(s, surd_fraction(index, exact_int(2)));
    const bool is_odd = !exact_equal(s, exact_twice(s, pairs), index);
    AxisPhase phase = motion->series_start[is_odd];
    Surd intervals = surd_of(index);
    if (motion->series != SERIES_PERIODIC) {
        const Exact decay =
            exact_power(s, motion->restitution, exact_to_int64(s, index), motion->digits);
        const Exact speed = exact_mul(s, exact_abs(first->velocity), decay);
        intervals =
            surd_div(s, one_minus(s, interval_ratio(motion, decay)), one_minus_ratio(s, motion));
        phase.velocity = exact_sign(phase.velocity) < 0 ? exact_negate(speed) : speed;
        phase.speed2 = exact_mul(s, first->speed2, exact_square(s, decay));
    }
    phase.time = surd_add(s, first->time, surd_mul(s, motion->interval, intervals));
    phase.bounces = exact_add(s, first->bounces, index);
    return phase;
}

// The natural logarithm, accurate near 1 and beyond the range of a double.
static double logarithm(Scratch *s, Surd x) {
    const double excess = dd_to_double(surd_estimate(s, surd_sub_exact(s, x, exact_int(1))));
    const DoubleDouble value = surd_estimate(s, x);
    return fabs(excess) < 0.5 ? log1p(excess) : log(value.high) + value.exponent * log(2);
}

// Finds the last phase of the series that starts by this time. Returns false if its index is too
// large to count.
static bool series_index_at(Scratch *s, const AxisMotion *motion, Surd time, Exact *index) {
    const Surd intervals =
        surd_div(s, surd_sub(s, time, motion->series_start[0].time), motion->interval);
    if (motion->series == SERIES_PERIODIC) {
        *index = surd_floor(s, intervals);
        return true;
    }
    // Solve the geometric sum for r^n. Logarithms then bracket n, and a binary search settles it.
    const Surd power = one_minus(s, surd_mul(s, intervals, one_minus_ratio(s, motion)));
    const double guess =
        logarithm(s, power) / logarithm(s, interval_ratio(motion, motion->restitution));
    if (!(guess < max_series_index)) {
        return false;
    }
    int64_t low = (int64_t)(guess * (1 - 1e-12));
    int64_t high = (int64_t)(guess * (1 + 1e-12));
    const ScratchMark mark = scratch_mark(s);
    while (low < high) {
        const int64_t middle = high - (high - low) / 2;
        if (surd_compare(s, series_phase(s, motion, exact_int(middle)).time, time) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
        scratch_rewind(s, mark);
    }
    *index = exact_int(low);
    return true;
}

static BounceSeries series_from_now(Scratch *s, const AxisMotion *motion) {
    if (exact_is_zero(motion->now.bounces)) { // the first phase may start anywhere
        return SERIES_NONE;
    }
    if (is_elastic(s, motion)) {
        return SERIES_PERIODIC;
    }
    if (exact_is_zero(motion->gravity)) {
        return exact_is_zero(motion->restitution) ? SERIES_NONE : SERIES_SLOWING;
    }
    const bool hops =
        exact_is_zero(motion->now.height) && !reaches_ceiling(s, motion, &motion->now);
    return hops ? SERIES_HOPPING : SERIES_NONE;
}

// The motion along one axis

// Outside a series each phase builds on the last, so its digits would grow without bound.
static void shorten_phase(Scratch *s, const AxisMotion *motion, AxisPhase *phase) {
    phase->speed2 = surd_shorten(s, surd_of(phase->speed2), motion->digits);
    if (!exact_is_inline(phase->time.d)) {
        phase->time = surd_of(surd_shorten(s, phase->time, motion->digits));
    }
}

// Sets the next phase from the current one, and notices when a series begins.
static void plan_next(Scratch *s, AxisMotion *motion) {
    const AxisPhase *now = &motion->now;
    if (motion->series != SERIES_NONE) {
        const Exact index = exact_sub(s, now->bounces, motion->series_start[0].bounces);
        motion->next = series_phase(s, motion, exact_add(s, index, exact_int(1)));
        return;
    }
    motion->has_next = find_next_phase(s, motion, now, &motion->next);
    motion->interval = motion->has_next ? motion->next.time : surd_of(exact_int(0));
    motion->next.time = surd_add(s, now->time, motion->interval);
    motion->series = series_from_now(s, motion);
    if (motion->series == SERIES_NONE && !exact_is_zero(now->bounces)) {
        shorten_phase(s, motion, &motion->next);
    }
    motion->series_start[0] = *now;
    motion->series_start[1] = motion->next;
    if (motion->series == SERIES_HOPPING) {
        const Surd hops = surd_div(s, motion->interval, one_minus_ratio(s, motion));
        motion->rest_time = surd_add(s, now->time, hops);
    }
}

// The digits to keep in roots and powers. With E < 1, an error in a power of E is multiplied by
// 1 / (1 - E) twice over. With E = 1, an error in the interval is multiplied by the number of
// bounces, whose power of ten is estimated from the rates of crossing and of hopping.
static int digits_needed(Scratch *s, const AxisMotion *motion, Surd horizon) {
    if (!is_elastic(s, motion)) {
        const Surd loss = surd_of(exact_sub(s, exact_int(1), motion->restitution));
        return BASE_DIGITS + POWER_DIGITS - 2 * surd_order(s, loss);
    }
    const Surd speed = surd_root(floor_speed2(s, motion, &motion->now));
    if (exact_is_zero(motion->gravity) || exact_is_zero(speed.c) || exact_is_zero(horizon.a)) {
        return BASE_DIGITS;
    }
    const int crossings = surd_order(s, speed) - surd_order(s, surd_of(motion->ceiling));
    const int hops = surd_order(s, surd_of(motion->gravity)) - surd_order(s, speed);
    const int bounces = surd_order(s, horizon) + (crossings > hops ? crossings : hops);
    return BASE_DIGITS + (bounces > 0 ? bounces : 0);
}

static AxisPhase first_phase(Scratch *s, const AxisMotion *motion, const Ball *ball, Axis axis) {
    const Exact position = ball->centre.at[axis];
    const Exact velocity = exact_times_sign(ball->velocity.at[axis], motion->upward);
    return (AxisPhase){.time = surd_of(exact_int(0)),
                       .height = exact_abs(exact_sub(s, position, motion->floor)),
                       .velocity = velocity,
                       .speed2 = exact_square(s, velocity)};
}

static void axis_motion_start(Scratch *s, AxisMotion *motion, const World *world, const Ball *ball,
                              Axis axis) {
    const AxisRange range = world_axis_range(s, world, ball->radius, axis);
    assert(exact_compare(s, range.low, range.high) < 0 || s->exhausted);
    const Exact gravity = world->gravity.at[axis];
    const int upward = exact_sign(gravity) > 0 ? -1 : 1;
    *motion = (AxisMotion){
        .floor = upward > 0 ? range.low : range.high,
        .upward = upward,
        .ceiling = exact_sub(s, range.high, range.low),
        .gravity = exact_abs(gravity),
        .restitution = world->restitution,
    };
    motion->now = first_phase(s, motion, ball, axis);
    motion->digits = digits_needed(s, motion, world->horizon);
    plan_next(s, motion);
    motion->first_speed2 = motion->next.speed2;
}

static bool hops_end_by(Scratch *s, const AxisMotion *motion, Surd time) {
    return motion->series == SERIES_HOPPING && surd_compare(s, motion->rest_time, time) <= 0;
}

// Whether more than the N bounces allowed are sure to come before this time, so that the run can be
// refused at once. A bounce multiplies the speed squared at the ceiling by E², and one off the
// floor also takes (1 - E²) 2gh from it. That bounds the speed from below over N bounces, and so
// bounds the time of N crossings from above.
static bool must_exceed_bounce_limit(Scratch *s, const AxisMotion *motion, Surd time) {
    const Exact max_bounces = exact_int(MAX_BOUNCES_BETWEEN_ROWS);
    const Exact lost = exact_sub(s, exact_int(1), exact_square(s, motion->restitution));
    const Exact kept =
        exact_power(s, motion->restitution, (int64_t)2 * MAX_BOUNCES_BETWEEN_ROWS, BASE_DIGITS);
    if (exact_is_zero(kept) || surd_order(s, surd_of(kept)) < -BASE_DIGITS) {
        return false;
    }
    const Exact slowest2 = exact_sub(
        s, exact_mul(s, ceiling_speed2(s, motion, &motion->now), kept),
        exact_mul(s, exact_mul(s, max_bounces, lost), speed2_gain(s, motion, motion->ceiling)));
    return exact_sign(slowest2) > 0 &&
           surd_compare(s, surd_over_root(exact_mul(s, max_bounces, motion->ceiling), slowest2),
                        surd_sub(s, time, motion->next.time)) < 0;
}

// A ball that loses speed between floor and ceiling, under gravity, has no closed form. So a long
// run of round trips is taken in double-double arithmetic. Starts and ends on the floor, stops
// short of `time`, and returns the number of bounces taken.
static int estimate_round_trips(Scratch *s, AxisMotion *motion, Surd time, int max_bounces) {
    AxisPhase *now = &motion->now;
    assert(exact_is_zero(now->height) && motion->series == SERIES_NONE);
    const DoubleDouble restitution = dd_from_exact(motion->restitution);
    const DoubleDouble gain = dd_from_exact(speed2_gain(s, motion, motion->ceiling));
    const DoubleDouble twice_ceiling = dd_from_exact(exact_twice(s, motion->ceiling));
    const DoubleDouble allowed =
        dd_mul(surd_estimate(s, surd_sub(s, time, now->time)), (DoubleDouble){1 - 0x1p-50});
    DoubleDouble speed = dd_from_exact(now->velocity);
    DoubleDouble elapsed = {0};
    int count = 0;
    for (; count + 2 <= max_bounces; count += 2) {
        const DoubleDouble at_top2 = dd_add(dd_mul(speed, speed), dd_negate(gain));
        if (at_top2.high <= 0 || dd_log2(at_top2) < dd_log2(gain) - GRAZE_BITS) {
            break;
        }
        const DoubleDouble at_top = dd_sqrt(at_top2);
        const DoubleDouble down = dd_mul(at_top, restitution);
        const DoubleDouble at_floor = dd_sqrt(dd_add(dd_mul(down, down), gain));
        const DoubleDouble trip = dd_add(dd_div(twice_ceiling, dd_add(speed, at_top)),
                                         dd_div(twice_ceiling, dd_add(down, at_floor)));
        const DoubleDouble later = dd_add(elapsed, trip);
        if (dd_add(allowed, dd_negate(later)).high <= 0) {
            break;
        }
        elapsed = later;
        speed = dd_mul(at_floor, restitution);
    }
    if (count > 0) {
        now->time = surd_add_exact(s, now->time, exact_from_dd(s, elapsed, ESTIMATE_DIGITS));
        now->velocity = exact_from_dd(s, speed, ESTIMATE_DIGITS);
        now->speed2 = exact_square(s, now->velocity);
        now->bounces = exact_add(s, now->bounces, exact_int(count));
    }
    return count;
}

// Takes every bounce up to and at this time. Returns false if too many would have to be worked out.
static bool axis_motion_advance(Scratch *s, AxisMotion *motion, Surd time) {
    const ScratchMark mark = scratch_mark(s);
    for (int taken = 0; motion->has_next && surd_compare(s, motion->next.time, time) <= 0;
         taken++) {
        if (hops_end_by(s, motion, time)) {
            motion->hops_ended = true;
            motion->has_next = false;
            break;
        }
        if (taken == MAX_BOUNCES_BETWEEN_ROWS || s->exhausted ||
            (taken == MANY_BOUNCES && must_exceed_bounce_limit(s, motion, time))) {
            return false;
        }
        motion->now = motion->next;
        if (motion->series != SERIES_NONE && taken > 0) { // several are due: jump to the last
            Exact index;
            if (!series_index_at(s, motion, time, &index)) {
                return false;
            }
            motion->now = series_phase(s, motion, index);
        } else if (taken > MANY_BOUNCES && exact_is_zero(motion->now.height)) {
            taken += estimate_round_trips(s, motion, time, MAX_BOUNCES_BETWEEN_ROWS - 1 - taken);
        }
        plan_next(s, motion);
        EXACT_KEEP(s, mark, AXIS_MOTION_PARTS(*motion));
    }
    return true;
}

// Finds the time of the next bounce that is worth listing, or else of coming to rest. Returns false
// if neither will happen.
static bool axis_motion_next_event(Scratch *s, const AxisMotion *motion, Surd *time,
                                   bool *is_rest) {
    const Exact slowest2 = exact_shift(motion->first_speed2, 2 * MIN_EVENT_SPEED_ORDER);
    *is_rest = motion->series == SERIES_HOPPING &&
               (!motion->has_next || exact_compare(s, motion->next.speed2, slowest2) < 0);
    *time = *is_rest ? motion->rest_time : motion->next.time;
    return *is_rest ? !motion->rest_reported : motion->has_next;
}

// Sets the coordinate and the velocity along the axis, at a time within the current phase.
static void axis_motion_state(Scratch *s, const AxisMotion *motion, Surd time, Surd *position,
                              Surd *velocity) {
    const AxisPhase *now = &motion->now;
    Surd height = surd_of(motion->hops_ended ? exact_int(0) : now->height);
    Surd climb = surd_of(exact_int(0));
    if (motion->has_next) {
        // After a time t, the velocity is u - gt, and the height is h - (gt/2 - u)t.
        const Surd elapsed = surd_sub(s, time, now->time);
        const Surd slowing = surd_scale(s, elapsed, motion->gravity);
        const Surd mean_descent =
            surd_sub_exact(s, surd_scale(s, slowing, exact_decimal(5, -1)), now->velocity);
        climb = surd_negate(surd_sub_exact(s, slowing, now->velocity));
        height = surd_negate(surd_sub_exact(s, surd_mul(s, mean_descent, elapsed), now->height));
    }
    // A rounded root could otherwise leave the ball a hair outside.
    if (surd_sign(s, height) < 0) {
        height = surd_of(exact_int(0));
    } else if (surd_compare_exact(s, height, motion->ceiling) > 0) {
        height = surd_of(motion->ceiling);
    }
    const Exact upward = exact_int(motion->upward);
    *position = surd_add_exact(s, surd_scale(s, height, upward), motion->floor);
    *velocity = surd_scale(s, climb, upward);
}

// The velocity just before the bounce that began the current phase, as the root of its square. With
// E = 0 that square is lost, but then the bounce is either the first or a fall from the ceiling.
static Surd axis_motion_arrival(Scratch *s, const AxisMotion *motion, const Ball *ball, Axis axis) {
    const AxisPhase *now = &motion->now;
    Surd speed = surd_root(speed2_gain(s, motion, motion->ceiling));
    if (!exact_is_zero(motion->restitution)) {
        speed = exact_is_zero(motion->gravity) ? surd_of(exact_abs(now->velocity))
                                               : surd_root(now->speed2);
        speed = surd_div(s, speed, surd_of(motion->restitution));
    } else if (exact_equal(s, now->bounces, exact_int(1))) {
        const AxisPhase start = first_phase(s, motion, ball, axis);
        speed = surd_root(exact_is_zero(now->height) ? floor_speed2(s, motion, &start)
                                                     : ceiling_speed2(s, motion, &start));
    }
    return surd_scale(s, speed,
                      exact_int(exact_is_zero(now->height) ? -motion->upward : motion->upward));
}

// All the axes together

void box_run_start(Scratch *s, BoxRun *box, const World *world, const Ball *ball) {
    assert(world->has_box && exact_sign(world->restitution) >= 0);
    box->axis_count = world_axis_count(world);
    for (Axis axis = AXIS_X; axis < box->axis_count; axis++) {
        axis_motion_start(s, &box->axes[axis], world, ball, axis);
    }
    box->time = surd_of(exact_int(0));
}

static void record_hit(BallState *state, unsigned hit, bool is_now) {
    state->hits |= hit;
    state->hits_now |= is_now ? hit : 0;
}

// With `may_rest` false, coming to rest is not reported yet, but left for an event of its own.
static bool move_to(Scratch *s, BoxRun *box, Surd time, bool may_rest, BallState *state,
                    Error *error) {
    *state = (BallState){.time = time, .counted = true};
    box->time = time;
    for (Axis axis = AXIS_X; axis < box->axis_count; axis++) {
        AxisMotion *motion = &box->axes[axis];
        const Exact before = motion->now.bounces;
        if (!axis_motion_advance(s, motion, time)) {
            return refuse_too_many_bounces(error);
        }
        if (!exact_equal(s, motion->now.bounces, before)) {
            record_hit(state, 1U << axis, surd_compare(s, motion->now.time, time) == 0);
        }
        if (may_rest && !motion->rest_reported && hops_end_by(s, motion, time)) {
            motion->rest_reported = true;
            record_hit(state, HIT_REST, surd_compare(s, motion->rest_time, time) == 0);
        }
        axis_motion_state(s, motion, time, &state->position[axis], &state->velocity[axis]);
        state->counted &= !motion->hops_ended && !motion->rest_reported;
        state->bounces = exact_add(s, state->bounces, motion->now.bounces);
    }
    return true;
}

bool box_run_to(Scratch *s, BoxRun *box, Surd time, BallState *state, Error *error) {
    return move_to(s, box, time, true, state, error);
}

EventStatus box_run_to_event(Scratch *s, BoxRun *box, const Moment *until, BallState *state,
                             Error *error) {
    bool found = false;
    bool is_rest = false;
    Surd first = {0};
    for (Axis axis = AXIS_X; axis < box->axis_count; axis++) {
        Surd time;
        bool rests = false;
        if (axis_motion_next_event(s, &box->axes[axis], &time, &rests)) {
            // At one instant, a bounce is listed before a rest.
            const int order = found ? surd_compare(s, time, first) : -1;
            if (order < 0 || (order == 0 && !rests)) {
                first = time;
                is_rest = rests;
            }
            found = true;
        }
    }
    if (!found || (until != NULL && surd_compare(s, first, until->time) > 0)) {
        return EVENT_NONE;
    }
    return move_to(s, box, first, is_rest, state, error) ? EVENT_FOUND : EVENT_FAILED;
}

ExactVec3 box_run_state(Scratch *s, const BoxRun *box, BallState *state) {
    ExactVec3 acceleration = {0};
    state->time = box->time;
    for (Axis axis = AXIS_X; axis < box->axis_count; axis++) {
        const AxisMotion *motion = &box->axes[axis];
        axis_motion_state(s, motion, box->time, &state->position[axis], &state->velocity[axis]);
        acceleration.at[axis] =
            motion->has_next ? exact_times_sign(motion->gravity, -motion->upward) : exact_int(0);
    }
    return acceleration;
}

void box_run_arrival(Scratch *s, const BoxRun *box, const Ball *ball, unsigned hits,
                     Surd velocity[AXIS_COUNT]) {
    Surd *root = NULL; // a vector holds only one, which is the last
    for (Axis axis = AXIS_X; axis < box->axis_count; axis++) {
        const AxisMotion *motion = &box->axes[axis];
        if ((hits & 1U << axis) != 0) {
            velocity[axis] = axis_motion_arrival(s, motion, ball, axis);
        } else if (exact_is_zero(motion->gravity)) { // it does not depend on a rounded time
            velocity[axis] = surd_of(motion->now.velocity);
        }
        if (!surd_is_fraction(velocity[axis])) {
            if (root != NULL) {
                *root = surd_of(surd_to_rational(s, *root, BASE_DIGITS));
            }
            root = &velocity[axis];
        }
    }
}

// Each bounce off the floor leaves the ball no more energy than it had. So it is highest at the
// start, or in its first climb, which is in the first phase or the second.
Surd box_run_peak(Scratch *s, const BoxRun *box, const Ball *ball, const BallState *state,
                  Axis axis) {
    const AxisMotion *motion = &box->axes[axis];
    assert(!exact_is_zero(motion->gravity));
    const Exact upward = exact_int(motion->upward);
    const AxisPhase start = first_phase(s, motion, ball, axis);
    const bool bounces_first = exact_sign(start.velocity) <= 0;
    const int progress = exact_compare(s, motion->now.bounces, exact_int(bounces_first));
    Surd height = surd_scale(s, surd_sub_exact(s, state->position[axis], motion->floor), upward);
    if (progress > 0 || motion->hops_ended ||
        (progress == 0 && surd_sign(s, state->velocity[axis]) != motion->upward)) {
        const Exact kept = bounces_first ? exact_square(s, motion->restitution) : exact_int(1);
        const Exact speed2 = exact_mul(s, kept, floor_speed2(s, motion, &start));
        height = surd_min(s, surd_fraction(speed2, exact_twice(s, motion->gravity)),
                          surd_of(motion->ceiling));
    }
    if (surd_compare_exact(s, height, start.height) <= 0) {
        height = surd_of(start.height);
    }
    return surd_add_exact(s, height, exact_mul(s, motion->floor, upward));
}

void box_run_keep(Scratch *s, ScratchMark mark, BoxRun *box, Exact *also) {
    AxisMotion *axes = box->axes;
    assert(surd_is_fraction(box->time));
    if (box->axis_count == AXIS_COUNT_2D) {
        EXACT_KEEP(s, mark, AXIS_MOTION_PARTS(axes[AXIS_X]), AXIS_MOTION_PARTS(axes[AXIS_Y]),
                   &box->time.a, &box->time.d, also);
    } else {
        EXACT_KEEP(s, mark, AXIS_MOTION_PARTS(axes[AXIS_X]), AXIS_MOTION_PARTS(axes[AXIS_Y]),
                   AXIS_MOTION_PARTS(axes[AXIS_Z]), &box->time.a, &box->time.d, also);
    }
}
