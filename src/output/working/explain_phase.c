// The working of the phases of a run. A phase is a stretch under one law of motion: a flight, a
// slide, or standing still.
//
// The equations are set up afresh from the start of each phase, in the time since then, which is
// called τ unless that start is 0. If they do not lead to the end that the run found, a remark
// says so in their place.
#include "output/working/explain.h"

typedef struct {
    Exact time;
    ExactVec3 position, velocity;
} MotionState;

// The line or circle that the ball's centre is on while the ball touches a face or a vertex.
typedef struct {
    int convexity;  // 0 for a line, 1 for the outside of a circle, and -1 for its inside
    ExactVec point; // on a flat wall, or at the centre of a round one
    Exact distance; // of the ball's centre from that wall, or from that centre
    SurdVec normal; // of a line: of length 1, toward the ball
} OffsetCurve;

typedef enum { END_NEVER, END_AT_TIME, END_AT_BOUNCE, END_AT_CHANGE } EndKind;

typedef struct {
    const World *world;
    Exact radius;
    MotionState start, end; // at a bounce, the end has the velocity before it
    ContactMode mode;
    bool has_support;
    OffsetCurve support;
    EndKind end_kind;
    OffsetCurve struck; // only for END_AT_BOUNCE
    int struck_z; // 1 or -1 if the ball strikes the box's low or high z side instead, or else 0
    bool rests[AXIS_COUNT]; // the axes on which a side of a 3D box bears the ball
    Surd *end_time; // if not NULL, it gets the time of the end when the equations give that exactly
} RunPhase;

// Polynomials in the time

enum { MAX_DEGREE = 4 };

typedef struct {
    Exact terms[MAX_DEGREE + 1]; // the constant first
    int degree;
} TimePolynomial;

static const char *clock_name(const RunPhase *phase) {
    return exact_is_zero(phase->start.time) ? "t" : "τ";
}

static Exact duration_of(Scratch *s, const RunPhase *phase) {
    return exact_sub(s, phase->end.time, phase->start.time);
}

static double size_of(Scratch *s, ExactVec v) {
    return fmax(fabs(exact_to_double(s, v.x)), fabs(exact_to_double(s, v.y)));
}

// Returns start + rate t + acceleration t² / 2.
static TimePolynomial accelerated(Scratch *s, Exact start, Exact rate, Exact acceleration) {
    const Exact half = exact_mul(s, acceleration, exact_decimal(5, -1));
    return (TimePolynomial){{start, rate, half}, exact_is_zero(half) ? 1 : 2};
}

// A law of motion is written from its constant up, and an equation from its highest power down.
static NumberText format_polynomial(Working *w, const RunPhase *phase, const TimePolynomial *p,
                                    bool is_descending) {
    static const char *const powers[2][MAX_DEGREE + 1] = {{"", "τ", "τ²", "τ³", "τ⁴"},
                                                          {"", "t", "t²", "t³", "t⁴"}};
    Exact factors[MAX_DEGREE + 1];
    const char *symbols[MAX_DEGREE + 1];
    for (int i = 0; i <= p->degree; i++) {
        const int power = is_descending ? p->degree - i : i;
        factors[i] = p->terms[power];
        symbols[i] = powers[exact_is_zero(phase->start.time)][power];
    }
    return working_format_sum(w, factors, symbols, p->degree + 1);
}

#define LAW(w, phase, p) (format_polynomial(w, phase, p, false).string)
#define RATE(w, phase, start, rate) LAW(w, phase, (&(TimePolynomial){{start, rate}, 1}))

// Whether the polynomial has this value at the end of the phase, to the digits that are shown.
static bool holds_at_end(Scratch *s, const RunPhase *phase, const TimePolynomial *p, Exact value) {
    const double time = exact_to_double(s, duration_of(s, phase));
    double sum = 0;
    double magnitude = 0;
    for (int i = p->degree; i >= 0; i--) {
        sum = sum * time + exact_to_double(s, p->terms[i]);
        magnitude = magnitude * time + fabs(exact_to_double(s, p->terms[i]));
    }
    return phase->end_kind == END_NEVER ||
           fabs(sum - exact_to_double(s, value)) <= 1e-7 * magnitude;
}

