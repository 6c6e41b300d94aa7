#include "input/table/binding.h"

#include "input/table/column_advice.h"
#include "input/table/family.h"

typedef struct {
    size_t columns[FAMILY_MOST_WIDTH];
    size_t found; // how many of its numbers have a column
    bool repeats;
} Sighting;

typedef struct {
    const Wants *wants;
    size_t picked[SLOT_COUNT];
    Sighting sightings[FAMILY_COUNT];
    bool saw_any;
    bool has_colour;
} Search;

static void add_link(Binding *binding, Slot slot, size_t column) {
    size_t at = binding->count++;
    for (; at > 0 && binding->links[at - 1].column > column; at--) {
        binding->links[at] = binding->links[at - 1];
    }
    binding->links[at] = (Link){column, slot};
    binding->inputs |= INPUT_BIT(input_of_slot(slot));
}

static bool is_picked(const Search *search, size_t column) {
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        if (search->picked[slot] == column) {
            return true;
        }
    }
    return false;
}

static void sight(Search *search, Text stem, size_t column) {
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        const InputInfo *info = &input_info[families[i].input];
        Sighting *sighting = &search->sightings[i];
        for (size_t j = 0; j < info->width; j++) {
            if (search->picked[info->first + j] == NO_COLUMN &&
                text_is_one_of(stem, families[i].spellings[j])) {
                sighting->repeats |= sighting->columns[j] != NO_COLUMN;
                sighting->found += sighting->columns[j] == NO_COLUMN;
                sighting->columns[j] = column;
            }
        }
    }
}

static void search_names(Search *search, const Names *names) {
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        search->sightings[i] = (Sighting){.columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    }
    for (size_t column = 0; column < names->count; column++) {
        Unit unit;
        const Text stem = name_stem(names_get(names, column), &unit);
        if (text_is_one_of(stem, "r") && !is_picked(search, column) &&
            (search->has_colour || names_have_colour(names))) {
            search->has_colour = true;
        } else if (!is_picked(search, column)) {
            sight(search, stem, column);
        }
    }
}

static BindStatus bind_input(Search *search, Input input, Binding *binding) {
    const InputInfo *info = &input_info[input];
    size_t unpicked = 0;
    for (size_t j = 0; j < info->width; j++) {
        unpicked += search->picked[info->first + j] == NO_COLUMN;
    }
    const Sighting *match = NULL;
    bool saw_some = unpicked < info->width;
    for (size_t i = 0; i < FAMILY_COUNT && unpicked > 0; i++) {
        const Sighting *sighting = &search->sightings[i];
        saw_some |= families[i].input == input && sighting->found > 0;
        if (families[i].input == input && sighting->found == unpicked) {
            if (match != NULL || sighting->repeats) {
                return BIND_CONFLICT;
            }
            match = sighting;
        }
    }
    search->saw_any |= saw_some;
    if (unpicked > 0 && match == NULL) {
        return saw_some || input_is_required(&search->wants->inputs, input) ? BIND_PARTIAL
                                                                            : BIND_OK;
    }
    for (size_t j = 0; j < info->width; j++) {
        const size_t picked = search->picked[info->first + j];
        add_link(binding, (Slot)(info->first + j),
                 picked != NO_COLUMN || match == NULL ? picked : match->columns[j]);
    }
    return BIND_OK;
}

static BindStatus bind_geometry(Search *search, const Names *names, Binding *binding) {
    size_t column = search->wants->rows_are_features ? names->count - 1 : NO_COLUMN;
    for (size_t i = 0; !search->wants->rows_are_features && i < names->count; i++) {
        if (text_is_one_of(text_trim(names_get(names, i)), GEOMETRY_NAMES) &&
            !is_picked(search, i)) {
            if (column != NO_COLUMN) {
                return BIND_CONFLICT;
            }
            column = i;
        }
    }
    if (column == NO_COLUMN) {
        return BIND_PARTIAL;
    }
    add_link(binding, SLOT_X, column);
    add_link(binding, SLOT_Y, column);
    search->saw_any = binding->has_geometry = true;
    return BIND_OK;
}

// Numbers that are named for P go before a geometry.
static BindStatus bind_point(Search *search, const Names *names, Binding *binding) {
    if (search->picked[SLOT_X] != NO_COLUMN || search->picked[SLOT_Y] != NO_COLUMN) {
        binding->has_geometry = search->wants->picks_geometry;
        return bind_input(search, INPUT_POINT, binding);
    }
    const BindStatus status =
        search->wants->keeps_geometry ? BIND_PARTIAL : bind_input(search, INPUT_POINT, binding);
    return status == BIND_PARTIAL ? bind_geometry(search, names, binding) : status;
}

size_t binding_geometry(const Binding *binding) {
    for (size_t i = 0; binding->has_geometry && i < binding->count; i++) {
        if (binding->links[i].slot == SLOT_X) {
            return binding->links[i].column;
        }
    }
    return NO_COLUMN;
}

static void complain(const Wants *wants, const Names *names, Input input, BindStatus status,
                     Error *error) {
    const InputList alone = {{input}, 1, 0};
    error_set(error, status == BIND_CONFLICT ? "more than one match for %s (" : "no match for %s (",
              input_info[input].symbol);
    input_list_describe_slots(&alone, error);
    error_append(error, ") among the columns ");
    names_describe(names, error);
    column_advice_add(wants, names, input, error);
    if (input == INPUT_POINT && names_find(names, GEOMETRY_NAMES) != NO_COLUMN) {
        error_append(error, ", or p=NAME for a geometry");
    }
}

