#include "input/table/notes.h"

#include "base/console.h"
#include "base/memory.h"
#include "input/table/row.h"

#include <inttypes.h>

// Notes on columns

// Returns the first column with one of the spellings, or NO_COLUMN if there is none or it is read.
static size_t find_unused(const ColumnRequest *request, const Names *names, const Binding *binding,
                          const char *spellings) {
    const size_t column = names_find(names, spellings);
    for (size_t i = 0; i < binding->count; i++) {
        if (binding->links[i].column == column) {
            return NO_COLUMN;
        }
    }
    for (size_t i = 0; i < COUNT_OF(request->also_read); i++) {
        Text list = request->also_read[i] != NULL ? text_of(request->also_read[i]) : (Text){0};
        for (Text selector; text_next_piece(&list, ',', &selector);) {
            size_t selected = NO_COLUMN;
            Error ignored;
            if (selector_find(text_trim(selector), names, &selected, &ignored) &&
                selected == column) {
                return NO_COLUMN;
            }
        }
    }
    return column;
}

// Returns an unused column that is named like this one but with z for y, as vz is like vy.
static size_t find_z_column(const ColumnRequest *request, const Names *names,
                            const Binding *binding, size_t column) {
    Unit unit;
    const Text stem = name_stem(names_get(names, column), &unit);
    if (!text_is_one_of(stem, "y py cy vy ny ay y1")) {
        return NO_COLUMN;
    }
    char spelling[3] = "";
    for (size_t i = 0; i < stem.length; i++) {
        spelling[i] = (char)(to_lower(stem.data[i]) == 'y' ? 'z' : stem.data[i]);
    }
    return find_unused(request, names, binding, spelling);
}

// For a wall whose rows are read as points, though they have a radius, or a width and a height.
static void note_unused_sizes(const Reader *reader, const ColumnRequest *request,
                              const Names *names, const Binding *binding) {
    const size_t radius =
        find_unused(request, names, binding, names_have_colour(names) ? "radius" : "r radius");
    const size_t width = find_unused(request, names, binding, "w width");
    const size_t height = find_unused(request, names, binding, "h height");
    Error unused;
    Error selection;
    if (radius != NO_COLUMN) {
        error_set(&unused, "column %s is", ESCAPED(names_get_trimmed(names, radius)));
        error_set(&selection, "r=%zu", radius + 1);
    } else if (width != NO_COLUMN && height != NO_COLUMN) {
        error_set(&unused, "columns %s and %s are", ESCAPED(names_get_trimmed(names, width)),
                  ESCAPED(names_get_trimmed(names, height)));
        error_set(&selection, "w=%zu,h=%zu", width + 1, height + 1);
    } else {
        return;
    }
    error_append(&unused,
                 " not used: each row is taken as a point; to give it that size, use --as %s%s",
                 radius != NO_COLUMN ? "circles" : "boxes",
                 request->also_read[1] != NULL ? " without --group" : "");
    if (request->has_selection) {
        error_append(&unused, ", and add %s to %s", selection.message, request->option);
    }
    console_note("%s: %s", reader->source.name.string, unused.message);
}

static void note_centred_boxes(const Reader *reader, const ColumnRequest *request,
                               const Names *names, const Binding *binding) {
    if (request->selectors[SLOT_X].length == 0 && names_find(names, "cx") != NO_COLUMN &&
        find_unused(request, names, binding, "cx") == NO_COLUMN) {
        console_note("%s: warning: cx and cy are taken as the minimum corner of each box; if they "
                     "are its centre, subtract half its size first",
                     reader->source.name.string);
    }
}

// Whether the link is of P, or of a point of --pairs, and its column's name has one of the words.
// The points of a pair may be numbered, as in lon1.
static bool is_point_named(const ColumnRequest *request, const Names *names, ColumnLink link,
                           const char *spellings) {
    Text name = names_get_trimmed(names, link.column);
    name.length -= request->is_pair && name.length > 0 && is_digit(text_end(name)[-1]);
    return (request->is_pair || input_of_slot(link.slot) == INPUT_POINT) &&
           name_has_word(name, spellings);
}

