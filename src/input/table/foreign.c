#include "input/table/foreign.h"

#include "input/geometry/point_text.h"
#include "input/table/sniff.h"

typedef struct {
    Text sign;
    const char *kind;
    const char *remedy;                   // or NULL where GDAL converts it
    const char *wall_layers, *row_layers; // where it has to be told which
} Foreign;

#define SIGN(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

// How each starts.
static const Foreign binaries[] = {
    {SIGN("\0\0\x27\x0a"), "a shapefile"},
    {SIGN("SQLite format 3\0"), "a GeoPackage or another SQLite database"},
    {SIGN("AutoCAD Binary DXF"), "DXF"},
    {SIGN("\x1f\x8b"), "binary: it is compressed", "unpack it with gzip -dc"},
    {SIGN("PK\3\4"), "binary: a zip archive or a spreadsheet", "unpack it, or export it as CSV"},
};

// An element that each has near its start. The last is any other.
static const Foreign markups[] = {
    {SIGN("<svg"), "SVG",
     "save it as DXF in a drawing program and convert that, or write its points as rows or WKT"},
    {SIGN("<gpx"), "GPX", NULL, " tracks (or routes or waypoints, for those)",
     " track_points (or route_points or waypoints, for those)"},
    {SIGN("<kml"), "KML"},
    {SIGN("<"), "XML", "export its coordinates as CSV, WKT or GeoJSON"},
};

static const Foreign dxf = {.kind = "DXF"};
static const Foreign wkb = {.kind = "WKB in hex", .remedy = WKB_REMEDY};

static bool has_within(Text text, Text part) {
    for (; text.length >= part.length; text = text_skip(text, 1)) {
        if (text_starts_with(text, part)) {
            return true;
        }
    }
    return false;
}

// A header may start like this too, as in <id>,x,y.
static bool starts_with_tag(Text line) {
    const char *closer = memchr(line.data, '>', line.length);
    const bool is_cell =
        closer != NULL && closer + 1 < text_end(line) && text_contains(TEXT(",;\t"), closer[1]);
    return text_starts_with(line, TEXT("<")) && !is_cell;
}

// A title may be in angle brackets, but closes no element.
static const Foreign *find_markup(Text start) {
    if (!text_starts_with(start, TEXT("<?xml")) && !has_within(start, TEXT("</")) &&
        !has_within(start, TEXT("/>")) && !has_within(start, TEXT(" xmlns"))) {
        return NULL;
    }
    const Foreign *markup = markups;
    while (!has_within(start, markup->sign)) {
        markup++;
    }
    return markup;
}

// `line` is the first, and `start` is as much as has been looked at.
static const Foreign *identify(Text line, Text start) {
    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        if (text_starts_with(line, binaries[i].sign)) {
            return &binaries[i];
        }
    }
    if (starts_with_tag(line)) {
        return find_markup(start);
    }
    if (text_is_one_of(text_trim(line), "0 999") && has_within(start, TEXT("SECTION"))) {
        return &dxf;
    }
    return geometry_is_hex_wkb(text_trim(line)) ? &wkb : NULL;
}

static bool refuse(const Foreign *foreign, const Reader *reader, bool is_wall, Error *error) {
    error_set(error, "%s is %s, which carom cannot read; ", reader->source.name.string,
              foreign->kind);
    if (foreign->remedy != NULL) {
        return error_append(error, "%s", foreign->remedy);
    }
    error_append(error, "%sconvert it with GDAL, as in: ogr2ogr %s FILE",
                 is_wall ? "" : "lines and areas are for --wall, but if it holds points, ",
                 is_wall ? "wall.geojson" : "-lco GEOMETRY=AS_XY rows.csv");
    const char *layers = is_wall ? foreign->wall_layers : foreign->row_layers;
    return error_append(error, "%s", layers != NULL ? layers : "");
}

bool foreign_refuse(Reader *reader, bool is_wall, Error *error) {
    Text start;
    if (!sniff_line(reader, &start, error)) {
        return false;
    }
    const size_t line_length = start.length;
    const bool needs_more = starts_with_tag(start) || text_is_one_of(text_trim(start), "0 999");
    if (needs_more && !sniff_start(reader, SNIFFED_BYTES, &start, error)) {
        return false;
    }
    const Text line = {start.data, line_length};
    const Foreign *foreign = identify(line, start);
    return foreign != NULL ? refuse(foreign, reader, is_wall, error)
                           : is_comment(line) || reader_check_is_text(reader, line, error);
}

bool foreign_refuse_cells(const Reader *reader, const Table *table, Error *error) {
    const Batch *held = &reader->held;
    if (held->count == 0 || table->dialect.is_json) {
        return true;
    }
    Cells cells = cells_of(&table->dialect, batch_text(held, held->count - 1));
    size_t column = 1;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (geometry_is_hex_wkb(cell.text)) {
            error_set(error, WKB_REFUSAL);
        } else if (geometry_starts(cell.text) && !table->wants.picks_geometry) {
            error_set(error, "column %zu holds a geometry; if that is the one, pick it with %s %zu",
                      column, table->wants.option, column);
        } else {
            continue;
        }
        return reader_blame(reader, held->records[held->count - 1].line, error);
    }
    return true;
}
