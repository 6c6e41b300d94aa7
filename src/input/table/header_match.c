// Matching has three steps:
//
// 1. The columns that the user selected are looked up, and take no part in the rest.
// 2. Every other name, without its unit and in any case, is compared with the table of aliases.
// 3. An input is bound if exactly one of its alias sets covers all its unselected slots. If none
//    does for P, a geometry column serves, or else the only pair such as stop_lon and stop_lat.
//    With --pairs, the only two such pairs serve for A and B.
//
// Nothing else is guessed, since a wrong column gives wrong answers in silence. Names such as pos_x
// and pos_y are only suggested, in the error message.
#include "input/table/header_match.h"

#include "base/memory.h"

#include <assert.h>

// One way of naming all the slots of an input. Each string lists the spellings of one slot. Names
// from different sets do not mix: x and y make a point, but x and py do not. A set with no
// name for z is only for two dimensions.
typedef struct {
    Input input;
    const char *spellings[MAX_INPUT_WIDTH];
    InputSet only_with, only_without; // what else the rows must, and must not, be asked for
} AliasSet;

static const AliasSet aliases[] = {
    {INPUT_ENDS, {"ax", "ay", "az", "bx", "by", "bz"}},
    {INPUT_ENDS, {"x1", "y1", "z1", "x2", "y2", "z2"}},
    {INPUT_POINT, {"x", "y", "z"}},
    {INPUT_POINT, {"px", "py", "pz"}},
    {INPUT_POINT, {"cx", "cy", "cz"}},
    {INPUT_POINT, {"easting", "northing", "z"}},
    {INPUT_POINT, {LONGITUDE_NAMES, LATITUDE_NAMES, ""}},
    {INPUT_POINT, {"x1", "y1", ""}, .only_with = INPUT_BIT(INPUT_TARGET)},
    {INPUT_TARGET, {"qx", "qy"}},
    {INPUT_TARGET, {"tx", "ty"}},
    {INPUT_TARGET, {"target_x", "target_y"}},
    {INPUT_TARGET, {"x2", "y2"}},
    {INPUT_TARGET, {"x", "y"}, .only_without = INPUT_BIT(INPUT_POINT)},
    {INPUT_RADIUS, {"r radius"}},
    {INPUT_VELOCITY, {"vx", "vy", "vz"}},
    {INPUT_NORMAL, {"nx", "ny", "nz"}},
    {INPUT_SIZE, {"w width", "h height"}},
};

// The slots of one input that the rows have to supply.
typedef struct {
    Slot slots[SLOT_COUNT];
    size_t count;
} InputSlots;

static InputSlots slots_of(const ColumnRequest *request, Input input) {
    const InputList only = input_list_only(&request->inputs, input);
    InputSlots result;
    result.count = input_list_slots(&only, result.slots);
    return result;
}

static bool alias_applies(const AliasSet *set, const ColumnRequest *request) {
    const InputSet required = request->inputs.required;
    return (set->only_with & ~required) == 0 && (set->only_without & required) == 0;
}

static const char *spellings_of(const AliasSet *set, Slot slot) {
    return set->spellings[slot - input_info[set->input].first];
}

// Longitude and latitude beyond the usual names: pairs such as stop_lon and stop_lat, and the
// columns N/S and E/W in which GPS loggers keep the signs.

typedef struct {
    size_t longitude, latitude; // the columns
    bool has_affixes;           // the names say more than that, as stop_lon does
} GeoPair;

enum { MAX_GEO_PAIRS = 8 };

typedef struct {
    GeoPair items[MAX_GEO_PAIRS];
    size_t count;
} GeoPairs;

// Each longitude is compared with every name, so a limit on their number keeps a wide table fast.
enum { MAX_LONGITUDES = 64 };

static const char *hemisphere_letters(GeoAxis axis) {
    return axis == GEO_AXIS_LATITUDE ? "N/S" : "E/W";
}