// Whether both columns of a point, be they matched or selected, are named as longitude or latitude.
static bool is_geographic(const ColumnRequest *request, const Names *names,
                          const Binding *binding) {
    size_t angles = 0;
    for (size_t i = 0; i < binding->count; i++) {
        angles +=
            is_point_named(request, names, binding->links[i], LONGITUDE_NAMES " " LATITUDE_NAMES);
    }
    return angles >= 2 || binding->is_inferred;
}

static void note_swapped_axes(const Reader *reader, const ColumnRequest *request,
                              const Names *names, const Binding *binding) {
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        const Text name = names_get_trimmed(names, link.column);
        if (is_point_named(request, names, link, LATITUDE_NAMES) &&
            !is_point_named(request, names, link, LONGITUDE_NAMES) &&
            geo_axis_of_slot(link.slot) == GEO_AXIS_LONGITUDE) {
            console_note(
                "%s: warning: column %s is taken as the longitude; pick the longitude first",
                reader->source.name.string, ESCAPED(name));
        }
    }
}

static void note_inferred_pair(const Reader *reader, const ColumnRequest *request,
                               const Names *names, const Binding *binding) {
    Text name_of[SLOT_COUNT] = {{0}};
    for (size_t i = 0; i < binding->count; i++) {
        name_of[binding->links[i].slot] = names_get_trimmed(names, binding->links[i].column);
    }
    if (request->is_pair && text_end(name_of[SLOT_AX])[-1] == '1' &&
        text_end(name_of[SLOT_BX])[-1] == '2') {
        return; // the numbers leave no doubt
    }
    if (request->is_pair) {
        console_note("%s: each pair is taken from %s,%s to %s,%s; to pick the columns yourself, "
                     "use %s",
                     reader->source.name.string, ESCAPED(name_of[SLOT_AX]),
                     ESCAPED(name_of[SLOT_AY]), ESCAPED(name_of[SLOT_BX]),
                     ESCAPED(name_of[SLOT_BY]), request->option);
        return;
    }
    console_note("%s: columns %s and %s are taken as the longitude and the latitude; to pick the "
                 "columns yourself, use %s",
                 reader->source.name.string, ESCAPED(name_of[SLOT_X]), ESCAPED(name_of[SLOT_Y]),
                 request->option);
}

void notes_on_columns(const Reader *reader, const ColumnRequest *request, const Names *names,
                      const Binding *binding) {
    crs_warn(is_geographic(request, names, binding) ? CRS_DEGREES : CRS_UNSPECIFIED,
             request->on_earth, reader->source.name.string);
    if (binding->is_inferred) {
        note_inferred_pair(reader, request, names, binding);
    }
    if (request->on_earth) {
        note_swapped_axes(reader, request, names, binding);
    }
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        const bool is_by_name = !request->inputs.is_3d && link.column < names->count &&
                                request->selectors[link.slot].length == 0;
        const size_t z_column =
            is_by_name ? find_z_column(request, names, binding, link.column) : NO_COLUMN;
        if (z_column != NO_COLUMN && console_is_first(NOTE_DEPTH)) {
            const bool has_3d = !request->is_wall && !request->on_earth;
            console_note("%s: column %s is not used, since %s 2D; %sto choose the plane "
                         "yourself, pick its columns with %s",
                         reader->source.name.string, ESCAPED(names_get_trimmed(names, z_column)),
                         request->is_wall ? "a --wall is" : "the query is",
                         has_3d ? "to use it, add --3d and give every point a z, or " : "",
                         request->option);
        }
    }
    if (input_is_required(&request->inputs, INPUT_SIZE)) {
        note_centred_boxes(reader, request, names, binding);
    } else if (request->is_wall && !request->keeps_geometry &&
               request->inputs.required == INPUT_BIT(INPUT_POINT)) {
        note_unused_sizes(reader, request, names, binding);
    }
}