// A run in doubles is good to about 13 digits. This takes a rounded number for zero if it is
// smaller than that beside `size`, which is the size of the numbers that it came from.
static Exact without_noise(Working *w, Surd number, double size) {
    const bool is_noise =
        surd_is_rounded(number) && fabs(surd_to_double(w->s, number)) < 1e-13 * fabs(size);
    return is_noise ? exact_int(0) : working_rational(w, number);
}

// Returns the duration that the equations give, and notes the end that follows from it.
static Surd solved(Working *w, const RunPhase *phase, Surd duration) {
    const Surd end = surd_add_exact(w->s, duration, phase->start.time);
    if (phase->end_time != NULL && surd_is_rounded(*phase->end_time) && !surd_is_rounded(end)) {
        *phase->end_time = end;
    }
    return duration;
}

// Solves a t² + b t + c = 0, where a is positive and c is not zero, for the root nearer to `time`.
static void explain_quadratic(Working *w, const RunPhase *phase, const Exact terms[3], Exact time) {
    const char *t = clock_name(phase);
    Scratch *s = w->s;
    const Exact a = terms[2];
    const Exact minus_b = exact_negate(terms[1]);
    const Exact twice_a = exact_twice(s, a);
    const Exact discriminant =
        exact_sub(s, exact_square(s, minus_b), exact_twice(s, exact_mul(s, twice_a, terms[0])));
    if (exact_sign(discriminant) < 0) { // the run rounded a near miss to a graze
        working_step(w, "grazing contact", t, "%s", EXACT_RESULT(w, time));
        return;
    }
    const int sign = exact_compare(s, exact_mul(s, twice_a, time), minus_b) < 0 ? -1 : 1;
    const Surd root = solved(w, phase, (Surd){minus_b, exact_int(sign), discriminant, twice_a});
    const Surd other = {minus_b, exact_int(-sign), discriminant, twice_a};
    if (exact_is_zero(minus_b)) {
        working_step(w, "", t, "√(%s / %s) = %s", EXACT_FACTOR(w, exact_negate(terms[0])),
                     EXACT_FACTOR(w, a), RESULT(w, root));
        return;
    }
    working_step(w, "quadratic formula", t, "(%s %s √(%s² - 4 × %s × %s)) / (2 × %s) = %s",
                 EXACT_TERM(w, minus_b), sign < 0 ? "-" : "+", EXACT_FACTOR(w, terms[1]),
                 EXACT_FACTOR(w, a), EXACT_FACTOR(w, terms[0]), EXACT_FACTOR(w, a),
                 RESULT(w, root));
    if (!exact_is_zero(discriminant)) {
        working_remark(w, "", "the other root, %s, is %s", TERM(w, other),
                       exact_sign(terms[0]) < 0 || exact_sign(minus_b) < 0
                           ? "before the start"
                           : "not the first contact");
    }
}

// Solves p = 0 for the end of the phase. Returns false if that is not one of its roots.
static bool explain_root(Working *w, const RunPhase *phase, TimePolynomial p) {
    const char *t = clock_name(phase);
    const Exact time = duration_of(w->s, phase);
    const int sign = exact_sign(p.terms[p.degree]);
    if (sign == 0 || !holds_at_end(w->s, phase, &p, exact_int(0))) {
        return false;
    }
    for (int i = 0; i <= p.degree; i++) {
        p.terms[i] = exact_times_sign(p.terms[i], sign);
    }
    working_remark(w, "that is", "%s = 0", format_polynomial(w, phase, &p, true).string);
    while (p.degree > 1 && exact_is_zero(p.terms[0])) {
        memmove(p.terms, p.terms + 1, (size_t)p.degree-- * sizeof p.terms[0]);
        working_remark(w, "after the start", "%s = 0, dividing by %s",
                       format_polynomial(w, phase, &p, true).string, t);
    }
    if (p.degree > 2) {
        working_step(w, "solved numerically", t, "%s", EXACT_RESULT(w, time));
    } else if (p.degree == 2) {
        explain_quadratic(w, phase, p.terms, time);
    } else {
        working_step(
            w, "", t, "%s / %s = %s", EXACT_FACTOR(w, exact_negate(p.terms[0])),
            EXACT_FACTOR(w, p.terms[1]),
            RESULT(w, solved(w, phase, surd_fraction(exact_negate(p.terms[0]), p.terms[1]))));
    }
    return true;
}