// Returns a name without its padding, its unit or the axis's letters.
static Text bare_name(const Names *names, size_t column, GeoAxis axis) {
    Unit unit;
    Text name = name_stem(names_get(names, column), &unit);
    name_strip_hemispheres(&name, hemisphere_letters(axis));
    return name;
}

// Returns the length of the longest of the spellings that the text starts with, or zero.
static size_t spelling_length(Text text, const char *spellings) {
    size_t longest = 0;
    Text rest = text_of(spellings);
    for (Text word; text_next_piece(&rest, ' ', &word);) {
        if (word.length > longest && word.length <= text.length &&
            text_equal_ignore_case((Text){text.data, word.length}, word)) {
            longest = word.length;
        }
    }
    return longest;
}

// The spellings need not be whole words, since names such as GPSLatitude and lat1 are common.
static bool differ_only_in_axis(Text longitude, Text latitude) {
    while (longitude.length > 0 && latitude.length > 0 &&
           to_lower(longitude.data[0]) == to_lower(latitude.data[0])) {
        const size_t lon = spelling_length(longitude, LONGITUDE_NAMES);
        const size_t lat = spelling_length(latitude, LATITUDE_NAMES);
        if (lon > 0 && lat > 0) {
            return text_equal_ignore_case(text_skip(longitude, lon), text_skip(latitude, lat));
        }
        longitude = text_skip(longitude, 1);
        latitude = text_skip(latitude, 1);
    }
    return false;
}

static bool mentions_longitude(Text name) {
    for (; name.length > 0; name = text_skip(name, 1)) {
        if (to_lower(name.data[0]) == 'l' && spelling_length(name, LONGITUDE_NAMES) > 0) {
            return true;
        }
    }
    return false;
}

// Finds the first pairs of names that differ only in a spelling of longitude and one of latitude.
// N/S or E/W at the end of a name is ignored.
static GeoPairs find_geo_pairs(const Names *names) {
    GeoPairs pairs = {0};
    size_t longitudes = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (!mentions_longitude(names_get(names, i))) {
            continue;
        }
        if (++longitudes > MAX_LONGITUDES) { // a lone pair so far may not be the only one
            pairs.count = pairs.count > 1 ? pairs.count : 0;
            break;
        }
        const Text longitude = bare_name(names, i, GEO_AXIS_LONGITUDE);
        for (size_t j = 0; j < names->count && pairs.count < MAX_GEO_PAIRS; j++) {
            if (differ_only_in_axis(longitude, bare_name(names, j, GEO_AXIS_LATITUDE))) {
                pairs.items[pairs.count++] =
                    (GeoPair){i, j, !text_is_one_of(longitude, LONGITUDE_NAMES)};
            }
        }
    }
    return pairs;
}

// Returns the axis that a word of the name spells, if there is just one.
static GeoAxis axis_of_name(Text name) {
    const bool is_longitude = name_has_word(text_trim(name), LONGITUDE_NAMES);
    if (is_longitude == name_has_word(text_trim(name), LATITUDE_NAMES)) {
        return GEO_AXIS_UNKNOWN;
    }
    return is_longitude ? GEO_AXIS_LONGITUDE : GEO_AXIS_LATITUDE;
}

// Whether a column of signs goes with another coordinate than the one in `column`: with one on the
// same axis that comes straight before it, or anywhere before it if `column` comes after it.
static bool signs_another(const Names *names, size_t signs, size_t column, GeoAxis axis) {
    const GeoPairs pairs = find_geo_pairs(names);
    for (const GeoPair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        const size_t other = axis == GEO_AXIS_LATITUDE ? pair->latitude : pair->longitude;
        if (other + 1 == signs || (other < signs && signs < column)) {
            return true;
        }
    }
    return false;
}

