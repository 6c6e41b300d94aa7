#include "input/table/foreign.h"

#include "input/table/sniff.h"

enum { SHORTEST_HEX_WKB = 42 }; // a point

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
static const Foreign wkb = {.kind = "WKB in hex",
                            .remedy = "export it as text instead: in SQL, with ST_AsText for a "
                                      "wall, or ST_X and ST_Y for rows"};

static const Foreign wkt_cell = {.kind = "WKT in a column",
                                 .remedy = "for a wall keep that column alone, without quotes, and "
                                           "for rows export x and y as columns"};

static bool is_wkt(Text cell) {
    Text name;
    if (text_starts_with(cell, TEXT("SRID="))) {
        return true;
    }
    return text_next_piece(&cell, '(', &name) && cell.data != NULL &&
           text_is_one_of(text_trim(name),
                          "POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON");
}

static bool has_within(Text text, Text part) {
    for (; text.length >= part.length; text = text_skip(text, 1)) {
        if (text_starts_with(text, part)) {
            return true;
        }
    }
    return false;
}

bool foreign_is_hex_wkb(Text text) {
    text = text_starts_with(text, TEXT("\\x")) ? text_skip(text, 2) : text;
    for (size_t i = 0; i < text.length; i++) {
        if (!text_contains(TEXT("0123456789abcdef"), to_lower(text.data[i]))) {
            return false;
        }
    }
    if (text.length < SHORTEST_HEX_WKB || text.data[0] != '0') {
        return false;
    }
    // A byte for the order, then a type in four: it is not zero, but its third lowest byte is.
    const bool is_little = text.data[1] == '1';
    return (is_little || text.data[1] == '0') &&
           !text_starts_with(text_skip(text, 2), TEXT("00000000")) &&
           text_starts_with(text_skip(text, is_little ? 6 : 4), TEXT("00"));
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
    return foreign_is_hex_wkb(text_trim(line)) ? &wkb : NULL;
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

bool foreign_refuse_cells(const Reader *reader, const Dialect *dialect, Error *error) {
    const Batch *held = &reader->held;
    if (held->count == 0 || dialect->is_json) {
        return true;
    }
    Cells cells = cells_of(dialect, batch_text(held, held->count - 1));
    for (Cell cell; cells_next(&cells, &cell);) {
        const bool is_wkb = foreign_is_hex_wkb(cell.text);
        if (is_wkb || is_wkt(cell.text)) {
            const Foreign *foreign = is_wkb ? &wkb : &wkt_cell;
            error_set(error, "the geometry is %s, which carom cannot read; %s", foreign->kind,
                      foreign->remedy);
            return reader_blame(reader, held->records[held->count - 1].line, error);
        }
    }
    return true;
}
