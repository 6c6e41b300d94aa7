#include "commands/job/layout.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>

static bool field_applies(const Job *job, const Field *field) {
    return (field->needs & ~job->flags) == 0;
}

// Whether a field of the command that applies to the job, other than `label`, has this name.
static bool is_name_of_result(const Job *job, Text name) {
    for (size_t i = 0; i < job->command->field_count; i++) {
        const Field *field = &job->command->fields[i].plane;
        if (field->needs != HAS_LABEL && field_applies(job, field) &&
            text_equal_ignore_case(name, text_of(field->name))) {
            return true;
        }
    }
    return false;
}

// A label's field is named as its column is, but columnN for a position, and with _2 after a name
// that a result has. Returns false if memory runs out.
static bool name_labels(Job *job) {
    Buffer name = {0};
    names_free(&job->label_names);
    for (size_t i = 0; i < job->labels.count; i++) {
        const Text selector = text_of(job->labels.selectors[i]);
        name.length = 0;
        buffer_add_string(&name, selector_position(selector) != NO_COLUMN ? "column" : "");
        buffer_add(&name, selector);
        buffer_add_string(&name, is_name_of_result(job, selector) ? "_2" : "");
        buffer_add_char(&name, '\0');
        names_add(&job->label_names, buffer_text(&name));
    }
    const bool ok = !name.failed && !job->label_names.failed;
    buffer_free(&name);
    return ok;
}

bool layout_list_fields(Job *job, Error *error) {
    const Command *command = job->command;
    assert(command->field_count + MAX_LABELS <= COUNT_OF(job->fields));
    if (!name_labels(job)) {
        return error_no_memory(error);
    }
    job->field_count = 0;
    for (size_t i = 0; i < job->labels.count; i++) {
        job->fields[job->field_count++] =
            (Field){names_get(&job->label_names, i).data, FIELD_WORD, HAS_LABEL, .offset = i,
                    .get_item = location_get_label_at};
    }
    for (size_t i = 0; i < command->field_count; i++) {
        Field field = command->fields[i].plane;
        if (option_given(job->options, OPTION_EARTH)) {
            field.get = command->fields[i].get_on_earth;
            if (field.get == NULL) {
                continue;
            }
        }
        job->fields[job->field_count++] = field;
    }
    return true;
}

const char *layout_describe_needs(unsigned needs) {
    static const struct {
        JobFlag flag;
        const char *text;
    } conditions[] = {
        {HAS_Z, "in 3D"},
        {HAS_NO_Z, "in 2D"},
        {HAS_SIDES, "in 2D, or to a plane or a sphere"},
        {HAS_ALONG, "in 2D, or to a line, a ray or a segment"},
        {HAS_JOIN, "with --nearest or --within"},
        {HAS_LABEL, "with --label"},
        {HAS_WALL, "with --wall"},
        {HAS_RECOIL, "with --wall-mass"},
        {HAS_VELOCITY, "with V"},
        {HAS_POINT, "with P"},
        {HAS_SWEEP, "with --sweep"},
        {HAS_NO_SWEEP, "without --sweep"},
    };
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if ((needs & conditions[i].flag) != 0) {
            return conditions[i].text;
        }
    }
    assert(needs == HAS_ROWS);
    return "with rows";
}

// Returns NULL if the job has no field of that name. Of two, the later wins if it applies, so that
// `label` keeps its meaning even if a column is called that.
static const Field *find_field(const Job *job, Text name) {
    const Field *found = NULL;
    for (size_t i = 0; i < job->field_count; i++) {
        const Field *field = &job->fields[i];
        if (text_equal(name, text_of(field->name)) &&
            (found == NULL || field_applies(job, field))) {
            found = field;
        }
    }
    return found;
}

// The name is not among the job's fields. If it is in the command's table, --earth left it out.
static bool refuse_field(const Job *job, Text name, Error *error) {
    const Command *command = job->command;
    for (size_t i = 0; i < command->field_count; i++) {
        const char *planar_name = command->fields[i].plane.name;
        if (text_equal(name, text_of(planar_name))) {
            return error_set(error,
                             "the field %s does not apply with --earth; leave it out of --fields",
                             planar_name);
        }
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < job->field_count; i++) {
        suggestion_offer(&suggestion, job->fields[i].name);
    }
    error_set(error, "%s has no field '%s'; ", command->name, ESCAPED(name));
    if (suggestion.best != NULL) {
        return error_append(error, "did you mean %s?", ESCAPED(text_of(suggestion.best)));
    }
    for (size_t i = 0; i < job->field_count; i++) {
        error_append(error, "%s%s", i > 0 ? ", " : "choose from ",
                     ESCAPED(text_of(job->fields[i].name)));
    }
    return false;
}