// Finds the column that gives the sign of the coordinate in `column`, or NO_COLUMN. It is named N/S
// or E/W, alone or after the coordinate's own name. Of several, it is the one straight after the
// coordinate, and it is an error if none is.
static bool find_hemisphere_column(const Names *names, size_t column, GeoAxis axis, size_t *found,
                                   Error *error) {
    size_t count = 0;
    bool is_named_after = false; // as "Latitude N/S" is after "Latitude"
    *found = NO_COLUMN;
    for (size_t i = 0; i < names->count; i++) {
        Text name = names_get_trimmed(names, i);
        if (i == column || !name_strip_hemispheres(&name, hemisphere_letters(axis)) ||
            (name.length > 0 && !text_equal_ignore_case(name, bare_name(names, column, axis)))) {
            continue;
        }
        *found = i;
        is_named_after = name.length > 0;
        if (i == column + 1) {
            return true;
        }
        count++;
    }
    if (count == 1 && !is_named_after && signs_another(names, *found, column, axis)) {
        *found = NO_COLUMN;
    }
    return count <= 1 ||
           error_set(error,
                     "several columns are named %s; put the one for column %s directly after it",
                     hemisphere_letters(axis), ESCAPED(names_get_trimmed(names, column)));
}

// Bindings

static void add_link(Binding *binding, Slot slot, size_t column) {
    assert(binding->count < SLOT_COUNT && column != NO_COLUMN);
    size_t at = binding->count++;
    for (; at > 0 && binding->links[at - 1].column > column; at--) {
        binding->links[at] = binding->links[at - 1];
    }
    binding->links[at] = (ColumnLink){column, slot};
    binding->inputs |= INPUT_BIT(input_of_slot(slot));
}

bool binding_from_positions(const ColumnRequest *request, Binding *binding, Error *error) {
    Slot slots[SLOT_COUNT];
    const size_t count = input_list_slots(&request->inputs, slots);
    *binding = (Binding){.has_geometry = request->selects_geometry};
    for (size_t i = 0; i < count; i++) {
        const size_t column = selector_position(request->selectors[slots[i]]);
        if (!request->has_selection &&
            input_is_required(&request->inputs, input_of_slot(slots[i]))) {
            add_link(binding, slots[i], binding->count);
        } else if (column != NO_COLUMN) {
            add_link(binding, slots[i], column);
        }
    }
    const InputSet needed = binding->inputs | request->inputs.required;
    for (size_t i = 0; i < count && request->has_selection; i++) {
        const Text selector = request->selectors[slots[i]];
        if (selector_position(selector) == NO_COLUMN &&
            (selector.length > 0 || (needed & INPUT_BIT(input_of_slot(slots[i]))) != 0)) {
            return error_set(
                error, "there is no header, so %s must give the position of %s, counting from 1",
                request->option, slot_names[slots[i]]);
        }
    }
    return true;
}

size_t binding_geometry(const Binding *binding) {
    for (size_t i = 0; binding->has_geometry && i < binding->count; i++) {
        if (binding->links[i].slot == SLOT_X) {
            return binding->links[i].column;
        }
    }
    return NO_COLUMN;
}

Binding binding_with_geometry(const Binding *binding, size_t column) {
    Binding result = {.has_geometry = true, .length_unit = binding->length_unit};
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        add_link(&result, link.slot,
                 input_of_slot(link.slot) == INPUT_POINT ? column : link.column);
    }
    return result;
}

static bool check_earth_units(const Binding *binding, const Unit units[], const Names *names,
                              Error *error) {
    for (size_t i = 0; i < binding->count; i++) {
        const bool is_length = binding->links[i].slot == SLOT_R;
        if (units[i].length != 0 &&
            !text_equal(unit_length_symbol(units[i].length), is_length ? TEXT("m") : TEXT("deg"))) {
            return error_set(error, "column '%s' is not in %s, as --earth needs; convert it first",
                             ESCAPED(names_get(names, binding->links[i].column)),
                             is_length ? "metres" : "degrees");
        }
    }
    return true;
}

