#include "input/plain_row.h"

#include "number/parse.h"

// NULL if the cell has anything in it that the full parser might read another way.
static const char *pass_cell(const char *at, const char *end, char separator) {
    const char *start = at;
    for (; at < end && *at != separator; at++) {
        if (*at == '"' || *at == '\t') {
            return NULL;
        }
    }
    return at > start || (separator != ' ' && at < end) ? at : NULL;
}

bool plain_row_parse(const RowParser *parser, Text row, Query *query) {
    const Table *table = parser->table;
    const Binding *binding = &table->binding;
    const char separator = table->dialect.separator;
    if (table->dialect.is_json || table->dialect.decimal_comma || binding->count == 0) {
        return false;
    }
    const Link *link = binding->links;
    const Link *const links_end = link + binding->count;
    const char *const end = text_end(row);
    size_t column = 0;
    for (const char *at = row.data;; at++) {
        at = link < links_end && link->column == column
                 ? number_scan_plain(at, end, &query->slots[link++->slot])
                 : pass_cell(at, end, separator);
        column++;
        if (at == end) {
            break;
        }
        if (at == NULL || *at != separator) {
            return false;
        }
    }
    const size_t width = table_row_width(table, column);
    if (link < links_end || column != width) {
        return false;
    }
    query->given |= binding->inputs;
    return true;
}
