#include "input/table/names.h"

#include <stdlib.h>

#include "base/array.h"

enum { NAMES_SHOWN = 16 };

void names_add(Names *names, Text name) {
    size_t *ends = array_reserve(names->ends, &names->capacity, names->count + 1, sizeof *ends);
    if (ends != NULL) {
        buffer_add(&names->bytes, name);
        names->ends = ends;
        ends[names->count++] = names->bytes.length;
    }
    names->failed |= ends == NULL || names->bytes.failed;
}

static void names_clear(Names *names) {
    names->count = 0;
    names->bytes.length = 0;
}

void names_free(Names *names) {
    buffer_free(&names->bytes);
    free(names->ends);
    *names = (Names){0};
}

void names_read(Names *names, const Dialect *dialect, Text record) {
    Buffer spare = {0};
    Cells cells = cells_of(dialect, record);
    const size_t width = cells_width(dialect, record);
    names_clear(names);
    for (Cell cell; names->count < width && !names->failed && cells_next(&cells, &cell);) {
        names_add(names, cells.shape == RECORD_OBJECT ? cell_unescape(dialect, cell.key, &spare)
                                                      : cell_content(dialect, &cell, &spare));
    }
    names->failed |= spare.failed;
    buffer_free(&spare);
}

static void extend_last(Names *names, Text word) {
    buffer_add_char(&names->bytes, ' ');
    buffer_add(&names->bytes, word);
    names->ends[names->count - 1] = names->bytes.length;
    names->failed |= names->bytes.failed;
}

void names_read_header(Names *names, const Dialect *dialect, Text header) {
    if (dialect->is_json || dialect->separator != ' ') {
        names_read(names, dialect, header);
        return;
    }
    Names words = {0};
    names_read(&words, dialect, header);
    names_clear(names);
    bool takes_unit = false; // the latest name has none yet
    char awaited = '\0';     // the end of a unit of several words
    for (size_t i = 0; i < words.count && !names->failed; i++) {
        const Text word = names_get(&words, i);
        if (takes_unit && awaited == '\0') {
            awaited = unit_closer(word);
        }
        if (awaited != '\0') {
            extend_last(names, word);
            awaited = (char)(text_contains(word, awaited) ? '\0' : awaited);
        } else {
            names_add(names, word);
        }
        takes_unit = word.length == 0 || !text_contains(TEXT(")]"), text_end(word)[-1]);
    }
    names->failed |= words.failed;
    names_free(&words);
}

size_t names_find(const Names *names, const char *spellings) {
    for (size_t i = 0; i < names->count; i++) {
        Unit unit;
        if (text_is_one_of(name_stem(names_get(names, i), &unit), spellings)) {
            return i;
        }
    }
    return NO_COLUMN;
}

bool names_have_colour(const Names *names) {
    return names_find(names, "g") != NO_COLUMN && names_find(names, "b") != NO_COLUMN &&
           names_find(names, "r") != NO_COLUMN;
}

void names_describe(const Names *names, Error *error) {
    for (size_t i = 0; i < names->count; i++) {
        if (i == NAMES_SHOWN || strlen(error->message) > sizeof error->message / 2) {
            error_append(error, " and %zu more", names->count - i);
            break;
        }
        error_append(error, "%s%s", i > 0 ? ", " : "", SHOWN(names_get(names, i)));
    }
}
