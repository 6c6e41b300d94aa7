#include "input/table/row.h"

#include "base/console.h"
#include "input/geometry/geometry_text.h"
#include "input/query/operands.h"
#include "input/table/row_fast.h"
#include "input/table/sniff.h"

#include <assert.h>

// Checks on geometries

bool row_check_crs_is_degrees(void *context, Text part, Error *error) {
    (void)context;
    return crs_check(crs_of_object(part), true, error);
}

static bool check_collection(void *context, Text part, Error *error) {
    CollectionCheck *check = context;
    return crs_agree(&check->first, crs_of_object(part), check->name, error);
}

// For a feature whose properties gave P. Returns whether its geometry is a different point, and
// tells the parser if it is the same one.
static bool differs_from_geometry(Scratch *s, RowParser *parser, Text feature, ExactVec p) {
    const Text geometry = feature_member(feature, TEXT("geometry"));
    ExactVec point;
    Text z;
    GeometryTraits traits;
    Error ignored;
    if (point_text_read(s, geometry, &point, &z, &traits, &ignored) != POINT_READ) {
        return false;
    }
    if (!exact_vec_equal(s, point, p)) {
        return true;
    }
    parser->is_at_geometry = true;
    parser->traits = traits;
    return false;
}

// A collection's crs describes its geometries, and says nothing of a P that comes from properties
// and lies elsewhere. With --earth, every system has been checked against that of --earth already.
bool row_check_first_crs(Scratch *s, const Table *table, Reader *reader, CollectionCheck *check,
                         Error *error) {
    const Batch *lookahead = &reader->lookahead;
    if (lookahead->count == 0 || table->request.on_earth) {
        return true;
    }
    RowParser parser = {.table = table};
    const ScratchMark mark = scratch_mark(s);
    const Text row = batch_text(lookahead, lookahead->count - 1);
    Query query = {0};
    if (row_parse(s, &parser, row, &query, error) == ROW_OK && table->dialect.has_features &&
        query_has(&query, INPUT_POINT) && !parser.is_at_geometry) {
        differs_from_geometry(s, &parser, row, query.p); // selected columns are not yet compared
    }
    scratch_rewind(s, mark);
    row_parser_free(&parser);
    if (!table->has_geometry && !parser.is_at_geometry) {
        return true;
    }
    check->name = reader->source.name.string;
    reader->check_collection = check_collection;
    reader->check_context = check;
    return (check_collection(check, buffer_text(&reader->head), error) &&
            check_collection(check, buffer_text(&reader->tail), error) &&
            check_collection(check, buffer_text(&reader->later_head), error) &&
            crs_agree(&check->first, parser.traits.crs, check->name, error)) ||
           reader_locate_error(reader, lookahead->records[lookahead->count - 1].line, error);
}

bool row_check_first_geometry(const Reader *reader, const RowParser *parser, Error *error) {
    const ColumnRequest *request = &parser->table->request;
    if (parser->geometry.length == 0 && !parser->binding.has_geometry) {
        return true;
    }
    if (geometry_is_hex_wkb(parser->geometry)) {
        return error_set(error, WKB_REFUSAL);
    }
    if (request->selects_geometry && cell_is_numeric(parser->geometry)) {
        return error_set(error, "%s: no column is given for y, and the one for x holds no geometry",
                         request->option);
    }
    const Crs crs = crs_join(parser->traits.crs, crs_of_object(parser->table->collection_head));
    crs_warn(crs, request->on_earth, reader->source.name.string);
    return crs_check(crs, request->on_earth, error);
}

// Checks the feature that the parser has just read, and adds its crs to that of its geometry.
static bool check_feature(Scratch *s, RowParser *parser, Text feature, ExactVec p, Error *error) {
    const ColumnRequest *request = &parser->table->request;
    const bool is_by_name = (parser->binding.inputs & INPUT_BIT(INPUT_POINT)) != 0 &&
                            !parser->binding.has_geometry && request->selectors[SLOT_X].length == 0;
    if (is_by_name && !parser->is_at_geometry && differs_from_geometry(s, parser, feature, p) &&
        console_is_first(NOTE_ELSEWHERE)) {
        console_note("warning: P is taken from a feature's properties, which differ from its "
                     "geometry; to use that instead, add --columns geometry");
    }
    const Crs crs = crs_of_object(feature);
    return crs_check(crs, request->on_earth, error) &&
           (!parser->is_at_geometry || crs_merge(&parser->traits.crs, crs, error));
}

