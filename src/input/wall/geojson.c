// A recursive descent parser that builds no tree: each vertex goes into the wall as it is read. An
// object's members may come in any order, so the parser looks ahead for its "type".
#include "input/wall/geojson.h"

#include "core/build/wall_builder.h"
#include "input/table/columns.h"

typedef struct {
    Scratch *s;
    Wall *wall;
    Json json;
    LabelSearch *label;
    Names properties; // of the first feature, to list if the label is in none
    Buffer unescaped; // the latest key or label that had to be decoded
    GeometryContext *context;
    bool fits_degrees; // every position so far does
    Error *error;
} Parser;

static bool check_syntax(Parser *p) {
    return geojson_check_syntax(&p->json, p->error);
}

static bool enter(Parser *p, char bracket) {
    return json_enter(&p->json, bracket) || check_syntax(p);
}

static bool read_value(Parser *p, JsonValue *value) {
    return json_value(&p->json, value) || check_syntax(p);
}

// Coordinates

static bool read_position(Parser *p, ExactVec *position) {
    Text z = TEXT("");
    const bool ok = geojson_read_position(p->s, &p->json, position, &z, p->error);
    p->context->traits.has_z |= z.length > 0;
    p->fits_degrees = p->fits_degrees && ok && geojson_fits_degrees(p->s, *position);
    return ok;
}

static bool read_point(Parser *p) {
    const ScratchMark mark = scratch_mark(p->s);
    ExactVec position = {0};
    const bool ok =
        read_position(p, &position) && wall_add_point(p->s, p->wall, position, p->error);
    scratch_rewind(p->s, mark);
    return ok;
}

// Reads an array of positions as a line or a ring.
static bool read_part(Parser *p, PartKind kind) {
    const ScratchMark mark = scratch_mark(p->s);
    if (!enter(p, '[') || !wall_begin_part(p->wall, kind, p->error)) {
        return false;
    }
    size_t points = 0;
    for (; json_next_element(&p->json); points++) {
        ExactVec position = {0};
        if (!read_position(p, &position) || !wall_add_vertex(p->s, p->wall, position, p->error)) {
            return false;
        }
        scratch_rewind(p->s, mark);
    }
    return check_syntax(p) &&
           wall_end_listed_part(p->s, p->wall, points, p->json.at - 1, p->context, p->error);
}

// Empty geometries and empty holes are skipped.
static bool read_coordinates(Parser *p, GeometryType type) {
    JsonValue skipped;
    if (geojson_is_empty(p->json)) {
        return read_value(p, &skipped);
    }
    if (!type.is_multiple && type.kind == GEOMETRY_POINT) {
        return read_point(p);
    }
    if (!type.is_multiple && type.kind == GEOMETRY_LINE) {
        return read_part(p, PART_PATH);
    }
    // What is left is an array: of the members of a multiple geometry, or of a polygon's rings.
    bool ok = enter(p, '[');
    for (PartKind ring = PART_SHELL; ok && json_next_element(&p->json); ring = PART_HOLE) {
        if (type.is_multiple) {
            ok = read_coordinates(p, (GeometryType){type.kind, false});
        } else if (ring == PART_HOLE && geojson_is_empty(p->json)) {
            ok = read_value(p, &skipped);
        } else {
            ok = read_part(p, ring);
        }
    }
    return ok && check_syntax(p);
}

// Members and labels

// The result lasts until the next call.
static Text unescape(Parser *p, Text string) {
    p->unescaped.length = 0;
    json_unescape(&p->unescaped, string);
    return buffer_text(&p->unescaped);
}

