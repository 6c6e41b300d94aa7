#include "output/record/field.h"

#include "core/number/symbolic.h"
#include "output/record/quote.h"

NOT_INLINE Value value_of_surd_rounded(Scratch *s, const Surd *number) {
    return value_of_double(surd_to_double_at(s, number));
}

NOT_INLINE Value value_of_surd_symbolic(Scratch *s, const Surd *number) {
    const Text form = surd_to_symbolic(s, *number, NOTATION_CODE);
    if (form.length == 0) {
        return value_of_surd_rounded(s, number);
    }
    return (Value){.kind = VALUE_SYMBOLIC, .letters = form.data, .length = (uint32_t)form.length};
}

Value value_of_angle(Scratch *s, Angle angle) {
    return angle.is_exact && !isnan(angle.degrees)
               ? value_of_surd(s, surd_of(exact_int((int64_t)angle.degrees)))
               : value_of_double(angle.degrees);
}

NOT_INLINE Value value_of_inexact_length(Scratch *s, const Surd *length) {
    return value_of_surd(s, surd_without_input_error(s, *length));
}

// The vector may not be a length, so the error must also be negligible beside it.
NOT_INLINE Value value_of_inexact_component(Scratch *s, const SurdVec3 *vector, Axis axis) {
    const Surd component = surd_vec3_at(vector, axis);
    const bool is_error = surd_is_input_error(s, component) &&
                          fabs(surd_to_double(s, component)) <
                              INPUT_ERROR_FRACTION * surd_to_double(s, surd_vec3_length(s, vector));
    return value_of_surd(s, is_error ? surd_of_rounded(s, exact_int(0)) : component);
}

// Writes a formula, which JSON takes as a string. It needs no escaping, because no formula holds a
// separator, a quote or a backslash.
static void write_formula(Buffer *out, const ValueStyle *style, Text formula) {
    const Text quote = style->dialect.is_json ? TEXT("\"") : TEXT("");
    buffer_add(out, quote);
    buffer_add(out, formula);
    buffer_add(out, quote);
}

// Writes a number that takes a decimal comma, or the ~ that marks it as rounded, or both.
NOT_INLINE static void write_decorated_number(Buffer *out, const ValueStyle *style, Decimal number,
                                              int decimals) {
    char text[1 + PRINT_BUFFER_SIZE] = "~";
    char *digits = text + 1;
    const char *end = print_decimal(digits, number, decimals);
    const Text cell = text_between(style->is_symbolic ? text : digits, end);
    char *point = memchr(digits, '.', (size_t)(end - digits));
    if (style->dialect.decimal_comma && point != NULL) {
        *point = ',';
        quote_cell(out, cell, style->dialect.separator);
    } else {
        write_formula(out, style, cell);
    }
}

// Writes a VALUE_NUMBER or a VALUE_COUNT.
static void write_number(Buffer *out, const ValueStyle *style, FieldType type, Value value) {
    // A count too large for an integer arrives as a number, and still takes no decimals.
    const int decimals = type == FIELD_COUNT ? PRINT_SHORTEST : style->decimals;
    if (value.kind == VALUE_NUMBER && (style->dialect.decimal_comma || style->is_symbolic)) {
        write_decorated_number(out, style, value_decimal(value), decimals);
        return;
    }
    char *at = buffer_reserve(out, PRINT_BUFFER_SIZE);
    if (at != NULL) {
        buffer_end_at(out, value.kind == VALUE_COUNT
                               ? print_count(at, value.count)
                               : print_decimal(at, value_decimal(value), decimals));
    }
}

static void write_empty(Buffer *out, const Dialect *dialect, FieldType type) {
    char *at = buffer_reserve(out, sizeof "null");
    if (at != NULL) {
        buffer_end_at(out, value_write_empty(at, dialect, type));
    }
}

static void write_word(Buffer *out, const ValueStyle *style, Text word) {
    if (style->dialect.is_json) {
        quote_json(out, word);
    } else if (style->is_plain_text) {
        quote_for_terminal(out, word);
    } else {
        quote_spreadsheet_cell(out, word, style->dialect.separator);
    }
}

void value_write(Buffer *out, const ValueStyle *style, FieldType type, Value value) {
    assert(value.kind != VALUE_TOO_LARGE);
    switch (value.kind) {
    case VALUE_NUMBER:
    case VALUE_COUNT:
        write_number(out, style, type, value);
        break;
    case VALUE_WORD:
        write_word(out, style, value_word(value));
        break;
    case VALUE_SYMBOLIC:
        write_formula(out, style, value_word(value));
        break;
    case VALUE_FLAG:
        buffer_add(out, value.flag ? TEXT("true") : TEXT("false"));
        break;
    case VALUE_EMPTY:
    case VALUE_TOO_LARGE:
        write_empty(out, &style->dialect, type);
        break;
    }
}
