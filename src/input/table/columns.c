#include "input/table/columns.h"

size_t pick_position(Text pick) {
    int64_t position = 0;
    return text_to_count(pick, &position) && position > 0 ? (size_t)position - 1 : NO_COLUMN;
}

// The required inputs come first, and then the optional ones.
static size_t slots_in_order(const InputList *inputs, Slot slots[2 * SLOT_COUNT]) {
    const InputList required = input_list_required(inputs);
    const InputList optional = input_list_without(inputs, inputs->required);
    const size_t count = input_list_slots(&required, slots);
    return count + input_list_slots(&optional, slots + count);
}

static bool refuse_picks(const Wants *wants, Error *error) {
    Slot slots[2 * SLOT_COUNT];
    const size_t count = slots_in_order(&wants->inputs, slots);
    error_prepend(error, "%s: ", wants->option);
    error_append(error, "; the rows can supply ");
    for (size_t i = 0; i < count; i++) {
        error_append(error, "%s%s", i > 0 ? "," : "", slot_names[slots[i]]);
    }
    return false;
}

static bool is_name_of(Text name, Slot slot) {
    static const char *const others[SLOT_COUNT] = {
        "x1", "y1", "x2", "y2", "px cx", "py cy", "radius", [SLOT_W] = "width", "height"};
    return text_equal_folded(name, text_of(slot_names[slot])) ||
           (others[slot] != NULL && text_is_one_of(name, others[slot]));
}

static bool add_pick(Wants *wants, Text item, size_t *next, Error *error) {
    Slot slots[2 * SLOT_COUNT];
    const size_t count = slots_in_order(&wants->inputs, slots);
    Text pick = item;
    size_t place = 0;
    if (text_contains(item, '=')) {
        Text name;
        text_next_piece(&pick, '=', &name);
        if (text_is_one_of(text_trim(name), "p geometry")) {
            wants->picks_geometry = true;
            name = TEXT("x");
        }
        while (place < count && !is_name_of(text_trim(name), slots[place])) {
            place++;
        }
    } else {
        place = (*next)++;
    }
    pick = text_trim(pick);
    if (place >= count) {
        return error_set(error, "there is no input left for '%s'", SHOWN(item));
    }
    if (pick.length == 0 || text_equal(pick, TEXT("0"))) {
        return error_set(error, "'%s' is no column; give a name, or a position from 1",
                         SHOWN(item));
    }
    if (wants->picks[slots[place]].length > 0) {
        return error_set(error, "%s is picked twice", slot_names[slots[place]]);
    }
    wants->picks[slots[place]] = pick;
    return true;
}

bool wants_parse_picks(Wants *wants, Text list, Error *error) {
    const bool in_order = !text_contains(list, '=');
    size_t next = 0;
    wants->has_picks = true;
    for (Text item; text_next_piece(&list, ',', &item);) {
        if (!add_pick(wants, item, &next, error)) {
            return refuse_picks(wants, error);
        }
    }
    Slot slots[2 * SLOT_COUNT];
    const size_t count = slots_in_order(&wants->inputs, slots);
    if (in_order && next < count && slots[next] == SLOT_Y) {
        wants->picks_geometry = true;
        next++;
    }
    if (wants->picks_geometry && wants->picks[SLOT_Y].length > 0) {
        error_set(error, "y is picked twice");
        return refuse_picks(wants, error);
    }
    wants->picks[SLOT_Y] = wants->picks[wants->picks_geometry ? SLOT_X : SLOT_Y];
    if (in_order && next < count) {
        const Input input = input_of_slot(slots[next]);
        if (slots[next] != input_info[input].first || input_is_required(&wants->inputs, input)) {
            error_set(error, "no column is given for %s", slot_names[slots[next]]);
            return refuse_picks(wants, error);
        }
    }
    return true;
}

bool wants_are_positional(const Wants *wants) {
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        const Text pick = wants->picks[slot];
        if (pick_position(pick) == NO_COLUMN &&
            (pick.length > 0 || input_is_required(&wants->inputs, input_of_slot(slot)))) {
            return false;
        }
    }
    return true;
}

typedef enum { MATCH_EXACT, MATCH_FOLDED, MATCH_STEM, MATCH_NONE } Match;

static Match match_of(Text pick, Text name) {
    Unit unit;
    if (text_equal_folded(pick, text_trim(name))) {
        return text_equal(pick, text_trim(name)) ? MATCH_EXACT : MATCH_FOLDED;
    }
    return text_equal_folded(pick, name_stem(name, &unit)) ? MATCH_STEM : MATCH_NONE;
}

bool pick_find(Text pick, const Names *names, size_t *column, Error *error) {
    *column = pick_position(pick);
    if (*column != NO_COLUMN) {
        return true;
    }
    Match best = MATCH_NONE;
    bool is_tied = false;
    for (size_t i = 0; i < names->count; i++) {
        const Match match = match_of(pick, names_get(names, i));
        is_tied = match == best || (is_tied && match > best);
        if (match < best) {
            best = match;
            *column = i;
        }
    }
    if (best != MATCH_NONE && !is_tied) {
        return true;
    }
    error_set(error, "%s named '%s' among ",
              best == MATCH_NONE ? "no column is" : "two columns are", SHOWN(pick));
    names_describe(names, error);
    return false;
}