// Coordinates such as 49.07N, and the columns that give their signs

// What the letters in one row's cells have said. Start from zeros.
typedef struct {
    GeoAxis axes[SLOT_Y + 1]; // by slot
    bool has_letters;
} RowCoordinates;

// Reads a cell that has failed to read as a number into the slot, which is that of a position. On
// failure, the error about the number stands, unless there is more to say of a coordinate.
NOT_INLINE static bool read_coordinate(Scratch *s, RowParser *parser, const Cell *cell, Slot slot,
                                       RowCoordinates *coordinates, Query *query, Error *error) {
    assert(slot_is_position(slot));
    const Dialect *dialect = &parser->table->dialect;
    if (dialect->is_json && cell->kind != CELL_QUOTED) {
        return false;
    }
    const Text text = text_trim(cell_content(dialect, cell, &parser->spare));
    if (!coordinate_matches(text) && (!parser->table->request.on_earth || cell_is_numeric(text))) {
        return false;
    }
    if (!parser->table->request.on_earth) {
        return error_append(error, COORDINATE_NEEDS_EARTH);
    }
    Coordinate coordinate;
    if (!coordinate_read(s, text, dialect->decimal_comma || dialect->separator == ';', &coordinate,
                         error)) {
        return false;
    }
    query->slots[slot] = coordinate.degrees;
    coordinates->axes[slot] = coordinate.axis;
    coordinates->has_letters |= coordinate.axis != GEO_AXIS_UNKNOWN;
    return true;
}

// Gives a coordinate the sign that a cell says. If it has a minus or a letter of its own, the cell
// may repeat that or be empty. Sets *is_missing if the sign is unknown.
static bool apply_hemisphere(Text cell, GeoAxis axis, bool has_letter, Exact *degrees,
                             bool *is_missing, Error *error) {
    const bool is_settled = has_letter || exact_sign(*degrees) <= 0;
    bool is_negative = false;
    *is_missing = cell_is_missing(cell) && !is_settled;
    if (cell_is_missing(cell)) {
        return true;
    }
    if (!hemisphere_read(cell, axis, &is_negative)) {
        if (cell_is_numeric(cell)) { // surveys keep offsets in columns of these names
            return true;
        }
        return error_set(error, "'%s' is not the hemisphere of a %s; write %s", ESCAPED(cell),
                         geo_axis_name(axis), axis == GEO_AXIS_LATITUDE ? "N or S" : "E or W");
    }
    if (is_settled && exact_sign(*degrees) == (is_negative ? 1 : -1)) {
        return error_set(error, "'%s' contradicts the %s of the %s; correct one of them",
                         ESCAPED(cell), has_letter ? "letter" : "minus sign", geo_axis_name(axis));
    }
    if (is_negative) {
        *degrees = exact_negate(exact_abs(*degrees));
    }
    return true;
}

static bool refuse_axis(const ColumnRequest *request, GeoAxis found, Slot slot, Error *error) {
    return error_set(error,
                     "the letter is that of a %s, but the column is read as the %s; correct it, "
                     "or pick the longitude and then the latitude with %s",
                     geo_axis_name(found), geo_axis_name(geo_axis_of_slot(slot)), request->option);
}