// Flights. The next two functions show the condition for a hit, and return it as a polynomial that
// is zero then.

// The line is y = m x + k, or x = k if it is vertical.
static TimePolynomial explain_flat_wall(Working *w, const RunPhase *phase,
                                        const TimePolynomial path[AXIS_COUNT]) {
    Scratch *s = w->s;
    const OffsetCurve *wall = &phase->struck;
    const Surd normal[] = {surd_vec_x(&wall->normal), surd_vec_y(&wall->normal)};
    const Axis axis = surd_sign(s, normal[AXIS_Y]) == 0 ? AXIS_X : AXIS_Y;
    const Exact m =
        axis == AXIS_X
            ? exact_int(0)
            : working_rational(w, surd_negate(surd_div(s, normal[AXIS_X], normal[AXIS_Y])));
    const Exact k =
        exact_sub(s, exact_vec_component(wall->point, axis), exact_mul(s, m, wall->point.x));
    const double size = (size_of(s, wall->point) + size_of(s, phase->start.position.xy)) *
                        (1 + fabs(exact_to_double(s, m)));
    const bool is_offset = !exact_is_zero(wall->distance);
    const Surd offset = surd_div(s, surd_of(wall->distance), normal[axis]);
    const Exact line[] = {m, without_noise(w, surd_add_exact(s, offset, k), size)};
    working_remark(w, "it hits when", "%s = %s%s%s", axis == AXIS_X ? "x" : "y",
                   working_format_sum(w, line, (const char *const[]){"x", ""}, 2).string,
                   is_offset ? ", where its distance from the wall is " : "",
                   is_offset ? EXACT_TERM(w, wall->distance) : "");
    Exact terms[3];
    for (int i = 0; i <= 2; i++) {
        const Exact rise = exact_mul(s, m, path[AXIS_X].terms[i]);
        terms[i] = without_noise(w, surd_of(exact_sub(s, path[axis].terms[i], rise)),
                                 exact_to_double(s, rise));
    }
    return accelerated(s, without_noise(w, surd_of(exact_sub(s, terms[0], line[1])), size),
                       terms[1], exact_twice(s, terms[2]));
}

// |P - C|² - D² is a quartic under gravity, and otherwise a quadratic.
static TimePolynomial explain_round_wall(Working *w, const RunPhase *phase,
                                         const TimePolynomial path[AXIS_COUNT]) {
    Scratch *s = w->s;
    const OffsetCurve *wall = &phase->struck;
    TimePolynomial offset[] = {path[AXIS_X], path[AXIS_Y]};
    TimePolynomial p = {{exact_negate(exact_square(s, wall->distance))},
                        world_has_gravity(phase->world) ? MAX_DEGREE : 2};
    for (Axis axis = AXIS_X; axis < AXIS_COUNT_2D; axis++) {
        Exact *terms = offset[axis].terms;
        terms[0] = exact_sub(s, terms[0], exact_vec_component(wall->point, axis));
        for (int i = 0; i <= 2; i++) {
            for (int j = 0; j <= 2; j++) {
                p.terms[i + j] = exact_add(s, p.terms[i + j], exact_mul(s, terms[i], terms[j]));
            }
        }
    }
    const Exact radius = exact_times_sign(phase->radius, wall->convexity);
    const Exact radii[] = {exact_sub(s, wall->distance, radius), radius};
    working_remark(w, "it hits when", "its centre is %s from %s",
                   working_format_sum(w, radii, (const char *const[]){"", ""}, 2).string,
                   TERM_VECTOR(w, wall->point));
    working_remark(w, "", "(%s)² + (%s)² = %s²", LAW(w, phase, &offset[AXIS_X]),
                   LAW(w, phase, &offset[AXIS_Y]), EXACT_FACTOR(w, wall->distance));
    const double distance = exact_to_double(s, wall->distance);
    p.terms[0] =
        without_noise(w, surd_of(p.terms[0]), (size_of(s, wall->point) + distance) * distance);
    return p;
}

