#include "output/record/printer.h"

#include <stdlib.h>

#include "base/memory.h"
#include "output/record/echo_delimited.h"
#include "output/record/quote.h"

static bool is_taken(const Names *taken, Text name) {
    for (size_t i = 0; i < taken->count; i++) {
        if (text_equal_folded(names_get(taken, i), name)) {
            return true;
        }
    }
    return false;
}

void add_unique_name(Buffer *out, Text name, const Names *taken) {
    const size_t start = out->length;
    buffer_add(out, name);
    for (size_t n = 2; !out->failed && is_taken(taken, text_skip(buffer_text(out), start)); n++) {
        out->length = start + name.length;
        buffer_printf(out, "_%zu", n);
    }
}

typedef struct {
    Text name;
    size_t column;
} Heading;

static int compare_names(const void *left, const void *right) {
    const Text a = ((const Heading *)left)->name;
    const Text b = ((const Heading *)right)->name;
    return a.length != b.length ? (a.length < b.length ? -1 : 1) : memcmp(a.data, b.data, a.length);
}

static int compare_headings(const void *left, const void *right) {
    const Heading *a = left;
    const Heading *b = right;
    const int order = compare_names(a, b);
    return order != 0 ? order : (a->column > b->column) - (a->column < b->column);
}

static bool is_among(const Heading *sorted, size_t count, Text name) {
    return bsearch(&(Heading){name, 0}, sorted, count, sizeof *sorted, compare_names) != NULL;
}

// JSON would lose all but one of the columns that share a name, so the later ones are numbered.
static void label_header(Names *labels, const Names *header, Buffer *name) {
    Heading *sorted = memory_resize(NULL, header->count, sizeof *sorted);
    size_t *repeats = memory_resize(NULL, header->count, sizeof *repeats);
    labels->failed = sorted == NULL || repeats == NULL;
    if (sorted != NULL && repeats != NULL) {
        for (size_t i = 0; i < header->count; i++) {
            sorted[i] = (Heading){names_get(header, i), i};
        }
        qsort(sorted, header->count, sizeof *sorted, compare_headings);
        for (size_t i = 0, count = 0; i < header->count; i++) {
            count = i > 0 && text_equal(sorted[i].name, sorted[i - 1].name) ? count + 1 : 1;
            repeats[sorted[i].column] = count;
        }
        for (size_t i = 0; i < header->count; i++) {
            name->length = 0;
            buffer_add(name, names_get(header, i));
            if (repeats[i] > 1) {
                buffer_printf(name, "_%zu", repeats[i]);
            }
            // The header may have that name too.
            while (repeats[i] > 1 && !name->failed &&
                   is_among(sorted, header->count, buffer_text(name))) {
                buffer_add_char(name, '_');
            }
            names_add(labels, buffer_text(name));
        }
    }
    free(repeats);
    free(sorted);
}

// Without a header, the columns up to the last that is read are named after what they hold.
static void label_positions(Names *labels, const Binding *binding, Buffer *name) {
    for (size_t i = 0; i < binding->count && !labels->failed; i++) {
        while (labels->count <= binding->links[i].column && labels->count < MOST_NAMED_COLUMNS &&
               !labels->failed) {
            name->length = 0;
            if (labels->count == binding->links[i].column) {
                buffer_add_string(name, labels->count == binding_geometry(binding)
                                            ? "geometry"
                                            : slot_names[binding->links[i].slot]);
            } else {
                buffer_printf(name, UNNAMED_COLUMN, labels->count + 1);
            }
            names_add(labels, buffer_text(name));
        }
    }
}

static bool make_labels(Printer *printer) {
    Buffer name = {0};
    if (printer->echoes_rows && printer->table->has_header) {
        label_header(&printer->labels, &printer->table->names, &name);
    } else if (printer->echoes_rows) {
        label_positions(&printer->labels, &printer->table->binding, &name);
    }
    printer->first_field = printer->labels.count;
    for (size_t i = 0; i < printer->field_count; i++) {
        name.length = 0;
        add_unique_name(&name, text_of(printer->fields[i]->name), &printer->labels);
        names_add(&printer->labels, buffer_text(&name));
    }
    for (size_t i = 0; i < printer->labels.count; i++) {
        name.length = 0;
        quote_json(&name, names_get(&printer->labels, i));
        buffer_add_char(&name, ':');
        names_add(&printer->keys, buffer_text(&name));
    }
    const bool ok = !name.failed && !printer->labels.failed && !printer->keys.failed;
    buffer_free(&name);
    return ok;
}

static void write_header(Printer *printer) {
    const Dialect *dialect = &printer->style.dialect;
    Buffer *out = &printer->heading;
    if (printer->echoes_rows) {
        echo_delimited(out, printer->table, buffer_text(&printer->table->header),
                       printer->field_count > 0);
    }
    for (size_t i = 0; i < printer->field_count; i++) {
        if (i > 0) {
            buffer_add_char(out, dialect->separator);
        }
        buffer_add(out, names_get(&printer->labels, printer->first_field + i));
    }
    buffer_add_string(out, dialect->line_end);
}

static void add_json_text(Buffer *out, Text text) {
    Buffer spare = {0};
    quote_json_text(out, text, &spare);
    buffer_free(&spare);
}

bool printer_prepare(Printer *printer, const Table *table, bool has_byte_order_mark, Error *error) {
    printer->table = table;
    if (!make_labels(printer)) {
        return error_no_memory(error);
    }
    const Dialect *dialect = &printer->style.dialect;
    // Spreadsheets need these two to open the file as they opened the input.
    if (printer->echoes_rows && !dialect->is_json && has_byte_order_mark) {
        buffer_add(&printer->heading, TEXT("\xef\xbb\xbf"));
    }
    if (printer->echoes_rows && !dialect->is_json && table->declares_separator) {
        buffer_printf(&printer->heading, "sep=%c%s", dialect->separator, dialect->line_end);
    }
    if (printer->has_header) {
        write_header(printer);
    }
    printer->is_collection = printer->echoes_rows && table->collection_head.length > 0;
    if (printer->is_collection) {
        add_json_text(&printer->heading, table->collection_head);
    }
    return !printer->heading.failed || error_no_memory(error);
}

void printer_write_ending(const Printer *printer, Text tail, Buffer *out) {
    if (printer->is_collection) {
        buffer_add_char(out, '\n');
        add_json_text(out, tail.length > 0 ? tail : TEXT("]}"));
        buffer_add_char(out, '\n');
    }
}

void printer_free(Printer *printer) {
    names_free(&printer->labels);
    names_free(&printer->keys);
    buffer_free(&printer->heading);
}
