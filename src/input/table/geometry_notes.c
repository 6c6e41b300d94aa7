#include "input/table/geometry_notes.h"

#include "base/console.h"
#include "input/geometry/point_text.h"
#include "input/text/cell_number.h"
#include "input/text/feature.h"

static void note_other_place(Scratch *s, const Reader *reader, Text feature, Vec used) {
    Vec own;
    Crs crs;
    Error ignored;
    if (point_text_read(s, feature_member(feature, TEXT("geometry")), &own, &crs, &ignored) ==
            POINT_READ &&
        !vec_equal(s, own, used)) {
        console_note("%s: warning: P is taken from the properties, which differ from the "
                     "geometry; to use that instead, add --columns geometry",
                     reader->source.name.string);
    }
}

bool geometry_check_first_row(Scratch *s, const Reader *reader, const RowParser *parser, Text row,
                              const Query *query, Error *error) {
    const Table *table = parser->table;
    const Wants *wants = &table->wants;
    if (parser->geometry.length == 0 && !parser->binding.has_geometry) {
        if (table->dialect.has_features && query != NULL && wants->picks[SLOT_X].length == 0 &&
            query_has(query, INPUT_POINT)) {
            note_other_place(s, reader, row, query->p);
        }
        return true;
    }
    if (geometry_is_hex_wkb(parser->geometry)) {
        return error_set(error, WKB_REFUSAL);
    }
    if (wants->picks_geometry && cell_is_numeric(parser->geometry)) {
        return error_set(error, "%s: no column is given for y, and the one for x holds no geometry",
                         wants->option);
    }
    const Text member = feature_member(table->collection_head, TEXT("crs"));
    const Crs crs = crs_join(parser->crs, member.length > 0 ? crs_of_member(member) : CRS_UNSAID);
    crs_warn(crs, wants->on_earth, reader->source.name.string);
    return crs_check(crs, wants->on_earth, error);
}
