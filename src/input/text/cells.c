#include "input/text/cells.h"

#include "base/memory.h"
#include "base/text.h"

// GeoJSON features

const char *feature_split(Text record, FeatureParts *parts) {
    Json json = json_over(record);
    JsonValue value;
    bool is_feature = false;
    bool has_bad_properties = false;
    *parts = (FeatureParts){.geometry = {JSON_WORD, TEXT("null")}};
    json_enter(&json, '{');
    for (Text key; json_next_member(&json, &key) && json_value(&json, &value);) {
        if (text_equal(key, TEXT("type"))) {
            is_feature = text_equal(value.text, TEXT("Feature"));
        } else if (text_equal(key, TEXT("geometry"))) {
            parts->geometry = value;
        } else if (text_equal(key, TEXT("properties"))) {
            parts->properties = value.text;
            has_bad_properties =
                value.kind == JSON_STRING ||
                (value.text.data[0] != '{' && !text_is_one_of(value.text, "null []"));
        }
    }
    if (json.problem != NULL) {
        return json.problem;
    }
    if (!is_feature) {
        return "expected a Feature";
    }
    return has_bad_properties ? "expected an object of properties" : NULL;
}

Text feature_member(Text object, Text key) {
    Json json = json_over(object);
    JsonValue value;
    if (text_starts_with(object, TEXT("]"))) {
        json.at++;
    } else {
        json_enter(&json, '{');
    }
    for (Text name; json_next_member(&json, &name) && json_value(&json, &value);) {
        if (text_equal(name, key)) {
            return value.text;
        }
    }
    return TEXT("");
}

bool feature_starts(Text object) {
    return text_equal(feature_member(object, TEXT("type")), TEXT("Feature")) &&
           feature_member(object, TEXT("geometry")).length > 0;
}

// Splitting a record. Delimited text is quoted as in RFC 4180, where "" inside quotes stands for
// one quote. Blanks round a cell are padding, and a quote in the middle of a cell is ordinary text.

