#include <inttypes.h>

#include "output/working/explain.h"

enum { POSITION_DECIMALS = 2, VELOCITY_DECIMALS = 1 };

// A number too small for the usual decimals gets enough for two digits, unless -p says otherwise.
static Written rounded(Working *w, Surd number, int usual) {
    const double value = surd_to_double(w->s, number);
    const int asked = w->decimals;
    if (asked == PRINT_SHORTEST) {
        const double needed =
            value != 0 && fabs(value) < 0.1 ? 1 - floor(log10(fabs(value))) : usual;
        w->decimals = needed <= PRINT_MAX_DECIMALS ? (int)needed : PRINT_SHORTEST;
    }
    const Written text = written_double(w, value);
    w->decimals = asked;
    return text;
}

static const char *plus_for(const Written *number) {
    return number->string[0] == '-' ? "" : "+";
}

void explain_moment(Working *w, const Wall *wall, const BallState *state, Value hit) {
    Buffer *out = &w->writer->out;
    const Written vx = rounded(w, state->velocity[AXIS_X], VELOCITY_DECIMALS);
    const Written vy = rounded(w, state->velocity[AXIS_Y], VELOCITY_DECIMALS);
    if (w->writer->printer->table != NULL) {
        buffer_printf(out, "ball=%" PRIu64 " ", w->writer->ordinal);
    }
    buffer_printf(out, "t=%s pos=(%s, %s) vel=(%s%s,%s%s)", NUMBER(w, state->time),
                  rounded(w, state->position[AXIS_X], POSITION_DECIMALS).string,
                  rounded(w, state->position[AXIS_Y], POSITION_DECIMALS).string, plus_for(&vx),
                  vx.string, plus_for(&vy), vy.string);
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
