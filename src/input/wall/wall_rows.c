#include "input/wall/wall_rows.h"

#include "base/console.h"
#include "base/memory.h"
#include "input/table/notes.h"
#include "input/table/row.h"
#include "input/table/sniff.h"
#include "input/table/table_open.h"
#include "input/wall/geojson.h"
#include "input/wall/wkt.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    Scratch *s;
    Wall *wall;
    const WallRequest *request;
    const Reader *reader;
    RowParser parser;
    uint64_t line; // of the latest row
    Buffer cell;   // holds the text of the latest --group or --label cell, if it had to be copied
    GeometryTraits traits; // of the geometries so far
    bool has_noted;        // a label that changes, or a shape that is not a box
    PickedColumn group_column, label_columns[MAX_LABELS];
    size_t label_count; // zero until the first row
    Error *error;
    // For the forms that join rows:
    size_t points;                     // in the part that is open; zero if none is
    uint64_t part_line;                // where that part began
    FeatureStart feature;              // the one that it belongs to
    Buffer group;                      // its cell in the --group column
    bool has_joined_points;            // some part has more than one point
    bool split_at_gap, split_at_group; // what has ended a part so far
} Builder;

static bool form_joins_rows(WallForm form) {
    return form == FORM_PATH || form == FORM_LOOP || form == FORM_POLYGON;
}

// Returns the inputs that each row has to supply.
static InputList form_inputs(WallForm form) {
    if (form == FORM_CIRCLES || form == FORM_BOXES) {
        const Input size = form == FORM_CIRCLES ? INPUT_RADIUS : INPUT_SIZE;
        return (InputList){{INPUT_POINT, size}, 2, INPUT_BIT(INPUT_POINT) | INPUT_BIT(size)};
    }
    const Input only = form == FORM_SEGMENTS ? INPUT_ENDS : INPUT_POINT;
    return (InputList){{only}, 1, INPUT_BIT(only)};
}

static bool find_cell(Builder *b, Text row, PickedColumn *pick, Text *text) {
    return row_find_cell(&b->parser, row, pick, &b->cell, text, b->error);
}

// Chooses the columns of --label, by the names that the first row has.
static void pick_label_columns(Builder *b, Text row) {
    Labels *labels = b->request->labels;
    if (labels->may_be_one_name) {
        size_t column = NO_COLUMN;
        Error ignored;
        labels_settle(labels, selector_find(text_of(labels->value), row_names(&b->parser, row),
                                            &column, &ignored));
    }
    for (; b->label_count < labels->count; b->label_count++) {
        b->label_columns[b->label_count] =
            (PickedColumn){"--label", labels->selectors[b->label_count], NO_COLUMN};
    }
}

// Labels the parts from `first` to the latest with the row's --label cells.
static bool label_parts(Builder *b, Text row, size_t first) {
    if (b->request->labels != NULL && b->label_count == 0) {
        pick_label_columns(b, row);
    }
    for (size_t i = 0; i < b->label_count; i++) {
        Text label;
        if (!find_cell(b, row, &b->label_columns[i], &label) ||
            !wall_label_parts(b->wall, first, i, label, b->error)) {
            return false;
        }
    }
    return true;
}

// Rows that are joined: paths, loops and polygons

// A part takes the label of its first row. Later rows may leave theirs out, but another one
// suggests that a new part was meant.
static void note_changed_label(Builder *b, Text row) {
    const char *group = b->request->group;
    const Part *part = &b->wall->parts[b->wall->part_count - 1];
    for (size_t i = 0; i < b->label_count && b->points > 0 && !b->has_noted; i++) {
        const char *selector = b->label_columns[i].selector;
        Text label;
        b->has_noted = (group == NULL || strcmp(group, selector) != 0) &&
                       find_cell(b, row, &b->label_columns[i], &label) &&
                       !text_equal(label, wall_label_at(b->wall, part, i)) &&
                       !cell_is_missing(label);
        if (b->has_noted && console_is_first(NOTE_LABEL)) {
            console_note("%s:%" PRIu64 ": the label changes within one part, so the first label is "
                         "used; to start a new part at each change, use --group %s",
                         b->reader->source.name.string, b->line, ESCAPED(text_of(selector)));
        }
    }
}

