#include "input/table/units_row.h"

#include <inttypes.h>

#include "base/console.h"

static bool is_dash(Text cell) {
    return text_is_one_of(cell, "- (-) [-]");
}

static bool says_unit(Text cell) {
    return text_is_one_of(cell, "unit units (unit) (units) [unit] [units]");
}

static bool holds_only_units(const Names *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        const Text cell = text_trim(names_get(cells, i));
        if (cell.length > 0 && !is_dash(cell) && !says_unit(cell) && !unit_is_plausible(cell)) {
            return false;
        }
    }
    return true;
}

// A dash also stands for a missing value, so with dashes alone the other columns decide.
bool units_row_is(Detector *d, const Binding *binding, Text line, Unit units[SLOT_COUNT]) {
    bool has_unit = false;
    bool has_dash = false;
    names_read(&d->names, &d->table->dialect, line);
    for (size_t i = 0; i < binding->count; i++) {
        const size_t column = binding->links[i].column;
        const Text cell =
            column < d->names.count ? text_trim(names_get(&d->names, column)) : TEXT("");
        if (unit_parse(cell, &units[i]) || says_unit(cell)) {
            has_unit = true;
        } else if (is_dash(cell)) {
            has_dash = true;
        } else if (cell.length > 0) {
            return false;
        }
        if (units[i].length == 0) {
            name_stem(names_get(&d->table->names, column), &units[i]);
        }
    }
    return has_unit || (has_dash && holds_only_units(&d->names));
}

bool units_row_skip(Detector *d, Binding *binding, const Unit units[], uint64_t line) {
    if (!binding_take_units(&d->table->wants, binding, units, &d->table->names, d->error)) {
        return detector_blame(d, line);
    }
    d->table->length_unit = binding->length_unit;
    console_note("%s:%" PRIu64 ": skipped a row of units", d->reader->source.name.string, line);
    return true;
}
