#include "input/table/detector.h"

#include "input/table/line_kind.h"

bool detector_blame(const Detector *d, uint64_t line) {
    return reader_blame(d->reader, line, d->error);
}

Dialect detector_dialect_for(const Detector *d, Text line) {
    Dialect dialect = d->table->dialect;
    if (!d->table->declares_separator && !d->table->has_header && !dialect.is_json) {
        dialect.separator = line_separator(&d->table->wants, line);
    }
    return dialect;
}

bool detector_names_inputs(Detector *d, Text line, Dialect *dialect) {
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
        if (binding.has_geometry) { // it takes a row to vouch for such a header
            continue;
        }
        if (status == BIND_OK || status == BIND_CONFLICT ||
            (status == BIND_PARTIAL && (table->wants.inputs.required & ~binding.inputs) == 0)) {
            return true;
        }
    }
    return false;
}

void detector_count_titles(Detector *d, size_t count, uint64_t first_line) {
    Table *table = d->table;
    table->first_title = table->titles > 0 ? table->first_title : first_line;
    table->titles += count;
}

void detector_adopt_header(Detector *d, const Dialect *dialect, Text line, Text names,
                           uint64_t number, size_t titles) {
    Table *table = d->table;
    Batch *held = &d->reader->held;
    detector_count_titles(d, table->has_header, table->header_line);
    detector_count_titles(d, titles, titles > 0 ? held->records[0].line : 0);
    table->dialect.separator = dialect->separator;
    table->has_header = true;
    table->header.length = 0;
    buffer_add(&table->header, line);
    names_read_header(&table->names, dialect, names);
    table->header_line = number;
}

void detector_drop_held(Detector *d, size_t count) {
    Batch *held = &d->reader->held;
    held->count -= count;
    memmove(held->records, held->records + count, held->count * sizeof *held->records);
}

Text comment_body(Text line) {
    while (line.length > 0 && (line.data[0] == '#' || line.data[0] == ' ')) {
        line = text_skip(line, 1);
    }
    return line;
}

bool detector_is_data(const Detector *d, Text line) {
    const Table *table = d->table;
    const Dialect dialect = detector_dialect_for(d, line);
    return line_is_data(&table->wants, &dialect, line);
}
