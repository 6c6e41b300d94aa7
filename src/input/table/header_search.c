// Above its data, a file may have titles, comments, a line such as "sep=;", a header and a row of
// units. The lines are examined one at a time, up to the first that is clearly data. The header is
// the first of these that there is:
//
// 1. The last line whose names match the inputs, as header_match decides.
// 2. A line that names a geometry column, if a row below it has a geometry there.
// 3. A comment whose names match the inputs, as in "# x y".
// 4. The line of words just above the data, whatever it says.
//
// A line that is neither a header nor clearly data waits in the reader's lookahead. A header below
// it makes it a title. Data below it makes it a bad row, unless it is plainly prose and the data
// has another separator than blanks.
#include "input/table/header_search.h"

#include "base/console.h"
#include "input/geometry/geometry_text.h"
#include "input/table/sniff.h"

#include <assert.h>
#include <inttypes.h>

enum { MAX_TITLE_LINES = 1000, MAX_DOUBTFUL_LINES = 20, MAX_COMMENT_BYTES = 256 << 10 };

// A line that would be a header with a geometry column.
typedef struct {
    size_t position; // in the lookahead, from 1; zero if there is no such line
    Dialect dialect;
    size_t column; // of the geometry
    size_t width;  // the number of names
} GeometryHeader;

typedef struct {
    Table *table;
    Reader *reader;
    Batch *lookahead; // the reader's
    Error *error;
    Names names;                    // working space for the cells of one line
    GeometryHeader geometry_header; // the latest candidate for rule 2
    Batch comment;                  // the latest candidate for rule 3, as its only record
    // The position, from 1, of the first line that line_is_doubtful held back; zero if none was.
    size_t first_doubtful;
} HeaderSearch;

// Examining a line

static bool is_data(const Table *table, Text line) {
    const Dialect dialect = line_dialect(table, line);
    return line_is_data(&table->request, &dialect, line, table->has_header);
}

// The same for the line that is about to join the lookahead. It is below names if a comment has
// them, or if the line before it has as many cells and no number.
static bool is_next_line_data(const HeaderSearch *search, const Dialect *dialect, Text line) {
    const Table *table = search->table;
    const Batch *lookahead = search->lookahead;
    bool is_below_names = table->has_header || search->comment.count > 0;
    if (!is_below_names && lookahead->count > 0 && dialect->separator != ' ') {
        const Text previous = batch_text(lookahead, lookahead->count - 1);
        is_below_names = cells_width(dialect, previous) == cells_width(dialect, line) &&
                         line_count_cells(&table->request, dialect, previous).numeric == 0;
    }
    return line_is_data(&table->request, dialect, line, is_below_names);
}

static Text comment_body(Text line) {
    while (line.length > 0 && (line.data[0] == '#' || line.data[0] == ' ')) {
        line = text_skip(line, 1);
    }
    return line;
}

// Matches a line as if it were the header, split at `separator` unless the table rules that out.
// Sets the dialect that was used, and leaves the names in search->names.
static BindStatus try_match(HeaderSearch *search, Text line, char separator, Dialect *dialect,
                            Binding *binding) {
    const Table *table = search->table;
    *dialect = table->dialect;
    if (!table->declares_separator && !dialect->is_json) {
        dialect->separator = separator;
    }
    Error ignored;
    names_read_header(&search->names, dialect, line);
    return header_match(&table->request, &search->names, binding, &ignored);
}

// Whether the line names the required inputs with some separator, which is put in *dialect. An
// ambiguous header counts, so that it is reported. One that relies on a geometry column does not.
static bool names_inputs(HeaderSearch *search, Text line, Dialect *dialect) {
    const InputSet required = search->table->request.inputs.required;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        Binding binding;
        const BindStatus status = try_match(search, line, *separator, dialect, &binding);
        const bool lacks_only_optional =
            status == BIND_PARTIAL && (required & ~binding.inputs) == 0;
        if (!binding.has_geometry &&
            (status == BIND_OK || status == BIND_CONFLICT || lacks_only_optional)) {
            return true;
        }
    }
    return false;
}

