#include "input/table/line_kind.h"

#include "input/geometry/point_text.h"
#include "input/query/operands.h"
#include "input/text/cell_number.h"
#include "input/text/comment.h"

static size_t numbers_needed(const Wants *wants) {
    const InputList required = input_list_required(&wants->inputs);
    return input_list_width(&required);
}

static bool is_picked(const Wants *wants, size_t column) {
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        if (pick_position(wants->picks[slot]) == column) {
            return true;
        }
    }
    return false;
}

Tally line_tally(const Wants *wants, const Dialect *dialect, Text line) {
    const bool by_position = wants_are_positional(wants);
    Tally tally = {0};
    Cells cells = cells_of(dialect, line);
    size_t column = 0;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (!by_position || is_picked(wants, column)) {
            const Text text = text_trim(cell.text);
            tally.cells++;
            const bool is_point = wants->picks_geometry && geometry_starts(text);
            tally.numeric += is_point ? 2 : operand_is_numeric(text) && cell_is_numeric(text);
            tally.number_like += is_point || number_starts(text) || cell_is_missing(text) ||
                                 starts_with_error_value(text);
        }
    }
    return tally;
}

// Whether it holds nothing but numbers and the punctuation of operands, and groups them.
static bool is_like_operands(Text line) {
    for (size_t i = 0; i < line.length; i++) {
        if (!is_digit(line.data[i]) &&
            !text_contains(TEXT(" \t,.+-eE()[]\xe2\x88\x92"), line.data[i])) {
            return false;
        }
    }
    return operand_row_is_grouped(line);
}

char line_separator(const Wants *wants, Text line) {
    char first_present = '\0';
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        const Dialect dialect = {.separator = *separator};
        if (wants->picks_geometry && *separator != ',' && !text_contains(line, *separator)) {
            continue;
        }
        if (*separator == ',' && is_like_operands(line)) {
            return ' ';
        }
        if (line_tally(wants, &dialect, line).numeric >= numbers_needed(wants)) {
            return *separator;
        }
        if (first_present == '\0' && text_contains(line, *separator)) {
            first_present = *separator;
        }
    }
    return (char)(first_present != '\0' ? first_present : ' ');
}

bool line_is_data(const Wants *wants, const Dialect *dialect, Text line) {
    const Tally tally = line_tally(wants, dialect, line);
    const bool is_spaced = dialect->separator == ' ';
    if (tally.numeric == 0) {
        return (is_spaced && is_like_operands(line)) ||
               (tally.cells > 1 && tally.number_like == tally.cells &&
                cells_width(dialect, line) > 1 && !text_contains(line, ':'));
    }
    // Split at spaces, a title such as "Page 1 of 2" has numbers too, but more words.
    return tally.number_like == tally.cells || (is_spaced && is_like_operands(line)) ||
           (tally.numeric >= numbers_needed(wants) &&
            (!is_spaced || 2 * tally.numeric > tally.cells));
}

bool line_is_only_names(Text line, Text above, const Dialect *dialect) {
    for (size_t i = 0; i < line.length; i++) {
        if (is_digit(line.data[i]) &&
            (i == 0 || text_contains(TEXT(SEPARATORS "\"(=-"), line.data[i - 1]))) {
            return false;
        }
    }
    return above.length == 0 || cells_width(dialect, above) < cells_width(dialect, line);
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

bool line_is_bracketed_operands(Scratch *s, const Wants *wants, Text line) {
    const char *closer = memchr(line.data, ']', line.length);
    if (closer == NULL || text_trim(text_between(closer + 1, text_end(line))).length == 0) {
        return false;
    }
    Operands operands = operands_for(&wants->inputs);
    Query query = {0};
    Error ignored;
    return operands_add_row(s, &operands, line, &ignored) &&
           operands_assign(&operands, &wants->inputs, &query) &&
           (wants->inputs.required & ~query.given) == 0;
}
