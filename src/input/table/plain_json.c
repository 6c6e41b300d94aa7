#include "input/table/plain_json.h"

#include "core/number/parse.h"

// Each of these takes something at `at` and returns its end, or NULL if it is not there. The row
// ends in a bracket that none of them takes, so they need no other check of its end.

static inline const char *take_mark(const char *at, char mark) {
    return at != NULL && *at == mark ? at + 1 + (at[1] == ' ') : NULL;
}

static inline const char *take_string(Text row, const char *at) {
    if (*at++ != '"') {
        return NULL;
    }
    for (Swar flags = 0; flags == 0; at += swar_first_flag(flags)) {
        const Swar bytes = swar_within(row, at);
        flags = swar_flag_equal(bytes, '"') | swar_flag_equal(bytes, '\\') |
                swar_flag_below(bytes, ' ') | (bytes & swar_of(0x80));
    }
    return at < text_end(row) && *at == '"' ? at + 1 : NULL;
}

static inline const char *take_key(Text row, const char *at, Text key) {
    const char *end = take_string(row, at);
    if (end == NULL || (size_t)(end - at) != key.length + 2) {
        return NULL;
    }
    for (size_t i = 0; i < key.length; i++) {
        if (at[i + 1] != key.data[i]) {
            return NULL;
        }
    }
    return take_mark(end, ':');
}

// JSON wants a digit on both sides of a point, and no zero in front of another digit.
static inline const char *take_number(Text row, const char *at, Exact *value) {
    const char *first = at + (*at == '-');
    const char *end = number_scan_plain(row, at, '.', value);
    const bool is_strict =
        end != NULL && *first != '.' && end[-1] != '.' && !(first[0] == '0' && is_digit(first[1]));
    return is_strict ? end : NULL;
}

static const char *take_unread_value(Text row, const char *at) {
    if (*at == '"') {
        return take_string(row, at);
    }
    const char *end = at;
    while (json_is_word_byte(*end)) {
        end++;
    }
    return json_is_strict_word(text_between(at, end)) ? end : NULL;
}

// Returns how many values the row has, or zero if it is not plain. An array has no `keys`.
static size_t take_values(Text row, const Names *keys, const Binding *binding, Query *query) {
    const Link *link = binding->links;
    const Link *const links_end = link + binding->count;
    size_t column = 0;
    for (const char *at = row.data + 1; at != NULL; at = take_mark(at, ',')) {
        if (keys != NULL &&
            (column == keys->count || (at = take_key(row, at, names_get(keys, column))) == NULL)) {
            return 0;
        }
        at = link < links_end && link->column == column
                 ? take_number(row, at, &query->slots[link++->slot])
                 : take_unread_value(row, at);
        column++;
        if (at == text_end(row) - 1) {
            return link == links_end ? column : 0;
        }
    }
    return 0;
}

NOT_INLINE bool plain_json_parse(const RowParser *parser, Text row, Query *query) {
    const Table *table = parser->table;
    const bool is_object = row.data[0] == '{' && text_end(row)[-1] == '}';
    const bool is_array = row.data[0] == '[' && text_end(row)[-1] == ']';
    const Binding *binding = is_object ? &parser->binding : &table->binding;
    const bool is_bound = is_object ? parser->status == BIND_OK && !parser->keys.failed &&
                                          (table->inputs & ~binding->inputs) == 0
                                    : is_array;
    if (!is_bound || binding->count == 0 || table->dialect.has_features) {
        return false;
    }
    const size_t count = take_values(row, is_object ? &parser->keys : NULL, binding, query);
    if (count == 0 || count != (is_object ? parser->keys.count : table_row_width(table, count))) {
        return false;
    }
    query->given |= binding->inputs;
    return true;
}