static bool check_earth_units(const Binding *binding, const Unit units[], const Names *names,
                              Error *error) {
    for (size_t i = 0; i < binding->count; i++) {
        const bool is_length = binding->links[i].slot == SLOT_R;
        if (units[i].length != 0 &&
            !text_equal(unit_length_symbol(units[i].length), is_length ? TEXT("m") : TEXT("deg"))) {
            return error_set(error, "column '%s' is not in %s, as --earth needs; convert it first",
                             SHOWN(names_get(names, binding->links[i].column)),
                             is_length ? "metres" : "degrees");
        }
    }
    return true;
}

bool binding_take_units(const Wants *wants, Binding *binding, const Unit units[],
                        const Names *names, Error *error) {
    if (wants->on_earth) {
        return check_earth_units(binding, units, names, error);
    }
    for (size_t i = 0; i < binding->count; i++) {
        binding->length_unit = units[i].length != 0 ? units[i].length : binding->length_unit;
        for (size_t j = 0; j < i; j++) {
            const Unit a = units[j];
            const Unit b = units[i];
            if ((a.length != 0 && b.length != 0 && a.length != b.length) ||
                (a.time != 0 && b.time != 0 && a.time != b.time)) {
                error_set(error, "columns '%s'", SHOWN(names_get(names, binding->links[j].column)));
                return error_append(error,
                                    " and '%s' have different units; convert one of them first",
                                    SHOWN(names_get(names, binding->links[i].column)));
            }
        }
    }
    return true;
}

static bool units_agree(const Wants *wants, Binding *binding, const Names *names, Error *error) {
    Unit units[SLOT_COUNT] = {{0}};
    for (size_t i = 0; i < binding->count; i++) {
        name_stem(names_get(names, binding->links[i].column), &units[i]);
    }
    return binding_take_units(wants, binding, units, names, error);
}

static bool find_picks(Search *search, const Names *names, Error *error) {
    bool found_all = true;
    for (Slot slot = SLOT_AX; slot < SLOT_COUNT; slot++) {
        const Text pick = search->wants->picks[slot];
        size_t *column = &search->picked[slot];
        *column = NO_COLUMN;
        if (search->wants->rows_are_features && text_equal(pick, TEXT("geometry"))) {
            *column = names->count - 1;
        } else if (pick.length > 0 && !pick_find(pick, names, column, error)) {
            found_all =
                error_append(error, "; correct %s, or give positions", search->wants->option);
        } else if (pick.length > 0 && *column >= names->count) {
            error_set(error, "%s asks for column %zu, but there are only ", search->wants->option,
                      *column + 1);
            names_describe(names, error);
            found_all = false;
        }
        search->saw_any |= *column < names->count;
    }
    return found_all;
}

static bool lacks_radius(const Wants *wants, const Binding *binding) {
    const InputSet others = ~INPUT_BIT(INPUT_RADIUS);
    return input_list_without(&wants->inputs, others | binding->inputs).count > 0;
}

BindStatus binding_from_names(const Wants *wants, const Names *names, Binding *binding,
                              Error *error) {
    Search search = {.wants = wants};
    *binding = (Binding){0};
    if (!find_picks(&search, names, error)) {
        return search.saw_any ? BIND_PARTIAL : BIND_NOTHING;
    }
    search_names(&search, names);
    BindStatus verdict = BIND_OK;
    for (size_t i = 0; i < wants->inputs.count; i++) {
        const Input input = wants->inputs.order[i];
        const BindStatus status = input == INPUT_POINT ? bind_point(&search, names, binding)
                                                       : bind_input(&search, input, binding);
        if (status != BIND_OK && verdict == BIND_OK) {
            complain(wants, names, input, status, error);
            verdict = status;
        }
    }
    if (verdict == BIND_OK && search.has_colour && lacks_radius(wants, binding)) {
        error_set(error, "column r stands beside g and b, so it is a colour; %s with %s r=NAME",
                  wants->is_wall ? "pick the column of the radius"
                                 : "give the radius with -r (0 for points), or pick its column",
                  wants->option);
        return BIND_CONFLICT;
    }
    if (verdict == BIND_OK) {
        return units_agree(wants, binding, names, error) ? BIND_OK : BIND_CONFLICT;
    }
    return verdict == BIND_PARTIAL && !search.saw_any ? BIND_NOTHING : verdict;
}

bool binding_from_positions(const Wants *wants, Binding *binding, Error *error) {
    Slot slots[SLOT_COUNT];
    const size_t count = input_list_slots(&wants->inputs, slots);
    *binding = (Binding){.has_geometry = wants->picks_geometry};
    for (size_t i = 0; i < count; i++) {
        const size_t column = pick_position(wants->picks[slots[i]]);
        if (!wants->has_picks && input_is_required(&wants->inputs, input_of_slot(slots[i]))) {
            add_link(binding, slots[i], binding->count);
        } else if (column != NO_COLUMN) {
            add_link(binding, slots[i], column);
        }
    }
    for (size_t i = 0; i < count && wants->has_picks; i++) {
        const InputSet input = INPUT_BIT(input_of_slot(slots[i]));
        const Text pick = wants->picks[slots[i]];
        if (pick_position(pick) == NO_COLUMN &&
            (pick.length > 0 || ((binding->inputs | wants->inputs.required) & input) != 0)) {
            return error_set(
                error, "there is no header, so %s must give the position of %s, counting from 1",
                wants->option, slot_names[slots[i]]);
        }
    }
    return true;
}
