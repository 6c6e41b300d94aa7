#include "input/text/feature.h"

const char *feature_split(Text record, FeatureParts *parts) {
    Json json = json_over(record);
    JsonValue value;
    bool is_feature = false;
    bool has_odd_properties = false;
    *parts = (FeatureParts){.geometry = {JSON_WORD, TEXT("null")}};
    json_enter(&json, '{');
    for (Text key; json_next_member(&json, &key) && json_value(&json, &value);) {
        if (text_equal(key, TEXT("type"))) {
            is_feature = text_equal(value.text, TEXT("Feature"));
        } else if (text_equal(key, TEXT("geometry"))) {
            parts->geometry = value;
        } else if (text_equal(key, TEXT("properties"))) {
            parts->properties = value.text;
            has_odd_properties =
                value.kind == JSON_STRING ||
                (value.text.data[0] != '{' && !text_is_one_of(value.text, "null []"));
        }
    }
    return json.problem != NULL ? json.problem
           : !is_feature        ? "expected a Feature"
           : has_odd_properties ? "expected an object of properties"
                                : NULL;
}

Text feature_member(Text object, Text key) {
    Json json = json_over(object);
    JsonValue value;
    if (text_starts_with(object, TEXT("]"))) {
        json.at++;
    } else {
        json_enter(&json, '{');
    }
    for (Text own; json_next_member(&json, &own) && json_value(&json, &value);) {
        if (text_equal(own, key)) {
            return value.text;
        }
    }
    return TEXT("");
}
