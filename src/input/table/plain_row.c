#include "input/table/plain_row.h"

#include "core/number/parse.h"

// The first quote, tab or separator from `at` on, or the end of the row.
static inline const char *find_stop(Text row, const char *at, char separator) {
    for (; at < text_end(row); at += SWAR_BYTES) {
        const Swar bytes = swar_within(row, at);
        const Swar flags = swar_flag_equal(bytes, (uint8_t)separator) |
                           swar_flag_equal(bytes, '"') | swar_flag_equal(bytes, '\t');
        if (flags != 0 || text_end(row) - at < SWAR_BYTES) {
            return flags != 0 ? at + swar_first_flag(flags) : text_end(row);
        }
    }
    return at;
}

// Returns the end of a cell that is not read, or NULL if the full parser might not count it.
static const char *pass_cell(Text row, const char *at, char separator) {
    const char *const end = text_end(row);
    if (at < end && *at == '"') {
        const char *closing = find_stop(row, at + 1, '"');
        return closing < end && *closing == '"' ? closing + 1 : NULL;
    }
    const char *stop = find_stop(row, at, separator);
    return stop > at || (separator != ' ' && stop < end) ? stop : NULL;
}

bool plain_row_parse(const RowParser *parser, Text row, Query *query) {
    const Table *table = parser->table;
    const Binding *binding = &table->binding;
    const char separator = table->dialect.separator;
    const char mark = table->dialect.decimal_comma ? ',' : '.';
    // A sep= line can choose any byte, even one that numbers are made of.
    if (separator == mark || separator == '-' || is_digit(separator) || binding->count == 0) {
        return false;
    }
    const Link *link = binding->links;
    const Link *const links_end = link + binding->count;
    const char *const end = text_end(row);
    size_t column = 0;
    for (const char *at = row.data;; at++) {
        if (LIKELY(link < links_end && link->column == column)) {
            at = number_scan_plain(row, at, mark, &query->slots[link++->slot]);
        } else {
            at = pass_cell(row, at, separator);
        }
        column++;
        if (at == end) {
            break;
        }
        if (at == NULL || *at != separator) {
            return false;
        }
    }
    if (link < links_end || column != table_row_width(table, column)) {
        return false;
    }
    query->given |= binding->inputs;
    return true;
}
