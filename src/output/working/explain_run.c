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

void explain_trace_line(Working *w, const Wall *wall, const BallState *state, Value hit) {
    Buffer *out = &w->writer->out;
    if (w->writer->printer->table != NULL) {
        buffer_printf(out, "ball=%" PRIu64 " ", w->writer->ordinal);
    }
    buffer_printf(out, "t=%s",
                  working_format_double(w, surd_to_double(w->s, state->time), w->decimals).string);
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        buffer_printf(out, "%s%s", axis == AXIS_X ? " pos=(" : ", ",
                      format_for_trace(w, state->position[axis], POSITION_DECIMALS).string);
    }
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        const Printed v = format_for_trace(w, state->velocity[axis], VELOCITY_DECIMALS);
        buffer_printf(out, "%s%s%s", axis == AXIS_X ? ") vel=(" : ",",
                      v.string[0] == '-' ? "" : "+", v.string);
    }
    buffer_add_char(out, ')');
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

static void explain_event_location(Working *w, const World *world, const BallState *state,
                                   const SurdVec3 *normal) {
    static const char *const box_sides[AXIS_COUNT][2] = {{"the right", "the left"},
                                                         {"the top", "the bottom"},
                                                         {"the high z side", "the low z side"}};
    const unsigned box = state->hits_now & HIT_BOX;
    if (world->mode == RUN_ARENA && state->edge != NO_EDGE) {
        explain_segment(w, "where", world->wall->exact, state->edge);
    } else if ((box & (box - 1)) != 0) {
        working_remark(w, "where", "%s of the box",
                       w->is_3d && box != HIT_BOX ? "an edge" : "a corner");
    } else if (box != 0) {
        const Axis axis = (Axis)__builtin_ctz(box);
        working_remark(w, "where", "%s of the box%s",
                       box_sides[axis][surd_sign(w->s, surd_vec3_at(normal, axis)) > 0],
                       axis == AXIS_Z ? "" : ", with y up");
    }
}

static void explain_event_bounce(Working *w, const World *world, const TracedEvent *bounce) {
    Scratch *s = w->s;
    const Surd e = surd_of(world->restitution);
    working_step(w, "velocity before", "V", "%s", RESULT_VECTOR(w, bounce->in));
    if (world_has_gravity(world)) {
        working_length(w, "speed at impact", "|V|", bounce->in);
    }
    if (surd_vec_is_zero(s, &bounce->normal.xy) && surd_sign(s, bounce->normal.z) == 0) {
        working_remark(w, "corner", "V bounces off each contact point that it moves into");
        working_remark(w, "restitution", "e is %s, and the friction MU is %s", TERM(w, e),
                       EXACT_TERM(w, world->friction));
        working_step(w, "afterwards", "V'", "%s", RESULT_VECTOR(w, bounce->out));
        return;
    }
    working_step(w, "unit normal", "N", "%s", RESULT_VECTOR(w, bounce->normal));
    if (!exact_is_zero(world->friction)) {
        explain_bounce(w, exact_vec3(working_rational_pair(w, &bounce->in.xy), exact_int(0)),
                       &bounce->normal, surd_of(exact_int(1)),
                       &(Surface){world->restitution, world->friction}, &(Masses){exact_int(1)});
        return;
    }
    const Surd approach =
        working_dot(w, "along the normal", "s", "V · N", bounce->in, bounce->normal);
    working_step(w, "afterwards", "V'", "V - (1 + e) s N = %s - (1 + %s) × %s × %s = %s",
                 TERM_VECTOR(w, bounce->in), TERM(w, e), FACTOR(w, approach),
                 TERM_VECTOR(w, bounce->normal), RESULT_VECTOR(w, bounce->out));
}

typedef struct {
    const char *purpose, *reason;
} EventWords;

// For an event that is not a bounce.
static EventWords event_words(const World *world, unsigned hits) {
    if (hits == HIT_REST) {
        return (EventWords){"settles at", "its bounces have died out, and it lies on the wall"};
    }
    if (hits == HIT_LEAVE) {
        return (EventWords){"leaves the wall at", "the wall ends, or no longer presses on it"};
    }
    if (!world_has_gravity(world)) {
        return (EventWords){"stops at", "its speed has fallen to 0"};
    }
    return (EventWords){"stops at", exact_is_zero(world->friction)
                                        ? "it is at rest, and the wall supports its weight"
                                        : "it is at rest, and the wall and friction hold it"};
}

