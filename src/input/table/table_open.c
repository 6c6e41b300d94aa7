// Once header_search has found the header and the first row, the columns are bound, and that row is
// parsed on trial to settle what the names leave open.
#include "input/table/table_open.h"

#include "base/console.h"
#include "input/table/header_search.h"
#include "input/table/notes.h"
#include "input/table/row.h"
#include "input/table/row_fast.h"
#include "input/table/sniff.h"

#include <inttypes.h>

// Switches to the request for points if that is allowed, and the names have to do with it alone.
static bool switch_to_points(ColumnRequest *request, const Names *names) {
    if (!request->may_be_points || request->has_selection) {
        return false;
    }
    const ColumnRequest points = column_request_for_points(request);
    Binding binding;
    Error ignored;
    if (header_match(request, names, &binding, &ignored) != BIND_NOTHING ||
        header_match(&points, names, &binding, &ignored) == BIND_NOTHING) {
        return false;
    }
    *request = points;
    return true;
}

// Without a header, a failure is only recorded, since JSON objects do not need this binding.
static bool bind_columns(Table *table, const Reader *reader, Error *error) {
    if (table->has_header) {
        switch_to_points(&table->request, &table->names);
        return header_match(&table->request, &table->names, &table->binding, error) == BIND_OK ||
               reader_locate_error(reader, table->header_line, error);
    }
    if (!binding_from_positions(&table->request, &table->binding, &table->bind_error)) {
        table->binding = (Binding){0};
    }
    return true;
}

static bool has_decimal_point(Text cell) {
    return cell_has_decimal_point(cell) || (coordinate_matches(cell) && text_contains(cell, '.'));
}

// Among semicolons the comma is the decimal mark, unless the first row shows otherwise.
static bool uses_decimal_comma(const Table *table, Text first_row) {
    if (table->request.mark != MARK_DETECT || table->dialect.separator != ';') {
        return table->request.mark == MARK_COMMA;
    }
    for (size_t i = 0; i < table->binding.count; i++) {
        Cell cell;
        if (cells_find(&table->dialect, first_row, table->binding.links[i].column, &cell) &&
            has_decimal_point(text_trim(cell.text))) {
            return false;
        }
    }
    return true;
}

// Whether the rows are GeoJSON features. Outside a collection, an object whose own keys give the
// inputs as numbers is an ordinary row, even if it looks like a feature.
static bool has_features(const Table *table, const Reader *reader, Text first_row) {
    if (reader->head.length > 0) {
        return true;
    }
    if (!table->dialect.is_json || !feature_starts(first_row)) {
        return false;
    }
    Names keys = {0};
    Binding binding;
    Error ignored;
    names_read(&keys, &table->dialect, first_row);
    const BindStatus status = header_match(&table->request, &keys, &binding, &ignored);
    names_free(&keys);
    return status != BIND_OK || binding.has_geometry;
}

static void print_notes(const Table *table, const Reader *reader, const Names *names,
                        const Binding *binding) {
    if (table->title_count > 0) {
        console_note("%s:%" PRIu64 ": skipped %zu line%s above the data, taken for a title",
                     reader->source.name.string, table->first_title_line, table->title_count,
                     table->title_count > 1 ? "s" : "");
    }
    notes_on_columns(reader, &table->request, names, binding);
}

// The keys of JSON objects may come in any order. So those that are A and B by their order in the
// first object are selected by name for the rest.
static bool select_pair_keys(Table *table, const RowParser *parser, Error *error) {
    const Binding *binding = &parser->binding;
    for (size_t i = 0; i < binding->count; i++) {
        names_add(&table->pair_keys, names_get_trimmed(&parser->keys, binding->links[i].column));
    }
    if (table->pair_keys.failed || table->pair_keys.bytes.failed) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < binding->count; i++) {
        table->request.selectors[binding->links[i].slot] = names_get(&table->pair_keys, i);
    }
    return true;
}

// Parses the first row on trial, to settle which optional inputs the table has. Fails only if no
// row is likely to be readable; a row that is merely bad is reported when its turn comes.
static bool try_first_row(Scratch *s, Table *table, const Reader *reader, Text row, Error *error) {
    RowParser parser = {.table = table};
    Query query = {0};
    const ScratchMark mark = scratch_mark(s);
    row_parse(s, &parser, row, &query, error);
    bool ok = row_check_first_geometry(reader, &parser, error);
    scratch_rewind(s, mark);
    table->has_geometry |= parser.binding.has_geometry;
    if (ok && record_shape(&table->dialect, row) == RECORD_OBJECT) {
        ok = parser.keys.count == 0 || parser.status == BIND_OK || parser.status == BIND_PARTIAL;
        table->inputs = parser.binding.inputs;
        table->length_unit = parser.binding.length_unit;
        table->request.infers_no_pair = !parser.binding.is_inferred;
        if (ok) {
            print_notes(table, reader, &parser.keys, &parser.binding);
        }
        if (ok && table->request.is_pair && parser.binding.is_inferred) {
            ok = select_pair_keys(table, &parser, error);
        }
    } else if (table->binding.count > 0) {
        table->inputs |= query.given;
    } else if (ok) {
        ok = error_set(error, "%s", table->bind_error.message);
    }
    if (ok && !parser.was_operands) {
        const bool is_object = record_shape(&table->dialect, row) == RECORD_OBJECT;
        notes_on_hemispheres(reader, table, is_object ? &parser.keys : &table->names,
                             is_object ? &parser.binding : &table->binding, row);
    }
    if (!ok && !table->has_header) {
        names_free(&table->names);
        table->names = parser.keys;
        parser.keys = (Names){0};
    }
    row_parser_free(&parser);
    const Batch *lookahead = &reader->lookahead;
    return ok || reader_locate_error(reader, lookahead->records[lookahead->count - 1].line, error);
}

