// Writes one result in the manner of a dialect.
#ifndef CAROM_OUTPUT_VALUE_H
#define CAROM_OUTPUT_VALUE_H

#include "base/buffer.h"
#include "base/dialect.h"
#include "output/field.h"

typedef struct {
    Dialect dialect;
    int decimals;  // or PRINT_SHORTEST
    bool for_eyes; // plain text: words are escaped for a terminal instead of being quoted
} Style;

// A number must be finite.
void value_write(Buffer *out, const Style *style, FieldType type, const Value *value);

#endif
