#include <inttypes.h>

#include "output/working/explain.h"

enum { POSITION_DECIMALS = 2, VELOCITY_DECIMALS = 1 };

// A number too small for the usual decimals gets enough for two digits, unless -p says otherwise.
static Printed rounded(Working *w, Surd number, int usual) {
    const double value = surd_to_double(w->s, number);
    const double needed = value != 0 && fabs(value) < 0.1 ? 1 - floor(log10(fabs(value))) : usual;
    const int asked = w->numerals.decimals;
    return written_double(&w->numerals, value,
                          asked == PRINT_SHORTEST && needed <= PRINT_MAX_DECIMALS ? (int)needed
                                                                                  : asked);
}

static const char *plus_for(const Printed *number) {
    return number->string[0] == '-' ? "" : "+";
}

void explain_moment(Working *w, const Wall *wall, const BallState *state, Value hit) {
    Buffer *out = &w->writer->out;
    const Printed vx = rounded(w, state->velocity[AXIS_X], VELOCITY_DECIMALS);
    const Printed vy = rounded(w, state->velocity[AXIS_Y], VELOCITY_DECIMALS);
    if (w->writer->printer->table != NULL) {
        buffer_printf(out, "ball=%" PRIu64 " ", w->writer->ordinal);
    }
    buffer_printf(
        out, "t=%s pos=(%s, %s) vel=(%s%s,%s%s)",
        written_double(&w->numerals, surd_to_double(w->s, state->time), w->numerals.decimals)
            .string,
        rounded(w, state->position[AXIS_X], POSITION_DECIMALS).string,
        rounded(w, state->position[AXIS_Y], POSITION_DECIMALS).string, plus_for(&vx), vx.string,
        plus_for(&vy), vy.string);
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

static void explain_place(Working *w, const World *world, const BallState *state,
                          const SurdVec *normal) {
    static const char *const sides[AXIS_COUNT][2] = {{"the right", "the left"},
                                                     {"the top", "the bottom"}};
    const unsigned box = state->hits_now & (HIT_X | HIT_Y);
    if (world->mode == RUN_ARENA && state->edge != NO_EDGE) {
        explain_segment(w, "where", world->wall->exact, state->edge);
    } else if (box == (HIT_X | HIT_Y)) {
        working_say(w, "where", "a corner of the box");
    } else if (box != 0) {
        const Surd inward = box == HIT_X ? surd_vec_x(normal) : surd_vec_y(normal);
        working_say(w, "where", "%s of the box, with y up",
                    sides[box == HIT_Y][surd_sign(w->s, inward) > 0]);
    }
}

static void explain_rebound(Working *w, const World *world, const Reflection *bounce) {
    const Surd e = surd_of(world->restitution);
    working_step(w, "velocity before", "V", "%s", PAIR(w, bounce->in));
    if (surd_vec_is_zero(w->s, &bounce->normal)) {
        working_say(w, "corner", "V bounces off each touched place that it moves into");
    } else {
        working_step(w, "out of the wall", "N", "%s", PAIR(w, bounce->normal));
        working_dot(w, "along the normal", "s", "V · N", &bounce->in, &bounce->normal);
    }
    if (surd_vec_is_zero(w->s, &bounce->normal) || !exact_is_zero(world->friction)) {
        working_say(w, "restitution", "e is %s, and the friction MU is %s", TERM(w, e),
                    TERM(w, surd_of(world->friction)));
        working_step(w, "afterwards", "V'", "%s", PAIR(w, bounce->out));
        return;
    }
    working_step(w, "afterwards", "V'", "V - (1 + e) s N = %s - (1 + %s) × %s × %s = %s",
                 TERM_PAIR(w, bounce->in), TERM(w, e),
                 FACTOR(w, surd_vec_dot(w->s, &bounce->in, &bounce->normal)),
                 TERM_PAIR(w, bounce->normal), PAIR(w, bounce->out));
}

void explain_event(Working *w, const World *world, const BallState *state,
                   const Reflection *bounce) {
    const unsigned hits = state->hits_now;
    const bool is_bounce = (hits & HIT_ANY_BOUNCE) != 0;
    working_step(w,
                 is_bounce           ? "bounce at"
                 : hits == HIT_REST  ? "rest at"
                 : hits == HIT_LEAVE ? "leave at"
                                     : "stop at",
                 "t", "%s", RESULT(w, state->time));
    working_step(w, "centre", "P", "%s",
                 PAIR(w, surd_vec_from(w->s, state->position[AXIS_X], state->position[AXIS_Y])));
    explain_place(w, world, state, &bounce->normal);
    if (is_bounce) {
        explain_rebound(w, world, bounce);
    } else {
        working_say(w, "why", "%s",
                    hits == HIT_REST    ? "its bounces have died out, and it lies on the wall"
                    : hits == HIT_LEAVE ? "the wall ends, or no longer presses on it"
                                        : "nothing is left to move it");
        working_step(w, "velocity", "V", "%s", PAIR(w, bounce->out));
    }
    working_pause(w);
}