// Adopting a header

static void add_titles(Table *table, size_t count, uint64_t first_line) {
    if (table->title_count == 0) {
        table->first_title_line = first_line;
    }
    table->title_count += count;
}

// Makes the line the header. `names` is the part of it that holds the names. Any earlier header and
// the first `titles` lines of the lookahead are counted as titles.
static void adopt_header(HeaderSearch *search, const Dialect *dialect, Text line, Text names,
                         uint64_t line_number, size_t titles) {
    Table *table = search->table;
    add_titles(table, table->has_header, table->header_line);
    add_titles(table, titles, titles > 0 ? search->lookahead->records[0].line : 0);
    table->dialect.separator = dialect->separator;
    table->has_header = true;
    table->header.length = 0;
    buffer_add(&table->header, line);
    names_read_header(&table->names, dialect, names);
    table->header_line = line_number;
}

static void drop_first_lines(Batch *lookahead, size_t count) {
    assert(count > 0 && count <= lookahead->count);
    lookahead->count -= count;
    memmove(lookahead->records, lookahead->records + count, lookahead->count * sizeof(Record));
}

// A row of units below the header, such as "s,m,m"

static bool is_dash(Text cell) {
    return text_is_one_of(cell, "- (-) [-]");
}

static bool is_unit_placeholder(Text cell) {
    return text_is_one_of(cell, "unit units (unit) (units) [unit] [units]");
}

static bool has_only_units(const Names *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        const Text cell = names_get_trimmed(cells, i);
        if (cell.length > 0 && !is_dash(cell) && !is_unit_placeholder(cell) &&
            !unit_is_plausible(cell)) {
            return false;
        }
    }
    return true;
}

// Whether the line gives units for the bound columns. If so, `units` gets that of each link, from
// the line or else from the column's name. A dash can mean "no unit" but also a missing value, so
// if the bound columns have only dashes, the other columns decide.
static bool is_units_row(HeaderSearch *search, const Binding *binding, Text line, Unit units[]) {
    bool has_unit = false;
    bool has_dash = false;
    names_read(&search->names, &search->table->dialect, line);
    for (size_t i = 0; i < binding->count; i++) {
        const size_t column = binding->links[i].column;
        const Text cell = names_get_trimmed(&search->names, column);
        if (unit_parse(cell, &units[i]) || is_unit_placeholder(cell)) {
            has_unit = true;
        } else if (is_dash(cell)) {
            has_dash = true;
        } else if (cell.length > 0) {
            return false;
        }
        if (units[i].length == 0) {
            name_stem(names_get(&search->table->names, column), &units[i]);
        }
    }
    return has_unit || (has_dash && has_only_units(&search->names));
}

// If the line is a row of units, sets *is_units, records them, and prints a note. Fails if they
// conflict. A header that does not match the inputs has no such row, and is reported later.
static bool try_units_row(HeaderSearch *search, Text line, uint64_t line_number, bool *is_units) {
    Table *table = search->table;
    Binding binding;
    Unit units[SLOT_COUNT] = {{0}};
    *is_units = header_match(&table->request, &table->names, &binding, search->error) == BIND_OK &&
                is_units_row(search, &binding, line, units);
    if (!*is_units) {
        return true;
    }
    if (!binding_set_units(&binding, &table->request, units, &table->names, search->error)) {
        return reader_locate_error(search->reader, line_number, search->error);
    }
    table->length_unit = binding.length_unit;
    console_note("%s:%" PRIu64 ": skipped a row of units", search->reader->source.name.string,
                 line_number);
    return true;
}

// Rule 2: a header whose only name for P is that of a geometry. A title can have a word such as
// "geometry" in it too, which is why a row has to confirm it.