static TimePolynomial explain_z_side(Working *w, const RunPhase *phase, TimePolynomial z) {
    const AxisRange range = world_axis_range(w->s, phase->world, phase->radius, AXIS_Z);
    const Exact side = phase->struck_z > 0 ? range.low : range.high;
    working_remark(w, "it hits when", "z = %s", EXACT_TERM(w, side));
    z.terms[0] = exact_sub(w->s, z.terms[0], side);
    return z;
}

// Shows the top of the parabola, if the flight gets there. Heights are against gravity.
static void explain_apex(Working *w, const RunPhase *phase, ExactVec3 gravity) {
    Scratch *s = w->s;
    const Exact g2 = exact_vec3_dot(s, gravity, gravity);
    const Exact rate = exact_negate(exact_vec3_dot(s, phase->start.velocity, gravity));
    if (exact_sign(rate) <= 0 ||
        (phase->end_kind != END_NEVER &&
         exact_compare(s, rate, exact_mul(s, g2, duration_of(s, phase))) > 0)) {
        return;
    }
    const Surd g = surd_root(g2);
    const Surd u = surd_over_root(rate, g2);
    const Surd start =
        surd_over_root(exact_negate(exact_vec3_dot(s, phase->start.position, gravity)), g2);
    const Surd rise = surd_div(s, surd_mul(s, u, u), surd_scale(s, g, exact_int(2)));
    working_step(w, "upward speed", "u", "%s", RESULT(w, u));
    working_step(w, "highest at", clock_name(phase), "u / |g| = %s / %s = %s", FACTOR(w, u),
                 FACTOR(w, g), RESULT(w, surd_fraction(rate, g2)));
    working_step(w, "greatest height", "H", "H0 + u² / (2 |g|) = %s + %s² / (2 × %s) = %s",
                 TERM(w, start), FACTOR(w, u), FACTOR(w, g), RESULT(w, surd_add(s, start, rise)));
}

static bool explain_flight(Working *w, const RunPhase *phase) {
    static const char *const names[AXIS_COUNT] = {"x", "y", "z"};
    const char *t = clock_name(phase);
    const Exact *v = phase->start.velocity.at;
    ExactVec3 g = phase->world->gravity;
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        if (phase->rests[axis]) {
            g.at[axis] = exact_int(0);
            working_remark(w, "supported by a wall", "along %s, which leaves g = %s", names[axis],
                           TERM_VECTOR(w, g));
        }
    }
    if (exact_vec3_is_zero(g)) {
        working_step(w, "motion", "P", "P0 + V0 %s", t);
    } else {
        working_step(w, "motion", "V", "V0 + g %s = (%s, %s%s%s)", t,
                     RATE(w, phase, v[AXIS_X], g.xy.x), RATE(w, phase, v[AXIS_Y], g.xy.y),
                     w->is_3d ? ", " : "", w->is_3d ? RATE(w, phase, v[AXIS_Z], g.z) : "");
        working_step(w, "", "P", "P0 + V0 %s + g %s² / 2", t, t);
    }
    TimePolynomial path[AXIS_COUNT] = {0};
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        path[axis] = accelerated(w->s, phase->start.position.at[axis], v[axis], g.at[axis]);
        working_step(w, "", names[axis], "%s", LAW(w, phase, &path[axis]));
        if (!holds_at_end(w->s, phase, &path[axis], phase->end.position.at[axis])) {
            return false;
        }
    }
    if (exact_vec3_is_zero(exact_vec3_sub(w->s, g, phase->world->gravity))) {
        explain_apex(w, phase, g);
    }
    if (phase->struck_z != 0) {
        return explain_root(w, phase, explain_z_side(w, phase, path[AXIS_Z]));
    }
    if (phase->end_kind == END_AT_BOUNCE) {
        return explain_root(w, phase,
                            phase->struck.convexity == 0 ? explain_flat_wall(w, phase, path)
                                                         : explain_round_wall(w, phase, path));
    }
    if (phase->end_kind != END_NEVER) {
        working_step(w, "until", t, "%s", EXACT_RESULT(w, duration_of(w->s, phase)));
    }
    return true;
}

