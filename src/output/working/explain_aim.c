// The working of aim: the equation of the trajectory and its roots, or the mirror images of Q.
#include "output/working/explain.h"

enum { MAX_SHOTS = 20, MAX_BOUNCES = 10 }; // that are shown

#define EXACT_FACTOR(w, exact) FACTOR(w, surd_of(exact))

static void explain_heading(Working *w, const SurdVec *offset) {
    const Angle angle = angle_from_vector(w->s, surd_vec_x(offset), surd_vec_y(offset));
    if (isnan(angle.degrees)) {
        working_remark(w, "heading", "none, since the ball is simply let go");
        return;
    }
    const Exact degrees =
        angle.is_exact ? exact_int((int64_t)angle.degrees) : exact_from_double(w->s, angle.degrees);
    working_step(w, "heading", "θ", "atan2(%s, %s) = %s°", TERM(w, surd_vec_y(offset)),
                 TERM(w, surd_vec_x(offset)), RESULT(w, surd_of(degrees)));
}

// Under gravity

static void explain_given_speed(Working *w, const AimRequest *request, ExactVec d) {
    Scratch *s = w->s;
    const ExactVec g = request->world->gravity.xy;
    const Exact g2 = exact_vec_dot(s, g, g);
    const Exact d2 = exact_vec_dot(s, d, d);
    const Exact b = exact_add(s, exact_square(s, request->speed), exact_vec_dot(s, d, g));
    const Exact discriminant = exact_sub(s, exact_square(s, b), exact_mul(s, g2, d2));
    const Exact terms[] = {exact_mul(s, g2, exact_decimal(25, -2)), exact_negate(b), d2};
    working_step(w, "speed", "S", "|V| = %s", RESULT(w, surd_of(request->speed)));
    working_remark(w, "squaring", "g² t⁴ / 4 - (S² + D · g) t² + D² = 0");
    working_remark(w, "that is", "%s = 0",
                   working_format_sum(w, terms, (const char *const[]){"t⁴", "t²", ""}, 3).string);
    working_step(w, "discriminant", "Δ", "%s² - %s × %s = %s", EXACT_FACTOR(w, b),
                 EXACT_FACTOR(w, g2), EXACT_FACTOR(w, d2), RESULT(w, surd_of(discriminant)));
    if (exact_sign(discriminant) < 0) {
        return;
    }
    const Surd low = {exact_twice(s, b), exact_int(-2), discriminant, g2};
    const Surd high = {exact_twice(s, b), exact_int(2), discriminant, g2};
    working_step(w, "roots", "t²", "2 (%s ± √Δ) / %s = %s%s%s", TERM(w, surd_of(b)),
                 EXACT_FACTOR(w, g2), RESULT(w, low), exact_is_zero(discriminant) ? "" : " and ",
                 exact_is_zero(discriminant) ? "" : RESULT(w, high));
}

static void explain_trajectory(Working *w, const AimRequest *request, ExactVec d) {
    Scratch *s = w->s;
    const ExactVec g = request->world->gravity.xy;
    const Exact across = exact_vec_cross(s, request->heading, g);
    working_step(w, "gravity", "g", "%s", RESULT_VECTOR(w, surd_vec_of(g)));
    working_blank_line(w);
    working_step(w, "trajectory", "Q", "P + V t + g t² / 2");
    working_step(w, "so", "V t", "D - g t² / 2");
    if (!exact_is_zero(request->speed)) {
        explain_given_speed(w, request, d);
    } else if (!exact_is_zero(across)) {
        const Exact aside = exact_vec_cross(s, request->heading, d);
        working_step(w, "along the heading", "H", "%s",
                     RESULT_VECTOR(w, surd_vec_of(request->heading)));
        working_step(w, "H × V is 0 when", "t²", "2 (H × D) / (H × g) = 2 × %s / %s = %s",
                     EXACT_FACTOR(w, aside), EXACT_FACTOR(w, across),
                     RESULT(w, surd_fraction(exact_twice(s, aside), across)));
    } else {
        const Exact g2 = exact_vec_dot(s, g, g);
        const Exact d2 = exact_vec_dot(s, d, d);
        working_step(w, "squaring", "V²", "D² / t² - D · g + g² t² / 4");
        working_step(w, "that is least when", "t²", "2 |D| / |g| = 2 × %s / %s = %s",
                     FACTOR(w, surd_root(d2)), FACTOR(w, surd_root(g2)),
                     RESULT(w, ((Surd){exact_int(0), exact_int(2), exact_mul(s, d2, g2), g2})));
    }
}

static void explain_ballistic_shot(Working *w, const Shot *shot) {
    const Surd time = aim_root(w->s, shot->time2);
    working_step(w, "time", "t", "√%s = %s", FACTOR(w, shot->time2), RESULT(w, time));
    working_step(w, "aim along", "V t", "D - g t² / 2 = %s", RESULT_VECTOR(w, shot->offset));
    explain_heading(w, &shot->offset);
    working_step(w, "speed", "S", "|V t| / t = %s", RESULT(w, aim_root(w->s, shot->speed2)));
}

// Without gravity

