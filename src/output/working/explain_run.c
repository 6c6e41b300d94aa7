// The working of a run: its rows, and the events that lead to each.
#include "output/working/explain.h"

#include <inttypes.h>

// Rows

enum { POSITION_DECIMALS = 2, VELOCITY_DECIMALS = 1 };

// A number too small for the usual decimals gets enough for two digits, unless -p says otherwise.
static Printed format_for_trace(Working *w, Surd number, int usual) {
    const double value = surd_to_double(w->s, number);
    const double needed = value != 0 && fabs(value) < 0.1 ? 1 - floor(log10(fabs(value))) : usual;
    const int asked = w->decimals;
    return working_format_double(
        w, value, asked == PRINT_SHORTEST && needed <= PRINT_MAX_DECIMALS ? (int)needed : asked);
}

static const char *plus_for(const Printed *number) {
    return number->string[0] == '-' ? "" : "+";
}

void explain_trace_line(Working *w, const Wall *wall, const BallState *state, Value hit) {
    Buffer *out = &w->writer->out;
    const Printed vx = format_for_trace(w, state->velocity[AXIS_X], VELOCITY_DECIMALS);
    const Printed vy = format_for_trace(w, state->velocity[AXIS_Y], VELOCITY_DECIMALS);
    if (w->writer->printer->table != NULL) {
        buffer_printf(out, "ball=%" PRIu64 " ", w->writer->ordinal);
    }
    buffer_printf(out, "t=%s pos=(%s, %s) vel=(%s%s,%s%s)",
                  working_format_double(w, surd_to_double(w->s, state->time), w->decimals).string,
                  format_for_trace(w, state->position[AXIS_X], POSITION_DECIMALS).string,
                  format_for_trace(w, state->position[AXIS_Y], POSITION_DECIMALS).string,
                  plus_for(&vx), vx.string, plus_for(&vy), vy.string);
    if (hit.kind == VALUE_WORD) {
        buffer_printf(out, " %.*s", (int)hit.length, hit.letters);
        if (text_equal(value_word(hit), TEXT("wall"))) {
            const Vertex *vertex = &wall->vertices[state->edge];
            buffer_printf(out, " (part %u, segment %u)", vertex->part + 1,
                          wall_edge_number(wall, state->edge));
        }
    }
    buffer_add_char(out, '\n');
}

// Events

static SurdVec vector_of(Scratch *s, const Surd components[AXIS_COUNT_2D]) {
    return surd_vec_from_xy(s, components[AXIS_X], components[AXIS_Y]);
}

static void explain_event_location(Working *w, const World *world, const BallState *state,
                                   const SurdVec *normal) {
    static const char *const box_sides[AXIS_COUNT_2D][2] = {{"the right", "the left"},
                                                            {"the top", "the bottom"}};
    const unsigned box = state->hits_now & (HIT_X | HIT_Y);
    if (world->mode == RUN_ARENA && state->edge != NO_EDGE) {
        explain_segment(w, "where", world->wall->exact, state->edge);
    } else if (box == (HIT_X | HIT_Y)) {
        working_remark(w, "where", "a corner of the box");
    } else if (box != 0) {
        const Surd inward = box == HIT_X ? surd_vec_x(normal) : surd_vec_y(normal);
        working_remark(w, "where", "%s of the box, with y up",
                       box_sides[box == HIT_Y][surd_sign(w->s, inward) > 0]);
    }
}

