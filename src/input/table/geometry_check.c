#include "input/table/geometry_check.h"

#include "base/console.h"
#include "input/geometry/point_text.h"
#include "input/text/cell_number.h"
#include "input/text/feature.h"

static Crs crs_of_object(Text object) {
    const Text member = feature_member(object, TEXT("crs"));
    return member.length > 0 ? crs_of_member(member) : CRS_UNSAID;
}

bool geometry_check_degrees(Text object, Error *error) {
    return crs_check(crs_of_object(object), true, error);
}

bool geometry_check_first_row(const Reader *reader, const RowParser *parser, Error *error) {
    const Wants *wants = &parser->table->wants;
    if (parser->geometry.length == 0 && !parser->binding.has_geometry) {
        return true;
    }
    if (geometry_is_hex_wkb(parser->geometry)) {
        return error_set(error, WKB_REFUSAL);
    }
    if (wants->picks_geometry && cell_is_numeric(parser->geometry)) {
        return error_set(error, "%s: no column is given for y, and the one for x holds no geometry",
                         wants->option);
    }
    const Crs crs = crs_join(parser->crs, crs_of_object(parser->table->collection_head));
    crs_warn(crs, wants->on_earth, reader->source.name.string);
    return crs_check(crs, wants->on_earth, error);
}

static bool is_elsewhere(Scratch *s, Text feature, Vec p) {
    Vec own;
    Crs crs;
    Error ignored;
    return point_text_read(s, feature_member(feature, TEXT("geometry")), &own, &crs, &ignored) ==
               POINT_READ &&
           !vec_equal(s, own, p);
}

bool geometry_check_feature(Scratch *s, const RowParser *parser, Text feature, Vec p,
                            Error *error) {
    const Wants *wants = &parser->table->wants;
    const bool is_by_name = (parser->binding.inputs & INPUT_BIT(INPUT_POINT)) != 0 &&
                            !parser->binding.has_geometry && wants->picks[SLOT_X].length == 0;
    if (is_by_name && is_elsewhere(s, feature, p) && console_is_first(NOTE_ELSEWHERE)) {
        console_note("warning: P is taken from a feature's properties, which differ from its "
                     "geometry; to use that instead, add --columns geometry");
    }
    return !wants->on_earth || geometry_check_degrees(feature, error);
}
