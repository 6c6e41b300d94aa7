#include "input/table/nesting.h"

#include "input/table/line_kind.h"

static bool is_list_of_records(Text nested) {
    const Text inside = text_trim(text_skip(nested, 1));
    return nested.data[0] == '[' &&
           (text_starts_with(inside, TEXT("{")) || text_starts_with(inside, TEXT("[")));
}

// The first member that is a list of records, or else the only one that is nested.
static bool find_wrapper(const Dialect *dialect, Text object, Text *key) {
    Cells cells = cells_of(dialect, object);
    size_t nested = 0;
    for (Cell cell = {0}; cells_next(&cells, &cell);) {
        if (cell.kind == CELL_NESTED) {
            *key = cell.key;
            nested++;
            if (is_list_of_records(cell.text)) {
                return true;
            }
        }
    }
    return nested == 1;
}

static bool is_identifier(Text key) {
    for (size_t i = 0; i < key.length; i++) {
        const char c = key.data[i];
        if (!is_letter(c) && c != '_' && !(i > 0 && is_digit(c))) {
            return false;
        }
    }
    return key.length > 0;
}

static bool is_geojson(const Dialect *dialect, Text object) {
    Cells cells = cells_of(dialect, object);
    for (Cell cell = {0}; cells_next(&cells, &cell);) {
        if (text_equal(cell.key, TEXT("type"))) {
            return text_is_one_of(cell.text, "Feature FeatureCollection GeometryCollection Polygon "
                                             "MultiPolygon MultiLineString");
        }
    }
    return false;
}

void nesting_advise_unwrapping(const Table *table, Text object, Error *error) {
    if (is_geojson(&table->dialect, object)) {
        error_set(error, "this is GeoJSON, ");
        error_append(
            error, "%s",
            table->wants.is_wall
                ? "not rows; leave --as out"
                : "but only its features can be rows; give it with --wall in place of A and B, "
                  "or make rows of its vertices with jq '.. | .coordinates? | .. | "
                  "arrays | select(.[0] | numbers) | .[:2]'");
        return;
    }
    Text key = TEXT("");
    if (!find_wrapper(&table->dialect, object, &key)) {
        return;
    }
    const InputList required = input_list_required(&table->wants.inputs);
    const Tally tally = line_tally(&table->wants, &table->dialect, object);
    if (tally.numeric >= input_list_width(&required)) { // its own members could be the inputs
        error_append(error, "; or,");
    } else {
        error_set(error, "the object has no ");
        input_list_describe_slots(&required, error);
        error_append(error, " of its own;");
    }
    error_append(error, " if the rows are inside '%s', unwrap them first", SHOWN(key));
    if (!text_contains(key, '\'')) { // which would end the shell's quotes
        error_append(error, is_identifier(key) ? ", as with jq .%s" : ", as with jq '.[\"%s\"]'",
                     SHOWN(key));
    }
}