static void explain_event(Working *w, const World *world, const BallState *state,
                          const TracedEvent *bounce) {
    const bool is_bounce = (state->hits_now & HIT_ANY_BOUNCE) != 0;
    const EventWords words = event_words(world, state->hits_now);
    working_paragraph(w);
    working_step(w, is_bounce ? "bounce at" : words.purpose, "t", "%s", RESULT(w, state->time));
    working_step(w, "centre", "P", "%s",
                 RESULT_VECTOR(w, world_vector(w->s, world, state->position)));
    explain_event_location(w, world, state, &bounce->normal);
    if (is_bounce) {
        explain_event_bounce(w, world, bounce);
    } else {
        working_remark(w, "reason", "%s", words.reason);
        working_step(w, "velocity", "V", "%s", RESULT_VECTOR(w, bounce->out));
    }
    working_blank_line(w);
}

static BallState start_state(const Ball *ball) {
    BallState start = {surd_of(exact_int(0))};
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        start.position[axis] = surd_of(ball->centre.at[axis]);
        start.velocity[axis] = surd_of(ball->velocity.at[axis]);
    }
    return start;
}

static void explain_no_event(Working *w, const BallState *last, const Moment *until) {
    if ((last->hits_now & HIT_STOP) != 0) { // which is a conclusion already
        return;
    }
    working_paragraph(w);
    if (until != NULL) {
        working_remark(w, "conclusion", "there is no further event by t = %s",
                       TERM(w, until->time));
    } else {
        working_remark(w, "conclusion", "there is no further event, however long it runs");
    }
}

// Explains the motion after the last event, up to `until`, or for ever if that is NULL.
static void explain_last_phases(Working *w, const Run *run, const BallState *from,
                                const Moment *until) {
    Run after = *run;
    BallState to;
    Error ignored; // the run itself will meet the same error, and report it
    if (until == NULL || run_to(w->s, &after, until, &to, &ignored)) {
        explain_phases(w, *run, from, until != NULL ? &to : NULL, NULL);
    }
}

void explain_run(Working *w, const Run *run, const BallState *last_row, const Moment *until,
                 bool is_to_event) {
    enum { MAX_EVENTS = 50, MAX_FULL_BOUNCES = 3 };
    Scratch *s = w->s;
    BallState from = last_row != NULL ? *last_row : start_state(&run->ball);
    Run after = *run;
    for (int count = 0, bounces = 0; count == 0 || !is_to_event; count++) {
        const Run before = after;
        BallState to;
        TracedEvent bounce;
        Error ignored; // the run itself will meet the same error, and report it
        const EventStatus status = run_trace_event(s, &after, until, &to, &bounce, &ignored);
        if (status == EVENT_FAILED) {
            return;
        }
        if (status == EVENT_NONE) {
            // The rows of one phase do not each repeat its equations.
            if (last_row == NULL || count > 0 || is_to_event) {
                explain_last_phases(w, &before, &from, until);
            }
            if (is_to_event) {
                explain_no_event(w, &from, until);
            }
            return;
        }
        // Each phase starts from the numbers of the last, so those stay in the scratch.
        if (count == MAX_EVENTS || scratch_mark(s).used > SCRATCH_LIMBS / 2) {
            working_remark(w, "and so on", "--events shows the working for every event");
            return;
        }
        const ScratchMark mark = scratch_mark(s);
        const BallState phase_start = from;
        from = to;
        if ((to.hits_now & HIT_ANY_BOUNCE) != 0 && ++bounces > MAX_FULL_BOUNCES) {
            working_remark(w, "next bounce", "t = %s, P = %s, V' = %s", TERM(w, to.time),
                           TERM_VECTOR(w, world_vector(s, run->world, to.position)),
                           TERM_VECTOR(w, bounce.out));
        } else {
            explain_phases(w, before, &phase_start, &to, &bounce);
            explain_event(w, run->world, &to, &bounce);
        }
        scratch_rewind(s, mark);
    }
}