// Slides. A force is given for each unit of mass, so it is also an acceleration.

// Motion along the unit tangent, from the speed u and with the constant acceleration a.
static bool explain_straight_slide(Working *w, const RunPhase *phase, SurdVec3 tangent, Exact u,
                                   Exact a) {
    Scratch *s = w->s;
    const char *t = clock_name(phase);
    TimePolynomial p = accelerated(s, exact_int(0), u, a);
    working_step(w, "speed", "v", "u + a %s = %s", t, RATE(w, phase, u, a));
    working_step(w, "distance", "d", "u %s + a %s² / 2 = %s", t, t, LAW(w, phase, &p));
    if (phase->end_kind == END_NEVER) {
        return true;
    }
    const SurdVec3 moved = VEC3(exact_vec3_sub(s, phase->end.position, phase->start.position));
    const Exact distance = working_rational(w, surd_vec3_dot(s, &moved, &tangent));
    const Exact time = duration_of(s, phase);
    if (!holds_at_end(s, phase, &p, distance)) {
        return false;
    }
    if (exact_sign(a) < 0 && holds_at_end(s, phase, &(TimePolynomial){{u, a}, 1}, exact_int(0))) {
        working_step(w, "v is 0 when", t, "-u / a = %s / %s = %s", EXACT_FACTOR(w, u),
                     EXACT_FACTOR(w, exact_negate(a)),
                     RESULT(w, solved(w, phase, surd_fraction(exact_negate(u), a))));
    } else if (phase->end_kind == END_AT_TIME) {
        working_step(w, "until", t, "%s", EXACT_RESULT(w, time));
    } else {
        working_remark(w, world_decelerates(phase->world) ? "it hits when" : "the slide ends when",
                       "d = %s, at %s", EXACT_TERM(w, distance),
                       TERM_VECTOR(w, phase->end.position));
        const Exact speed2 =
            exact_add(s, exact_square(s, u), exact_twice(s, exact_mul(s, a, distance)));
        if (!exact_is_zero(a) && exact_sign(speed2) > 0) {
            working_step(w, "final speed", "v", "√(u² + 2 a d) = √(%s² + 2 × %s × %s) = %s",
                         EXACT_FACTOR(w, u), EXACT_FACTOR(w, a), EXACT_FACTOR(w, distance),
                         RESULT(w, surd_root(speed2)));
        }
        p.terms[0] = exact_negate(distance);
        return explain_root(w, phase, p);
    }
    working_step(w, "", "d", "%s × %s + %s × %s² / 2 = %s", EXACT_FACTOR(w, u),
                 EXACT_FACTOR(w, time), EXACT_FACTOR(w, a), EXACT_FACTOR(w, time),
                 EXACT_RESULT(w, distance));
    return true;
}

static bool explain_deceleration(Working *w, const RunPhase *phase) {
    const SurdVec3 velocity = VEC3(phase->start.velocity);
    const Exact speed2 = exact_vec3_dot(w->s, phase->start.velocity, phase->start.velocity);
    const Surd speed = surd_root(speed2);
    const SurdVec3 tangent = surd_vec3_scale(w->s, &velocity, surd_over_root(exact_int(1), speed2));
    const Exact a = exact_negate(phase->world->deceleration);
    working_step(w, "initial speed", "u", "|V0| = %s", RESULT(w, speed));
    working_step(w, "acceleration", "a", "%s", EXACT_RESULT(w, a));
    return explain_straight_slide(w, phase, tangent, working_rational(w, speed), a);
}

