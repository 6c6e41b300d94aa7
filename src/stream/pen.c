#include "stream/pen.h"

#include "output/quote.h"
#include "stream/echo.h"

enum { SPILL_BYTES = 1 << 20, LONE_SPILL_BYTES = 1 << 16 };

static void write_json(Pen *pen, const Value values[]) {
    const Printer *printer = pen->printer;
    Buffer *out = &pen->out;
    OpenJson open = {.closer = '}', .is_empty = true};
    if (printer->echoes_rows) {
        open = echo_json(pen->scratch, out, printer, &pen->parser, pen->row);
    } else {
        buffer_add_char(out, '{');
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        if (i > 0 || !open.is_empty) {
            buffer_add_char(out, ',');
        }
        if (open.taken != NULL) {
            buffer_add_char(out, '"');
            add_unique_name(out, text_of(printer->fields[i]->name), open.taken);
            buffer_add(out, TEXT("\":"));
        } else if (open.closer == '}') {
            buffer_add(out, names_get(&printer->keys, printer->first_field + i));
        }
        value_write(out, &printer->style, printer->fields[i]->type, &values[i]);
    }
    buffer_add_char(out, open.closer);
}

static void write_delimited(Pen *pen, const Value values[]) {
    const Printer *printer = pen->printer;
    if (printer->echoes_rows && pen->parser.was_plain && printer->field_count > 0) {
        buffer_add(&pen->out, pen->row);
        buffer_add_char(&pen->out, printer->style.dialect.separator);
    } else if (printer->echoes_rows) {
        echo_delimited(&pen->out, printer->table, pen->row, printer->field_count > 0);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        if (i > 0) {
            buffer_add_char(&pen->out, printer->style.dialect.separator);
        }
        value_write(&pen->out, &printer->style, printer->fields[i]->type, &values[i]);
    }
}

static void write_record(Pen *pen, const Value values[]) {
    const Dialect *dialect = &pen->printer->style.dialect;
    if (dialect->is_json) {
        write_json(pen, values);
    } else {
        write_delimited(pen, values);
    }
    pen->out.failed |= pen->parser.spare.failed;
    buffer_add_char(&pen->out, dialect->line_end[0]);
    if (dialect->line_end[1] != '\0') {
        buffer_add_char(&pen->out, dialect->line_end[1]);
    }
    pen->records++;
}

bool pen_check_scratch(const Pen *pen, Error *error) {
    return !pen->scratch->exhausted ||
           error_set(error, "the exact answer needs too many digits; use shorter numbers, or "
                            "numbers closer in size");
}

bool pen_spill_if_full(Pen *pen, Error *error) {
    const size_t full = pen->printer->table != NULL ? SPILL_BYTES : LONE_SPILL_BYTES;
    return (pen->out.length < full && !pen->out.failed) || pen->spill(pen) ||
           error_set(error, "the run is over");
}

bool pen_record(Pen *pen, void *result, bool is_match, Error *error) {
    const Printer *printer = pen->printer;
    pen->matched |= is_match;
    if (printer->is_silent || (printer->filters && !is_match)) {
        return pen_check_scratch(pen, error);
    }
    Value values[MOST_FIELDS];
    for (size_t i = 0; i < printer->field_count; i++) {
        values[i] = printer->fields[i]->get(pen->scratch, result);
        if (values[i].kind == VALUE_NUMBER && isinf(values[i].number) && !pen->scratch->exhausted) {
            return error_set(
                error,
                "%s is beyond 1.8e308, the largest number that can be printed; rescale the inputs",
                printer->fields[i]->name);
        }
    }
    if (!pen_check_scratch(pen, error)) {
        return false;
    }
    write_record(pen, values);
    return pen_spill_if_full(pen, error);
}

void pen_blank(Pen *pen) {
    static const Value empty[MOST_FIELDS];
    if (!pen->printer->is_silent && !pen->printer->filters) {
        write_record(pen, empty);
    }
}
