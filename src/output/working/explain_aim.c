// The working of aim: the equation of the trajectory and its roots, or the mirror images of Q.
#include "output/working/explain.h"

#include <string.h>

enum { MAX_SHOTS = 20, MAX_BOUNCES = 10 }; // that are shown

static void explain_heading(Working *w, const SurdVec *offset) {
    const Angle angle = angle_from_vector(w->s, surd_vec_x(offset), surd_vec_y(offset));
    if (isnan(angle.degrees)) {
        working_remark(w, "heading", "none, since the ball is dropped from rest");
        return;
    }
    working_step(w, "heading", "θ", "atan2(%s, %s) = %s°", TERM(w, surd_vec_y(offset)),
                 TERM(w, surd_vec_x(offset)), RESULT(w, surd_of_degrees(w->s, angle)));
}

// Why there is no shot

static double degrees_of(Scratch *s, ExactVec v) {
    return angle_from_vector(s, surd_of(v.x), surd_of(v.y)).degrees;
}

static void describe_headings(Scratch *s, const Aim *aim, Error *text) {
    const double up = degrees_of(s, exact_vec_negate(aim->request->world->gravity.xy));
    const double turn = remainder(degrees_of(s, aim->d) - up, 360); // the shorter way round to Q
    error_set(text, "no speed reaches Q at this heading; ");
    if (turn == 0 || fabs(turn) == 180) {
        error_append(text, "aim straight at Q, at %.6g, or leave out --heading",
                     degrees_of(s, aim->d));
    } else {
        error_append(text,
                     "aim between %.6g, which is straight at Q, and %.6g, which is against gravity",
                     up + turn, up);
    }
}

static void describe_obstacle(const World *world, uint32_t edge, Error *text) {
    if (edge == NO_EDGE) {
        error_append(text, "%s is in the way", world->has_box ? "the box" : "a wall");
        return;
    }
    const Wall *wall = world->wall->exact;
    const Part *part = wall_part_of(wall, edge);
    const Text label = wall_label(wall, part);
    if (part_is_closed(part) && part->count == 2) {
        error_append(text, "the circle that is ");
    } else if (part->count > 1) {
        error_append(text, "segment %u of ", wall_edge_number(wall, edge));
    }
    error_append(text, "part %u of the wall%s%s%s is in the way", wall->vertices[edge].part + 1,
                 label.length > 0 ? " (" : "", ESCAPED(label), label.length > 0 ? ")" : "");
}

// Returns an infinite line that has P and Q on opposite sides, or NO_EDGE.
static uint32_t find_separating_line(Scratch *s, const AimRequest *request) {
    if (request->world->mode != RUN_ARENA) {
        return NO_EDGE;
    }
    const Wall *wall = request->world->wall->exact;
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < wall->vertex_count; i++) {
        if (wall->vertices[i].endless_ends != 2) {
            continue;
        }
        scratch_rewind(s, mark);
        const Edge edge = wall_edge(s, wall, i);
        const int from = exact_vec_cross_sign(s, edge.ab, exact_vec_sub(s, request->from, edge.a));
        const int to = exact_vec_cross_sign(s, edge.ab, exact_vec_sub(s, request->to, edge.a));
        if (from * to < 0) {
            return i;
        }
    }
    return NO_EDGE;
}

#define DETOUR "; if there is a way around, %s may find it"

static void describe_blocked(const Aim *aim, Error *text) {
    const Root *roots = aim->roots;
    const bool has_two = aim->root_count == 2 && roots[0].obstacle != roots[1].obstacle;
    describe_obstacle(aim->request->world, roots[0].obstacle, text);
    if (has_two) {
        error_append(text, " of the low shot, and ");
        describe_obstacle(aim->request->world, roots[1].obstacle, text);
        error_append(text, " of the high one");
    }
    error_append(text, DETOUR,
                 aim->root_count > 0 ? "a different speed or heading"
                                     : "a bank shot with --bounces");
}

static void describe_no_image(Scratch *s, const AimRequest *request, Error *text) {
    const World *world = request->world;
    bool has_faces = world->has_box;
    for (size_t i = 0; !has_faces && i < world->wall->exact->vertex_count; i++) {
        has_faces = world->wall->edges[i].face == FACE_FLAT;
    }
    uint32_t obstacle;
    error_set(text, "no shot reaches Q with exactly %d bounce%s", request->bounces,
              request->bounces == 1 ? "" : "s");
    if (!has_faces) {
        error_append(text,
                     ", since round walls and points are obstacles only; add a straight wall");
    } else if (exact_is_zero(world->restitution)) {
        error_append(
            text,
            ", since the ball slides along the wall that it hits; give a --restitution above 0");
    } else if (world->mode == RUN_ARENA && aim_find_obstacle(s, request, &obstacle)) {
        error_append(text, ", and ");
        describe_obstacle(world, obstacle, text);
        error_append(text, " of one that would" DETOUR, "another --bounces");
    } else {
        error_append(text, " off these walls; move P or Q, or change --bounces");
    }
}

