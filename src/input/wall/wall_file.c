#include "input/wall/wall_file.h"

#include "base/console.h"
#include "base/memory.h"
#include "core/number/print.h"
#include "core/number/round.h"
#include "input/query/expression.h"
#include "input/table/sniff.h"
#include "input/wall/geojson.h"
#include "input/wall/wkt.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// One text

typedef enum { WALL_ROWS, WALL_WKT, WALL_GEOJSON } WallFormat;

// What a text turned out to be, which decides the options that it had a use for.
typedef struct {
    WallFormat format;
    EscapedText name;
    int length_unit;   // the one that its rows state, or 0
    LabelSearch label; // in GeoJSON
} TextReport;

static WallFormat detect_format(Text start, const WallRequest *request) {
    if (wkt_starts(start)) {
        return WALL_WKT;
    }
    const bool expects_rows = request->form != FORM_UNSPECIFIED;
    return geojson_starts(start, expects_rows) ? WALL_GEOJSON : WALL_ROWS;
}

// Puts "name:line:column: " before the message. Columns count characters of UTF-8, not bytes.
static bool prepend_location(const Reader *reader, Text text, const char *at, Error *error) {
    Framer counter = {.line = 1};
    const char *line_start = text.data;
    for (const char *c = text.data; c < at; c++) {
        framer_pass_byte(&counter, *c);
        line_start = is_line_end(*c) ? c + 1 : line_start;
    }
    size_t column = 1;
    for (const char *c = line_start; c < at; c++) {
        column += (*c & 0xC0) != 0x80;
    }
    return error_prepend(error, "%s:%ju:%zu: ", reader->source.name.string, (uintmax_t)counter.line,
                         column);
}

// WKT and GeoJSON are read into memory whole.
static bool read_geometry(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                          TextReport *report, Error *error) {
    const char *name = reader->source.name.string;
    const size_t parts_before = wall->part_count;
    GeometryContext context = {.on_earth = request->on_earth};
    Text text;
    if (!reader_peek(reader, SIZE_MAX, &text, error)) {
        return false;
    }
    const bool ok = report->format == WALL_WKT
                        ? wkt_read(s, wall, text, &context, error)
                        : geojson_read(s, wall, text, &report->label, &context, error);
    if (!ok) {
        return context.error_at != NULL && prepend_location(reader, text, context.error_at, error);
    }
    if (!crs_check(context.traits.crs, request->on_earth, error) ||
        !crs_agree(request->first_crs, context.traits.crs, name, error)) {
        return error_prepend(error, "%s: ", name);
    }
    if (context.open_ring_at != NULL) {
        Error place = {""};
        prepend_location(reader, text, context.open_ring_at, &place);
        wall_note_open_ring(place.message);
    }
    if (wall->part_count > parts_before) {
        geometry_note_traits(context.traits, request->on_earth, name);
    }
    return true;
}

static bool read_text(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request,
                      TextReport *report, Error *error) {
    const size_t parts_before = wall->part_count;
    Text start;
    if (!sniff_start(reader, SNIFF_MAX_BYTES, &start, error)) {
        return false;
    }
    *report = (TextReport){detect_format(start, request), reader->source.name,
                           .label.labels = request->labels};
    bool ok = true;
    if (report->format != WALL_ROWS) {
        ok = read_geometry(s, wall, reader, request, report, error);
    } else if (start.length > 0) {
        ok = wall_rows_read(s, wall, reader, request, &report->length_unit, error);
    }
    if (!ok) {
        return false;
    }
    if (wall->part_count == parts_before) {
        return error_set(error, "%s: the wall is empty; it needs at least one point",
                         reader->source.name.string);
    }
    return true;
}

// The argument is the text itself if it looks like a geometry and no file has that name. Messages
// then call it `option`.
static bool load_argument(Scratch *s, Wall *wall, const char *argument, const char *option,
                          const WallRequest *request, TextReport *report, Error *error) {
    const Text text = text_of(argument);
    const Text start = text_trim(text);
    const bool is_geometry = wkt_starts(start) || geometry_is_hex_wkb(start) ||
                             (start.length > 0 && text_contains(TEXT("{[<"), start.data[0]));
    const bool is_inline = (is_geometry || text_contains(text, '(')) && access(argument, F_OK) != 0;
    Source source = source_over(text, option, text.length);
    Equation equation;
    if (!is_geometry && equation_is_meant(text) && access(argument, F_OK) != 0 &&
        equation_read(s, text, &equation, error)) {
        return error_set(error, "%s: '%s' is an equation, not a file or WKT; give it with --%s",
                         option, ESCAPED(text), equation.has_z ? "plane" : "line");
    }
    if (is_inline && !is_geometry) {
        return error_set(error, "%s: '%s' is neither a file nor WKT such as 'LINESTRING(0 0, 4 3)'",
                         option, ESCAPED(text));
    }
    const bool opened = is_inline || source_open(&source, argument, error);
    Reader reader = reader_over(source);
    const bool ok = opened && read_text(s, wall, &reader, request, report, error);
    reader_close(&reader);
    return ok;
}

