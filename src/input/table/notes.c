#include "input/table/notes.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/console.h"
#include "input/table/row.h"

typedef enum { NOTE_DEGREES, NOTE_DEPTH, NOTE_SKIPPED_ROW, NOTE_TOTAL, NOTE_COUNT } NoteKind;

static atomic_bool was_said[NOTE_COUNT];

static bool is_first(NoteKind kind) {
    return !atomic_exchange(&was_said[kind], true);
}

static size_t find_unused(const Names *names, const Binding *binding, const char *spellings) {
    const size_t column = names_find(names, spellings);
    for (size_t i = 0; i < binding->count; i++) {
        if (binding->links[i].column == column) {
            return NO_COLUMN;
        }
    }
    return column;
}

// The column named as this one is, with z for its y: z beside y, or vz beside vy.
static size_t find_depth(const Names *names, const Binding *binding, size_t column) {
    Unit unit;
    const Text stem = name_stem(names_get(names, column), &unit);
    if (!text_is_one_of(stem, "y py cy vy ny ay y1")) {
        return NO_COLUMN;
    }
    char spelling[3] = "";
    for (size_t i = 0; i < stem.length; i++) {
        spelling[i] = (char)(to_lower(stem.data[i]) == 'y' ? 'z' : stem.data[i]);
    }
    return find_unused(names, binding, spelling);
}

void notes_on_columns(const Reader *reader, const Wants *wants, const Names *names,
                      const Binding *binding) {
    if (binding->is_geographic && is_first(NOTE_DEGREES)) {
        console_note(
            "%s: warning: longitude and latitude are taken as flat x and y, so results are "
            "in planar degrees; project them first for true distances",
            reader->source.name.string);
    }
    for (size_t i = 0; i < binding->count; i++) {
        const Link link = binding->links[i];
        const bool is_by_name = link.column < names->count && wants->picks[link.slot].length == 0;
        const size_t depth = is_by_name ? find_depth(names, binding, link.column) : NO_COLUMN;
        if (depth != NO_COLUMN && is_first(NOTE_DEPTH)) {
            console_note("%s: column %s is not used, since carom works in the plane; to choose "
                         "the plane yourself, pick its columns with %s",
                         reader->source.name.string, SHOWN(text_trim(names_get(names, depth))),
                         wants->option);
        }
    }
}

void notes_on_sizes(const Reader *reader, const Names *names, const Binding *binding) {
    const size_t radius =
        find_unused(names, binding, names_have_colour(names) ? "radius" : "r radius");
    const size_t width = find_unused(names, binding, "w width");
    const size_t height = find_unused(names, binding, "h height");
    Error unused;
    if (radius != NO_COLUMN) {
        error_set(&unused, "column %s is", SHOWN(text_trim(names_get(names, radius))));
    } else if (width != NO_COLUMN && height != NO_COLUMN) {
        error_set(&unused, "columns %s and %s are", SHOWN(text_trim(names_get(names, width))),
                  SHOWN(text_trim(names_get(names, height))));
    } else {
        return;
    }
    console_note("%s: %s not used: each row of a wall is a point, with no size",
                 reader->source.name.string, unused.message);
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
    if (is_first(NOTE_SKIPPED_ROW)) {
        console_note("%s:%" PRIu64 ": skipped as a comment, though it would read as a row; to "
                     "read it and any like it, add --no-comments",
                     reader->source.name.string, line);
    }
}

static bool is_named_total(const Dialect *dialect, Text row) {
    Cells cells = cells_of(dialect, row);
    for (Cell cell; cells_next(&cells, &cell);) {
        Text name = text_trim(cell.text);
        name.length -= name.length > 0 && text_end(name)[-1] == ':';
        if (text_is_one_of(name, "total totals") || text_equal_folded(name, TEXT("grand total"))) {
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
    if (total_line > 0 && is_first(NOTE_TOTAL)) {
        console_note("%s:%" PRIu64 ": the last row is named Total, and is read like any other; "
                     "if it only sums them up, remove it",
                     reader->source.name.string, total_line);
    }
}
