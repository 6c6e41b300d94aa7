#include "input/table/sniff.h"

#include "base/memory.h"
#include "input/geometry/geometry_text.h"
#include "input/query/operands.h"

// Classifying a line

static size_t numbers_needed(const ColumnRequest *request) {
    const InputList required = input_list_required(&request->inputs);
    return input_list_width(&required);
}

static bool has_substring(Text text, Text part) {
    for (; text.length >= part.length; text = text_skip(text, 1)) {
        if (text_starts_with(text, part)) {
            return true;
        }
    }
    return false;
}

static bool is_selected(const ColumnRequest *request, size_t column) {
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        if (selector_position(request->selectors[slot]) == column) {
            return true;
        }
    }
    return false;
}

CellCounts line_count_cells(const ColumnRequest *request, const Dialect *dialect, Text line) {
    const bool by_position = column_request_is_positional(request);
    CellCounts counts = {0};
    bool may_be_names = true; // E1 and N1 are coordinates, but more likely the names of columns
    Cells cells = cells_of(dialect, line);
    size_t column = 0;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (!by_position || is_selected(request, column)) {
            const Text text = text_trim(cell.text);
            counts.cells++;
            const bool is_point = request->selects_geometry && geometry_starts(text);
            counts.numeric += is_point ? 2U + request->inputs.is_3d
                                       : operand_is_numeric(text) && cell_is_numeric(text);
            counts.number_like += is_point || number_starts(text) || cell_is_missing(text) ||
                                  starts_with_error_value(text);
            if (request->on_earth && coordinate_matches(text)) {
                counts.coordinates++;
                may_be_names &= text.length == 2 && is_letter(text.data[0]);
            }
        }
    }
    counts.coordinates = may_be_names ? 0 : counts.coordinates;
    return counts;
}

bool line_has_enough_numbers(const ColumnRequest *request, const Dialect *dialect, Text line) {
    const CellCounts counts = line_count_cells(request, dialect, line);
    return counts.numeric + counts.coordinates >= numbers_needed(request);
}

// Whether the line is written like command-line operands, as "(1, 2) 3" and "51.47 N 0.45 W" are.
// The last three bytes in the list spell U+2212, the minus sign.
static bool looks_like_operands(const ColumnRequest *request, Text line) {
    size_t spaced_coordinates = 0;
    for (size_t i = 0; i < line.length; i++) {
        const bool starts_word = i == 0 || text_contains(TEXT(" ,(["), line.data[i - 1]);
        const size_t length =
            request->on_earth && starts_word ? coordinate_length(text_skip(line, i)) : 0;
        if (length > 0) {
            spaced_coordinates += text_contains((Text){line.data + i, length}, ' ');
            i += length - 1;
        } else if (!is_digit(line.data[i]) &&
                   !text_contains(TEXT(" \t,.+-eE()[]\xe2\x88\x92"), line.data[i])) {
            return false;
        }
    }
    return operand_row_is_grouped(line, request->on_earth) ||
           (spaced_coordinates > 1 && !text_contains(line, ',') && !text_contains(line, '\t'));
}

// Whether the line has the separator, other than the semicolon of "SRID=4326;" in extended WKT.
static bool has_separator(Text line, char separator) {
    const Text srid = TEXT("SRID=");
    for (Text piece; text_next_piece(&line, separator, &piece) && line.data != NULL;) {
        while (piece.length > 0 && is_digit(text_end(piece)[-1])) {
            piece.length--;
        }
        if (separator != ';' || piece.length < srid.length ||
            !text_equal_ignore_case(text_skip(piece, piece.length - srid.length), srid)) {
            return true;
        }
    }
    return false;
}

char line_guess_separator(const ColumnRequest *request, Text line) {
    char first_present = '\0';
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        const Dialect dialect = {.separator = *separator};
        if (request->selects_geometry && *separator != ',' && !has_separator(line, *separator)) {
            continue;
        }
        // If the selected cells are numbers, what the others hold does not matter.
        const bool has_enough = line_has_enough_numbers(request, &dialect, line);
        const bool is_settled =
            has_enough && column_request_is_positional(request) && request->mark != MARK_COMMA;
        if (*separator == ',' && !is_settled && looks_like_operands(request, line)) {
            return ' ';
        }
        if (has_enough) {
            return *separator;
        }
        if (first_present == '\0' && text_contains(line, *separator)) {
            first_present = *separator;
        }
    }
    return (char)(first_present != '\0' ? first_present : ' ');
}