// Once all the cells are read, applies the signs from columns such as N/S, and puts each longitude
// before its latitude. Fails if a letter contradicts its column. If a sign is needed and its cell
// is empty, that is no failure, but *missing is set to its column.
NOT_INLINE static bool orient_coordinates(const RowParser *parser, const Binding *binding,
                                          const Names *names, Text row,
                                          const RowCoordinates *coordinates, Query *query,
                                          size_t *missing, Error *error) {
    const Table *table = parser->table;
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        if (!slot_is_position(link.slot)) {
            continue;
        }
        const GeoAxis axis = coordinates->axes[link.slot];
        Exact *degrees = &query->slots[link.slot];

        // Columns without names say nothing of their axes, so the letters decide.
        if (names->count == 0) {
            if (geo_axis_of_slot(link.slot) == GEO_AXIS_LONGITUDE &&
                !coordinates_order(degrees, axis, coordinates->axes[link.slot + 1], error)) {
                return names_prepend_column(names, link.column, error);
            }
            continue;
        }
        if (axis != GEO_AXIS_UNKNOWN && axis != geo_axis_of_slot(link.slot)) {
            refuse_axis(&table->request, axis, link.slot, error);
            return names_prepend_column(names, link.column, error);
        }
        const HemisphereLink sign = binding->hemispheres[link.slot];
        if (sign.axis == GEO_AXIS_UNKNOWN) {
            continue;
        }
        Cell cell;
        const bool has_cell = cells_find(&table->dialect, row, sign.column, &cell);
        bool is_missing = false;
        if (!apply_hemisphere(has_cell ? text_trim(cell.text) : TEXT(""), sign.axis,
                              axis != GEO_AXIS_UNKNOWN, degrees, &is_missing, error)) {
            return names_prepend_column(names, sign.column, error);
        }
        if (is_missing && *missing == NO_COLUMN) {
            *missing = sign.column;
        }
    }
    return true;
}

// Splitting a row and reading its cells

typedef struct {
    Text text;
    Cell linked[SLOT_COUNT]; // the cell for each link of the binding
    size_t found;            // how many links have one; a short row lacks the last
    size_t count;            // of all the cells
    size_t width;            // the count without any empty cells at the end
    bool has_cached_keys;    // it is an object with just the keys that the parser has cached
    const char *problem;     // or NULL if the row is well formed
} SplitRow;

static void split_row(const RowParser *parser, const Binding *binding, Text row, SplitRow *split) {
    Cells cells = cells_of(&parser->table->dialect, row);
    bool has_cached_keys = cells.shape == RECORD_OBJECT;
    size_t found = 0;
    size_t count = 0;
    size_t width = 0;
    for (Cell cell; cells_next(&cells, &cell); count++) {
        while (found < binding->count && binding->links[found].column == count) {
            split->linked[found++] = cell;
        }
        width = cell.text.length > 0 ? count + 1 : width;
        has_cached_keys = has_cached_keys && count < parser->keys.count &&
                          text_equal(cell.key, names_get(&parser->keys, count));
    }
    split->text = row;
    split->found = found;
    split->count = count;
    split->width = width;
    split->has_cached_keys = has_cached_keys && count == parser->keys.count && count > 0;
    split->problem = cells.json.problem;
}

static RowStatus read_number(Scratch *s, RowParser *parser, const Cell *cell, Exact *value,
                             Error *error) {
    const Dialect *dialect = &parser->table->dialect;
    bool ok = false;
    if (dialect->is_json && cell->kind != CELL_QUOTED) {
        const NumberStatus status = number_parse(s, cell->text, value);
        ok = status == NUMBER_OK || number_set_error(status, cell->text, error);
    } else {
        ok = cell_number(s, dialect, cell_content(dialect, cell, &parser->spare), value, error);
    }
    if (ok) {
        return ROW_OK;
    }
    return cell_is_missing(cell->text) ? ROW_MISSING_VALUE : ROW_BAD;
}

static RowStatus read_geometry(Scratch *s, RowParser *parser, const Cell *cell, ExactVec3 *point,
                               Error *error) {
    const ColumnRequest *request = &parser->table->request;
    if (cell_is_missing(cell->text)) { // as in GeoJSON, a row of a wall need not have a geometry
        parser->geometry = TEXT("");
        return request->keeps_geometry ? ROW_OK : ROW_MISSING_VALUE;
    }
    parser->geometry = text_trim(cell_content(&parser->table->dialect, cell, &parser->spare));
    if (request->keeps_geometry) {
        return ROW_OK;
    }
    Text z;
    const PointStatus status =
        point_text_read(s, parser->geometry, &point->xy, &z, &parser->traits, error);
    parser->is_at_geometry = true;
    if (status == POINT_BAD || !crs_check(parser->traits.crs, request->on_earth, error)) {
        return ROW_BAD;
    }
    if (status == POINT_EMPTY) {
        return ROW_MISSING_VALUE;
    }
    if (!request->inputs.is_3d) {
        return ROW_OK;
    }
    parser->traits.has_z = false; // it is used, so it calls for no note
    const NumberStatus z_status = fraction_parse(s, z, &point->z);
    if (z.length == 0) {
        error_set(error, "the point has no Z, but the query is 3D; give it one");
    } else if (z_status != NUMBER_OK) {
        number_set_error(z_status, z, error);
    }
    return z_status == NUMBER_OK ? ROW_OK : ROW_BAD;
}

