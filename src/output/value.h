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

void value_write_any(Buffer *out, const Style *style, FieldType type, const Value *value);

// A number must be finite. Nearly every value is an ordinary one, which takes the short way.
static inline void value_write(Buffer *out, const Style *style, FieldType type,
                               const Value *value) {
    if (value->kind != VALUE_NUMBER || type != FIELD_NUMBER || style->dialect.decimal_comma) {
        value_write_any(out, style, type, value);
        return;
    }
    char *room = buffer_reserve(out, PRINT_ROOM);
    out->length += room != NULL ? print_number(room, value->number, style->decimals) : 0;
}

#endif
