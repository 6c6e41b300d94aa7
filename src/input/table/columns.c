#include "input/table/columns.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

// Units

// Each string lists the spellings of one unit, with its symbol first.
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

// Returns the bracket that would close the one that the text starts with, or NUL.
static char closing_bracket(Text text) {
    if (text_starts_with(text, TEXT("("))) {
        return ')';
    }
    return text_starts_with(text, TEXT("[")) ? ']' : '\0';
}

static bool is_bracketed(Text text) {
    return closing_bracket(text) != '\0' && text_end(text)[-1] == closing_bracket(text);
}

// Returns the position, from 1, of the unit that the word spells, or 0 if there is none.
static int find_unit(Text word, const char *const units[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_is_one_of(text_trim(word), units[i])) {
            return (int)i + 1;
        }
    }
    return 0;
}

bool unit_parse(Text text, Unit *unit) {
    text = text_trim(text);
    if (is_bracketed(text)) {
        text = (Text){text.data + 1, text.length - 2};
    }
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        if (text_is_one_of(text, speeds[i].spellings)) {
            text = text_of(speeds[i].meaning);
        }
    }
    Text length;
    text_next_piece(&text, text_contains(text, '/') ? '/' : '_', &length);
    const bool has_time = text.data != NULL;
    *unit = (Unit){find_unit(length, lengths, COUNT_OF(lengths)),
                   has_time ? find_unit(text, times, COUNT_OF(times)) : 0};
    return unit->length != 0 && (!has_time || unit->time != 0);
}

Text unit_length_symbol(int length) {
    assert(length > 0 && (size_t)length <= COUNT_OF(lengths));
    return (Text){lengths[length - 1], strcspn(lengths[length - 1], " ")};
}

bool unit_is_plausible(Text text) {
    Unit unit;
    return unit_parse(text, &unit) || is_bracketed(text_trim(text)) ||
           find_unit(text, times, COUNT_OF(times)) != 0;
}

// The parts of one name

Text name_stem(Text name, Unit *unit) {
    enum { MAX_UNIT_BYTES = 24 };
    name = text_trim(name);
    const size_t first = name.length > MAX_UNIT_BYTES ? name.length - MAX_UNIT_BYTES : 1;
    for (size_t at = first; at < name.length; at++) {
        const bool is_bracket = name.data[at] == '(' || name.data[at] == '[';
        if ((is_bracket || text_contains(TEXT("_ -./\n"), name.data[at])) &&
            unit_parse(text_skip(name, at + !is_bracket), unit)) {
            return text_trim((Text){name.data, at});
        }
    }
    *unit = (Unit){0};
    return name;
}