bool binding_set_units(Binding *binding, const ColumnRequest *request, const Unit units[],
                       const Names *names, Error *error) {
    if (request->on_earth) {
        return check_earth_units(binding, units, names, error);
    }
    for (size_t i = 0; i < binding->count; i++) {
        if (units[i].length != 0) {
            binding->length_unit = units[i].length;
        }
        for (size_t j = 0; j < i; j++) {
            const Unit a = units[j];
            const Unit b = units[i];
            if ((a.length != 0 && b.length != 0 && a.length != b.length) ||
                (a.time != 0 && b.time != 0 && a.time != b.time)) {
                return error_set(
                    error, "columns '%s' and '%s' have different units; convert one of them first",
                    ESCAPED(names_get(names, binding->links[j].column)),
                    ESCAPED(names_get(names, binding->links[i].column)));
            }
        }
    }
    return true;
}

// Suggesting a selection when an input has no match. Columns are suggested only if their names
// leave no doubt: each has an alias as one of its words, and they are otherwise the same.

enum { MAX_COLUMNS_TO_SUGGEST = 256, MAX_SUGGESTED_NAME_BYTES = 40 };

// Whether the name can be pasted into a command as it stands, or in single quotes.
static bool is_shell_safe(Text name) {
    for (size_t i = 0; i < name.length; i++) {
        const char c = name.data[i];
        if (!is_letter(c) && !is_digit(c) && !text_contains(TEXT("_ -.()[]/"), c)) {
            return false;
        }
    }
    return true;
}

// Names such as x_err and vel_x have the word x too, but they are not coordinates.
#define QUANTITY_WORDS                                                                             \
    "err error sd std sigma var delta vel velocity speed acc accel gyro force dir normal size "    \
    "scale min max"

// A letter may stand for a quantity too, except among two points, such as a_lon and b_lon.
static bool names_other_quantity(Text name) {
    return name_has_word(name, QUANTITY_WORDS " d v a");
}

static bool is_suggestible(Text name, const char *spellings, Affixes *affixes) {
    return name.length <= MAX_SUGGESTED_NAME_BYTES && is_shell_safe(name) &&
           name_find_word(name, spellings, affixes) && !names_other_quantity(name);
}

// Takes column `first` for the set's first slot, and finds a column with the same affixes for each
// slot. Returns false unless each has exactly one.
static bool find_similar_columns(const Names *names, const AliasSet *set, const InputSlots *input,
                                 size_t first, size_t columns[]) {
    Affixes wanted;
    if (!is_suggestible(names_get_trimmed(names, first), set->spellings[0], &wanted)) {
        return false;
    }
    for (size_t j = 0; j < input->count; j++) {
        size_t found = 0;
        for (size_t i = 0; i < names->count; i++) {
            Affixes affixes;
            if (is_suggestible(names_get_trimmed(names, i), spellings_of(set, input->slots[j]),
                               &affixes) &&
                text_equal_ignore_case(affixes.prefix, wanted.prefix) &&
                text_equal_ignore_case(affixes.suffix, wanted.suffix)) {
                columns[j] = i;
                found++;
            }
        }
        if (found != 1) {
            return false;
        }
    }
    return true;
}

// Returns false unless there are exactly `wanted` groups of similar columns for the input. They are
// put in `columns` one after another.
static bool suggest_columns(const ColumnRequest *request, const Names *names, Input input,
                            size_t wanted, size_t columns[]) {
    const InputSlots slots = slots_of(request, input);
    const size_t width = slots.count;
    size_t groups = 0;
    for (const AliasSet *set = aliases; set < aliases + COUNT_OF(aliases); set++) {
        for (size_t i = 0; set->input == input && alias_applies(set, request) && i < names->count;
             i++) {
            size_t group[MAX_INPUT_WIDTH] = {0};
            if (find_similar_columns(names, set, &slots, i, group) && groups++ < wanted) {
                memcpy(columns + (groups - 1) * width, group, width * sizeof *group);
            }
        }
    }
    return groups == wanted;
}