// Looks ahead, in an object that has yet to be entered, for a member with this key. With
// `any_case`, the first key that differs only in case will do if none matches exactly.
static bool find_member(Parser *p, Json object, Text wanted, bool any_case, JsonValue *value) {
    bool found = false;
    JsonValue candidate;
    json_enter(&object, '{');
    for (Text key; json_next_member(&object, &key) && json_value(&object, &candidate);) {
        if (text_contains(key, '\\')) {
            key = unescape(p, key);
        }
        if (text_equal(key, wanted)) {
            *value = candidate;
            return true;
        }
        if (any_case && !found && text_equal_ignore_case(key, wanted)) {
            *value = candidate;
            found = true;
        }
    }
    return found;
}

// If the name is "id" and there is no such property, the feature's own "id" is used.
static bool find_property(Parser *p, Json feature, Text properties, const char *name,
                          JsonValue *value) {
    return find_member(p, json_over(properties), text_of(name), true, value) ||
           (strcmp(name, "id") == 0 && find_member(p, feature, TEXT("id"), false, value));
}

// Labels a feature's parts with its properties. One that is absent or null gives an empty label.
static bool label_parts(Parser *p, Json feature, Text properties, size_t first_part) {
    Labels *labels = p->label->labels;
    JsonValue value;
    if (p->properties.count == 0 && text_starts_with(properties, TEXT("{"))) {
        names_read(&p->properties, &(Dialect){.is_json = true}, properties);
    }
    if (labels->may_be_one_name && find_property(p, feature, properties, labels->value, &value)) {
        labels_settle(labels, true);
    }
    for (size_t i = 0; i < labels->count; i++) {
        Text label = TEXT("");
        if (find_property(p, feature, properties, labels->selectors[i], &value)) {
            labels->is_found[i] = true;
            if (labels->may_be_one_name) {
                labels_settle(labels, false);
            }
            if (value.kind == JSON_STRING) {
                label = unescape(p, value.text);
            } else if (!text_equal(value.text, TEXT("null"))) {
                label = value.text;
            }
        }
        if (!wall_label_parts(p->wall, first_part, i, label, p->error)) {
            return false;
        }
    }
    return true;
}

static void describe_absent_label(const Parser *p) {
    const Labels *labels = p->label->labels;
    for (size_t i = 0; labels != NULL && i < labels->count; i++) {
        if (!labels->is_found[i]) {
            error_set(&p->label->absence, "--label: no feature has a property '%s'; %s",
                      ESCAPED(text_of(labels->selectors[i])),
                      p->properties.count > 0 ? "the first has " : "leave the option out");
            names_describe(&p->properties, &p->label->absence);
            return;
        }
    }
}

// Objects

static bool read_object(Parser *p);

static bool read_objects(Parser *p) {
    bool ok = enter(p, '[');
    while (ok && json_next_element(&p->json)) {
        ok = read_object(p);
    }
    return ok && check_syntax(p);
}

// Returns the key of the member that holds the geometry in an object of the named type, or NULL if
// there is no such type. A Feature is treated as a collection that is not multiple.
static const char *body_key(Text name, GeometryType *type) {
    if (geometry_type_parse(name, type)) {
        return type->kind == GEOMETRY_COLLECTION ? "geometries" : "coordinates";
    }
    const bool is_feature = text_is_one_of(name, "Feature");
    *type = (GeometryType){GEOMETRY_COLLECTION, !is_feature};
    if (is_feature) {
        return "geometry";
    }
    return text_is_one_of(name, "FeatureCollection") ? "features" : NULL;
}

static bool read_body(Parser *p, GeometryType type) {
    if (type.kind != GEOMETRY_COLLECTION) {
        return read_coordinates(p, type);
    }
    return type.is_multiple ? read_objects(p) : read_object(p);
}

