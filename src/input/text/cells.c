#include "input/text/cells.h"

#include "input/text/feature.h"

static Cells cells_of_feature(Text record) {
    FeatureParts parts;
    const char *problem = feature_split(record, &parts);
    const bool has_any = text_starts_with(parts.properties, TEXT("{"));
    Cells cells = {RECORD_OBJECT, .geometry = parts.geometry,
                   .json = json_over(has_any ? parts.properties : TEXT("{}"))};
    cells.json.problem = problem;
    json_enter(&cells.json, '{');
    return cells;
}

Cells cells_of(const Dialect *dialect, Text record) {
    if (dialect->has_features) {
        return cells_of_feature(record);
    }
    Cells cells = {record_shape(dialect, record), dialect->separator, .json = json_over(record)};
    if (dialect->is_json && record.data[0] != '{' && record.data[0] != '[') {
        json_fail(&cells.json, "expected an object or an array");
    } else if (dialect->is_json) {
        json_enter(&cells.json, record.data[0]);
    }
    return cells;
}

static bool is_padding(const Cells *cells, char c) {
    return c == ' ' || (c == '\t' && cells->separator != '\t');
}

static const char *after_padding(const Cells *cells, const char *at) {
    while (at < cells->json.end && is_padding(cells, *at)) {
        at++;
    }
    return at;
}

static const char *find_separator(const Cells *cells, const char *at) {
    const char separator = cells->separator;
    const char other = (char)(separator == ' ' ? '\t' : separator);
    while (at < cells->json.end && *at != separator && *at != other) {
        at++;
    }
    return at;
}

// NULL if there is none.
static const char *find_closing_quote(const char *at, const char *end) {
    for (; (at = memchr(at, '"', (size_t)(end - at))) != NULL; at += 2) {
        if (at + 1 == end || at[1] != '"') {
            break;
        }
    }
    return at;
}

// "Big" Joe is one cell whatever its quotes mean. With a separator or a line end between them, they
// may be stray marks that have swallowed other cells.
static bool hides_a_border(const Cells *cells, Text quoted) {
    return text_contains(quoted, cells->separator) || text_contains(quoted, '\n') ||
           text_contains(quoted, '\r');
}

static void fail_at_quote(Cells *cells, const char *quote, const char *problem) {
    cells->bad_quote = cells->bad_quote != NULL ? cells->bad_quote : quote;
    json_fail(&cells->json, problem);
}

static bool next_delimited(Cells *cells, Cell *cell) {
    const char *start = after_padding(cells, cells->json.at);
    const char *end = cells->json.end;
    if (cells->done || (start == end && cells->separator == ' ')) {
        return false;
    }
    const char *closing = NULL;
    if (start < end && *start == '"' && (closing = find_closing_quote(start + 1, end)) == NULL) {
        cells->done = cells->ends_in_quotes = true;
        fail_at_quote(cells, start, "a quote is not closed");
        return false;
    }
    const char *stop = find_separator(cells, closing != NULL ? closing : start);
    cells->done = stop == end;
    cells->json.at = stop + !cells->done;
    while (stop > start && is_padding(cells, stop[-1])) {
        stop--;
    }
    const bool quoted = closing != NULL && closing + 1 == stop;
    if (closing != NULL && !quoted && hides_a_border(cells, text_between(start, closing))) {
        fail_at_quote(cells, start, "a quote closes in the middle of a cell");
    }
    cell->kind = quoted ? CELL_QUOTED : CELL_BARE;
    cell->text = text_between(start + quoted, stop - quoted);
    return true;
}

bool cells_next(Cells *cells, Cell *cell) {
    if (cells->shape == RECORD_DELIMITED) {
        return next_delimited(cells, cell);
    }
    JsonValue value;
    if (cells->done) {
        return false;
    }
    if (!(cells->shape == RECORD_OBJECT ? json_next_member(&cells->json, &cell->key)
                                        : json_next_element(&cells->json)) ||
        !json_value(&cells->json, &value)) {
        if (cells->geometry.text.data == NULL || cells->json.problem != NULL) {
            return false;
        }
        cell->key = TEXT("geometry");
        value = cells->geometry;
        cells->done = true;
    }
    cell->kind = value.kind == JSON_WORD     ? CELL_BARE
                 : value.kind == JSON_STRING ? CELL_QUOTED
                                             : CELL_NESTED;
    cell->text = value.text;
    return true;
}

bool cells_find(const Dialect *dialect, Text record, size_t column, Cell *cell) {
    Cells cells = cells_of(dialect, record);
    for (size_t i = 0; cells_next(&cells, cell); i++) {
        if (i == column) {
            return true;
        }
    }
    return false;
}

size_t cells_width(const Dialect *dialect, Text record) {
    Cells cells = cells_of(dialect, record);
    size_t count = 0;
    size_t width = 0;
    for (Cell cell; cells_next(&cells, &cell);) {
        count++;
        width = cell.text.length > 0 || dialect->is_json ? count : width;
    }
    return width;
}

Text cell_unescape(const Dialect *dialect, Text text, Buffer *spare) {
    if (!text_contains(text, dialect->is_json ? '\\' : '"')) {
        return text;
    }
    spare->length = 0;
    if (dialect->is_json) {
        json_unescape(spare, text);
    } else {
        for (size_t i = 0; i < text.length; i += text.data[i] == '"' ? 2 : 1) {
            buffer_add_char(spare, text.data[i]);
        }
    }
    return buffer_text(spare);
}