Dialect line_dialect(const Table *table, Text line) {
    Dialect dialect = table->dialect;
    if (!table->declares_separator && !table->has_header && !dialect.is_json) {
        dialect.separator = line_guess_separator(&table->request, line);
    }
    return dialect;
}

// A title may give a place, as "Origin: 51.47N 0.45W" does. So coordinates among words make a row
// only if there are names above them, or they are in the selected columns and follow no label.
static bool is_row_of_coordinates(const ColumnRequest *request, const Dialect *dialect, Text line,
                                  CellCounts counts, bool is_below_names) {
    const size_t values = counts.numeric + counts.coordinates;
    const bool has_label = dialect->separator == ' ' && has_substring(line, TEXT(": "));
    return counts.coordinates > 0 && values >= numbers_needed(request) &&
           (is_below_names || values == counts.cells) && !has_label;
}

bool line_is_data(const ColumnRequest *request, const Dialect *dialect, Text line,
                  bool is_below_names) {
    const CellCounts counts = line_count_cells(request, dialect, line);
    const bool is_spaced = dialect->separator == ' ';
    if ((is_spaced && looks_like_operands(request, line)) ||
        is_row_of_coordinates(request, dialect, line, counts, is_below_names)) {
        return true;
    }
    const bool all_number_like = counts.number_like == counts.cells;
    if (counts.numeric == 0) { // a date and a time would look like two mistyped numbers
        return all_number_like && counts.cells > 1 && cells_width(dialect, line) > 1 &&
               !text_contains(line, ':');
    }
    // Split at spaces, a title such as "Page 1 of 2" has numbers too, but mostly words.
    return all_number_like || (counts.numeric >= numbers_needed(request) &&
                               (!is_spaced || 2 * counts.numeric > counts.cells));
}

bool line_is_doubtful(const ColumnRequest *request, Text line) {
    const Dialect spaced = {.separator = ' '};
    const ColumnRequest every_column = {.inputs = request->inputs, .on_earth = request->on_earth};
    const CellCounts counts = line_count_cells(&every_column, &spaced, line);
    return counts.number_like < counts.cells &&
           counts.numeric + counts.coordinates < counts.cells &&
           !looks_like_operands(request, line) &&
           (!column_request_is_positional(request) ||
            !line_has_enough_numbers(request, &spaced, line));
}

bool line_is_prose(const Dialect *dialect, Text line) {
    bool has_words = false;
    Cells cells = cells_of(dialect, line);
    for (Cell cell; cells_next(&cells, &cell);) {
        const Text text = text_trim(cell.text);
        if (cell_is_numeric(text) || coordinate_matches(text) || operand_is_point(text)) {
            return false;
        }
        has_words |= text_contains(text, ' ');
    }
    return has_words && cells.json.problem == NULL;
}

bool line_is_structured(const Dialect *dialect, Text line) {
    Cells cells = cells_of(dialect, line);
    for (Cell cell; cells.shape == RECORD_ARRAY && cells_next(&cells, &cell);) {
        if (cell.kind == CELL_NESTED) {
            return true;
        }
    }
    return cells.shape == RECORD_OBJECT;
}

// Looking ahead

bool sniff_start(Reader *reader, size_t count, Text *start, Error *error) {
    size_t at = 0;
    for (; reader_peek(reader, at + count, start, error); at++) {
        if (at == start->length || at == ROW_MAX_BYTES ||
            !(is_space(start->data[at]) || start->data[at] == JSON_RECORD_SEPARATOR)) {
            *start = text_skip(*start, at);
            start->length = start->length < count ? start->length : count;
            return true;
        }
    }
    return false;
}

// Lengthens *start a byte at a time, up to the first for which `continues` is false.
static bool sniff_while(Reader *reader, Text *start, bool (*continues)(char), Error *error) {
    for (size_t count = start->length + 1; sniff_start(reader, count, start, error); count++) {
        if (start->length < count || count == SNIFF_MAX_BYTES || !continues(text_end(*start)[-1])) {
            return true;
        }
    }
    return false;
}

static bool is_padding(char c) {
    return c == ' ' || c == '\t';
}

static bool is_not_line_end(char c) {
    return !is_line_end(c);
}

bool sniff_line(Reader *reader, Text *line, Error *error) {
    if (!sniff_start(reader, 1, line, error)) {
        return false;
    }
    if (line->length == 0 || is_space(line->data[0]) || text_contains(TEXT("{["), line->data[0])) {
        return true;
    }
    return sniff_while(reader, line, is_not_line_end, error);
}