// With several labels, the field `label` stands for all of them.
static bool print_field(const Job *job, const Field *field, Printer *printer, Error *error) {
    const bool is_all_labels = field->get == location_get_label && job->labels.count > 1;
    const size_t count = is_all_labels ? job->labels.count : 1;
    if (printer->field_count + count > MAX_FIELDS) {
        return error_set(error, "--fields lists more than %d fields; name each once", MAX_FIELDS);
    }
    for (size_t i = 0; i < count; i++) {
        printer->fields[printer->field_count++] = is_all_labels ? &job->fields[i] : field;
    }
    return true;
}

static bool add_field(const Job *job, Text name, Printer *printer, Error *error) {
    const Field *field = find_field(job, name);
    if (field == NULL) {
        return refuse_field(job, name, error);
    }
    if (!field_applies(job, field)) {
        const unsigned unmet = field->needs & ~job->flags;
        error_set(error, "the field %s applies only %s", field->name, layout_describe_needs(unmet));
        if (unmet == HAS_WALL && job_has(job, HAS_NO_Z)) {
            // Where A and B are inputs, --line gives them and not a wall with parts.
            const bool has_ends = input_is_required(&job->command->inputs, INPUT_ENDS);
            error_append(error, ", --circle or %s", has_ends ? "--to" : "--line");
        }
        return error_append(error, "; change that, or leave it out of --fields");
    }
    return print_field(job, field, printer, error);
}

bool layout_choose_fields(const Job *job, Printer *printer, Error *error) {
    const Options *options = job->options;
    printer->field_count = 0;
    if (option_given(options, OPTION_FILTER) && !option_given(options, OPTION_APPEND)) {
        return true; // the input rows are printed alone
    }
    if (options->fields == NULL && options->format == FORMAT_JSON) {
        for (size_t i = job->labels.count; i < job->field_count; i++) {
            if (field_applies(job, &job->fields[i]) && !job->fields[i].is_by_name_only &&
                !print_field(job, &job->fields[i], printer, error)) {
                return false;
            }
        }
        return true;
    }
    Text list =
        text_of(options->fields != NULL ? options->fields : job->command->default_fields(job));
    for (Text name; text_next_piece(&list, ',', &name);) {
        const Field *by_default = options->fields == NULL ? find_field(job, name) : NULL;
        const bool is_skipped =
            options->fields == NULL && (by_default == NULL || !field_applies(job, by_default));
        if (!is_skipped && !add_field(job, text_trim(name), printer, error)) {
            return false;
        }
    }
    return true;
}

// --append and --filter repeat the input rows, so the output takes their dialect and their header.
static bool adopt_input_dialect(const Options *options, const Table *table, Printer *printer,
                                Error *error) {
    const char *option = option_given(options, OPTION_APPEND) ? "--append" : "--filter";
    const Dialect *input = &table->dialect;
    const bool has_input = table->has_header || table->has_rows;
    const bool differs = input->is_json || input->separator != printer->style.dialect.separator;
    if (has_input && options->format != FORMAT_TEXT && differs) {
        return error_set(error,
                         "%s keeps the format of the input, which differs from this --format; "
                         "leave --format out, or put --json in its place",
                         option);
    }
    const bool lacks_header = input->is_json || (has_input && !table->has_header);
    if (option_given(options, OPTION_HEADER) && lacks_header) {
        return error_set(
            error, "--header: %s repeats the input's header, and it has none; leave --header out",
            option);
    }
    printer->style.dialect = *input;
    printer->style.dialect.decimal_comma &= !input->is_json;
    printer->style.is_plain_text = false;
    printer->keeps_arrays = !table->has_header;
    printer->has_header =
        table->has_header && !input->is_json && !option_given(options, OPTION_NO_HEADER);
    return true;
}

static char separator_of(Format format) {
    if (format == FORMAT_CSV) {
        return ',';
    }
    return format == FORMAT_TSV ? '\t' : ' ';
}

bool layout_choose_style(const Options *options, const Table *table, Printer *printer,
                         Error *error) {
    const Format format = options->format;
    const bool has_header_by_default = format == FORMAT_CSV || format == FORMAT_TSV;
    printer->style = (ValueStyle){
        .dialect = {.is_json = format == FORMAT_JSON,
                    .separator = separator_of(format),
                    .line_end = "\n"},
        .decimals = options_decimals(options),
        .is_symbolic = option_given(options, OPTION_SYMBOLIC),
        .is_plain_text = format == FORMAT_TEXT,
    };
    printer->has_header = option_given(options, OPTION_HEADER) ||
                          (has_header_by_default && !option_given(options, OPTION_NO_HEADER));
    printer->filters = option_given(options, OPTION_FILTER);
    printer->inverts = option_given(options, OPTION_INVERT);
    printer->echoes_rows =
        table != NULL && (printer->filters || option_given(options, OPTION_APPEND));
    printer->is_silent =
        options_any_given(options, OPTION_LIST(STATUS_OPTIONS)) || !format_has_records(format);
    if (printer->echoes_rows && format != FORMAT_JSON) {
        return adopt_input_dialect(options, table, printer, error);
    }
    return true;
}