static void list_pairs(const ColumnRequest *request, const Names *names, const GeoPairs *pairs,
                       Error *error) {
    error_set(error, "more than %s: ",
              request->is_pair ? "two pairs of columns could be A and B"
                               : "one pair of columns could be P");
    for (size_t i = 0; i < pairs->count && strlen(error->message) < sizeof error->message / 2;
         i++) {
        error_append(error, "%s%s,%s", i > 0 ? " or " : "",
                     ESCAPED(names_get_trimmed(names, pairs->items[i].longitude)),
                     ESCAPED(names_get_trimmed(names, pairs->items[i].latitude)));
    }
    error_append(error, "; pick %s with %s, in the form %s",
                 request->is_pair ? "two by name or position" : "one", request->option,
                 request->is_pair ? "LON,LAT,LON,LAT" : "x=NAME,y=NAME");
}

static void explain_mismatch(const ColumnRequest *request, const Names *names, Input input,
                             BindStatus status, Error *error) {
    const InputList only = input_list_only(&request->inputs, input);
    const InputSlots slots = slots_of(request, input);
    error_set(error, "%s for %s (", status == BIND_CONFLICT ? "more than one match" : "no match",
              input_info[input].symbol);
    input_list_describe_slots(&only, error);
    error_append(error, ") among the columns ");
    names_describe(names, error);

    size_t columns[MAX_INPUT_WIDTH] = {0};
    const bool has_suggestion =
        status != BIND_CONFLICT && !request->has_selection &&
        names->count <= MAX_COLUMNS_TO_SUGGEST &&
        (suggest_columns(request, names, input, 1, columns) ||
         (request->is_pair && suggest_columns(request, names, INPUT_POINT, 2, columns)));
    const bool needs_keys = !has_suggestion || request->inputs.required != INPUT_BIT(input);
    Error list = {{0}};
    for (size_t j = 0; j < slots.count; j++) {
        error_append(&list, "%s%s%s%s", j > 0 ? "," : "",
                     needs_keys ? slot_names[slots.slots[j]] : "", needs_keys ? "=" : "",
                     has_suggestion ? ESCAPED(names_get_trimmed(names, columns[j])) : "NAME");
    }
    const char *quote = strpbrk(list.message, " ([") != NULL ? "'" : "";
    error_append(error,
                 has_suggestion ? "; to go by their names, add %s %s%s%s"
                                : "; pick them by name or position with %s, in the form %s%s%s",
                 request->option, quote, list.message, quote);
    if (input == INPUT_POINT && names_find(names, GEOMETRY_NAMES) != NO_COLUMN) {
        error_append(error, ", or p=NAME for a geometry");
    }
}

// Matching

// The columns that have the names of one alias set.
typedef struct {
    size_t columns[MAX_INPUT_WIDTH]; // for each of the input's InputSlots, or NO_COLUMN
    size_t found;                    // how many slots have one
    bool has_duplicate;              // some slot has two
} Candidate;

typedef struct {
    const ColumnRequest *request;
    const Names *names;
    size_t selected[SLOT_COUNT]; // the column that the user selected for each slot, or NO_COLUMN
    InputSlots inputs[INPUT_COUNT];
    Candidate candidates[COUNT_OF(aliases)];
    bool matched_any; // some column is of use
    bool has_colour;  // a column r was passed over because it means red
    GeoPairs pairs;   // found only if nothing else matches P
} Matcher;

// Step 1. If several selectors fail, the error is about the last.
static bool find_selected_columns(Matcher *matcher, Error *error) {
    const ColumnRequest *request = matcher->request;
    const Names *names = matcher->names;
    bool found_all = true;
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        const Text selector = request->selectors[slot];
        size_t *column = &matcher->selected[slot];
        *column = NO_COLUMN;
        if (request->rows_are_features && text_equal(selector, TEXT("geometry"))) {
            *column = names->count - 1;
        } else if (selector.length > 0 && !selector_find(selector, names, column, error)) {
            error_append(error, "; correct %s, or give positions", request->option);
            found_all = false;
        } else if (selector.length > 0 && *column >= names->count) {
            error_set(error, "%s asks for column %zu, but there are only ", request->option,
                      *column + 1);
            names_describe(names, error);
            found_all = false;
        }
        matcher->matched_any |= *column < names->count;
    }
    return found_all;
}

