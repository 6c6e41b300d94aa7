#include "input/table/preamble.h"

#include <inttypes.h>

#include "base/console.h"
#include "input/table/line_kind.h"
#include "input/table/sniff.h"
#include "input/text/comment.h"

enum { MOST_TITLES = 1000 };

// Lines that are neither a header nor plainly data wait in the reader's `held`: a header that
// follows makes them titles, and data that follows makes them bad rows.
typedef struct {
    Scratch *s;
    Table *table;
    Reader *reader;
    Error *error;
    Batch comment; // the latest that could be a header
    Names names;   // working space
    size_t titles;
    uint64_t first_title;
} Detector;

static bool blame(const Detector *d, uint64_t line) {
    return reader_blame(d->reader, line, d->error);
}

static Dialect dialect_for(const Detector *d, Text line) {
    Dialect dialect = d->table->dialect;
    if (!d->table->declares_separator && !d->table->has_header && !dialect.is_json) {
        dialect.separator = line_separator(&d->table->wants, line);
    }
    return dialect;
}

// Whether the line names the inputs, rightly or ambiguously, and with which separator.
static bool names_inputs(Detector *d, Text line, Dialect *dialect) {
    const Table *table = d->table;
    *dialect = table->dialect;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        if (!table->declares_separator && !dialect->is_json) {
            dialect->separator = *separator;
        }
        Binding binding;
        Error ignored;
        names_read_header(&d->names, dialect, line);
        const BindStatus status = binding_from_names(&table->wants, &d->names, &binding, &ignored);
        if (status == BIND_OK || status == BIND_CONFLICT ||
            (status == BIND_PARTIAL && (table->wants.inputs.required & ~binding.inputs) == 0)) {
            return true;
        }
    }
    return false;
}

static void count_titles(Detector *d, size_t count, uint64_t first_line) {
    d->first_title = d->titles > 0 ? d->first_title : first_line;
    d->titles += count;
}

// `names` is the part of the line that holds them. The first `titles` held lines are dropped.
static void adopt_header(Detector *d, const Dialect *dialect, Text line, Text names,
                         uint64_t number, size_t titles) {
    Table *table = d->table;
    Batch *held = &d->reader->held;
    count_titles(d, table->has_header, table->header_line);
    count_titles(d, titles, titles > 0 ? held->records[0].line : 0);
    table->dialect.separator = dialect->separator;
    table->has_header = true;
    table->header.length = 0;
    buffer_add(&table->header, line);
    names_read_header(&table->names, dialect, names);
    table->header_line = number;
}

static Text comment_body(Text line) {
    while (line.length > 0 && (line.data[0] == '#' || line.data[0] == ' ')) {
        line = text_skip(line, 1);
    }
    return line;
}

static bool note_comment(Detector *d, Record record, Text line) {
    Dialect dialect;
    if (d->table->dialect.is_json || comment_body(line).length == 0 ||
        !(wants_are_positional(&d->table->wants) ||
          names_inputs(d, comment_body(line), &dialect))) {
        return true;
    }
    d->comment.count = d->comment.bytes.length = 0;
    return batch_add_copy(&d->comment, record, line) || error_no_memory(d->error);
}

static bool is_dash(Text cell) {
    return text_is_one_of(cell, "- (-) [-]");
}

static bool says_unit(Text cell) {
    return text_is_one_of(cell, "unit units (unit) (units) [unit] [units]");
}

static bool holds_only_units(const Names *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        const Text cell = text_trim(names_get(cells, i));
        if (cell.length > 0 && !is_dash(cell) && !says_unit(cell) && !unit_is_plausible(cell)) {
            return false;
        }
    }
    return true;
}