// Reads the bound cells. A bad cell is reported in preference to a missing one, even a missing one
// to its left, so that --allow-missing hides no mistake.
static RowStatus read_cells(Scratch *s, RowParser *parser, const Binding *binding,
                            const Names *names, const SplitRow *split, Query *query, Error *error) {
    size_t missing = NO_COLUMN;
    RowCoordinates coordinates = {0};
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        const Cell *cell = &split->linked[i];
        RowStatus status = ROW_OK;
        if (i >= split->found) {
            status = ROW_MISSING_VALUE;
        } else if (!binding->has_geometry || input_of_slot(link.slot) != INPUT_POINT) {
            status = read_number(s, parser, cell, &query->slots[link.slot], error);
            if (status == ROW_BAD && slot_is_position(link.slot) &&
                read_coordinate(s, parser, cell, link.slot, &coordinates, query, error)) {
                status = ROW_OK;
            }
        } else if (link.slot == SLOT_X) {
            status = read_geometry(s, parser, cell, &query->space.p, error);
        }
        if (status == ROW_BAD) {
            if (slot_is_position(link.slot) && cell->kind != CELL_NESTED) {
                sniff_explain_point(cell->text, error);
            }
            names_prepend_column(names, link.column, error);
            return ROW_BAD;
        }
        if (status == ROW_MISSING_VALUE && missing == NO_COLUMN) {
            missing = link.column;
        }
    }
    if (missing == NO_COLUMN && (coordinates.has_letters || binding->has_hemispheres) &&
        !orient_coordinates(parser, binding, names, split->text, &coordinates, query, &missing,
                            error)) {
        return ROW_BAD;
    }
    query->given |= binding->inputs;
    if (missing != NO_COLUMN) {
        error_set(error, "there is no value; fill it in, or pass --allow-missing");
        names_prepend_column(names, missing, error);
        return ROW_MISSING_VALUE;
    }
    return ROW_OK;
}

// JSON objects, which are bound by their own keys

static bool is_list_of_records(Text nested) {
    const Text inside = text_trim(text_skip(nested, 1));
    return nested.data[0] == '[' &&
           (text_starts_with(inside, TEXT("{")) || text_starts_with(inside, TEXT("[")));
}

