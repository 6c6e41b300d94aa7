#include "output/record/echo_delimited.h"

void echo_delimited(Buffer *out, const Table *table, Text row, bool continues) {
    const char separator = table->dialect.separator;
    buffer_add(out, row);
    if (!continues) {
        return;
    }
    Cells cells = cells_of(&table->dialect, row);
    size_t count = 0;
    Cell last = {0};
    for (Cell cell; cells_next(&cells, &cell); last = cell) {
        count++;
    }
    if (cells.ends_in_quotes) { // or the open quote would swallow the results
        buffer_add_char(out, '"');
        count++;
    }
    const size_t width = table_row_width(table, count);
    const bool has_spare_separator =
        count > width && last.kind == CELL_BARE && last.text.length == 0 && !cells.ends_in_quotes;
    const size_t padding = count < width && separator != ' ' ? width - count : 0;
    for (size_t i = 0; i < padding + !has_spare_separator; i++) {
        buffer_add_char(out, separator);
    }
}