// Resolves the forces on a ball that lies on a flat wall. The tangent points the way that the ball
// goes, or else that gravity would take it.
static bool explain_slide(Working *w, const RunPhase *phase) {
    Scratch *s = w->s;
    if (phase->support.convexity != 0) {
        working_remark(w, "on a curve", "the forces vary, so the slide is integrated numerically");
        return phase->mode == MODE_SLIDING;
    }
    const Exact mu = phase->world->friction;
    const SurdVec gravity = surd_vec_of(phase->world->gravity.xy);
    const SurdVec velocity = surd_vec_of(phase->start.velocity.xy);
    const SurdVec up = surd_vec_times_sign(&gravity, -1);
    const SurdVec normal = phase->support.normal;
    const SurdVec left = surd_vec_perp(&normal);
    const ExactVec direction = exact_vec_is_zero(velocity.a) ? gravity.a : velocity.a;
    const SurdVec tangent =
        surd_vec_times_sign(&left, surd_vec_dot_sign(s, &left, direction) > 0 ? 1 : -1);
    const Exact u = working_rational(w, surd_vec_dot(s, &velocity, &tangent));
    working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, normal));
    working_step(w, "unit tangent", "T", "%s", RESULT_VECTOR(w, tangent));
    working_step(w, "initial speed", "u", "V0 · T = %s", EXACT_RESULT(w, u));
    working_remark(w, "forces", "per unit mass");
    const Exact normal_force =
        working_rational(w, working_dot(w, "normal force", "Fn", "-g · N", VEC3(up), VEC3(normal)));
    const Surd pull = working_dot(w, "weight along T", "Fg", "g · T", VEC3(gravity), VEC3(tangent));
    const Exact friction = exact_mul(s, mu, normal_force);
    const Exact a = without_noise(w, surd_sub_exact(s, pull, friction), size_of(s, gravity.a));
    working_step(w, phase->mode == MODE_SLIDING ? "friction" : "limiting friction", "Ff",
                 "MU Fn = %s × %s = %s", EXACT_FACTOR(w, mu), EXACT_FACTOR(w, normal_force),
                 EXACT_RESULT(w, friction));
    if (phase->mode != MODE_SLIDING) {
        working_remark(w, "at rest", "Fg is at most Ff, so a = 0");
        return exact_sign(a) <= 0; // or else a second wall holds it
    }
    working_step(w, "acceleration", "a", "Fg - Ff = %s - %s = %s", TERM(w, pull),
                 EXACT_FACTOR(w, friction), EXACT_RESULT(w, a));
    return explain_straight_slide(w, phase, VEC3(tangent), u, a);
}

static void explain_phase(Working *w, const RunPhase *phase) {
    const MotionState *start = &phase->start;
    const bool is_flight = phase->mode == MODE_FLYING;
    const bool has_gravity = world_has_gravity(phase->world);
    if (!has_gravity && exact_vec3_is_zero(start->velocity)) {
        return;
    }
    working_paragraph(w);
    const Working before = *w;
    const size_t length = w->writer->out.length;
    const bool rests = phase->rests[AXIS_X] || phase->rests[AXIS_Y] || phase->rests[AXIS_Z];
    working_step(w, is_flight && !rests ? "in flight from" : "on a wall at", "P0", "%s",
                 RESULT_VECTOR(w, start->position));
    working_step(w, "", "V0", "%s", RESULT_VECTOR(w, start->velocity));
    if (has_gravity) {
        working_step(w, "gravity", "g", "%s", RESULT_VECTOR(w, phase->world->gravity));
    }
    if (!exact_is_zero(start->time)) {
        working_step(w, "elapsed time", "τ", "t - %s", EXACT_FACTOR(w, start->time));
    }
    bool agrees = false;
    if (world_decelerates(phase->world)) {
        agrees = explain_deceleration(w, phase);
    } else if (is_flight || phase->has_support) {
        agrees = is_flight ? explain_flight(w, phase) : explain_slide(w, phase);
    }
    if (!agrees || w->overflowed) {
        *w = before;
        w->writer->out.length = length;
        working_remark(w, "no equations", "%s",
                       phase->mode == MODE_STUCK ? "it stays where the walls hold it"
                                                 : "this interval was integrated numerically");
    }
    working_blank_line(w);
}