// Notes on rows

static bool is_hemisphere(Text cell, GeoAxis axis) {
    bool is_negative = false;
    return hemisphere_read(text_trim(cell), axis, &is_negative);
}

void notes_on_hemispheres(const Reader *reader, const Table *table, const Names *names,
                          const Binding *binding, Text row) {
    const HemisphereLink *signs = binding->hemispheres;
    const bool is_in_degrees =
        table->request.on_earth || is_geographic(&table->request, names, binding);
    if (!is_in_degrees || binding->has_geometry ||
        (binding->inputs & INPUT_BIT(INPUT_POINT)) == 0) {
        return;
    }
    bool has_north_south = false;
    bool has_east_west = false;
    Cells cells = cells_of(&table->dialect, row);
    size_t column = 0;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        has_north_south |= is_hemisphere(cell.text, GEO_AXIS_LATITUDE);
        has_east_west |= is_hemisphere(cell.text, GEO_AXIS_LONGITUDE);
        for (Slot slot = SLOT_X; slot <= SLOT_Y; slot++) {
            if (signs[slot].axis != GEO_AXIS_UNKNOWN && signs[slot].column == column &&
                cell_is_numeric(cell.text)) {
                console_note("%s: column %s holds a number, so it gives no sign; if it should, "
                             "write the letter of the hemisphere",
                             reader->source.name.string, ESCAPED(names_get_trimmed(names, column)));
                return;
            }
        }
    }
    if (has_north_south && has_east_west &&
        (signs[SLOT_X].axis == GEO_AXIS_UNKNOWN || signs[SLOT_Y].axis == GEO_AXIS_UNKNOWN)) {
        console_note("%s: warning: the first row has cells N or S and E or W that give P no sign; "
                     "if they should, put them after its latitude and longitude, in columns named "
                     "N/S and E/W",
                     reader->source.name.string);
    }
}

const Record *notes_find_skipped_row(Scratch *s, RowParser *parser, const Batch *batch) {
    const Table *table = parser->table;
    const ScratchMark mark = scratch_mark(s);
    for (size_t i = 0; i < batch->comment_count && !table->dialect.is_json; i++) {
        const Record *comment = &batch->comments[i];
        Query query = {0};
        Error ignored;
        const bool is_row =
            comment->line > table->header_line &&
            row_parse(s, parser, batch_text_of(batch, *comment), &query, &ignored) == ROW_OK;
        scratch_recover(s, mark);
        if (is_row) {
            return comment;
        }
    }
    return NULL;
}

void notes_on_skipped_row(const Reader *reader, uint64_t line) {
    if (console_is_first(NOTE_SKIPPED_ROW)) {
        console_note("%s:%" PRIu64 ": skipped as a comment, though it would read as a row; to "
                     "read it and any like it, add --no-comments",
                     reader->source.name.string, line);
    }
}

static bool is_named_total(const Dialect *dialect, Text row) {
    Cells cells = cells_of(dialect, row);
    for (Cell cell; cells_next(&cells, &cell);) {
        if (cell.text.length == 0 || !is_letter(cell.text.data[0])) {
            continue;
        }
        Text name = text_trim(cell.text);
        name.length -= text_end(name)[-1] == ':';
        if (text_is_one_of(name, "total totals") ||
            text_equal_ignore_case(name, TEXT("grand total"))) {
            return true;
        }
    }
    return false;
}

void notes_track_total(const Table *table, const Batch *batch, uint64_t *total_line) {
    if (batch->count > 0) {
        const Record last = batch->records[batch->count - 1];
        *total_line = is_named_total(&table->dialect, batch_text_of(batch, last)) ? last.line : 0;
    }
}

void notes_on_total(const Reader *reader, uint64_t total_line) {
    if (total_line > 0 && console_is_first(NOTE_TOTAL)) {
        console_note("%s:%" PRIu64 ": the last row is named Total, and is read like any other; if "
                     "it is a summary, remove it",
                     reader->source.name.string, total_line);
    }
}
