#include "input/table/row_notes.h"

#include <inttypes.h>

#include "base/console.h"
#include "input/table/row.h"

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
    if (total_line > 0 && console_is_first(NOTE_TOTAL)) {
        console_note("%s:%" PRIu64 ": the last row is named Total, and is read like any other; "
                     "if it only sums them up, remove it",
                     reader->source.name.string, total_line);
    }
}
