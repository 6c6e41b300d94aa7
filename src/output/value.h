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

void value_write_any(Buffer *out, const Style *style, FieldType type, Value value);

// Writes a value and the byte that follows it. Nearly every value is an ordinary number, which
// takes the short way.
ALWAYS_INLINE void value_write(Buffer *out, const Style *style, FieldType type, Value value,
                               char next) {
    char *room = buffer_reserve(out, PRINT_ROOM);
    if (LIKELY(value.kind == VALUE_NUMBER && type == FIELD_NUMBER && room != NULL &&
               !style->dialect.decimal_comma)) {
        char *end = print_decimal(room, (Decimal){value.digits, value.exponent}, style->decimals);
        *end = next;
        buffer_end_at(out, end + 1);
    } else {
        value_write_any(out, style, type, value);
        buffer_add_char(out, next);
    }
}

#endif