// Remembers the line, which is about to join the lookahead, if it could be such a header.
static void offer_geometry_header(HeaderSearch *search, Text line) {
    // A lone column matches with every separator, and gets the last. For a wall that is a tab, so
    // that the geometries may hold commas without quotes.
    const char *separators = search->table->request.keeps_geometry ? "; ,\t" : "; \t,";
    for (const char *separator = separators; *separator != '\0'; separator++) {
        Dialect dialect;
        Binding binding;
        if (try_match(search, line, *separator, &dialect, &binding) == BIND_OK &&
            binding.has_geometry) {
            search->geometry_header =
                (GeometryHeader){search->lookahead->count + 1, dialect, binding_geometry(&binding),
                                 search->names.count};
        }
    }
}

static bool confirms_geometry_header(const GeometryHeader *header, Text line) {
    Cell cell;
    return header->position > 0 && cells_find(&header->dialect, line, header->column, &cell) &&
           (geometry_starts(cell.text) || geometry_is_hex_wkb(cell.text) ||
            (header->width > 1 && cell_is_missing(cell.text)));
}

static void adopt_geometry_header(HeaderSearch *search) {
    const GeometryHeader *header = &search->geometry_header;
    assert(header->position > 0 && header->position <= search->lookahead->count);
    const size_t index = header->position - 1;
    const Text line = batch_text(search->lookahead, index);
    adopt_header(search, &header->dialect, line, line, search->lookahead->records[index].line,
                 index);
    drop_first_lines(search->lookahead, header->position);
}

// Rules 3 and 4: the fallbacks for when no line has named the inputs. In these functions,
// `row_width` is the number of cells in the first data row, or zero if there is no row.

// Whether a line has the right number of cells to be the header.
static bool fits_rows(HeaderSearch *search, const Dialect *dialect, Text line, size_t row_width) {
    names_read_header(&search->names, dialect, line);
    const size_t width = search->names.count;
    return width > 1 && (row_width == 0 || width == row_width ||
                         (width > row_width && dialect->separator != ' '));
}

// The comment may have another separator than the rows, which keep their own.
static void try_comment_as_header(HeaderSearch *search, size_t row_width) {
    Table *table = search->table;
    const Text line = batch_text(&search->comment, 0);
    const Text names = comment_body(line);
    const char row_separator = table->dialect.separator;
    Dialect dialect = table->dialect;
    const bool is_header = column_request_is_positional(&table->request)
                               ? row_separator != ' '
                               : names_inputs(search, names, &dialect);
    if (is_header && fits_rows(search, &dialect, names, row_width)) {
        adopt_header(search, &dialect, line, names, search->comment.records[0].line, 0);
        if (row_width > 0) {
            table->dialect.separator = row_separator;
        }
    }
}

static bool has_any_unit(HeaderSearch *search, Text line) {
    Unit unit;
    names_read_header(&search->names, &search->table->dialect, line);
    for (size_t i = 0; i < search->names.count; i++) {
        if (unit_parse(names_get(&search->names, i), &unit)) {
            return true;
        }
    }
    return false;
}

// Whether a line has the cells to be the header, and none of them is a number.
static bool is_line_of_words(HeaderSearch *search, Text line, size_t row_width) {
    const Table *table = search->table;
    return fits_rows(search, &table->dialect, line, row_width) &&
           line_count_cells(&table->request, &table->dialect, line).numeric == 0;
}

// Tries the last of the `above` lines over the data, or the one before it if the last has units.
static bool try_line_above_as_header(HeaderSearch *search, size_t above, size_t row_width) {
    Batch *lookahead = search->lookahead;
    const Dialect dialect = search->table->dialect;
    const Record last = lookahead->records[above - 1];
    const bool has_units = above > 1 && has_any_unit(search, batch_text_of(lookahead, last)) &&
                           fits_rows(search, &dialect, batch_text(lookahead, above - 2), row_width);
    const size_t index = above - 1 - has_units;
    const Text line = batch_text(lookahead, index);
    if (!is_line_of_words(search, line, row_width)) {
        return true;
    }
    adopt_header(search, &dialect, line, line, lookahead->records[index].line, index);
    drop_first_lines(lookahead, above);
    bool is_units = false;
    if (has_units && !try_units_row(search, batch_text_of(lookahead, last), last.line, &is_units)) {
        return false;
    }
    if (has_units && !is_units) {
        add_titles(search->table, 1, last.line);
    }
    return true;
}

