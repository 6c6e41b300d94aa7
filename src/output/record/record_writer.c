#include "output/record/record_writer.h"

#include "output/record/echo_delimited.h"
#include "output/record/echo_json.h"
#include "output/record/quote.h"

enum { SPILL_BYTES = 1 << 20, LONE_SPILL_BYTES = 1 << 16 };

// Without a result, every field is empty.
ALWAYS_INLINE Value value_for(RecordWriter *writer, const Field *field, void *result) {
    return result != NULL ? field_value(writer->scratch, field, result) : value_empty();
}

// The writers of records stop at a field that is too large to print, and return it; else NULL.
NOT_INLINE static const Field *write_json(RecordWriter *writer, void *result) {
    const Printer *printer = writer->printer;
    Buffer *out = &writer->out;
    OpenJson open = {.closer = '}', .is_empty = true};
    if (printer->echoes_rows) {
        buffer_add(out, printer->is_collection ? TEXT(",\n") : TEXT(""));
        open = echo_json(writer->scratch, out, printer, &writer->parser, writer->row);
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
        const Value value = value_for(writer, field, result);
        if (value.kind == VALUE_TOO_LARGE) {
            return field;
        }
        value_write(out, &printer->style, field->type, value);
    }
    buffer_add_char(out, open.closer);
    if (open.rest.length > 0) {
        quote_json_text(out, open.rest, &writer->parser.spare);
    }
    if (!printer->is_collection) {
        buffer_add_char(out, '\n');
    }
    out->failed |= writer->parser.spare.failed;
    return NULL;
}

NOT_INLINE static void echo_row(RecordWriter *writer) {
    const Printer *printer = writer->printer;
    if (writer->parser.was_plain && printer->field_count > 0) {
        buffer_add(&writer->out, writer->row);
        buffer_add_char(&writer->out, printer->style.dialect.separator);
    } else {
        echo_delimited(&writer->out, printer->table, writer->row, printer->field_count > 0);
    }
}

// Alone in a CSV record it would make a blank line, which readers pass over.
static char *write_empty_cell(char *at, const Printer *printer, FieldType type) {
    const Dialect *dialect = &printer->style.dialect;
    if (printer->field_count > 1 || printer->echoes_rows || dialect->separator != ',') {
        return value_write_empty(at, dialect, type);
    }
    at[0] = at[1] = '"';
    return at + 2;
}

static inline char *end_line(char *at, const Dialect *dialect) {
    const bool is_long = dialect->line_end[1] != '\0';
    memcpy(at, dialect->line_end, 2); // it has two bytes, or one and a NUL
    return at + 1 + is_long;
}

// Numbers go straight into room that is reserved for the whole record.
ALWAYS_INLINE const Field *write_delimited(RecordWriter *writer, void *result) {
    const Printer *printer = writer->printer;
    const Style *style = &printer->style;
    const size_t room = (printer->field_count + 1) * PRINT_ROOM;
    if (printer->echoes_rows) {
        echo_row(writer);
    }
    const char separator = style->dialect.separator;
    const int decimals = style->decimals;
    const Field *const *const end = printer->fields + printer->field_count;
    char *at = buffer_reserve(&writer->out, room);
    if (at == NULL) {
        return NULL;
    }
    for (const Field *const *field = printer->fields; field < end; field++) {
        const Value value = value_for(writer, *field, result);
        if (LIKELY(value_is_bare_number(style, (*field)->type, value))) {
            at = print_decimal(at, value_decimal(value), decimals);
        } else if (value.kind == VALUE_EMPTY) {
            at = write_empty_cell(at, printer, (*field)->type);
        } else if (value.kind == VALUE_TOO_LARGE) {
            return *field;
        } else {
            buffer_end_at(&writer->out, at);
            value_write(&writer->out, style, (*field)->type, value);
            if ((at = buffer_reserve(&writer->out, room)) == NULL) {
                return NULL;
            }
        }
        *at++ = separator;
    }
    buffer_end_at(&writer->out, end_line(at - (printer->field_count > 0), &style->dialect));
    return NULL;
}

ALWAYS_INLINE const Field *write_record(RecordWriter *writer, void *result) {
    return writer->printer->style.dialect.is_json ? write_json(writer, result)
                                                  : write_delimited(writer, result);
}

static inline bool is_full(const RecordWriter *writer) {
    const size_t limit = writer->printer->table != NULL ? SPILL_BYTES : LONE_SPILL_BYTES;
    return writer->out.length >= limit || writer->out.failed;
}

bool record_writer_spill_if_full(RecordWriter *writer, Error *error) {
    return !is_full(writer) || writer->spill(writer) || error_set(error, "the run is over");
}

bool record_write(RecordWriter *writer, void *result, bool is_contact, Error *error) {
    const Printer *printer = writer->printer;
    const bool is_match = is_contact != printer->inverts;
    writer->matched |= is_match;
    if (printer->is_silent || (printer->filters && !is_match)) {
        return scratch_check(writer->scratch, error);
    }
    const size_t start = writer->out.length;
    const Field *too_large = write_record(writer, result);
    if (too_large != NULL || writer->scratch->exhausted) {
        writer->out.length = start;
        return writer->scratch->exhausted
                   ? scratch_check(writer->scratch, error)
                   : error_set(error,
                               "%s is beyond 1.8e308, the largest number that can be printed; "
                               "rescale the inputs",
                               too_large->name);
    }
    writer->records++;
    return LIKELY(!is_full(writer)) || record_writer_spill_if_full(writer, error);
}

bool record_is_one_number(const Printer *printer) {
    return printer->field_count == 1 && !printer->style.dialect.is_json &&
           value_is_bare_number(&printer->style, printer->fields[0]->type, value_of_double(0)) &&
           !printer->echoes_rows && !printer->filters && !printer->is_silent;
}

bool record_write_numbers(RecordWriter *writer, const double numbers[], size_t count) {
    const Style style = writer->printer->style;
    char *at = buffer_reserve(&writer->out, (count + 1) * PRINT_ROOM);
    if (at != NULL) {
        for (size_t i = 0; i < count; i++) {
            at = print_decimal(at, shortest_decimal(numbers[i]), style.decimals);
            at = end_line(at, &style.dialect);
        }
        buffer_end_at(&writer->out, at);
    }
    writer->records += count;
    return !is_full(writer) || writer->spill(writer);
}

void record_write_blank(RecordWriter *writer) {
    if (!writer->printer->is_silent && !writer->printer->filters) {
        write_record(writer, NULL);
        writer->records++;
    }
}
