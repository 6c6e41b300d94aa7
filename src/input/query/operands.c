#include "input/query/operands.h"

#include "base/memory.h"
#include "core/number/elementary.h"
#include "core/number/parse.h"
#include "input/query/expression.h"

static bool is_opener(char c) {
    return c == '(' || c == '[';
}

static bool is_closer(char c) {
    return c == ')' || c == ']';
}

static bool is_punctuation(char c) {
    return c == ',' || is_space(c) || is_opener(c) || is_closer(c);
}

static size_t point_width(const Operands *operands) {
    return operands->is_3d ? 3 : 2;
}

Operands operands_for_points(bool is_3d) {
    Operands operands = {.is_3d = is_3d};
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        operands.in_point |= (unsigned)(i % point_width(&operands) != 0) << i;
    }
    return operands;
}

Operands operands_for(const InputList *inputs) {
    Operands operands = {.is_3d = inputs->is_3d};
    Slot slots[SLOT_COUNT];
    operands.expected = input_list_slots(inputs, slots);
    for (size_t i = 0; i < operands.expected; i++) {
        operands.in_point |= (unsigned)(slot_axis(slots[i]) != AXIS_X) << i;
    }
    return operands;
}

bool operand_is_numeric(Text word) {
    while (word.length > 0 && is_punctuation(word.data[0])) {
        word = text_skip(word, 1);
    }
    return word.length == 0 || number_starts(word) || coordinate_length(word) > 0 ||
           expression_starts(word);
}

static bool is_in_point(const Operands *operands, size_t index) {
    return index < SLOT_COUNT && (operands->in_point >> index & 1) != 0;
}

static void push(Operands *operands, Exact value) {
    if (operands->count < SLOT_COUNT) {
        operands->values[operands->count] = value;
    }
    operands->count++;
    operands->expects_more = false;
    operands->last_axis = GEO_AXIS_UNKNOWN;
}

// Whether the next number is expected to be the x or the y of a point.
static bool expects_position(const Operands *operands) {
    return is_in_point(operands, operands->count) || is_in_point(operands, operands->count + 1);
}

// Adds a point that is written as LENGTH@ANGLE.
static bool add_polar(Scratch *s, Operands *operands, Text text, Error *error) {
    if (operands->is_3d) {
        return error_set(error, "'%s' is polar, and such a point is 2D; in 3D give x, y and z",
                         ESCAPED(text));
    }
    Text angle_text = text;
    Text length_text;
    Exact length;
    Exact degrees;
    text_next_piece(&angle_text, '@', &length_text);
    if (!expression_read(s, length_text, length_text, &length, error) ||
        !angle_read(s, angle_text, &degrees, error)) {
        return error_prepend(error,
                             "'%s' is not a length and an angle, such as 5@30: ", ESCAPED(text));
    }
    const ExactVec point = exact_vec_scale(s, exact_vec_from_degrees(s, degrees), length);
    if (operands->count < SLOT_COUNT && !is_in_point(operands, operands->count + 1) &&
        operands->in_point != 0) {
        return error_set(error,
                         "'%s' is a point in polar form, where one number is expected; write a "
                         "decimal or a fraction there",
                         ESCAPED(text));
    }
    push(operands, point.x);
    push(operands, point.y);
    return true;
}

static bool read_number(Scratch *s, const Operands *operands, Text text, Text word,
                        Coordinate *number, Error *error) {
    Exact *value = &number->degrees;
    const NumberStatus status =
        operands->is_command_line ? fraction_parse(s, text, value) : number_parse(s, text, value);
    if (status == NUMBER_OK) {
        return true;
    }
    const bool may_be_coordinate = status == NUMBER_MALFORMED && operands->on_earth &&
                                   (expects_position(operands) || operands->count >= SLOT_COUNT);
    const bool is_expression = operands->is_command_line &&
                               (!may_be_coordinate || expression_has_arithmetic(text)) &&
                               !(may_be_coordinate && coordinate_matches(text));
    bool ok = false;
    if (is_expression) {
        ok = expression_read(s, text, word, value, error);
    } else if (may_be_coordinate) {
        ok = coordinate_read(s, text, false, number, error);
    } else {
        number_set_error(status, text, error);
    }
    if (!ok && !is_expression && text.length < word.length) {
        error_prepend(error, "in '%s', ", ESCAPED(word));
    }
    if (!ok && !operands->on_earth && expects_position(operands) && coordinate_matches(text)) {
        error_append(error, COORDINATE_NEEDS_EARTH);
    }
    return ok;
}

