#include "output/working/working.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    PURPOSE_WIDTH = 16,
    SYMBOL_WIDTH = 6,
    LINE_WIDTH = 80,
    MOST_STEP_BYTES = 8 * sizeof(Written)
};

Working working_start(RecordWriter *writer, int decimals) {
    return (Working){
        writer, writer->scratch, {writer->scratch, decimals, false}, writer->out.length};
}

bool working_end(Working *w, Error *error) {
    const bool ok = scratch_check(w->writer->scratch, error) &&
                    (!w->numerals.overflowed ||
                     error_set(error, "a step of the working is beyond 1.8e308, the largest "
                                      "number that can be printed; rescale the inputs"));
    if (!ok) {
        w->writer->out.length = w->start;
        return false;
    }
    w->writer->records++;
    return record_writer_spill_if_full(w->writer, error);
}

// Every character here takes one column.
static int width_of(Text text) {
    int width = 0;
    for (size_t i = 0; i < text.length; i++) {
        width += ((unsigned char)text.data[i] & 0xC0) != 0x80;
    }
    return width;
}

// Up to the next = or ≈, with the space before it.
static Text take_link(const char **chain) {
    const char *start = *chain;
    const char *equals = strstr(start + 1, " = ");
    const char *about = strstr(start + 1, " ≈ ");
    *chain = equals != NULL && (about == NULL || equals < about) ? equals
             : about != NULL                                     ? about
                                                                 : start + strlen(start);
    return text_between(start, *chain);
}

void working_step(Working *w, const char *purpose, const char *symbol, const char *format, ...) {
    Buffer *out = &w->writer->out;
    char chain[MOST_STEP_BYTES] = " = ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(chain + strlen(" = "), sizeof chain - strlen(" = "), format, arguments);
    va_end(arguments);
    const int indent = PURPOSE_WIDTH + SYMBOL_WIDTH;
    const int gap = indent - width_of(text_of(purpose)) - width_of(text_of(symbol));
    buffer_printf(out, "%s%*s%s", purpose, gap > 0 ? gap : 1, "", symbol);
    Text last = TEXT("");
    int column = indent;
    for (const char *rest = chain; *rest != '\0';) {
        const Text link = take_link(&rest);
        if (text_equal(link, TEXT(" =")) || text_equal(link, last)) { // a bare = comes before an ≈
            continue;
        }
        if (column > indent && column + width_of(link) > LINE_WIDTH) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_add(out, link);
        column += width_of(link);
        last = link;
    }
    buffer_add_char(out, '\n');
}

void working_say(Working *w, const char *purpose, const char *format, ...) {
    char line[MOST_STEP_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_printf(&w->writer->out, "%-*s   %s\n", PURPOSE_WIDTH + SYMBOL_WIDTH, purpose, line);
}

void working_pause(Working *w) {
    buffer_add_char(&w->writer->out, '\n');
}

void working_difference(Working *w, const char *purpose, const char *symbol, const char *formula,
                        const SurdVec *u, const SurdVec *v) {
    const SurdVec minus = surd_vec_times_sign(v, -1);
    working_step(w, purpose, symbol, "%s = %s - %s = %s", formula, TERM_PAIR(w, *u),
                 TERM_PAIR(w, *v), PAIR(w, surd_vec_add(w->s, u, &minus)));
}

void working_dot(Working *w, const char *purpose, const char *symbol, const char *formula,
                 const SurdVec *u, const SurdVec *v) {
    working_step(w, purpose, symbol, "%s%s%s × %s + %s × %s = %s", formula,
                 formula[0] != '\0' ? " = " : "", FACTOR(w, surd_vec_x(u)),
                 FACTOR(w, surd_vec_x(v)), FACTOR(w, surd_vec_y(u)), FACTOR(w, surd_vec_y(v)),
                 RESULT(w, surd_vec_dot(w->s, u, v)));
}

void working_length(Working *w, const char *purpose, const char *symbol, const SurdVec *v) {
    working_step(w, purpose, symbol, "√(%s² + %s²) = %s", FACTOR(w, surd_vec_x(v)),
                 FACTOR(w, surd_vec_y(v)), RESULT(w, surd_vec_length(w->s, v)));
}

void working_along(Working *w, const char *purpose, const char *symbol, const char *formula,
                   Vec origin, Surd amount, const SurdVec *direction, const SurdVec *end) {
    working_step(w, purpose, symbol, "%s = %s + %s × %s = %s", formula,
                 TERM_PAIR(w, surd_vec_of(origin)), FACTOR(w, amount), TERM_PAIR(w, *direction),
                 PAIR(w, *end));
}