static void explain_event_bounce(Working *w, const World *world, const Reflection *bounce) {
    Scratch *s = w->s;
    const Surd e = surd_of(world->restitution);
    working_step(w, "velocity before", "V", "%s", RESULT_VECTOR(w, bounce->in));
    if (surd_vec_is_zero(s, &bounce->normal)) {
        working_remark(w, "corner", "V bounces off each touched place that it moves into");
        working_remark(w, "restitution", "e is %s, and the friction MU is %s", TERM(w, e),
                       TERM(w, surd_of(world->friction)));
        working_step(w, "afterwards", "V'", "%s", RESULT_VECTOR(w, bounce->out));
        return;
    }
    working_step(w, "out of the wall", "N", "%s", RESULT_VECTOR(w, bounce->normal));
    if (!exact_is_zero(world->friction)) {
        const SurdVec3 normal = VEC3(bounce->normal);
        explain_bounce(w, exact_vec3(working_rational_pair(w, &bounce->in), exact_int(0)), &normal,
                       surd_of(exact_int(1)), &(Surface){world->restitution, world->friction},
                       &(Masses){exact_int(1)});
        return;
    }
    const Surd approach =
        working_dot(w, "along the normal", "s", "V · N", VEC3(bounce->in), VEC3(bounce->normal));
    working_step(w, "afterwards", "V'", "V - (1 + e) s N = %s - (1 + %s) × %s × %s = %s",
                 TERM_VECTOR(w, bounce->in), TERM(w, e), FACTOR(w, approach),
                 TERM_VECTOR(w, bounce->normal), RESULT_VECTOR(w, bounce->out));
}

typedef struct {
    const char *purpose, *reason;
} EventWords;

// For an event that is not a bounce.
static EventWords event_words(unsigned hits) {
    if (hits == HIT_REST) {
        return (EventWords){"rest at", "its bounces have died out, and it lies on the wall"};
    }
    if (hits == HIT_LEAVE) {
        return (EventWords){"leave at", "the wall ends, or no longer presses on it"};
    }
    return (EventWords){"stop at", "nothing is left to move it"};
}

static void explain_event(Working *w, const World *world, const BallState *state,
                          const Reflection *bounce) {
    const bool is_bounce = (state->hits_now & HIT_ANY_BOUNCE) != 0;
    const EventWords words = event_words(state->hits_now);
    working_paragraph(w);
    working_step(w, is_bounce ? "bounce at" : words.purpose, "t", "%s", RESULT(w, state->time));
    working_step(w, "centre", "P", "%s", RESULT_VECTOR(w, vector_of(w->s, state->position)));
    explain_event_location(w, world, state, &bounce->normal);
    if (is_bounce) {
        explain_event_bounce(w, world, bounce);
    } else {
        working_remark(w, "why", "%s", words.reason);
        working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, bounce->out));
    }
    working_blank_line(w);
}

void explain_run(Working *w, const Run *run, const BallState *last_row, const Moment *until,
                 bool is_to_event) {
    enum { MAX_EVENTS = 50, MAX_FULL_BOUNCES = 3 };
    Scratch *s = w->s;
    const Circle *ball = &run->ball;
    const BallState start = {surd_of(exact_int(0)),
                             {surd_of(ball->centre.x), surd_of(ball->centre.y)},
                             {surd_of(ball->velocity.x), surd_of(ball->velocity.y)}};
    BallState from = last_row != NULL ? *last_row : start;
    Run after = *run;
    for (int count = 0, bounces = 0; count == 0 || !is_to_event; count++) {
        const Run before = after;
        BallState to;
        Reflection bounce;
        Error ignored; // the run itself will meet the same error, and report it
        const EventStatus status = run_trace_event(s, &after, until, &to, &bounce, &ignored);
        if (status != EVENT_FOUND) {
            // The rows of one phase do not each repeat its equations.
            after = before;
            if (status == EVENT_NONE && (last_row == NULL || count > 0 || is_to_event) &&
                (until == NULL || run_to(s, &after, until, &to, &ignored))) {
                explain_phases(w, before, &from, until != NULL ? &to : NULL, NULL);
            }
            return;
        }
        // Each phase starts from the numbers of the last, so those stay in the scratch.
        if (count == MAX_EVENTS || scratch_mark(s).used > SCRATCH_LIMBS / 2) {
            working_remark(w, "and so on", "--events shows the working of every one");
            return;
        }
        const ScratchMark mark = scratch_mark(s);
        if ((to.hits_now & HIT_ANY_BOUNCE) != 0 && ++bounces > MAX_FULL_BOUNCES) {
            working_remark(w, "bounces likewise", "t = %s, P = %s, V' = %s", TERM(w, to.time),
                           TERM_VECTOR(w, vector_of(s, to.position)), TERM_VECTOR(w, bounce.out));
        } else {
            explain_phases(w, before, &from, &to, &bounce);
            explain_event(w, run->world, &to, &bounce);
        }
        scratch_rewind(s, mark);
        from = to;
    }
}