static bool end_part(Builder *b) {
    const size_t points = b->points;
    b->points = 0;
    if (points > 0 && points < 3 && b->request->form == FORM_POLYGON) {
        return error_set(
            b->error,
            "the polygon from line %ju has fewer than three points; is there a stray blank line?",
            (uintmax_t)b->part_line);
    }
    if (points == 0) {
        return true;
    }
    wall_end_feature(b->wall, b->feature);
    return wall_end_part(b->s, b->wall, b->error);
}

static bool begin_part(Builder *b, Text row, uint64_t line, bool starts_feature) {
    PartKind kind = PART_PATH;
    if (b->request->form == FORM_POLYGON) {
        kind = PART_SHELL;
    } else if (b->request->form == FORM_LOOP) {
        kind = PART_LOOP;
    }
    if (!end_part(b)) {
        return false;
    }
    if (starts_feature) {
        b->feature = wall_begin_feature(b->wall);
    }
    // The earlier parts of a group have its number already.
    b->feature.first_part = b->wall->part_count;
    b->part_line = line;
    return wall_begin_part(b->wall, kind, b->error) && label_parts(b, row, b->feature.first_part);
}

// A new part begins after a blank line or a '>' line, and wherever the --group column changes.
// Each part is a feature, except that the parts of one group are a feature together.
static bool join_point(Builder *b, Text row, Record record, ExactVec point) {
    const WallRequest *request = b->request;
    Text group = TEXT("");
    if (request->group != NULL && !find_cell(b, row, &b->group_column, &group)) {
        return false;
    }
    const bool changes_group = !text_equal(group, buffer_text(&b->group));
    if (b->points == 0 || record.after_gap || changes_group) {
        b->split_at_gap |= b->points > 0 && record.after_gap;
        b->split_at_group |= b->points > 0 && changes_group;
        b->group.length = 0;
        buffer_add(&b->group, group);
        const bool starts_feature = b->points == 0 || request->group == NULL || changes_group;
        if (!begin_part(b, row, record.line, starts_feature)) {
            return false;
        }
    }
    note_changed_label(b, row);
    b->points++;
    b->has_joined_points |= b->points > 1;
    return wall_add_vertex(b->s, b->wall, point, b->error);
}

// Fails for a path or loop of nothing but lone points, which would silently give the distance to
// its vertices.
static bool check_joined(const Builder *b, const Reader *reader) {
    const WallForm form = b->request->form;
    if (b->points == 0 || b->has_joined_points || (form != FORM_PATH && form != FORM_LOOP)) {
        return true;
    }
    const char *cause = "there is only one row; add more";
    if (b->split_at_gap && b->split_at_group) {
        cause = "blank lines and --group split the rows; remove them";
    } else if (b->split_at_gap) {
        cause = "blank lines (or '>') split the rows; remove them";
    } else if (b->split_at_group) {
        cause = "the --group column changes on every row; pick another";
    }
    return error_set(
        b->error, "%s: every part of the wall is a single point, because %s, or use --as points%s",
        reader->source.name.string, cause, b->request->group != NULL ? " without --group" : "");
}

// Rows that stand alone: geometries, points, segments, circles and boxes

static bool add_traits(Builder *b, GeometryTraits traits) {
    b->traits.crs = crs_join(b->traits.crs, traits.crs);
    b->traits.has_z |= traits.has_z;
    return crs_check(traits.crs, b->request->on_earth, b->error) &&
           crs_agree(b->request->first_crs, traits.crs, b->reader->source.name.string, b->error);
}