// A cell that holds a whole point is not a number, so its row may not even have been seen as data.
// Fails if the last line has one.
static bool check_point_cells(const Table *table, const Reader *reader, bool is_bound,
                              Error *error) {
    const Batch *lookahead = &reader->lookahead;
    if (lookahead->count == 0 || (is_bound && (table->has_rows || table->has_header))) {
        return true;
    }
    const size_t last = lookahead->count - 1;
    const Text row = batch_text(lookahead, last);
    const Dialect dialect = line_dialect(table, row);
    Error advice;
    if (!sniff_find_point(&dialect, row, &advice)) {
        return true;
    }
    if (!is_bound && line_has_enough_numbers(&table->request, &dialect, row)) {
        return error_append(error, "; or see %s", advice.message);
    }
    *error = advice;
    return reader_locate_error(reader, lookahead->records[last].line, error);
}

// In the plane, a row of coordinates is taken for a title or a header, so it is the last line read.
static void suggest_earth(const Table *table, const Batch *lookahead, Error *error) {
    const Text line = lookahead->count > 0 ? batch_text(lookahead, lookahead->count - 1)
                                           : buffer_text(&table->header);
    if (!table->request.on_earth && !table->has_rows && line.length > 0) {
        const Dialect dialect = line_dialect(table, line);
        sniff_suggest_earth(&dialect, line, error);
    }
}

bool table_open(Scratch *s, Table *table, Reader *reader, const ColumnRequest *request,
                Error *error) {
    *table = (Table){.request = *request};
    reader->check_collection = request->on_earth ? row_check_crs_is_degrees : NULL;
    if (!sniff_check_format(reader, request->is_wall, error)) {
        table->is_unsupported_format = true;
        return false;
    }
    const bool is_bound =
        header_search_run(s, table, reader, error) && bind_columns(table, reader, error);
    table->has_geometry = request->selects_geometry || table->binding.has_geometry;

    if (!is_bound) {
        suggest_earth(table, &reader->lookahead, error);
    }

    // If nothing says what the columns are, a geometry in the first row makes the better message.
    const bool is_unidentified = !is_bound || (!table->has_header && !request->has_selection);
    table->is_unsupported_format = is_unidentified && !sniff_check_cells(reader, table, error);
    if (table->is_unsupported_format || !check_point_cells(table, reader, is_bound, error) ||
        !is_bound) {
        return false;
    }

    const size_t count = reader->lookahead.count;
    const Text first_row = count > 0 ? batch_text(&reader->lookahead, count - 1) : TEXT("");
    table->dialect.decimal_comma = uses_decimal_comma(table, first_row);
    table->dialect.has_features = has_features(table, reader, first_row);
    table->request.rows_are_features = table->dialect.has_features;
    table->collection_head = buffer_text(&reader->head);
    if (record_shape(&table->dialect, first_row) == RECORD_OBJECT) {
        Names keys = {0};
        names_read(&keys, &table->dialect, first_row);
        if (switch_to_points(&table->request, &keys)) {
            bind_columns(table, reader, error);
        }
        names_free(&keys);
    }
    if (table->dialect.is_json || table->dialect.line_end == NULL) {
        table->dialect.line_end = "\n";
    }
    reader->framer.dialect = table->dialect;
    table->layout = row_fast_layout(table);
    table->inputs = table->binding.inputs;
    if (table->length_unit == 0) {
        table->length_unit = table->binding.length_unit;
    }

    if (count > 0 && !try_first_row(s, table, reader, first_row, error)) {
        return false;
    }
    table->inputs |= table->request.inputs.required;
    if (count == 0 || record_shape(&table->dialect, first_row) != RECORD_OBJECT) {
        print_notes(table, reader, &table->names, &table->binding);
    }
    return !reader->head.failed || error_no_memory(error);
}

void table_free(Table *table) {
    buffer_free(&table->header);
    names_free(&table->names);
    names_free(&table->pair_keys);
}