// Whether a line that starts with '[' is operands, such as "[0, 0] [1, 2]", rather than JSON.
static bool is_bracketed_operands(Scratch *s, const ColumnRequest *request, Text line) {
    const char *closer = memchr(line.data, ']', line.length);
    if (closer == NULL || text_trim(text_between(closer + 1, text_end(line))).length == 0) {
        return false;
    }
    Operands operands = operands_for(&request->inputs);
    operands.on_earth = request->on_earth;
    Query query = {0};
    Error ignored;
    return operands_add_row(s, &operands, line, &ignored) &&
           operands_assign(&operands, &request->inputs, &query) &&
           (request->inputs.required & ~query.given) == 0;
}

bool sniff_json(Scratch *s, Reader *reader, const ColumnRequest *request, bool *is_json,
                Error *error) {
    Text start;
    if (!sniff_start(reader, 1, &start, error)) {
        return false;
    }
    *is_json = text_equal(start, TEXT("{"));
    if (!text_equal(start, TEXT("["))) {
        return true;
    }
    if (!sniff_while(reader, &start, is_padding, error)) {
        return false;
    }
    // A title may be in brackets too. A letter suggests one, unless it could start null or NaN. So
    // does a digit below another title, as in [2024-01-05].
    const char next = text_end(start)[-1];
    const bool is_title = (is_letter(next) && to_lower(next) != 'n') ||
                          (is_digit(next) && reader->lookahead.count > 0);
    *is_json = !is_title;
    if (*is_json && next != '[' && next != '{' && !is_line_end(next) &&
        input_list_width(&request->inputs) > 2) {
        if (!sniff_while(reader, &start, is_not_line_end, error)) {
            return false;
        }
        *is_json = !is_bracketed_operands(s, request, start);
    }
    return true;
}

// Formats that carom recognises but cannot read

typedef struct {
    Text signature;
    const char *kind;
    const char *remedy;                   // or NULL to recommend GDAL
    const char *wall_layers, *row_layers; // the layers to name to GDAL, if it needs any
} UnsupportedFormat;

#define SIGNATURE(literal)                                                                         \
    { literal, sizeof(literal) - 1 }

// The signature is the magic number that the file starts with.
static const UnsupportedFormat binary_formats[] = {
    {SIGNATURE("\0\0\x27\x0a"), "a shapefile"},
    {SIGNATURE("SQLite format 3\0"), "a GeoPackage or another SQLite database"},
    {SIGNATURE("AutoCAD Binary DXF"), "DXF"},
    {SIGNATURE("\x1f\x8b"), "binary: it is compressed", "unpack it with gzip -dc"},
    {SIGNATURE("PK\3\4"), "binary: a zip archive or a spreadsheet",
     "unpack it, or export it as CSV"},
};

// The signature is a tag near the start of the file. The last entry matches any XML.
static const UnsupportedFormat xml_formats[] = {
    {SIGNATURE("<svg"), "SVG",
     "save it as DXF in a drawing program and convert that, or write its points as rows or WKT"},
    {SIGNATURE("<gpx"), "GPX", NULL, "tracks (or routes or waypoints, for those)",
     "track_points (or route_points or waypoints, for those)"},
    {SIGNATURE("<kml"), "KML"},
    {SIGNATURE("<"), "XML", "export its coordinates as CSV, WKT or GeoJSON"},
};

static const UnsupportedFormat dxf = {.kind = "DXF"};
static const UnsupportedFormat wkb = {.kind = "WKB in hex", .remedy = WKB_REMEDY};

// Whether the line starts with an XML tag, and not with a cell of a header such as <id>,x,y.
static bool starts_with_tag(Text line) {
    const char *closer = memchr(line.data, '>', line.length);
    const bool is_cell =
        closer != NULL && closer + 1 < text_end(line) && text_contains(TEXT(",;\t"), closer[1]);
    return text_starts_with(line, TEXT("<")) && !is_cell;
}

// Returns NULL if there is no sign of XML but the first bracket, which a title may have too.
static const UnsupportedFormat *find_xml_format(Text start) {
    if (!text_starts_with(start, TEXT("<?xml")) && !has_substring(start, TEXT("</")) &&
        !has_substring(start, TEXT("/>")) && !has_substring(start, TEXT(" xmlns"))) {
        return NULL;
    }
    const UnsupportedFormat *format = xml_formats;
    while (!has_substring(start, format->signature)) {
        format++;
    }
    return format;
}