// Whether the line gives the units of the columns that are read, which are put in `units`.
// A dash also stands for a missing value, so with dashes alone the other columns decide.
static bool is_units_row(Detector *d, const Binding *binding, Text line, Unit units[SLOT_COUNT]) {
    bool has_unit = false;
    bool has_dash = false;
    names_read(&d->names, &d->table->dialect, line);
    for (size_t i = 0; i < binding->count; i++) {
        const size_t column = binding->links[i].column;
        const Text cell =
            column < d->names.count ? text_trim(names_get(&d->names, column)) : TEXT("");
        if (unit_parse(cell, &units[i]) || says_unit(cell)) {
            has_unit = true;
        } else if (is_dash(cell)) {
            has_dash = true;
        } else if (cell.length > 0) {
            return false;
        }
    }
    return has_unit || (has_dash && holds_only_units(&d->names));
}

static bool skip_units_row(Detector *d, Binding *binding, const Unit units[], uint64_t line) {
    if (!binding_take_units(binding, units, &d->table->names, d->error)) {
        return blame(d, line);
    }
    d->table->length_unit = binding->length_unit;
    console_note("%s:%" PRIu64 ": skipped a row of units", d->reader->source.name.string, line);
    return true;
}

// Only a lone carriage return has to wait to see whether a line feed follows, and only when the
// line ends will be written out again.
static bool detect_line_end(Detector *d) {
    Text next = {0};
    if (d->table->dialect.line_end != NULL) {
        return true;
    }
    const bool after_return = d->reader->framer.after_return && d->table->wants.echoes_rows;
    if (after_return && !reader_peek(d->reader, 1, &next, d->error)) {
        return false;
    }
    if (text_starts_with(next, TEXT("\r")) && !reader_peek(d->reader, 2, &next, d->error)) {
        return false;
    }
    const bool has_feed =
        text_starts_with(next, TEXT("\n")) || text_starts_with(next, TEXT("\r\n"));
    d->table->dialect.line_end = !after_return ? "\n" : has_feed ? "\r\n" : "\r";
    return true;
}

static bool declare_separator(Detector *d, Text line) {
    const Text inner = line.length == 7 && line.data[0] == '"' ? (Text){line.data + 1, 5} : line;
    if (inner.length != 5 || !text_equal_folded((Text){inner.data, 4}, TEXT("sep=")) ||
        inner.data[4] == '"' || d->table->has_header || d->table->dialect.is_json) {
        return false;
    }
    d->table->declares_separator = true;
    d->table->dialect.separator = d->reader->framer.dialect.separator = inner.data[4];
    return true;
}

static bool is_data(const Detector *d, Text line) {
    const Table *table = d->table;
    const Dialect dialect = dialect_for(d, line);
    return line_is_data(&table->wants, &dialect, line);
}

// *done is set once the line is the first data row.
static bool consider(Detector *d, Record record, Text line, bool *done) {
    Table *table = d->table;
    Batch *held = &d->reader->held;
    Dialect dialect;
    if (is_comment(line)) {
        return note_comment(d, record, line);
    }
    if (!reader_check_is_text(d->reader, line, d->error)) {
        return false;
    }
    if (declare_separator(d, line)) {
        return true;
    }
    if (line_is_structured(&table->dialect, line)) {
        *done = true;
        return batch_add_copy(held, record, line) || error_no_memory(d->error);
    }
    // With columns picked by position, any line of words could be the header: the last one is.
    if (!wants_are_positional(&table->wants) && !(table->has_header && is_data(d, line)) &&
        names_inputs(d, line, &dialect)) {
        adopt_header(d, &dialect, line, line, record.line, held->count);
        held->count = held->bytes.length = 0;
        return true;
    }
    Binding binding;
    Unit units[SLOT_COUNT] = {{0}};
    if (table->has_header && held->count == 0 &&
        binding_from_names(&table->wants, &table->names, &binding, d->error) == BIND_OK &&
        is_units_row(d, &binding, line, units)) {
        return skip_units_row(d, &binding, units, record.line);
    }
    *done = is_data(d, line) || (table->has_header && table->dialect.separator != ' ' &&
                                 cells_width(&table->dialect, line) == table->names.count);
    if (!*done && (held->count == MOST_TITLES || held->bytes.length > ROW_MAX_BYTES)) {
        error_set(d->error, "no header or row of numbers is in sight; is this the right file?");
        return blame(d, record.line);
    }
    return batch_add_copy(held, record, line) || error_no_memory(d->error);
}