bool name_strip_hemispheres(Text *name, const char *hemispheres) {
    const Text letters = text_of(hemispheres);
    Text rest = *name;
    rest.length -= rest.length > 0 && text_contains(TEXT(")]"), text_end(rest)[-1]);
    if (rest.length < letters.length ||
        !text_equal_ignore_case(text_skip(rest, rest.length - letters.length), letters)) {
        return false;
    }
    rest.length -= letters.length;
    const size_t joined_length = rest.length;
    while (rest.length > 0 && text_contains(TEXT(" _-.([\n"), text_end(rest)[-1])) {
        rest.length--;
    }
    if (rest.length > 0 && rest.length == joined_length) { // they end a word, as in "km/min/s"
        return false;
    }
    *name = rest;
    return true;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

// Whether a word ends between name.data[at - 1] and name.data[at].
static bool is_word_boundary(Text name, size_t at) {
    if (at == name.length) {
        return true;
    }
    const Text punctuation = TEXT("_ -./([\n");
    const char left = name.data[at - 1];
    const char right = name.data[at];
    return text_contains(punctuation, left) || text_contains(punctuation, right) ||
           (!is_capital(left) && is_capital(right));
}

bool name_find_word(Text name, const char *spellings, Affixes *affixes) {
    for (size_t start = 0, end = 1; end <= name.length; end++) {
        if (!is_word_boundary(name, end)) {
            continue;
        }
        if (text_is_one_of((Text){name.data + start, end - start}, spellings)) {
            *affixes = (Affixes){{name.data, start}, text_skip(name, end)};
            return true;
        }
        start = end;
    }
    return false;
}

// Lists of names

void names_add(Names *names, Text name) {
    size_t *ends = array_reserve(names->ends, &names->capacity, names->count + 1, sizeof *ends);
    if (ends != NULL) {
        buffer_add(&names->bytes, name);
        names->ends = ends;
        ends[names->count++] = names->bytes.length;
    }
    names->failed |= ends == NULL || names->bytes.failed;
}

void names_free(Names *names) {
    buffer_free(&names->bytes);
    free(names->ends);
    *names = (Names){0};
}

void names_read(Names *names, const Dialect *dialect, Text record) {
    Buffer spare = {0};
    Cells cells = cells_of(dialect, record);
    const size_t width = cells_width(dialect, record);
    names->count = names->bytes.length = 0;
    for (Cell cell; names->count < width && !names->failed && cells_next(&cells, &cell);) {
        names_add(names, cells.shape == RECORD_OBJECT ? cell_unescape(dialect, cell.key, &spare)
                                                      : cell_content(dialect, &cell, &spare));
    }
    names->failed |= spare.failed;
    buffer_free(&spare);
}

static void extend_last_name(Names *names, Text word) {
    assert(names->count > 0);
    buffer_add_char(&names->bytes, ' ');
    buffer_add(&names->bytes, word);
    names->ends[names->count - 1] = names->bytes.length;
    names->failed |= names->bytes.failed;
}

void names_read_header(Names *names, const Dialect *dialect, Text header) {
    if (dialect->is_json || dialect->separator != ' ') {
        names_read(names, dialect, header);
        return;
    }
    Names words = {0};
    names_read(&words, dialect, header);
    names->count = names->bytes.length = 0;
    bool lacks_unit = false; // the latest name has none yet
    char closer = '\0';      // the bracket that ends the unit being read, which may have many words
    for (size_t i = 0; i < words.count && !names->failed; i++) {
        const Text word = names_get(&words, i);
        if (lacks_unit && closer == '\0') {
            closer = closing_bracket(word);
        }
        if (closer != '\0') {
            extend_last_name(names, word);
            closer = (char)(text_contains(word, closer) ? '\0' : closer);
        } else {
            names_add(names, word);
        }
        lacks_unit = word.length == 0 || !text_contains(TEXT(")]"), text_end(word)[-1]);
    }
    names->failed |= words.failed;
    names_free(&words);
}

Text names_get_trimmed(const Names *names, size_t index) {
    return index < names->count ? text_trim(names_get(names, index)) : TEXT("");
}

size_t names_find(const Names *names, const char *spellings) {
    for (size_t i = 0; i < names->count; i++) {
        Unit unit;
        if (text_is_one_of(name_stem(names_get(names, i), &unit), spellings)) {
            return i;
        }
    }
    return NO_COLUMN;
}

bool names_have_colour(const Names *names) {
    return names_find(names, "g") != NO_COLUMN && names_find(names, "b") != NO_COLUMN &&
           names_find(names, "r") != NO_COLUMN;
}

void names_describe(const Names *names, Error *error) {
    enum { MAX_NAMES_SHOWN = 16 };
    for (size_t i = 0; i < names->count; i++) {
        if (i == MAX_NAMES_SHOWN || strlen(error->message) > sizeof error->message / 2) {
            error_append(error, " and %zu more", names->count - i);
            break;
        }
        error_append(error, "%s%s", i > 0 ? ", " : "", ESCAPED(names_get(names, i)));
    }
}

bool names_prepend_column(const Names *names, size_t column, Error *error) {
    if (column < names->count && names_get(names, column).length > 0) {
        return error_prepend(error, "column %s: ", ESCAPED(names_get_trimmed(names, column)));
    }
    return error_prepend(error, "column %zu: ", column + 1);
}

// Column selection

size_t selector_position(Text selector) {
    int64_t position = 0;
    return text_to_count(selector, &position) && position > 0 ? (size_t)position - 1 : NO_COLUMN;
}

// From best to worst.
typedef enum { MATCH_EXACT, MATCH_ANY_CASE, MATCH_STEM, MATCH_BARE, MATCH_NONE } MatchQuality;

static MatchQuality match_quality(Text selector, Text name) {
    Unit unit;
    if (text_equal_ignore_case(selector, text_trim(name))) {
        return text_equal(selector, text_trim(name)) ? MATCH_EXACT : MATCH_ANY_CASE;
    }
    Text stem = name_stem(name, &unit);
    if (text_equal_ignore_case(selector, stem)) {
        return MATCH_STEM;
    }
    const bool has_letters =
        name_strip_hemispheres(&stem, "N/S") || name_strip_hemispheres(&stem, "E/W");
    return has_letters && text_equal_ignore_case(selector, stem) ? MATCH_BARE : MATCH_NONE;
}

bool selector_find(Text selector, const Names *names, size_t *column, Error *error) {
    *column = selector_position(selector);
    if (*column != NO_COLUMN) {
        return true;
    }
    MatchQuality best = MATCH_NONE;
    bool is_tied = false;
    for (size_t i = 0; i < names->count; i++) {
        const MatchQuality quality = match_quality(selector, names_get(names, i));
        if (quality < best) {
            best = quality;
            is_tied = false;
            *column = i;
        } else if (quality == best) {
            is_tied = true;
        }
    }
    if (best != MATCH_NONE && !is_tied) {
        return true;
    }
    error_set(error, "%s named '%s' among ",
              best == MATCH_NONE ? "no column is" : "two columns are", ESCAPED(selector));
    names_describe(names, error);
    return false;
}

// The slots in the order in which a selection without keys fills them: those of the required
// inputs, and then those of the optional ones.
typedef struct {
    Slot slots[2 * SLOT_COUNT];
    size_t count;
    size_t next; // the first that has not been filled in this way
} SlotOrder;

static bool is_key_of(Text key, Slot slot) {
    static const char *const other_keys[SLOT_COUNT] = {"x1",
                                                       "y1",
                                                       "z1",
                                                       "x2",
                                                       "y2",
                                                       "z2",
                                                       "px cx",
                                                       "py cy",
                                                       "pz cz",
                                                       "radius",
                                                       [SLOT_W] = "width",
                                                       "height"};
    return text_equal_ignore_case(key, text_of(slot_names[slot])) ||
           (other_keys[slot] != NULL && text_is_one_of(key, other_keys[slot]));
}

// Adds one item of a selection, which is SELECTOR or KEY=SELECTOR.
static bool add_selector(ColumnRequest *request, SlotOrder *order, Text item, Error *error) {
    Text selector = item;
    size_t index = 0;
    if (text_contains(item, '=')) {
        Text key;
        text_next_piece(&selector, '=', &key);
        if (text_is_one_of(text_trim(key), "p geometry")) {
            request->selects_geometry = true;
            key = TEXT("x");
        }
        while (index < order->count && !is_key_of(text_trim(key), order->slots[index])) {
            index++;
        }
    } else {
        index = order->next++;
    }
    selector = text_trim(selector);
    if (index >= order->count) {
        return error_set(error, "'%s' matches no remaining input", ESCAPED(item));
    }
    if (selector.length == 0 || text_equal(selector, TEXT("0"))) {
        return error_set(error, "'%s' is not a column; give a name, or a position from 1",
                         ESCAPED(item));
    }
    const Slot slot = order->slots[index];
    if (request->selectors[slot].length > 0) {
        return error_set(error, "%s is picked twice", slot_names[slot]);
    }
    request->selectors[slot] = selector;
    return true;
}

static bool parse_selection(ColumnRequest *request, SlotOrder *order, Text list, Error *error) {
    const bool has_keys = text_contains(list, '=');
    for (Text item; text_next_piece(&list, ',', &item);) {
        if (!add_selector(request, order, item, error)) {
            return false;
        }
    }
    // A list that stops between x and y has given one column for P, which is then a geometry.
    if (!has_keys && order->next < order->count && order->slots[order->next] == SLOT_Y) {
        request->selects_geometry = true;
        order->next += request->inputs.is_3d ? 2 : 1;
    }
    for (Slot slot = SLOT_Y; request->selects_geometry && slot <= SLOT_Z; slot++) {
        if (request->selectors[slot].length > 0) {
            return error_set(error, "%s is picked twice", slot_names[slot]);
        }
        if (slot_is_used(slot, request->inputs.is_3d)) {
            request->selectors[slot] = request->selectors[SLOT_X];
        }
    }
    // Otherwise a list may stop only where an optional input starts.
    if (!has_keys && order->next < order->count) {
        const Slot slot = order->slots[order->next];
        const Input input = input_of_slot(slot);
        if (slot != input_info[input].first || input_is_required(&request->inputs, input)) {
            return error_set(error, "no column is given for %s", slot_names[slot]);
        }
    }
    return true;
}

ColumnRequest column_request_for_points(const ColumnRequest *request) {
    assert(request->may_be_points);
    ColumnRequest points = *request;
    points.inputs = input_list_only(&request->inputs, INPUT_POINT);
    points.may_be_points = false;
    return points;
}

static bool select_columns(ColumnRequest *request, Text list, Error *error) {
    const InputList required = input_list_required(&request->inputs);
    const InputList optional = input_list_without(&request->inputs, request->inputs.required);
    SlotOrder order = {0};
    order.count = input_list_slots(&required, order.slots);
    order.count += input_list_slots(&optional, order.slots + order.count);
    request->has_selection = true;
    if (parse_selection(request, &order, list, error)) {
        return true;
    }
    error_prepend(error, "%s: ", request->option);
    error_append(error, "; the rows can supply ");
    for (size_t i = 0; i < order.count; i++) {
        error_append(error, "%s%s", i > 0 ? "," : "", slot_names[order.slots[i]]);
    }
    return false;
}

// Only keys, as in "x=east,y=north", can say that a selection is of points.
bool column_request_parse(ColumnRequest *request, Text list, Error *error) {
    if (request->may_be_points && text_contains(list, '=')) {
        ColumnRequest points = column_request_for_points(request);
        if (select_columns(&points, list, error) && points.selectors[SLOT_X].length > 0) {
            *request = points;
            return true;
        }
    }
    return select_columns(request, list, error);
}

bool column_request_is_positional(const ColumnRequest *request) {
    Slot slots[SLOT_COUNT];
    for (size_t i = input_list_slots(&request->inputs, slots); i-- > 0;) {
        const Text selector = request->selectors[slots[i]];
        if (selector_position(selector) == NO_COLUMN &&
            (selector.length > 0 || input_is_required(&request->inputs, input_of_slot(slots[i])))) {
            return false;
        }
    }
    return true;
}
