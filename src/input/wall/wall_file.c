#include "input/wall/wall_file.h"

#include <unistd.h>

#include "input/table/foreign.h"
#include "input/table/sniff.h"
#include "input/wall/geojson.h"
#include "input/wall/wkt.h"

static bool read_whole(Reader *reader, Text *text, Error *error) {
    return reader_peek(reader, SIZE_MAX, text, error);
}

static bool blame_place(const Reader *reader, Text text, const char *at, Error *error) {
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

static bool refuse_row_options(const Reader *reader, const WallRequest *request, bool is_wkt,
                               Error *error) {
    const char *option = request->form != FORM_UNSAID       ? "--as"
                         : request->columns != NULL         ? "--wall-columns"
                         : request->group != NULL           ? "--group"
                         : request->label != NULL && is_wkt ? "--label"
                                                            : NULL;
    return option == NULL ||
           error_set(error, "%s does not apply to %s, which is %s; leave it out", option,
                     reader->source.name.string, is_wkt ? "WKT" : "GeoJSON");
}

bool wall_read(Scratch *s, Wall *wall, Reader *reader, const WallRequest *request, Error *error) {
    Text text;
    if (!sniff_start(reader, SNIFFED_BYTES, &text, error)) {
        return false;
    }
    const bool is_wkt = wkt_starts(text);
    if (is_wkt || geojson_starts(text, request->form != FORM_UNSAID)) {
        const char *place = NULL;
        if (!refuse_row_options(reader, request, is_wkt, error) ||
            !read_whole(reader, &text, error)) {
            return false;
        }
        if (is_wkt ? !wkt_read(s, wall, text, &place, error)
                   : !geojson_read(s, wall, text, request->label, &place, error)) {
            return place != NULL && blame_place(reader, text, place, error);
        }
    } else if (text.length > 0 && !wall_rows_read(s, wall, reader, request, error)) {
        return false;
    }
    return wall->vertex_count > 0 ||
           error_set(error, "%s: the wall is empty; it needs at least one point",
                     reader->source.name.string);
}

bool wall_load(Scratch *s, Wall *wall, const char *argument, const WallRequest *request,
               Error *error) {
    const Text text = text_of(argument);
    const Text start = text_trim(text);
    const bool is_geometry = wkt_starts(start) || foreign_is_hex_wkb(start) ||
                             (start.length > 0 && text_contains(TEXT("{[<"), start.data[0]));
    const bool is_inline = (is_geometry || text_contains(text, '(')) && access(argument, F_OK) != 0;
    Source source = source_over(text, "--wall", text.length);
    if (is_inline && !is_geometry) {
        return error_set(error,
                         "--wall: '%s' is neither a file nor WKT such as 'LINESTRING(0 0, 4 3)'",
                         SHOWN(text));
    }
    const bool opened = is_inline || source_open(&source, argument, error);
    Reader reader = reader_over(source);
    const bool ok = opened && wall_read(s, wall, &reader, request, error);
    reader_close(&reader);
    return ok;
}

bool wall_refuse_as_rows(Reader *reader, Error *error) {
    Text line;
    return sniff_line(reader, &line, error) &&
           (!wkt_surely_starts(line) ||
            error_set(error,
                      "%s is WKT, which is read only as a wall; give it with --wall in place of A "
                      "and B, or write its points as rows of x,y",
                      reader->source.name.string));
}