static bool add_number(Scratch *s, Operands *operands, Text text, Text word, Error *error) {
    if (operands->is_command_line && text_contains(text, '@')) {
        return add_polar(s, operands, text, error);
    }
    const ScratchMark mark = scratch_mark(s);
    Coordinate number = {.axis = GEO_AXIS_UNKNOWN};
    if (!read_number(s, operands, text, word, &number, error)) {
        return false;
    }
    if (operands->count >= SLOT_COUNT) { // it is only counted
        scratch_rewind(s, mark);
    }
    const GeoAxis previous_axis = operands->last_axis;
    const size_t index = operands->count;
    push(operands, number.degrees);
    operands->last_axis = number.axis;
    return !operands->on_earth || !is_in_point(operands, index) ||
           coordinates_order(&operands->values[index - 1], previous_axis, number.axis, error) ||
           error_prepend(error, "in '%s', ", ESCAPED(word));
}

// Refuses a point of the other dimension.
static bool refuse_dimension(const Operands *operands, Text word, Error *error) {
    error_set(error, "'%s' has %d numbers, but the query is %zuD; ", ESCAPED(word),
              operands->is_3d ? 2 : 3, point_width(operands));
    if (operands->is_command_line) {
        return error_append(error, "give every point an x and a y, or every point a z too");
    }
    return error_append(error, operands->is_3d ? "give the point a z" : "leave z out, or add --3d");
}

// Handles one comma, blank or bracket. `first` is the count of numbers at the start of the word.
// *opened is the count at the latest bracket if that was an opening one, and otherwise SIZE_MAX.
static bool add_punctuation(Operands *operands, char c, size_t first, size_t *opened, Text word,
                            Error *error) {
    if ((c == ',' && operands->count == first) ||
        ((c == ',' || is_closer(c)) && operands->expects_more)) {
        return error_set(error, "'%s' has a comma with no number on one side; write a point as 3,4",
                         ESCAPED(word));
    }
    const size_t enclosed = operands->count - *opened;
    const size_t width = point_width(operands);
    if (is_closer(c) && *opened != SIZE_MAX && enclosed % width != 0 && enclosed > 1 &&
        operands->in_point != 0) {
        return enclosed <= 3 ? refuse_dimension(operands, word, error)
                             : error_set(error, "'%s' has %zu numbers in brackets; a point has %zu",
                                         ESCAPED(word), enclosed, width);
    }
    operands->expects_more |= c == ',';
    operands->open_brackets += is_opener(c) - is_closer(c);
    if (is_opener(c)) {
        *opened = operands->count;
    } else if (is_closer(c)) {
        *opened = SIZE_MAX;
    }
    return true;
}

// Returns the length of the text up to the first punctuation. On the Earth, a coordinate may go on
// after a blank.
static size_t plain_length(Text text, bool on_earth) {
    size_t length = 0;
    while (length < text.length && !is_punctuation(text.data[length])) {
        length++;
    }
    if (on_earth && length > 0 && length < text.length && is_space(text.data[length])) {
        const size_t coordinate = coordinate_length(text);
        return coordinate > length ? coordinate : length;
    }
    return length;
}

// Whether the word has arithmetic beyond fractions and polar points. If not, every bracket in it is
// punctuation, so that "(1)(2)" is two numbers and not a product.
static bool has_expression(Scratch *s, Text word, bool on_earth) {
    const ScratchMark mark = scratch_mark(s);
    bool found = false;
    while (word.length > 0 && !found) {
        const size_t length = plain_length(word, on_earth);
        Text item = {word.data, length};
        word = text_skip(word, length > 0 ? length : 1);
        const bool is_called = word.length > 0 && word.data[0] == '(';
        for (Text piece; !found && length > 0 && text_next_piece(&item, '@', &piece);) {
            Exact unused;
            angle_take_unit(&piece);
            const bool is_incomplete = piece.length == 0 || text_is_one_of(piece, "+ - − –");
            found = fraction_parse(s, piece, &unused) != NUMBER_OK && !coordinate_matches(piece) &&
                    (is_incomplete || is_called || expression_has_arithmetic(piece));
            scratch_rewind(s, mark);
        }
    }
    return found;
}