// A DXF file starts with a group code: 0 for a section, or 999 for a comment.
static bool is_dxf_group_code(Text line) {
    return text_is_one_of(text_trim(line), "0 999");
}

// `line` is the first line, and `start` is all that has been looked at. Returns NULL if the format
// is none of these.
static const UnsupportedFormat *identify_format(Text line, Text start) {
    for (size_t i = 0; i < COUNT_OF(binary_formats); i++) {
        if (text_starts_with(line, binary_formats[i].signature)) {
            return &binary_formats[i];
        }
    }
    if (starts_with_tag(line)) {
        return find_xml_format(start);
    }
    if (is_dxf_group_code(line) && has_substring(start, TEXT("SECTION"))) {
        return &dxf;
    }
    return geometry_is_hex_wkb(text_trim(line)) ? &wkb : NULL;
}

static bool fail_on_format(const UnsupportedFormat *format, const Reader *reader, bool is_wall,
                           Error *error) {
    error_set(error, "%s is %s, which carom cannot read; ", reader->source.name.string,
              format->kind);
    if (format->remedy != NULL) {
        return error_append(error, "%s", format->remedy);
    }
    // GeoJSON holds one layer, and -nln puts every layer of the file into it. CSV would not do,
    // because the layers' columns may differ.
    const char *name = is_wall ? "wall" : "rows";
    const char *layers = is_wall ? format->wall_layers : format->row_layers;
    return error_append(
        error, "%sconvert it with GDAL, as in: ogr2ogr -nln %s %s.geojson FILE %s",
        is_wall ? "" : "lines and areas are for --wall, but if it holds points, ", name, name,
        layers != NULL ? layers : "(or FILE LAYER for each layer, if their systems differ)");
}

bool sniff_check_format(Reader *reader, bool is_wall, Error *error) {
    Text start;
    if (!sniff_line(reader, &start, error)) {
        return false;
    }
    const size_t line_length = start.length;
    const bool needs_more = starts_with_tag(start) || is_dxf_group_code(start);
    if (needs_more && !sniff_start(reader, SNIFF_MAX_BYTES, &start, error)) {
        return false;
    }
    const Text line = {start.data, line_length};
    const UnsupportedFormat *format = identify_format(line, start);
    if (format != NULL) {
        return fail_on_format(format, reader, is_wall, error);
    }
    return is_comment(line) || reader_check_is_text(reader, line, error);
}

bool sniff_explain_point(Text cell, Error *error) {
    cell = text_trim(cell);
    if (cell_is_numeric(cell) || coordinate_matches(cell) || !operand_is_point(cell)) {
        return false;
    }
    error_set(error,
              "'%s' holds both coordinates in one cell; split it into two columns, and name them "
              "x and y, or lat and lon",
              ESCAPED(cell));
    return true;
}

bool sniff_find_point(const Dialect *dialect, Text row, Error *error) {
    Cells cells = cells_of(dialect, row);
    size_t column = 1;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (cell.kind != CELL_NESTED && sniff_explain_point(cell.text, error)) {
            error_prepend(error, "column %zu: ", column);
            return true;
        }
    }
    return false;
}

void sniff_suggest_earth(const Dialect *dialect, Text line, Error *error) {
    Cells cells = cells_of(dialect, line);
    for (Cell cell; cells_next(&cells, &cell);) {
        if (cell.text.length > 2 && coordinate_matches(cell.text)) {
            error_append(error, "; or, if '%s' is a longitude or a latitude, add --earth",
                         ESCAPED(cell.text));
            return;
        }
    }
}

bool sniff_check_cells(const Reader *reader, const Table *table, Error *error) {
    const Batch *lookahead = &reader->lookahead;
    if (lookahead->count == 0 || table->dialect.is_json) {
        return true;
    }
    Cells cells = cells_of(&table->dialect, batch_text(lookahead, lookahead->count - 1));
    size_t column = 1;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (geometry_is_hex_wkb(cell.text)) {
            error_set(error, WKB_REFUSAL);
        } else if (geometry_starts(cell.text) && table->request.is_pair) {
            error_set(error,
                      "column %zu holds a geometry, and --pairs takes four columns of numbers; "
                      "give each coordinate a column, and pick them with %s",
                      column, table->request.option);
        } else if (geometry_starts(cell.text) && !table->request.selects_geometry) {
            error_set(error, "column %zu holds a geometry; if that is the one, pick it with %s %zu",
                      column, table->request.option, column);
        } else {
            continue;
        }
        return reader_locate_error(reader, lookahead->records[lookahead->count - 1].line, error);
    }
    return true;
}
