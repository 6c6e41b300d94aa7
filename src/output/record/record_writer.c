#include "output/record/record_writer.h"

#include "base/memory.h"
#include "output/record/quote.h"

#include <stdlib.h>

// The name of a column that has none, given its number from 1.
#define UNNAMED_COLUMN "column%zu"

enum { MAX_NAMED_COLUMNS = 1 << 16 };

// Echoing input rows

void echo_delimited(Buffer *out, const Table *table, Text row, bool has_results) {
    const char separator = table->dialect.separator;
    buffer_add(out, row);
    if (!has_results) {
        return;
    }
    Cells cells = cells_of(&table->dialect, row);
    size_t count = 0;
    Cell last = {0};
    for (Cell cell; cells_next(&cells, &cell); last = cell) {
        count++;
    }
    if (cells.ends_in_quotes) { // or the open quote would swallow the results
        buffer_add_char(out, '"');
        count++;
    }
    // Pad a short row so that its results line up with the others. Spaces cannot mark empty cells.
    const size_t width = table_row_width(table, count);
    const bool has_trailing_separator =
        count > width && last.kind == CELL_BARE && last.text.length == 0 && !cells.ends_in_quotes;
    const size_t padding = count < width && separator != ' ' ? width - count : 0;
    for (size_t i = 0; i < padding + !has_trailing_separator; i++) {
        buffer_add_char(out, separator);
    }
}

enum { MAX_SAFE_INTEGER_DIGITS = 15 };

// Whether a cell can be written as a JSON number without loss. An identifier such as 007 or 0E8, or
// one with too many digits for a double, must stay a string.
static bool is_safely_a_number(Text text) {
    size_t digits = 0;
    bool has_exponent = false;
    bool is_clearly_real = false; // it has a point, or a sign in its exponent
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        digits += is_digit(c);
        is_clearly_real |= c == '.' || (has_exponent && !is_digit(c));
        has_exponent |= to_lower(c) == 'e';
    }
    return json_is_number(text) &&
           (is_clearly_real || (!has_exponent && digits <= MAX_SAFE_INTEGER_DIGITS));
}

// A cell that is one of the query's inputs becomes a JSON number however it was spelt. Any other
// becomes a number only if that is safe, and otherwise a string.
static void echo_cell_as_json(Scratch *s, Buffer *out, RowParser *parser, const Cell *cell,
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
    const bool is_number =
        is_input ? json_is_number(text) : cell->kind == CELL_BARE && is_safely_a_number(text);
    Exact value;
    Error ignored;
    if (is_number && !may_mark_thousands) {
        buffer_add(out, text);
    } else if (is_input && cell_number(s, dialect, text, &value, &ignored)) {
        buffer_add_string(out, PRINTED(exact_to_double(s, value)));
    } else {
        quote_json(out, text);
    }
}

// Opens an object with a member for each cell. Returns false, leaving the caller to discard the
// output, if the row turns out not to be made of cells.
static bool echo_cells_as_json(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser,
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
            buffer_add(out, names_get(&printer->json_keys, column));
        } else {
            buffer_printf(out, "\"" UNNAMED_COLUMN "\":", column + 1);
        }
        while (link < binding->count && binding->links[link].column < column) {
            link++;
        }
        echo_cell_as_json(s, out, parser, &cell,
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
        return (OpenJson){.closer = '}', .rest = TEXT("}"), .has_row_key = true};
    }
    // A feature without properties gets them just before its closing brace.
    const Text properties =
        parts.properties.data != NULL ? parts.properties : (Text){text_end(row) - 1, 0};
    const Text unclosed = text_starts_with(properties, TEXT("{"))
                              ? text_trim((Text){properties.data, properties.length - 1})
                              : TEXT("{");
    quote_json_text(out, text_between(row.data, properties.data), &parser->spare);
    if (properties.length == 0) {
        buffer_add(out, TEXT(",\"properties\":"));
    }
    quote_json_text(out, unclosed, &parser->spare);
    return (OpenJson){'}', unclosed.length == 1, &parser->keys,
                      text_between(text_end(properties), text_end(row))};
}