// Finding the phases of a run

static ExactVec3 vector_without_noise(Working *w, const Surd v[AXIS_COUNT]) {
    double size = 0;
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        size = fmax(size, fabs(surd_to_double(w->s, v[axis])));
    }
    ExactVec3 vector = {0};
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        vector.at[axis] = without_noise(w, v[axis], size);
    }
    return vector;
}

static MotionState motion_state(Working *w, const BallState *state) {
    return (MotionState){working_rational(w, state->time), vector_without_noise(w, state->position),
                         vector_without_noise(w, state->velocity)};
}

// `inward` is the sign of the direction from that side into the box.
static OffsetCurve box_side(Scratch *s, const RunPhase *phase, Axis axis, int inward) {
    const World *world = phase->world;
    const ExactVec normal = {exact_int(axis == AXIS_X ? inward : 0),
                             exact_int(axis == AXIS_Y ? inward : 0)};
    const ExactVec corner =
        inward > 0 ? world->origin.xy : exact_vec_add(s, world->origin.xy, world->size.xy);
    return (OffsetCurve){0, corner, phase->radius, surd_vec_of(normal)};
}

// For a face, `side` is the one that the ball is on.
static OffsetCurve offset_curve(Working *w, Exact radius, const Edge *edge, Feature feature,
                                int side) {
    Scratch *s = w->s;
    if (feature != FEATURE_FACE) {
        return (OffsetCurve){1, edge_vertex(s, edge, feature), radius};
    }
    if (edge->arc == NULL) {
        const ExactVec normal = exact_vec_times_sign(exact_vec_perp(edge->ab), side);
        return (OffsetCurve){0, edge->a, radius, surd_vec_normalize(s, normal)};
    }
    const SurdVec centre = arc_unscaled_centre(edge->arc);
    const int convexity = -side * edge->arc->sense;
    const Surd distance =
        surd_add_exact(s, arc_unscaled_radius(edge->arc), exact_times_sign(radius, convexity));
    return (OffsetCurve){convexity, working_rational_pair(w, &centre),
                         working_rational(w, distance)};
}

// Of several things that are hit at once, this is the one that the event names. The ball is on the
// side that it arrives from.
static OffsetCurve struck_curve(Working *w, const RunPhase *phase, const BallState *event) {
    Scratch *s = w->s;
    const MotionState *end = &phase->end;
    if ((event->hits_now & HIT_WALL) == 0) {
        const Axis axis = (event->hits_now & HIT_Y) != 0 ? AXIS_Y : AXIS_X;
        return box_side(s, phase, axis, -exact_sign_or_one(end->velocity.at[axis]));
    }
    const Edge edge = wall_edge(s, phase->world->wall->exact, event->edge);
    Projection projection;
    edge_project(s, &edge, end->position.xy, &projection);
    const bool is_right =
        projection.feature == FEATURE_FACE &&
        exact_vec_cross_sign(s, edge_tangent_at(s, &edge, end->position.xy), end->velocity.xy) > 0;
    return offset_curve(w, phase->radius, &edge, projection.feature, is_right ? -1 : 1);
}

