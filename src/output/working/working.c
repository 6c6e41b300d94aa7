#include "output/working/working.h"

#include <stdarg.h>
#include <stdio.h>

enum { PURPOSE_WIDTH = 16, SYMBOL_WIDTH = 6 };

Working working_start(RecordWriter *writer, int decimals) {
    return (Working){writer, writer->scratch, decimals, writer->out.length, false};
}

bool working_end(Working *w, Error *error) {
    const bool ok =
        scratch_check(w->writer->scratch, error) &&
        (!w->overflowed || error_set(error, "a step of the working is beyond 1.8e308, the largest "
                                            "number that can be printed; rescale the inputs"));
    if (!ok) {
        w->writer->out.length = w->start;
        return false;
    }
    w->writer->records++;
    return record_writer_spill_if_full(w->writer, error);
}

__attribute__((format(printf, 2, 0))) static void finish_line(Working *w, const char *format,
                                                              va_list arguments) {
    char line[4 * sizeof(Written)];
    vsnprintf(line, sizeof line, format, arguments);
    buffer_printf(&w->writer->out, "%s\n", line);
}

void working_step(Working *w, const char *purpose, const char *symbol, const char *format, ...) {
    buffer_printf(&w->writer->out, "%-*s%*s = ", PURPOSE_WIDTH, purpose, SYMBOL_WIDTH, symbol);
    va_list arguments;
    va_start(arguments, format);
    finish_line(w, format, arguments);
    va_end(arguments);
}

void working_say(Working *w, const char *purpose, const char *format, ...) {
    buffer_printf(&w->writer->out, "%-*s   ", PURPOSE_WIDTH + SYMBOL_WIDTH, purpose);
    va_list arguments;
    va_start(arguments, format);
    finish_line(w, format, arguments);
    va_end(arguments);
}

void working_pause(Working *w) {
    buffer_add_char(&w->writer->out, '\n');
}

static Printed print_or_flag(Working *w, double number) {
    w->overflowed |= !isfinite(number);
    return printed(isfinite(number) ? number : 0, w->decimals);
}

Written written_double(Working *w, double number) {
    Written text;
    snprintf(text.string, sizeof text.string, "%s", print_or_flag(w, number).string);
    return text;
}

Written written_factor(Working *w, Surd number) {
    const Printed plain = print_or_flag(w, surd_to_double(w->s, number));
    Written text;
    snprintf(text.string, sizeof text.string, plain.string[0] == '-' ? "(%s)" : "%s", plain.string);
    return text;
}

Written written_pair(Working *w, SurdVec pair) {
    const Printed x = print_or_flag(w, surd_to_double(w->s, surd_vec_x(&pair)));
    const Printed y = print_or_flag(w, surd_to_double(w->s, surd_vec_y(&pair)));
    Written text;
    snprintf(text.string, sizeof text.string, "(%s, %s)", x.string, y.string);
    return text;
}