Error describe_miss(Scratch *s, const Aim *aim) {
    assert(aim->count == 0);
    const AimRequest *request = aim->request;
    const char *or_shrink = exact_is_zero(request->radius) ? "" : ", or make the radius smaller";
    Error text = {0};
    const uint32_t line = find_separating_line(s, request);
    if (line != NO_EDGE) {
        describe_obstacle(request->world, line, &text);
        error_append(&text, "; that line has no ends, so put P and Q on the same side of it");
        return text;
    }
    switch (aim->miss) {
    case MISS_OUTSIDE_BOX:
        error_set(&text, "at Q the ball would not be inside the box; move Q%s", or_shrink);
        break;
    case MISS_OVERLAP:
        error_set(&text, "at Q the ball would overlap a wall; move Q%s", or_shrink);
        break;
    case MISS_SAME_POINT:
        error_set(&text, "P and Q are the same point; for a shot that comes back to it, give %s",
                  world_has_gravity(request->world) ? "--speed and no --heading"
                                                    : "--bounces and a wall");
        break;
    case MISS_TOO_SLOW: { // The least speed is rounded up, so that it can be typed back in.
        const Surd least = surd_root_of(s, aim->least_speed2);
        const Exact below = surd_floor_to(s, surd_negate(least), surd_order(s, least) - 5);
        error_set(&text, "the speed is too low to reach Q; give a --speed of at least %s",
                  PRINTED(-exact_to_double(s, below)));
        break;
    }
    case MISS_HEADING:
        describe_headings(s, aim, &text);
        break;
    case MISS_BLOCKED:
        describe_blocked(aim, &text);
        break;
    case MISS_NO_IMAGE:
        describe_no_image(s, request, &text);
        break;
    }
    return text;
}

// Under gravity

static void explain_trajectory(Working *w, const Aim *aim) {
    Scratch *s = w->s;
    const AimRequest *request = aim->request;
    const ExactVec g = request->world->gravity.xy;
    const Exact g2 = exact_vec_dot(s, g, g);
    const Exact d2 = exact_vec_dot(s, aim->d, aim->d);
    working_step(w, "gravity", "g", "%s", RESULT_VECTOR(w, g));
    working_blank_line(w);
    working_step(w, "trajectory", "Q", "P + V t + g t² / 2");
    working_step(w, "so", "V t", "D - g t² / 2");
    if (!exact_is_zero(request->speed)) {
        const Exact terms[] = {exact_mul(s, g2, exact_decimal(25, -2)), exact_negate(aim->b), d2};
        const char *const powers[] = {"t⁴", "t²", ""};
        working_step(w, "speed", "S", "|V| = %s", EXACT_RESULT(w, request->speed));
        working_remark(w, "squaring", "g² t⁴ / 4 - (S² + D · g) t² + D² = 0");
        working_remark(w, "that is", "%s = 0", working_format_sum(w, terms, powers, 3).string);
        working_step(w, "discriminant", "Δ", "%s² - %s × %s = %s", EXACT_FACTOR(w, aim->b),
                     EXACT_FACTOR(w, g2), EXACT_FACTOR(w, d2), EXACT_RESULT(w, aim->discriminant));
        if (aim->root_count > 0) {
            const bool has_two = aim->root_count == 2;
            working_step(w, "positive roots", "t²", "2 (%s ± √Δ) / %s = %s%s%s",
                         EXACT_TERM(w, aim->b), EXACT_FACTOR(w, g2), RESULT(w, aim->roots[0].time2),
                         has_two ? " and " : "", has_two ? RESULT(w, aim->roots[1].time2) : "");
        }
    } else if (!exact_is_zero(aim->across)) {
        working_step(w, "along the heading", "H", "%s", RESULT_VECTOR(w, request->heading));
        working_step(w, "H × V is 0 when", "t²", "2 (H × D) / (H × g) = 2 × %s / %s = %s",
                     EXACT_FACTOR(w, aim->aside), EXACT_FACTOR(w, aim->across),
                     RESULT(w, surd_fraction(exact_twice(s, aim->aside), aim->across)));
    } else if (aim->root_count > 0) {
        working_step(w, "squaring", "V²", "D² / t² - D · g + g² t² / 4");
        working_step(w, "that is least when", "t²", "2 |D| / |g| = 2 × %s / %s = %s",
                     FACTOR(w, surd_root(d2)), FACTOR(w, surd_root(g2)),
                     RESULT(w, aim->roots[0].time2));
    }
    for (size_t i = 0; i < 2 && aim->root_count == 2; i++) {
        if (aim->roots[i].is_blocked) {
            Error text = {0};
            describe_obstacle(request->world, aim->roots[i].obstacle, &text);
            working_remark(w, i == 0 ? "the low shot" : "the high shot", "%s", text.message);
        }
    }
}