// Starts a phase at the state that the run is in, and finds the wall that the ball lies on, if any.
static RunPhase phase_from(Working *w, const Run *run, const BallState *state) {
    const FloatRun *floats = run_in_doubles(run);
    RunPhase phase = {run->world, run->ball.radius, motion_state(w, state), .mode = MODE_FLYING};
    if (floats != NULL && floats->phase.support.mode != MODE_FLYING) {
        const Support *support = &floats->phase.support;
        const ContactPoint contact = support->obstacle.contact;
        phase.mode = support->mode;
        phase.has_support = contact.edge != NO_EDGE && !obstacle_is_tip(&support->obstacle);
        if (phase.has_support) {
            const Edge edge = wall_edge(w->s, run->world->wall->exact, contact.edge);
            phase.support = offset_curve(w, phase.radius, &edge, contact.feature, contact.side);
        }
    }
    for (Axis axis = AXIS_X; axis < AXIS_COUNT && run->world->mode == RUN_EXACT; axis++) {
        const int up = -exact_sign(run->world->gravity.at[axis]);
        if (up != 0 && surd_sign(w->s, state->velocity[axis]) == 0 &&
            surd_compare_exact(w->s, state->position[axis], run->box.axes[axis].floor) == 0) {
            if (w->is_3d) { // the slide may curve, so it is shown as a flight along the wall
                phase.rests[axis] = true;
                continue;
            }
            phase.mode = phase.has_support ? MODE_STUCK : MODE_SLIDING;
            phase.has_support = true;
            phase.support = box_side(w->s, &phase, axis, up);
        }
    }
    return phase;
}

void explain_phases(Working *w, Run run, const BallState *from, BallState *to,
                    const TracedEvent *event) {
    enum { MAX_CHANGES = 4 };
    // A game loop follows no equation, and the hops before a rest are too small to list.
    if (run.world->mode == RUN_STEPPED || (event != NULL && to->hits_now == HIT_REST)) {
        return;
    }
    RunPhase phase = phase_from(w, &run, from);
    if (to != NULL && exact_compare(w->s, working_rational(w, to->time), phase.start.time) <= 0) {
        return;
    }
    BallState change;
    for (int count = 0; run_to_change(w->s, &run, to, &change); count++) {
        if (count == MAX_CHANGES) {
            working_remark(w, "and so on", "it goes on in the same way, with no event");
            working_blank_line(w);
            return;
        }
        phase.end = motion_state(w, &change);
        phase.end_kind = END_AT_CHANGE;
        RunPhase next = phase_from(w, &run, &change);
        // Where a curve bears no weight at first, the run lands on it after a hop that is no event.
        if (phase.mode == MODE_FLYING && next.has_support && next.support.convexity != 0) {
            next.start = phase.start;
        } else {
            explain_phase(w, &phase);
        }
        phase = next;
    }
    if (to != NULL) {
        phase.end = motion_state(w, to);
        phase.end_kind = event != NULL ? END_AT_CHANGE : END_AT_TIME;
        phase.end_time = &to->time;
    }
    if (event != NULL && (to->hits_now & HIT_ANY_BOUNCE) != 0) {
        phase.end_kind = END_AT_BOUNCE;
        phase.end.velocity.xy = working_rational_pair(w, &event->in.xy);
        phase.struck_z = (to->hits_now & HIT_Z) != 0 ? -surd_sign(w->s, event->in.z) : 0;
        phase.struck = struck_curve(w, &phase, to);
    }
    explain_phase(w, &phase);
}

void explain_approach(Working *w, const Circle *ball, const Edge *edge, ContactPoint point,
                      Surd time) {
    const Exact t = working_rational(w, time);
    const ExactVec end =
        exact_vec_add(w->s, ball->centre, exact_vec_scale(w->s, ball->velocity, t));
    explain_phase(
        w, &(RunPhase){.world = &(World){0},
                       .radius = ball->radius,
                       .start = {exact_int(0), {.xy = ball->centre}, {.xy = ball->velocity}},
                       .end = {t, {.xy = end}},
                       .mode = MODE_FLYING,
                       .end_kind = END_AT_BOUNCE,
                       .struck = offset_curve(w, ball->radius, edge, point.feature, point.side)});
}
