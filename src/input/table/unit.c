#include "input/table/unit.h"

#include "base/array.h"

// Each string lists the spellings of one unit.
static const char *const lengths[] = {
    "m meter meters metre metres",
    "mm millimeter millimeters millimetre millimetres",
    "cm centimeter centimeters centimetre centimetres",
    "km kilometer kilometers kilometre kilometres",
    "um \xc2\xb5m \xce\xbcm micron microns",
    "nm",
    "dm",
    "in inch inches",
    "ft foot feet",
    "yd yard yards",
    "mi mile miles",
    "px pix pixel pixels",
    "pt",
    "deg degree degrees \xc2\xb0",
};
static const char *const times[] = {"s sec second", "ms", "min", "h hr hour", "frame", "step tick"};

static const struct {
    const char *spellings;
    const char *meaning;
} speeds[] = {{"mps", "m/s"}, {"kph kmh kmph", "km/h"}, {"mph", "mi/h"}};

enum { LONGEST_UNIT = 24 };

char unit_closer(Text text) {
    return (char)(text_starts_with(text, TEXT("("))   ? ')'
                  : text_starts_with(text, TEXT("[")) ? ']'
                                                      : '\0');
}

// From 1, or 0 if the word is in none of the lists.
static int find_spelling(Text word, const char *const lists[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_is_one_of(text_trim(word), lists[i])) {
            return (int)i + 1;
        }
    }
    return 0;
}

static bool is_bracketed(Text text) {
    return unit_closer(text) != '\0' && text_end(text)[-1] == unit_closer(text);
}

bool unit_parse(Text text, Unit *unit) {
    text = text_trim(text);
    if (is_bracketed(text)) {
        text = (Text){text.data + 1, text.length - 2};
    }
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        text = text_is_one_of(text, speeds[i].spellings) ? text_of(speeds[i].meaning) : text;
    }
    Text length;
    text_next_piece(&text, text_contains(text, '/') ? '/' : '_', &length);
    *unit = (Unit){find_spelling(length, lengths, COUNT_OF(lengths)),
                   text.data != NULL ? find_spelling(text, times, COUNT_OF(times)) : 0};
    return unit->length != 0 && (text.data == NULL || unit->time != 0);
}

Text unit_length_symbol(int length) {
    return (Text){lengths[length - 1], strcspn(lengths[length - 1], " ")};
}

bool unit_is_plausible(Text text) {
    Unit unit;
    return unit_parse(text, &unit) || is_bracketed(text_trim(text)) ||
           find_spelling(text, times, COUNT_OF(times)) != 0;
}

Text name_stem(Text name, Unit *unit) {
    name = text_trim(name);
    for (size_t at = name.length > LONGEST_UNIT ? name.length - LONGEST_UNIT : 1; at < name.length;
         at++) {
        const bool is_bracket = name.data[at] == '(' || name.data[at] == '[';
        if ((is_bracket || text_contains(TEXT("_ -./\n"), name.data[at])) &&
            unit_parse(text_skip(name, at + !is_bracket), unit)) {
            return text_trim((Text){name.data, at});
        }
    }
    *unit = (Unit){0};
    return name;
}
