#include "input/table/preamble.h"

#include "input/table/geometry_header.h"
#include "input/table/line_kind.h"
#include "input/table/nameless.h"
#include "input/table/sniff.h"
#include "input/table/units_row.h"

enum { MOST_TITLES = 1000, MOST_COMMENT_BYTES = 256 << 10 };

// Even without comments among the rows, the header may be one, or stand below some.
static bool is_skipped(const Detector *d, Text line) {
    const bool is_below_header =
        d->table->has_header || (d->comment.count > 0 && !wants_are_positional(&d->table->wants));
    Framer framer = d->reader->framer;
    framer.dialect = d->table->has_header ? d->table->dialect : framer.dialect;
    const bool may_be_row = framer_ignores_mark(&framer, line);
    return (reader_starts_like_divider(d->reader, line) && !may_be_row) ||
           (is_comment(line) && !(may_be_row && (is_below_header || detector_is_data(d, line))));
}

static bool hold_comment(Detector *d, Record record, Text line) {
    Batch *held = &d->reader->held;
    Dialect dialect;
    if ((held->comment_count == 0 || held->bytes.length < MOST_COMMENT_BYTES) &&
        !batch_add_comment_copy(held, record, line)) {
        return error_no_memory(d->error);
    }
    if (d->table->dialect.is_json || !is_comment(line) || comment_body(line).length == 0 ||
        (wants_are_positional(&d->table->wants)
             ? detector_is_data(d, line)
             : !detector_names_inputs(d, comment_body(line), &dialect))) {
        return true;
    }
    batch_clear(&d->comment);
    return batch_add_copy(&d->comment, record, line) || error_no_memory(d->error);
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

// *done is set once the line is the first data row.
static bool consider(Detector *d, Record record, Text line, bool *done) {
    Table *table = d->table;
    Batch *held = &d->reader->held;
    Dialect dialect;
    if (is_skipped(d, line)) {
        return hold_comment(d, record, line);
    }
    if (!reader_check_is_text(d->reader, line, d->error)) {
        return false;
    }
    if (declare_separator(d, line)) {
        return true;
    }
    if (line_is_structured(&table->dialect, line) || geometry_header_adopt(d, &line)) {
        *done = true;
        return batch_add_copy(held, record, line) || error_no_memory(d->error);
    }
    // With columns picked by position, any line of words could be the header: the last one is.
    if (!wants_are_positional(&table->wants) && !(table->has_header && detector_is_data(d, line)) &&
        detector_names_inputs(d, line, &dialect)) {
        detector_adopt_header(d, &dialect, line, line, record.line, held->count);
        batch_clear(held);
        return true;
    }
    Binding binding;
    Unit units[SLOT_COUNT] = {{0}};
    if (table->has_header && held->count == 0 &&
        binding_from_names(&table->wants, &table->names, &binding, d->error) == BIND_OK &&
        units_row_is(d, &binding, line, units)) {
        return units_row_skip(d, &binding, units, record.line);
    }
    *done = detector_is_data(d, line) || (table->has_header && table->dialect.separator != ' ' &&
                                          cells_width(&table->dialect, line) == table->names.count);
    if (!*done && (held->count == MOST_TITLES || held->bytes.length > ROW_MAX_BYTES)) {
        error_set(d->error, "no header or row of numbers is in sight; is this the right file?");
        return detector_blame(d, record.line);
    }
    if (!*done && !wants_are_positional(&table->wants)) {
        geometry_header_offer(d, line);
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
        detector_count_titles(d, held->count, held->records[0].line);
        batch_clear(held);
        d->geometry_header.held = 0;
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

bool preamble_read(Scratch *s, Table *table, Reader *reader, Error *error) {
    Detector d = {.s = s, .table = table, .reader = reader, .error = error};
    bool ok = read_to_data(&d) &&
              (table->has_header || geometry_header_adopt(&d, NULL) || nameless_settle(&d));
    if (d.names.failed || table->names.failed || table->header.failed) {
        ok = error_no_memory(error);
    }
    batch_free(&d.comment);
    names_free(&d.names);
    return ok;
}
