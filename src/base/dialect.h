// How rows are written, on the way in or out.
#ifndef CAROM_BASE_DIALECT_H
#define CAROM_BASE_DIALECT_H

#include <stdbool.h>

typedef struct {
    bool is_json;
    bool has_features; // its JSON objects are those of GeoJSON
    char separator;    // unless JSON: ',', ';', '\t', or ' ' for any run of blanks
    bool decimal_comma;
    const char *line_end;
} Dialect;

static inline char dialect_decimal_mark(const Dialect *dialect) {
    return dialect->decimal_comma ? ',' : '.';
}

#endif
