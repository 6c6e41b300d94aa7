#include "input/table/nameless.h"

#include "input/table/line_kind.h"
#include "input/table/units_row.h"

// Whether a line has the cells to be the header of a row this wide; 0 stands for no row.
static bool could_head(Detector *d, const Dialect *dialect, Text line, size_t row_width) {
    names_read_header(&d->names, dialect, line);
    const size_t width = d->names.count;
    return width > 1 && (row_width == 0 || width == row_width ||
                         (width > row_width && dialect->separator != ' '));
}

static void adopt_comment(Detector *d, size_t row_width) {
    const Text line = batch_text(&d->comment, 0);
    const Dialect rows = d->table->dialect;
    Dialect own = rows;
    const bool is_header = wants_are_positional(&d->table->wants)
                               ? rows.separator != ' '
                               : detector_names_inputs(d, comment_body(line), &own);
    if (is_header && could_head(d, &own, comment_body(line), row_width)) {
        detector_adopt_header(d, &own, line, comment_body(line), d->comment.records[0].line, 0);
        d->table->dialect.separator = (char)(row_width > 0 ? rows.separator : own.separator);
    }
}

static bool has_a_unit(Detector *d, Text line) {
    Unit unit;
    names_read_header(&d->names, &d->table->dialect, line);
    for (size_t i = 0; i < d->names.count; i++) {
        if (unit_parse(names_get(&d->names, i), &unit)) {
            return true;
        }
    }
    return false;
}

// If the columns cannot be bound, that is reported later.
static bool take_units(Detector *d, size_t index) {
    const Batch *held = &d->reader->held;
    Binding binding;
    Unit units[SLOT_COUNT] = {{0}};
    if (binding_from_names(&d->table->wants, &d->table->names, &binding, d->error) == BIND_OK &&
        units_row_is(d, &binding, batch_text(held, index), units)) {
        return units_row_skip(d, &binding, units, held->records[index].line);
    }
    detector_count_titles(d, 1, held->records[index].line);
    return true;
}

// A line of words just above the data is its header, though the names meant nothing to us.
static bool adopt_line_above(Detector *d, size_t above, size_t row_width) {
    Batch *held = &d->reader->held;
    const Dialect dialect = d->table->dialect;
    const bool has_units = above > 1 && has_a_unit(d, batch_text(held, above - 1)) &&
                           could_head(d, &dialect, batch_text(held, above - 2), row_width);
    const size_t index = above - 1 - has_units;
    const Text line = batch_text(held, index);
    if (!could_head(d, &dialect, line, row_width) ||
        line_tally(&d->table->wants, &dialect, line).numeric > 0) {
        return true;
    }
    detector_adopt_header(d, &dialect, line, line, held->records[index].line, index);
    const bool ok = !has_units || take_units(d, above - 1);
    detector_drop_held(d, above);
    return ok;
}

// Whether the last line of an input with no row would pass for its header, and should not.
static bool is_doubtful_header(Detector *d) {
    const Batch *held = &d->reader->held;
    const Dialect *dialect = &d->table->dialect;
    const Text last = batch_text(held, held->count - 1);
    const Text above = held->count > 1 ? batch_text(held, held->count - 2) : TEXT("");
    return could_head(d, dialect, last, 0) &&
           line_tally(&d->table->wants, dialect, last).numeric == 0 &&
           !line_is_only_names(last, above, dialect);
}

static bool refuse_rowless(const Detector *d, Record first) {
    const Text line = batch_text_of(&d->reader->held, first);
    const InputList required = input_list_required(&d->table->wants.inputs);
    error_set(d->error, "no header or row of numbers is found from '%s' on; ", SHOWN(line));
    if (is_comment(line) && detector_is_data(d, line)) {
        error_append(d->error, "if lines that start with # are rows, add --no-comments");
    } else {
        error_append(d->error, "give each of ");
        input_list_describe_slots(&required, d->error);
        error_append(d->error, " a column of plain numbers");
    }
    return detector_blame(d, first.line);
}

bool nameless_settle(Detector *d) {
    Table *table = d->table;
    const Batch *held = &d->reader->held;
    const size_t above = held->count - table->has_rows;
    const Text last = held->count > 0 ? batch_text(held, held->count - 1) : TEXT("[");
    table->dialect = detector_dialect_for(d, last);
    const size_t row_width = table->has_rows ? cells_width(&table->dialect, last) : 0;
    if (d->comment.count > 0) {
        adopt_comment(d, row_width);
    }
    if (!table->has_header && above > 0 && record_shape(&table->dialect, last) != RECORD_OBJECT) {
        if (!table->has_rows && is_doubtful_header(d)) {
            return refuse_rowless(d, held->records[0]);
        }
        if (!adopt_line_above(d, above, row_width)) {
            return false;
        }
    }
    return table->has_header || table->dialect.is_json || held->count > 0 ||
           held->comment_count == 0 || refuse_rowless(d, held->comments[0]);
}
