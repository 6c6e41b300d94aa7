// Writes one result in the manner of a dialect.
#ifndef CAROM_OUTPUT_VALUE_H
#define CAROM_OUTPUT_VALUE_H

#include "base/buffer.h"
#include "base/dialect.h"
#include "number/print.h"
#include "output/field.h"

typedef struct {
    Dialect dialect;
    int decimals;  // or PRINT_SHORTEST
    bool for_eyes; // plain text: words are escaped for a terminal instead of being quoted
} Style;

// The value is not VALUE_TOO_LARGE.
void value_write(Buffer *out, const Style *style, FieldType type, Value value);

// Whether all that value_write would do is print_decimal.
static inline bool value_is_bare_number(const Style *style, FieldType type, Value value) {
    return value.kind == VALUE_NUMBER && type == FIELD_NUMBER && !style->dialect.decimal_comma;
}

#endif
