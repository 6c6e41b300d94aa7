#include "stream/pen.h"

#include "output/quote.h"
#include "stream/echo.h"

enum { SPILL_BYTES = 1 << 20, LONE_SPILL_BYTES = 1 << 16 };

// Writes one field and the byte after it. Without a result, the field is empty. False if it is too
// large to print.
ALWAYS_INLINE bool write_field(Pen *pen, const Field *field, void *result, char next) {
    const Value value = result != NULL ? field->get(pen->scratch, result) : value_empty();
    value_write(&pen->out, &pen->printer->style, field->type, value, next);
    return value.kind != VALUE_TOO_LARGE;
}

// This and the next return the first field that is too large, or NULL.
__attribute__((noinline)) static const Field *write_json(Pen *pen, void *result) {
    const Printer *printer = pen->printer;
    Buffer *out = &pen->out;
    OpenJson open = {.closer = '}', .is_empty = true};
    if (printer->echoes_rows) {
        open = echo_json(pen->scratch, out, printer, &pen->parser, pen->row);
        out->failed |= pen->parser.spare.failed;
    } else {
        buffer_add_char(out, '{');
    }
    if (printer->field_count == 0 || !open.is_empty) {
        buffer_add_char(out, printer->field_count > 0 ? ',' : open.closer);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        if (open.taken != NULL) {
            buffer_add_char(out, '"');
            add_unique_name(out, text_of(printer->fields[i]->name), open.taken);
            buffer_add(out, TEXT("\":"));
        } else if (open.closer == '}') {
            buffer_add(out, names_get(&printer->keys, printer->first_field + i));
        }
        if (!write_field(pen, printer->fields[i], result,
                         i + 1 < printer->field_count ? ',' : open.closer)) {
            return printer->fields[i];
        }
    }
    buffer_add_char(out, printer->style.dialect.line_end[0]);
    return NULL;
}

__attribute__((noinline)) static void write_row(Pen *pen) {
    const Printer *printer = pen->printer;
    const Dialect *dialect = &printer->style.dialect;
    if (printer->field_count == 0) {
        buffer_add(&pen->out, pen->row);
        buffer_add_char(&pen->out, dialect->line_end[0]);
    } else if (pen->parser.was_plain) {
        buffer_add(&pen->out, pen->row);
        buffer_add_char(&pen->out, dialect->separator);
    } else {
        echo_delimited(&pen->out, printer->table, pen->row, true);
    }
}

ALWAYS_INLINE const Field *write_delimited(Pen *pen, void *result) {
    const Printer *printer = pen->printer;
    const Dialect *dialect = &printer->style.dialect;
    if (printer->echoes_rows) {
        write_row(pen);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        const bool is_last = i + 1 == printer->field_count;
        if (!write_field(pen, printer->fields[i], result,
                         *(is_last ? dialect->line_end : &dialect->separator))) {
            return printer->fields[i];
        }
    }
    return NULL;
}

ALWAYS_INLINE const Field *write_record(Pen *pen, void *result) {
    const Dialect *dialect = &pen->printer->style.dialect;
    const Field *too_large =
        dialect->is_json ? write_json(pen, result) : write_delimited(pen, result);
    if (dialect->line_end[1] != '\0') {
        buffer_add_char(&pen->out, dialect->line_end[1]);
    }
    return too_large;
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
    const size_t start = pen->out.length;
    const Field *too_large = write_record(pen, result);
    if (too_large != NULL || pen->scratch->exhausted) {
        pen->out.length = start;
        return pen_check_scratch(pen, error) &&
               error_set(error,
                         "%s is beyond 1.8e308, the largest number that can be printed; rescale "
                         "the inputs",
                         too_large->name);
    }
    pen->records++;
    return pen_spill_if_full(pen, error);
}

void pen_blank(Pen *pen) {
    if (!pen->printer->is_silent && !pen->printer->filters) {
        write_record(pen, NULL);
        pen->records++;
    }
}