// With no row below to confirm it, the last line is doubtful as a header if a word of it starts
// with a digit, or if the line above it has as many cells and could be the header instead.
static bool is_doubtful_header(HeaderSearch *search, Text last) {
    const Batch *lookahead = search->lookahead;
    const Dialect *dialect = &search->table->dialect;
    if (!is_line_of_words(search, last, 0)) {
        return false;
    }
    for (size_t i = 0; i < last.length; i++) {
        if (is_digit(last.data[i]) &&
            (i == 0 || text_contains(TEXT(SEPARATORS "\"(=-"), last.data[i - 1]))) {
            return true;
        }
    }
    return lookahead->count > 1 &&
           cells_width(dialect, batch_text(lookahead, lookahead->count - 2)) >=
               cells_width(dialect, last);
}

static bool fail_without_rows(const HeaderSearch *search, Record first) {
    const Text line = batch_text_of(search->lookahead, first);
    const InputList required = input_list_required(&search->table->request.inputs);
    Error *error = search->error;
    error_set(error, "no header or row of numbers is found from '%s' on; ", ESCAPED(line));
    if (is_comment(line) && is_data(search->table, line)) {
        error_append(error, "if lines that start with # are rows, add --no-comments");
    } else {
        error_append(error, "give each of ");
        input_list_describe_slots(&required, error);
        error_append(error, " a column of plain numbers");
    }
    return reader_locate_error(search->reader, first.line, error);
}

// With no header, the lines above the data are titles as far as the last that is prose, provided
// that none before it has a number. Among blanks, prose cannot be told from a bad row.
static void skip_prose(HeaderSearch *search, size_t above, size_t row_width) {
    Table *table = search->table;
    const Dialect *dialect = &table->dialect;
    size_t titles = 0;
    for (size_t i = 0; i < above && dialect->separator != ' ' && !dialect->is_json; i++) {
        const Text line = batch_text(search->lookahead, i);
        if (line_count_cells(&table->request, dialect, line).numeric > 0) {
            break;
        }
        if (line_is_prose(dialect, line) && cells_width(dialect, line) != row_width) {
            titles = i + 1;
        }
    }
    if (titles > 0) {
        add_titles(table, titles, search->lookahead->records[0].line);
        drop_first_lines(search->lookahead, titles);
    }
}

// Returns the position in the lookahead, from 0, of the first data row, or the number of lines if
// there is none. A doubtful line is that row after all, unless data with another separator follows.
static size_t find_first_row(HeaderSearch *search) {
    Table *table = search->table;
    const size_t count = search->lookahead->count;
    if (search->first_doubtful > 0 &&
        (!table->has_rows ||
         line_dialect(table, batch_text(search->lookahead, count - 1)).separator == ' ')) {
        table->has_rows = true;
        return search->first_doubtful - 1;
    }
    return count - table->has_rows;
}

// Settles the separator, and the header if there is one. Fails if the input has only comments, or
// ends in a doubtful header.
static bool find_fallback_header(HeaderSearch *search) {
    Table *table = search->table;
    const Batch *lookahead = search->lookahead;
    const size_t count = lookahead->count;
    if (count > 0 && search->geometry_header.position == count) { // it ends the input
        adopt_geometry_header(search);
        return true;
    }
    const size_t above = find_first_row(search);
    const Text last = count > 0 ? batch_text(lookahead, above + table->has_rows - 1) : TEXT("[");
    table->dialect = line_dialect(table, last);
    const size_t row_width = table->has_rows ? cells_width(&table->dialect, last) : 0;
    if (search->comment.count > 0) {
        try_comment_as_header(search, row_width);
    }
    if (table->has_header) {
        return true;
    }
    if (above > 0 && record_shape(&table->dialect, last) != RECORD_OBJECT) {
        if (!table->has_rows && is_doubtful_header(search, last)) {
            return fail_without_rows(search, lookahead->records[0]);
        }
        if (!try_line_above_as_header(search, above, row_width)) {
            return false;
        }
        if (table->has_rows && !table->has_header) {
            skip_prose(search, above, row_width);
        }
        return true;
    }
    if (!table->dialect.is_json && count == 0 && lookahead->comment_count > 0) {
        return fail_without_rows(search, lookahead->comments[0]);
    }
    return true;
}