static bool add_geometry(Builder *b, Text text) {
    GeometryContext context = {.on_earth = b->request->on_earth};
    const bool ok = geometry_is_json(text)
                        ? geojson_read(b->s, b->wall, text, &(LabelSearch){0}, &context, b->error)
                        : wkt_read(b->s, b->wall, text, &context, b->error);
    if (ok && context.open_ring_at != NULL) {
        Error place = {""};
        reader_locate_error(b->reader, b->line, &place);
        wall_note_open_ring(place.message);
    }
    return ok && add_traits(b, context.traits);
}

// Whether a cell says nothing: it is missing, false or zero.
static bool is_unset(Text cell) {
    size_t zeros = 0;
    while (zeros < cell.length && text_contains(TEXT("-0.,"), cell.data[zeros])) {
        zeros++;
    }
    return zeros == cell.length || cell_is_missing(cell) || text_is_one_of(cell, "false");
}

// Map editors such as Tiled give every object a box, and its true shape in other members. In JSON
// each row has its own, so every row is looked at.
static void note_other_shape(Builder *b, Text row) {
    const Names *names = row_names(&b->parser, row);
    for (size_t i = 0; i < names->count && !b->has_noted; i++) {
        if (names_get(names, i).length < TEXT("ellipse").length) { // most names are too short
            continue;
        }
        const Text name = names_get_trimmed(names, i);
        Cell cell;
        b->has_noted = text_is_one_of(name, "rotation ellipse polygon") &&
                       cells_find(&b->parser.table->dialect, row, i, &cell) &&
                       !is_unset(text_trim(cell.text));
        if (b->has_noted && console_is_first(NOTE_NOT_A_BOX)) {
            console_note("%s:%" PRIu64 ": column %s is not used: each row is taken as an upright "
                         "box; give any other shape as WKT",
                         b->reader->source.name.string, b->line, ESCAPED(name));
        }
    }
}

static bool add_box(Builder *b, ExactVec low, ExactVec size) {
    const ExactVec high = exact_vec_add(b->s, low, size);
    const ExactVec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    return wall_check_size(b->s, "width", size.x, b->error) &&
           wall_check_size(b->s, "height", size.y, b->error) &&
           wall_add_part(b->s, b->wall, PART_SHELL, corners, COUNT_OF(corners), b->error);
}

static bool add_shape(Builder *b, const Query *row) {
    switch (b->request->form) {
    case FORM_UNSPECIFIED:
        return add_geometry(b, b->parser.geometry);
    case FORM_SEGMENTS:
        return wall_add_part(b->s, b->wall, PART_PATH, (const ExactVec[]){row->a, row->b}, 2,
                             b->error);
    case FORM_CIRCLES:
        return wall_check_size(b->s, "radius", row->r, b->error) &&
               wall_add_circle(b->s, b->wall, row->p, row->r, b->error);
    case FORM_BOXES:
        return add_box(b, row->p, row->size);
    default:
        assert(b->request->form == FORM_POINTS);
        return wall_add_point(b->s, b->wall, row->p, b->error);
    }
}

static bool add_feature(Builder *b, Text row, const Query *query) {
    const FeatureStart feature = wall_begin_feature(b->wall);
    const bool ok = add_shape(b, query) && label_parts(b, row, feature.first_part);
    wall_end_feature(b->wall, feature);
    return ok;
}

// The table

static bool refuse_missing_value(const Builder *b) {
    const InputList *inputs = &b->parser.table->request.inputs;
    if (b->request->form == FORM_UNSPECIFIED) {
        error_set(b->error, "the row has no cell for its geometry");
    } else if (inputs->required == INPUT_BIT(INPUT_POINT)) {
        error_set(b->error, "a point of the wall lacks its x or y");
    } else {
        error_set(b->error, "a part of the wall lacks one of ");
        input_list_describe_slots(inputs, b->error);
    }
    return error_append(b->error, "; fill it in, or remove the row");
}