static bool is_selected(const Matcher *matcher, size_t column) {
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        if (matcher->selected[slot] == column) {
            return true;
        }
    }
    return false;
}

static void add_to_candidates(Matcher *matcher, Text stem, size_t column) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        const InputSlots *input = &matcher->inputs[aliases[i].input];
        Candidate *candidate = &matcher->candidates[i];
        for (size_t j = 0; j < input->count && alias_applies(&aliases[i], matcher->request); j++) {
            if (matcher->selected[input->slots[j]] == NO_COLUMN && stem.length > 0 &&
                text_is_one_of(stem, spellings_of(&aliases[i], input->slots[j]))) {
                candidate->has_duplicate |= candidate->columns[j] != NO_COLUMN;
                candidate->found += candidate->columns[j] == NO_COLUMN;
                candidate->columns[j] = column;
            }
        }
    }
}

// Step 2.
static void find_candidates(Matcher *matcher) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        for (size_t j = 0; j < MAX_INPUT_WIDTH; j++) {
            matcher->candidates[i].columns[j] = NO_COLUMN;
        }
    }
    for (Input input = 0; input < INPUT_COUNT; input++) {
        matcher->inputs[input] = slots_of(matcher->request, input);
    }
    for (size_t column = 0; column < matcher->names->count; column++) {
        if (is_selected(matcher, column)) {
            continue;
        }
        Unit unit;
        const Text stem = name_stem(names_get(matcher->names, column), &unit);
        if (text_is_one_of(stem, "r") &&
            (matcher->has_colour || names_have_colour(matcher->names))) {
            matcher->has_colour = true;
        } else {
            add_to_candidates(matcher, stem, column);
        }
    }
}

// Step 3, for one input. An optional input may be wholly absent, but not partly.
static BindStatus bind_input(Matcher *matcher, Input input, Binding *binding) {
    const Slot *slots = matcher->inputs[input].slots;
    const size_t width = matcher->inputs[input].count;
    size_t unselected = 0;
    for (size_t j = 0; j < width; j++) {
        unselected += matcher->selected[slots[j]] == NO_COLUMN;
    }
    const Candidate *match = NULL;
    bool has_some = unselected < width;
    for (size_t i = 0; i < COUNT_OF(aliases) && unselected > 0; i++) {
        const Candidate *candidate = &matcher->candidates[i];
        has_some |= aliases[i].input == input && candidate->found > 0;
        if (aliases[i].input == input && candidate->found == unselected) {
            if (match != NULL || candidate->has_duplicate) {
                return BIND_CONFLICT;
            }
            match = candidate;
        }
    }
    matcher->matched_any |= has_some;
    if (unselected > 0 && match == NULL) {
        const bool is_needed = has_some || input_is_required(&matcher->request->inputs, input);
        return is_needed ? BIND_PARTIAL : BIND_OK;
    }
    for (size_t j = 0; j < width; j++) {
        const size_t selected = matcher->selected[slots[j]];
        const bool is_by_alias = match != NULL && selected == NO_COLUMN;
        add_link(binding, slots[j], is_by_alias ? match->columns[j] : selected);
    }
    return BIND_OK;
}

static BindStatus bind_geometry(Matcher *matcher, Binding *binding) {
    const Names *names = matcher->names;
    size_t column = matcher->request->rows_are_features ? names->count - 1 : NO_COLUMN;
    for (size_t i = 0; !matcher->request->rows_are_features && i < names->count; i++) {
        if (text_is_one_of(names_get_trimmed(names, i), GEOMETRY_NAMES) &&
            !is_selected(matcher, i)) {
            if (column != NO_COLUMN) {
                return BIND_CONFLICT;
            }
            column = i;
        }
    }
    if (column == NO_COLUMN) {
        return BIND_PARTIAL;
    }
    for (size_t j = 0; j < matcher->inputs[INPUT_POINT].count; j++) {
        add_link(binding, matcher->inputs[INPUT_POINT].slots[j], column);
    }
    matcher->matched_any = binding->has_geometry = true;
    return BIND_OK;
}