// Reading up to the first data row

// Whether the line is a comment or a divider. With --no-comments the header may still be a comment,
// or stand below some, so above the header a line is a row only if it looks like data.
static bool is_skipped(const HeaderSearch *search, Text line) {
    const Table *table = search->table;
    const bool is_below_header =
        table->has_header ||
        (search->comment.count > 0 && !column_request_is_positional(&table->request));
    Framer framer = search->reader->framer;
    if (table->has_header) {
        framer.dialect = table->dialect;
    }
    const bool may_be_row = framer_comment_is_row(&framer, line);
    return (reader_is_divider(search->reader, line) && !may_be_row) ||
           (is_comment(line) && !(may_be_row && (is_below_header || is_data(table, line))));
}

// Keeps a skipped line for any later note, and as the candidate for rule 3 if it could be a header.
static bool save_comment(HeaderSearch *search, Record record, Text line) {
    const Table *table = search->table;
    Batch *lookahead = search->lookahead;
    if ((lookahead->comment_count == 0 || lookahead->bytes.length < MAX_COMMENT_BYTES) &&
        !batch_add_comment_copy(lookahead, record, line)) {
        return error_no_memory(search->error);
    }
    if (table->dialect.is_json || !is_comment(line) || comment_body(line).length == 0) {
        return true;
    }
    Dialect dialect;
    const bool is_candidate = column_request_is_positional(&table->request)
                                  ? !is_data(table, line)
                                  : names_inputs(search, comment_body(line), &dialect);
    if (!is_candidate) {
        return true;
    }
    batch_clear(&search->comment);
    return batch_add_copy(&search->comment, record, line) || error_no_memory(search->error);
}

// If the line is Excel's "sep=X", with or without quotes, sets the separator and returns true.
static bool try_separator_line(HeaderSearch *search, Text line) {
    Table *table = search->table;
    const Text inner = line.length == 7 && line.data[0] == '"' ? (Text){line.data + 1, 5} : line;
    if (inner.length != 5 || !text_equal_ignore_case((Text){inner.data, 4}, TEXT("sep=")) ||
        inner.data[4] == '"' || table->has_header || table->dialect.is_json) {
        return false;
    }
    table->declares_separator = true;
    table->dialect.separator = search->reader->framer.dialect.separator = inner.data[4];
    return true;
}

// Whether a line that looks like data must not decide the separator, because it could be a title.
static bool should_wait(const HeaderSearch *search, const Dialect *dialect, Text line) {
    const Table *table = search->table;
    const bool may_have_header =
        table->has_header ||
        (search->comment.count > 0 && !column_request_is_positional(&table->request));
    return dialect->separator == ' ' && !dialect->is_json && !table->declares_separator &&
           !may_have_header && search->lookahead->count < MAX_DOUBTFUL_LINES &&
           line_is_doubtful(&table->request, line);
}

// Whether a line has one cell for each name in the header. Among spaces, prose could do so by
// chance.
static bool has_header_width(const Table *table, Text line) {
    return table->has_header && table->dialect.separator != ' ' &&
           cells_width(&table->dialect, line) == table->names.count;
}