static bool add_row(Builder *b, Text row, Record record) {
    Query query = {0};
    const RowStatus status = row_parse(b->s, &b->parser, row, &query, b->error);
    if (status != ROW_OK) {
        return status == ROW_MISSING_VALUE && refuse_missing_value(b);
    }
    b->line = record.line;
    if (!b->parser.used_fast_path && !add_traits(b, b->parser.traits)) {
        return false;
    }
    if (b->request->form == FORM_BOXES) {
        note_other_shape(b, row);
    }
    const bool ok = form_joins_rows(b->request->form) ? join_point(b, row, record, query.p)
                                                      : add_feature(b, row, &query);
    return b->group.failed || b->cell.failed ? error_no_memory(b->error) : ok;
}

static bool add_rows(Builder *b, Reader *reader) {
    const ScratchMark mark = scratch_mark(b->s);
    Batch batch = {0};
    uint64_t total_line = 0;
    ReadStatus status = READ_OK;
    while (status == READ_OK && (status = reader_fill(reader, &batch, b->error)) == READ_OK) {
        const Record *skipped = notes_find_skipped_row(b->s, &b->parser, &batch);
        notes_track_total(b->parser.table, &batch, &total_line);
        for (size_t i = 0; i < batch.count && status == READ_OK; i++) {
            if (!add_row(b, batch_text(&batch, i), batch.records[i])) {
                reader_locate_error(reader, row_error_line(b->parser.table, &batch, i), b->error);
                status = READ_FAILED;
                if (skipped != NULL && skipped->line >= batch.records[i].line) {
                    skipped = NULL; // reading stopped before it, so it gets no note
                }
            }
            scratch_rewind(b->s, mark);
        }
        if (skipped != NULL) {
            notes_on_skipped_row(reader, skipped->line);
        }
    }
    batch_free(&batch);
    geometry_note_traits(b->traits, b->request->on_earth, reader->source.name.string);
    notes_on_total(reader, status == READ_END ? total_line : 0);
    return status == READ_END && check_joined(b, reader) &&
           (end_part(b) || reader_locate_error(reader, b->part_line, b->error));
}

// With no --as, the table must have a geometry column. That message replaces any other from opening
// it, unless the file is in a format that cannot be read at all.
static bool open_table(Scratch *s, Table *table, Reader *reader, const ColumnRequest *request,
                       Error *error) {
    const bool is_open = table_open(s, table, reader, request, error);
    if (!request->keeps_geometry || table->has_geometry || table->is_unsupported_format) {
        return is_open;
    }
    return error_set(error,
                     "%s is not WKT or GeoJSON, and has no geometry column; if it is rows, give "
                     "their shape with --as " WALL_FORM_NAMES,
                     reader->source.name.string);
}

static bool check_group(const WallRequest *request, Error *error) {
    return form_joins_rows(request->form) || request->group == NULL ||
           error_set(error, "--group does not apply %s, where each row is a part; leave it out",
                     request->form == FORM_UNSPECIFIED ? "to geometries" : "with this --as");
}

bool wall_rows_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                    int *length_unit, Error *error) {
    ColumnRequest columns = {
        .inputs = form_inputs(request->form),
        .option = "--wall-columns",
        .mark = request->mark,
        .is_wall = true,
        .keeps_geometry = request->form == FORM_UNSPECIFIED,
        .on_earth = request->on_earth,
        .also_read = {request->labels != NULL ? request->labels->value : NULL, request->group}};
    if (request->columns != NULL &&
        !column_request_parse(&columns, text_of(request->columns), error)) {
        return false;
    }
    reader->has_dividers = true;
    reader->framer.no_comments = request->no_comments;
    Table table;
    Builder builder = {.s = s,
                       .wall = wall,
                       .request = request,
                       .reader = reader,
                       .parser.table = &table,
                       .group_column = {"--group", request->group, NO_COLUMN},
                       .error = error};
    const bool ok = open_table(s, &table, reader, &columns, error) && check_group(request, error) &&
                    add_rows(&builder, reader);
    *length_unit = table.length_unit;
    row_parser_free(&builder.parser);
    buffer_free(&builder.group);
    buffer_free(&builder.cell);
    table_free(&table);
    return ok;
}
