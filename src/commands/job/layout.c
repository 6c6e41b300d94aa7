#include "commands/job/layout.h"

#include "base/suggest.h"

const char *layout_condition(unsigned needs) {
    return (needs & HAS_LABEL) != 0      ? "with --label"
           : (needs & HAS_WALL) != 0     ? "with --wall"
           : (needs & HAS_RECOIL) != 0   ? "with --wall-mass"
           : (needs & HAS_VELOCITY) != 0 ? "with V"
           : (needs & HAS_SWEEP) != 0    ? "with --sweep"
           : (needs & HAS_NO_SWEEP) != 0 ? "without --sweep"
                                         : "with rows";
}

static bool refuse_field(const Command *command, Text name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < command->field_count; i++) {
        suggestion_offer(&suggestion, command->fields[i].name);
    }
    error_set(error, "%s has no field '%s'; ", command->name, SHOWN(name));
    if (suggestion.best != NULL) {
        return error_append(error, "did you mean %s?", suggestion.best);
    }
    for (size_t i = 0; i < command->field_count; i++) {
        error_append(error, "%s%s", i > 0 ? ", " : "choose from ", command->fields[i].name);
    }
    return false;
}

static bool add_field(const Job *job, Text name, Printer *printer, Error *error) {
    const Command *command = job->command;
    const Field *field = command->fields;
    while (field < command->fields + command->field_count &&
           !text_equal(name, text_of(field->name))) {
        field++;
    }
    if (field == command->fields + command->field_count) {
        return refuse_field(command, name, error);
    }
    if ((field->needs & ~job->features) != 0) {
        return error_set(error,
                         "the field %s applies only %s; change that, or leave it out of --fields",
                         field->name, layout_condition(field->needs));
    }
    if (printer->field_count == MOST_FIELDS) {
        return error_set(error, "--fields lists more than %d fields; name each once", MOST_FIELDS);
    }
    printer->fields[printer->field_count++] = field;
    return true;
}

bool layout_choose_fields(const Job *job, Printer *printer, Error *error) {
    const Options *options = job->options;
    printer->field_count = 0;
    if (option_given(options, OPTION_FILTER) && !option_given(options, OPTION_APPEND)) {
        return true;
    }
    if (options->fields == NULL && options->format == FORMAT_JSON) {
        for (size_t i = 0; i < job->command->field_count; i++) {
            if ((job->command->fields[i].needs & ~job->features) == 0) {
                printer->fields[printer->field_count++] = &job->command->fields[i];
            }
        }
        return true;
    }
    Text list =
        text_of(options->fields != NULL ? options->fields : job->command->default_fields(job));
    for (Text name; text_next_piece(&list, ',', &name);) {
        if (!add_field(job, text_trim(name), printer, error)) {
            return false;
        }
    }
    return true;
}

static bool follow_input(const Options *options, const Table *table, Printer *printer,
                         Error *error) {
    const char *option = option_given(options, OPTION_APPEND) ? "--append" : "--filter";
    const Dialect *own = &table->dialect;
    const bool has_any = table->has_header || table->has_rows;
    if (has_any && options->format != FORMAT_TEXT &&
        (own->is_json || own->separator != printer->style.dialect.separator)) {
        return error_set(error,
                         "%s keeps the input's own dialect, which is not this --format; leave "
                         "--format out, or put --json in its place",
                         option);
    }
    if (option_given(options, OPTION_HEADER) && (own->is_json || (has_any && !table->has_header))) {
        return error_set(
            error, "--header: %s repeats the input's header, and it has none; leave --header out",
            option);
    }
    printer->style.dialect = *own;
    printer->style.dialect.decimal_comma &= !own->is_json;
    printer->style.for_eyes = false;
    printer->keeps_arrays = !table->has_header;
    printer->has_header =
        table->has_header && !own->is_json && !option_given(options, OPTION_NO_HEADER);
    return true;
}

bool layout_choose_style(const Options *options, const Table *table, Printer *printer,
                         Error *error) {
    const Format format = options->format;
    printer->style = (Style){
        .dialect = {.is_json = format == FORMAT_JSON,
                    .separator = (char)(format == FORMAT_CSV   ? ','
                                        : format == FORMAT_TSV ? '\t'
                                                               : ' '),
                    .line_end = "\n"},
        .decimals = options_decimals(options),
        .is_symbolic = option_given(options, OPTION_SYMBOLIC),
        .for_eyes = format == FORMAT_TEXT,
    };
    printer->has_header =
        option_given(options, OPTION_HEADER) || ((format == FORMAT_CSV || format == FORMAT_TSV) &&
                                                 !option_given(options, OPTION_NO_HEADER));
    printer->filters = option_given(options, OPTION_FILTER);
    printer->inverts = option_given(options, OPTION_INVERT);
    printer->echoes_rows =
        table != NULL && (printer->filters || option_given(options, OPTION_APPEND));
    printer->is_silent = option_given(options, OPTION_QUIET) || !format_has_records(format);
    return !printer->echoes_rows || format == FORMAT_JSON ||
           follow_input(options, table, printer, error);
}