// Finds the first member that is a list of records, or else the only one that is nested.
static bool find_wrapping_key(const Dialect *dialect, Text object, Text *key) {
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

// For an object whose keys match no input. If it seems to wrap the rows, the error says so.
static void advise_unwrapping(const Table *table, Text object, Error *error) {
    if (table->request.is_pair && table->dialect.has_features) {
        return; // the two points can only be among its properties
    }
    if (is_geojson(&table->dialect, object)) {
        error_set(error, "this is GeoJSON, ");
        error_append(
            error, "%s",
            table->request.is_wall
                ? "not rows; leave --as out"
                : "but only its features can be rows; give it with --wall in place of A and B, "
                  "or make rows of its vertices with jq '.. | .coordinates? | .. | "
                  "arrays | select(.[0] | numbers) | .[:2]'");
        return;
    }
    Text key = TEXT("");
    const bool has_numbers = line_has_enough_numbers(&table->request, &table->dialect, object);
    if ((!has_numbers && sniff_find_point(&table->dialect, object, error)) ||
        !find_wrapping_key(&table->dialect, object, &key)) {
        return;
    }
    const InputList required = input_list_required(&table->request.inputs);
    if (has_numbers) { // its own members could be the inputs
        error_append(error, "; or,");
    } else {
        error_set(error, "the object has no ");
        input_list_describe_slots(&required, error);
        error_append(error, " of its own;");
    }
    error_append(error, " if the rows are inside '%s', unwrap them first", ESCAPED(key));
    if (!text_contains(key, '\'')) { // which would end the shell's quotes
        error_append(error, is_identifier(key) ? ", as with jq .%s" : ", as with jq '.[\"%s\"]'",
                     ESCAPED(key));
    }
}

// A feature whose properties leave P empty, as a null lat and lon do, still has its geometry.
// Returns whether that makes the row good.
static bool read_geometry_instead(Scratch *s, RowParser *parser, Text feature, Query *query) {
    const Table *table = parser->table;
    if (!table->dialect.has_features || parser->binding.has_geometry ||
        table->request.selectors[SLOT_X].length > 0 ||
        table->request.selectors[SLOT_Y].length > 0) {
        return false;
    }
    const Binding binding = binding_with_geometry(&parser->binding, parser->keys.count - 1);
    SplitRow split;
    Error ignored;
    split_row(parser, &binding, feature, &split);
    return read_cells(s, parser, &binding, &parser->keys, &split, query, &ignored) == ROW_OK;
}

// `split` was made with the cached binding, and is made again if the keys turn out to differ.
static RowStatus parse_object(Scratch *s, RowParser *parser, Text row, SplitRow *split,
                              Query *query, Error *error) {
    const Table *table = parser->table;
    if (!split->has_cached_keys) {
        names_read(&parser->keys, &table->dialect, row);
        parser->status =
            header_match(&table->request, &parser->keys, &parser->binding, &parser->bind_error);
        split_row(parser, &parser->binding, row, split);
    }
    if (parser->keys.failed) {
        error_no_memory(error);
        return ROW_BAD;
    }
    if (parser->status != BIND_OK) {
        *error = parser->bind_error;
        if (parser->status == BIND_NOTHING) {
            advise_unwrapping(table, row, error);
        }
        return parser->status == BIND_CONFLICT ? ROW_BAD : ROW_MISSING_VALUE;
    }
    const RowStatus status =
        read_cells(s, parser, &parser->binding, &parser->keys, split, query, error);
    if (status == ROW_BAD ||
        (status == ROW_MISSING_VALUE && !read_geometry_instead(s, parser, row, query))) {
        return status;
    }
    const InputList absent =
        input_list_without(&table->request.inputs, ~table->inputs | parser->binding.inputs);
    if (absent.count > 0) {
        error_set(error, "there is no ");
        input_list_describe_slots(&absent, error);
        error_append(error, ", though the first row has it; add it, or pass --allow-missing");
        return ROW_MISSING_VALUE;
    }
    if (table->dialect.has_features && !check_feature(s, parser, row, query->p, error)) {
        return ROW_BAD;
    }
    return ROW_OK;
}

// Delimited rows and JSON arrays, which are bound by position

static void explain_extra_cells(const Table *table, size_t width, Error *error) {
    const InputList required = input_list_required(&table->request.inputs);
    error_set(error, "the row has %zu values and no header; give the positions of ", width);
    input_list_describe_slots(&required, error);
    error_append(error, " with %s, counting from 1", table->request.option);
}

static void explain_wrong_width(const Table *table, const SplitRow *split, Error *error) {
    const bool too_many = split->width > table->names.count;
    error_set(error, "the row has %zu cells, but the header has %zu; %s",
              too_many ? split->width : split->count, table->names.count,
              too_many ? "quote any cell that contains the separator, even as a decimal comma"
                       : "give every column a cell, even an empty one");
}

// A row with a cell too many or too few is refused, since any of its cells could be in the wrong
// column. But one that stops short of a bound column only has a missing value.
static RowStatus parse_positions(Scratch *s, RowParser *parser, const SplitRow *split, Query *query,
                                 Error *error) {
    const Table *table = parser->table;
    const Binding *binding = &table->binding;
    if (binding->count == 0) {
        *error = table->bind_error;
        return ROW_BAD;
    }
    for (size_t i = 0; i < split->found; i++) {
        if (split->linked[i].kind == CELL_NESTED &&
            binding->links[i].column != binding_geometry(binding)) {
            error_set(error,
                      "'%s' is nested where a number should be; flatten the JSON to one array per "
                      "row, as with jq '.[]'",
                      ESCAPED(split->linked[i].text));
            names_prepend_column(&table->names, binding->links[i].column, error);
            return ROW_BAD;
        }
    }
    if (table->has_header &&
        (split->width > table->names.count ||
         (split->count < table->names.count && split->found == binding->count))) {
        explain_wrong_width(table, split, error);
        return ROW_BAD;
    }
    if (!table->has_header && !table->request.has_selection && split->width > binding->count) {
        explain_extra_cells(table, split->width, error);
        return ROW_BAD;
    }
    return read_cells(s, parser, binding, &table->names, split, query, error);
}

// Rows that are written like command-line operands, such as "(1, 2) 3"

// Tries the required inputs alone, and then all of them. Only grouping shows what each number is,
// so only a grouped row may hold optional inputs.
static bool parse_operands(Scratch *s, const ColumnRequest *request, Text row, bool grouped,
                           Query *query, Error *error) {
    const InputList required = input_list_required(&request->inputs);
    const InputList *const readings[] = {&required, &request->inputs};
    for (size_t i = 0; i < (grouped ? 2 : 1); i++) {
        Operands operands = operands_for(readings[i]);
        operands.on_earth = request->on_earth;
        Query filled = *query;
        if (!operands_add_row(s, &operands, row, error) || !operands_finish(&operands, error)) {
            continue;
        }
        if (operands_assign(&operands, readings[i], &filled) &&
            (required.required & ~filled.given) == 0) {
            *query = filled;
            return true;
        }
        error_set(error, "the row has %zu numbers, which do not make ", operands.count);
        input_list_describe(&request->inputs, error);
    }
    if (text_contains(row, ',')) {
        error_append(error, "; if its commas are decimal marks, add --decimal-comma");
    }
    return false;
}

static bool may_hold_operands(const Table *table) {
    const Dialect *dialect = &table->dialect;
    return !table->has_header && !table->request.has_selection && !dialect->is_json &&
           !dialect->decimal_comma && (dialect->separator == ',' || dialect->separator == ' ');
}

// Any row

static void explain_malformed(const Dialect *dialect, const char *problem, Text row, Error *error) {
    if (dialect->is_json) {
        error_set(error, "not valid %s: %s, in '%s'; correct or remove the row",
                  dialect->has_features ? "GeoJSON" : "JSON", problem, ESCAPED(row));
    } else {
        error_set(error, "%s, in '%s'; quote the whole cell, and double any quotes inside it",
                  problem, ESCAPED(row));
    }
}

NOT_INLINE static RowStatus parse_general(Scratch *s, RowParser *parser, Text row, Query *query,
                                          Error *error) {
    const Table *table = parser->table;
    const bool is_object = record_shape(&table->dialect, row) == RECORD_OBJECT;
    const bool may_be_operands = may_hold_operands(table);
    parser->is_at_geometry = false;
    parser->traits = (GeometryTraits){0};
    const bool on_earth = table->request.on_earth;
    if (may_be_operands && table->dialect.separator == ' ' &&
        operand_row_is_grouped(row, on_earth)) {
        parser->was_operands = true;
        return parse_operands(s, &table->request, row, true, query, error) ? ROW_OK : ROW_BAD;
    }
    SplitRow split;
    split_row(parser, is_object ? &parser->binding : &table->binding, row, &split);
    if (split.problem != NULL) {
        explain_malformed(&table->dialect, split.problem, row, error);
        return ROW_BAD;
    }
    if (is_object) {
        return parse_object(s, parser, row, &split, query, error);
    }
    const RowStatus status = parse_positions(s, parser, &split, query, error);
    Error ignored;
    if (status == ROW_BAD && may_be_operands &&
        parse_operands(s, &table->request, row, operand_row_is_grouped(row, on_earth), query,
                       &ignored)) {
        parser->was_operands = true;
        return ROW_OK;
    }
    return status;
}

static bool has_new_traits(const RowParser *parser) {
    const GeometryTraits traits = parser->traits;
    return (crs_has_code(traits.crs) && traits.crs != parser->checked.crs) ||
           (traits.has_z && !parser->checked.has_z);
}

// `slack` is how many bytes past the end of the row are readable.
ALWAYS_INLINE RowStatus parse_row(Scratch *s, RowParser *parser, Text row, size_t slack,
                                  bool reports_traits, Query *query, Error *error) {
    parser->was_operands = false;
    parser->used_fast_path =
        row_fast_numbers(parser, row, slack, query) ||
        (parser->table->dialect.is_json ? row_fast_json(parser, row, query)
                                        : row_fast_delimited(s, parser, row, query));
    if (parser->used_fast_path) {
        return ROW_OK;
    }
    const RowStatus status = parse_general(s, parser, row, query, error);
    if (parser->spare.failed) { // a cell may have been read from only part of its text
        error_no_memory(error);
        return ROW_BAD;
    }
    return reports_traits && status == ROW_OK && has_new_traits(parser) ? ROW_NEW_TRAITS : status;
}

RowStatus row_parse(Scratch *s, RowParser *parser, Text row, Query *query, Error *error) {
    return parse_row(s, parser, row, 0, false, query, error);
}

RowStatus row_parse_in_batch(Scratch *s, RowParser *parser, const Batch *batch, size_t index,
                             Query *query, Error *error) {
    const Text row = batch_text(batch, index);
    const size_t slack = (size_t)(text_end(buffer_text(&batch->bytes)) - text_end(row));
    return parse_row(s, parser, row, slack, true, query, error);
}

static bool have_same_links(const Binding *a, const Binding *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        if (a->links[i].column != b->links[i].column || a->links[i].slot != b->links[i].slot) {
            return false;
        }
    }
    return true;
}

