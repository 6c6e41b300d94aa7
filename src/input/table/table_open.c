#include "input/table/table_open.h"

#include "base/console.h"
#include "input/table/preamble.h"
#include "input/table/row.h"
#include "input/text/cell_number.h"

// Among semicolons the comma is the decimal mark, unless the first row shows otherwise.
static bool uses_decimal_comma(const Table *table, Text first_row) {
    if (table->wants.mark != MARK_DETECT || table->dialect.separator != ';') {
        return table->wants.mark == MARK_COMMA;
    }
    bool has_point = false;
    for (size_t i = 0; i < table->binding.count; i++) {
        Cell cell;
        if (cells_find(&table->dialect, first_row, table->binding.links[i].column, &cell)) {
            has_point |= cell_has_decimal_point(text_trim(cell.text));
        }
    }
    return !has_point;
}

static bool bind_columns(Table *table, const Reader *reader, Error *error) {
    if (table->has_header) {
        return binding_from_names(&table->wants, &table->names, &table->binding, error) ==
                   BIND_OK ||
               reader_blame(reader, table->header_line, error);
    }
    if (!binding_from_positions(&table->wants, &table->binding, &table->unbound)) {
        table->binding = (Binding){0};
    }
    return true;
}

// The first row settles which of the optional inputs there are.
static bool try_first_row(Scratch *s, Table *table, const Reader *reader, Text row, Error *error) {
    RowParser parser = {.table = table};
    Query query = {0};
    const ScratchMark mark = scratch_mark(s);
    row_parse(s, &parser, row, &query, error);
    scratch_rewind(s, mark);
    bool ok = true;
    if (record_shape(&table->dialect, row) == RECORD_OBJECT) {
        ok = parser.keys.count == 0 || parser.status == BIND_OK || parser.status == BIND_PARTIAL;
        table->inputs = parser.binding.inputs;
        table->length_unit = parser.binding.length_unit;
        table->is_geographic = parser.binding.is_geographic;
    } else if (table->binding.count > 0) {
        table->inputs |= query.given;
    } else {
        ok = error_set(error, "%s", table->unbound.message);
    }
    row_parser_free(&parser);
    return ok || reader_blame(reader, reader->held.records[reader->held.count - 1].line, error);
}

bool table_open(Scratch *s, Table *table, Reader *reader, const Wants *wants, Error *error) {
    *table = (Table){.wants = *wants};
    if (!preamble_read(s, table, reader, error) || !bind_columns(table, reader, error)) {
        return false;
    }
    const Batch *held = &reader->held;
    const Text first_row = held->count > 0 ? batch_text(held, held->count - 1) : TEXT("");
    table->dialect.decimal_comma = uses_decimal_comma(table, first_row);
    if (table->dialect.is_json || table->dialect.line_end == NULL) {
        table->dialect.line_end = "\n";
    }
    reader->framer.dialect = table->dialect;
    table->inputs = table->binding.inputs;
    table->length_unit = table->length_unit != 0 ? table->length_unit : table->binding.length_unit;
    table->is_geographic = table->binding.is_geographic;
    if (held->count > 0 && !try_first_row(s, table, reader, first_row, error)) {
        return false;
    }
    table->inputs |= wants->inputs.required;
    if (table->is_geographic) {
        console_note(
            "%s: warning: longitude and latitude are taken as flat x and y, so results are "
            "in planar degrees; project them first for true distances",
            reader->source.name.string);
    }
    return true;
}

void table_free(Table *table) {
    buffer_free(&table->header);
    names_free(&table->names);
}