// The list of sources

// What the texts among the sources have turned out to be so far.
typedef struct {
    size_t count, loaded;
    bool has_rows;
    int length_unit;    // the first that any rows state, or 0
    TextReport example; // the one that messages name: the latest GeoJSON, or else the first text
} TextSummary;

bool wall_list_add(WallList *list, WallSource source, Error *error) {
    return ARRAY_PUSH(list->sources, list->count, list->capacity, source) || error_no_memory(error);
}

void wall_list_free(WallList *list) {
    free(list->sources);
    *list = (WallList){0};
}

static void merge_length_unit(TextSummary *texts, const TextReport *report) {
    if (texts->length_unit == 0) {
        texts->length_unit = report->length_unit;
    } else if (report->length_unit != 0 && report->length_unit != texts->length_unit) {
        console_note("%s: warning: this wall is in %s and an earlier one is in %s, and neither is "
                     "converted; convert one of them first",
                     report->name.string, ESCAPED(unit_length_symbol(report->length_unit)),
                     ESCAPED(unit_length_symbol(texts->length_unit)));
    }
}

static bool load_text(Scratch *s, Wall *wall, const char *argument, const WallRequest *request,
                      TextSummary *texts, Error *error) {
    char option[32] = "--wall";
    TextReport report = {0};
    if (texts->count > 1) {
        snprintf(option, sizeof option, "--wall #%zu", texts->loaded + 1);
    }
    if (!load_argument(s, wall, argument, option, request, &report, error)) {
        return false;
    }
    texts->has_rows |= report.format == WALL_ROWS;
    if (texts->loaded++ == 0 || report.format == WALL_GEOJSON) {
        texts->example = report;
    }
    merge_length_unit(texts, &report);
    return true;
}

static bool load_line(Scratch *s, Wall *wall, const WallSource *line, Error *error) {
    if (line->extent != EXTENT_SEGMENT && exact_vec_equal(s, line->a, line->b)) {
        return error_set(error, "A and B are both %s,%s, so the %s has no direction; move one",
                         PRINTED(exact_to_double(s, line->a.x)),
                         PRINTED(exact_to_double(s, line->a.y)),
                         line->extent == EXTENT_RAY ? "ray" : "line");
    }
    return wall_add_straight(s, wall, line->a, line->b, line->extent, error);
}

// Returns the first option in the request that only rows have a use for, or NULL.
static const char *option_for_rows(const WallRequest *request) {
    if (request->form != FORM_UNSPECIFIED) {
        return "--as";
    }
    if (request->columns != NULL) {
        return "--wall-columns";
    }
    return request->group != NULL ? "--group" : NULL;
}

// With no rows among the texts, the only option that can have been used is --label, by GeoJSON.
static bool check_used_without_rows(const WallRequest *request, const TextSummary *texts,
                                    Error *error) {
    const TextReport *example = &texts->example;
    const char *option = option_for_rows(request);
    if (option == NULL && request->labels != NULL && example->format == WALL_WKT) {
        option = "--label";
    }
    if (option != NULL) {
        return error_set(error, "%s does not apply to %s, which is %s%s; leave it out", option,
                         example->name.string, example->format == WALL_WKT ? "WKT" : "GeoJSON",
                         texts->count > 1 ? ", and no other wall is read from rows" : "");
    }
    const char *absence = example->label.absence.message;
    return absence[0] == '\0' || error_set(error, "%s", absence);
}

bool wall_list_load(Scratch *s, Wall *wall, const WallList *list, const WallRequest *request,
                    int *length_unit, Error *error) {
    TextSummary texts = {0};
    for (size_t i = 0; i < list->count; i++) {
        texts.count += list->sources[i].kind == WALL_FROM_TEXT;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        const WallSource *source = &list->sources[i];
        const ScratchMark mark = scratch_mark(s);
        const FeatureStart feature = wall_begin_feature(wall);
        if (source->kind == WALL_FROM_TEXT) {
            ok = load_text(s, wall, source->argument, request, &texts, error);
        } else if (source->kind == WALL_FROM_LINE) {
            ok = load_line(s, wall, source, error);
        } else if (source->kind == WALL_FROM_POINT) {
            ok = wall_add_point(s, wall, source->centre, error);
            wall_end_feature(wall, feature);
        } else {
            ok = wall_add_circle(s, wall, source->centre, source->radius, error);
            wall_end_feature(wall, feature);
        }
        scratch_rewind(s, mark);
    }
    *length_unit = texts.length_unit;
    return ok && (texts.has_rows || check_used_without_rows(request, &texts, error));
}

bool wall_refuse_as_rows(Reader *reader, Error *error) {
    Text line;
    if (!sniff_line(reader, &line, error)) {
        return false;
    }
    return !wkt_surely_starts(line) ||
           error_set(error,
                     "%s is WKT with no header; give it with --wall in place of A and B, or if it "
                     "has one point per line, add --columns 1",
                     reader->source.name.string);
}