static Cells cells_of_feature(Text record) {
    FeatureParts parts;
    const char *problem = feature_split(record, &parts);
    const bool has_properties = text_starts_with(parts.properties, TEXT("{"));
    Cells cells = {RECORD_OBJECT, .geometry = parts.geometry,
                   .json = json_over(has_properties ? parts.properties : TEXT("{}"))};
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

static const char *skip_padding(const Cells *cells, const char *at) {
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

// Returns the first quote that is not doubled, or NULL.
static const char *find_closing_quote(const char *at, const char *end) {
    for (; (at = memchr(at, '"', (size_t)(end - at))) != NULL; at += 2) {
        if (at + 1 == end || at[1] != '"') {
            break;
        }
    }
    return at;
}

// "Big" Joe is one cell whatever its quotes mean. But quotes with a separator or a line end between
// them may be stray ones that have swallowed other cells.
static bool spans_cells(const Cells *cells, Text quoted) {
    return text_contains(quoted, cells->separator) || text_contains(quoted, '\n') ||
           text_contains(quoted, '\r');
}

static void fail_at_quote(Cells *cells, const char *quote, const char *problem) {
    if (cells->bad_quote == NULL) {
        cells->bad_quote = quote;
    }
    json_fail(&cells->json, problem);
}

static bool next_delimited(Cells *cells, Cell *cell) {
    const char *start = skip_padding(cells, cells->json.at);
    const char *end = cells->json.end;
    if (cells->done || (start == end && cells->separator == ' ')) {
        return false;
    }
    const char *closing = NULL;
    if (start < end && *start == '"') {
        closing = find_closing_quote(start + 1, end);
        if (closing == NULL) {
            cells->done = cells->ends_in_quotes = true;
            fail_at_quote(cells, start, "a quote is not closed");
            return false;
        }
    }
    const char *stop = find_separator(cells, closing != NULL ? closing : start);
    cells->done = stop == end;
    cells->json.at = stop + !cells->done;
    while (stop > start && is_padding(cells, stop[-1])) {
        stop--;
    }
    const bool quoted = closing != NULL && closing + 1 == stop;
    if (closing != NULL && !quoted && spans_cells(cells, text_between(start, closing))) {
        fail_at_quote(cells, start, "a quote closes in the middle of a cell");
    }
    cell->kind = quoted ? CELL_QUOTED : CELL_BARE;
    cell->text = text_between(start + quoted, stop - quoted);
    return true;
}

bool cells_next(Cells *cells, Cell *cell) {
    static const CellKind kinds[] = {
        [JSON_WORD] = CELL_BARE, [JSON_STRING] = CELL_QUOTED, [JSON_NESTED] = CELL_NESTED};
    if (cells->shape == RECORD_DELIMITED) {
        return next_delimited(cells, cell);
    }
    if (cells->done) {
        return false;
    }
    const bool has_next = cells->shape == RECORD_OBJECT ? json_next_member(&cells->json, &cell->key)
                                                        : json_next_element(&cells->json);
    JsonValue value;
    if (!has_next || !json_value(&cells->json, &value)) {
        if (cells->geometry.text.data == NULL || cells->json.problem != NULL) {
            return false;
        }
        cell->key = TEXT("geometry");
        value = cells->geometry;
        cells->done = true;
    }
    cell->kind = kinds[value.kind];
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
    size_t width = 0;
    Cell cell;
    for (size_t count = 1; cells_next(&cells, &cell); count++) {
        if (cell.text.length > 0 || dialect->is_json) {
            width = count;
        }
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

// Localised numbers. The text is first normalised to what number_parse reads, so that 1.234,5
// becomes 1234.5.

enum { MAX_NORMALISED_BYTES = 1024 };

typedef struct {
    char bytes[MAX_NORMALISED_BYTES];
    size_t length;
    size_t separators; // how many thousands separators were dropped
    bool has_decimals;
} NormalisedNumber;

static bool is_thousands_separator(uint32_t code, char decimal_mark, bool allow_spaces) {
    const bool is_apostrophe = code == '\'' || code == 0x2019;
    const bool is_narrow_space = code == 0xA0 || code == 0x202F || code == 0x2009;
    return code == (decimal_mark == ',' ? '.' : ',') || is_apostrophe || is_narrow_space ||
           (code == ' ' && allow_spaces);
}

// Returns false if the text is too long, or a thousands separator is out of place. The first group
// must have one to three digits and no leading zero, and each later one exactly three.
static bool normalise(Text text, char decimal_mark, bool allow_spaces, NormalisedNumber *out) {
    out->length = out->separators = 0;
    out->has_decimals = false;
    size_t digits = 0;      // in the current group
    bool in_integer = true; // still before the decimals and the exponent
    for (Character next; text.length > 0; text = text_skip(text, next.length)) {
        next = utf8_decode(text);
        if (is_thousands_separator(next.code, decimal_mark, allow_spaces)) {
            const bool ends_group =
                out->separators > 0
                    ? digits == 3
                    : digits > 0 && digits <= 3 && out->bytes[out->length - digits] != '0';
            if (!in_integer || !ends_group) {
                return false;
            }
            out->separators++;
            digits = 0;
            continue;
        }
        if (out->length + next.length > sizeof out->bytes) {
            return false;
        }
        const bool is_mark = text.data[0] == decimal_mark;
        memcpy(out->bytes + out->length, is_mark ? "." : text.data, next.length);
        out->length += next.length;
        out->has_decimals |= is_mark;
        digits += in_integer && is_digit(text.data[0]);
        const bool may_be_sign = digits == 0 && out->separators == 0 && !is_mark;
        in_integer &= is_digit(text.data[0]) || may_be_sign;
    }
    return out->separators == 0 || digits == 3;
}

static NumberStatus parse_with_mark(Scratch *s, Text text, char decimal_mark, bool allow_spaces,
                                    NormalisedNumber *number, Exact *value) {
    if (!normalise(text, decimal_mark, allow_spaces, number)) {
        return NUMBER_MALFORMED;
    }
    return number_parse(s, (Text){number->bytes, number->length}, value);
}

// A number that is out of range is still well formed.
static bool is_well_formed(Text text, char decimal_mark, NormalisedNumber *number) {
    Limb limbs[2048];
    Scratch scratch = scratch_over(limbs, COUNT_OF(limbs));
    Exact value;
    return parse_with_mark(&scratch, text, decimal_mark, false, number, &value) != NUMBER_MALFORMED;
}

bool cell_number(Scratch *s, const Dialect *dialect, Text text, Exact *value, Error *error) {
    if (!dialect->decimal_comma && number_parse(s, text, value) == NUMBER_OK) {
        return true;
    }
    text = text_trim(text);
    const char mark = dialect_decimal_mark(dialect);
    const char other_mark = dialect->decimal_comma ? '.' : ',';
    const bool allow_spaces = dialect->separator == ';' || dialect->separator == '\t';
    NormalisedNumber number;
    NumberStatus status = parse_with_mark(s, text, mark, allow_spaces, &number, value);
    if (status == NUMBER_OK && number.separators == 1 && !number.has_decimals &&
        text_contains(text, other_mark)) {
        return error_set(error,
                         "'%s' is ambiguous: its %s could mark thousands or decimals; if decimals, "
                         "use %s; if thousands, save the file without them",
                         ESCAPED(text), dialect->decimal_comma ? "point" : "comma",
                         dialect->decimal_comma ? "--decimal-point" : "--decimal-comma");
    }
    if (status == NUMBER_OK) {
        return true;
    }
    if (status == NUMBER_MALFORMED) {
        // Try the other decimal mark. A point is always accepted, a comma only among semicolons.
        status = parse_with_mark(s, text, other_mark, allow_spaces, &number, value);
        if (status == NUMBER_OK && other_mark == ',' && dialect->separator != ';') {
            return error_set(
                error, "'%s' has a comma in it; if that is a decimal mark, add --decimal-comma",
                ESCAPED(text));
        }
    }
    if (text.length > MAX_NORMALISED_BYTES) { // it can still be valid if it is mostly zeros
        status = number_parse(s, text, value);
    }
    if (status == NUMBER_MALFORMED && fraction_parse(s, text, value) == NUMBER_OK) {
        return error_set(error,
                         "'%s' is not accepted in a row, since it could be a date; write a decimal",
                         ESCAPED(text));
    }
    return status == NUMBER_OK || number_set_error(status, text, error);
}

bool cell_is_missing(Text text) {
    text = text_trim(text);
    return text.length == 0 || text_is_one_of(text, "NA n/a #N/A NaN null");
}

bool cell_is_numeric(Text text) {
    NormalisedNumber number;
    text = text_trim(text);
    return text.length > 0 && text_end(text)[-1] != ',' &&
           (is_well_formed(text, '.', &number) || is_well_formed(text, ',', &number));
}

bool cell_has_decimal_point(Text text) {
    NormalisedNumber number;
    return is_well_formed(text, '.', &number) && number.has_decimals &&
           !is_well_formed(text, ',', &number);
}