// Decides what one line is. Sets table->has_rows if it is the first data row.
static bool examine_line(HeaderSearch *search, Record record, Text line) {
    Table *table = search->table;
    Batch *lookahead = search->lookahead;
    Error *error = search->error;
    if (is_skipped(search, line)) {
        return save_comment(search, record, line);
    }
    if (!reader_check_is_text(search->reader, line, error)) {
        return false;
    }
    if (try_separator_line(search, line)) {
        return true;
    }
    table->has_rows = line_is_structured(&table->dialect, line);
    if (!table->has_rows && !table->has_header &&
        confirms_geometry_header(&search->geometry_header, line)) {
        adopt_geometry_header(search);
        table->has_rows = true;
    }
    if (table->has_rows) {
        return batch_add_copy(lookahead, record, line) || error_no_memory(error);
    }

    // Rule 1. If columns are selected by position, any line would match, so it does not apply.
    const bool is_positional = column_request_is_positional(&table->request);
    Dialect dialect;
    if (!is_positional && !(table->has_header && is_data(table, line)) &&
        names_inputs(search, line, &dialect)) {
        adopt_header(search, &dialect, line, line, record.line, lookahead->count);
        batch_clear(lookahead);
        search->first_doubtful = 0;
        return true;
    }
    if (table->has_header && lookahead->count == 0) {
        bool is_units = false;
        const bool ok = try_units_row(search, line, record.line, &is_units);
        if (is_units) {
            return ok;
        }
    }

    dialect = line_dialect(table, line);
    table->has_rows = is_next_line_data(search, &dialect, line) || has_header_width(table, line);
    if (table->has_rows && should_wait(search, &dialect, line)) {
        table->has_rows = false;
        if (search->first_doubtful == 0) {
            search->first_doubtful = lookahead->count + 1;
        }
    }
    if (!table->has_rows) {
        if (lookahead->count == MAX_TITLE_LINES || lookahead->bytes.length > ROW_MAX_BYTES) {
            error_set(
                error,
                "no header or row of numbers is found near the start; is this the right file?");
            return reader_locate_error(search->reader, record.line, error);
        }
        if (!is_positional) {
            offer_geometry_header(search, line);
        }
    }
    return batch_add_copy(lookahead, record, line) || error_no_memory(error);
}

// Switches to JSON if that is what comes next. Whatever stands above it is a title.
static bool detect_json(Scratch *s, HeaderSearch *search) {
    Table *table = search->table;
    Batch *lookahead = search->lookahead;
    if (table->dialect.is_json || table->has_header) {
        return true;
    }
    if (!sniff_json(s, search->reader, &table->request, &table->dialect.is_json, search->error)) {
        return false;
    }
    search->reader->framer.dialect.is_json = table->dialect.is_json;
    if (table->dialect.is_json && lookahead->count > 0) {
        add_titles(table, lookahead->count, lookahead->records[0].line);
        batch_clear(lookahead);
        search->geometry_header.position = search->first_doubtful = 0;
    }
    return true;
}

// Records how the first line ends. After a CR that means waiting for more bytes, which could stall
// a live stream, so it is done only if the rows will be written out again.
static bool detect_line_end(Table *table, Reader *reader, Error *error) {
    if (table->dialect.line_end != NULL) {
        return true;
    }
    if (!reader->framer.after_cr || !table->request.echoes_rows) {
        table->dialect.line_end = "\n";
        return true;
    }
    Text next;
    if (!reader_peek(reader, 1, &next, error) ||
        (text_starts_with(next, TEXT("\r")) && !reader_peek(reader, 2, &next, error))) {
        return false;
    }
    const bool has_lf = text_starts_with(next, TEXT("\n")) || text_starts_with(next, TEXT("\r\n"));
    table->dialect.line_end = has_lf ? "\r\n" : "\r";
    return true;
}

static bool read_to_data(Scratch *s, HeaderSearch *search) {
    while (!search->table->has_rows) {
        if (!detect_json(s, search)) {
            return false;
        }
        Record record;
        Text line;
        const ReadStatus status = reader_next(search->reader, &record, &line, search->error);
        if (status != READ_OK) {
            return status == READ_END;
        }
        if (!examine_line(search, record, line) ||
            !detect_line_end(search->table, search->reader, search->error)) {
            return false;
        }
    }
    return true;
}

bool header_search_run(Scratch *s, Table *table, Reader *reader, Error *error) {
    HeaderSearch search = {table, reader, &reader->lookahead, error};
    bool ok = read_to_data(s, &search) && (table->has_header || find_fallback_header(&search));
    if (search.names.failed || table->names.failed || table->header.failed) {
        ok = error_no_memory(error);
    }
    batch_free(&search.comment);
    names_free(&search.names);
    return ok;
}