static BindStatus bind_pair(Matcher *matcher, Binding *binding) {
    matcher->pairs = find_geo_pairs(matcher->names);
    // A pair that has the usual names but for N/S and E/W goes before any other.
    GeoPair pair = matcher->pairs.items[0];
    size_t usual = 0;
    for (size_t i = 0; i < matcher->pairs.count; i++) {
        if (!matcher->pairs.items[i].has_affixes) {
            pair = matcher->pairs.items[i];
            usual++;
        }
    }
    if ((matcher->pairs.count != 1 && usual != 1) ||
        (pair.has_affixes && matcher->request->infers_no_pair) ||
        is_selected(matcher, pair.longitude) || is_selected(matcher, pair.latitude) ||
        names_other_quantity(names_get_trimmed(matcher->names, pair.longitude))) {
        return BIND_PARTIAL;
    }
    add_link(binding, SLOT_X, pair.longitude);
    add_link(binding, SLOT_Y, pair.latitude);
    binding->is_inferred = pair.has_affixes;
    matcher->matched_any = true;
    return BIND_OK;
}

// P comes from the selection if there is one, then from columns with its usual names, then from a
// geometry, and then from a pair of longitude and latitude.
static BindStatus bind_point(Matcher *matcher, Binding *binding) {
    if (matcher->selected[SLOT_X] != NO_COLUMN || matcher->selected[SLOT_Y] != NO_COLUMN) {
        binding->has_geometry = matcher->request->selects_geometry;
        return bind_input(matcher, INPUT_POINT, binding);
    }
    if (matcher->request->keeps_geometry) {
        return bind_geometry(matcher, binding);
    }
    BindStatus status = bind_input(matcher, INPUT_POINT, binding);
    if (status == BIND_PARTIAL) {
        status = bind_geometry(matcher, binding);
    }
    const bool may_be_degrees = status == BIND_PARTIAL && !matcher->request->inputs.is_3d;
    return may_be_degrees ? bind_pair(matcher, binding) : status;
}

// Whether two names differ only in a last digit, and that of the first is greater.
static bool is_numbered_after(Text name, Text other) {
    return name.length == other.length && is_digit(text_end(name)[-1]) &&
           is_digit(text_end(other)[-1]) && text_end(name)[-1] > text_end(other)[-1] &&
           text_equal_ignore_case((Text){name.data, name.length - 1},
                                  (Text){other.data, other.length - 1});
}

// The two points of --pairs come from the selection or the usual names of A and B, or from the only
// two pairs of longitude and latitude. Those go by their numbers, as lon1 and lon2 do, or else in
// file order.
static BindStatus bind_two_points(Matcher *matcher, Binding *binding) {
    const Names *names = matcher->names;
    const BindStatus status = bind_input(matcher, INPUT_ENDS, binding);
    if (status == BIND_CONFLICT || matcher->request->has_selection ||
        matcher->selected[SLOT_AX] != NO_COLUMN || matcher->request->inputs.is_3d) {
        return status;
    }
    matcher->pairs = find_geo_pairs(names);
    const GeoPair *two = matcher->pairs.items;
    if (matcher->pairs.count != 2 || two[0].longitude == two[1].longitude ||
        two[0].latitude == two[1].latitude ||
        name_has_word(names_get_trimmed(names, two[0].longitude), QUANTITY_WORDS) ||
        name_has_word(names_get_trimmed(names, two[1].longitude), QUANTITY_WORDS)) {
        return status == BIND_OK && matcher->pairs.count > 2 ? BIND_CONFLICT : status;
    }
    if (status == BIND_OK) {
        return BIND_CONFLICT;
    }
    const bool is_reversed =
        is_numbered_after(bare_name(names, two[0].longitude, GEO_AXIS_LONGITUDE),
                          bare_name(names, two[1].longitude, GEO_AXIS_LONGITUDE));
    add_link(binding, SLOT_AX, two[is_reversed].longitude);
    add_link(binding, SLOT_AY, two[is_reversed].latitude);
    add_link(binding, SLOT_BX, two[!is_reversed].longitude);
    add_link(binding, SLOT_BY, two[!is_reversed].latitude);
    binding->is_inferred = matcher->matched_any = true;
    return BIND_OK;
}