OpenJson echo_json(Scratch *s, Buffer *out, const Printer *printer, RowParser *parser, Text row) {
    const Table *table = parser->table;
    const RecordShape shape = record_shape(&table->dialect, row);
    const size_t start = out->length;
    if (table->dialect.has_features) {
        return echo_feature(out, parser, row);
    }
    if (shape == RECORD_OBJECT || (shape == RECORD_ARRAY && printer->keeps_arrays)) {
        if (parser->used_fast_path || is_well_formed(row)) {
            Text unclosed = {row.data, row.length - 1};
            if (parser->used_fast_path) {
                buffer_add(out, unclosed);
            } else {
                unclosed = text_trim(unclosed);
                quote_json_text(out, unclosed, &parser->spare);
            }
            return (OpenJson){text_end(row)[-1], unclosed.length == 1,
                              shape == RECORD_OBJECT ? &parser->keys : NULL};
        }
    } else if (!parser->was_operands && echo_cells_as_json(s, out, printer, parser, row)) {
        return (OpenJson){.closer = '}'};
    }
    out->length = start;
    buffer_add(out, TEXT("{\"row\":"));
    quote_json(out, row);
    return (OpenJson){.closer = '}', .has_row_key = true};
}

// Naming the columns, and the text before and after the records

static bool is_taken(const Names *taken, Text name) {
    for (size_t i = 0; i < taken->count; i++) {
        if (text_equal_ignore_case(names_get(taken, i), name)) {
            return true;
        }
    }
    return false;
}

// Appends a name, followed by _2 or a later number if it is already taken.
static void add_unique_name(Buffer *out, Text name, const Names *taken) {
    const size_t start = out->length;
    buffer_add(out, name);
    for (size_t n = 2; !out->failed && is_taken(taken, text_skip(buffer_text(out), start)); n++) {
        out->length = start + name.length;
        buffer_printf(out, "_%zu", n);
    }
}

typedef struct {
    Text name;
    size_t column;
} NamedColumn;

static int compare_names(const void *left, const void *right) {
    const Text a = ((const NamedColumn *)left)->name;
    const Text b = ((const NamedColumn *)right)->name;
    if (a.length != b.length) {
        return a.length < b.length ? -1 : 1;
    }
    return memcmp(a.data, b.data, a.length);
}

static int compare_names_then_columns(const void *left, const void *right) {
    const NamedColumn *a = left;
    const NamedColumn *b = right;
    const int order = compare_names(a, b);
    return order != 0 ? order : (a->column > b->column) - (a->column < b->column);
}

static bool sorted_contains(const NamedColumn *sorted, size_t count, Text name) {
    return bsearch(&(NamedColumn){name, 0}, sorted, count, sizeof *sorted, compare_names) != NULL;
}

// JSON would lose all but one of the columns that share a name, so the later ones are numbered: x,
// x_2, x_3. Sorting finds the repeats in O(n log n), however wide the header is. `name` is working
// space.
static void name_columns_from_header(Names *names, const Names *header, Buffer *name) {
    NamedColumn *sorted = memory_resize(NULL, header->count, sizeof *sorted);
    size_t *repeats = memory_resize(NULL, header->count, sizeof *repeats);
    names->failed = sorted == NULL || repeats == NULL;
    if (sorted != NULL && repeats != NULL) {
        for (size_t i = 0; i < header->count; i++) {
            sorted[i] = (NamedColumn){names_get(header, i), i};
        }
        qsort(sorted, header->count, sizeof *sorted, compare_names_then_columns);
        for (size_t i = 0, count = 0; i < header->count; i++) {
            count = i > 0 && text_equal(sorted[i].name, sorted[i - 1].name) ? count + 1 : 1;
            repeats[sorted[i].column] = count;
        }
        for (size_t i = 0; i < header->count; i++) {
            name->length = 0;
            buffer_add(name, names_get(header, i));
            if (repeats[i] > 1) {
                buffer_printf(name, "_%zu", repeats[i]);
            }
            // The numbered name may itself be in the header.
            while (repeats[i] > 1 && !name->failed &&
                   sorted_contains(sorted, header->count, buffer_text(name))) {
                buffer_add_char(name, '_');
            }
            names_add(names, buffer_text(name));
        }
    }
    free(repeats);
    free(sorted);
}

