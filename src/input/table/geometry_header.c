#include "input/table/geometry_header.h"

#include "input/geometry/point_text.h"
#include "input/text/cell_number.h"

void geometry_header_offer(Detector *d, Text line) {
    const Table *table = d->table;
    Dialect dialect = table->dialect;
    // A lone column takes the last. In a wall, it may then hold commas without quotes.
    const char *separators = table->wants.keeps_geometry ? "; ,\t" : "; \t,";
    for (const char *separator = separators; *separator != '\0'; separator++) {
        if (!table->declares_separator && !dialect.is_json) {
            dialect.separator = *separator;
        }
        Binding binding;
        Error ignored;
        names_read_header(&d->names, &dialect, line);
        if (binding_from_names(&table->wants, &d->names, &binding, &ignored) == BIND_OK &&
            binding.has_geometry) {
            d->geometry_header = (GeometryHeader){d->reader->held.count + 1, dialect,
                                                  binding_geometry(&binding), d->names.count};
        }
    }
}

static bool is_row_of(const GeometryHeader *header, Text line) {
    Cell cell;
    if (!cells_find(&header->dialect, line, header->column, &cell)) {
        return false;
    }
    return geometry_starts(cell.text) || geometry_is_hex_wkb(cell.text) ||
           (header->width > 1 && cell_is_missing(cell.text));
}

bool geometry_header_adopt(Detector *d, const Text *line) {
    const GeometryHeader *header = &d->geometry_header;
    const Batch *held = &d->reader->held;
    if (d->table->has_header || header->held == 0 ||
        !(line != NULL ? is_row_of(header, *line) : header->held == held->count)) {
        return false;
    }
    const size_t index = header->held - 1;
    const Text names = batch_text(held, index);
    detector_adopt_header(d, &header->dialect, names, names, held->records[index].line, index);
    detector_drop_held(d, header->held);
    return true;
}