// Whatever stands above the first JSON record is a title.
static bool detect_json(Detector *d) {
    Table *table = d->table;
    Batch *held = &d->reader->held;
    if (table->dialect.is_json || table->has_header) {
        return true;
    }
    if (!sniff_json(d->s, d->reader, &table->wants, &table->dialect.is_json, d->error)) {
        return false;
    }
    d->reader->framer.dialect.is_json = table->dialect.is_json;
    if (table->dialect.is_json && held->count > 0) {
        count_titles(d, held->count, held->records[0].line);
        held->count = held->bytes.length = 0;
    }
    return true;
}

static bool read_to_data(Detector *d) {
    Table *table = d->table;
    while (!table->has_rows) {
        if (!detect_json(d)) {
            return false;
        }
        Record record;
        Text line;
        const ReadStatus status = reader_next(d->reader, &record, &line, d->error);
        if (status != READ_OK) {
            return status == READ_END;
        }
        if (!consider(d, record, line, &table->has_rows) || !detect_line_end(d)) {
            return false;
        }
    }
    return true;
}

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
                               : names_inputs(d, comment_body(line), &own);
    if (is_header && could_head(d, &own, comment_body(line), row_width)) {
        adopt_header(d, &own, line, comment_body(line), d->comment.records[0].line, 0);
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

// A line of words just above the data is its header, though the names meant nothing to us.
static void adopt_line_above(Detector *d, size_t above, size_t row_width) {
    Batch *held = &d->reader->held;
    const Dialect dialect = d->table->dialect;
    const bool has_units = above > 1 && has_a_unit(d, batch_text(held, above - 1)) &&
                           could_head(d, &dialect, batch_text(held, above - 2), row_width);
    const size_t index = above - 1 - has_units;
    const Text line = batch_text(held, index);
    if (could_head(d, &dialect, line, row_width) &&
        line_tally(&d->table->wants, &dialect, line).numeric == 0) {
        adopt_header(d, &dialect, line, line, held->records[index].line, above - 1);
        held->count -= above;
        memmove(held->records, held->records + above, held->count * sizeof *held->records);
    }
}

static void settle_without_names(Detector *d) {
    Table *table = d->table;
    const Batch *held = &d->reader->held;
    const size_t above = held->count - table->has_rows;
    const Text last = held->count > 0 ? batch_text(held, held->count - 1) : TEXT("[");
    table->dialect = dialect_for(d, last);
    const size_t row_width = table->has_rows ? cells_width(&table->dialect, last) : 0;
    if (d->comment.count > 0) {
        adopt_comment(d, row_width);
    }
    if (!table->has_header && above > 0 && record_shape(&table->dialect, last) != RECORD_OBJECT) {
        adopt_line_above(d, above, row_width);
    }
}

bool preamble_read(Scratch *s, Table *table, Reader *reader, Error *error) {
    Detector d = {.s = s, .table = table, .reader = reader, .error = error};
    bool ok = read_to_data(&d);
    if (ok && !table->has_header) {
        settle_without_names(&d);
    }
    if (d.names.failed || table->names.failed || table->header.failed) {
        ok = error_no_memory(error);
    }
    if (ok && d.titles > 0) {
        console_note("%s:%" PRIu64 ": skipped %zu line%s above the data, taken for a title",
                     reader->source.name.string, d.first_title, d.titles, d.titles > 1 ? "s" : "");
    }
    batch_free(&d.comment);
    names_free(&d.names);
    return ok;
}
