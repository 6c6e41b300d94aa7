#include "output/record/record_writer.h"

#include "output/record/echo.h"
#include "output/record/quote.h"

enum { SPILL_BYTES = 1 << 20, LONE_SPILL_BYTES = 1 << 16 };

// Without a result, every field is empty.
ALWAYS_INLINE Value value_for(Pen *pen, const Field *field, void *result) {
    return result != NULL ? field_value(pen->scratch, field, result) : value_empty();
}

// The writers of records stop at a field that is too large to print, and return it; else NULL.
NOT_INLINE static const Field *write_json(Pen *pen, void *result) {
    const Printer *printer = pen->printer;
    Buffer *out = &pen->out;
    OpenJson open = {.closer = '}', .is_empty = true};
    if (printer->echoes_rows) {
        open = echo_json(pen->scratch, out, printer, &pen->parser, pen->row);
        out->failed |= pen->parser.spare.failed;
    } else {
        buffer_add_char(out, '{');
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        const Field *field = printer->fields[i];
        if (i > 0 || !open.is_empty) {
            buffer_add_char(out, ',');
        }
        if (open.taken != NULL) {
            buffer_add_char(out, '"');
            add_unique_name(out, text_of(field->name), open.taken);
            buffer_add(out, TEXT("\":"));
        } else if (open.closer == '}') {
            buffer_add(out, names_get(&printer->keys, printer->first_field + i));
        }
        const Value value = value_for(pen, field, result);
        if (value.kind == VALUE_TOO_LARGE) {
            return field;
        }
        value_write(out, &printer->style, field->type, value);
    }
    buffer_add(out, (Text){(const char[]){open.closer, '\n'}, 2});
    return NULL;
}

NOT_INLINE static void echo_row(Pen *pen) {
    const Printer *printer = pen->printer;
    if (pen->parser.was_plain && printer->field_count > 0) {
        buffer_add(&pen->out, pen->row);
        buffer_add_char(&pen->out, printer->style.dialect.separator);
    } else {
        echo_delimited(&pen->out, printer->table, pen->row, printer->field_count > 0);
    }
}

// Numbers go straight into room that is reserved for the whole record.
ALWAYS_INLINE const Field *write_delimited(Pen *pen, void *result) {
    const Printer *printer = pen->printer;
    const Style *style = &printer->style;
    const size_t room = (printer->field_count + 1) * PRINT_ROOM;
    if (printer->echoes_rows) {
        echo_row(pen);
    }
    const char separator = style->dialect.separator;
    const int decimals = style->decimals;
    const Field *const *const end = printer->fields + printer->field_count;
    char *at = buffer_reserve(&pen->out, room);
    if (at == NULL) {
        return NULL;
    }
    for (const Field *const *field = printer->fields; field < end; field++) {
        const Value value = value_for(pen, *field, result);
        if (LIKELY(value_is_bare_number(style, (*field)->type, value))) {
            at = print_decimal(at, value_decimal(value), decimals);
        } else if (value.kind == VALUE_EMPTY) {
            at = value_write_empty(at, &style->dialect, (*field)->type);
        } else if (value.kind == VALUE_TOO_LARGE) {
            return *field;
        } else {
            buffer_end_at(&pen->out, at);
            value_write(&pen->out, style, (*field)->type, value);
            if ((at = buffer_reserve(&pen->out, room)) == NULL) {
                return NULL;
            }
        }
        *at++ = separator;
    }
    at -= printer->field_count > 0;
    memcpy(at, style->dialect.line_end, 2); // it has two bytes, or one and a NUL
    buffer_end_at(&pen->out, at + 1 + (style->dialect.line_end[1] != '\0'));
    return NULL;
}

ALWAYS_INLINE const Field *write_record(Pen *pen, void *result) {
    return pen->printer->style.dialect.is_json ? write_json(pen, result)
                                               : write_delimited(pen, result);
}

bool pen_check_scratch(const Pen *pen, Error *error) {
    return !pen->scratch->exhausted ||
           error_set(error, "the exact answer needs too many digits; use shorter numbers, or "
                            "numbers closer in size");
}

static inline bool is_full(const Pen *pen) {
    const size_t limit = pen->printer->table != NULL ? SPILL_BYTES : LONE_SPILL_BYTES;
    return pen->out.length >= limit || pen->out.failed;
}

bool pen_spill_if_full(Pen *pen, Error *error) {
    return !is_full(pen) || pen->spill(pen) || error_set(error, "the run is over");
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
        return pen->scratch->exhausted
                   ? pen_check_scratch(pen, error)
                   : error_set(error,
                               "%s is beyond 1.8e308, the largest number that can be printed; "
                               "rescale the inputs",
                               too_large->name);
    }
    pen->records++;
    return LIKELY(!is_full(pen)) || pen_spill_if_full(pen, error);
}

void pen_blank(Pen *pen) {
    if (!pen->printer->is_silent && !pen->printer->filters) {
        write_record(pen, NULL);
        pen->out.failed |= pen->parser.spare.failed;
        pen->records++;
    }
}