bool row_is_other_header(const Table *table, Text row, Error *error) {
    const ColumnRequest *request = &table->request;
    if (table->dialect.is_json || column_request_is_positional(request) ||
        line_count_cells(request, &table->dialect, row).numeric > 0) {
        return false;
    }
    Names names = {0};
    bool differs = false;
    for (const char *separator = SEPARATORS; *separator != '\0' && !differs; separator++) {
        Binding binding;
        Error ignored;
        names_read_header(&names, &(Dialect){.separator = *separator}, row);
        differs = header_match(request, &names, &binding, &ignored) == BIND_OK &&
                  !binding.has_geometry && !have_same_links(&binding, &table->binding);
    }
    names_free(&names);
    if (differs) {
        error_set(error,
                  "'%s' is a header below the first row, and its columns differ from those being "
                  "read; put # before any title above it, or give it a file of its own",
                  ESCAPED(row));
    }
    return differs;
}

uint64_t row_error_line(const Table *table, const Batch *batch, size_t index) {
    const Text row = batch_text(batch, index);
    Cells cells = cells_of(&table->dialect, row);
    for (Cell cell; cells_next(&cells, &cell);) {
        // Walking the cells finds the bad quote.
    }
    Framer counter = {.line = batch->records[index].line};
    for (const char *at = row.data; cells.bad_quote != NULL && at < cells.bad_quote; at++) {
        framer_pass_byte(&counter, *at);
    }
    return counter.line;
}