// Reads an object whose type is known, and whose geometry is in the member called `body`.
static bool read_members(Parser *p, GeometryType type, const char *body) {
    const Json start = p->json;
    const size_t first_part = p->wall->part_count;
    Text properties = TEXT("");
    bool has_body = false;
    bool ok = enter(p, '{');
    for (Text key; ok && json_next_member(&p->json, &key);) {
        JsonValue value = {0};
        if (text_equal(key, text_of(body))) {
            has_body = true;
            ok = read_body(p, type);
        } else if (!read_value(p, &value)) {
            return false;
        } else if (text_equal(key, TEXT("properties"))) {
            properties = value.text;
        } else if (text_equal(key, TEXT("crs")) &&
                   !crs_merge(&p->context->traits.crs, crs_of_member(value.text), p->error)) {
            p->json.at = value.text.data;
            return false;
        }
    }
    if (!ok || !check_syntax(p)) {
        return false;
    }
    if (!has_body) {
        p->json = start;
        return error_set(p->error, "this object has no \"%s\"", body);
    }
    const bool is_feature = type.kind == GEOMETRY_COLLECTION && !type.is_multiple;
    return p->label->labels == NULL || !is_feature || label_parts(p, start, properties, first_part);
}

static bool read_object(Parser *p) {
    JsonValue value;
    if (json_peek(&p->json) == 'n') { // a feature's geometry may be null
        return read_value(p, &value) &&
               (text_equal(value.text, TEXT("null")) || error_set(p->error, "expected an object"));
    }
    if (!find_member(p, p->json, TEXT("type"), false, &value)) {
        const Json start = p->json;
        if (!read_value(p, &value)) { // a syntax error may be what hid the type
            return false;
        }
        p->json = start;
        return error_set(p->error, "expected an object with a \"type\"; rows of points need --as");
    }
    GeometryType type;
    const char *body = body_key(value.text, &type);
    if (body == NULL) {
        p->json.at = value.text.data;
        return error_set(p->error, "'%s' is not a GeoJSON type; rows of points need --as",
                         ESCAPED(value.text));
    }
    const FeatureStart feature = wall_begin_feature(p->wall);
    const bool is_feature_collection = strcmp(body, "features") == 0;
    const bool ok = read_members(p, type, body);
    if (!is_feature_collection) {
        wall_end_feature(p->wall, feature);
    }
    return ok;
}

bool geojson_read(Scratch *s, Wall *wall, Text text, LabelSearch *label, GeometryContext *context,
                  Error *error) {
    Parser p = {.s = s,
                .wall = wall,
                .json = json_over(text),
                .label = label,
                .context = context,
                .fits_degrees = true,
                .error = error};
    bool ok = true;
    for (char next = json_peek(&p.json); ok && p.json.at < p.json.end; next = json_peek(&p.json)) {
        if (next == JSON_RECORD_SEPARATOR) {
            p.json.at++;
        } else {
            ok = next == '[' ? read_objects(&p) : read_object(&p);
        }
    }
    context->error_at = ok ? NULL : p.json.at;
    if (p.fits_degrees) {
        context->traits.crs = crs_join(context->traits.crs, CRS_LIKELY_DEGREES);
    }
    if (ok && p.unescaped.failed) {
        ok = error_no_memory(error);
    }
    describe_absent_label(&p);
    names_free(&p.properties);
    buffer_free(&p.unescaped);
    return ok;
}

bool geojson_starts(Text start, bool expects_rows) {
    Json json = json_over(start);
    if (json_peek(&json) == '[') {
        json_enter(&json, '[');
    }
    JsonValue value;
    GeometryType type;
    bool has_type = false;
    bool has_body = false;
    json_enter(&json, '{');
    for (Text key; json_next_member(&json, &key);) {
        if (text_is_one_of(key, GEOMETRY_NAMES) && json_peek(&json) == '"') { // a row with WKT
            return false;
        }
        has_body |= text_is_one_of(key, "coordinates geometry geometries features");
        if (json_value(&json, &value) && text_equal(key, TEXT("type"))) {
            has_type |= body_key(value.text, &type) != NULL;
        }
        if (expects_rows ? has_type && has_body : has_type || has_body) {
            return true;
        }
    }
    // An object so long that `start` cuts it off is not a row of x and y.
    return !expects_rows && json.problem != NULL && text_starts_with(start, TEXT("{"));
}