static void explain_ballistic_shot(Working *w, const Shot *shot) {
    const Surd time = surd_root_of(w->s, shot->time2);
    working_step(w, "time", "t", "√%s = %s", FACTOR(w, shot->time2), RESULT(w, time));
    working_step(w, "aim along", "V t", "D - g t² / 2 = %s", RESULT_VECTOR(w, shot->offset));
    explain_heading(w, &shot->offset);
    working_step(w, "speed", "S", "|V t| / t = %s", RESULT(w, surd_root_of(w->s, shot->speed2)));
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
        const Exact time_left = exact_sub(s, exact_int(1), working_rational(w, state->time));
        const SurdVec image = surd_vec_along(s, working_rational_pair(w, &at),
                                             working_rational_pair(w, &v), surd_of(time_left));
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
    const Surd speed = surd_root_of(s, shot->speed2);
    const Surd time = surd_root_of(s, shot->time2);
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
    const bool is_one_leg = request->bounces == 0 || world_is_elastic(s, request->world);
    working_step(w, "deceleration", "A", "%s", EXACT_RESULT(w, request->deceleration));
    if (!is_one_leg) {
        working_remark(w, "between bounces", "the speed squared falls by 2 A times the distance");
    }
    working_step(w, exact_is_zero(request->speed) ? "to stop at Q" : "speed", "S", "%s%s",
                 is_one_leg && exact_is_zero(request->speed) ? "√(2 A L) = " : "",
                 RESULT(w, speed));
    working_step(w, "time", "t", "%s%s", is_one_leg ? "(S - √(S² - 2 A L)) / A = " : "",
                 RESULT(w, time));
}

void explain_aim(Working *w, const Aim *aim) {
    Scratch *s = w->s;
    const AimRequest *request = aim->request;
    const bool has_gravity = world_has_gravity(request->world);
    working_step(w, "from the point", "P", "%s", RESULT_VECTOR(w, request->from));
    working_step(w, "to the target", "Q", "%s", RESULT_VECTOR(w, request->to));
    if (request->bounces == 0) {
        working_step(w, "from P to Q", "D", "Q - P = %s", RESULT_VECTOR(w, aim->d));
    } else {
        working_remark(w, "mirror images",
                       "Qk is Q mirrored in the last k walls, the last one first");
        if (!world_is_elastic(s, request->world)) {
            working_remark(w, "", "each distance behind a wall is divided by e = %s",
                           EXACT_TERM(w, request->world->restitution));
        }
        if (!exact_is_zero(request->radius)) {
            working_remark(w, "", "each wall is moved toward the ball by its radius, %s",
                           EXACT_TERM(w, request->radius));
        }
    }
    if (has_gravity &&
        (aim->count > 0 || (aim->miss != MISS_OUTSIDE_BOX && aim->miss != MISS_OVERLAP))) {
        explain_trajectory(w, aim);
    }
    for (size_t i = 0; i < aim->count && i < MAX_SHOTS; i++) {
        const ScratchMark mark = scratch_mark(s);
        Shot shot;
        aim_shot(s, aim, i, &shot);
        working_blank_line(w);
        working_remark(w, "shot", "%zu of %zu", i + 1, aim->count);
        if (has_gravity) {
            explain_ballistic_shot(w, &shot);
        } else {
            explain_straight_shot(w, &shot);
        }
        scratch_rewind(s, mark);
    }
    if (aim->count == 0 && aim->root_count < 2) { // otherwise each root has been ruled out above
        const Error text = describe_miss(s, aim);
        const int reason_length = (int)(strrchr(text.message, ';') - text.message);
        working_remark(w, "result", "%.*s", reason_length, text.message);
    } else if (aim->count > MAX_SHOTS) {
        working_blank_line(w);
        working_remark(w, "and so on", "leave --explain out to list them all");
    }
}