static bool find_picked_column(const Names *names, PickedColumn *pick, Error *error) {
    if (selector_find(text_of(pick->selector), names, &pick->column, error)) {
        return true;
    }
    pick->column = NO_COLUMN;
    return names->count > 0
               ? error_prepend(error, "%s: ", pick->option)
               : error_set(error, "there is no header, so %s must give a position, counting from 1",
                           pick->option);
}

bool row_check_picked_column(const Table *table, PickedColumn *pick, Error *error) {
    const bool has_names = table->has_header || (table->has_rows && !table->dialect.is_json);
    return !has_names || find_picked_column(&table->names, pick, error);
}

bool row_find_cell(const RowParser *parser, Text row, PickedColumn *pick, Buffer *spare, Text *text,
                   Error *error) {
    const Dialect *dialect = &parser->table->dialect;
    Cell cell;
    if ((pick->column == NO_COLUMN || dialect->is_json) &&
        !find_picked_column(row_names(parser, row), pick, error)) {
        return false;
    }
    if (!cells_find(dialect, row, pick->column, &cell)) {
        return error_set(error, "%s: the row has no column %zu", pick->option, pick->column + 1);
    }
    *text = cell_content(dialect, &cell, spare);
    return true;
}

void row_parser_free(RowParser *parser) {
    names_free(&parser->keys);
    buffer_free(&parser->spare);
}