// Without a header, each column that is read is named after its input, and the columns before and
// between those are numbered.
static void name_columns_from_inputs(Names *names, const Binding *binding, Buffer *name) {
    for (size_t i = 0; i < binding->count && !names->failed; i++) {
        while (names->count <= binding->links[i].column && names->count < MAX_NAMED_COLUMNS &&
               !names->failed) {
            name->length = 0;
            if (names->count == binding->links[i].column) {
                buffer_add_string(name, names->count == binding_geometry(binding)
                                            ? "geometry"
                                            : slot_names[binding->links[i].slot]);
            } else {
                buffer_printf(name, UNNAMED_COLUMN, names->count + 1);
            }
            names_add(names, buffer_text(name));
        }
    }
}

static void add_json_key(Names *keys, Text name, Buffer *spare) {
    spare->length = 0;
    quote_json(spare, name);
    buffer_add_char(spare, ':');
    names_add(keys, buffer_text(spare));
}

// Fills in the printer's column names and JSON keys. Returns false if memory runs out.
static bool name_columns(Printer *printer) {
    Buffer name = {0};
    if (printer->echoes_rows && printer->table->has_header) {
        name_columns_from_header(&printer->column_names, &printer->table->names, &name);
    } else if (printer->echoes_rows) {
        name_columns_from_inputs(&printer->column_names, &printer->table->binding, &name);
    }
    printer->first_field = printer->column_names.count;
    for (size_t i = 0; i < printer->field_count; i++) {
        name.length = 0;
        add_unique_name(&name, text_of(printer->fields[i]->name), &printer->column_names);
        names_add(&printer->column_names, buffer_text(&name));
    }
    for (size_t i = 0; i < printer->column_names.count; i++) {
        add_json_key(&printer->json_keys, names_get(&printer->column_names, i), &name);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        add_json_key(&printer->field_keys, text_of(printer->fields[i]->name), &name);
    }
    const bool ok = !name.failed && !printer->column_names.failed && !printer->json_keys.failed &&
                    !printer->field_keys.failed;
    buffer_free(&name);
    return ok;
}

// A label's name is the user's text, and so is quoted as its values are.
static void write_name(Buffer *out, const ValueStyle *style, Text name) {
    value_write(out, style, FIELD_WORD, value_of_word(name));
}

static void write_header(Printer *printer) {
    const Dialect *dialect = &printer->style.dialect;
    Buffer *out = &printer->heading;
    if (printer->echoes_rows) {
        echo_delimited(out, printer->table, buffer_text(&printer->table->header),
                       printer->field_count > 0);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        if (i > 0) {
            buffer_add_char(out, dialect->separator);
        }
        write_name(out, &printer->style,
                   names_get(&printer->column_names, printer->first_field + i));
    }
    buffer_add_string(out, dialect->line_end);
}

static void add_json_text(Buffer *out, Text text) {
    Buffer spare = {0};
    quote_json_text(out, text, &spare);
    buffer_free(&spare);
}

// Copies the head or the tail of a collection, less any "bbox" and the comma that goes with it.
static void add_without_bbox(Buffer *out, Text part) {
    const Text bbox = feature_member(part, TEXT("bbox"));
    if (!text_starts_with(bbox, TEXT("["))) {
        add_json_text(out, part);
        return;
    }
    const char *from = bbox.data;
    while (*from != ',' && *from != '{') { // back over the key
        from--;
    }
    Json rest = json_over(text_between(text_end(bbox), text_end(part)));
    if (*from == '{') {
        from++;
        rest.at += json_peek(&rest) == ',';
    }
    add_json_text(out, text_between(part.data, from));
    add_json_text(out, text_between(rest.at, rest.end));
}

bool printer_prepare(Printer *printer, const Table *table, bool has_byte_order_mark, Error *error) {
    assert(table != NULL || !printer->echoes_rows);
    assert(printer->field_count <= MAX_FIELDS);
    printer->table = table;
    for (size_t i = 0; i < printer->field_count; i++) {
        printer->is_bare[i] = numbers_are_bare(&printer->style, printer->fields[i]->type);
    }
    if (!name_columns(printer)) {
        return error_no_memory(error);
    }
    const Dialect *dialect = &printer->style.dialect;
    // A spreadsheet needs the input's byte order mark and sep= line to open the output alike.
    if (printer->echoes_rows && !dialect->is_json && has_byte_order_mark) {
        buffer_add(&printer->heading, TEXT("\xef\xbb\xbf"));
    }
    if (printer->echoes_rows && !dialect->is_json && table->declares_separator) {
        buffer_printf(&printer->heading, "sep=%c%s", dialect->separator, dialect->line_end);
    }
    if (printer->has_header) {
        write_header(printer);
    }
    printer->is_collection = printer->echoes_rows && table->collection_head.length > 0;
    if (printer->is_collection) {
        add_without_bbox(&printer->heading, table->collection_head);
    }
    return !printer->heading.failed || error_no_memory(error);
}

