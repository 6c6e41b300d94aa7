#include "output/record/value.h"

#include "core/number/print.h"
#include "output/record/quote.h"

// No form holds a separator, a quote or a backslash.
static void write_form(Buffer *out, const Style *style, Text form) {
    const Text quote = style->dialect.is_json ? TEXT("\"") : TEXT("");
    buffer_add(out, quote);
    buffer_add(out, form);
    buffer_add(out, quote);
}

NOT_INLINE static void write_dressed(Buffer *out, const Style *style, Decimal number,
                                     int decimals) {
    char text[1 + PRINT_ROOM] = "~";
    const Text cell =
        text_between(text + !style->is_symbolic, print_decimal(text + 1, number, decimals));
    char *point = memchr(text + 1, '.', (size_t)(text_end(cell) - text - 1));
    if (style->dialect.decimal_comma && point != NULL) {
        *point = ',';
        quote_cell(out, cell, style->dialect.separator);
    } else {
        write_form(out, style, cell);
    }
}

static void write_number(Buffer *out, const Style *style, FieldType type, Value value) {
    const Decimal number = value_decimal(value);
    // A count too large for an integer arrives as a number, and still takes no decimals.
    const int decimals = type == FIELD_COUNT ? PRINT_SHORTEST : style->decimals;
    if (value.kind == VALUE_NUMBER && (style->dialect.decimal_comma || style->is_symbolic)) {
        write_dressed(out, style, number, decimals);
        return;
    }
    char *room = buffer_reserve(out, PRINT_ROOM);
    if (room != NULL) {
        buffer_end_at(out, value.kind == VALUE_COUNT ? print_count(room, value.count)
                                                     : print_decimal(room, number, decimals));
    }
}

static void write_empty(Buffer *out, const Dialect *dialect, FieldType type) {
    char *room = buffer_reserve(out, sizeof "null");
    if (room != NULL) {
        buffer_end_at(out, value_write_empty(room, dialect, type));
    }
}

static void write_word(Buffer *out, const Style *style, Text word) {
    if (style->dialect.is_json) {
        quote_json(out, word);
    } else if (style->for_eyes) {
        quote_plain(out, word);
    } else {
        quote_inert_cell(out, word, style->dialect.separator);
    }
}

void value_write(Buffer *out, const Style *style, FieldType type, Value value) {
    switch (value.kind) {
    case VALUE_NUMBER:
    case VALUE_COUNT:
        write_number(out, style, type, value);
        break;
    case VALUE_WORD:
        write_word(out, style, value_word(value));
        break;
    case VALUE_FORM:
        write_form(out, style, value_word(value));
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
