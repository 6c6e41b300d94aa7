#include "output/record/echo_json.h"

#include "core/number/print.h"
#include "input/text/cell_number.h"
#include "input/text/feature.h"
#include "output/record/quote.h"

enum { LONGEST_EXACT_INTEGER = 15 };

// An id such as 007, 0E8 or one too long for a double would not survive as a number.
static bool is_safely_a_number(Text text) {
    size_t digits = 0;
    bool has_exponent = false;
    bool is_plainly_real = false; // it has a point, or a sign in its exponent
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        digits += is_digit(c);
        is_plainly_real |= c == '.' || (has_exponent && !is_digit(c));
        has_exponent |= to_lower(c) == 'e';
    }
    return json_is_number(text) &&
           (is_plainly_real || (!has_exponent && digits <= LONGEST_EXACT_INTEGER));
}

static void write_cell(Scratch *s, Buffer *out, RowParser *parser, const Cell *cell,
                       bool is_input) {
    const Dialect *dialect = &parser->table->dialect;
    if (dialect->is_json) {
        const size_t quotes = cell->kind == CELL_QUOTED;
        quote_json_text(out, (Text){cell->text.data - quotes, cell->text.length + 2 * quotes},
                        &parser->spare);
        return;
    }
    const Text text = cell_content(dialect, cell, &parser->spare);
    const bool may_mark_thousands = dialect->decimal_comma && text_contains(text, '.');
    Exact value;
    Error ignored;
    if (!may_mark_thousands &&
        (is_input ? json_is_number(text) : cell->kind == CELL_BARE && is_safely_a_number(text))) {
        buffer_add(out, text);
    } else if (is_input && cell_number(s, dialect, text, &value, &ignored)) {
        buffer_add_string(out, PRINTED(exact_to_double(s, value)));
    } else {
        quote_json(out, text);
    }
}

// False if the row turns out not to be made of cells.
static bool write_cells(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser,
                        Text row) {
    const Table *table = parser->table;
    const Binding *binding = &table->binding;
    Cells cells = cells_of(&table->dialect, row);
    size_t column = 0;
    size_t link = 0;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (column >= printer->first_field && cell.text.length == 0) {
            continue;
        }
        buffer_add_char(out, column > 0 ? ',' : '{');
        if (column < printer->first_field) {
            buffer_add(out, names_get(&printer->keys, column));
        } else {
            buffer_printf(out, "\"" UNNAMED_COLUMN "\":", column + 1);
        }
        while (link < binding->count && binding->links[link].column < column) {
            link++;
        }
        write_cell(s, out, parser, &cell,
                   link < binding->count && binding->links[link].column == column);
    }
    return cells.json.problem == NULL && column > 0 && printer->first_field > 0;
}

static bool is_well_formed(Text row) {
    Json json = json_over(row);
    JsonValue value;
    return json_value(&json, &value) && value.kind == JSON_NESTED;
}

static OpenJson echo_feature(Buffer *out, RowParser *parser, Text row) {
    FeatureParts parts;
    if (feature_split(row, &parts) != NULL) {
        buffer_add(out, TEXT("{\"type\":\"Feature\",\"geometry\":null,\"properties\":{\"row\":"));
        quote_json(out, row);
        return (OpenJson){.closer = '}', .rest = TEXT("}")};
    }
    const Text own =
        parts.properties.data != NULL ? parts.properties : (Text){text_end(row) - 1, 0};
    const Text inside =
        text_starts_with(own, TEXT("{")) ? text_trim((Text){own.data, own.length - 1}) : TEXT("{");
    quote_json_text(out, text_between(row.data, own.data), &parser->spare);
    buffer_add(out, own.length > 0 ? TEXT("") : TEXT(",\"properties\":"));
    quote_json_text(out, inside, &parser->spare);
    return (OpenJson){'}', inside.length == 1, &parser->keys,
                      text_between(text_end(own), text_end(row))};
}

OpenJson echo_json(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser, Text row) {
    const Table *table = parser->table;
    const RecordShape shape = record_shape(&table->dialect, row);
    const size_t start = out->length;
    if (table->dialect.has_features) {
        return echo_feature(out, parser, row);
    }
    if (shape == RECORD_OBJECT || (shape == RECORD_ARRAY && printer->keeps_arrays)) {
        if (parser->was_plain || is_well_formed(row)) {
            Text inside = {row.data, row.length - 1};
            if (parser->was_plain) {
                buffer_add(out, inside);
            } else {
                inside = text_trim(inside);
                quote_json_text(out, inside, &parser->spare);
            }
            return (OpenJson){text_end(row)[-1], inside.length == 1,
                              shape == RECORD_OBJECT ? &parser->keys : NULL};
        }
    } else if (!parser->was_operands && write_cells(s, out, printer, parser, row)) {
        return (OpenJson){.closer = '}'};
    }
    out->length = start;
    buffer_add(out, TEXT("{\"row\":"));
    quote_json(out, row);
    return (OpenJson){.closer = '}'};
}
