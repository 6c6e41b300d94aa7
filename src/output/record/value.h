// Writes one result in the manner of a dialect.
#ifndef CAROM_OUTPUT_RECORD_VALUE_H
#define CAROM_OUTPUT_RECORD_VALUE_H

#include "base/buffer.h"
#include "base/dialect.h"
#include "core/number/print.h"
#include "output/record/field.h"

typedef struct {
    Dialect dialect;
    int decimals;     // or PRINT_SHORTEST
    bool for_eyes;    // plain text: words are escaped for a terminal instead of being quoted
    bool is_symbolic; // so a number that is not in exact form says so
} Style;

// The value is not VALUE_TOO_LARGE.
void value_write(Buffer *out, const Style *style, FieldType type, Value value);

// Whether all that value_write would do is print_decimal.
static inline bool value_is_bare_number(const Style *style, FieldType type, Value value) {
    return value.kind == VALUE_NUMBER && type == FIELD_NUMBER &&
           !(style->dialect.decimal_comma | style->is_symbolic);
}

// Needs room for four bytes, and returns the end.
static inline char *value_write_empty(char *text, const Dialect *dialect, FieldType type) {
    const bool is_numeric = type == FIELD_NUMBER || type == FIELD_COUNT;
    if (dialect->is_json) {
        memcpy(text, (char[]){'n', 'u', 'l', 'l'}, 4);
        return text + 4;
    }
    memcpy(text, is_numeric ? "nan" : "-  ", sizeof "nan");
    return text + (dialect->separator != ' ' ? 0 : is_numeric ? 3 : 1);
}

#endif
