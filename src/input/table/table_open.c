#include "input/table/table_open.h"

#include <inttypes.h>

#include "base/console.h"
#include "input/table/column_notes.h"
#include "input/table/foreign.h"
#include "input/table/geometry_check.h"
#include "input/table/plain_row.h"
#include "input/table/preamble.h"
#include "input/table/row.h"
#include "input/text/cell_number.h"
#include "input/text/feature.h"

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

static void note_layout(const Table *table, const Reader *reader, const Names *names,
                        const Binding *binding) {
    if (table->titles > 0) {
        console_note("%s:%" PRIu64 ": skipped %zu line%s above the data, taken for a title",
                     reader->source.name.string, table->first_title, table->titles,
                     table->titles > 1 ? "s" : "");
    }
    notes_on_columns(reader, &table->wants, names, binding);
}

// The first row settles which of the optional inputs there are.
static bool try_first_row(Scratch *s, Table *table, const Reader *reader, Text row, Error *error) {
    RowParser parser = {.table = table};
    Query query = {0};
    const ScratchMark mark = scratch_mark(s);
    row_parse(s, &parser, row, &query, error);
    bool ok = geometry_check_first_row(reader, &parser, error);
    scratch_rewind(s, mark);
    table->has_geometry |= parser.binding.has_geometry;
    if (ok && record_shape(&table->dialect, row) == RECORD_OBJECT) {
        ok = parser.keys.count == 0 || parser.status == BIND_OK || parser.status == BIND_PARTIAL;
        table->inputs = parser.binding.inputs;
        table->length_unit = parser.binding.length_unit;
        if (ok) {
            note_layout(table, reader, &parser.keys, &parser.binding);
        }
    } else if (table->binding.count > 0) {
        table->inputs |= query.given;
    } else if (ok) {
        ok = error_set(error, "%s", table->unbound.message);
    }
    row_parser_free(&parser);
    return ok || reader_blame(reader, reader->held.records[reader->held.count - 1].line, error);
}

// A row that gives its inputs itself is no feature, whatever else it has.
static bool starts_features(const Table *table, const Reader *reader, Text first_row) {
    if (!table->dialect.is_json || reader->head.length > 0 || !feature_starts(first_row)) {
        return reader->head.length > 0;
    }
    Names keys = {0};
    Binding binding;
    Error ignored;
    names_read(&keys, &table->dialect, first_row);
    const BindStatus status = binding_from_names(&table->wants, &keys, &binding, &ignored);
    names_free(&keys);
    return status != BIND_OK || binding.has_geometry;
}

bool table_open(Scratch *s, Table *table, Reader *reader, const Wants *wants, Error *error) {
    *table = (Table){.wants = *wants};
    reader->check_collection = wants->on_earth ? geometry_check_degrees : NULL;
    table->is_foreign = !foreign_refuse(reader, wants->is_wall, error);
    if (table->is_foreign) {
        return false;
    }
    const bool is_bound =
        preamble_read(s, table, reader, error) && bind_columns(table, reader, error);
    const bool is_unsure = !is_bound || (!table->has_header && !wants->has_picks);
    table->has_geometry = wants->picks_geometry || table->binding.has_geometry;
    table->is_foreign = is_unsure && !foreign_refuse_cells(reader, table, error);
    if (table->is_foreign || !is_bound) {
        return false;
    }
    const Batch *held = &reader->held;
    const Text first_row = held->count > 0 ? batch_text(held, held->count - 1) : TEXT("");
    table->dialect.decimal_comma = uses_decimal_comma(table, first_row);
    table->dialect.has_features = table->wants.rows_are_features =
        starts_features(table, reader, first_row);
    table->collection_head = buffer_text(&reader->head);
    if (table->dialect.is_json || table->dialect.line_end == NULL) {
        table->dialect.line_end = "\n";
    }
    reader->framer.dialect = table->dialect;
    table->layout = plain_row_layout(table);
    table->inputs = table->binding.inputs;
    table->length_unit = table->length_unit != 0 ? table->length_unit : table->binding.length_unit;
    if (held->count > 0 && !try_first_row(s, table, reader, first_row, error)) {
        return false;
    }
    table->inputs |= wants->inputs.required;
    if (held->count == 0 || record_shape(&table->dialect, first_row) != RECORD_OBJECT) {
        note_layout(table, reader, &table->names, &table->binding);
    }
    return !reader->head.failed || error_no_memory(error);
}

void table_free(Table *table) {
    buffer_free(&table->header);
    names_free(&table->names);
}