bool operands_add_word(Scratch *s, Operands *operands, Text word, Error *error) {
    const size_t first = operands->count;
    const bool has_arithmetic =
        operands->is_command_line && has_expression(s, word, operands->on_earth);
    size_t opened = SIZE_MAX;
    for (const char *at = word.data; at < text_end(word);) {
        const char *start = at;
        const Text rest = text_between(at, text_end(word));
        const size_t plain = plain_length(rest, operands->on_earth);
        const size_t expression = has_arithmetic ? expression_length(rest) : 0;
        at += expression > plain ? expression : plain;
        const bool ok = at > start ? add_number(s, operands, text_between(start, at), word, error)
                                   : add_punctuation(operands, *at++, first, &opened, word, error);
        if (!ok) {
            return false;
        }
    }
    if (operands->count == first) {
        return error_set(error, "'%s' is empty where a number was expected; is a variable unset?",
                         ESCAPED(word));
    }
    const bool ends_in_spare_z = operands->count - first == 3 && !operands->is_3d &&
                                 first + 2 == operands->expected &&
                                 is_in_point(operands, first + 1);
    if (operands->count - first > 1 &&
        (is_in_point(operands, first) || is_in_point(operands, operands->count) ||
         ends_in_spare_z)) {
        operands->splits_point = true;
        if (operands->count - first == (operands->is_3d ? 2 : 3) && !is_in_point(operands, first) &&
            is_in_point(operands, first + 1)) {
            return refuse_dimension(operands, word, error);
        }
        return error_set(
            error, "'%s' mixes part of a point with another input; use commas only within a point",
            ESCAPED(word));
    }
    return true;
}

bool operand_is_plain(Scratch *s, Text word) {
    Operands trial = {.is_command_line = true};
    Error ignored;
    return operand_is_numeric(word) && !has_expression(s, word, false) &&
           operands_add_word(s, &trial, word, &ignored);
}

size_t operand_count_numbers(Scratch *s, Text word) {
    const ScratchMark mark = scratch_mark(s);
    Operands trial = {.is_command_line = true};
    Error ignored;
    const bool ok = operands_add_word(s, &trial, word, &ignored);
    scratch_recover(s, mark);
    return ok ? trial.count : 0;
}

bool operands_finish(const Operands *operands, Error *error) {
    if (operands->open_brackets != 0) {
        return error_set(error, "a bracket is unmatched; write a point as (3, 4) or 3,4");
    }
    return !operands->expects_more ||
           error_set(error, "the last number is followed by a comma; is another missing?");
}

// Whether the blank at `at` is inside a coordinate, which starts the row or follows a comma.
static bool splits_coordinate(Text row, size_t at) {
    size_t start = at;
    while (start > 0 && row.data[start - 1] != ',') {
        start--;
    }
    while (start < at && is_space(row.data[start])) {
        start++;
    }
    return start + coordinate_length(text_skip(row, start)) > at;
}

// Removes the first word from a row, which must be trimmed. Blanks end a word, except inside
// brackets and beside a comma, and on the Earth inside a coordinate.
static Text next_word(Text *row, bool on_earth) {
    size_t length = 0;
    for (int depth = 0; length < row->length;) {
        size_t next = length;
        while (next < row->length && is_space(row->data[next])) {
            next++;
        }
        if (next > length && depth <= 0 && row->data[length - 1] != ',' && row->data[next] != ',' &&
            !(on_earth && splits_coordinate(*row, length))) {
            break;
        }
        depth += is_opener(row->data[next]) - is_closer(row->data[next]);
        length = next + 1;
    }
    const Text word = {row->data, length};
    *row = text_trim(text_skip(*row, length));
    return word;
}

bool operands_add_row(Scratch *s, Operands *operands, Text row, Error *error) {
    for (row = text_trim(row); row.length > 0;) {
        if (!operands_add_word(s, operands, next_word(&row, operands->on_earth), error)) {
            return false;
        }
    }
    return true;
}

bool operand_row_is_grouped(Text row, bool on_earth) {
    row = text_trim(row);
    if (row.length == 0 || is_opener(row.data[0])) {
        return row.length > 0;
    }
    const bool has_comma = text_contains(row, ',');
    next_word(&row, on_earth);
    return has_comma && row.length > 0;
}

bool operand_is_point(Text text) {
    Limb limbs[2048];
    Scratch scratch = scratch_over(limbs, COUNT_OF(limbs));
    Operands operands = operands_for_points(false);
    operands.on_earth = true;
    Error ignored;
    // Without a decimal point, two numbers with a colon between them are more likely a time.
    const char separator = text_contains(text, ':') && text_contains(text, '.') ? ':' : ';';
    for (Text piece; text_next_piece(&text, separator, &piece);) {
        if (!operands_add_word(&scratch, &operands, piece, &ignored)) {
            return false;
        }
    }
    return operands.count == 2 && operands_finish(&operands, &ignored);
}

bool operands_assign(const Operands *operands, const InputList *inputs, Query *query) {
    size_t used = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const InputList input = input_list_only(inputs, inputs->order[i]);
        Slot slots[SLOT_COUNT];
        const size_t width = input_list_slots(&input, slots);
        if (used + width > operands->count) {
            break;
        }
        for (size_t j = 0; j < width; j++) {
            query->slots[slots[j]] = operands->values[used++];
        }
        query->given |= input.required;
    }
    return used == operands->count;
}