static BindStatus bind_any(Matcher *matcher, Input input, Binding *binding) {
    if (input == INPUT_POINT) {
        return bind_point(matcher, binding);
    }
    return matcher->request->is_pair ? bind_two_points(matcher, binding)
                                     : bind_input(matcher, input, binding);
}

static bool has_too_many_pairs(const Matcher *matcher, Input input) {
    return matcher->request->is_pair ? matcher->pairs.count > 2
                                     : input == INPUT_POINT && matcher->pairs.count > 1;
}

// Links each coordinate to the column that gives its sign, if there is one. In the plane, only a
// column that is named as a longitude or a latitude is a coordinate.
static bool bind_hemispheres(const ColumnRequest *request, const Names *names, Binding *binding,
                             Error *error) {
    for (size_t i = 0; i < binding->count; i++) {
        const ColumnLink link = binding->links[i];
        if (!slot_is_position(link.slot) || link.column == binding_geometry(binding)) {
            continue;
        }
        GeoAxis axis = axis_of_name(names_get(names, link.column));
        if (axis == GEO_AXIS_UNKNOWN && request->on_earth) {
            axis = geo_axis_of_slot(link.slot);
        }
        size_t column = NO_COLUMN;
        if (axis != GEO_AXIS_UNKNOWN &&
            !find_hemisphere_column(names, link.column, axis, &column, error)) {
            return false;
        }
        if (column != NO_COLUMN) {
            binding->hemispheres[link.slot] = (HemisphereLink){column, axis};
            binding->has_hemispheres = true;
        }
    }
    return true;
}

BindStatus header_match(const ColumnRequest *request, const Names *names, Binding *binding,
                        Error *error) {
    Matcher matcher = {.request = request, .names = names};
    *binding = (Binding){0};
    if (!find_selected_columns(&matcher, error)) {
        return matcher.matched_any ? BIND_PARTIAL : BIND_NOTHING;
    }
    find_candidates(&matcher);

    BindStatus result = BIND_OK; // that of the first input to fail
    bool wants_radius = false;
    for (size_t i = 0; i < request->inputs.count; i++) {
        const Input input = request->inputs.order[i];
        const BindStatus status = bind_any(&matcher, input, binding);
        if (status != BIND_OK && result == BIND_OK) {
            if (has_too_many_pairs(&matcher, input)) {
                list_pairs(request, names, &matcher.pairs, error);
            } else {
                explain_mismatch(request, names, input, status, error);
            }
            result = status;
        }
        wants_radius |= input == INPUT_RADIUS;
    }
    if (result != BIND_OK) {
        return result == BIND_PARTIAL && !matcher.matched_any ? BIND_NOTHING : result;
    }

    if (matcher.has_colour && wants_radius && (binding->inputs & INPUT_BIT(INPUT_RADIUS)) == 0) {
        error_set(
            error,
            "column r is taken as a colour, since there are columns g and b; %s with %s r=NAME",
            request->is_wall ? "pick the column of the radius"
                             : "give the radius with -r (0 for points), or pick its column",
            request->option);
        return BIND_CONFLICT;
    }
    Unit units[SLOT_COUNT] = {{0}};
    for (size_t i = 0; i < binding->count; i++) {
        name_stem(names_get(names, binding->links[i].column), &units[i]);
    }
    const bool ok = binding_set_units(binding, request, units, names, error) &&
                    bind_hemispheres(request, names, binding, error);
    return ok ? BIND_OK : BIND_CONFLICT;
}