// The image that the ball heads for after a bounce is where that leg would be at the arrival.
static void explain_images(Working *w, const Shot *shot) {
    Scratch *s = w->s;
    const AimRequest *request = shot->request;
    working_remark(w, "head for", "Q%d = %s", request->bounces,
                   RESULT_VECTOR(w, surd_vec_offset(s, &shot->offset, request->from)));
    Replay replay;
    replay_start(s, &replay, shot);
    for (int count = 0; replay_next(s, &replay); count++) {
        if (count == MAX_BOUNCES) {
            working_remark(w, "and so on", "until it heads for Q itself");
            return;
        }
        const BallState *state = &replay.state;
        const SurdVec at = surd_vec_from_xy(s, state->position[AXIS_X], state->position[AXIS_Y]);
        const SurdVec v = surd_vec_from_xy(s, state->velocity[AXIS_X], state->velocity[AXIS_Y]);
        const Exact left = exact_sub(s, exact_int(1), working_rational(w, state->time));
        const SurdVec image = surd_vec_along(s, working_rational_pair(w, &at),
                                             working_rational_pair(w, &v), surd_of(left));
        const int remaining = request->bounces - (int)exact_to_int64(s, state->bounces);
        working_remark(w, "bounce at", "%s", RESULT_VECTOR(w, at));
        if (state->hits >= HIT_WALL) {
            explain_segment(w, "off", request->world->wall->exact, state->edge);
        } else {
            working_remark(w, "off", "a %s of the box",
                           state->hits == (HIT_X | HIT_Y) ? "corner" : "side");
        }
        if (remaining > 0) {
            working_remark(w, "head for", "Q%d = %s", remaining, RESULT_VECTOR(w, image));
        }
    }
}

static void explain_straight_shot(Working *w, const Shot *shot) {
    Scratch *s = w->s;
    const AimRequest *request = shot->request;
    const Surd length = surd_vec_length(s, &shot->offset);
    const Surd speed = aim_root(s, shot->speed2);
    const Surd time = aim_root(s, shot->time2);
    if (request->bounces > 0) {
        explain_images(w, shot);
        working_step(w, "aim along", "D", "Q%d - P = %s", request->bounces,
                     RESULT_VECTOR(w, shot->offset));
    }
    explain_heading(w, &shot->offset);
    working_step(w, "distance", "L", "|D| = %s", RESULT(w, length));
    if (exact_is_zero(request->deceleration)) {
        working_step(w, "time", "t", "L / S = %s / %s = %s", FACTOR(w, length), FACTOR(w, speed),
                     RESULT(w, time));
        return;
    }
    const bool is_one_leg =
        request->bounces == 0 || exact_equal(s, request->world->restitution, exact_int(1));
    working_step(w, "deceleration", "A", "%s", RESULT(w, surd_of(request->deceleration)));
    if (!is_one_leg) {
        working_remark(w, "on each leg", "the speed squared falls by 2 A times its length");
    }
    working_step(w, exact_is_zero(request->speed) ? "to stop at Q" : "speed", "S", "%s%s",
                 is_one_leg && exact_is_zero(request->speed) ? "√(2 A L) = " : "",
                 RESULT(w, speed));
    working_step(w, "time", "t", "%s%s", is_one_leg ? "(S - √(S² - 2 A L)) / A = " : "",
                 RESULT(w, time));
}

void explain_aim(Working *w, const Aim *aim) {
    static const char *const misses[] = {
        [MISS_NO_ROOM] = "the ball does not fit at Q",
        [MISS_SAME_POINT] = "the ball is at Q already",
        [MISS_TOO_SLOW] = "the speed is too low",
        [MISS_HEADING] = "the heading is not between straight at Q and straight up",
        [MISS_BLOCKED] = "a wall is in the way",
        [MISS_NO_IMAGE] = "the ball can follow no line to an image of Q"};
    Scratch *s = w->s;
    const AimRequest *request = aim->request;
    const bool has_gravity = !exact_vec_is_zero(request->world->gravity.xy);
    const ExactVec d = exact_vec_sub(s, request->to, request->from);
    working_step(w, "from the point", "P", "%s", RESULT_VECTOR(w, surd_vec_of(request->from)));
    working_step(w, "to the target", "Q", "%s", RESULT_VECTOR(w, surd_vec_of(request->to)));
    if (request->bounces == 0) {
        working_step(w, "from P to Q", "D", "Q - P = %s", RESULT_VECTOR(w, surd_vec_of(d)));
    } else {
        working_remark(w, "images", "Qk is Q mirrored in the last k walls, the last one first");
        if (!exact_equal(s, request->world->restitution, exact_int(1))) {
            working_remark(w, "", "each depth behind a wall is divided by e = %s",
                           TERM(w, surd_of(request->world->restitution)));
        }
        if (!exact_is_zero(request->radius)) {
            working_remark(w, "", "each wall is moved toward the ball by its radius, %s",
                           TERM(w, surd_of(request->radius)));
        }
    }
    if (has_gravity) {
        explain_trajectory(w, request, d);
    }
    for (size_t i = 0; i < aim->count && i < MAX_SHOTS; i++) {
        const ScratchMark mark = scratch_mark(s);
        const Shot shot = aim_shot(s, aim, i);
        working_blank_line(w);
        working_remark(w, "shot", "%zu of %zu", i + 1, aim->count);
        if (has_gravity) {
            explain_ballistic_shot(w, &shot);
        } else {
            explain_straight_shot(w, &shot);
        }
        scratch_rewind(s, mark);
    }
    if (aim->count == 0) {
        working_remark(w, "no shot", "%s", misses[aim->miss]);
    } else if (aim->count > MAX_SHOTS) {
        working_blank_line(w);
        working_remark(w, "and so on", "leave --explain out to list them all");
    } else if (has_gravity && aim->has_blocked) {
        working_blank_line(w);
        working_remark(w, "the other root", "a wall is in the way");
    }
}