void printer_write_ending(const Printer *printer, Text tail, bool is_merged, Buffer *out) {
    if (!printer->is_collection) {
        return;
    }
    const Text bbox = feature_member(printer->table->collection_head, TEXT("bbox"));
    tail = tail.length > 0 ? tail : TEXT("]}");
    buffer_add_char(out, '\n');
    if (is_merged) {
        add_without_bbox(out, tail);
    } else if (text_starts_with(bbox, TEXT("["))) {
        buffer_add(out, TEXT("],\"bbox\":"));
        add_json_text(out, bbox);
        add_json_text(out, text_skip(tail, 1));
    } else {
        add_json_text(out, tail);
    }
    buffer_add_char(out, '\n');
}

void printer_free(Printer *printer) {
    names_free(&printer->column_names);
    names_free(&printer->json_keys);
    names_free(&printer->field_keys);
    buffer_free(&printer->heading);
}

// Writing records

// With rows, a flush in the middle of a batch has to wait for the batches before it, so the limit
// is high. A single query, such as a long run of bounce-box, has nothing to wait for.
enum { FLUSH_BYTES = 1 << 20, SINGLE_QUERY_FLUSH_BYTES = 1 << 16 };

// Without a result, every field is empty but the number of the row.
ALWAYS_INLINE Value value_or_empty(RecordWriter *writer, const Field *field, void *result) {
    if (LIKELY(result != NULL)) {
        return field_value(writer->scratch, field, result);
    }
    return field->is_row_number ? value_of_count(writer->ordinal) : value_empty();
}

// Returns NULL, or stops at a field that is too large to print and returns that field.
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
        if (open.has_row_key && field->is_row_number) {
            continue;
        }
        if (i > 0 || !open.is_empty) {
            buffer_add_char(out, ',');
        }
        if (open.row_keys != NULL && is_taken(open.row_keys, text_of(field->name))) {
            Buffer *name = &writer->parser.spare;
            name->length = 0;
            add_unique_name(name, text_of(field->name), open.row_keys);
            quote_json(out, buffer_text(name));
            buffer_add_char(out, ':');
        } else if (open.row_keys != NULL) {
            buffer_add(out, names_get(&printer->field_keys, i));
        } else if (open.closer == '}') {
            buffer_add(out, names_get(&printer->json_keys, printer->first_field + i));
        }
        const Value value = value_or_empty(writer, field, result);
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
    if (writer->parser.used_fast_path && printer->field_count > 0) { // it needs no padding
        buffer_add(&writer->out, writer->row);
        buffer_add_char(&writer->out, printer->style.dialect.separator);
    } else {
        echo_delimited(&writer->out, printer->table, writer->row, printer->field_count > 0);
    }
}

// An empty cell alone in a CSV record would make a blank line, which readers skip, so it is "".
ALWAYS_INLINE char *write_empty_cell(char *at, const Printer *printer, FieldType type) {
    const Dialect *dialect = &printer->style.dialect;
    if (printer->field_count > 1 || printer->echoes_rows || dialect->separator != ',') {
        return value_write_empty(at, dialect, type);
    }
    at[0] = at[1] = '"';
    return at + 2;
}

static inline char *end_line(char *at, const Dialect *dialect) {
    const bool is_crlf = dialect->line_end[1] != '\0';
    memcpy(at, dialect->line_end, 2); // it has two bytes, or one and a NUL
    return at + 1 + is_crlf;
}

// Returns as write_json does. This is the hot path: space is reserved once for the whole record,
// and numbers are printed straight into it.
ALWAYS_INLINE const Field *write_delimited(RecordWriter *writer, void *result) {
    const Printer *printer = writer->printer;
    const ValueStyle *style = &printer->style;
    const size_t max_bytes = (printer->field_count + 1) * PRINT_BUFFER_SIZE;
    if (printer->echoes_rows) {
        echo_row(writer);
    }
    const char separator = style->dialect.separator;
    const int decimals = style->decimals;
    char *at = buffer_reserve(&writer->out, max_bytes);
    if (at == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        const Field *field = printer->fields[i];
        const Value value = value_or_empty(writer, field, result);
        if (LIKELY(value.kind == VALUE_NUMBER && printer->is_bare[i])) {
            at = print_decimal(at, value_decimal(value), decimals);
        } else if (value.kind == VALUE_COUNT) {
            at = print_count(at, value.count);
        } else if (value.kind == VALUE_EMPTY) {
            at = write_empty_cell(at, printer, field->type);
        } else if (value.kind == VALUE_TOO_LARGE) {
            return field;
        } else {
            // Passing `value` itself would make GCC pack it into registers for every field.
            const Value copy = {
                .digits = value.digits, .kind = value.kind, .exponent = value.exponent};
            buffer_end_at(&writer->out, at);
            value_write(&writer->out, style, field->type, copy);
            at = buffer_reserve(&writer->out, max_bytes);
            if (at == NULL) {
                return NULL;
            }
        }
        *at++ = separator;
    }
    // The line end overwrites the last separator.
    buffer_end_at(&writer->out, end_line(at - (printer->field_count > 0), &style->dialect));
    return NULL;
}

ALWAYS_INLINE const Field *write_record(RecordWriter *writer, void *result) {
    return writer->printer->style.dialect.is_json ? write_json(writer, result)
                                                  : write_delimited(writer, result);
}

// This second copy spares the first a test of `result` for each field.
NOT_INLINE static const Field *write_empty_record(RecordWriter *writer) {
    return write_record(writer, NULL);
}

static inline bool is_full(const RecordWriter *writer) {
    const size_t limit = writer->printer->table != NULL ? FLUSH_BYTES : SINGLE_QUERY_FLUSH_BYTES;
    return writer->out.length >= limit || writer->out.failed;
}

bool record_writer_flush_if_full(RecordWriter *writer, Error *error) {
    if (is_full(writer) && !writer->flush(writer)) {
        return error_set(error, "the run is over");
    }
    return true;
}

bool record_write(RecordWriter *writer, void *result, bool is_contact, Error *error) {
    const Printer *printer = writer->printer;
    const bool is_match = is_contact != printer->inverts;
    if (printer->is_silent || (printer->filters && !is_match)) {
        writer->matched |= is_match;
        writer->missed |= !is_match;
        return scratch_check(writer->scratch, error);
    }
    const size_t start = writer->out.length;
    const Field *too_large =
        result != NULL ? write_record(writer, result) : write_empty_record(writer);
    if (writer->scratch->exhausted) {
        writer->out.length = start;
        return scratch_check(writer->scratch, error);
    }
    if (too_large != NULL) {
        writer->out.length = start;
        return error_set(error,
                         "%s is beyond 1.8e308, the largest number that can be printed; "
                         "rescale the inputs",
                         too_large->name);
    }
    writer->records++;
    return LIKELY(!is_full(writer)) || record_writer_flush_if_full(writer, error);
}

bool record_is_one_number(const Printer *printer) {
    return printer->field_count == 1 && !printer->style.dialect.is_json &&
           numbers_are_bare(&printer->style, printer->fields[0]->type) && !printer->echoes_rows &&
           !printer->filters && !printer->is_silent;
}

bool record_write_numbers(RecordWriter *writer, const double numbers[], size_t count) {
    assert(record_is_one_number(writer->printer));
    const ValueStyle style = writer->printer->style;
    char *at = buffer_reserve(&writer->out, (count + 1) * PRINT_BUFFER_SIZE);
    if (at != NULL) {
        for (size_t i = 0; i < count; i++) {
            at = print_decimal(at, shortest_decimal(numbers[i]), style.decimals);
            at = end_line(at, &style.dialect);
        }
        buffer_end_at(&writer->out, at);
    }
    writer->records += count;
    return !is_full(writer) || writer->flush(writer);
}

void record_write_blank(RecordWriter *writer) {
    if (!writer->printer->is_silent && !writer->printer->filters) {
        write_empty_record(writer);
        writer->records++;
    }
}
